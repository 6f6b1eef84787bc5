//! An item's content, and how each kind of item is read into statements.

use super::statement::{Form, Statement, step};
use super::{extract, markdown};

/// Raise this with any change that finds statements in a text where there were none. A watch's next
/// recalibration then learns those, and does not tell them as new.
pub const STATEMENTS_VERSION: u32 = 2;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Document {
    pub kind: ItemKind,
    /// Empty for a note or a page, which has its title in its text if at all.
    pub title: String,
    pub text: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum ItemKind {
    /// Markdown or plain text.
    #[default]
    Note,
    /// An [`extract`] of a whole page.
    Page,
    /// A title and an extract: one of the like parts that a page was split into.
    Part,
    /// A headline and an extract: a feed's entry, or a search result.
    Entry,
    /// A title and JSON.
    Record,
    /// A title and Markdown.
    Release,
}

impl ItemKind {
    pub fn has_title(self) -> bool {
        !matches!(self, Self::Note | Self::Page)
    }
}

impl Document {
    pub fn untitled(kind: ItemKind, text: String) -> Self {
        Self { kind, title: String::new(), text }
    }

    /// All that is said, in order, each statement once. A headline comes first.
    pub fn statements(&self) -> Vec<Statement> {
        let mut found = match self.kind {
            ItemKind::Note | ItemKind::Record | ItemKind::Release => {
                markdown::statements(&self.text)
            }
            ItemKind::Page | ItemKind::Part | ItemKind::Entry => extract::statements(&self.text),
        };
        if !self.title.is_empty() {
            let title = step(&self.title);
            found.iter_mut().for_each(|statement| statement.set_title(&title));
        }
        if let Some(headline) = self.headline() {
            found.retain(|statement| statement.key() != headline.key());
            found.insert(0, headline);
        }
        found
    }

    /// The title as a statement, where it says something itself.
    pub fn headline(&self) -> Option<Statement> {
        let title =
            Some(&self.title).filter(|_| matches!(self.kind, ItemKind::Entry | ItemKind::Part))?;
        Statement::new(Form::Sentence, &[], title, title, 0..title.len())
    }
}
