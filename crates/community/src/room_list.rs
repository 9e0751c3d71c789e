//! One list of public rooms for several nodes: each writes its own to the database, and reads the others'.

use std::time::{Duration, Instant};

use blockfall_engine::SECOND;
use blockfall_host::Rooms;
use blockfall_net::{Listing, protocol};

use crate::db::{Database, values};
use crate::{Result, text};

const SHARE_GAP: Duration = Duration::from_secs(1);
/// In seconds: how often a node writes a list that has not changed, and how long the list of a silent node is shown.
const RENEW_TIME: i64 = 5;
const LIST_TIME: i64 = 15;

#[derive(Default)]
pub struct RoomList {
    last_shared: Option<Instant>,
    /// What this node last wrote, and when.
    written: Option<(Vec<Listing>, i64)>,
}

impl RoomList {
    /// Exchanges lists with the other nodes, if that is due. A server without a node's name has no others.
    pub fn share(&mut self, database: &Database, rooms: &Rooms) -> Result {
        if self.last_shared.is_some_and(|last| last.elapsed() < SHARE_GAP) {
            return Ok(());
        }
        self.last_shared = Some(Instant::now());
        let Some((node, own)) = rooms.call(|hub, _| Some((hub.node()?, hub.public_rooms()))).flatten() else {
            return Ok(());
        };
        let (node, version, now) = (node.to_string(), u32::from(protocol::VERSION), text::now());
        let is_fresh = |(old, time): &(Vec<Listing>, i64)| *old == own && (own.is_empty() || now < time + RENEW_TIME);
        if !self.written.as_ref().is_some_and(is_fresh) {
            let sql = "INSERT INTO public_rooms VALUES ($1, $2, $3, $4)
                ON CONFLICT (node) DO UPDATE SET protocol = $2, rooms = $3, seen = $4";
            database.write(|db| db.run(sql, values![&node, version, &protocol::encode(&own)[..], now]))?;
            self.written = Some((own, now));
        }
        let sql = "SELECT rooms FROM public_rooms WHERE node <> $1 AND protocol = $2 AND seen > $3";
        let lists = database.read(|db| db.all(sql, values![&node, version, now - LIST_TIME]))?;
        let others =
            lists.iter().filter_map(|list| protocol::decode::<Vec<Listing>>(list.bytes(0))).flatten().collect();
        rooms.call(move |hub, time| hub.set_other_rooms(others, time + LIST_TIME as u64 * SECOND));
        Ok(())
    }
}
