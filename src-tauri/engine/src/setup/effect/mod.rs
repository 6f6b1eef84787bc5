//! What a watch's settings would do, before they are saved. Nothing is written, and no language
//! model is asked.

mod coverage;
mod replay;

use serde::Serialize;
use ts_rs::TS;

pub use self::coverage::{Coverage, Sample};
use self::replay::Past;
pub use self::replay::{Replay, Replayed};
use crate::analyst::{Choice, on_device};
use crate::base::{Error, ErrorCode, Result};
use crate::context::Context;
use crate::domain::{AnalystKind, Background, Watch, WatchSpec};
use crate::triage::{self, Grader, Meanings};

/// The most statements that are embedded, and the most findings. Someone is waiting.
const EMBEDDED_LIMIT: usize = 120;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Effect {
    /// `None` without an intent.
    pub coverage: Option<Coverage>,
    /// `None` for a watch that has yet to be added.
    pub replay: Option<Replay>,
    /// The analyst that a run would use.
    pub analyst: AnalystKind,
    /// The embedding model was not asked, and would have something to add.
    pub can_be_refined: bool,
    /// How many statements and findings that model has judged. The rules alone judged the others.
    pub embedded: usize,
    /// Why it has judged none, if it should have.
    pub trouble: Option<String>,
}

/// What settings are tried on.
struct Trial {
    spec: WatchSpec,
    choice: Choice,
    background: Background,
    sample: Sample,
    past: Option<Past>,
}

/// The effect of giving `watch` these settings. With `refined`, it takes seconds.
pub fn of_edit(cx: &Context, watch: &str, spec: WatchSpec, refined: bool) -> Result<Effect> {
    let spec = spec.checked()?;
    let trial = cx.store().read(|db| {
        let saved = db.watch_named(watch)?;
        let background = triage::background(db, saved.id, &spec.intent)?;
        Ok(Trial {
            sample: Sample::of_ledger(db, saved.id, &background)?,
            past: Some(Past::load(db, &saved, cx.clock().now())?),
            choice: Choice::load(db, Some(&Watch { spec: spec.clone(), ..saved }))?,
            background,
            spec,
        })
    })?;
    trial.effect(cx, refined)
}

/// The effect that a new watch's settings would have on a source that has been previewed.
pub fn on_sample(cx: &Context, sample: Sample, spec: WatchSpec, refined: bool) -> Result<Effect> {
    let choice = cx.store().read(|db| Choice::for_new(db, &spec))?;
    Trial { spec, choice, background: sample.background(), sample, past: None }.effect(cx, refined)
}

impl Trial {
    fn effect(self, cx: &Context, refined: bool) -> Result<Effect> {
        let Self { spec, choice, background, sample, past } = self;
        let (grader, has_intent) =
            (Grader::new(&spec, &background), !spec.intent.trim().is_empty());
        let model = choice.on_device.embedding().filter(|_| has_intent);
        let mut open = Vec::new();
        if model.is_some() {
            open.extend(sample.uncovered(&grader, EMBEDDED_LIMIT));
            open.extend(past.iter().flat_map(|it| it.unmeasured(&spec)).take(EMBEDDED_LIMIT));
        }

        let (mut meanings, mut trouble) = (Meanings::new(), None);
        if let Some(model) = model.filter(|_| refined && !open.is_empty()) {
            let texts = open.iter().map(|it| it.text.clone()).collect();
            let step = |_, _| if cx.is_stopping() { Err(Error::stopped()) } else { Ok(()) };
            match on_device::meanings(&model, &spec.intent, &background, texts, step) {
                Ok(scores) => meanings.extend(open.iter().map(|it| it.id()).zip(scores)),
                Err(error) if error.code() == ErrorCode::Model => trouble = Some(error.to_string()),
                Err(error) => return Err(error),
            }
        }
        Ok(Effect {
            can_be_refined: !refined && !open.is_empty(),
            embedded: meanings.len(),
            coverage: has_intent.then(|| sample.coverage(&grader, &meanings)),
            replay: past.map(|it| it.replay(&spec, &grader, meanings)),
            analyst: choice.in_effect(),
            trouble,
        })
    }
}
