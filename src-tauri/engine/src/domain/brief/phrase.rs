//! One row of a brief as a subject and its change.

use std::fmt;

use super::excerpt::{ending, opening, width};
use super::join::{cells, is_figure};
use super::line::without_ids;
use super::subject::{SUBJECT_WIDTH, is_datum, leans, list_of, subject};
use super::{Finding, Row, SectionKind, gist};
use crate::domain::{Cited, Level};
use crate::text::{LEXICON, SEPARATOR};

/// About how many columns a title has.
pub const WIDTH: usize = 80;

/// The most words of a label, and the fewest columns in which a cut sentence is worth reading.
const LABEL_WORDS: usize = 5;
const LEAST_ROOM: usize = 28;

/// A heading this short is always worth its columns.
const SHORT_SUBJECT: usize = 12;

pub struct Phrase {
    /// Either part may be empty.
    pub subject: String,
    pub change: String,
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.subject.as_str(), self.change.as_str()) {
            ("", only) | (only, "") => f.write_str(only),
            (subject, change) => f.write_str(&t!("{}: {}", subject, change)),
        }
    }
}

impl Phrase {
    pub fn of(row: &Row) -> Self {
        let (kind, lead) = row.lead();
        match (&lead.summary, lead.headline.as_deref(), member_name(row)) {
            (Some(summary), ..) if !lead.leads_its_summary() => {
                // A summary ends with its change.
                Self::bare(ending(
                    if width(&row.line) > WIDTH { summary } else { &row.line },
                    WIDTH,
                ))
            }
            (.., Some(name)) if kind == SectionKind::Withdrawn => Self::bare(
                match list_of(&lead.cited).filter(|_| lead.row.is_some() && leans(name)) {
                    Some(list) => {
                        t!("{} is no longer listed under {}", opening(name, SUBJECT_WIDTH), list)
                    }
                    None => gone(name),
                },
            ),
            (.., Some(name)) => of_member(row, name),
            (None, Some(headline), _) if !headline.is_empty() => of_entry(row, headline),
            _ => of_finding(kind, lead),
        }
    }

    fn bare(change: String) -> Self {
        Self { subject: String::new(), change }
    }

    /// `change` is given the columns that the subject leaves.
    fn under(subject: String, change: impl FnOnce(usize) -> String) -> Self {
        Self { change: change(room_after(&subject)), subject }
    }
}

fn room_after(subject: &str) -> usize {
    WIDTH.saturating_sub(width(subject) + 2).max(LEAST_ROOM)
}

/// The name of the row, list item or record, if one came or went as a whole.
pub fn member_name(row: &Row) -> Option<&str> {
    let (kind, lead) = row.lead();
    let record = lead.headline.as_deref().filter(|it| lead.is_of_a_record() && !it.is_empty());
    let came_or_went = matches!(kind, SectionKind::New | SectionKind::Withdrawn);
    lead.row.as_deref().or(record).filter(|_| came_or_went && lead.summary.is_none())
}

fn gone(name: &str) -> String {
    t!("{headline} is no longer listed", opening(name, WIDTH - 20))
}

/// "Anthropic added to Sub-processors", if the list has a name and `spare` columns remain beside it.
pub fn added(names: &str, lead: &Finding, spare: usize) -> String {
    let list = list_of(&lead.cited).filter(|_| lead.row.is_some());
    let placed = list.map(|list| t!("{} added to {}", names, list));
    placed.filter(|it| width(it) + spare <= WIDTH).unwrap_or_else(|| t!("{headline} added", names))
}

/// What a row or record says besides its name, most telling first.
pub fn details(row: &Row) -> Vec<String> {
    let (_, lead) = row.lead();
    let said = match lead.row {
        Some(_) => Vec::from_iter(lead.parts.iter().map(String::as_str)),
        None => {
            let cells = cells(row.findings.iter().map(|(_, it)| it));
            cells.iter().map(|it| it.cited.statement.as_str()).collect()
        }
    };
    let shown = |cell: &str| match labelled(cell) {
        Some((_, "null")) => None,
        Some((label, value)) if needs_label(value) => Some(format!("{label} {value}")),
        Some((_, value)) => Some(value.to_owned()),
        None => Some(cell.to_owned()),
    };
    said.into_iter().filter_map(|cell| shown(cell.trim_end_matches(['.', '。']))).collect()
}

fn labelled(statement: &str) -> Option<(&str, &str)> {
    statement.split_once(": ").filter(|(label, _)| label.split(' ').count() <= LABEL_WORDS)
}

/// "Canada" speaks for itself. "6" and "yes" do not.
fn needs_label(value: &str) -> bool {
    is_figure(value) || LEXICON.layout.states.is_match(&value.to_lowercase())
}

fn of_member(row: &Row, name: &str) -> Phrase {
    let ((_, lead), details) = (row.lead(), details(row));
    let Some((first, others)) = details.split_first() else {
        return Phrase::bare(added(&opening(name, WIDTH - 10), lead, 0));
    };
    let spare = width(first).min(WIDTH / 2) + 2;
    Phrase::under(added(&opening(name, SUBJECT_WIDTH), lead, spare), |room| {
        let comma = if details.iter().any(|it| it.contains(", ")) { t!("; ") } else { t!(", ") };
        others.iter().fold(gist::of_statement(first, &lead.relevance, room), |told, next| {
            Some(format!("{told}{comma}{next}")).filter(|it| width(it) <= room).unwrap_or(told)
        })
    })
}

/// A headline says it best, unless it is only a name or what matters is further down.
fn of_entry(row: &Row, headline: &str) -> Phrase {
    if row.lead().0 == SectionKind::Withdrawn {
        return Phrase::bare(gone(headline));
    }
    let (own, clauses): (Vec<&Finding>, Vec<&Finding>) =
        row.findings.iter().map(|(_, it)| it).partition(|it| it.cited.statement == headline);
    let says_more = |clause: &&&Finding| {
        width(headline) <= SUBJECT_WIDTH
            || (clause.level == Level::Major && own.iter().all(|it| it.level < clause.level))
    };
    match clauses.first().filter(says_more) {
        Some(clause) => Phrase::under(opening(headline, SUBJECT_WIDTH), |room| {
            gist::of_statement(&clause.cited.statement, &clause.relevance, room)
        }),
        None => Phrase::bare(gist::of_statement(headline, &row.lead().1.relevance, WIDTH)),
    }
}

fn of_finding(kind: SectionKind, finding: &Finding) -> Phrase {
    let Finding { cited, relevance, .. } = finding;
    if let Some(was) = finding.was.as_ref().filter(|was| was.statement == cited.statement) {
        return of_move(finding, was);
    }
    let mut subject = subject(cited);
    let is_said = cited.statement.to_lowercase().contains(&subject.to_lowercase());
    // The words themselves tell more than the title of their whole document does.
    let crowds = cited.context.starts_with(&subject)
        && width(&subject) > SHORT_SUBJECT
        && width(&subject) + width(&cited.statement) > WIDTH;
    if !is_datum(cited) && (is_said || crowds) {
        subject.clear();
    }
    let subject = match kind {
        _ if finding.restored => t!("Holds again").into(),
        SectionKind::Conflicts => kind.label().into(),
        SectionKind::Withdrawn if subject.is_empty() => kind.label().into(),
        SectionKind::Withdrawn => t!("Withdrawn from {}", subject),
        _ => subject,
    };
    // One colon is enough.
    let runs_on = !subject.is_empty() && (is_datum(cited) || width(&cited.statement) <= WIDTH / 2);
    let said = |statement: &str| match labelled(statement)
        .filter(|(label, _)| runs_on && !label.ends_with(char::is_numeric))
    {
        Some((label, value)) => format!("{label} {value}"),
        None => statement.to_owned(),
    };
    let earlier = finding.was.as_ref().map(|it| &it.statement).or(finding.basis.extends.as_ref());
    let (old, new) = (earlier.map(|it| said(it)), said(&cited.statement));
    Phrase::under(subject, |room| match old.filter(|old| *old != new) {
        Some(old) => gist::of_change(&old, &new, relevance, room),
        None => gist::of_statement(&new, relevance, room),
    })
}

/// "Java 8: Supported → Deprecated", for what says the same in another place.
fn of_move(finding: &Finding, was: &Cited) -> Phrase {
    let now = &finding.cited;
    let paths = [was, now].map(|it| without_ids(&it.context));
    let [old, new] = paths.each_ref().map(|it| Vec::from_iter(it.rsplit(SEPARATOR)));
    let own = |steps: &[&str], other: &[&str], item: &str| {
        let step = steps.iter().find(|it| !it.is_empty() && !other.contains(it));
        let place = step.copied().or(steps.first().copied().filter(|_| was.item == now.item));
        opening(place.filter(|it| !it.is_empty()).unwrap_or(item), LEAST_ROOM)
    };
    Phrase {
        subject: opening(finding.row.as_ref().unwrap_or(&now.statement), SUBJECT_WIDTH),
        change: format!("{} → {}", own(&old, &new, &was.item), own(&new, &old, &now.item)),
    }
}
