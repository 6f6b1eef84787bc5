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
    /// The token or signing secret, if the kind takes one. `None` keeps the one that is there.
    pub token: Option<String>,
    #[serde(flatten)]
    pub permission: Permission,
    /// An action that has this target already keeps its own permission.
    pub keeps_permission: bool,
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

#[derive(Clone, Debug)]
pub struct StoredAction {
    pub id: ActionId,
    /// `None` for forwarding, which belongs to no watch.
    pub watch: Option<WatchId>,
    pub target: TargetSpec,
    pub permission: Permission,
    /// For forwarding: why the last attempt failed.
    pub error: Option<String>,
}

/// The name of a kind of target, such as `slack`. It is checked when the target is looked up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct TargetKind(String);

impl TargetKind {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<&str> for TargetKind {
    fn from(name: &str) -> Self {
        Self(name.into())
    }
}

impl std::fmt::Display for TargetKind {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct TargetSpec {
    pub kind: TargetKind,
    /// A path, a repository, or a webhook's host with a hash in place of the rest of its URL.
    pub location: String,
    /// The URL and the token.
    pub secret: Option<Secret>,
}
