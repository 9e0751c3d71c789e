//! The services that the app owns. The router hands each screen only those that it uses.

use std::rc::Rc;

use super::SharedWaker;
use crate::community::Community;
use crate::editor::DraftStore;
use crate::journey::Journey;
use crate::library::Library;
use crate::network::Network;
use crate::practice::LastSandbox;
use crate::records::Records;
use crate::storage::Storage;
use crate::system::System;
use crate::themes::Themes;
use crate::ui::Handle;

#[derive(Clone)]
pub struct Services {
    pub storage: Storage,
    pub library: Handle<Library>,
    pub drafts: DraftStore,
    pub records: Handle<Records>,
    pub last_sandbox: Handle<LastSandbox>,
    pub themes: Handle<Themes>,
    pub journey: Handle<Journey>,
    pub community: Handle<Community>,
    pub network: Rc<dyn Network>,
    pub system: System,
    pub waker: SharedWaker,
}
