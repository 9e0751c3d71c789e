//! A finished game's place in a community's table, on its result screen.

use std::hash::Hash;
use std::rc::Rc;

use blockfall_kit::Role;
use blockfall_kit::layout::{Env, Gap, Node};

use super::{Place, Route, Ui};
use crate::community::{Entry, Standing};
use crate::view::{Icon, community_labels, labels, text};

/// It is a control, with this `id`, while there is something to open or to send.
pub fn view<'a>(ui: &Ui, env: &Env<'_>, id: impl Hash + 'static, entry: Option<&Rc<Entry>>) -> Option<Node<'a>> {
    let (strings, standing) = (&ui.strings, entry?.standing.borrow());
    let (title, note, rank) = match &*standing {
        Standing::NoTable => return None,
        Standing::Offered | Standing::Wanted => ("standing-offer", strings.get("standing-offer-about"), 0),
        Standing::Sending => ("standing-sending", strings.get("standing-sending-about"), 0),
        Standing::Waiting(failure) => {
            let cause = (!failure.is_passing()).then(|| format!("{} ", community_labels::failure(strings, failure)));
            ("standing-waiting", cause.unwrap_or_default() + &strings.get("standing-waiting-about"), 0)
        }
        Standing::Refused(failure) => ("standing-refused", community_labels::failure(strings, failure), 0),
        Standing::Ranked(answer) => {
            let note = if answer["improved"] == true { "standing-improved" } else { "standing-kept" };
            ("standing-rank", strings.get(note), community_labels::number(&answer["rank"]))
        }
    };
    let values = [("server", labels::short(entry?.server.host()).into()), ("rank", labels::grouped(rank).into())];
    let lines = Node::column([text::strong(strings.with(title, &values)), text::note(env, note)]);
    let lines = lines.role(Role::Status).flex(0.0).min_width(0.0);
    let card = match *standing {
        Standing::Offered | Standing::Wanted | Standing::Ranked(_) => Node::card(id, [lines, Icon::Right.node()]),
        _ => Node::row([lines]),
    };
    Some(card.pad_xy(Gap::Medium, Gap::Small))
}

/// Opens the table, or sends a game that was only offered, after joining its server if need be.
pub fn choose(ui: &Ui, entry: Option<&Rc<Entry>>) -> Option<Route> {
    let (server, standing) = (entry?.server.clone(), &mut *entry?.standing.borrow_mut());
    match standing {
        Standing::Ranked(answer) => {
            Some(Route::Community(Some(server), Place::Table(community_labels::id_in(&answer["table"]))))
        }
        Standing::Offered | Standing::Wanted => {
            *standing = Standing::Wanted;
            let has_joined = ui.settings.together.community.parse().as_ref() == Ok(&server);
            (!has_joined).then_some(Route::Community(Some(server), Place::Join))
        }
        _ => None,
    }
}
