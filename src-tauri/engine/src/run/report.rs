//! What a run reports when it ends.

use serde::Serialize;
use ts_rs::TS;

use super::tell::Delivered;
use crate::action::Draft;
use crate::base::{DraftId, EntryId, Result, RunId};
use crate::context::Context;
use crate::domain::{Brief, Delivery, ItemRef, Level, Outcome, Report, SourceReport, Usage};

#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct RunReport {
    pub watch: String,
    pub sources: Vec<SourceReport>,
    /// `None` when nothing was researched.
    pub brief: Option<Brief>,
    pub level: Level,
    pub delivery: Delivery,
    /// The entry that tells of the brief, or has the report that was asked for.
    pub entry: Option<EntryId>,
    /// The report that this run wrote.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub report: Option<Report>,
    /// Changes that the watch's analyst has yet to research, even if a fallback has told them.
    pub pending: usize,
    pub usage: Usage,
    /// The ledger was also checked against the sources in full: all of each could be read.
    pub recalibrated: bool,
    /// It was checked, but only against what could be read.
    pub recalibrated_in_part: bool,
    /// For a scheduled run, the shifts that were skipped before it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub missed: Option<u32>,
    /// What became of the actions that followed the brief.
    pub actions: Vec<Draft>,
    /// Why the run did not finish.
    pub error: Option<String>,
    #[serde(skip)]
    pub(super) drafted: Vec<DraftId>,
}

impl RunReport {
    /// Whether a folder was still being edited, and has been left for later.
    pub(crate) fn is_put_off(&self) -> bool {
        self.sources.iter().any(|source| source.is_put_off)
    }

    /// Takes in the run that went on with what this one had put off.
    pub(crate) fn follow_with(&mut self, later: Self) {
        for source in &mut self.sources {
            let again = later.sources.iter().find(|it| it.id == source.id);
            if let Some(again) =
                again.filter(|it| source.is_put_off || it.outcome == Outcome::Changed)
            {
                *source = again.clone();
            }
        }
        if let Some(brief) = later.brief {
            self.add(brief, later.level, later.delivery, later.entry);
        }
        self.actions.extend(later.actions);
        self.usage += later.usage;
        (self.pending, self.error) = (later.pending, later.error);
    }

    /// A difference in an item's margins has turned out to be news.
    pub(super) fn note_changed(&mut self, item: &ItemRef) {
        let own = self.sources.iter_mut().filter(|it| it.id == item.source);
        for source in
            own.filter(|it| it.outcome != Outcome::Unseen && !it.changed.contains(&item.key))
        {
            source.outcome = Outcome::Changed;
            source.changed.push(item.key.clone());
        }
    }

    pub(super) fn note_set_aside(&mut self, cx: &Context, run: RunId) -> Result<()> {
        cx.store().read(|db| {
            for source in &mut self.sources {
                (source.set_aside, source.set_aside_count) = db.set_aside_in(source.id, run)?;
            }
            Ok(())
        })
    }

    /// Says what has become of the drafts that this run made.
    pub(super) fn note_actions(&mut self, cx: &Context) -> Result<()> {
        for &draft in &self.drafted {
            self.actions.push(cx.store().read(|db| db.draft(draft))?.try_into()?);
        }
        Ok(())
    }

    pub(super) fn include(&mut self, Delivered { brief, told, drafts }: Delivered) {
        self.drafted.extend(drafts);
        self.add(brief, told.triage.level, told.triage.route.delivery(), told.entry);
    }

    fn add(&mut self, brief: Brief, level: Level, delivery: Delivery, entry: Option<EntryId>) {
        self.brief.get_or_insert_default().append(brief);
        self.level = self.level.max(level);
        if delivery >= self.delivery {
            (self.delivery, self.entry) = (delivery, entry);
        }
    }
}
