//! Who signed a request, and whether it was meant for this server, now, and for the first time.

use std::net::IpAddr;

use blockfall_net::{Identity, ServerAddress, Signed, plain_name};
use serde_json::{Value, json};

use crate::context::Context;
use crate::db::{Transaction, values};
use crate::limits::Allowance;
use crate::{Error, Result, text};

/// The seconds for which a challenge is good.
pub const CHALLENGE_TIME: i64 = 300;

pub fn challenge(cx: &Context) -> Value {
    json!({"version": 1, "challenge": format!("{}.{}.{}", cx.node.id, text::now(), text::random_id())})
}

pub struct Signer {
    /// The player's id, a hash of their key.
    pub id: String,
    signed: Signed,
}

impl Signer {
    /// Checks all that needs no database.
    pub fn of(cx: &Context) -> Result<Self> {
        let request = cx.request;
        let target =
            if request.query.is_empty() { request.path.clone() } else { format!("{}?{}", request.path, request.query) };
        let signed = Signed::verify(request.header(Identity::HEADER), &target, &request.body)
            .ok_or_else(|| Error::unsigned("signature", "the request's signature is missing or wrong"))?;
        if !is_own_address(cx, &signed.server) {
            let reason = format!(
                "the request is for {}; if that is this server, its operator must give it as --public-url",
                signed.server
            );
            return Err(Error::unsigned("other-server", reason));
        }
        let mut parts = signed.challenge.split('.');
        if parts.next() != Some(&cx.node.id) {
            return Err(Error::unsigned("other-server", "the request has another server's challenge"));
        }
        let age = parts.next().and_then(|time| time.parse::<i64>().ok()).map(|time| time.abs_diff(text::now()));
        if age.is_none_or(|age| age > CHALLENGE_TIME as u64) {
            return Err(Error::unsigned("expired", "the request's challenge has expired"));
        }
        Ok(Self { id: text::hash(&signed.key), signed })
    }

    /// Uses the challenge up, so that whoever overheard the request cannot send it again.
    pub fn spend(&self, db: &mut Transaction) -> Result {
        let hash = text::hash(format!("{} {}", self.signed.key, self.signed.challenge));
        let sql = "INSERT INTO used_challenges VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING 1";
        let is_first = db.any(sql, values![hash, text::now()])?;
        if is_first {
            Ok(())
        } else {
            Err(Error::unsigned("repeated", "this request has been made before; sign it anew"))
        }
    }

    /// Spends the challenge, and lets the player in, as a new one if need be. A `name` in the query renames them.
    pub fn admit(&self, cx: &Context, db: &mut Transaction) -> Result {
        self.spend(db)?;
        let sql = "SELECT (SELECT name FROM players WHERE id = $1), (SELECT 1 FROM bans WHERE player = $1)";
        let known = db.first(sql, values![&self.id])?;
        if known.as_ref().is_some_and(|known| !known.is_null(1)) {
            return Err(Error::Refused("403 Forbidden", "banned", "the operator has banned this player".into()));
        }
        let name = cx.option("name").map(|name| plain_name(&name));
        match (known.filter(|known| !known.is_null(0)), name) {
            (None, name) => {
                cx.take(Allowance::NewPlayers)?;
                let row = values![&self.id, &self.signed.key, name.unwrap_or_else(|| plain_name("")), text::now()];
                db.run("INSERT INTO players (id, public_key, name, joined) VALUES ($1, $2, $3, $4)", row)
            }
            (Some(known), Some(name)) if known.text(0) != name => {
                db.run("UPDATE players SET name = $2 WHERE id = $1 AND hidden = 0", values![&self.id, name])
            }
            _ => Ok(()),
        }
    }

    /// A request that is refused is spent too, or it could be sent again once the refusal has passed.
    pub fn write<T>(&self, cx: &Context, work: impl FnOnce(&mut Transaction) -> Result<T>) -> Result<T> {
        let outcome = cx.node.database.write(|db| self.admit(cx, db).and_then(|()| work(db)));
        if let Err(Error::Refused(..)) = outcome {
            let _ = cx.node.database.write(|db| self.spend(db));
        }
        outcome
    }
}

/// The `Host` header cannot tell this: whoever passes a request on chooses it.
fn is_own_address(cx: &Context, address: &ServerAddress) -> bool {
    let (ip, port) = (cx.request.local.ip().to_canonical(), cx.request.local.port());
    let is_own_ip = match address.host().parse::<IpAddr>() {
        Ok(named) => named.to_canonical() == ip || named.is_unspecified() && ip.is_loopback(),
        Err(_) => address.host() == "localhost" && ip.is_loopback(),
    };
    cx.node.public_url.as_ref() == Some(address) || is_own_ip && address.port() == port
}
