//! A page of a server's JSON, with the rows of its lists, fetched further on request.

use std::cell::OnceCell;

use blockfall_engine::Setup;
use blockfall_formats::link;
use blockfall_kit::Role;
use blockfall_kit::layout::{Env, Form, Gap, Node};
use serde_json::Value;

use super::id::Id;
use super::visit::{self, problem};
use crate::community::{Call, Failure, Server, finished, with_query};
use crate::ui::{Ui, page};
use crate::view::{Palette, text};

/// The lists that an answer may have, in the order in which they are shown.
const LISTS: [&str; 4] = ["games", "tables", "players", "entries"];
/// A list that is split into pages has at most this many items on each.
const PAGE_LENGTH: usize = 50;
/// In a lower window, what is above the rows scrolls with them.
const ROOMY: f32 = 540.0;
pub const MORE: &str = "community-more";

#[derive(Default)]
pub struct Item {
    /// The name of the list that it is from.
    pub list: &'static str,
    pub data: Value,
    game: OnceCell<Option<(Setup, Palette)>>,
}

impl Item {
    fn new(list: &'static str, data: Value) -> Self {
        Self { list, data, game: OnceCell::new() }
    }

    /// The game in its `code`, which is read when it is first shown.
    pub fn game(&self, ui: &Ui) -> Option<&(Setup, Palette)> {
        let read = || {
            let setup = link::read(self.data["code"].as_str()?).ok()?;
            let palette = Palette::new(&setup.rules.look, &setup.pieces, ui.settings.display);
            Some((setup, palette))
        };
        self.game.get_or_init(read).as_ref()
    }
}

#[derive(Default)]
pub struct Feed {
    target: String,
    /// The first page; null until it has arrived.
    pub head: Item,
    pub rows: Vec<Item>,
    /// How many pages `rows` holds, and which is being fetched, from 0.
    pages: usize,
    wanted: usize,
    has_more: bool,
    call: Option<Call>,
    pub failure: Option<Failure>,
}

impl Feed {
    /// Fetches `target` if it is another than before, and takes in what has arrived. Returns whether anything has.
    pub fn update(&mut self, server: &Server, target: String) -> bool {
        if self.target != target {
            self.target = target;
            self.fetch(server, 0);
        }
        match finished(&mut self.call) {
            None => return false,
            Some(Err(failure)) => self.failure = Some(failure),
            Some(Ok(page)) => self.add(page),
        }
        true
    }

    fn add(&mut self, mut page: Value) {
        (self.pages, self.has_more) = (self.wanted + 1, page["next"].is_string());
        if self.wanted == 0 {
            self.rows.clear();
        }
        // A player's games come whole, with each page of their entries.
        let repeats = |list| list == "games" && self.wanted > 0 && self.head.data["joined"].is_string();
        for list in LISTS.into_iter().filter(|&list| !repeats(list)) {
            let items = page.get_mut(list).and_then(Value::as_array_mut).map(std::mem::take).unwrap_or_default();
            self.rows.extend(items.into_iter().take(4 * PAGE_LENGTH).map(|data| Item::new(list, data)));
        }
        if self.wanted == 0 {
            self.head = Item::new("", page);
        }
    }

    fn fetch(&mut self, server: &Server, page: usize) {
        let from = (page > 0).then(|| (page * PAGE_LENGTH + 1).to_string());
        (self.wanted, self.failure) = (page, None);
        self.call = Some(server.get(&with_query(&self.target, &[("from", from.as_deref())])));
    }

    /// Fetches it again, unless that would lose the player's place among its pages.
    pub fn refresh(&mut self, server: &Server) {
        if self.pages <= 1 && !self.target.is_empty() {
            self.fetch(server, 0);
        }
    }

    /// Follows the controls that [`Feed::view`] adds.
    pub fn choose(&mut self, server: &Server, form: &Form, id: Id) {
        match id {
            Id::Retry => self.fetch(server, self.wanted),
            Id::Named(MORE) => {
                form.set_focus(Id::Row(self.rows.len().saturating_sub(1)));
                self.fetch(server, self.pages);
            }
            _ => {}
        }
    }

    /// That it is loading, or why it failed.
    pub fn status<'a>(&self, ui: &Ui, env: &Env<'_>) -> Option<Node<'a>> {
        match &self.failure {
            Some(failure) => {
                let retry = Node::button(Id::Retry, ui.strings.get("room-retry")).min_height(44.0);
                Some(Node::column([problem(ui, env, failure), retry]).gap(Gap::Small))
            }
            None => self.head.data.is_null().then(|| note(ui, env, "community-loading")),
        }
    }

    /// `top`, and then the rows. `empty` is the id of the message for when there are none.
    pub fn view<'a>(
        &'a self,
        ui: &'a Ui,
        env: &Env<'_>,
        form: &Form,
        (top, empty): (Vec<Node<'a>>, &str),
        row: Box<dyn Fn(usize) -> Node<'a> + 'a>,
    ) -> Node<'a> {
        let status = self.status(ui, env).or_else(|| self.rows.is_empty().then(|| note(ui, env, empty)));
        let (top, count) =
            (Node::column(top).with(status).gap(Gap::Small), self.rows.len() + usize::from(self.has_more));
        let row = move |index| if index < self.rows.len() { row(index) } else { visit::button(ui, MORE) };
        if env.size().y < ROOMY * env.text_scale() || count == 0 {
            let all = top.with((0..count).map(row)).max_width(page::BROAD);
            return Node::scroll(&self.target, Node::column([all]));
        }
        let selected = match form.focus() {
            Some(Id::Row(index) | Id::PlayRow(index)) => index.min(count - 1),
            _ => 0,
        };
        let rows = Node::list(&self.target, count, selected, row);
        Node::column([Node::column([top, rows]).gap(Gap::Small).grow().max_width(page::BROAD)]).grow()
    }
}

fn note<'a>(ui: &Ui, env: &Env<'_>, id: &str) -> Node<'a> {
    Node::column([text::note(env, ui.strings.get(id)).role(Role::Status)]).pad_xy(Gap::Tiny, Gap::Medium)
}
