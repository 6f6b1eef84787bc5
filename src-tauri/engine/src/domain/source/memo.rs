//! What is remembered of a source beside its snapshot. It is saved only with the snapshot, so
//! that no validator ever stands for items that were not stored.

use std::collections::{BTreeMap, BTreeSet};

use chrono::TimeDelta;
use reqwest::header::{ETAG, IF_MODIFIED_SINCE, IF_NONE_MATCH, LAST_MODIFIED};
use serde::{Deserialize, Serialize};

use crate::base::Time;
use crate::base::http::{Conditions, Response, link};
use crate::domain::{Folder, MailCursor, NotRead, SourceError, Unsettled};

/// Some servers answer 304 for ever, so validators are dropped once a week.
const TRUSTED_FOR: TimeDelta = TimeDelta::days(7);

/// A page of at least this many characters is in doubt once less than this share of it is left.
const SHRINK_FROM: usize = 300;
const SHRINK_TO: f32 = 0.4;

/// A list of incidents is often empty. A list that had this many records seldom is.
const EMPTIED_FROM: usize = 10;

/// A state that has lasted this long has held, and its end is news whatever came before it.
pub const HELD_AFTER: TimeDelta = TimeDelta::hours(3);

/// How many past states are remembered.
const FLIP_STATES: usize = 16;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Memo {
    validators: Validators,
    /// The server has kept its validators through a change, so they are not sent any more.
    distrusted: bool,
    /// When a whole body last came.
    fetched_at: Option<Time>,
    /// That body's hash or, for a folder, the stamp of all its notes.
    pub body: Option<i64>,
    reader_version: Option<u32>,
    shape: Shape,
    /// How many items it listed.
    pub items: usize,
    /// The latest date that any entry has had.
    pub newest: Option<Time>,
    /// A hash of the present state, and of those that the source has left since one last held, the
    /// latest first.
    state: i64,
    left: Vec<(i64, Time)>,
    /// Its next listing is learned quietly, although it has been seen before.
    pub needs_baseline: bool,
    /// For a folder that has been edited since: how its snapshot was made.
    pub read_as: Option<Folder>,
    /// Set while a folder's edits are left for later.
    pub unsettled: Option<Unsettled>,
    /// For a folder: the extensions that had a reader when its snapshot was made.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub extensions: Vec<String>,
    pub not_read: NotRead,
    /// For a folder: each file that a reader has refused, with its stamp and the reason.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub refused: BTreeMap<String, (i64, String)>,
    /// For a folder: the files that the last look was the first to find locked, and did not tell of.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub newly_locked: BTreeSet<String>,
    pub cursor: Option<MailCursor>,
    /// For a site: the changes to its template that have been told, while some pages have yet to show them.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub template: BTreeSet<i64>,
    /// For a search: the results whose articles the next scan asks for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unread: Vec<UnreadArticle>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnreadArticle {
    pub link: String,
    /// Its result came after the baseline.
    pub is_news: bool,
    pub attempts: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Validators {
    /// The [`link::hash`] of the URL that gave them.
    resource: i64,
    etag: Option<String>,
    modified: Option<String>,
}

/// What a body looked like, to tell a broken one by.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Shape {
    /// The length of a page's text.
    pub characters: usize,
    /// A page has its closing tag.
    pub closed: bool,
    /// JSON's outermost keys.
    pub keys: Vec<String>,
    pub records: usize,
}

impl Validators {
    pub(crate) fn of(response: &Response) -> Self {
        let header = |name| response.header(name).map(str::to_owned);
        Self {
            resource: link::hash(&response.url),
            etag: header(ETAG),
            modified: header(LAST_MODIFIED),
        }
    }

    pub(crate) fn conditions(&self) -> Option<Conditions> {
        let headers =
            [(IF_NONE_MATCH, &self.etag), (IF_MODIFIED_SINCE, &self.modified)].into_iter();
        let headers =
            headers.filter_map(|(name, value)| Some((name, value.as_ref()?.parse().ok()?)));
        Some(Conditions { resource: self.resource, headers: headers.collect() })
            .filter(|it| !it.headers.is_empty())
    }
}

impl Memo {
    pub(crate) fn conditions(&self, now: Time) -> Option<Conditions> {
        let trusted =
            !self.distrusted && self.fetched_at.is_some_and(|at| (now - at).abs() < TRUSTED_FOR);
        self.validators.conditions().filter(|_| trusted)
    }

    /// Whether the snapshot was made by another version of the code that reads bodies.
    pub fn is_outdated(&self) -> bool {
        self.reader_version.is_some_and(|version| version != READER_VERSION)
    }

    /// After a whole body came. `changed` is whether it had news.
    pub fn fetched(&mut self, body: i64, validators: Validators, changed: bool, now: Time) {
        self.distrusted |= changed && validators.etag.is_some() && validators == self.validators;
        (self.body, self.validators, self.fetched_at) = (Some(body), validators, Some(now));
        self.needs_baseline = false;
        // The same results must be gone through again while they lack articles.
        if !self.unread.is_empty() {
            self.forget_body();
        }
    }

    /// After a body was read into the snapshot. Without a shape, the next body is not doubted.
    pub fn read(&mut self, shape: Shape, items: usize) {
        (self.shape, self.items, self.reader_version) = (shape, items, Some(READER_VERSION));
    }

    pub fn forget_validators(&mut self) {
        self.fetched_at = None;
    }

    /// Makes the next fetch unconditional, and its body count as different.
    pub fn forget_body(&mut self) {
        (self.body, self.fetched_at) = (None, None);
    }

    /// Notes the source's state, and says whether it has only flipped: since a state last held, it has
    /// been in the new one, and has left the old one before. So a first revert is no flip.
    pub fn enter(&mut self, state: i64, now: Time) -> bool {
        let old = std::mem::replace(&mut self.state, state);
        if self.left.first().is_some_and(|&(_, entered)| (now - entered).abs() >= HELD_AFTER) {
            self.left.clear();
        }
        let was_left = |state| self.left.iter().any(|&(left, _)| left == state);
        let flips = state != old && was_left(state) && was_left(old);
        if state != old {
            self.left.retain(|&(left, _)| left != old);
            self.left.insert(0, (old, now));
            self.left.truncate(FLIP_STATES);
        }
        flips
    }

    /// Fails if a body of this shape is more likely broken than changed.
    pub fn check(&self, now: &Shape) -> Result<(), SourceError> {
        let before = &self.shape;
        let kept = before.keys.iter().filter(|key| now.keys.contains(key)).count();
        let doubt = if before.closed && !now.closed {
            t!("The page looks cut off: it no longer has its closing tag.").into()
        } else if before.characters >= SHRINK_FROM
            && (now.characters as f32) < before.characters as f32 * SHRINK_TO
        {
            t!(
                "The page has shrunk from {} to {} characters, as it would if it were an error page.",
                before.characters,
                now.characters
            )
        } else if kept * 2 < before.keys.len() {
            t!("The JSON has lost most of its fields, as it would if it were an error message.")
                .into()
        } else if before.records >= EMPTIED_FROM && now.records == 0 {
            t!("All {} records are suddenly gone.", before.records)
        } else {
            return Ok(());
        };
        Err(SourceError::Doubtful(doubt))
    }
}

/// Raise this with any change to the text that a body is read into. Each source's last body is
/// then read again before its next is compared, so that the difference is not taken for news.
const READER_VERSION: u32 = 3;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_first_revert_is_no_flip_and_nor_is_the_end_of_a_state_that_has_held() {
        let mut memo = Memo::default();
        let steps =
            [(1, 0), (2, 1), (1, 2), (2, 3), (2, 4), (1, 5), (3, 6), (1, 7), (2, 10), (1, 11)];
        let flips =
            steps.map(|(state, hour)| memo.enter(state, Time::default() + TimeDelta::hours(hour)));
        assert_eq!(flips, [false, false, false, true, false, true, false, false, false, false]);
    }
}
