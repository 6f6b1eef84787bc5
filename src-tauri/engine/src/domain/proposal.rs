//! A watch that an assistant has proposed. It has no place for an action, a header or a setting.

use serde::{Deserialize, Serialize};

use super::{Schedule, WatchSpec};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ProposedWatch {
    pub name: String,
    pub intent: String,
    /// Each a URL, `search:` and a query, or the whole path of a folder.
    pub sources: Vec<String>,
    /// An interval such as `2h`, in place of the default.
    pub every: Option<String>,
}

impl ProposedWatch {
    pub(crate) fn spec(&self) -> WatchSpec {
        WatchSpec {
            intent: self.intent.clone(),
            schedule: self.every.clone().map(Schedule::Every).unwrap_or_default(),
            ..WatchSpec::named(&self.name)
        }
    }
}
