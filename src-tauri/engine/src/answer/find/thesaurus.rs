//! The other words that the lexicons have for those of a question, in each language.

use std::sync::LazyLock;

use super::line::Line;
use super::part::Role;
use super::question::{Question, Wording};
use crate::text::{Class, LEXICON, is_cjk, terms, tokens};

/// How surely one spelling says what another does.
const ABBREVIATION: f32 = 1.0;
const TRANSLATION: f32 = 0.9;
const SYNONYM: f32 = 0.85;

/// Spellings of one thing.
struct Group {
    spellings: Vec<Spelling>,
    strength: f32,
}

struct Spelling {
    /// What a question must have, in any order: terms, or runs of Chinese characters.
    pieces: Vec<String>,
    /// What a claim must have.
    terms: Vec<String>,
    is_chinese: bool,
}

static GROUPS: LazyLock<Vec<Group>> = LazyLock::new(|| {
    let group = |words: &mut dyn Iterator<Item = &str>, strength| Group {
        spellings: words.map(Spelling::new).filter(|it| !it.terms.is_empty()).collect(),
        strength,
    };
    let alike = [&LEXICON.synonyms, &LEXICON.kin, &LEXICON.places];
    let alike = alike.into_iter().flatten().map(|(_, words)| group(&mut words.iter(), SYNONYM));
    let short = LEXICON.abbreviations.iter();
    let short = short.map(|(short, long)| group(&mut long.iter().chain([&**short]), ABBREVIATION));
    alike.chain(short).collect()
});

pub fn add_wordings(question: &mut Question, line: &Line) {
    for Group { spellings, strength } in GROUPS.iter() {
        for asked in spellings {
            let Some(parts) = asked.find(question, line) else { continue };
            count_as_words(question, &parts, asked.is_chinese);
            for other in spellings.iter().filter(|it| it.terms != asked.terms) {
                let is_translated = other.is_chinese != asked.is_chinese;
                let strength = if is_translated { TRANSLATION } else { *strength };
                let wording = Wording::new(parts.clone(), other.terms.clone(), strength);
                question.wordings.push(Wording { is_listed: true, ..wording });
            }
        }
    }
    for (name, meanings) in &LEXICON.fields {
        for parts in
            Vec::from_iter(meanings.iter().filter_map(|it| Spelling::new(it).find(question, line)))
        {
            let wording = Wording::new(parts, Spelling::new(name).terms, ABBREVIATION);
            question.wordings.push(Wording { names_a_field: true, ..wording });
        }
    }
    let Question { parts, wordings, .. } = question;
    wordings.retain(|it| it.parts.iter().any(|&at| parts[at].size > 0.0));
}

/// A short form such as "CEO" is no name. In a phrase, even a word that would only shape the question
/// says something: "without paying".
fn count_as_words(question: &mut Question, parts: &[usize], is_chinese: bool) {
    let size = if is_chinese { 1.0 / parts.len() as f32 } else { 1.0 };
    for &at in parts {
        let part = &mut question.parts[at];
        if parts.len() == 1
            && (part.token.is_acronym || LEXICON.abbreviations.contains_key(&part.token.word))
        {
            part.role = Role::Word;
        } else if parts.len() > 1
            && part.token.is_content()
            && (part.size == 0.0 || part.is_a_character())
        {
            part.size = size;
        }
    }
}

impl Spelling {
    fn new(phrase: &str) -> Self {
        let tokens = tokens(&phrase.replace('_', " "));
        let is_chinese = phrase.starts_with(is_cjk);
        let (pieces, terms) = match is_chinese {
            true => {
                let pieces = Vec::from_iter(phrase.split('_').map(str::to_owned));
                let terms = pieces.iter().flat_map(|it| terms(&self::tokens(it))).collect();
                (pieces, terms)
            }
            false => {
                let content = tokens.into_iter().filter(|it| it.class != Class::Filler);
                let terms = Vec::from_iter(content.map(|it| it.term));
                (terms.clone(), terms)
            }
        };
        Self { pieces, terms, is_chinese }
    }

    /// The parts of the question that spell it.
    fn find(&self, question: &Question, line: &Line) -> Option<Vec<usize>> {
        let find = |piece: &String| match self.is_chinese {
            true => line.find(piece),
            false => question
                .parts
                .iter()
                .position(|it| it.token.term.eq_ignore_ascii_case(piece))
                .map(|at| vec![at]),
        };
        Some(self.pieces.iter().map(find).collect::<Option<Vec<_>>>()?.concat())
    }
}
