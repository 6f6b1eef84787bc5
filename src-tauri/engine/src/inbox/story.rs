//! A watch's part of the digest: its findings since the last one, each value once and the best first.

use std::collections::HashMap;

use crate::base::{ClaimId, EntryId, Result};
use crate::domain::{
    Channel, Cited, DigestGroup, DigestLine, Entry, EntryKind, Finding, InboxQuery, Level, Move,
    Row, SectionKind, Weight,
};
use crate::store::Db;

/// How many minor lines are shown before the fold. Light ones beside the intent only fill up the least.
const LEAST_SHOWN: usize = 5;
const MOST_SHOWN: usize = 12;

/// How many of the watch's notifications are searched for what became of a value.
const NOTIFICATIONS: u32 = 50;

/// Above that of any finding.
const ANSWER_RANK: f32 = 100.0;

struct Story {
    entry: EntryId,
    row: Row,
    held_back: bool,
    earlier: Vec<EntryId>,
    /// Set while the value is back at this, where it began. The row then has the last step.
    origin: Option<Cited>,
}

/// `waiting` are the watch's entries for the digest, oldest first.
pub fn group(db: &Db, watch: String, waiting: Vec<Entry>) -> Result<DigestGroup> {
    let (mut stories, mut notices, mut moves) = (Stories::default(), Vec::new(), Vec::new());
    for entry in with_later_notifications(db, waiting)? {
        let Some(brief) = entry.brief else {
            let held_back = entry.held_back;
            notices.push(DigestLine { held_back, ..DigestLine::notice(entry.id, entry.title) });
            continue;
        };
        let (brief, triage) = db.brief(brief)?;
        let (is_told, sections) = (entry.channel == Channel::Notify, brief.outline().sections);
        follow_answers(&mut moves, brief.answers, &entry);
        let left_out: usize = sections.iter().map(|it| it.total - it.rows.len()).sum();
        if left_out > 0 && !is_told {
            let text = t!("{left_out} further findings are in the ledger", left_out);
            notices.push(DigestLine::notice(entry.id, text));
        }
        let rows = sections.into_iter().flat_map(|section| section.rows);
        let story = |row: Row| Story {
            entry: entry.id,
            held_back: entry.held_back && row.level == triage.level,
            row,
            earlier: Vec::new(),
            origin: None,
        };
        stories.add(rows.map(story), is_told);
    }

    let mut stories = stories.all;
    stories.sort_by_key(|story| story.row.lead().1.order());
    let majors = stories.partition_point(|story| story.row.level == Level::Major);
    let worthy = stories[majors..].iter().filter(|story| story.is_worth_showing()).count();
    let mut lines = Vec::from_iter(stories.into_iter().map(Story::line));
    let folded = lines.split_off(lines.len().min(majors + worthy.clamp(LEAST_SHOWN, MOST_SHOWN)));
    let (major, minor): (Vec<_>, Vec<_>) =
        moves.into_iter().map(answer_line).partition(|it| it.level == Some(Level::Major));
    lines.splice(majors..majors, minor);
    lines.splice(..0, major);
    lines.extend(notices);
    Ok(DigestGroup { watch, lines, folded })
}

/// Keeps one move for each question: from what the user last heard to the latest answer.
fn follow_answers(moves: &mut Vec<(Move, Entry)>, later: Vec<Move>, entry: &Entry) {
    for mut next in later {
        if let Some(at) = moves.iter().position(|(it, _)| it.question == next.question) {
            next.was = moves.remove(at).0.was;
        }
        if entry.channel != Channel::Notify && next.was != next.now {
            moves.push((next, entry.clone()));
        }
    }
}

fn answer_line((moved, entry): (Move, Entry)) -> DigestLine {
    DigestLine {
        kind: Some(if moved.was.is_some() { SectionKind::Corrected } else { SectionKind::New }),
        held_back: entry.held_back,
        level: Some(moved.level),
        rank: ANSWER_RANK,
        title: Some(moved.title.clone()),
        ..DigestLine::notice(entry.id, moved.line())
    }
}

/// A value may have moved on in a brief that interrupted, and the digest must not give the old one.
fn with_later_notifications(db: &Db, mut entries: Vec<Entry>) -> Result<Vec<Entry>> {
    let Some(first) = entries.iter().find(|it| it.brief.is_some()) else { return Ok(entries) };
    let (since, watch) = (first.id, first.watch.clone());
    let (channel, kind) = (Some(Channel::Notify), Some(EntryKind::Brief));
    let query =
        InboxQuery { channel, kind, watch, limit: Some(NOTIFICATIONS), ..InboxQuery::default() };
    entries.extend(db.entries(&query)?.into_iter().filter(|it| it.id > since));
    entries.sort_by_key(|it| it.id);
    Ok(entries)
}

#[derive(Default)]
struct Stories {
    all: Vec<Story>,
    /// Where each correction is in `all`, by the claim that it has led to.
    ending_in: HashMap<ClaimId, usize>,
}

impl Stories {
    /// Takes in one brief. If the user `is_told` of it already, it only brings earlier ones up to date.
    fn add(&mut self, stories: impl Iterator<Item = Story>, is_told: bool) {
        let mut ends = Vec::new();
        for story in stories {
            let claims = story.correction().map(|(was, now)| (was, now.cited.claim));
            let at = match claims.and_then(|(was, _)| self.ending_in.remove(&was)) {
                Some(at) => {
                    self.all[at].go_on(story);
                    at
                }
                None if is_told => continue,
                None => {
                    self.all.push(story);
                    self.all.len() - 1
                }
            };
            ends.extend(claims.map(|(_, now)| (now, at)));
        }
        self.ending_in.extend(ends);
    }
}

impl Story {
    /// If it is one correction: the claim that it overturns, and the finding.
    fn correction(&self) -> Option<(ClaimId, &Finding)> {
        match &self.row.findings[..] {
            [(SectionKind::Corrected, it)] => Some((it.was.as_ref()?.claim, it)),
            _ => None,
        }
    }

    /// Makes one correction of this and the `next` one, which ranks as the better of the two.
    fn go_on(&mut self, next: Self) {
        let ((kind, first), (_, last)) = (self.row.lead(), next.row.lead());
        let best = if first.order() < last.order() { first } else { last };
        let (origin, cited) = (self.origin.take().or(first.was.clone()), last.cited.clone());
        self.origin = origin.clone().filter(|it| it.text == cited.text && it.item == cited.item);
        let was = if self.origin.is_some() { last.was.clone() } else { origin };
        self.row = Row::of(kind, &Finding { cited, was, ..best.clone() });
        self.earlier.push(std::mem::replace(&mut self.entry, next.entry));
        self.held_back |= next.held_back;
    }

    fn is_worth_showing(&self) -> bool {
        let (_, lead) = self.row.lead();
        self.held_back || lead.is_relevant() || lead.weight >= Weight::Notable
    }

    fn line(self) -> DigestLine {
        let (kind, lead) = self.row.lead();
        let told =
            |text| if self.origin.is_some() { t!("{} (back where it was)", text) } else { text };
        DigestLine {
            entry: self.entry,
            kind: Some(kind),
            text: told(self.row.line.clone()),
            item: Some(self.row.place()),
            held_back: self.held_back,
            level: Some(self.row.level),
            rank: lead.rank,
            title: Some(told(self.row.title())),
            claim: Some(lead.cited.claim),
            earlier: self.earlier,
        }
    }
}
