use super::{Engine, Error, NewAction, NewSource, Result, Target, WatchSpec};
use crate::id::WatchId;
use crate::lock::Guarded;
use crate::schedule::Grid;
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
            return Err(Error::invalid("A watch needs at least one source."));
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
        let save = |db: &Db, mut watch: Watch, was_paused: bool| {
            if was_paused && !paused {
                watch.grid.resume(self.clock().now());
            }
            db.save_watch(&watch)
        };
        self.store().write(|db| match watch {
            Some(name) => {
                let watch = db.watch_named(name)?;
                save(db, Watch { paused, ..watch.clone() }, watch.paused)
            }
            None => {
                let was_paused = db.app()?.paused;
                db.set_paused(paused)?;
                db.watches()?.into_iter().try_for_each(|watch| save(db, watch, was_paused))
            }
        })
    }
}
