//! The parts of a document, and the text that a reader finds outside its content.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::sentence::sentences;
use super::statement::{Form, Statement, step};

/// Content, or the filter that takes a statement for something else. A difference outside the
/// content is set aside, and never erased.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[derive(strum::EnumString, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Region {
    #[default]
    Content,
    /// Menus, the site's header, breadcrumbs and tables of contents.
    Navigation,
    Footer,
    /// What stands beside the content: sidebars, related links, comments and dialogs.
    Sidebar,
    Advertisement,
    /// A notice about cookies.
    Consent,
    /// A button or a field that works the page, and says nothing of its subject.
    Control,
    /// An earlier mail that an answer repeats.
    Quoted,
    /// What stands under every mail of its sender.
    Signature,
    Hidden,
    Struck,
    /// What describes a document: a page's title, an entry's author, a feed's own name.
    Metadata,
    Clock,
    Counter,
    /// What programs keep for themselves: ids, stamps and settings.
    Bookkeeping,
    /// What no statement has: a link's target, a comment, the marks of a format.
    Markup,
    /// Left out by one of the user's filters.
    Ignored,
}

impl Region {
    /// Whether a reader sees it on the page, around the content.
    pub fn is_furniture(self) -> bool {
        matches!(self, Self::Navigation | Self::Footer | Self::Sidebar | Self::Advertisement)
    }
}

/// A line of text that a reader has kept out of a document's content.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Margin {
    pub region: Region,
    /// Where it stands, in words that outlast its text: "footer", a field's name, or the line that
    /// a clock was taken from. The user may say that this place matters.
    pub place: String,
    pub text: String,
}

impl Margin {
    pub fn new(region: Region, place: impl Into<String>, text: impl Into<String>) -> Self {
        Self { region, place: place.into(), text: text.into() }
    }

    pub(super) fn statements(&self) -> impl Iterator<Item = Statement> {
        let Self { region, place, text } = self;
        let path = [step(place)];
        sentences(text, &[]).into_iter().filter_map(move |span| {
            let mut found = Statement::new(Form::Sentence, &path, &text[span.clone()], text, span)?;
            found.region = *region;
            Some(found)
        })
    }
}
