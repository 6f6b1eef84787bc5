//! Differences that were seen and judged not to be news.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{ChosenPlace, Edit, ItemRef, Place};
use crate::base::{SetAsideId, SourceId, Time};
use crate::text::{Region, Statement, clip, in_context, where_they_differ};

/// The most differences that one run keeps for one source. The rest are only counted.
pub const SET_ASIDE_LIMIT: usize = 200;

/// The most characters that are kept of each side of a difference.
const TEXT_LIMIT: usize = 1000;

/// Why a difference is not news.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum AsideReason {
    Wording,
    Layout,
    Moved,
    Renumbered,
    RolledOff,
    Known,
    Varies,
    Flip,
    Muted,
    Chosen,
    #[serde(untagged)]
    In(Region),
}

impl AsideReason {
    pub fn explain(self) -> &'static str {
        match self {
            Self::Wording | Self::In(Region::Content) => t!("It says the same in other words."),
            Self::Layout => t!("The same text is laid out in another way."),
            Self::Moved => t!("The same text has moved to another place."),
            Self::Renumbered => t!("Only its number or its rank has changed."),
            Self::RolledOff => t!("It has rolled off a list of the latest entries."),
            Self::Known => t!("The ledger has this from another place."),
            Self::Varies => t!("The source shows the same entry in other words from time to time."),
            Self::Flip => {
                t!("The source keeps going back and forth between versions that you have heard of.")
            }
            Self::Muted => t!("It mentions a keyword that you muted."),
            Self::Chosen => t!("You said that this place does not matter."),
            Self::In(Region::Navigation) => t!("It is in the site's navigation."),
            Self::In(Region::Footer) => t!("It is in the footer."),
            Self::In(Region::Sidebar) => {
                t!("It is beside the content, as a sidebar or a dialog is.")
            }
            Self::In(Region::Advertisement) => t!("It is in an advertisement."),
            Self::In(Region::Consent) => t!("It is in a notice about cookies."),
            Self::In(Region::Control) => t!("It is on a control that only works the page."),
            Self::In(Region::Quoted) => t!("It is quoted from an earlier mail."),
            Self::In(Region::Signature) => t!("It is in the mail's signature or footer."),
            Self::In(Region::Hidden) => t!("The page does not show it."),
            Self::In(Region::Struck) => t!("It is struck out."),
            Self::In(Region::Metadata) => {
                t!("It only describes the document, as a title or an author's name does.")
            }
            Self::In(Region::Clock) => t!("It is a clock, an age or a countdown."),
            Self::In(Region::Counter) => t!("It is a counter."),
            Self::In(Region::Bookkeeping) => {
                t!("It is a program's bookkeeping, such as an id or a stamp.")
            }
            Self::In(Region::Markup) => {
                t!("It is in the markup, as a link's target or a comment is.")
            }
            Self::In(Region::Ignored) => t!("One of the source's filters leaves it out."),
        }
    }

    /// Whether it comes back on every run, and so is the first to be left out of a full list.
    pub fn is_constant(self) -> bool {
        matches!(
            self,
            Self::Varies | Self::In(Region::Clock | Region::Counter | Region::Bookkeeping)
        )
    }
}

/// A difference on its way to the store.
#[derive(Clone, Debug)]
pub struct NewSetAside {
    pub source: SourceId,
    pub item: String,
    pub context: String,
    pub was: Option<String>,
    pub now: Option<String>,
    pub reason: AsideReason,
    /// What "This matters" would apply to. `None` where that would change nothing.
    pub place: Option<Place>,
}

impl NewSetAside {
    /// `None` for an edit that has no statement.
    pub fn of(item: &ItemRef, edit: &Edit, reason: AsideReason) -> Option<Self> {
        let [old, new] = edit.sides();
        let statement = new.or(old)?;
        let is_same_text = old.zip(new).is_some_and(|(old, new)| old.text == new.text);
        let shown = |it: &Statement| match is_same_text {
            true => in_context(&it.context(), &it.text),
            false => it.text.clone(),
        };
        let (was, now) = match (old.map(shown), new.map(shown)) {
            (Some(was), Some(now)) => {
                let (was, now) = where_they_differ(&was, &now, TEXT_LIMIT);
                (Some(was), Some(now))
            }
            (was, now) => [was, now].map(|it| it.map(|it| clip(&it, TEXT_LIMIT))).into(),
        };
        let place = match reason {
            AsideReason::Layout
            | AsideReason::Moved
            | AsideReason::RolledOff
            | AsideReason::Known
            | AsideReason::Varies => None,
            _ => Some(Place::of_set_aside(item, statement)),
        };
        let context = if is_same_text { String::new() } else { statement.context() };
        Some(Self { source: item.source, item: item.key.clone(), context, was, now, reason, place })
    }

    /// For an entry that a window no longer lists.
    pub fn rolled_off(source: SourceId, item: String, title: &str) -> Self {
        let (was, reason) = (Some(clip(title, TEXT_LIMIT)), AsideReason::RolledOff);
        Self { source, item, context: String::new(), was, now: None, reason, place: None }
    }
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SetAside {
    pub id: SetAsideId,
    pub item: String,
    /// The headings above it, or its place on the page.
    pub context: String,
    pub was: Option<String>,
    pub now: Option<String>,
    /// In plain words.
    pub reason: String,
    pub at: Time,
    /// The place that the user may say matters, unless they have said so already.
    pub place: Option<String>,
}

impl SetAside {
    /// Such as "footer › © 2030 → © 2031".
    pub fn line(&self) -> String {
        let [was, now] = [&self.was, &self.now].map(|it| it.as_deref().unwrap_or_default());
        let change = match where_they_differ(was, now, 160) {
            (was, now) if was.is_empty() => format!("+ {now}"),
            (was, now) if now.is_empty() => format!("− {was}"),
            (was, now) => format!("{was} → {now}"),
        };
        in_context(&self.context, &change)
    }
}

/// What a watch has lately set aside.
#[derive(Clone, Debug, Serialize, TS)]
pub struct SetAsideList {
    /// The reasons that occurred last come first.
    pub groups: Vec<SetAsideGroup>,
    /// How many more were only counted.
    pub unlisted: usize,
    /// The places that the user has spoken of.
    pub places: Vec<ChosenPlace>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SetAsideGroup {
    pub reason: String,
    pub count: usize,
    /// The latest, newest first. A clock, a counter or a stamp is there once, however often it moved.
    pub differences: Vec<SetAside>,
}
