//! What the user is told: entries in five channels.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::base::{BriefId, EntryId, Time, WatchId};
use crate::text::inert;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[derive(strum::Display, strum::EnumString, strum::IntoStaticStr, strum::VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Channel {
    Notify,
    Digest,
    /// A draft of an action, or a proposed watch, for the user to decide.
    Proposal,
    /// An action that would have gone ahead alone, but needs the user.
    Approval,
    Alert,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[derive(strum::Display, strum::EnumString, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum EntryState {
    Unread,
    Read,
    Pending,
    Approved,
    Rejected,
    /// Its action was stepped down or removed before it was decided.
    Cancelled,
}

/// Where the user has put an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[derive(strum::EnumString, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Shelf {
    Inbox,
    /// It comes back to the inbox at its `listed_at`, unread.
    Snoozed,
    Archive,
}

/// What an entry is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[derive(strum::EnumString, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum EntryKind {
    Brief,
    Baseline,
    /// Research over all of a watch, which the user asked for.
    Report,
    Fallback,
    /// A whole digest, as opposed to an entry in the `digest` channel that waits for one.
    Digest,
    Draft,
    /// Research that would cost more than a run may.
    #[serde(rename = "gate")]
    #[strum(serialize = "gate")]
    Overspend,
    /// A watch that an assistant has proposed.
    ProposedWatch,
    Receipt,
    Reminder,
    /// A reminder of a coming date.
    Date,
    Suggestion,
    /// Entries cannot be forwarded.
    Forwarding,
    Outage,
    Recovery,
    Offline,
    Skipped,
    /// Entries of a feed may have been missed.
    Gap,
    /// The flips of a source that were damped since the last digest.
    Flips,
    Downtime,
    Failure,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Entry {
    pub id: EntryId,
    pub channel: Channel,
    /// `None` for what concerns all watches.
    pub watch: Option<String>,
    pub title: String,
    /// The title of a draft that has been decided on. It is shown in place of `title`, which asks.
    pub decided: Option<String>,
    pub body: String,
    pub state: EntryState,
    pub kind: EntryKind,
    pub created_at: Time,
    pub shelf: Shelf,
    /// Its place in lists: when it was made, or when its snooze ends.
    pub listed_at: Time,
    /// The quota or quiet hours kept it from interrupting.
    pub held_back: bool,
    /// A pending draft with claims in it that no longer hold.
    pub stale: bool,
    /// Its action was carried out and then taken back.
    pub undone: bool,
    #[serde(skip)]
    pub(crate) brief: Option<BriefId>,
}

/// Which entries to list. The default is all of them.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(default)]
pub struct InboxQuery {
    pub channel: Option<Channel>,
    pub watch: Option<String>,
    pub kind: Option<EntryKind>,
    pub shelf: Option<Shelf>,
    /// Leaves out the entries that only wait for a digest, or have gone into one.
    pub needs_user: bool,
    /// Words that must all be in the title, the body or the findings.
    pub search: Option<String>,
    /// Only this many: pending decisions, then the newest.
    pub limit: Option<u32>,
}

/// What waits for the user.
#[derive(Clone, Copy, Debug)]
pub struct Badge {
    /// Unread `notify` and `alert` entries.
    pub unread: usize,
    pub decisions: usize,
    pub unread_digest: bool,
}

impl Badge {
    pub fn count(self) -> usize {
        self.unread + self.decisions + usize::from(self.unread_digest)
    }
}

#[derive(Clone, Debug)]
pub struct NewEntry {
    pub channel: Channel,
    pub kind: EntryKind,
    pub watch: Option<WatchId>,
    pub title: String,
    pub body: String,
    pub brief: Option<BriefId>,
    pub held_back: bool,
    /// Whether the tray app shows a notification for it.
    pub pops_up: bool,
}

impl NewEntry {
    pub fn new(
        channel: Channel,
        kind: EntryKind,
        watch: Option<WatchId>,
        title: String,
        body: String,
    ) -> Self {
        let (title, body) = (inert(&title), inert(&body));
        Self { channel, kind, watch, title, body, brief: None, held_back: false, pops_up: false }
    }

    /// A receipt in quiet hours does not pop up on the phone either.
    pub fn is_forwarded(&self) -> bool {
        match self.channel {
            Channel::Notify => self.pops_up,
            Channel::Alert => self.kind != EntryKind::Forwarding,
            _ => self.kind == EntryKind::Digest,
        }
    }
}
