//! Which models are there, installing the one and testing the other.

use std::path::PathBuf;
use std::time::Instant;

use serde::Serialize;
use ts_rs::TS;

use crate::action;
use crate::analyst::llm::{self, Halt, Session};
use crate::analyst::{Choice, OnDevice};
use crate::base::{Error, ErrorCode, Result};
use crate::context::Context;
use crate::domain::{AnalystKind, Progress, Step};
use crate::model::install;

#[derive(Clone, Debug, Serialize, TS)]
pub struct ModelStatus {
    /// The model's name on the hub.
    pub name: String,
    /// The size of the download.
    pub bytes: u64,
    /// Where it is, if it is installed.
    pub path: Option<PathBuf>,
    /// Which analyst the next run would use.
    pub analyst: AnalystKind,
    /// The other machines that this analyst sends changed text to.
    pub sends_to: Vec<String>,
    /// Whether that includes notes. They go to another machine only once `llm` has been chosen.
    pub sends_notes: bool,
    /// The language model's machine, if that is another one, whether or not it is in use.
    pub remote_host: Option<String>,
    /// The machines that entries are forwarded to, and that actions send briefs to.
    pub briefs_go_to: Vec<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Connection {
    pub model: String,
    pub seconds: f32,
}

pub fn model(cx: &Context) -> Result<ModelStatus> {
    let (choice, installed, actions) =
        cx.store().read(|db| Ok((Choice::load(db, None)?, db.app()?.model, db.all_actions()?)))?;
    let (analyst, sends_to) = (choice.in_effect(), choice.recipients());
    let remote_host = choice.settings.llm.remote_host();
    let path = match choice.on_device {
        OnDevice::At(path) => Some(path),
        _ => installed.filter(|path| install::is_complete(path)),
    };
    Ok(ModelStatus {
        name: install::REPOSITORY.into(),
        bytes: install::SIZE,
        path,
        analyst,
        sends_to,
        sends_notes: remote_host.is_some() && choice.settings.analyst == Some(AnalystKind::Llm),
        remote_host,
        briefs_go_to: action::with_recipients(Vec::new(), &actions),
    })
}

pub async fn install_model(cx: &Context, from: Option<PathBuf>) -> Result<ModelStatus> {
    cx.blocking(move |cx| {
        let megabytes = |bytes: u64| (bytes / 1_000_000) as usize;
        let installed = install::install(from.as_deref(), |bytes| {
            let (done, total) = (megabytes(bytes), megabytes(install::SIZE));
            cx.step(
                None,
                Progress { subject: t!("the model").into(), step: Step::Installing, done, total },
            )
        });
        cx.end_progress(None);
        let path = installed?;
        cx.store().write(|db| {
            if db.settings()?.analyst == Some(AnalystKind::Rules) {
                db.set_setting("analyst", "auto")?;
            }
            db.set_model(&path)
        })?;
        model(cx)
    })
    .await
}

pub async fn test_connection(cx: &Context) -> Result<Connection> {
    cx.blocking(|cx| {
        let session = Session::new(cx, None, cx.store().read(|db| db.settings())?, true);
        let started = Instant::now();
        llm::test_connection(&session).map_err(|halt| match halt {
            Halt::Model(failure) => Error::new(ErrorCode::Model, failure.to_string()),
            Halt::Engine(error) => error,
        })?;
        cx.store().write(|db| crate::run::end_fallback(db, AnalystKind::Llm))?;
        Ok(Connection { model: session.model().into(), seconds: started.elapsed().as_secs_f32() })
    })
    .await
}
