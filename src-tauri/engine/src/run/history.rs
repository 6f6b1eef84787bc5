//! A watch's past runs.

use std::collections::HashMap;

use crate::base::Result;
use crate::context::Context;
use crate::domain::{Explanation, RunRecord, SourceDays};

const DAYS: u64 = 30;

pub fn runs(cx: &Context, watch: &str, limit: u32) -> Result<Vec<RunRecord>> {
    cx.store().read(|db| {
        let watch = db.watch_named(watch)?.id;
        let mut runs = db.runs(watch, limit)?;
        for run in &mut runs {
            if let Some((brief, triage)) = db.brief_of(run.id)? {
                run.why = Explanation::of_brief(&brief, &triage);
            }
            run.why.note_set_aside(db.set_aside_by(watch, run.id)?);
        }
        Ok(runs)
    })
}

pub fn days(cx: &Context, watch: &str) -> Result<Vec<SourceDays>> {
    let first = cx.clock().today() - chrono::Days::new(DAYS - 1);
    cx.store().read(|db| {
        let watch = db.watch_named(watch)?.id;
        let noted = db.days_since(watch, first)?.into_iter();
        let noted: HashMap<_, _> = noted.map(|(source, day, it)| ((source, day), it)).collect();
        let strip = |source| {
            let days = first.iter_days().take(DAYS as usize);
            SourceDays {
                source,
                days: days.map(|day| (day, noted.get(&(source, day)).copied())).collect(),
            }
        };
        Ok(db.sources(watch)?.iter().map(|source| strip(source.id)).collect())
    })
}
