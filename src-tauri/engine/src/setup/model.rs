//! Which models are there, installing those on the device and testing the language model.

use std::path::{Path, PathBuf};
use std::time::Instant;

use serde::Serialize;
use ts_rs::TS;

use crate::action;
use crate::analyst::llm::{self, Halt, Session};
use crate::analyst::{Choice, OnDevice};
use crate::base::{Error, ErrorCode, Result};
use crate::context::Context;
use crate::domain::{AnalystKind, Progress, Step};
use crate::model::{EMBEDDING, ENTAILMENT, Embedding, Model};

/// Where a folder to install from has the embedding model's files, which are named as the other's.
const EMBEDDING_SUBFOLDER: &str = "embedding";

#[derive(Clone, Debug, Serialize, TS)]
pub struct ModelStatus {
    /// The model that judges corrections. The on-device analyst needs it.
    #[serde(flatten)]
    pub entailment: LocalModel,
    /// The model that matches changes to an intent.
    pub embedding: LocalModel,
    /// The size of the models that are still to be fetched.
    pub missing_bytes: u64,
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
pub struct LocalModel {
    /// The model's name on the hub.
    pub name: String,
    /// The size of the download.
    pub bytes: u64,
    /// Where it is, if it is installed.
    pub path: Option<PathBuf>,
}

impl LocalModel {
    fn new(model: &Model, path: Option<PathBuf>) -> Self {
        Self { name: model.repository.into(), bytes: model.size(), path }
    }

    pub fn megabytes(&self) -> usize {
        megabytes(self.bytes)
    }
}

fn megabytes(bytes: u64) -> usize {
    (bytes as f64 / 1e6).round() as usize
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
        _ => installed.and_then(|path| ENTAILMENT.find(Some(&path))),
    };
    let beside = path.as_deref().and_then(|path| EMBEDDING.find(Some(path)));
    let (entailment, embedding) =
        (LocalModel::new(&ENTAILMENT, path), LocalModel::new(&EMBEDDING, beside));
    let missing = [&entailment, &embedding].into_iter().filter(|it| it.path.is_none());
    Ok(ModelStatus {
        missing_bytes: missing.map(|it| it.bytes).sum(),
        entailment,
        embedding,
        analyst,
        sends_to,
        sends_notes: remote_host.is_some() && choice.settings.analyst == Some(AnalystKind::Llm),
        remote_host,
        briefs_go_to: action::with_recipients(Vec::new(), &actions),
    })
}

pub async fn install_model(cx: &Context, from: Option<PathBuf>) -> Result<ModelStatus> {
    cx.blocking(move |cx| {
        let installed = install(cx, from.as_deref());
        cx.end_progress(None);
        installed.and_then(|()| model(cx))
    })
    .await
}

/// The entailment model is of use alone, so it is turned on before the other is fetched. A folder
/// need not have the other, and the network is not asked for it then.
fn install(cx: &Context, from: Option<&Path>) -> Result<()> {
    let subfolder = from.map(|folder| folder.join(EMBEDDING_SUBFOLDER));
    let has_both = subfolder.as_deref().is_none_or(Path::exists);
    let total = megabytes(ENTAILMENT.size() + if has_both { EMBEDDING.size() } else { 0 });
    let step = |bytes| {
        let (subject, done) = (t!("the models").into(), megabytes(bytes));
        cx.step(None, Progress { subject, step: Step::Installing, done, total })
    };

    let path = ENTAILMENT.install(from, step)?;
    cx.store().write(|db| {
        if db.settings()?.analyst == Some(AnalystKind::Rules) {
            db.set_setting("analyst", "auto")?;
        }
        db.set_model(&path)
    })?;
    if has_both {
        let step = |bytes| step(ENTAILMENT.size() + bytes);
        EMBEDDING.install(subfolder.as_deref(), step).map_err(|cause| {
            let message = t!(
                "The model that judges corrections is installed and turned on, but the one that matches changes to your intent is not. {cause}",
                cause
            );
            Error::new(cause.code(), message)
        })?;
    }
    Ok(())
}

pub async fn embed(cx: &Context, texts: Vec<String>) -> Result<Option<Vec<Embedding>>> {
    cx.blocking(move |cx| {
        let folder = cx.store().read(|db| Choice::load(db, None))?.on_device.embedding();
        folder.map(|folder| crate::model::embed(&folder, &texts, |_| Ok(()))).transpose()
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
