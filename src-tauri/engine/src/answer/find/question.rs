//! A question as the parts that an answer must have, and the wordings that it may have them in.

use super::line::Line;
use super::part::{Part, Role, parts};
use super::thesaurus;
use crate::text::{Class, LEXICON, Sought, Token, tokens};

/// A question has said what it asks by then. The work grows with each word.
const MOST_TOKENS: usize = 80;

pub struct Question {
    pub text: String,
    pub sought: Option<Sought>,
    pub wants_the_latest: bool,
    /// One for each token.
    pub parts: Vec<Part>,
    pub wordings: Vec<Wording>,
}

/// Terms that, all together, say what some parts of the question say.
#[derive(Clone, Debug)]
pub struct Wording {
    pub parts: Vec<usize>,
    /// In lower case.
    pub terms: Vec<String>,
    /// One for the question's own words.
    pub strength: f32,
    /// It comes from the lexicons.
    pub is_listed: bool,
    /// It counts only as the whole name of a field.
    pub names_a_field: bool,
}

impl Wording {
    pub fn new(parts: Vec<usize>, terms: Vec<String>, strength: f32) -> Self {
        let terms = terms.iter().map(|it| it.to_lowercase()).collect();
        Self { parts, terms, strength, is_listed: false, names_a_field: false }
    }
}

impl Question {
    pub fn read(text: &str) -> Self {
        let mut tokens = tokens(text);
        tokens.retain(|it| it.class != Class::Link || it.word.contains("://"));
        tokens.truncate(MOST_TOKENS);
        let (line, questions) = (Line::of(&tokens), &LEXICON.questions);
        let sought = questions.kinds.iter().find(|(_, cue)| cue.is_match(&line.text));
        let mut question = Self {
            text: text.trim().to_owned(),
            sought: sought.map(|(&sought, _)| sought),
            wants_the_latest: questions.latest.is_match(&line.text),
            parts: parts(text, &tokens, &line.matching(&questions.framing)),
            wordings: Vec::new(),
        };
        thesaurus::add_wordings(&mut question, &line);
        question.add_own_wordings();
        question
    }

    /// The parts that say something, each with its position.
    pub fn said(&self) -> impl Iterator<Item = (usize, &Part)> {
        self.parts.iter().enumerate().filter(|(_, part)| part.size > 0.0)
    }

    pub fn has_names(&self) -> bool {
        self.parts.iter().any(Part::is_name)
    }

    /// Whether the question has this token itself.
    pub fn has(&self, token: &Token) -> bool {
        self.parts.iter().any(|it| it.token.term.eq_ignore_ascii_case(&token.term))
    }

    fn add_own_wordings(&mut self) {
        let mut own = Vec::new();
        for (at, part) in self.said() {
            let Token { term, word, .. } = &part.token;
            let neighbours = [at.checked_sub(1), Some(at + 1)].into_iter().flatten();
            let paired = Vec::from_iter(neighbours.filter_map(|other| self.pair(at, other)));
            let strength = if part.is_a_character() && !paired.is_empty() { 0.4 } else { 1.0 };
            own.push(Wording::new(vec![at], vec![term.clone()], strength));
            own.extend(paired);
            if part.role == Role::Label {
                own.push(Wording::new(vec![at], vec![format!("v{word}")], 1.0));
            }
            own.extend(apart(word).map(|terms| Wording::new(vec![at], terms, 1.0)));
        }
        self.wordings.extend(own);
    }

    /// Two neighbours as one term: a Chinese word, or "nodejs" for "Node.js".
    fn pair(&self, one: usize, other: usize) -> Option<Wording> {
        let at = one.min(other);
        let [first, second] = self.parts.get(at..at + 2)? else { return None };
        let joined = if first.is_a_character() && second.is_a_character() {
            format!("{}{}", first.token.term, second.token.term)
        } else if first.is_name() && second.is_name() {
            let joined = tokens(&format!("{}{}", first.token.word, second.token.word));
            <[Token; 1]>::try_from(joined).ok().map(|[only]| only.term)?
        } else {
            return None;
        };
        let is_a_word =
            first.token.clause == second.token.clause && first.size.min(second.size) > 0.0;
        is_a_word.then(|| Wording::new(vec![at, at + 1], vec![joined], 1.0))
    }
}

/// The terms of "python 3.9" for "python3.9", and of "16" for "v16".
fn apart(word: &str) -> Option<Vec<String>> {
    let (letters, number) =
        word.split_at(word.find(|c: char| c.is_ascii_digit()).filter(|&at| at > 0)?);
    let spaced = if letters == "v" { number.to_owned() } else { format!("{letters} {number}") };
    Some(tokens(&spaced).into_iter().map(|it| it.term).collect())
}
