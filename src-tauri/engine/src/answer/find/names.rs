//! Whether a claim is about the thing that a question names.

use std::collections::HashSet;

use super::gather::Pool;
use super::part::Role;
use super::question::Question;
use super::reading::{Reading, Where};
use super::value::is_in_a_date;
use crate::base::ItemId;
use crate::text::{Class, Gloss, Token, glossed};

/// How surely a claim is about a name that it has only in these ways.
const AS_A_PLACE: f32 = 0.95;
const AS_A_VALUE: f32 = 0.8;
const AS_A_PRONOUN: f32 = 0.8;
const AS_A_TOPIC: f32 = 0.75;
const AS_ANY_NUMBER: f32 = 0.4;

/// What is left of a match with a longer name: "Lumen 4 Mini" is not "Lumen 4".
const VARIANT: f32 = 0.7;

/// A label is at most so many tokens behind its name.
const REACH: usize = 3;

pub struct Names<'a> {
    question: &'a Question,
    pool: &'a Pool,
    /// The parts that are names.
    pub parts: Vec<usize>,
    /// The names that open a sentence under some heading, and so may be the "it" of another.
    subjects: HashSet<(ItemId, &'a str, &'a str)>,
}

impl<'a> Names<'a> {
    pub fn new(question: &'a Question, pool: &'a Pool, readings: &'a [Reading]) -> Self {
        let mut parts =
            Vec::from_iter(question.said().filter(|(_, it)| it.is_name()).map(|(at, _)| at));
        if parts.is_empty() {
            parts = titled(question, readings);
        }
        let subjects = readings.iter().filter_map(|Reading { evidence, tokens, .. }| {
            let first = tokens.iter().find(|it| it.is_content())?;
            Some((evidence.item.id, evidence.context.as_str(), first.term.as_str()))
        });
        Self { question, pool, parts, subjects: subjects.collect() }
    }

    /// The share of the names that the claim is about. It is none if it lacks a label.
    pub fn share(&self, reading: &Reading) -> f32 {
        let (mut had, mut all) = (0.0, 0.0);
        for &at in &self.parts {
            let strength = self.strength(at, reading);
            if strength == 0.0 && self.question.parts[at].role == Role::Label {
                return 0.0;
            }
            had += strength * self.pool.weights[at];
            all += self.pool.weights[at];
        }
        let share = if all > 0.0 { had / all } else { 1.0 };
        if self.is_of_a_variant(reading) { share * VARIANT } else { share }
    }

    /// The names, as they are written, that the claim has only by where it is.
    pub fn implied(&self, reading: &Reading) -> Vec<&str> {
        let is_implied = |&&at: &&usize| {
            let term = &self.question.parts[at].token.term;
            !reading.statement.contains(term)
                && !reading.context.contains(term)
                && self.strength(at, reading) >= AS_A_TOPIC
        };
        self.parts
            .iter()
            .filter(is_implied)
            .map(|&at| &*self.question.parts[at].token.word)
            .collect()
    }

    fn strength(&self, at: usize, reading: &Reading) -> f32 {
        let part = &self.question.parts[at];
        let wordings = self.question.wordings.iter().filter(|it| it.parts.contains(&at));
        let written = wordings.filter_map(|wording| {
            let is_above = wording.terms.iter().all(|it| reading.context.contains(it));
            let place = match reading.find(wording)? {
                _ if is_above => 1.0,
                Where::Place => AS_A_PLACE,
                _ if part.role == Role::Label && wording.terms == [&*part.token.term] => {
                    self.as_a_label(&part.token, &reading.tokens)
                }
                _ if !reading.field.is_empty() && !reading.field.contains(&part.token.term) => {
                    AS_A_VALUE
                }
                _ => 1.0,
            };
            Some(place * wording.strength)
        });
        let item = reading.evidence.item.id;
        let topic = self.pool.topics.get(&(item, at)).map_or(0.0, |it| it * AS_A_TOPIC);
        let is_subject =
            self.subjects.contains(&(item, &reading.evidence.context, &part.token.term));
        let pronoun = if is_subject && opens_with_a_pronoun(reading) { AS_A_PRONOUN } else { 0.0 };
        written.fold(topic.max(pronoun), f32::max)
    }

    /// The 16 in "2031-06-16" labels nothing, and that in "16 cores" hardly does.
    fn as_a_label(&self, label: &Token, tokens: &[Token]) -> f32 {
        let is_a_name = |token: &Token| {
            self.parts
                .iter()
                .map(|&at| &self.question.parts[at])
                .any(|it| it.role == Role::Name && it.token.word == token.word)
        };
        let places = (0..tokens.len()).filter(|&at| tokens[at].term == label.term);
        let strengths = places.map(|at| match &tokens[at.saturating_sub(REACH)..at] {
            [.., last] if is_a_name(last) => 1.0,
            _ if is_in_a_date(tokens, at) => 0.0,
            before if before.iter().any(is_a_name) => 1.0,
            _ => AS_ANY_NUMBER,
        });
        strengths.fold(0.0, f32::max)
    }

    fn is_of_a_variant(&self, reading: &Reading) -> bool {
        let Some(label) = self.question.parts.iter().rfind(|it| it.role == Role::Label) else {
            return false;
        };
        let goes_on = |step: &Vec<Token>| {
            let mut rest = step.iter().skip_while(|it| it.term != label.token.term);
            let clause = rest.next().map(|it| it.clause);
            rest.take_while(|it| {
                Some(it.clause) == clause && matches!(it.class, Class::Word | Class::Unit)
            })
            .any(|it| !it.is_cjk() && !self.question.has(it))
        };
        reading.steps.iter().any(goes_on)
    }
}

fn opens_with_a_pronoun(reading: &Reading) -> bool {
    glossed(&reading.evidence.text).first().is_some_and(|it| it.gloss == Gloss::Pronoun)
}

/// The parts that are the whole title of some item. A question in Chinese or in lower case has no
/// other sign of its names.
fn titled(question: &Question, readings: &[Reading]) -> Vec<usize> {
    let own = |term: &String| {
        question.wordings.iter().find(|it| it.strength == 1.0 && it.terms == [&**term])
    };
    let titles = readings.iter().flat_map(Reading::titles);
    let spelled = titles.filter_map(|title| title.iter().map(own).collect::<Option<Vec<_>>>());
    let mut parts = Vec::from_iter(spelled.flatten().flat_map(|it| it.parts.iter().copied()));
    parts.sort_unstable();
    parts.dedup();
    // What the thesaurus knows is a common word, such as "pricing".
    parts.retain(|at| !question.wordings.iter().any(|it| it.is_listed && it.parts.contains(at)));
    parts
}
