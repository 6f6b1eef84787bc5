//! How much a finding changes by itself, whoever is watching.

use std::sync::LazyLock;

use regex::Regex;

use super::delta::{Delta, Extent, Shape};
use crate::domain::{Cited, Finding, Reason, Weight};
use crate::text::{Class, LEXICON, Pattern, Stake, Stance, Token, ValueType, Word, glossed};

/// The most words of a statement that is a value by itself, as a cell or a label is.
const VALUE_WORDS: usize = 6;

/// The weight, and what gives it.
pub fn weigh(delta: &Delta) -> (Weight, Reason) {
    match delta.shape {
        _ if is_routine(delta) => (Weight::None, Reason::Routine),
        Shape::Added | Shape::Replaced if is_severe(delta) => (Weight::Heavy, Reason::Severe),
        Shape::Added => added(delta),
        Shape::Removed => removed(delta),
        Shape::Replaced => replaced(delta),
    }
}

fn added(delta: &Delta) -> (Weight, Reason) {
    let (weights, text) = (&LEXICON.weights, &delta.wording.text);
    let is_alarm = weights.alarm.is_match(text) && is_asserted(delta);
    match delta.extent {
        _ if is_own_end(delta) => (Weight::Heavy, Reason::Alarming),
        Extent::Statement if is_alarm => (Weight::Heavy, Reason::Alarming),
        // A feed reports other people's shutdowns all day.
        _ if is_alarm => (Weight::Notable, Reason::Alarming),
        Extent::Statement if weights.demand.is_match(text) => (Weight::Heavy, Reason::Terms),
        // A column that every row gains says nothing new of any.
        Extent::Statement if delta.finding.summary.is_some() && !delta.wording.field.is_empty() => {
            (Weight::None, Reason::News)
        }
        Extent::Statement if states_a_fact(delta) => (Weight::Notable, Reason::News),
        Extent::Member => (Weight::Notable, Reason::News),
        _ => (Weight::Light, Reason::News),
    }
}

fn removed(delta: &Delta) -> (Weight, Reason) {
    if delta.finding.basis.stake == Stake::Value && delta.lost.iter().any(|it| it.is_value()) {
        (Weight::Heavy, Reason::ValueWithdrawn)
    } else if LEXICON.weights.demand.is_match(&delta.wording.text) {
        (Weight::Heavy, Reason::Terms)
    } else if delta.extent == Extent::Member
        || (delta.extent == Extent::Statement && states_a_fact(delta))
    {
        (Weight::Notable, Reason::Wording)
    } else {
        (Weight::Light, Reason::Wording)
    }
}

fn replaced(delta: &Delta) -> (Weight, Reason) {
    let (finding, weights) = (delta.finding, &LEXICON.weights);
    let usual = if finding.was.is_some() { Reason::Wording } else { Reason::News };
    let has_moved = delta.before == delta.wording.text;
    let gains = |pattern: &Pattern| {
        pattern.is_match(&delta.wording.text) && !pattern.is_match(&delta.before)
    };
    let swaps_names =
        !delta.is_rewrite() && delta.names(0).next().is_some() && delta.names(1).next().is_some();
    let is_short =
        delta.tokens.iter().all(|it| it.len() <= VALUE_WORDS) || !delta.wording.field.is_empty();

    // In a sentence that is rewritten, a word such as "free" or "includes" is easily lost.
    let is_firm = |it: &Token| {
        matches!(it.class, Class::Number | Class::Month | Class::Ending | Class::Negation)
    };
    let is_overturned = finding.basis.stake == Stake::Value
        && (!delta.is_rewrite() || delta.changed().any(is_firm) || is_reversed(finding));

    if is_patch(delta) {
        (Weight::Light, Reason::Patch)
    } else if has_moved && finding.was.is_none() {
        // Its row or its key has a longer name.
        (Weight::None, usual)
    } else if is_a_reference(delta) || (is_a_signpost(delta) && !delta.changed().any(is_firm)) {
        (Weight::Light, usual)
    } else if is_overturned {
        (Weight::Heavy, Reason::ValueCorrected)
    } else if gains(&weights.alarm) && is_asserted(delta) {
        (Weight::Notable, Reason::Alarming)
    } else if delta.is_in_an_entry() {
        // Headlines and teasers are rewritten all day.
        (Weight::Light, usual)
    } else if gains(&weights.demand) {
        (Weight::Heavy, Reason::Terms)
    } else if has_moved
        || swaps_names
        || states_a_fact(delta)
        || (is_short && finding.was.is_some())
    {
        (Weight::Notable, usual)
    } else {
        (Weight::Light, usual)
    }
}

/// Whether another item has overturned the claim, or its own says that it was wrong. Either takes
/// good evidence, though it may have none of the old words.
fn is_reversed(Finding { cited, was, .. }: &Finding) -> bool {
    let retracts = |it: &Cited| glossed(&it.statement).iter().any(Word::admits_an_error);
    was.as_ref().is_some_and(|was| was.item != cited.item || (retracts(cited) && !retracts(was)))
}

/// Whether the change has a figure, a date, a status, a right, a duty or a ban.
fn states_a_fact(delta: &Delta) -> bool {
    let is_telling = |class| matches!(class, Class::Number | Class::Month | Class::Ending);
    delta.changed().any(|it| is_telling(it.class)) || delta.turns(&LEXICON.aspects["rule"].says)
}

/// The end of all that the source is about bears on whatever the user wants of it.
pub fn is_own_end(delta: &Delta) -> bool {
    delta.shape != Shape::Removed
        && LEXICON.weights.own_end.is_match(&delta.wording.text)
        && is_asserted(delta)
}

/// Terms of service speak of shutdowns and breaches too, as what may or will not happen.
fn is_asserted(delta: &Delta) -> bool {
    Stance::of(&delta.finding.cited.statement) == Stance::Asserted
        && !LEXICON.weights.denial.is_match(&delta.wording.text)
}

/// Whether only a clause's number differs, or a reference to one. The tokens have neither.
fn is_a_reference(delta: &Delta) -> bool {
    let [was, now] = delta.tokens.each_ref().map(|it| it.iter().map(|token| &token.word));
    was.eq(now) && delta.before != delta.wording.text
}

/// Whether the statement only says where to read more.
pub fn is_a_signpost(delta: &Delta) -> bool {
    LEXICON.weights.signpost.is_match(&delta.wording.text)
}

/// Whether only the later parts of version numbers differ, as from 1.24.3 to 1.25.0.
fn is_patch(delta: &Delta) -> bool {
    static VERSION: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"([0-9]+)(\.[0-9]+){2,}([-+.][0-9a-z]+)*").expect("the pattern is valid")
    });
    let [was, now] = [&delta.before, &delta.wording.text].map(|it| VERSION.replace_all(it, "$1.x"));
    // 31.12.2030 is a date, and four parts may be an address.
    static NO_VERSION: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"[0-9]\.[0-9]+\.20[0-9]{2}|20[0-9]{2}\.[0-9]+\.[0-9]|([0-9]{1,3}\.){3}[0-9]{1,3}($|[^-0-9])").expect("the pattern is valid")
    });
    was == now && delta.before != delta.wording.text && !NO_VERSION.is_match(&delta.before)
}

/// A task that is ticked, or a line that only dates its document.
fn is_routine(delta: &Delta) -> bool {
    let (finding, boxes) = (delta.finding, ['☐', '☑']);
    let task = finding.cited.statement.strip_prefix(boxes);
    let ticked = task.is_some()
        && finding.was.as_ref().is_some_and(|was| was.statement.strip_prefix(boxes) == task);
    let dates_it = || {
        delta.changes_a(ValueType::Date) && LEXICON.weights.dateline.is_match(&delta.wording.text)
    };
    ticked
        || LEXICON.cues.timestamp.is_match(&finding.cited.statement)
        || (delta.extent == Extent::Statement && dates_it())
}

/// A record's own field, such as an incident's `impact: critical`.
fn is_severe(delta: &Delta) -> bool {
    delta.finding.cited.field.as_ref().is_some_and(|field| {
        field.quoted
            && matches!(field.name.as_str(), "impact" | "severity")
            && matches!(field.value.to_lowercase().as_str(), "major" | "critical")
    })
}
