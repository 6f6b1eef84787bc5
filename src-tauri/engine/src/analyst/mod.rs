//! Changes in, verdicts out. An analyst reads the claims that a change may bear on, and records
//! nothing: that is the ledger's to do, once, when the last analyst has spoken.

mod choice;

pub mod llm;
pub mod on_device;
pub mod rules;
mod verdicts;

pub use choice::{Choice, OnDevice};
pub use verdicts::Verdicts;

use crate::analyst::llm::Session;
use crate::base::{Result, VersionId};
use crate::context::{Context, Worker};
use crate::domain::{AnalystKind, Change, ItemRef, Step, Watch};

pub trait Analyst {
    /// Confirms, overrules or adds to what the analysts before it have found.
    fn judge(&self, case: &Case, earlier: Verdicts) -> Result<Verdicts>;

    /// Whether it keeps this machine's processor busy, as opposed to waiting for a server.
    fn works_here(&self) -> bool {
        true
    }
}

/// What analysts are asked about.
pub struct Case<'a> {
    pub cx: &'a Context,
    pub watch: &'a Watch,
    pub matter: Matter<'a>,
}

pub enum Matter<'a> {
    Changes(&'a [Change]),
    /// Whole items, each in its present version, to check the ledger against.
    Items(&'a [(ItemRef, VersionId)]),
}

impl Case<'_> {
    /// Reports progress. It fails when Tidings is told to stop.
    fn step(&self, step: Step, done: usize, total: usize) -> Result<()> {
        self.cx.step_on(self.watch, step, done, total)
    }
}

/// A watch's analysts, for one run.
pub struct Analysts {
    pub llm: Option<Session>,
    pub on_device: OnDevice,
}

impl Analysts {
    /// With `insists`, a key or a balance that has been refused before is tried again.
    pub fn new(cx: &Context, watch: &Watch, choice: Choice, insists: bool) -> Self {
        let session = || Session::new(cx, Some(watch), choice.settings, insists);
        Self {
            llm: (choice.analyst == AnalystKind::Llm).then(session),
            on_device: choice.on_device,
        }
    }

    /// The rules go first. The on-device model speaks unless a language model has settled it all.
    pub fn judge(&self, case: &Case, worker: &mut Worker) -> Result<Verdicts> {
        let llm = self.llm.as_ref().map(|it| it as &dyn Analyst);
        let mut verdicts = Verdicts::default();
        for analyst in
            [Some(&rules::Rules as &dyn Analyst), llm, Some(&self.on_device)].into_iter().flatten()
        {
            if analyst.works_here() {
                worker.take()
            } else {
                worker.release()
            }
            verdicts = analyst.judge(case, verdicts)?;
            if verdicts.is_final {
                break;
            }
        }
        Ok(verdicts.with_vetoes())
    }
}
