//! What each token does in a question: it names a thing, says something of it, or only asks.

use crate::text::{Class, Token};

/// How much of a word a Chinese character is.
const CHARACTER: f32 = 0.5;

/// How much of a name its suffix is, as in "Node.js".
const SUFFIX: f32 = 0.2;

pub struct Part {
    pub token: Token,
    pub role: Role,
    /// One for a word, and zero for what only shapes the question.
    pub size: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Word,
    Name,
    /// The number in a name. No other will do.
    Label,
}

impl Part {
    pub fn is_a_character(&self) -> bool {
        self.token.class == Class::Word && is_a_character(&self.token)
    }

    pub fn is_name(&self) -> bool {
        self.role != Role::Word
    }
}

/// One for each of the `tokens` of `text`. `framing` has the positions of those that only ask.
pub fn parts(text: &str, tokens: &[Token], framing: &[usize]) -> Vec<Part> {
    let spelling = Spelling::of(text, tokens);
    let mut parts = Vec::<Part>::new();
    for (at, token) in tokens.iter().enumerate() {
        let name = parts.last().filter(|it| it.is_name() && it.token.clause == token.clause);
        let follows = |mark| name.is_some_and(|it| spelling.joins(&it.token, mark, &token.word));
        let is_in_a_date = tokens.get(at + 1).is_some_and(|it| it.class == Class::Month);
        let is_framing =
            framing.contains(&at) || !token.is_content() || token.class == Class::Negation;
        let (role, size) = match token.class {
            Class::Number if name.is_some() && is_a_figure(&token.word) && !is_in_a_date => {
                (Role::Label, 1.0)
            }
            _ if token.word.strip_prefix('v').is_some_and(is_a_figure) => (Role::Label, 1.0),
            _ if follows('.') => (Role::Name, SUFFIX),
            _ if spelling.is_a_name(at, is_framing) => (Role::Name, 1.0),
            Class::Word | Class::Unit if follows('-') => (Role::Name, 1.0),
            _ if is_framing => (Role::Word, 0.0),
            _ if is_a_character(token) => (Role::Word, CHARACTER),
            _ => (Role::Word, 1.0),
        };
        parts.push(Part { token: token.clone(), role, size });
    }
    parts
}

/// How a question is written, which tells its names.
struct Spelling<'a> {
    /// In lower case.
    text: String,
    tokens: &'a [Token],
    is_chinese: bool,
    /// Capitals say nothing where every word has one.
    has_case: bool,
}

impl<'a> Spelling<'a> {
    fn of(text: &str, tokens: &'a [Token]) -> Self {
        Self {
            text: text.to_lowercase(),
            tokens,
            is_chinese: tokens.iter().any(Token::is_cjk),
            has_case: tokens.iter().any(|it| is_in_letters(it) && !it.capitalised),
        }
    }

    fn joins(&self, first: &Token, mark: char, second: &str) -> bool {
        self.text.contains(&format!("{}{mark}{second}", first.word))
    }

    fn is_a_name(&self, at: usize, is_framing: bool) -> bool {
        let (token, next) = (&self.tokens[at], self.tokens.get(at + 1));
        let goes_on = |next: &Token| {
            next.capitalised || next.class == Class::Number || self.joins(token, '.', &next.word)
        };
        let leads_a_name = !is_framing && next.is_some_and(goes_on);
        let is_capital =
            token.capitalised && self.has_case && (at > 0 || token.is_acronym || leads_a_name);
        let owns = !is_framing && ['\'', '’'].iter().any(|&mark| self.joins(token, mark, "s"));
        let may_be_one = token.is_content() && is_in_letters(token) && token.class != Class::Month;
        may_be_one && (is_capital || owns || self.is_chinese)
    }
}

fn is_in_letters(token: &Token) -> bool {
    token.word.starts_with(char::is_alphabetic) && !token.is_cjk()
}

fn is_a_figure(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit())
}

fn is_a_character(token: &Token) -> bool {
    token.is_cjk() && token.word.chars().count() == 1
}
