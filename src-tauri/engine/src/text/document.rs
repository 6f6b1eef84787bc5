//! An item's content, and how each kind of item is read into statements.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::notice::is_notice;
use super::statement::{Form, Statement, step};
use super::{Block, Landmarks, Margin, clip, extract, markdown, squeezed};

/// Raise this with any change to the statements that a text has, or to their terms. A watch's next
/// run then files its ledger anew, and tells nothing of that.
pub const STATEMENTS_VERSION: u32 = 4;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Document {
    pub kind: ItemKind,
    /// Empty for a note or a page, which has its title in its text if at all.
    pub title: String,
    /// The content.
    pub text: String,
    /// All the other text that the item has.
    pub margins: Vec<Margin>,
    pub landmarks: Landmarks,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[derive(Serialize, Deserialize, ts_rs::TS)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum ItemKind {
    /// Markdown or plain text.
    #[default]
    Note,
    /// An [`extract`] of a whole page.
    Page,
    /// An extract of a file that is not Markdown, such as a PDF or a sheet.
    File,
    /// A title and an extract: one of the like parts that a page was split into.
    Part,
    /// A headline and an extract: a feed's entry, a search result or a mail.
    Entry,
    /// A title, and JSON or YAML.
    Record,
    /// A title and Markdown.
    Release,
    /// What a source has around its items, such as a feed's own description. It is all margins,
    /// apart from an extract of its notices.
    Surroundings,
}

impl ItemKind {
    pub fn has_title(self) -> bool {
        !matches!(self, Self::Note | Self::Page | Self::File | Self::Surroundings)
    }

    fn is_extract(self) -> bool {
        matches!(self, Self::Page | Self::File | Self::Part | Self::Entry | Self::Surroundings)
    }
}

impl Document {
    pub fn new(kind: ItemKind, title: String, text: String) -> Self {
        Self { kind, title, text, ..Self::default() }
    }

    pub fn untitled(kind: ItemKind, text: String) -> Self {
        Self::new(kind, String::new(), text)
    }

    pub fn surroundings(margins: Vec<Margin>) -> Self {
        Self::untitled(ItemKind::Surroundings, String::new()).with_margins(margins)
    }

    /// Adds the text that is not content. A weighty notice is content wherever it stands, and goes
    /// first, so that it falls under no heading.
    pub fn with_margins(mut self, mut margins: Vec<Margin>) -> Self {
        let notices =
            margins.extract_if(.., |it| self.kind.is_extract() && is_notice(it.region, &it.text));
        let lines = notices.map(|it| Block::Paragraph.line(&clip(&it.text, usize::MAX)));
        let lines = String::from_iter(lines);
        self.text.insert_str(0, &lines);
        self.landmarks.shift(lines.len());
        self.margins.extend(margins);
        self
    }

    /// Every character that the item has, a line at a time.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        let margins = self.margins.iter().map(|margin| margin.text.as_str());
        [self.title.as_str()].into_iter().chain(self.text.split(['\n', '\r'])).chain(margins)
    }

    /// All of its text, for finding a quote however that is wrapped.
    pub fn squeezed(&self) -> String {
        squeezed(&Vec::from_iter(self.lines()).join("\n"))
    }

    /// What the margins say, each statement once.
    pub fn marginalia(&self) -> Vec<Statement> {
        let mut seen = HashSet::new();
        self.margins
            .iter()
            .flat_map(Margin::statements)
            .filter(|it| seen.insert(it.key()))
            .collect()
    }

    /// All that the text says, in order, each statement once. A headline comes first.
    pub fn statements(&self) -> Vec<Statement> {
        let mut found = match self.kind.is_extract() {
            true => extract::statements(&self.text),
            false => markdown::statements(&self.text),
        };
        found.iter_mut().for_each(|it| it.locus = self.landmarks.at(it.offset).cloned());
        if !self.title.is_empty() {
            let title = step(&self.title);
            found.iter_mut().for_each(|statement| statement.title.clone_from(&title));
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
