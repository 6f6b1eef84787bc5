//! What happened to each statement between two versions of a document.

use std::collections::HashSet;

use super::align::{Link, Shift, align, has_contents};
use super::heading::is_sentence;
use super::unpaired::Unpaired;
use crate::domain::Edit;
use crate::text::clause::unnumbered;
use crate::text::{
    Class, Difference, Form, LEXICON, Scope, Stake, Statement, Token, Verdict, judge, tokens,
    tokens_beside,
};

/// Headlines and teasers are rewritten all day. A value is at stake only if it is replaced or
/// reversed while the words around it mostly stay.
pub fn rewritten(mut edit: Edit) -> Edit {
    if let Edit::Revised { old, new, verdict: Verdict::Overturns(stake), .. } = &mut edit {
        let (old, new) = (tokens(&old.text), tokens(&new.text));
        let Difference { lost, gained } = Difference::between(&old, &new);
        let has_figure = |tokens: &[&Token]| {
            tokens.iter().any(|it| matches!(it.class, Class::Number | Class::Month))
        };
        let is_word = |token: &&Token| token.class == Class::Word;
        let (lost_words, words) =
            (lost.iter().copied().filter(is_word).count(), old.iter().filter(is_word).count());
        let turns = lost
            .iter()
            .chain(&gained)
            .any(|it| matches!(it.class, Class::Negation | Class::Ending | Class::Status));
        let swaps = has_figure(&lost) && has_figure(&gained);
        if !(swaps && lost_words <= words * 2 / 3 || turns && lost_words <= words / 4) {
            *stake = Stake::Wording;
        }
    }
    edit
}

/// One edit for each statement that differs in any way, or for all if `keep_unchanged`.
pub fn edits(old: &[Statement], new: &[Statement], keep_unchanged: bool) -> Vec<Edit> {
    let mut edits = Vec::new();
    let links = align(old, new);
    let lost = Vec::from_iter(links.iter().filter(|it| it.new.is_empty()).map(|it| it.old[0]));
    let gained = Vec::from_iter(links.iter().filter(|it| it.old.is_empty()).map(|it| it.new[0]));
    let gone = Unpaired::new((old, &lost), (new, &gained));
    let come = Unpaired::new((new, &gained), (old, &lost));
    for Link { old: before, new: after, shift } in links {
        match (&before[..], &after[..]) {
            ([], &[at]) if come.is_news(at) => edits.push(Edit::Added(new[at].clone())),
            ([], &[at]) if come.is_shown_below(at) => {}
            ([], &[at]) => edits.push(Edit::Learned(new[at].clone())),
            (&[at], []) if gone.is_news(at) => edits.push(Edit::Removed(old[at].clone())),
            (&[at], []) => edits.push(Edit::Forgotten(old[at].clone())),
            (&[was], &[now]) if old[was] == new[now] && !keep_unchanged => {}
            (&[was], &[now]) => {
                let is_name = |all: &[Statement], at: usize| {
                    all[at].form == Form::Heading && has_contents(all, at)
                };
                let (old, new, are_names) =
                    (&old[was], &new[now], is_name(old, was) || is_name(new, now));
                let verdict = if are_names { of_names(old, new) } else { verdict(old, new) };
                let is_move = matches!(shift, Shift::Subject | Shift::Status)
                    || (shift == Shift::Layout && old.text == new.text);
                edits.push(revised(old, new, shifted(verdict, shift), is_move));
            }
            _ => {
                let before = Vec::from_iter(before.into_iter().map(|at| &old[at]));
                edits.extend(regrouped(
                    &before,
                    &Vec::from_iter(after.into_iter().map(|at| &new[at])),
                ));
            }
        }
    }
    edits
}

/// As [`edits`], for versions that each begin with a headline. However unlike those are, the one has
/// replaced the other.
pub fn under_headlines(old: &[Statement], new: &[Statement], keep_unchanged: bool) -> Vec<Edit> {
    let (was, now) = (&old[0], &new[0]);
    let headline =
        (was != now || keep_unchanged).then(|| revised(was, now, verdict(was, now), false));
    headline.into_iter().chain(edits(&old[1..], &new[1..], keep_unchanged)).collect()
}

fn revised(old: &Statement, new: &Statement, verdict: Verdict, regrouped: bool) -> Edit {
    Edit::Revised { old: old.clone(), new: new.clone(), verdict, regrouped }
}

/// The place that a statement stands in is part of what it says.
fn shifted(verdict: Verdict, shift: Shift) -> Verdict {
    match (shift, verdict) {
        (Shift::Status, _) => Verdict::Overturns(Stake::Value),
        (Shift::Subject, Verdict::Same | Verdict::Extends) => Verdict::Overturns(Stake::Wording),
        _ => verdict,
    }
}

/// A heading above other statements may be put in other words, unless it is a sentence.
fn of_names(old: &Statement, new: &Statement) -> Verdict {
    match verdict(old, new) {
        Verdict::Extends | Verdict::Overturns(Stake::Wording)
            if !is_sentence(&old.text) && !is_sentence(&new.text) =>
        {
            let [old, new] = [old, new].map(|it| Scope::new("", unnumbered(&it.text)));
            if old.clashes(&new, &[]) { Verdict::Extends } else { Verdict::Same }
        }
        verdict => verdict,
    }
}

/// The names of a cell's row before and after, if they say different things.
pub fn renamed_row<'a>(old: &'a Statement, new: &'a Statement) -> Option<(&'a str, &'a str)> {
    let (was, now) = (&old.row.as_ref()?.name, &new.row.as_ref()?.name);
    let is_cell = old.name().is_some() && new.name().is_some();
    let differs = || !was.is_empty() && judge(&tokens(was), &tokens(now)) == Verdict::Extends;
    (is_cell && was != now && differs()).then_some((was, now))
}

fn verdict(old: &Statement, new: &Statement) -> Verdict {
    if old.text == new.text {
        let is_untouched =
            old.row.as_ref().map(|it| it.print) == new.row.as_ref().map(|it| it.print);
        let is_renamed = !is_untouched && renamed_row(old, new).is_some();
        return if is_renamed { Verdict::Extends } else { Verdict::Same };
    }
    let compare = |old: &str, new: &str| judge(&tokens(old), &tokens(new));
    let (before, after) = match (&old.form, &new.form) {
        (Form::Heading, _) | (_, Form::Heading) => {
            (unnumbered(&old.text).into(), unnumbered(&new.text).into())
        }
        _ if old.name().is_some() != new.name().is_some() => (old.labelled(), new.labelled()),
        _ => (old.value().into(), new.value().into()),
    };
    let verdict = judge(&tokens_beside(&before, new), &tokens_beside(&after, old));
    match (verdict, old.name().zip(new.name())) {
        (Verdict::Same, Some((from, to))) if units(from) != units(to) => {
            Verdict::Overturns(Stake::Value)
        }
        (Verdict::Overturns(_), Some((_, name))) if LEXICON.subjects.status_fields.has(name) => {
            Verdict::Overturns(Stake::Value)
        }
        (Verdict::Same, Some((from, to))) if compare(from, to) != Verdict::Same => Verdict::Extends,
        (verdict, _) => verdict,
    }
}

/// The units in a field's name, which belong to each of its values.
fn units(name: &str) -> Vec<String> {
    tokens(name)
        .into_iter()
        .filter(|token| token.class == Class::Unit)
        .map(|token| token.term)
        .collect()
}

/// A move from *Supported* to *Deprecated* is news; one from *Limits* to *Pricing* is not.
pub fn changes_status(from: &str, to: &str) -> bool {
    let (from, to) = (tokens(from), tokens(to));
    let Difference { lost, gained } = Difference::between(&from, &to);
    // "Not supported" is a status, and "No resale of the service" is a topic.
    let is_short = lost.len() + gained.len() <= 4;
    let status = |token: &&Token| {
        matches!(token.class, Class::Status | Class::Ending)
            || (token.class == Class::Negation && is_short)
    };
    !lost.is_empty() && !gained.is_empty() && lost.iter().chain(&gained).any(status)
}

/// A split or a merge is judged whole. If it overturns anything, that is the part that lost most.
fn regrouped(before: &[&Statement], after: &[&Statement]) -> Vec<Edit> {
    let whole = |parts: &[&Statement]| {
        tokens(&Vec::from_iter(parts.iter().map(|p| p.text.as_str())).join("; "))
    };
    let (old, new) = (whole(before), whole(after));
    let verdict = judge(&old, &new);
    let Difference { lost, gained } = Difference::between(&old, &new);
    let telling = (most_of(before, &lost), most_of(after, &gained));
    let closest = |to: &Statement, among| most_of(among, &Vec::from_iter(&tokens(&to.text)));
    let (told_old, told_new) = match (lost.is_empty(), gained.is_empty()) {
        (true, _) => (closest(telling.1, before), telling.1),
        (false, true) => (telling.0, closest(telling.0, after)),
        (false, false) => telling,
    };

    let mut edits = vec![revised(told_old, told_new, verdict, true)];
    let mut heirs = HashSet::from([told_new.key()]);
    for &old in before.iter().filter(|&&old| old != told_old) {
        let heir = closest(old, after);
        heirs.insert(heir.key());
        edits.push(revised(old, heir, Verdict::Same, true));
    }
    let others = after.iter().filter(|new| !heirs.contains(&new.key()));
    edits.extend(others.map(|&new| Edit::Learned(new.clone())));
    edits
}

/// The first of `parts` that has the most of `wanted`.
fn most_of<'a>(parts: &[&'a Statement], wanted: &[&Token]) -> &'a Statement {
    let wanted: HashSet<&str> = wanted.iter().map(|token| token.term.as_str()).collect();
    let held = |part: &Statement| {
        tokens(&part.text).iter().filter(|t| wanted.contains(t.term.as_str())).count()
    };
    parts.iter().rev().max_by_key(|part| held(part)).expect("a link has a statement on this side")
}

#[cfg(test)]
mod tests;
