//! Publishing a set or a game in a community's gallery.

use blockfall_engine::{Mode, Setup};
use blockfall_formats::link::{self, Names};
use blockfall_formats::words::printable;
use blockfall_kit::layout::{Env, Form, Gap, Node};
use blockfall_kit::{Event, Response};
use serde_json::json;

use super::id::Id;
use super::visit::{self, Visit, field, main_button, prompt};
use crate::community::{Call, Failure, Remix, finished};
use crate::storage::Pending;
use crate::ui::{Cx, Place, Reply, Route, Screen, Ui, hints, page, respond_to};
use crate::view::{Palette, community_labels, draw_strip, labels, text};

const TITLE: &str = "publish-title";
const DESCRIPTION: &str = "publish-description";
const SEED: &str = "publish-seed";
const CREDIT: &str = "publish-credit";
const MAX_TITLE_CHARS: usize = 48;
const MAX_DESCRIPTION_CHARS: usize = 500;

pub struct PublishScreen {
    visit: Visit,
    setup: Setup,
    names: Names,
    palette: Palette,
    title: String,
    description: String,
    is_seed_fixed: bool,
    finding_remixes: Pending<Vec<Remix>>,
    remixes: Vec<Remix>,
    /// The one of `remixes` to credit, from 1; 0 for none.
    credited: usize,
    new_title: Reply<String>,
    new_description: Reply<String>,
    call: Option<Call>,
    failure: Option<Failure>,
    form: Form,
}

impl PublishScreen {
    pub fn new(ui: &Ui, visit: Visit, mut setup: Setup, names: Names) -> Self {
        if matches!(setup.mode, Mode::Daily(_)) {
            setup.mode = Mode::Endless;
        }
        let name = if names.rules.is_empty() { &names.pieces } else { &names.rules };
        Self {
            title: name.chars().take(MAX_TITLE_CHARS).collect(),
            palette: Palette::new(&setup.rules.look, &setup.pieces, ui.settings.display),
            finding_remixes: visit.server.remixes(),
            visit,
            setup,
            names,
            description: String::new(),
            is_seed_fixed: false,
            remixes: Vec::new(),
            credited: 0,
            new_title: Reply::default(),
            new_description: Reply::default(),
            call: None,
            failure: None,
            form: Form::new(Id::Main),
        }
    }

    fn original(&self) -> Option<&Remix> {
        self.remixes.get(self.credited.checked_sub(1)?)
    }

    fn step_credit(&mut self, step: i32) {
        self.credited = (self.credited as i32 + step).rem_euclid(self.remixes.len() as i32 + 1) as usize;
    }

    fn publish(&mut self, ui: &mut Ui) -> Option<()> {
        let code =
            link::write_named(&self.setup, &self.names).inspect_err(|fault| ui.warn_of("share-too-big", fault)).ok()?;
        let body = json!({
            "code": code,
            "title": self.title,
            "description": self.description,
            "fixed_seed": self.is_seed_fixed,
            "remix_of": self.original().map(|original| original.game),
        });
        (self.call, self.failure) = (Some(self.visit.server.post("api/games", body.to_string().into())), None);
        Some(())
    }
}

impl Screen for PublishScreen {
    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) -> Option<Route> {
        let response = respond_to(cx, self, event)?;
        let ui = &mut *cx.shared;
        match response {
            Response::Back => return Some(Route::Back),
            Response::Chosen(Id::Main) if self.call.is_some() => {}
            Response::Chosen(Id::Main) if !self.title.trim().is_empty() => self.publish(ui)?,
            Response::Chosen(Id::Main | Id::Named(TITLE)) => {
                return Some(prompt(ui, TITLE, self.title.clone(), MAX_TITLE_CHARS, &self.new_title));
            }
            Response::Chosen(Id::Named(DESCRIPTION)) => {
                let text = self.description.clone();
                return Some(prompt(ui, DESCRIPTION, text, MAX_DESCRIPTION_CHARS, &self.new_description));
            }
            Response::Chosen(Id::Named(SEED)) => self.is_seed_fixed ^= true,
            Response::Chosen(Id::Named(CREDIT)) => self.step_credit(1),
            Response::Stepped(Id::Named(CREDIT), step) => self.step_credit(step),
            _ => {}
        }
        None
    }

    fn uncover(&mut self, _: &mut Cx<'_>) -> Option<Route> {
        self.new_title.take().into_iter().for_each(|title| self.title = title);
        self.new_description.take().into_iter().for_each(|description| self.description = description);
        None
    }

    fn update(&mut self, cx: &mut Cx<'_>) -> Option<Route> {
        if let Some(remixes) = self.finding_remixes.take() {
            // A copy has its original's title, with a number after it if that was taken.
            let is_original = |remix: &Remix| self.names.rules.starts_with(&remix.title);
            self.credited = remixes.iter().position(is_original).map_or(0, |index| index + 1);
            self.remixes = remixes;
        }
        match finished(&mut self.call)? {
            Ok(game) => {
                cx.shared.info("publish-done");
                Some(Route::Replace(self.visit.go(Place::Game(community_labels::id_in(&game["url"]))).into()))
            }
            Err(failure) if failure.is_missing() && self.credited > 0 => {
                self.credited = 0;
                cx.shared.notices.refuse(cx.shared.strings.get("publish-original-gone"));
                None
            }
            Err(failure) => {
                self.failure = Some(failure);
                None
            }
        }
    }

    fn view<'a>(&'a self, ui: &'a Ui, env: &Env<'a>) -> Node<'a> {
        let (strings, setup) = (&ui.strings, &self.setup);
        let strip = Node::picture(|canvas, rect| draw_strip(canvas, &setup.pieces, &self.palette, rect)).height(48.0);
        let kind =
            format!("{} · {}", labels::rules_kind(strings, &setup.rules), labels::mode_and_speed(strings, setup));
        let mut parts = vec![
            Node::column([strip, text::note(env, kind)]).gap(Gap::Tiny).panel().pad(Gap::Medium),
            field(ui, env, TITLE, printable(&self.title).into_owned()),
            field(ui, env, DESCRIPTION, printable(&self.description).into_owned()),
            Node::toggle(Id::Named(SEED), strings.get(SEED), self.is_seed_fixed),
        ];
        if !self.remixes.is_empty() {
            let original = self.original();
            let value = original.map_or_else(|| strings.get("publish-no-credit"), |it| labels::short(&it.title));
            parts.push(Node::stepper(Id::Named(CREDIT), value).label(strings.get(CREDIT)));
            parts.extend(original.map(|it| {
                text::line(env.theme().dim, strings.with("community-by", &[("name", it.author.as_str().into())]))
            }));
        }
        parts.push(text::note(
            env,
            strings.with("publish-about", &[("server", labels::short(self.visit.server.address.host()).into())]),
        ));
        parts.extend(self.failure.as_ref().map(|failure| visit::problem(ui, env, failure)));
        parts.push(main_button(ui, if self.call.is_some() { "publish-measuring" } else { "publish" }));
        page::page(ui, env, "publish", visit::sheet(parts), hints::menu(env, ui, "hint-ok"))
    }

    fn form(&self) -> &Form {
        &self.form
    }
}
