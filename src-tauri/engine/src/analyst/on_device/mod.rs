//! The `on-device` analyst. One model judges what the rules left open about the ledger, and another
//! how near each change is to the intent.

mod across;
mod budget;
mod edits;
mod entailment;
mod meaning;

use std::path::Path;

use self::budget::Budget;
pub use self::meaning::meanings;
use super::{Analyst, Case, OnDevice, Verdicts};
use crate::base::{ErrorCode, Result};
use crate::domain::{AnalystKind, Observation, Step};
use crate::text::in_context;
use crate::triage::{self, Meanings};

impl Analyst for OnDevice {
    fn judge(&self, case: &Case, mut earlier: Verdicts) -> Result<Verdicts> {
        let cause = match self {
            Self::Unwanted => return Ok(earlier),
            Self::Missing => t!("The on-device model is missing").into(),
            Self::At(model) => match self.consult(model, case, &mut earlier) {
                Ok(()) => {
                    return Ok(Verdicts { by: AnalystKind::OnDevice, ..earlier }.with_rivals());
                }
                Err(error) if error.code() == ErrorCode::Model => {
                    earlier.meanings.clear();
                    error.to_string()
                }
                Err(error) => return Err(error),
            },
        };
        let trouble = t!(
            "{cause}, so the rules did this research. Set the model up in Settings. `tidings model install` does that too.",
            cause
        );
        Ok(Verdicts { trouble: Some(trouble), ..earlier })
    }
}

impl OnDevice {
    /// Changes no verdict if either model fails.
    fn consult(&self, model: &Path, case: &Case, verdicts: &mut Verdicts) -> Result<()> {
        let mut budget = Budget::new(verdicts);
        budget.rank(case, verdicts)?;
        if let Some(folder) = self.embedding().filter(|_| !case.watch.spec.intent.trim().is_empty())
        {
            verdicts.meanings = of_news(&folder, case, &budget.embed(&verdicts.observations))?;
            budget.rank(case, verdicts)?;
        }
        let step = |done, total| case.step(Step::Researching, done, total);
        let Verdicts { observations, candidates, .. } = verdicts;
        verdicts.calls = entailment::consult(model, observations, candidates, budget, step)?;
        Ok(())
    }
}

fn of_news(
    folder: &Path,
    Case { cx, watch, .. }: &Case,
    news: &[&Observation],
) -> Result<Meanings> {
    let told = news.iter().filter_map(|seen| {
        let (_, statement) = seen.subject()?;
        Some((seen.finding()?, in_context(&statement.context(), &statement.text)))
    });
    let (ids, texts): (Vec<_>, Vec<_>) = told.unzip();
    let intent = &watch.spec.intent;
    if texts.is_empty() {
        return Ok(Meanings::new());
    }
    let background = cx.store().read(|db| triage::background(db, watch.id, intent))?;
    let step = |done, total| cx.step_on(watch, Step::Researching, done, total);
    Ok(ids.into_iter().zip(meanings(folder, intent, &background, texts, step)?).collect())
}
