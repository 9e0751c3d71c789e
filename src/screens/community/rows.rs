//! The rows of the community's lists, and where they lead.

use blockfall_kit::Text;
use blockfall_kit::layout::{Env, Gap, Node};
use serde_json::Value;

use super::feed::{Feed, Item};
use super::id::Id;
use super::visit::Visit;
use crate::community::text as shown;
use crate::ui::{Place, Route, Ui};
use crate::view::community_labels::{self, id_in, joined, number};
use crate::view::{draw_strip, labels, text};

/// Makes any row of `feed`. All are of one height, unless `has_pictures` shows the pieces of games.
pub fn maker<'a>(
    ui: &'a Ui,
    env: &Env<'a>,
    visit: &Visit,
    feed: &'a Feed,
    has_pictures: bool,
) -> Box<dyn Fn(usize) -> Node<'a> + 'a> {
    let (env, own_id) = (*env, visit.own_id(ui));
    Box::new(move |index| match &feed.rows[index] {
        item if has_pictures => game(ui, &env, index, item),
        item => {
            let is_own = item.list != "games" && own_id == Some(id_in(&item.data["player"]));
            plain(ui, &env, Id::Row(index), (item.list, &item.data), &feed.head.data, is_own)
        }
    })
}

/// A row for an item of the `list` in the page `head`.
pub fn plain<'a>(ui: &Ui, env: &Env<'_>, id: Id, (list, data): (&str, &Value), head: &Value, is_own: bool) -> Node<'a> {
    let (strings, theme, table) = (&ui.strings, env.theme(), &data["table"]);
    let (title, note, value) = match list {
        "games" => (shown(&data["title"]), community_labels::game_facts(strings, data), None),
        "tables" => (community_labels::table_name(strings, data), community_labels::table_details(strings, data), None),
        "players" => {
            let rating = community_labels::rating(data).map(|rating| rating.to_string());
            (shown(&data["name"]), community_labels::wins(strings, data), rating)
        }
        // One of a player's entries.
        _ if table.is_object() => {
            let result = community_labels::result(strings, &table["setup"], data);
            let note = joined([Some(result), Some(community_labels::table_details(strings, table))]);
            (community_labels::table_name(strings, table), note, None)
        }
        _ => {
            let note = joined([
                Some(shown(&data["date"])),
                Some(community_labels::count(strings, "community-lines", &data["lines"])),
            ]);
            (shown(&data["name"]), note, Some(community_labels::result(strings, &head["setup"], data)))
        }
    };
    let figure = |figure: String, color| Node::text(Text::new(figure).size(17.0).bold().tabular().color(color)).rigid();
    let rank = data["rank"]
        .as_u64()
        .map(|rank| figure(labels::grouped(rank), if rank <= 3 { theme.accent } else { theme.dim }).min_width(22.0));
    let top = Node::row([text::name(title).flex(0.0).min_width(0.0)]).with(value.map(|it| figure(it, theme.text)));
    let lines = Node::column([top.gap(Gap::Small), text::line(theme.dim, note)]).flex(0.0).min_width(0.0);
    let is_marked = is_own && !table.is_object();
    Node::card(id, rank).with([lines]).gap(Gap::Medium).pad_xy(Gap::Medium, Gap::Small).selected(is_marked)
}

/// A published game with its pieces, and a button that starts it.
fn game<'a>(ui: &'a Ui, env: &Env<'_>, index: usize, item: &'a Item) -> Node<'a> {
    let (strings, data, dim) = (&ui.strings, &item.data, env.theme().dim);
    let strip = Node::picture(move |canvas, rect| {
        item.game(ui).into_iter().for_each(|(setup, palette)| draw_strip(canvas, &setup.pieces, palette, rect));
    });
    let (title, author) =
        (shown(&data["title"]), strings.with("community-by", &[("name", shown(&data["author"]).into())]));
    let facts = text::line(dim, community_labels::game_facts(strings, data));
    let lines = Node::column([text::name(title.clone()), text::line(dim, author), facts]).flex(0.0).min_width(0.0);
    let parts = match env.is_wide() {
        true => Node::row([lines, strip.flex(0.0)]).gap(Gap::Medium),
        false => Node::column([lines.weight(0.0), strip.height(40.0)]).gap(Gap::Tiny),
    };
    let card = Node::card(Id::Row(index), [parts.flex(0.0).min_width(0.0)]).pad_xy(Gap::Medium, Gap::Small);
    let play = strings.get("title-play");
    let play = Node::button(Id::PlayRow(index), play.clone()).named(format!("{play}: {title}")).rigid();
    Node::row([card.flex(0.0).min_width(0.0), play]).gap(Gap::Tiny)
}

/// Where a row leads, unless it is a table's entry.
pub fn follow(ui: &mut Ui, visit: &Visit, feed: &Feed, id: Id) -> Option<Route> {
    let (Id::Row(index) | Id::PlayRow(index)) = id else { return None };
    let Item { list, data, .. } = feed.rows.get(index)?;
    Some(visit.go(match *list {
        "games" if id == Id::PlayRow(index) => return visit.play(ui, data),
        "games" => Place::Game(number(&data["id"]).to_string()),
        "tables" => Place::Table(id_in(&data["url"])),
        "players" => Place::Player(id_in(&data["player"])),
        _ => Place::Table(id_in(&data["table"]["url"])),
    }))
}
