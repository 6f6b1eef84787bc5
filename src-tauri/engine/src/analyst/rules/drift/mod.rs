//! Edits to the content that behave like noise. A word such as "views" is only a hint: what decides
//! is how the text changed, and an edit is set aside only if all of its change is accounted for.

mod clock;
mod counter;
mod numbering;
mod outline;
mod piece;
mod rolling;

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

pub use self::outline::Outlines;
use self::piece::{Kind, Piece};
use crate::domain::{AsideReason, Edit, ItemRef};
use crate::text::{ItemKind, LEXICON, Region, SEPARATOR, Statement};

/// The fewest rows that make a ranking.
const RANKING_ROWS: usize = 3;

/// How many fields before and after one are next to it.
const NEAR: usize = 8;

/// The edits from `old` to `new`, and for each the reason to set it aside, if there is one.
/// `edits_from` is not given what has rolled off a list, so that no newcomer can correct that.
pub fn sift(
    item: &ItemRef,
    [old, new]: [&[Statement]; 2],
    edits_from: impl FnOnce(&[Statement]) -> Vec<Edit>,
) -> (Vec<Edit>, Vec<Option<AsideReason>>) {
    if old.is_empty() || new.is_empty() {
        return edits_from(old).into_iter().map(|edit| (edit, None)).unzip();
    }
    let outlines = [old, new].map(Outlines::new);
    let rolled = match item.is_note() {
        true => HashSet::new(),
        false => rolling::rolled_off([old, new], &outlines),
    };
    let part = |has_rolled| {
        let chosen = old.iter().enumerate().filter(|(at, _)| rolled.contains(at) == has_rolled);
        Vec::from_iter(chosen.map(|(_, it)| it.clone()))
    };
    let edits = if rolled.is_empty() { edits_from(old) } else { edits_from(&part(false)) };
    let drift = Drift::new(item, [old, new], outlines, &edits);
    let reasons = Vec::from_iter(edits.iter().map(|edit| drift.reason(edit)));
    let gone = part(true).into_iter().map(|it| (Edit::Removed(it), Some(AsideReason::RolledOff)));
    edits.into_iter().zip(reasons).chain(gone).unzip()
}

/// Where a piece stands in the new version.
struct Setting<'a> {
    line: &'a str,
    context: &'a str,
    /// The line has a rank, or is in a table of ranks.
    is_ranked: bool,
}

struct Drift<'a> {
    item: &'a ItemRef,
    versions: [&'a [Statement]; 2],
    /// Where each version has each of its statements, by key.
    positions: [OnceCell<HashMap<i64, usize>>; 2],
    outlines: [Outlines<'a>; 2],
    /// The old and the new number of each clause that has got another.
    renumbered: HashSet<[&'a str; 2]>,
    has_ranking: bool,
}

impl<'a> Drift<'a> {
    fn new(
        item: &'a ItemRef,
        versions: [&'a [Statement]; 2],
        outlines: [Outlines<'a>; 2],
        edits: &'a [Edit],
    ) -> Self {
        let numbers = |edit: &'a Edit| {
            let [old, new] = edit.sides();
            Some([
                outlines[0].numbering.number(&old?.text)?,
                outlines[1].numbering.number(&new?.text)?,
            ])
        };
        let renumbered = edits.iter().filter_map(numbers).collect();
        let has_ranking =
            versions[1].iter().filter(|it| is_rank(it)).nth(RANKING_ROWS - 1).is_some();
        Self { item, versions, positions: <_>::default(), outlines, renumbered, has_ranking }
    }

    fn position(&self, side: usize, statement: &Statement) -> Option<usize> {
        let all = || Statement::positions(self.versions[side]);
        self.positions[side].get_or_init(all).get(&statement.key()).copied()
    }

    fn reason(&self, edit: &Edit) -> Option<AsideReason> {
        let only_a_number = |side: usize, it: &Statement| {
            self.outlines[side]
                .numbering
                .text(&it.text)
                .is_empty()
                .then_some(AsideReason::Renumbered)
        };
        match edit {
            _ if !edit.is_visible() => None,
            _ if self.is_on_a_dial(edit) => Some(AsideReason::In(Region::Clock)),
            Edit::Removed(old) => only_a_number(0, old),
            Edit::Added(new) => only_a_number(1, new),
            Edit::Revised { old, new, .. } => self.of_revision(old, new),
            _ => None,
        }
    }

    fn is_on_a_dial(&self, edit: &Edit) -> bool {
        let is_dial = |(side, statement): (usize, Option<&Statement>)| {
            statement.is_none_or(|it| {
                self.position(side, it).is_some_and(|at| clock::is_dial(self.versions[side], at))
            })
        };
        !self.item.is_note() && edit.sides().into_iter().enumerate().all(is_dial)
    }

    fn of_revision(&self, old: &Statement, new: &Statement) -> Option<AsideReason> {
        if self.outlines[0].place(old) != self.outlines[1].place(new) {
            return None;
        }
        let [before, after] = self.outlines.each_ref().map(|it| &it.numbering);
        let (was, now) = (before.text(&old.text), after.text(&new.text));
        if was == now {
            let is_in_place = before.path(&old.path) == after.path(&new.path);
            return Some(if is_in_place { AsideReason::Renumbered } else { AsideReason::Layout });
        }
        if self.has_ranking && is_rank(old) && is_rank(new) {
            return Some(AsideReason::Renumbered);
        }
        let reason = match self.label(new).filter(|_| old.name() == new.name()) {
            Some(label) => {
                let [was, now] = [old, new].map(|it| format!("{label}: {}", it.value()));
                self.of_texts(&was, &now, new)?
            }
            None => self.of_texts(was, now, new)?,
        };
        let has_new_number = before.number(&old.text) != after.number(&new.text);
        Some(if has_new_number { AsideReason::Renumbered } else { reason })
    }

    /// The reason for the first piece that differs, if each that does has one and nothing else does.
    fn of_texts(&self, was: &str, now: &str, new: &Statement) -> Option<AsideReason> {
        let ((old_outline, before), (new_outline, after)) = (piece::split(was), piece::split(now));
        if old_outline != new_outline {
            return None;
        }
        let changed = before.iter().zip(&after).filter(|(was, now)| was.value != now.value);
        let is_ranked = self.has_ranking || self.outlines[1].numbering.number(&new.text).is_some();
        let setting = Setting { line: now, context: &spaced(&new.context()), is_ranked };
        let reasons = changed.map(|(was, now)| self.of_piece(was, now, &setting));
        reasons.collect::<Option<Vec<_>>>()?.first().copied()
    }

    fn of_piece(&self, was: &Piece, now: &Piece, setting: &Setting) -> Option<AsideReason> {
        let (values, &Setting { line, context, .. }) = ([was.value, now.value], setting);
        let (region, is_noise) = match now.kind {
            Kind::Reference => {
                return self.renumbered.contains(&values).then_some(AsideReason::Renumbered);
            }
            // A person who edits a figure means it.
            _ if self.item.is_note() => return None,
            Kind::Clock(clock) => (Region::Clock, clock.moves(values, line)),
            Kind::Count => (Region::Counter, counter::moves(values, now.phrase, setting)),
            Kind::Id { is_labelled } => {
                let is_fact = [line, context].iter().any(|it| LEXICON.noise.ids.facts.is_match(it));
                let is_opaque = values.iter().all(|it| it.contains(|c: char| c.is_ascii_digit()));
                let is_prose = !matches!(self.item.kind, ItemKind::Record | ItemKind::Release);
                (Region::Bookkeeping, is_prose && is_opaque && (is_labelled || !is_fact))
            }
        };
        is_noise.then_some(AsideReason::In(region))
    }

    /// What names a value, in words: its key, what it stands under, or the line next to it.
    fn label(&self, statement: &Statement) -> Option<String> {
        let above = statement.path.rsplit(SEPARATOR).next().unwrap_or_default();
        if let Some(name) = statement.name().map(spaced) {
            if LEXICON.noise.counters.companions.is_match(&name) {
                return self.counter_beside(statement);
            }
            let is_named_above = counter::is_total(&name) || counter::is_noun(&spaced(above));
            return Some(if is_named_above { format!("{} {name}", spaced(above)) } else { name });
        }
        let is_a_figure = statement.text.matches(char::is_alphabetic).count() <= 1;
        let at = is_a_figure.then(|| self.position(1, statement))??;
        let beside =
            [at + 1, at.wrapping_sub(1)].into_iter().filter_map(|at| self.versions[1].get(at));
        let beside = beside.filter(|it| it.path == statement.path).map(|it| it.text.as_str());
        [above].into_iter().chain(beside).find(|it| counter::is_noun(it)).map(str::to_owned)
    }

    /// The name of a counter among the fields next to this one.
    fn counter_beside(&self, field: &Statement) -> Option<String> {
        let at = self.position(1, field)?;
        let near = self.versions[1].iter().take(at + NEAR).skip(at.saturating_sub(NEAR));
        let names = near.filter(|it| it.path == field.path).filter_map(Statement::name);
        names.map(spaced).find(|name| counter::is_noun(name))
    }
}

fn is_rank(statement: &Statement) -> bool {
    statement.name().is_some_and(|name| LEXICON.noise.lists.ranks.is_match(name))
        && statement.value().trim_matches(['#', '.']).parse::<u16>().is_ok()
}

/// "view count" for `view_count` or `viewCount`.
fn spaced(key: &str) -> String {
    let (mut words, mut last) = (String::new(), ' ');
    for c in key.chars() {
        words.extend((last.is_lowercase() && c.is_uppercase()).then_some(' '));
        words.push(if matches!(c, '_' | '-') { ' ' } else { c });
        last = c;
    }
    words
}
