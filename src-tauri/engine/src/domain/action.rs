//! What a watch may do with a brief, and how far it may go alone.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Level;
use crate::base::{ActionId, Secret, WatchId};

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
pub struct Permission {
    pub agency: Agency,
    /// The levels of brief that trigger it.
    pub levels: Vec<Level>,
    /// At `act`, send without an approval even though that cannot be undone.
    pub waive_approval: bool,
}

impl Default for Permission {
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
pub struct NewAction {
    /// A path or a URL.
    pub target: String,
    /// Recognised from the target unless given.
    pub kind: Option<TargetKind>,
    /// A bearer token or, for Feishu, the signing secret. `None` keeps the one that is there.
    pub token: Option<String>,
    #[serde(flatten)]
    pub permission: Permission,
}

impl NewAction {
    pub fn new(target: impl Into<String>, agency: Agency) -> Self {
        Self {
            target: target.into(),
            permission: Permission { agency, ..Permission::default() },
            ..Self::default()
        }
    }
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Action {
    pub id: ActionId,
    pub target: TargetSpec,
    #[serde(flatten)]
    pub permission: Permission,
    pub can_be_undone: bool,
    /// For forwarding: why the last attempt failed.
    pub error: Option<String>,
    /// `None` for forwarding, which belongs to no watch.
    #[serde(skip)]
    pub(crate) watch: Option<WatchId>,
}

impl Action {
    /// Whether it goes ahead without a decision.
    pub(crate) fn goes_alone(&self) -> bool {
        self.permission.agency == Agency::Act
            && (self.can_be_undone || self.permission.waive_approval)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[derive(strum::Display, strum::EnumString, strum::VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum TargetKind {
    /// A Markdown file for each brief.
    Folder,
    /// Generic JSON.
    Webhook,
    Slack,
    Discord,
    Feishu,
    Ntfy,
    /// An issue for each brief.
    Github,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct TargetSpec {
    pub kind: TargetKind,
    /// A path, a repository, or a webhook's host with a hash in place of the rest of its URL.
    pub location: String,
    /// The URL and the token.
    pub secret: Option<Secret>,
}
