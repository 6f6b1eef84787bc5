//! What the two processes tell each other, as lines of JSON on the window's standard input and output.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tidings_engine::api::EntryId;

/// Windows starts the app for an address of this scheme, as it does for a click on a notification.
pub const SCHEME: &str = "tidings";

/// As the page gets it.
pub type Answer = Result<Value, Value>;

#[derive(Serialize, Deserialize)]
pub enum ToWindow {
    /// Come to the front, at this entry if there is one.
    Show(Option<EntryId>),
    /// Some process has written to the database.
    Changed,
    Progress(Value),
    Done {
        id: u64,
        answer: Answer,
    },
}

#[derive(Serialize, Deserialize)]
pub enum ToTray {
    /// `work` is a [`Work`](crate::work::Work), in the page's own words.
    Do { id: u64, work: Value },
    /// The window is gone, and its process is about to be.
    Closed,
    /// The user has quit the whole app from its window, as Cmd-Q does.
    Quit,
}

/// It also begins with a line break, in case a library has printed half a line.
pub fn line(message: &impl Serialize) -> String {
    format!("\n{}\n", serde_json::json!(message))
}

pub fn address_of(entry: EntryId) -> String {
    format!("{SCHEME}://entry/{entry}")
}

pub fn entry_at(address: &str) -> Result<EntryId, &'static str> {
    let id = address.strip_prefix(SCHEME).and_then(|it| it.strip_prefix("://entry/"));
    id.and_then(|id| id.trim_end_matches('/').parse().ok()).map(EntryId).ok_or("it names no entry")
}
