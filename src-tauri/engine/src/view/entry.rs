//! An entry, opened.

use serde::Serialize;
use ts_rs::TS;

use crate::action::Draft;
use crate::base::{Clock, EntryId, Result};
use crate::context::Context;
use crate::domain::{Digest, Entry, EntryState, Explanation, Outline, Report};
use crate::ledger;
use crate::text::escape_markdown;

/// An entry with all that is behind it.
#[derive(Clone, Debug, Serialize, TS)]
pub struct EntryView {
    pub entry: Entry,
    pub outline: Option<Outline>,
    pub digest: Option<Digest>,
    pub draft: Option<Draft>,
    /// What the user wrote when they rejected it.
    pub note: Option<String>,
    pub report: Option<Report>,
    pub why: Explanation,
}

pub fn entry(cx: &Context, id: EntryId) -> Result<EntryView> {
    cx.store().read(|db| {
        let entry = db.entry(id)?;
        let brief = entry.brief.map(|brief| db.brief(brief)).transpose()?;
        let why = brief.as_ref().map_or_else(
            || Explanation::of_notice(&entry),
            |(brief, triage)| Explanation::of_brief(brief, triage),
        );
        let watch = entry.watch.as_deref().map(|name| db.watch_named(name)).transpose()?;
        let marks = watch.map_or(Ok(Vec::new()), |watch| db.marks(watch.id))?;
        let mut outline = brief.map(|(mut brief, _)| {
            brief.show_marks(&marks);
            brief.outline()
        });
        outline.iter_mut().try_for_each(|outline| ledger::add_hindsight(db, outline))?;
        Ok(EntryView {
            note: if entry.state == EntryState::Rejected { db.note_on(id)? } else { None },
            entry,
            outline,
            digest: db.digest(id)?,
            draft: db.draft_of(id)?.map(Draft::try_from).transpose()?,
            report: db.report(id)?,
            why,
        })
    })
}

impl EntryView {
    pub(super) fn markdown(self, clock: &Clock) -> String {
        let Self { entry, outline, digest, draft, report, .. } = self;
        let watch = entry.watch.as_deref().unwrap_or("Tidings");
        match (outline, digest, draft) {
            (Some(outline), ..) => {
                let report = report.map(|it| format!("\n{}\n", it.markdown())).unwrap_or_default();
                outline.markdown(&format!("{watch}, {}", clock.show(entry.created_at))) + &report
            }
            (_, Some(digest), _) => digest.markdown(),
            (.., Some(draft)) => draft.payload.content,
            _ if let Some(report) = report => {
                format!("# {}\n\n{}\n", escape_markdown(watch), report.markdown())
            }
            _ => {
                format!("# {}\n\n{}\n", escape_markdown(&entry.title), escape_markdown(&entry.body))
            }
        }
    }
}
