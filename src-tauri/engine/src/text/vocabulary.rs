//! What a word is by itself: its class, its term, and whether it tells anything of a subject.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use rust_stemmers::{Algorithm, Stemmer};

use super::lexicon::{LEXICON, Lexicon, Words};
use super::{Class, is_cjk};

type Vocabulary = HashMap<&'static str, (Class, Cow<'static, str>)>;

/// The class of a lower-case word that has a role of its own, with the term that stands for it.
pub fn look_up(word: &str) -> Option<(Class, &'static str)> {
    static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| vocabulary(&LEXICON));
    VOCABULARY.get(word).map(|(class, term)| (*class, term.as_ref()))
}

/// A word that is listed twice keeps the later of its roles.
fn vocabulary(Lexicon { classes, numbers, dates, .. }: &'static Lexicon) -> Vocabulary {
    let mut all = Vocabulary::new();
    for (words, class) in [
        (&classes.filler, Class::Filler),
        (&classes.conjunction, Class::Conjunction),
        (&classes.ending, Class::Ending),
        (&classes.status, Class::Status),
        (&classes.quantity, Class::Unit),
        (&classes.plain, Class::Word),
    ] {
        all.extend(words.iter().map(|word| (word, (class, stem(word)))));
    }
    all.extend(classes.availability.iter().map(|term| (term, (Class::Status, term.into()))));
    all.extend(classes.unavailability.iter().map(|term| (term, (Class::Ending, term.into()))));
    for (plain, forms) in &classes.forms {
        let role = all.get(plain.as_str()).cloned().unwrap_or((Class::Word, stem(plain)));
        all.extend(forms.iter().map(|form| (form, role.clone())));
    }
    let mut equate = |words: &'static Words, class, term: Cow<'static, str>| {
        all.extend(words.iter().map(|word| (word, (class, term.clone()))));
    };
    equate(&classes.negation, Class::Negation, "not".into());
    for (groups, class) in [
        (&classes.symbols, Class::Unit),
        (&numbers.words, Class::Number),
        (&numbers.loose, Class::Word),
    ] {
        groups.iter().for_each(|(term, words)| equate(words, class, term.into()));
    }
    for names in dates.months.values() {
        equate(names, Class::Month, names.iter().next().unwrap_or_default().into());
    }
    all
}

/// The term of the month with this number.
pub fn month(number: &str) -> Option<&'static str> {
    LEXICON.dates.months.get(number.trim_start_matches('0'))?.iter().next()
}

pub fn stem(word: &str) -> Cow<'_, str> {
    static STEMMER: LazyLock<Stemmer> = LazyLock::new(|| Stemmer::create(Algorithm::English));
    STEMMER.stem(word)
}

/// Whether a term says nothing about a note's subject.
pub fn is_generic(term: &str) -> bool {
    static TERMS: LazyLock<HashSet<Cow<str>>> =
        LazyLock::new(|| LEXICON.subjects.generic.iter().map(stem).collect());
    TERMS.contains(term)
}

/// Whether a generic term may name a subject all the same, as *Sales* does beside *Support*.
pub fn is_broad(term: &str) -> bool {
    static TERMS: LazyLock<HashSet<Cow<str>>> =
        LazyLock::new(|| LEXICON.subjects.broad.iter().map(stem).collect());
    TERMS.contains(term)
}

/// `text` without the generic words that no spaces set apart.
pub fn without_generic_cjk(text: &str) -> String {
    if text.is_ascii() {
        return text.to_owned();
    }
    let unspaced = LEXICON.subjects.generic.iter().filter(|word| word.starts_with(is_cjk));
    unspaced.fold(text.to_owned(), |text, word| text.replace(word, " "))
}
