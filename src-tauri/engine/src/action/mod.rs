//! What a watch may do with a brief, and how far it may go alone.
//!
//! A draft holds the exact payload and target. It is written with the brief, waits for leave if
//! it needs any, and is carried out by [`outbox`], never inside a transaction. Each step is audited.

pub mod audit;
pub mod decide;
mod draft;
mod forward;
pub mod ladder;
pub mod outbox;
pub mod target;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use draft::{Draft, DraftState, NewDraft, draft, payload_for};
pub use target::{PUBLISHED_ENDING, Payload, Target, TargetKind};

use crate::id::{ActionId, WatchId};
use crate::triage::Level;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[derive(strum::Display, strum::EnumString, strum::IntoStaticStr, strum::VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Agency {
    /// Only the brief is reported; the target is not touched.
    #[default]
    Notify,
    Propose,
    Act,
}

/// When an action is taken, and how far it may go alone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
#[non_exhaustive]
pub struct Leave {
    pub agency: Agency,
    /// The levels of brief that trigger it.
    pub levels: Vec<Level>,
    /// At `act`, send without an approval even though that cannot be undone.
    pub waive_approval: bool,
}

impl Default for Leave {
    fn default() -> Self {
        Self {
            agency: Agency::Notify,
            levels: vec![Level::Major, Level::Minor],
            waive_approval: false,
        }
    }
}

/// An action as the user gives it. It has no `Debug`, because a webhook's URL is a credential.
#[derive(Clone, Default, Deserialize, TS)]
#[serde(default)]
#[non_exhaustive]
pub struct NewAction {
    /// A path or a URL.
    pub target: String,
    /// Recognised from the target unless given.
    pub kind: Option<TargetKind>,
    /// A bearer token or, for Feishu, the signing secret. `None` keeps the one that is there.
    pub token: Option<String>,
    #[serde(flatten)]
    pub leave: Leave,
}

impl NewAction {
    pub fn new(target: impl Into<String>, agency: Agency) -> Self {
        Self {
            target: target.into(),
            leave: Leave { agency, ..Leave::default() },
            ..Self::default()
        }
    }
}

#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct Action {
    pub id: ActionId,
    pub target: Target,
    #[serde(flatten)]
    pub leave: Leave,
    pub can_be_undone: bool,
    /// For forwarding: why the last attempt failed.
    pub error: Option<String>,
    /// `None` for forwarding, which belongs to no watch.
    #[serde(skip)]
    pub(crate) watch: Option<WatchId>,
}

impl Action {
    /// Whether it goes ahead without a decision.
    fn goes_alone(&self) -> bool {
        self.leave.agency == Agency::Act && (self.can_be_undone || self.leave.waive_approval)
    }
}

/// `hosts`, and the other machines that `actions` may send to.
pub fn with_recipients<'a>(
    mut hosts: Vec<String>,
    actions: impl IntoIterator<Item = &'a Action>,
) -> Vec<String> {
    let sending = actions.into_iter().filter(|action| action.leave.agency != Agency::Notify);
    for host in sending.filter_map(|action| action.target.host()) {
        hosts.extend((!hosts.iter().any(|known| known == host)).then(|| host.to_owned()));
    }
    hosts
}
