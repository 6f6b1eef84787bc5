//! What happened to each statement between two versions of a document.

use std::collections::HashSet;

use super::align::{Link, align};
use crate::domain::Edit;
use crate::text::{
    Class, Difference, Form, LEXICON, Scope, Statement, Token, Verdict, Weight, judge, tokens,
};

/// Headlines and teasers are rewritten all day. A value is at stake only if it is replaced or
/// reversed while the words around it mostly stay.
pub fn rewritten(mut edit: Edit) -> Edit {
    if let Edit::Revised { old, new, verdict: Verdict::Overturns(weight), .. } = &mut edit {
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
            *weight = Weight::Wording;
        }
    }
    edit
}

/// One edit for each statement that differs in any way, or for all if `keep_unchanged`.
pub fn edits(old: &[Statement], new: &[Statement], keep_unchanged: bool) -> Vec<Edit> {
    let mut edits = Vec::new();
    // A bold line that is made a heading, or the reverse, has neither come nor gone.
    let (old_headings, new_headings) = (headings(old), headings(new));
    for Link { old: before, new: after, moved } in align(old, new) {
        let before: Vec<&Statement> = before.into_iter().map(|at| &old[at]).collect();
        let after: Vec<&Statement> = after.into_iter().map(|at| &new[at]).collect();
        match (&before[..], &after[..]) {
            ([], [new]) if new.form == Form::Heading => {}
            ([old], []) if old.form == Form::Heading => edits.push(Edit::Forgotten((*old).clone())),
            ([], [new]) if old_headings.contains(bare(new)) => {
                edits.push(Edit::Learned((*new).clone()))
            }
            ([old], []) if new_headings.contains(bare(old)) => {
                edits.push(Edit::Forgotten((*old).clone()))
            }
            ([], [new]) => edits.push(Edit::Added((*new).clone())),
            ([old], []) => edits.push(Edit::Removed((*old).clone())),
            ([old], [new]) if old == new && !keep_unchanged => {}
            ([old], [new]) => edits.push(revised(
                old,
                new,
                verdict(old, new, moved),
                moved && old.text == new.text,
            )),
            _ => edits.extend(regrouped(&before, &after)),
        }
    }
    edits
}

fn headings(statements: &[Statement]) -> HashSet<&str> {
    statements.iter().filter(|statement| statement.form == Form::Heading).map(bare).collect()
}

fn bare(statement: &Statement) -> &str {
    unnumbered(&statement.text).trim_end_matches(['.', ':', '。', '：'])
}

/// As [`edits`], for versions that each begin with a headline. However unlike those are, the one has
/// replaced the other.
pub fn under_headlines(old: &[Statement], new: &[Statement], keep_unchanged: bool) -> Vec<Edit> {
    let (was, now) = (&old[0], &new[0]);
    let headline =
        (was != now || keep_unchanged).then(|| revised(was, now, verdict(was, now, false), false));
    headline.into_iter().chain(edits(&old[1..], &new[1..], keep_unchanged)).collect()
}

fn revised(old: &Statement, new: &Statement, verdict: Verdict, regrouped: bool) -> Edit {
    Edit::Revised { old: old.clone(), new: new.clone(), verdict, regrouped }
}

fn verdict(old: &Statement, new: &Statement, moved: bool) -> Verdict {
    if moved && changes_status(&old.path, &new.path) {
        return Verdict::Overturns(Weight::Value);
    }
    if old.text == new.text {
        return Verdict::Same;
    }
    let compare = |old: &str, new: &str| judge(&tokens(old), &tokens(new));
    let (before, after) = match (&old.form, &new.form) {
        (Form::Heading, _) => (unnumbered(&old.text).into(), unnumbered(&new.text).into()),
        _ if old.name().is_some() != new.name().is_some() => (old.labelled(), new.labelled()),
        _ => (old.value().into(), new.value().into()),
    };
    match (compare(&before, &after), old.name().zip(new.name())) {
        (Verdict::Same, Some((from, to))) if units(from) != units(to) => {
            Verdict::Overturns(Weight::Value)
        }
        (Verdict::Overturns(_), Some((_, name))) if LEXICON.subjects.status_fields.has(name) => {
            Verdict::Overturns(Weight::Value)
        }
        (Verdict::Same, Some((from, to))) if compare(from, to) != Verdict::Same => Verdict::Extends,
        (Verdict::Extends | Verdict::Overturns(Weight::Wording), _)
            if new.form == Form::Heading =>
        {
            let other_subject = Scope::new("", &old.text).clashes(&Scope::new("", &new.text), &[]);
            if other_subject { Verdict::Extends } else { Verdict::Same }
        }
        (verdict, _) => verdict,
    }
}

/// A heading without the "2." that only says where it stands.
fn unnumbered(heading: &str) -> &str {
    let is_numeral = |c: char| LEXICON.layout.heading_numerals.has(c.encode_utf8(&mut [0; 4]));
    let rest = heading.trim_start_matches(|c: char| c.is_ascii_digit() || is_numeral(c));
    [". ", ") ", "、"].iter().find_map(|mark| rest.strip_prefix(mark)).unwrap_or(heading)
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
