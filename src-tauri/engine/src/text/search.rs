//! What is typed into a search, as the terms to look for.

use super::{Class, LEXICON, Token, stem, terms, tokens};

/// A beginning that is shorter would match too much.
const SHORTEST_PREFIX: usize = 2;

/// Each way to read the search. A statement matches if it has all the words of one.
#[derive(Debug)]
pub struct Search(pub Vec<Vec<Typed>>);

/// A word, which may be unfinished.
#[derive(Clone, Debug)]
pub struct Typed {
    /// Its own term first, and then those of the words that it may be short of an ending for.
    pub terms: Vec<String>,
    /// Any term that begins with this will do too.
    pub prefix: Option<String>,
}

impl Search {
    /// It has no reading if `text` has no word to look for.
    pub fn new(text: &str) -> Self {
        let typed = Vec::from_iter(text.split_whitespace().flat_map(Typed::all_in));
        let mut readings = Vec::new();
        for (short, phrases) in &LEXICON.abbreviations {
            for phrase in phrases.iter() {
                let [short, long] = [short, phrase].map(|it| terms(&tokens(&it.replace('_', " "))));
                readings.extend(replaced(&typed, &short, &long));
                readings.extend(replaced(&typed, &long, &short));
            }
        }
        readings.extend((!typed.is_empty()).then_some(typed));
        Self(readings)
    }
}

/// `typed` with the terms `new` for `old`, if it has all of those.
fn replaced(typed: &[Typed], old: &[String], new: &[String]) -> Option<Vec<Typed>> {
    let is_typed = |term: &String| typed.iter().any(|it| it.terms.first() == Some(term));
    let kept = typed.iter().filter(|it| !old.iter().any(|term| it.terms.first() == Some(term)));
    let new = new.iter().cloned().map(Typed::whole);
    old.iter().all(is_typed).then(|| kept.cloned().chain(new).collect())
}

impl Typed {
    fn whole(term: String) -> Self {
        Self { terms: vec![term], prefix: None }
    }

    fn all_in(word: &str) -> Vec<Self> {
        let tokens = tokens(word);
        let typed = |term: String| match tokens.last().filter(|it| it.term == term) {
            Some(last) if may_go_on(last) => Self::unfinished(last),
            _ => Self::whole(term),
        };
        terms(&tokens).into_iter().map(typed).collect()
    }

    /// Terms are stems, so "depreca" begins none. It is found by way of "deprecate".
    fn unfinished(Token { term, word, .. }: &Token) -> Self {
        let rests = LEXICON.grammar.endings.iter().flat_map(|ending| {
            let splits = (1..ending.len()).filter_map(|at| ending.split_at_checked(at));
            splits.filter(|(typed, _)| word.ends_with(typed)).map(|(_, rest)| rest)
        });
        let finished = rests.map(|rest| stem(&format!("{word}{rest}")).into_owned());
        Self {
            terms: [term.clone()].into_iter().chain(finished).collect(),
            prefix: Some(word.clone()),
        }
    }
}

/// A number is taken as it is: 16 is not the beginning of 160.
fn may_go_on(token: &Token) -> bool {
    token.class != Class::Link
        && !token.is_cjk()
        && token.word.starts_with(char::is_alphabetic)
        && token.word.chars().count() >= SHORTEST_PREFIX
}
