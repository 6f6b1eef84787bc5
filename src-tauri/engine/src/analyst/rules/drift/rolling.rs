//! Entries that leave the old end of a list of the latest things, as new ones arrive at the other.
//!
//! Statements do not say where a list or an entry begins. What shows a list is its movement: a run
//! of new statements, some that stay, and a run of old ones that is gone.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;

use super::Outlines;
use crate::text::{Date, Form, LEXICON, SEPARATOR, Statement};

/// The most statements that a list has, and that one of its entries has on average.
const LIST_LIMIT: usize = 600;
const ENTRY_LIMIT: usize = 12;

/// The positions of the old statements that have rolled off.
pub fn rolled_off(versions: [&[Statement]; 2], outlines: &[Outlines; 2]) -> HashSet<usize> {
    let [mut old, mut new] = lines(versions, outlines);
    let mut rolled = HashSet::new();
    for is_upright in [true, false] {
        rolled.extend(off_the_end(&old, &new, is_upright));
        old.reverse();
        new.reverse();
    }
    rolled
}

struct Line<'a> {
    statement: &'a Statement,
    position: usize,
    /// Its position in the old version, if both versions have it.
    stays: Option<usize>,
    date: OnceCell<Option<Date>>,
}

impl Line<'_> {
    /// Its own date, or that of its row or heading.
    fn date(&self) -> Option<Date> {
        let Statement { text, path, .. } = self.statement;
        let above = || Date::of_entry(path.rsplit(SEPARATOR).next()?);
        *self.date.get_or_init(|| above().or_else(|| Date::of_entry(text)))
    }

    /// Whether the two could have the same part in two entries of one list.
    fn is_like(&self, other: &Self) -> bool {
        let (own, other) = (self.statement, other.statement);
        let is_sentence = |it: &Statement| it.text.ends_with(['.', '。']);
        own.form == other.form
            && (own.name().is_some() || own.path == other.path)
            && own.row.is_some() == other.row.is_some()
            && (own.row.is_some()
                || own.form != Form::Sentence
                || is_sentence(own) == is_sentence(other))
    }
}

/// Both versions. A statement stays although its number, its age or its counters change.
fn lines<'a>(versions: [&'a [Statement]; 2], outlines: &[Outlines; 2]) -> [Vec<Line<'a>>; 2] {
    let line =
        |(position, statement)| Line { statement, position, stays: None, date: OnceCell::new() };
    let mut lines = versions.map(|it| Vec::from_iter(it.iter().enumerate().map(line)));
    match_up(&mut lines, |_, it| it.key());
    if lines.iter().all(|side| side.iter().any(|it| it.stays.is_none())) {
        match_up(&mut lines, |side, it| outlines[side].of(it));
    }
    lines
}

fn match_up<K: Eq + std::hash::Hash>(
    [old, new]: &mut [Vec<Line>; 2],
    key: impl Fn(usize, &Statement) -> K,
) {
    let mut waiting: HashMap<K, Vec<usize>> = HashMap::new();
    for line in old.iter().filter(|it| it.stays.is_none()) {
        waiting.entry(key(0, line.statement)).or_default().push(line.position);
    }
    for line in new.iter_mut().rev().filter(|it| it.stays.is_none()) {
        line.stays = waiting.get_mut(&key(1, line.statement)).and_then(Vec::pop);
        if let Some(at) = line.stays {
            old[at].stays = line.stays;
        }
    }
}

/// The runs of lines that only this version has, each by where in `old` the next line that stays is.
fn runs(lines: &[Line], old: &[Line]) -> BTreeMap<usize, Range<usize>> {
    let place = |position: usize| position.abs_diff(old[0].position);
    let (mut runs, mut at) = (BTreeMap::new(), 0);
    for run in lines.chunk_by(|a, b| a.stays.is_some() == b.stays.is_some()) {
        let (start, end) = (at, at + run.len());
        if run[0].stays.is_none() {
            runs.insert(
                lines.get(end).and_then(|it| it.stays).map_or(old.len(), place),
                start..end,
            );
        }
        at = end;
    }
    runs
}

/// What has left the far end of lists that gain at the near one. Unless `is_upright`, the
/// lines are reversed, for lists that have their latest entry last.
fn off_the_end(old: &[Line], new: &[Line], is_upright: bool) -> Vec<usize> {
    let (mut losses, mut gains) = (runs(old, old), runs(new, old));
    let mut rolled = Vec::new();
    // Lines that take each other's place are edits, unless a whole list has been turned over.
    for (place, gone) in &mut losses {
        let Some(came) = gains.get_mut(place) else { continue };
        let list = List { came: &new[came.clone()], kept: &[], gone: &old[gone.clone()] };
        if is_upright && list.is_turned_over() {
            rolled.extend(list.gone.iter().map(|it| it.position));
        }
        let edited = came.len().min(gone.len());
        (came.start, gone.end) = (came.start + edited, gone.end - edited);
    }
    gains.retain(|_, came| came.start < came.end);
    for gone in losses.into_values().filter(|it| !it.is_empty()) {
        let Some((&start, came)) = gains.range(..gone.start).next_back() else { continue };
        let list = List {
            came: &new[came.clone()],
            kept: &old[start..gone.start],
            gone: &old[gone.clone()],
        };
        if list.came.len() + list.kept.len() <= LIST_LIMIT {
            let lead = came.start.checked_sub(1).map(|at| new[at].statement).filter(|_| is_upright);
            let count = list.rolled(lead, old.get(gone.end), is_upright);
            rolled.extend(list.gone[..count].iter().map(|it| it.position));
        }
    }
    rolled
}

/// What may be one list, from its new end to its old one.
struct List<'a> {
    came: &'a [Line<'a>],
    kept: &'a [Line<'a>],
    gone: &'a [Line<'a>],
}

impl List<'_> {
    /// How many of the lines that are gone have rolled off. `lead` is the line before the list and
    /// `next` the one after it.
    fn rolled(&self, lead: Option<&Statement>, next: Option<&Line>, is_upright: bool) -> usize {
        let section = section(self.came.iter().chain(self.kept).chain(&self.gone[..1]));
        let is_inside = |line: &&Line| line.statement.path.starts_with(section);
        let gone = &self.gone[..self.gone.iter().take_while(is_inside).count()];
        let next = next.filter(is_inside).filter(|_| gone.len() == self.gone.len());
        let lists = &LEXICON.noise.lists;
        let heading = self.heading(section);
        let lead = lead.map_or("", |it| it.text.as_str());
        let is_latest = [heading, lead].iter().any(|it| lists.latest.is_match(it));
        let columns = gone.iter().filter_map(|it| it.statement.name());
        let around = [section, lead].into_iter().filter(|_| !is_latest);
        let mut names = [heading].into_iter().chain(around).chain(columns);
        if names.any(|it| lists.standing.is_match(it)) {
            return 0;
        }
        if dates(self.kept).len() + dates(gone).len() > 1 && !dates(gone).is_empty() {
            return List { gone, ..*self }.rolled_by_date(next);
        }
        let is_entry =
            |it: &Line| it.is_like(&self.came[0]) && !lists.more.is_match(&it.statement.text);
        let is_whole = is_entry(&gone[0]) && is_entry(&self.kept[0]) && !next.is_some_and(is_entry);
        let is_even = gone.len() <= self.came.len() * 2;
        if is_latest && is_upright && is_whole && is_even { gone.len() } else { 0 }
    }

    /// The same, for a list whose dates must fall from one end to the other.
    fn rolled_by_date(&self, next: Option<&Line>) -> usize {
        let [came, kept, gone] = [self.came, self.kept, self.gone].map(dates);
        let all = [&came[..], &kept, &gone].concat();
        let falls = all.windows(2).all(|pair| pair[0].order(pair[1]).is_ge());
        let is_dense = !came.is_empty() && self.kept.len() <= kept.len() * ENTRY_LIMIT;
        let is_older = |date: Date| gone.iter().all(|it| it.order(date).is_ge());
        let goes_on =
            next.is_some_and(|it| it.is_like(&self.gone[0]) && it.date().is_some_and(is_older));
        if !falls || !is_dense || goes_on || gone.len() > came.len() * 2 + 1 {
            return 0;
        }
        // Where every entry is one dated line, a line without a date is no part of the list.
        match self.came.iter().chain(self.kept).all(|it| it.date().is_some()) {
            true => self.gone.iter().take_while(|it| it.date().is_some()).count(),
            false => self.gone.len().min(gone.len() * ENTRY_LIMIT),
        }
    }

    /// Whether all the entries of a list that is headed as the latest have made way for later ones.
    fn is_turned_over(&self) -> bool {
        let heading = self.heading(section(self.came.iter().chain(self.gone)));
        let is_dated = |lines: &[Line]| lines.iter().all(|it| it.date().is_some());
        if !(LEXICON.noise.lists.latest.is_match(heading)
            && is_dated(self.came)
            && is_dated(self.gone))
        {
            return false;
        }
        let [came, gone] = [self.came, self.gone].map(dates);
        let all = [&came[..], &gone].concat();
        came.len().min(gone.len()) > 1 && all.windows(2).all(|pair| pair[0].order(pair[1]).is_gt())
    }

    fn heading<'s>(&'s self, section: &'s str) -> &'s str {
        let heading = section.rsplit(SEPARATOR).next().filter(|it| !it.is_empty());
        heading.unwrap_or(&self.gone[0].statement.title)
    }
}

/// The path that all of the lines are under.
fn section<'a>(lines: impl Iterator<Item = &'a Line<'a>>) -> &'a str {
    let shared = |own: &'a str, other: &'a str| {
        let steps = own.split(SEPARATOR).zip(other.split(SEPARATOR)).take_while(|(a, b)| a == b);
        let length: usize = steps.map(|(step, _)| step.len() + SEPARATOR.len()).sum();
        &own[..length.saturating_sub(SEPARATOR.len())]
    };
    lines.map(|it| it.statement.path.as_str()).reduce(shared).unwrap_or_default()
}

/// The dates of the entries. The cells of a row share theirs.
fn dates(lines: &[Line]) -> Vec<Date> {
    let mut dates = Vec::from_iter(lines.iter().filter_map(Line::date));
    dates.dedup();
    dates
}
