//! A sentence as words and phrases, each with what it does there.
//!
//! Tokens say whether two wordings of one sentence agree. Two sentences from different items have
//! no wording in common to go by, so their words need more: which are names, which mean the same,
//! and which announce a change.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::{Class, LEXICON, Token, stem, tokens};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Gloss {
    Plain,
    Name,
    Place,
    Group,
    /// A number, a month or a unit.
    Figure,
    Negation,
    /// It denies its own term, as "closed" does "open".
    Opposite,
    Ends,
    Postpones,
    Retracts,
    Corrects,
    Replaces,
    Updates,
    Now,
    Grammar,
    Aside,
    Pronoun,
    Break,
    Additive,
    Relative,
    Moment,
    Bound,
}

#[derive(Clone, Debug)]
pub struct Word {
    pub gloss: Gloss,
    /// The first token of a phrase, with the term and the spelling of all of it.
    pub token: Token,
}

impl std::ops::Deref for Word {
    type Target = Token;

    fn deref(&self) -> &Token {
        &self.token
    }
}

impl Word {
    /// Whether it says what a statement is about.
    pub fn is_topical(&self) -> bool {
        use Gloss::*;
        matches!(self.gloss, Plain | Name | Place | Group | Opposite)
    }

    /// Whether it announces a change, unless the older statement has it too.
    pub fn is_a_turn(&self) -> bool {
        use Gloss::*;
        matches!(self.gloss, Ends | Postpones | Retracts | Corrects | Replaces | Updates | Now)
    }

    /// Whether it says that something was wrong from the start.
    pub fn admits_an_error(&self) -> bool {
        matches!(self.gloss, Gloss::Retracts | Gloss::Corrects)
    }

    pub fn is_proper(&self) -> bool {
        matches!(self.gloss, Gloss::Name | Gloss::Place)
    }

    /// Whether it is one Chinese character, which is about half a word.
    pub fn is_a_character(&self) -> bool {
        self.is_cjk() && self.word.chars().nth(1).is_none()
    }
}

/// The words of `text`. Their clauses also end where a reason begins.
pub fn glossed(text: &str) -> Vec<Word> {
    let tokens = tokens(text);
    let (mut words, mut at, mut breaks) = (Vec::<Word>::new(), 0, 0_isize);
    let is_chinese = tokens.iter().any(Token::is_cjk);
    let has_names = is_chinese || !is_in_title_case(&tokens);
    while let Some(token) = tokens.get(at) {
        let is_a_name = has_names && is_a_name(&tokens, at, is_chinese);
        // In a name, a word has lost its meaning: "Sundial Pay" pays nothing.
        let outlasts_a_name = |it: &&Phrase| {
            it.gloss == Gloss::Place
                || (token.is_acronym && it.stands_for.is_some())
                || !tokens[at + it.terms.len() - 1].capitalised && !is_chinese
        };
        let phrase = phrase(&tokens[at..]).filter(|it| !is_a_name || outlasts_a_name(it));
        let (mut token, length) = (token.clone(), phrase.map_or(1, |it| it.terms.len()));
        let gloss = match (phrase, token.class) {
            (Some(phrase), Class::Word)
                if phrase.gloss == Gloss::Ends && length == 1 && is_a_noun(&tokens, at) =>
            {
                Gloss::Plain
            }
            (Some(phrase), _) => phrase.gloss,
            _ if LEXICON.positions.narrow_negations.has(&token.word) => Gloss::Plain,
            _ if is_a_name || numbers_a_name(words.last(), &tokens, at) => Gloss::Name,
            (_, Class::Filler | Class::Conjunction | Class::Link) => Gloss::Grammar,
            (_, Class::Number | Class::Month | Class::Unit) => Gloss::Figure,
            (_, Class::Negation) => Gloss::Negation,
            (_, Class::Ending) => Gloss::Ends,
            (_, Class::Word | Class::Status) => Gloss::Plain,
        };
        for next in &tokens[at + 1..at + length] {
            let gap = if next.is_cjk() { "" } else { "_" };
            token.word.extend([gap, &next.word]);
            token.term.extend([gap, &next.term]);
        }
        if let Some(term) = phrase.and_then(|it| it.stands_for.clone()) {
            token.term = term;
        }
        breaks += isize::from(gloss == Gloss::Break);
        token.clause = token.clause.saturating_add_signed(breaks);
        // A conjunction within a phrase begins no clause.
        breaks -= (tokens[at + length - 1].clause - tokens[at].clause) as isize;
        words.push(Word { gloss, token });
        at += length;
    }
    words
}

/// Whether the token has a capital that its position does not explain, or stands among Chinese.
fn is_a_name(tokens: &[Token], at: usize, is_chinese: bool) -> bool {
    let is_wordy = |it: &Token| matches!(it.class, Class::Word | Class::Status) && !it.is_cjk();
    let token = &tokens[at];
    let leads_a_name = || {
        let next = tokens.get(at + 1).filter(|next| next.clause == token.clause);
        next.is_some_and(|it| it.capitalised && is_wordy(it)) && phrase(tokens).is_none()
    };
    let is_capital = token.capitalised && (at > 0 || token.is_acronym || leads_a_name());
    is_wordy(token) && (is_capital || (is_chinese && token.word.starts_with(char::is_alphabetic)))
}

/// Whether a word such as "block" or "end" is no verb here.
fn is_a_noun(tokens: &[Token], at: usize) -> bool {
    let (positions, word) = (&LEXICON.positions, &tokens[at]);
    let follows = |words| at > 0 && tokens[at - 1].is_among(words);
    let follows_a_plural = at > 0 && tokens[at - 1].word.ends_with('s');
    let is_bare = !positions.verb_endings.has_ending_of(&word.word);
    !word.is_cjk() && is_bare && !follows(&positions.before_a_verb) && !follows_a_plural
}

fn is_in_title_case(tokens: &[Token]) -> bool {
    let words = || tokens.iter().filter(|it| matches!(it.class, Class::Word | Class::Status));
    let is_minor = |it: &Token| it.class != Class::Word && it.class != Class::Month;
    words().count() >= 4
        && words().all(|it| it.capitalised)
        && (words().count() > 5 || tokens[1..].iter().any(|it| is_minor(it) && it.capitalised))
}

/// "Lumen 4" names a thing. The 4 is no value that a later note could correct.
fn numbers_a_name(before: Option<&Word>, tokens: &[Token], at: usize) -> bool {
    let (Some(name), [number, after @ ..]) = (before, &tokens[at..]) else { return false };
    let is_a_name = name.gloss == Gloss::Name
        || (name.gloss == Gloss::Plain
            && (name.capitalised || name.is_among(&LEXICON.subjects.numbered)));
    let counts = after.first().is_some_and(|it| matches!(it.class, Class::Unit | Class::Month));
    let is_in_its_clause = tokens[at - 1].clause == number.clause;
    number.class == Class::Number && is_a_name && is_in_its_clause && !counts
}

struct Phrase {
    terms: Vec<String>,
    gloss: Gloss,
    /// The term that it shares with its kin.
    stands_for: Option<String>,
}

/// The longest phrase of the lexicon that `tokens` begin with.
fn phrase(tokens: &[Token]) -> Option<&'static Phrase> {
    static PHRASES: LazyLock<HashMap<String, Vec<Phrase>>> = LazyLock::new(phrases);
    PHRASES.get(&tokens.first()?.term)?.iter().find(|phrase| {
        tokens.get(..phrase.terms.len()).is_some_and(|run| {
            let is_unbroken =
                |it: &[Token]| it[0].clause == it[1].clause || it[1].class == Class::Conjunction;
            run.iter().map(|it| &it.term).eq(&phrase.terms) && run.windows(2).all(is_unbroken)
        })
    })
}

/// By their first term, longest first.
fn phrases() -> HashMap<String, Vec<Phrase>> {
    let groups = [
        (&LEXICON.kin, Gloss::Plain),
        (&LEXICON.opposites, Gloss::Opposite),
        (&LEXICON.places, Gloss::Place),
    ];
    let kin = groups.into_iter().flat_map(|(groups, gloss)| {
        groups.iter().map(move |(term, words)| (words, gloss, Some(stem(term).into_owned())))
    });
    let cues = LEXICON.glosses.iter().map(|(&gloss, words)| (words, gloss, None));
    let mut all: HashMap<String, Vec<Phrase>> = HashMap::new();
    for (words, gloss, stands_for) in kin.chain(cues) {
        for words in words.iter() {
            let terms =
                Vec::from_iter(tokens(&words.replace('_', " ")).into_iter().map(|it| it.term));
            let first = terms.first().cloned().unwrap_or_default();
            all.entry(first).or_default().push(Phrase {
                terms,
                gloss,
                stands_for: stands_for.clone(),
            });
        }
    }
    all.values_mut().for_each(|it| it.sort_by_key(|phrase| std::cmp::Reverse(phrase.terms.len())));
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(gloss: Gloss, text: &str) -> Vec<String> {
        glossed(text).into_iter().filter(|it| it.gloss == gloss).map(|it| it.token.word).collect()
    }

    #[test]
    fn names_and_turns_are_found_in_both_languages() {
        let text = "Ministers have called off the sale of Harbor 2 to Northwind.";
        assert_eq!(with(Gloss::Name, text), ["harbor", "2", "northwind"]);
        assert_eq!(with(Gloss::Ends, text), ["called_off"]);
        assert_eq!(with(Gloss::Name, "港湾已放弃 ssh 登录。"), ["ssh"]);
        assert_eq!(with(Gloss::Ends, "港湾已放弃 ssh 登录。"), ["放弃"]);
        assert_eq!(with(Gloss::Ends, "Harbor Has Dropped Its Free Plan"), ["dropped"]);
    }

    #[test]
    fn kin_have_one_term_in_every_language() {
        let term = |text| glossed(text)[0].term.clone();
        assert_eq!([term("cost"), term("售价")], [term("price"), term("fees")]);
        assert_eq!(term("印度"), term("Indian"));
    }
}
