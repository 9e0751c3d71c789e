//! A match that has ended: its places and figures, and its replay.

use blockfall_engine::SECOND;
use blockfall_kit::layout::{Env, Gap, Node};
use blockfall_kit::{Role, Text};
use blockfall_net::{Form, MatchEnd, MatchState, RoomState, SeatResult};

use super::RoomScreen;
use super::id::{Id, Page};
use crate::i18n::Strings;
use crate::records::{Category, GroupPlace, MatchFigures, SetupOrigin, replay_checksum};
use crate::ui::{Ui, hints, page};
use crate::view::{labels, match_graph, room_labels, text};

/// The key under which a tab notes the replay that it kept last.
const KEPT: &str = "kept";
const MOST_UNSCROLLED: usize = 5;

fn is_decided(played: &MatchState) -> bool {
    matches!(played.end(), Some(MatchEnd::Won | MatchEnd::Walkover(_)))
}

impl RoomScreen {
    /// Puts the match, as far as it was played, among the player's records.
    pub(super) fn keep_replay(&mut self, ui: &mut Ui) {
        let client = &self.session.client;
        let Some(played) = client.played().filter(|played| played.group().time() > 0) else { return };
        if self.replay.as_ref().is_some_and(|kept| kept.end() == played.group().time()) {
            return;
        }
        let Ok(replay) = played.replay().inspect_err(|fault| ui.warn_of("room-no-replay", fault)) else { return };
        self.figures = Some(MatchFigures::of(&replay));
        let replay = self.replay.insert(replay);
        // A page that is reloaded after a match is sent that match again.
        if let Some(venue) = &self.venue {
            let checksum = replay_checksum(&replay.write()).to_string();
            if venue.network.recall(KEPT).as_ref() == Some(&checksum) {
                return;
            }
            venue.network.remember(KEPT, &checksum);
        }
        let own = played.results().into_iter().find(|result| Some(result.seat) == client.seat());
        let place = GroupPlace {
            seat: client.seat(),
            place: own.filter(|_| is_decided(played)).map(|result| result.place),
            seats: played.players().len() as u8,
        };
        let names = client.room_game().map(|game| game.names().clone()).unwrap_or_default();
        let category = Category::group(played.group(), &SetupOrigin::named(played.group().setup(), names));
        self.records.borrow_mut().keep_group(category, replay.clone(), place, (self.system.unix_time)().cast_signed());
    }

    pub(super) fn results_view<'a>(&'a self, ui: &Ui, env: &Env<'_>, room: &RoomState) -> Option<Node<'a>> {
        let (headline, places) = self.places(ui, env)?;
        let rematch = if self.is_ranked { "quick-match-friendly" } else { "versus-rematch" };
        let entries = [
            (Id::Leave, "quick-match-see-rating", self.is_ranked),
            (Id::Rematch, rematch, matches!(self.next_step(), Some(("room-start" | "room-ready", _)))),
            (Id::Go(Page::Lobby), "room-to-lobby", !self.is_ranked),
            (Id::Replay, "records-watch", self.replay.is_some()),
            (Id::Review, "review", self.replay.is_some() && self.client().seat().is_some()),
        ];
        let entries: Vec<_> = entries.into_iter().filter(|entry| entry.2).map(|(id, text, _)| (id, text)).collect();
        let details = places.with(self.offer(ui, env, room)).with(self.graph(ui, env));
        // A long list scrolls by itself, so that the buttons below it stay in view.
        let is_long = self.client().games().len() > MOST_UNSCROLLED && !env.is_short();
        let details = details.when(is_long, |all| Node::scroll("places", all).height(env.size().y * 0.5));
        Some(page::result(ui, env, headline, details, &entries, hints::menu(env, ui, "hint-ok")))
    }

    /// With lines in colour for the player and their best opponent, or for a watcher the best two.
    fn graph<'a>(&'a self, ui: &Ui, env: &Env<'_>) -> Option<Node<'a>> {
        let mut results = self.client().played()?.results();
        let own = results.iter().position(|result| Some(result.seat) == self.client().seat());
        let first = results.remove(own.unwrap_or(0));
        let rival = results.iter().find(|result| result.player.team != first.player.team)?;
        let name = |SeatResult { seat, player, .. }: &SeatResult| {
            (usize::from(*seat), room_labels::name(&ui.strings, &player.name, player.bot))
        };
        Some(match_graph(&ui.strings, env, self.figures.as_ref()?, &[name(&first), name(rival)]))
    }

    /// Who won, and a line for each player.
    pub(super) fn places<'a>(&self, ui: &Ui, env: &Env<'_>) -> Option<(Node<'a>, Node<'a>)> {
        let (strings, played) = (&ui.strings, self.client().played()?);
        let results = played.results();
        let is_own = |result: &SeatResult| Some(result.seat) == self.client().seat();
        let winner = &results.first()?.player;
        let title = match () {
            () if !is_decided(played) => strings.get("room-match-over"),
            () if results.iter().any(|result| is_own(result) && result.place == 1) => strings.get("versus-you-win"),
            () if played.form() == Form::Teams => {
                strings.with("room-winner", &[("name", room_labels::team(strings, winner.team).into())])
            }
            () => strings.with("room-winner", &[("name", room_labels::name(strings, &winner.name, winner.bot).into())]),
        };
        let title = Node::text(Text::new(title).size(26.0).bold().centered().wrapped()).role(Role::Status);
        let why = played.end().and_then(|end| room_labels::match_end(strings, end));
        let why = why.map(|why| Node::text(Text::new(why).size(14.0).color(env.theme().dim).centered().wrapped()));
        let garbage =
            |result: &SeatResult| Some(self.figures.as_ref()?.seats[usize::from(result.seat)].garbage_cleared);
        let lines = results.iter().map(|result| line(strings, env, played, result, garbage(result), is_own(result)));
        Some((Node::column([title]).with(why), Node::column(lines).gap(Gap::Small)))
    }
}

fn line<'a>(
    strings: &Strings,
    env: &Env<'_>,
    played: &MatchState,
    result: &SeatResult,
    garbage: Option<u64>,
    is_own: bool,
) -> Node<'a> {
    let (theme, SeatResult { player, figures, .. }) = (env.theme(), result);
    let per_minute = labels::ratio(figures.attack.into(), figures.time as f64 / (60 * SECOND) as f64);
    let main = match played.form() {
        Form::Race => {
            [("figure-time", labels::precise_time(figures.time)), ("figure-score", labels::grouped(figures.score))]
        }
        _ => [("versus-attack", figures.attack.to_string()), ("versus-attack-rate", per_minute)],
    };
    let rest = [
        ("figure-rows", figures.lines.to_string()),
        ("figure-pace", labels::pace(figures.pieces.into(), figures.time)),
    ];
    let garbage =
        garbage.filter(|_| played.form() != Form::Race).map(|rows| ("versus-garbage-cleared", rows.to_string()));
    let team = (played.form() == Form::Teams).then(|| room_labels::team(strings, player.team));
    let figures = main.into_iter().chain(garbage).chain(rest).map(|(id, value)| format!("{} {value}", strings.get(id)));
    let mut figures: Vec<_> = team.into_iter().chain(figures).collect();
    figures.iter_mut().rev().skip(1).for_each(|figure| figure.push_str(" ·"));
    let figures = Node::row(figures.into_iter().map(|figure| text::note(env, figure))).gap(Gap::Tiny).wrap();
    let name = Text::new(room_labels::name(strings, &player.name, player.bot)).size(17.0).bold().may_be_cut();
    let name = Node::text(name.color(if is_own { theme.accent } else { theme.text }));
    let large = |text: String| Node::text(Text::new(text).size(22.0).bold().tabular());
    let wins = (played.group().config().first_to > 1).then(|| text::strong(format!("★{}", result.wins)));
    let place = Node::column([large(result.place.to_string())]).basis(28.0).rigid();
    let line = Node::row([place, Node::column([name, figures]).flex(0.0).min_width(0.0)]).with(wins);
    line.gap(Gap::Small).align_center().role(Role::Text)
}
