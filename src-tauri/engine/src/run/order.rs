//! Starts runs.

use super::{RunReport, supervise};
use crate::base::{Error, Result, SourceId, WatchId};
use crate::context::Context;
use crate::domain::Cause;

/// Why a watch is to run.
#[derive(Clone)]
pub struct Order {
    pub cause: Cause,
    /// The sources in doubt that the user vouches for.
    pub accepted: Vec<SourceId>,
}

impl From<Cause> for Order {
    fn from(cause: Cause) -> Self {
        Self { cause, accepted: Vec::new() }
    }
}

pub async fn run_named(cx: &Context, watch: &str, cause: Cause) -> Result<Vec<RunReport>> {
    run_each(cx, vec![cx.store().read(|db| db.watch_named(watch))?.id], cause).await
}

/// Runs every watch that is not paused.
pub async fn run_all(cx: &Context) -> Result<Vec<RunReport>> {
    let watches = cx.store().read(|db| db.watches())?;
    run_each(cx, watches.iter().filter(|it| !it.paused).map(|it| it.id).collect(), Cause::User)
        .await
}

pub async fn accept(cx: &Context, watch: &str, sources: Vec<SourceId>) -> Result<Vec<RunReport>> {
    let id = cx.store().read(|db| db.watch_named(watch))?.id;
    let mut meant = cx.store().read(|db| db.sources(id))?;
    if !sources.is_empty() {
        meant.retain(|source| sources.contains(&source.id));
    } else if meant.len() > 1 {
        meant.retain(|source| source.outage.as_ref().is_some_and(|outage| outage.acceptable));
    }
    if sources.is_empty() && meant.len() > 1 {
        let names = Vec::from_iter(meant.iter().map(|source| source.name.as_str())).join(", ");
        return Err(Error::invalid(t!(
            "Several sources are in doubt: {names}. Name the one that really is so, as in `tidings watch accept WATCH SOURCE`.",
            names
        )));
    }
    let accepted = meant.iter().map(|source| source.id).collect();
    run_each(cx, vec![id], Order { cause: Cause::Accept, accepted }).await
}

pub async fn run_each(
    cx: &Context,
    watches: Vec<WatchId>,
    order: impl Into<Order>,
) -> Result<Vec<RunReport>> {
    let order = order.into();
    let start = |watch| tokio::spawn(supervise(cx.clone(), watch, order.clone()));
    let tasks = Vec::from_iter(watches.into_iter().map(start));
    let mut ended = Vec::new();
    for task in tasks {
        ended.push(task.await?);
    }
    ended.into_iter().filter_map(Result::transpose).collect()
}
