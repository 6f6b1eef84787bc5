//! The `on-device` analyst. One model judges what the rules left open about the ledger, and another
//! how near each change is to the intent.

mod entailment;
mod meaning;

use std::path::Path;

pub use self::meaning::meanings;
use super::{Analyst, Case, OnDevice, Verdicts};
use crate::base::{ErrorCode, Result};
use crate::domain::{AnalystKind, FindingId, Step};
use crate::ledger;
use crate::text::in_context;
use crate::triage::Meanings;

/// The most statements of one run that are embedded. The rules alone judge the others' relevance.
const EMBEDDED_LIMIT: usize = 400;

impl Analyst for OnDevice {
    fn judge(&self, case: &Case, mut earlier: Verdicts) -> Result<Verdicts> {
        let cause = match self {
            Self::Unwanted => return Ok(earlier),
            Self::Missing => t!("The on-device model is missing").into(),
            Self::At(model) => match self.consult(model, case, &mut earlier) {
                Ok(()) => {
                    return Ok(Verdicts { by: AnalystKind::OnDevice, ..earlier }.with_rivals());
                }
                Err(error) if error.code() == ErrorCode::Model => error.to_string(),
                Err(error) => return Err(error),
            },
        };
        let trouble = t!(
            "{cause}, so the rules did this research. `tidings model install`, or Settings, sets the model up.",
            cause
        );
        Ok(Verdicts { trouble: Some(trouble), ..earlier })
    }
}

impl OnDevice {
    /// Leaves `verdicts` as they are if either model fails.
    fn consult(&self, model: &Path, case: &Case, verdicts: &mut Verdicts) -> Result<()> {
        let meanings =
            self.embedding().map(|folder| of_news(&folder, case, verdicts)).transpose()?;
        let step = |done, total| case.step(Step::Researching, done, total);
        verdicts.calls =
            entailment::consult(model, &mut verdicts.observations, &mut verdicts.candidates, step)?;
        verdicts.meanings = meanings.unwrap_or_default();
        Ok(())
    }
}

fn of_news(folder: &Path, Case { cx, watch, .. }: &Case, verdicts: &Verdicts) -> Result<Meanings> {
    let news = verdicts.observations.iter().filter(|seen| seen.edit.is_news());
    let told = news.filter_map(|seen| {
        let (item, statement) = seen.subject()?;
        let text = in_context(&statement.context(), &statement.text);
        Some((FindingId::of(&item.key, &text), text))
    });
    let (ids, texts): (Vec<_>, Vec<_>) = told.take(EMBEDDED_LIMIT).unzip();
    let intent = &watch.spec.intent;
    if texts.is_empty() || intent.trim().is_empty() {
        return Ok(Meanings::new());
    }
    let background = cx.store().read(|db| ledger::background(db, watch.id, intent))?;
    let step = |done, total| cx.step_on(watch, Step::Researching, done, total);
    Ok(ids.into_iter().zip(meanings(folder, intent, &background, texts, step)?).collect())
}
