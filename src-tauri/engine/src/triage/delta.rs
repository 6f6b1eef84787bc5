//! What a finding changes, in the terms that weight and relevance are judged by.

use std::cmp::Ordering;
use std::collections::HashSet;
use std::sync::{Arc, LazyLock};

use regex::Regex;

use crate::domain::{Cited, Finding, SectionKind};
use crate::text::{
    Class, Date, Difference, ItemKind, LEXICON, Pattern, Row, SEPARATOR, Token, ValueType, terms,
    tokens,
};

/// An edit takes away at most this many words of a short sentence.
const REWRITE_WORDS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Added,
    Removed,
    /// Also a statement that has only gained words.
    Replaced,
}

/// What came, went or changed with the statement.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Statement,
    /// One of a list of like things: a row, a list item or a record.
    Member,
    /// A note, an entry or a release.
    Document,
}

/// A statement in its place, as patterns and terms are matched against it.
#[derive(Clone, Default)]
pub struct Wording {
    /// The title, headings and names above it.
    pub subject: String,
    pub text: String,
    pub subject_terms: HashSet<String>,
    pub terms: HashSet<String>,
    /// The terms of its field's name.
    pub field: HashSet<String>,
}

impl Wording {
    pub fn of(Cited { context, statement, field, .. }: &Cited) -> Self {
        let name =
            field.as_ref().map(|it| it.name.as_str()).filter(|it| it.split(' ').count() <= 5);
        Self {
            subject: plain(context),
            text: plain(statement),
            subject_terms: term_set(context),
            terms: term_set(statement),
            field: name.map(term_set).unwrap_or_default(),
        }
    }

    /// The name of the statement's item, which may be all that says whose it is.
    pub fn of_item(cited: &Cited) -> Self {
        Self {
            subject_terms: term_set(&cited.item.replace("://", " ").replace("www.", " ")),
            ..Self::default()
        }
    }

    /// The subject without the document's title, which is about all of it.
    pub fn headings(&self) -> &str {
        self.subject.split_once(SEPARATOR).map_or(&self.subject, |(_, below)| below)
    }

    pub fn has(&self, term: &str) -> bool {
        self.terms.contains(term) || self.subject_terms.contains(term)
    }

    pub fn shows(&self, pattern: &Pattern) -> bool {
        pattern.is_match(&self.text) || pattern.is_match(&self.subject)
    }
}

pub struct Delta<'a> {
    pub finding: &'a Finding,
    pub shape: Shape,
    pub extent: Extent,
    /// The statement that came or went, or what it has become.
    pub wording: Wording,
    /// What it replaces, which is empty for any other shape.
    pub before: String,
    /// The content that the change takes away and brings, apart from references to other clauses.
    pub lost: Vec<Token>,
    pub gained: Vec<Token>,
    /// The tokens of the old statement and of the new one.
    pub tokens: [Vec<Token>; 2],
}

impl<'a> Delta<'a> {
    pub fn new(kind: SectionKind, finding: &'a Finding) -> Self {
        let own = finding.cited.statement.as_str();
        let earlier = finding
            .was
            .as_ref()
            .map(|it| it.statement.as_str())
            .or(finding.basis.extends.as_deref());
        let (shape, sides) = match (kind, earlier) {
            (SectionKind::Withdrawn, _) => (Shape::Removed, [own, ""]),
            (_, None) => (Shape::Added, ["", own]),
            (_, Some(earlier)) => (Shape::Replaced, [earlier, own]),
        };
        let tokens = sides.map(|side| tokens(&LEXICON.weights.reference.blank(side)));
        let Difference { lost, gained } = Difference::between(&tokens[0], &tokens[1]);
        let [lost, gained] = [lost, gained].map(|it| it.into_iter().cloned().collect());
        let before = plain(earlier.unwrap_or_default());
        Self {
            finding,
            shape,
            extent: extent(finding),
            wording: Wording::of(&finding.cited),
            before,
            lost,
            gained,
            tokens,
        }
    }

    /// Whether it is a field of JSON, whose names say little in any language.
    pub fn is_data(&self) -> bool {
        self.finding.cited.field.as_ref().is_some_and(|it| it.quoted)
    }

    /// Whether it is in a feed's entry, where anything may be reported and reworded.
    pub fn is_in_an_entry(&self) -> bool {
        self.finding.basis.item_kind == ItemKind::Entry
    }

    /// Whether it is a later sentence of a list item, which stands under the item's name.
    pub fn is_detail(&self) -> bool {
        let under = |row: &Arc<Row>| {
            !row.name.is_empty() && self.finding.cited.context.ends_with(&row.label)
        };
        self.wording.field.is_empty() && self.finding.whole.as_ref().is_some_and(under)
    }

    pub fn changed(&self) -> impl Iterator<Item = &Token> {
        self.lost.iter().chain(&self.gained)
    }

    /// Whether the change itself brings or takes away words that match `pattern`.
    pub fn turns(&self, pattern: &Pattern) -> bool {
        pattern.spans(&self.wording.text).count() != pattern.spans(&self.before).count()
    }

    /// Whether a sentence was put in other words, as opposed to edited.
    pub fn is_rewrite(&self) -> bool {
        let words = |tokens: &[Token]| tokens.iter().filter(|it| it.class == Class::Word).count();
        let is_in_place =
            self.finding.was.as_ref().is_none_or(|it| it.item == self.finding.cited.item);
        is_in_place && words(&self.lost) > REWRITE_WORDS.max(words(&self.tokens[0]) / 3)
    }

    pub fn changes_a(&self, value: ValueType) -> bool {
        match value {
            ValueType::Figure => {
                let is_only_a_date = self.dates() != [None; 2]
                    && !self.tokens.iter().flatten().any(|it| it.class == Class::Unit);
                !is_only_a_date
                    && self.changed().any(|it| matches!(it.class, Class::Number | Class::Unit))
            }
            ValueType::Date => Date::all_in(&self.tokens[0]) != Date::all_in(&self.tokens[1]),
            ValueType::Name => self.names(1).next().is_some() || self.names(0).next().is_some(),
        }
    }

    /// The changed words of one side that are written as names. A sentence opens with a capital anyway.
    pub fn names(&self, side: usize) -> impl Iterator<Item = &Token> {
        let changed = if side == 0 { &self.lost } else { &self.gained };
        let is_name = move |it: &&Token| {
            it.class == Class::Word && it.capitalised && self.tokens[side].first() != Some(it)
        };
        changed.iter().filter(is_name)
    }

    /// The first figure that the change takes away, and the first that it brings.
    pub fn figures(&self) -> [Option<f64>; 2] {
        let figure =
            |token: &Token| token.term.parse().ok().filter(|_| token.class == Class::Number);
        [&self.lost, &self.gained].map(|it| it.iter().find_map(figure))
    }

    /// The first date that the change takes away, and the first that it brings.
    pub fn dates(&self) -> [Option<Date>; 2] {
        let [old, new] = [0, 1].map(|side| Date::all_in(&self.tokens[side]));
        [(&old, &new), (&new, &old)]
            .map(|(own, other)| own.iter().find(|it| !other.contains(it)).copied())
    }

    /// How the new figure compares with the one that it replaces.
    pub fn direction(&self) -> Option<Ordering> {
        let [was, now] = self.figures();
        // "512 MB" to "1 GB" has no direction that the figures show.
        let is_plain =
            self.dates() == [None; 2] && !self.lost.iter().any(|it| it.class == Class::Unit);
        now?.partial_cmp(&was?).filter(|_| is_plain)
    }
}

fn extent(finding: &Finding) -> Extent {
    let is_named =
        finding.whole.as_ref().is_some_and(|row| !row.name.is_empty()) || finding.row.is_some();
    match finding.basis.with_item.then_some(finding.basis.item_kind) {
        None if is_named => Extent::Member,
        Some(ItemKind::Record | ItemKind::Part) => Extent::Member,
        Some(_) => Extent::Document,
        None => Extent::Statement,
    }
}

/// `text` in lower case, with the words of a name such as `end_date` or `endDate` apart.
pub fn plain(text: &str) -> String {
    static HUMP: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("([a-z]{2})([A-Z][a-z])").expect("the pattern is valid"));
    HUMP.replace_all(text, "$1 $2").replace('_', " ").to_lowercase()
}

fn term_set(text: &str) -> HashSet<String> {
    [text, &plain(text)].into_iter().flat_map(|it| terms(&tokens(it))).collect()
}
