//! Adding, editing, pausing and removing watches.

use super::{actions, secrets, sources};
use crate::base::{Error, Guarded, Result, WatchId};
use crate::context::Context;
use crate::domain::{Grid, NewAction, NewSource, Watch, WatchSpec};
use crate::schedule::pause;
use crate::store::Db;
use crate::target;

pub fn add_watch(
    cx: &Context,
    spec: WatchSpec,
    sources: &[NewSource],
    actions: &[NewAction],
) -> Result<()> {
    if sources.is_empty() {
        return Err(Error::invalid(t!("A watch needs at least one source.")));
    }
    actions.iter().try_for_each(|it| target::recognise(&it.target, it.kind.as_ref()).map(drop))?;
    let name = spec.name.clone();
    sources::with_sources(cx, sources, |db| new_watch(cx, db, spec))?;
    actions.iter().try_for_each(|action| actions::add_action(cx, &name, action).map(drop))
}

pub fn new_watch(cx: &Context, db: &Db, spec: WatchSpec) -> Result<WatchId> {
    db.add_watch(&spec.checked()?, cx.clock().now())
}

pub fn edit_watch(cx: &Context, name: &str, spec: WatchSpec) -> Result<()> {
    let spec = spec.checked()?;
    cx.store().write(|db| {
        let mut watch = db.watch_named(name)?;
        if spec.schedule != watch.spec.schedule {
            watch.grid = Grid::starting(cx.clock().now());
        } else if !spec.back_off {
            watch.grid.reset_back_off();
        }
        db.save_watch(&Watch { spec, ..watch })
    })
}

pub async fn remove_watch(cx: &Context, name: &str) -> Result<()> {
    let watch = cx.store().read(|db| db.watch_named(name))?.id;
    cx.blocking(move |cx| {
        let _turn = Guarded::Watch(watch).lock(cx.data_dir())?;
        let (sources, actions) =
            cx.store().read(|db| Ok((db.sources(watch)?, db.actions(Some(watch))?)))?;
        actions.iter().try_for_each(|action| actions::remove_action(cx, action.id))?;
        cx.store().write(|db| db.remove_watch(watch))?;
        secrets::forget_secrets(cx, sources.iter().map(|source| &source.spec));
        Ok(())
    })
    .await
}

pub fn set_paused(cx: &Context, watch: Option<&str>, paused: bool) -> Result<()> {
    cx.store().write(|db| match watch {
        Some(name) => pause::set_for(db, db.watch_named(name)?, paused, cx.clock().now()),
        None if paused => db.set_paused(true, None),
        None => pause::end(db, cx.clock().now()),
    })
}
