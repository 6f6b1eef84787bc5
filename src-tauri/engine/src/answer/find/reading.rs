//! A claim as a question meets it: its terms, by where they stand.

use std::collections::HashSet;

use super::gather::Pool;
use super::question::{Question, Wording};
use crate::domain::Evidence;
use crate::text::{Class, Key, LEXICON, SEPARATOR, Sought, Token, clip, terms, tokens};

/// In lower case.
pub type Terms = HashSet<String>;

/// So much of a statement is read, in characters.
const LONGEST: usize = 3000;

/// What stands before a colon is prose if it has more words.
const LONGEST_FIELD_NAME: usize = 5;

pub struct Reading<'a> {
    pub evidence: &'a Evidence,
    pub tokens: Vec<Token>,
    /// The tokens of each step of the context.
    pub steps: Vec<Vec<Token>>,
    /// The terms of its field's name. Where a date is asked for, "date" is none of them.
    pub field: Vec<String>,
    pub statement: Terms,
    pub context: Terms,
    /// Those of the names of its item, its source and its watch.
    pub place: Terms,
}

/// Where a claim has a wording, from the farthest place to the nearest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Where {
    Place,
    Context,
    Statement,
}

impl<'a> Reading<'a> {
    pub fn of(evidence: &'a Evidence, question: &Question, pool: &Pool) -> Self {
        let Evidence { item, context, text, field, .. } = evidence;
        let tokens = tokens(&clip(text, LONGEST));
        let steps = Vec::from_iter(context.split(SEPARATOR).map(self::tokens));
        let field = field.as_ref().map_or(Vec::new(), |it| field_terms(&it.name, question.sought));
        let mut statement = all_terms(&tokens);
        statement.extend(field.iter().cloned());
        let mut place = terms_of(&item.key);
        place.extend(pool.sources.get(&item.source).into_iter().flatten().cloned());
        let context = steps.iter().flat_map(|it| all_terms(it)).collect();
        Self { evidence, tokens, steps, field, statement, context, place }
    }

    pub fn find(&self, Wording { terms, names_a_field, .. }: &Wording) -> Option<Where> {
        let all_in =
            |sets: &[&Terms]| terms.iter().all(|term| sets.iter().any(|it| it.contains(term)));
        if *names_a_field {
            (self.field == *terms).then_some(Where::Statement)
        } else if all_in(&[&self.statement]) {
            Some(Where::Statement)
        } else if all_in(&[&self.statement, &self.context]) {
            Some(Where::Context)
        } else {
            all_in(&[&self.place]).then_some(Where::Place)
        }
    }

    /// What it may be taken to be about: the title of its item, and the name of its file.
    pub fn titles(&self) -> [Vec<String>; 2] {
        let file = self.evidence.item.key.rsplit('/').next().unwrap_or_default();
        let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
        [self.steps.first().map_or(Vec::new(), |it| terms(it)), terms(&tokens(stem))]
    }
}

/// Those of a name such as that of a file, however its words are joined.
pub fn terms_of(name: &str) -> Terms {
    let spaced = name.replace(|c: char| !c.is_alphanumeric(), " ");
    [&spaced, Key::new(name).as_str()].into_iter().flat_map(|it| all_terms(&tokens(it))).collect()
}

fn field_terms(name: &str, sought: Option<Sought>) -> Vec<String> {
    let key = Key::new(name);
    match key.as_str() {
        prose if prose.split(' ').count() > LONGEST_FIELD_NAME => Vec::new(),
        name if sought == Some(Sought::When) => {
            terms(&tokens(&LEXICON.questions.framing.blank(name)))
        }
        name => terms(&tokens(name)),
    }
}

/// The terms that the index has, and each pair of a name's words as one.
fn all_terms(tokens: &[Token]) -> Terms {
    let characters =
        tokens.iter().filter(|it| it.is_cjk() && it.is_content()).map(|it| it.term.clone());
    let names = tokens.windows(2).filter(|it| it[0].capitalised && it[0].class == Class::Word);
    let joined = names.map(|it| format!("{}{}", it[0].word, it[1].word));
    terms(tokens).into_iter().chain(characters).chain(joined).map(|it| it.to_lowercase()).collect()
}
