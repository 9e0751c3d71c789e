//! One request to a community, in the steps that `docs/api.md` describes.

use std::rc::Rc;

use blockfall_formats::words::printable;
use blockfall_net::{Identity, ServerAddress};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value;

use super::failure::Failure;
use super::key;
use crate::network::{Fetch, Network};
use crate::storage::{self, Pending, Storage};

/// No text from a server is shown beyond this. Its longest own limit is 500.
const MAX_TEXT_CHARS: usize = 600;
const MAX_CHALLENGE_BYTES: usize = 200;

/// A server's address, and the means to ask it.
#[derive(Clone)]
pub struct Server {
    pub address: ServerAddress,
    pub(super) network: Rc<dyn Network>,
    pub(super) storage: Storage,
}

pub struct Call {
    server: Server,
    target: String,
    body: Vec<u8>,
    step: Step,
}

enum Step {
    Key(Pending<storage::Result<Option<Identity>>>),
    Challenge(Identity, Fetch),
    Answer(Fetch),
}

impl Server {
    /// `target` is a path and query below the address.
    pub fn get(&self, target: &str) -> Call {
        let step = Step::Answer(self.network.fetch(&self.address, target, None));
        Call { server: self.clone(), target: String::new(), body: Vec::new(), step }
    }

    /// A signed request. It makes the player's key if there is none.
    pub fn post(&self, target: &str, body: Vec<u8>) -> Call {
        let path = self.storage.folders().player_key();
        let step = Step::Key(self.storage.commit(move |files| key::own_or_new(files, &path)));
        Call { server: self.clone(), target: target.to_owned(), body, step }
    }

    /// The start of the names of the files that are kept for this server.
    pub(super) fn file_prefix(&self) -> String {
        format!("{:08x}-", crc32fast::hash(self.address.to_string().as_bytes()))
    }
}

impl Call {
    /// Goes on with the request, and returns the answer's body once.
    pub fn poll(&mut self) -> Option<Result<Vec<u8>, Failure>> {
        self.advance().transpose()
    }

    fn advance(&mut self) -> Result<Option<Vec<u8>>, Failure> {
        let Server { address, network, .. } = &self.server;
        loop {
            self.step = match &self.step {
                Step::Key(key) => {
                    let Some(key) = key.take() else { return Ok(None) };
                    let identity = key.map_err(Failure::Storage)?.ok_or(Failure::DamagedKey)?;
                    Step::Challenge(identity, network.fetch(address, "api", None))
                }
                Step::Challenge(identity, fetch) => {
                    let Some(answer) = body_of(fetch)? else { return Ok(None) };
                    let answer = object(&answer)?;
                    // It goes into a header.
                    let is_fit =
                        |text: &&str| text.len() <= MAX_CHALLENGE_BYTES && text.bytes().all(|it| it.is_ascii_graphic());
                    let challenge = answer["challenge"].as_str().filter(is_fit).ok_or(Failure::NoCommunity)?;
                    let signature = identity.sign(address, challenge, &self.target, &self.body);
                    Step::Answer(network.fetch(
                        address,
                        &self.target,
                        Some((signature, std::mem::take(&mut self.body))),
                    ))
                }
                Step::Answer(fetch) => return body_of(fetch),
            };
        }
    }
}

/// Goes on with the request in `slot`, and empties that when it returns the answer.
pub fn finished(slot: &mut Option<Call>) -> Option<Result<Value, Failure>> {
    let outcome = slot.as_mut()?.poll()?;
    *slot = None;
    Some(outcome.and_then(|body| object(&body)))
}

fn object(body: &[u8]) -> Result<Value, Failure> {
    serde_json::from_slice(body).ok().filter(Value::is_object).ok_or(Failure::NoCommunity)
}

fn body_of(fetch: &Fetch) -> Result<Option<Vec<u8>>, Failure> {
    let Some((status, body)) = fetch().transpose().map_err(Failure::Unreachable)? else { return Ok(None) };
    if status == 200 {
        return Ok(Some(body));
    }
    Err(match (object(&body).ok().filter(|refusal| refusal["error"].is_string()), status) {
        (Some(refusal), _) => {
            Failure::Refused { status, name: text(&refusal["error"]), message: text(&refusal["message"]) }
        }
        // These come from a proxy, or from below the community.
        (_, 413) => Failure::named(status, "too-long"),
        (_, 429) => Failure::named(status, "too-many"),
        (_, 500..) => Failure::named(status, "busy"),
        _ => Failure::NoCommunity,
    })
}

/// A string from a server, made fit to show. Anything else is empty.
pub fn text(value: &Value) -> String {
    printable(&value.as_str().unwrap_or_default().chars().take(MAX_TEXT_CHARS).collect::<String>()).into_owned()
}

/// Adds the options that have a value.
pub fn with_query(target: &str, options: &[(&str, Option<&str>)]) -> String {
    let given = options.iter().filter_map(|&(name, value)| Some((name, utf8_percent_encode(value?, NON_ALPHANUMERIC))));
    given.fold(target.to_owned(), |target, (name, value)| {
        format!("{target}{}{name}={value}", if target.contains('?') { '&' } else { '?' })
    })
}
