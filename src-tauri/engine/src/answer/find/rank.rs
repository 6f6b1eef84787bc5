//! How well each claim answers a question, by its words.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::gather::Pool;
use super::names::Names;
use super::question::Question;
use super::reading::{Reading, Where};
use super::value::has_value;
use crate::domain::Evidence;
use crate::text::{Class, SEPARATOR, Sought, Stance, terms};

/// What a word counts for above the statement, and in the name of its file or watch.
const ABOVE: f32 = 0.85;
const IN_ITS_PLACE: f32 = 0.7;

/// What adds to a claim's score, beside the words that it shares.
const NAMES: f32 = 0.8;
const VALUE: f32 = 0.25;
const FIELD: f32 = 0.15;
const HEADING: f32 = 0.06;
/// Prose that mentions a value, however well worded, comes after the field that has it.
const EXACT: f32 = 0.3;

/// What takes from it. A long statement has many words by chance, and loses this as it doubles.
const LENGTH: f32 = 0.035;
const TECHNICAL: f32 = 0.1;
const DOUBTFUL_VALUE: f32 = 0.3;

/// So many of the best are read for their stance.
const KEPT: usize = 150;

pub struct Ranked {
    /// The position of its watch.
    pub watch: usize,
    pub evidence: Evidence,
    pub score: f32,
    /// How much of the question it answers, from zero to about one. The score only orders claims.
    pub fit: f32,
    /// It is the very field that is asked for, of the very thing.
    pub is_exact: bool,
    /// The names that it is about without having them.
    pub implied: String,
    /// The numbers in its last heading, where the latest of a series is asked for.
    edition: Vec<u32>,
}

/// The best first, without those that are about something else.
pub fn rank(question: &Question, pool: &Pool) -> Vec<Ranked> {
    let readings =
        Vec::from_iter(pool.evidence.iter().map(|(_, it)| Reading::of(it, question, pool)));
    let names = Names::new(question, pool, &readings);
    let claims =
        pool.evidence.iter().zip(&readings).filter(|((_, it), _)| !it.text.ends_with(['?', '？']));
    let mut ranked = Vec::from_iter(
        claims.filter_map(|((watch, _), it)| grade(question, pool, &names, *watch, it)),
    );
    sort(&mut ranked);
    ranked.truncate(KEPT);
    ranked.iter_mut().for_each(|it| it.score -= doubt(question, &it.evidence));
    sort(&mut ranked);
    let (mut claims, mut texts) = (HashSet::new(), HashSet::new());
    ranked.retain(|it| claims.insert(it.evidence.claim) && texts.insert(it.evidence.cite().text));
    ranked
}

/// Of two that are as good, the later of a series comes first, and then the newer claim.
pub fn sort(ranked: &mut [Ranked]) {
    ranked.sort_by(|a, b| {
        let later = |it: &Ranked| Reverse((it.edition.clone(), it.evidence.claim));
        b.score.total_cmp(&a.score).then_with(|| later(a).cmp(&later(b)))
    });
}

fn grade(
    question: &Question,
    pool: &Pool,
    names: &Names,
    watch: usize,
    reading: &Reading,
) -> Option<Ranked> {
    let named = Some(names.share(reading)).filter(|&it| it > 0.0)?;
    let (said, asked) = shared_words(question, pool, names, reading);
    let share_asked = |terms: &[String]| {
        terms.iter().filter(|it| asked.contains(it)).count() as f32 / terms.len().max(1) as f32
    };
    let last_step = reading.steps.last().map_or(&[][..], Vec::as_slice);
    let (field, heading) = (share_asked(&reading.field), share_asked(&terms(last_step)));
    let valued = has_value(question, reading);
    let is_exact =
        field == 1.0 && valued == 1.0 && said >= 0.8 && named >= 0.9 && !names.parts.is_empty();
    let is_technical = field < 1.0 && reading.evidence.cite().is_technical();
    let length = (reading.tokens.len() as f32 / 12.0).log2().max(0.0);

    let gains = NAMES * named
        + VALUE * valued
        + FIELD * field * said
        + HEADING * heading
        + EXACT * f32::from(is_exact);
    let losses = LENGTH * length + TECHNICAL * f32::from(is_technical);
    let numbers =
        last_step.iter().filter(|it| it.class == Class::Number && question.wants_the_latest);
    Some(Ranked {
        watch,
        evidence: reading.evidence.clone(),
        score: said + gains - losses,
        // A name that is missing is worse than a word that is.
        fit: said * named.powf(1.5) * (1.0 + valued) / 2.0,
        is_exact,
        implied: names.implied(reading).join(" "),
        edition: numbers
            .flat_map(|it| it.term.split('.'))
            .filter_map(|it| it.parse().ok())
            .collect(),
    })
}

/// The share of the question's words that the claim has, names apart, and the terms that it has them as.
fn shared_words<'a>(
    question: &'a Question,
    pool: &Pool,
    names: &Names,
    reading: &Reading,
) -> (f32, HashSet<&'a String>) {
    let (mut strengths, mut asked) = (vec![0.0_f32; question.parts.len()], HashSet::new());
    for wording in &question.wordings {
        let place = match reading.find(wording) {
            Some(Where::Statement) => 1.0,
            Some(Where::Context) => ABOVE,
            Some(Where::Place) => IN_ITS_PLACE,
            None => continue,
        };
        wording
            .parts
            .iter()
            .for_each(|&at| strengths[at] = strengths[at].max(place * wording.strength));
        asked.extend(wording.terms.iter().filter(|_| wording.strength > 0.5));
    }
    let words = || (0..strengths.len()).filter(|at| !names.parts.contains(at));
    let all: f32 = words().map(|at| pool.weights[at]).sum();
    let had: f32 = words().map(|at| pool.weights[at] * strengths[at]).sum();
    (if all > 0.0 { had / all } else { f32::from(!names.parts.is_empty()) }, asked)
}

/// A rumour or a supposition is a poor source for a value. What is allowed, or what would happen,
/// is rightly told with "may" and "if".
fn doubt(question: &Question, evidence: &Evidence) -> f32 {
    let heading = evidence.context.rsplit(SEPARATOR).next().unwrap_or_default();
    let is_doubtful = Stance::of(&evidence.text).max(Stance::under(heading)) != Stance::Asserted;
    let wants_a_value = question.sought.is_some_and(|it| it != Sought::Whether);
    f32::from(is_doubtful) * if wants_a_value { DOUBTFUL_VALUE } else { DOUBTFUL_VALUE / 6.0 }
}
