//! The names in an intent: of a vendor, a product or a version.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::text::{Class, LEXICON, is_generic, tokens};
use crate::triage::delta::Wording;

#[derive(Clone, Debug)]
pub struct Name {
    pub written: String,
    terms: Vec<String>,
    version: Option<String>,
}

impl Name {
    /// The names in one sentence, each with its place. Its first word is capitalised anyway, and is a
    /// name only in a list of names.
    pub fn all_in(sentence: &str) -> Vec<(Self, Range<usize>)> {
        static WORD: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?<word>\.?[A-Za-z][A-Za-z0-9]*(\.[A-Za-z]+)*)([ -](?<version>[0-9]+(\.[0-9]+)*))?")
                .expect("the pattern is valid")
        });
        let mut names: Vec<(Self, Range<usize>)> = Vec::new();
        for found in WORD.captures_iter(sentence) {
            let span = found.get_match().range();
            let Some(term) = naming_term(&found["word"]) else { continue };
            let version = found.name("version").map(|it| it.as_str().to_owned());
            match names
                .last_mut()
                .filter(|(it, at)| it.version.is_none() && &sentence[at.end..span.start] == " ")
            {
                Some((name, at)) => {
                    name.terms.push(term);
                    (name.version, at.end) = (version, span.end);
                    name.written = sentence[at.clone()].into();
                }
                None => names.push((
                    Self { written: sentence[span.clone()].into(), terms: vec![term], version },
                    span,
                )),
            }
        }
        let opens = |(name, span): &(Self, Range<usize>)| {
            span.start == 0 && name.written[1..].chars().all(|c| c.is_ascii_lowercase())
        };
        let is_listed = |next: &(Self, Range<usize>)| {
            LEXICON.intents.between.blank(&sentence[names[0].1.end..next.1.start]).trim().is_empty()
        };
        if names.first().is_some_and(opens) && !names.get(1).is_some_and(is_listed) {
            names.remove(0);
        }
        names
    }

    pub fn is_in(&self, wording: &Wording) -> bool {
        self.terms.iter().all(|term| wording.has(term)) && self.has_version(wording)
    }

    /// "Node 18" is also 18.2 and v18.
    fn has_version(&self, wording: &Wording) -> bool {
        self.version.as_ref().is_none_or(|version| {
            let mut terms = wording.terms.iter().chain(&wording.subject_terms);
            terms.any(|term| {
                let rest = term.trim_start_matches('v').strip_prefix(version);
                rest.is_some_and(|it| it.is_empty() || it.starts_with('.'))
            })
        })
    }

    /// The name as the source would have it, if the source knows it at all. A table of one product's
    /// versions need not say which product that is.
    pub fn as_known_from(&self, known: &[Wording]) -> Option<Self> {
        let unversioned = Self { version: None, ..self.clone() };
        let bare = Self { terms: Vec::new(), ..self.clone() };
        let is_a_heading =
            |it: &Wording| bare.has_version(&Wording { terms: <_>::default(), ..it.clone() });
        match known.iter().any(|it| unversioned.is_in(it)) {
            true => Some(self.clone()),
            false => (self.version.is_some() && known.iter().any(is_a_heading)).then_some(bare),
        }
    }
}

/// The term that a word is found by, if it is written as a name. That of "Node.js" is "node". A short
/// run of capitals is mostly a common noun, as SDK is.
fn naming_term(word: &str) -> Option<String> {
    let is_acronym = word.len() <= 4 && word.chars().all(|c| c.is_ascii_uppercase());
    let is_marked =
        word.contains(|c: char| c.is_ascii_uppercase()) || (word.contains('.') && word.len() > 4);
    // A dotted name is also read as an address, which its words follow.
    let first = tokens(word).into_iter().find(|it| it.class != Class::Link);
    let first = first.filter(|_| is_marked && !is_acronym)?;
    let is_common = LEXICON.intents.framing.has(&first.word) || is_generic(&first.term);
    (first.class == Class::Word && !is_common).then_some(first.term)
}
