use super::{Engine, Error, Later, NewAction, NewSource, Result, Target, Time, WatchSpec};
use crate::id::WatchId;
use crate::lock::Guarded;
use crate::schedule::{Grid, pause};
use crate::store::Db;
use crate::watch::Watch;

impl Engine {
    /// Adds a watch. Its first run takes the baseline.
    pub fn add_watch(
        &self,
        spec: WatchSpec,
        sources: &[NewSource],
        actions: &[NewAction],
    ) -> Result<()> {
        if sources.is_empty() {
            return Err(Error::invalid(t!("A watch needs at least one source.")));
        }
        actions.iter().try_for_each(|it| Target::recognise(&it.target, it.kind).map(drop))?;
        let name = spec.name.clone();
        self.with_sources(sources, |db| self.new_watch(db, spec))?;
        actions.iter().try_for_each(|action| self.add_action(&name, action).map(drop))
    }

    pub(super) fn new_watch(&self, db: &Db, spec: WatchSpec) -> Result<WatchId> {
        db.add_watch(&spec.checked()?, self.clock().now())
    }

    pub fn edit_watch(&self, name: &str, spec: WatchSpec) -> Result<()> {
        let spec = spec.checked()?;
        self.store().write(|db| {
            let mut watch = db.watch_named(name)?;
            if spec.schedule != watch.spec.schedule {
                watch.grid = Grid::starting(self.clock().now());
            } else if !spec.back_off {
                watch.grid.reset_back_off();
            }
            db.save_watch(&Watch { spec, ..watch })
        })
    }

    /// Removes a watch with its ledger and entries, once it is not running. Published files and the
    /// audit record stay.
    pub async fn remove_watch(&self, name: &str) -> Result<()> {
        let watch = self.store().read(|db| db.watch_named(name))?.id;
        self.blocking(move |engine| {
            let _turn = Guarded::Watch(watch).lock(engine.data_dir())?;
            let (sources, actions) =
                engine.store().read(|db| Ok((db.sources(watch)?, db.actions(Some(watch))?)))?;
            actions.iter().try_for_each(|action| engine.remove_action(action.id))?;
            engine.store().write(|db| db.remove_watch(watch))?;
            engine.forget_secrets(sources.iter().map(|source| &source.spec));
            Ok(())
        })
        .await
    }

    /// Pauses or resumes the named watch, or the whole schedule. A paused shift is not missed.
    pub fn set_paused(&self, watch: Option<&str>, paused: bool) -> Result<()> {
        self.store().write(|db| match watch {
            Some(name) => pause::set_for(db, db.watch_named(name)?, paused, self.clock().now()),
            None if paused => db.set_paused(true, None),
            None => pause::end(db, self.clock().now()),
        })
    }

    /// Pauses the whole schedule for a while. Returns when that ends.
    pub fn pause_until(&self, later: Later) -> Result<Time> {
        let until = self.time_of(later)?;
        self.store().write(|db| db.set_paused(true, Some(until))).map(|()| until)
    }

    /// Adds a keyword to those that silence a watch's findings.
    pub fn mute(&self, watch: &str, keyword: &str) -> Result<()> {
        self.store().write(|db| {
            let mut watch = db.watch_named(watch)?;
            watch.spec.mute.retain(|known| known != keyword.trim());
            watch.spec.mute.push(keyword.into());
            db.save_watch(&Watch { spec: watch.spec.checked()?, ..watch })
        })
    }

    pub(super) fn time_of(&self, later: Later) -> Result<Time> {
        Ok(self.clock().later(later, self.store().read(|db| db.settings())?.digest_time))
    }
}
