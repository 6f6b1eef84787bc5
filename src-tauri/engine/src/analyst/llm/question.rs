//! The changes are the questions: each is a finding, or a few that belong together, with just
//! enough of the ledger around it.

use std::collections::{HashMap, HashSet};

use chrono::NaiveDate;

use super::lookup::Material;
use crate::analyst::llm::orders::addresses_a_model;
use crate::analyst::rules;
use crate::base::{ClaimId, Result, WatchId};
use crate::domain::{Brief, Cited, Finding, Level, SectionKind};
use crate::store::Db;
use crate::text::{Field, clip, in_context, where_they_differ};

/// The most bytes of statements in one question. More make further questions.
const QUESTION_SIZE: usize = 2400;

/// The most characters of one statement, and of one that is only there for context.
const STATEMENT_LIMIT: usize = 1500;
const KNOWN_LIMIT: usize = 300;

/// How many earlier claims go with an edit, which has its own old text, and with anything else.
const KNOWN_FOR_EDIT: usize = 2;
const KNOWN: usize = 4;

/// How many cases of a sweeping change are shown.
const EXAMPLES: usize = 4;

pub struct Question<'a> {
    pub kind: SectionKind,
    pub findings: Vec<&'a Finding>,
    /// When its item was published, or else when the change was seen.
    pub date: NaiveDate,
    /// Earlier claims that it may bear on, and its neighbours.
    pub known: Vec<Cited>,
    pub material: Material,
}

/// A question for each row of `brief` that has findings which are `open`, the weightiest first. Rows
/// that are akin are one question.
pub fn questions<'a>(brief: &'a Brief, open: impl Fn(&Finding) -> bool) -> Vec<Question<'a>> {
    let (mut rows, mut by_kin) = (Vec::<Vec<_>>::new(), HashMap::new());
    for row in brief.rows_of(open) {
        let at = kin(&row).map_or(rows.len(), |kin| *by_kin.entry(kin).or_insert(rows.len()));
        rows.resize_with(rows.len().max(at + 1), Vec::new);
        rows[at].extend(row);
    }
    let mut questions: Vec<Question> = Vec::new();
    for row in rows {
        let mut size = usize::MAX;
        for (kind, finding) in row {
            let length = finding.cited.statement.len().min(STATEMENT_LIMIT)
                + finding.cited.context.len() / 4;
            let fits = size.saturating_add(length) <= QUESTION_SIZE
                || (size < usize::MAX && is_sweeping(finding));
            match questions.last_mut().filter(|last| last.kind == kind && fits) {
                Some(last) => last.findings.push(finding),
                None => {
                    questions.push(Question {
                        kind,
                        findings: vec![finding],
                        date: NaiveDate::default(),
                        known: vec![],
                        material: Material::default(),
                    });
                    size = 0;
                }
            }
            size += length;
        }
    }
    let rank = |it: &Question| {
        let ranks = it.findings.iter().map(|it| (it.level, it.rank));
        ranks.fold((Level::None, 0.0), |best, it| if it > best { it } else { best })
    };
    questions.sort_by(|a, b| rank(b).partial_cmp(&rank(a)).unwrap_or(std::cmp::Ordering::Equal));
    questions
}

impl<'a> Question<'a> {
    pub fn lead(&self) -> &'a Cited {
        &self.findings[0].cited
    }

    /// Fetches the claims up to `newest` that the question's findings are most like, leaving out
    /// those that the brief has `touched`.
    pub fn recall(
        &mut self,
        db: &Db,
        watch: WatchId,
        newest: ClaimId,
        touched: &HashSet<ClaimId>,
    ) -> Result<()> {
        let mut found =
            Vec::from_iter(self.findings.iter().filter_map(|finding| finding.rival.clone()));
        let mut seen = HashSet::new();
        let is_fit =
            |it: &Cited| it.claim <= newest && !touched.contains(&it.claim) && !it.is_technical();
        let mut related = Vec::new();
        let is_settled =
            |it: &Finding| it.cited.is_technical() || is_sweeping(it) || edited_field(it).is_some();
        for Finding { cited, .. } in self.findings.iter().filter(|it| !is_settled(it)).take(6) {
            // A field of one record says nothing about a field of another.
            let is_apart = |it: &Cited| {
                it.context != cited.context && short_field(it).and(short_field(cited)).is_some()
            };
            related.push(Vec::from_iter(
                rules::related(db, watch, cited)?
                    .into_iter()
                    .filter(|it| is_fit(it) && !is_apart(it)),
            ));
        }
        // Each finding's best, then each one's second best.
        found.extend(
            (0..KNOWN)
                .flat_map(|rank| related.iter().filter_map(move |list| list.get(rank).cloned())),
        );
        found.retain(|it| seen.insert(it.claim) && !addresses_a_model(&it.text));
        found.truncate(if self.kind == SectionKind::Corrected { KNOWN_FOR_EDIT } else { KNOWN });
        self.known = found;
        Ok(())
    }

    pub fn show(&self, finding @ Finding { cited, was, .. }: &'a Finding) -> Shown<'a> {
        let context = self.context();
        let placed = |cited: &Cited, statement: &str| {
            let below = cited.context.strip_prefix(context).unwrap_or(&cited.context);
            in_context(below.trim_start_matches([' ', '›']), statement)
        };
        match (edited_field(finding), was) {
            (Some((_, old, new)), _) => {
                Shown { was: None, now: format!("{}: {old} → {new}", cited.context) }
            }
            (_, Some(was)) => {
                let (old, new) =
                    where_they_differ(&was.statement, &cited.statement, STATEMENT_LIMIT);
                Shown { was: Some((was, placed(was, &old))), now: placed(cited, &new) }
            }
            _ => Shown { was: None, now: placed(cited, &clip(&cited.statement, STATEMENT_LIMIT)) },
        }
    }

    /// What the model is shown of the findings.
    pub fn statements(&self) -> Vec<Shown<'a>> {
        let is_all_technical = self.findings.iter().all(|it| it.cited.is_technical());
        let telling =
            self.findings.iter().filter(|it| is_all_technical || !it.cited.is_technical());
        telling
            .take(if is_sweeping(self.findings[0]) { EXAMPLES } else { usize::MAX })
            .map(|it| self.show(it))
            .collect()
    }

    /// What the findings share: a field, a summary, or a place.
    pub fn context(&self) -> &'a str {
        let first = self.findings[0];
        let shared = edited_field(first)
            .map(|(name, ..)| name)
            .or(first.summary.as_deref())
            .or(first.headline.as_deref());
        shared.unwrap_or(&first.cited.context)
    }

    /// Whether the findings are so alike that what holds for one holds for all.
    pub fn is_uniform(&self) -> bool {
        edited_field(self.findings[0]).is_some()
    }

    pub fn size(&self) -> usize {
        let statements = self
            .statements()
            .into_iter()
            .map(|it| it.was.map_or(0, |(_, it)| it.len()) + it.now.len());
        let known = self.known.iter().map(|it| it.text.len().min(KNOWN_LIMIT));
        statements.chain(known).sum::<usize>() + self.context().len() + self.material.size()
    }
}

/// What a lone finding shares with others that read best together: the edits of one field in any
/// record, or what was added to or removed from one section.
fn kin<'a>(row: &[(SectionKind, &'a Finding)]) -> Option<(SectionKind, &'a str, &'a str)> {
    let [(kind, finding @ Finding { cited, summary: None, headline: None, .. })] = *row else {
        return None;
    };
    match kind {
        SectionKind::Corrected => edited_field(finding).map(|(name, ..)| (kind, "", name)),
        SectionKind::New | SectionKind::Withdrawn => Some((kind, &cited.item, &cited.context)),
        SectionKind::Conflicts => None,
    }
}

pub struct Shown<'a> {
    /// The claim that the model may find overturned, with its text. The rules settle that for a field.
    pub was: Option<(&'a Cited, String)>,
    pub now: String,
}

/// The claim's field if that is as short as "eol: 2031-04-30", and so no sentence with a colon in it.
fn short_field(cited: &Cited) -> Option<&Field> {
    cited.field.as_ref().filter(|it| it.name.len() <= 40 && it.value.split(' ').count() <= 4)
}

/// The field's name, its old value and its new one.
fn edited_field(finding: &Finding) -> Option<(&str, &str, &str)> {
    let (old, new) = (short_field(finding.was.as_ref()?)?, short_field(&finding.cited)?);
    let is_edited = old.name == new.name && old.value != new.value && finding.summary.is_none();
    is_edited.then_some((&new.name, &old.value, &new.value))
}

/// Whether it is one of many that a field's being added, removed or renamed throughout has made.
fn is_sweeping(finding: &Finding) -> bool {
    finding.summary.is_some() && short_field(&finding.cited).is_some()
}

pub fn brief_text(cited: &Cited) -> String {
    clip(&cited.text, KNOWN_LIMIT)
}
