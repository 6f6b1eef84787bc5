//! Briefs and health as an assistant sees them. Each field is named here, so that none about a
//! target, a header or a secret can come along.

use serde_json::{Value, json};

use super::entry;
use crate::base::Result;
use crate::context::Context;
use crate::domain::{Entry, EntryKind, InboxQuery, WatchedSource};
use crate::setup::status::{self, WatchStatus};

/// The newest briefs of `watches`, newest first, with what has become of their findings.
pub fn briefs(cx: &Context, watches: &[String], search: Option<&str>, limit: u32) -> Result<Value> {
    let query = |watch: &String| InboxQuery {
        watch: Some(watch.clone()),
        kind: Some(EntryKind::Brief),
        search: search.map(str::to_owned),
        limit: Some(limit),
        ..InboxQuery::default()
    };
    let lists: Vec<_> =
        cx.store().read(|db| watches.iter().map(|it| db.entries(&query(it))).collect())?;
    let mut entries = lists.concat();
    entries.sort_by_key(|entry| std::cmp::Reverse(entry.id));
    let briefs = entries.iter().take(limit as usize).map(|entry| brief(cx, entry));
    Ok(json!({"briefs": briefs.collect::<Result<Vec<_>>>()?}))
}

fn brief(cx: &Context, listed: &Entry) -> Result<Value> {
    let view = entry(cx, listed.id)?;
    let findings = view.outline.iter().flat_map(|outline| outline.findings());
    let since_then = findings.filter_map(|finding| {
        let afterwards = finding.afterwards.as_ref()?;
        Some(json!({"finding": finding.line(), "at": afterwards.at, "text": afterwards.text}))
    });
    Ok(json!({
        "entry": listed.id,
        "watch": listed.watch,
        "created_at": listed.created_at,
        "level": view.why.level,
        "title": listed.title,
        "body": listed.body,
        "since_then": Vec::from_iter(since_then),
    }))
}

pub fn health(cx: &Context, watches: &[String]) -> Result<Value> {
    let status = status::status(cx)?;
    let shown = Vec::from_iter(status.watches.iter().filter(|it| watches.contains(&it.spec.name)));
    Ok(json!({
        "healthy": shown.iter().all(|watch| watch.is_healthy()),
        "paused": status.paused,
        "scheduling": status.scheduling,
        "offline_since": status.offline_since,
        "watches": Vec::from_iter(shown.into_iter().map(watch)),
    }))
}

fn watch(watch: &WatchStatus) -> Value {
    json!({
        "name": watch.spec.name,
        "intent": watch.spec.intent,
        "analyst": watch.analyst_in_use,
        "paused": watch.paused,
        "next_run": watch.next_run,
        "overdue": watch.overdue,
        "error": watch.error,
        "conflicts": watch.conflicts,
        "sources": Vec::from_iter(watch.sources.iter().map(source)),
    })
}

fn source(source: &WatchedSource) -> Value {
    json!({
        "source": source.name,
        "kind": source.spec.kind(),
        "last_seen": source.last_seen,
        "unseen": source.outage.as_ref().map(|it| json!({"since": it.since, "error": it.error})),
    })
}
