use std::path::Path;

use super::{
    Engine, Error, NewSource, Result, Source, SourceId, SourceKind, SourceSpec, WatchSpec,
};
use crate::id::WatchId;
use crate::lock::Guarded;
use crate::source::Recognised;
use crate::source::opml::{self, Group};
use crate::store::Db;

/// What a file of feeds or of watches brought.
#[derive(Clone, Debug, Default, serde::Serialize, ts_rs::TS)]
#[non_exhaustive]
pub struct Imported {
    /// The watches that were made, or got a feed.
    pub watches: Vec<String>,
    pub added: usize,
    /// Those that were there already.
    pub known: usize,
    /// Why each of the others was left out.
    pub refused: Vec<String>,
    /// The sources that are not asked until the user has entered their secret, which no export has.
    pub needs_secret: Vec<String>,
}

impl Imported {
    pub(super) fn note_secrets(&mut self, sources: &[NewSource]) {
        let lacking = sources.iter().filter(|source| source.lacks_a_secret());
        self.needs_secret.extend(lacking.flat_map(NewSource::recognise).map(|it| it.name));
    }
}

impl Engine {
    /// Adds sources to a watch. Its next run takes their baseline.
    pub fn add_sources(&self, watch: &str, sources: &[NewSource]) -> Result<()> {
        self.with_sources(sources, |db| Ok(db.watch_named(watch)?.id)).map(drop)
    }

    /// The watch's source at `location`, which may be spelled as when it was added or as it is shown.
    pub fn source(&self, watch: &str, location: &str) -> Result<Source> {
        let (typed, sources) =
            (NewSource::at(location).recognise().ok(), self.watch(watch)?.sources);
        let is_typed = |source: &&Source| {
            typed.as_ref().is_some_and(|it| match it.spec.folder().zip(source.spec.folder()) {
                Some((typed, own)) => typed.path == own.path,
                None => it.name == source.name,
            })
        };
        let is_shown =
            |source: &&Source| source.name == location || source.settings().location == location;
        sources.iter().find(is_typed).or(sources.iter().find(is_shown)).cloned().ok_or_else(|| {
            Error::not_found(t!(
                "“{watch}” has no such source. `tidings watch list` shows its sources.",
                watch
            ))
        })
    }

    /// The source keeps its history, and only what new filters bring in or leave out is not news. That
    /// also holds for a folder that has moved, and for a new address on the same site. Another site
    /// or kind makes it another source.
    pub async fn edit_source(&self, id: SourceId, new: NewSource) -> Result<()> {
        self.with_turn(id, move |engine, watch, old| {
            let Recognised { mut name, mut spec, credentials } =
                engine.recognise_as(&new, Some(&old))?;
            let goes_on = old.spec.goes_on_as(&spec);
            match (&mut spec, &old.spec) {
                (SourceSpec::Web(web), SourceSpec::Web(old)) if goes_on => web.kind = old.kind,
                (SourceSpec::Folder(new), SourceSpec::Folder(was)) if new.path == was.path => {
                    name.clone_from(&old.name)
                }
                _ => {}
            }
            let spec = engine.with_secret(spec, credentials)?;
            engine.store().write(|db| match goes_on {
                true => db.edit_source(&old, &name, &spec),
                false => db.remove_source(id).and_then(|()| db.add_source(watch, &name, &spec)),
            })
        })
        .await
    }

    /// The claims that only this source made are withdrawn without a word. Their history stays.
    pub async fn remove_source(&self, id: SourceId) -> Result<()> {
        self.with_turn(id, move |engine, watch, _| {
            engine.store().write(|db| match db.sources(watch)?.len() {
                1 => Err(Error::conflict(t!(
                    "This is the watch's only source. Remove the watch instead."
                ))),
                _ => db.remove_source(id),
            })
        })
        .await
    }

    /// Adds the feeds of an OPML file to the watch `into`, or else to a watch for each of its
    /// folders. Watches are made as needed.
    pub fn import_opml(&self, path: &Path, into: Option<&str>) -> Result<Imported> {
        let bytes = std::fs::read(path).map_err(|cause| Error::io("read", path, cause))?;
        let groups = opml::read(&bytes)
            .and_then(|it| if it.is_empty() { Err(t!("lists no feed").into()) } else { Ok(it) });
        let groups = groups.map_err(|cause| Error::invalid(t!("{} {}.", path.display(), cause)))?;
        let mut imported = Imported::default();
        for Group { name, feeds } in groups {
            let name = into.map_or_else(
                || crate::text::clip(name.as_deref().unwrap_or(t!("Feeds")), 100),
                str::to_owned,
            );
            let mut usable = Vec::new();
            for (at, feed) in feeds.into_iter().enumerate() {
                let source = NewSource { kind: Some(SourceKind::Feed), ..NewSource::at(feed) };
                match source.recognise() {
                    Ok(_) => usable.push(source),
                    Err(error) => imported.refused.push(t!(
                        "Feed {} of “{name}”: {error}",
                        at + 1,
                        name,
                        error
                    )),
                }
            }
            if usable.is_empty() {
                continue;
            }
            imported.note_secrets(&usable);
            let watch = |db: &Db| {
                db.watch_named(&name)
                    .map(|it| it.id)
                    .or_else(|_| self.new_watch(db, WatchSpec::named(&name)))
            };
            let added = self.with_sources(&usable, watch)?;
            (imported.added, imported.known) =
                (imported.added + added, imported.known + usable.len() - added);
            imported
                .watches
                .extend((added > 0 && !imported.watches.contains(&name)).then_some(name));
        }
        Ok(imported)
    }

    /// The feeds of one watch or of all, in a folder for each watch.
    pub(super) fn opml(&self, watch: Option<&str>) -> Result<String> {
        let watches = watch.map_or_else(
            || Ok(self.status()?.watches),
            |name| self.watch(name).map(|it| vec![it]),
        )?;
        let groups = watches.into_iter().map(|watch| {
            let feeds =
                watch.sources.into_iter().filter(|it| it.spec.kind() == Some(SourceKind::Feed));
            Group { name: Some(watch.spec.name), feeds: feeds.map(|source| source.name).collect() }
        });
        Ok(opml::write(&Vec::from_iter(groups.filter(|group| !group.feeds.is_empty()))))
    }

    /// Adds the sources that it lacks to the watch that `watch` finds or makes, all or none.
    /// Returns how many those were.
    pub(super) fn with_sources(
        &self,
        sources: &[NewSource],
        watch: impl FnOnce(&Db) -> Result<WatchId>,
    ) -> Result<usize> {
        let mut prepared = Vec::new();
        for Recognised { name, spec, credentials } in
            sources.iter().map(NewSource::recognise).collect::<Result<Vec<_>>>()?
        {
            prepared.push((name, self.with_secret(spec, credentials)?));
        }
        let added = self.store().write(|db| {
            let watch = watch(db)?;
            let mut known =
                Vec::from_iter(db.sources(watch)?.into_iter().map(|source| source.spec));
            let had = known.len();
            for (name, spec) in &prepared {
                if !known.iter().any(|known| known.repeats(spec)) {
                    db.add_source(watch, name, spec)?;
                    known.push(spec.clone());
                }
            }
            Ok(known.len() - had)
        });
        if added.is_err() {
            self.forget_secrets(prepared.iter().map(|(_, spec)| spec));
        }
        added
    }

    /// Replaces or removes a source while its watch is not running, and then forgets its old secret.
    async fn with_turn(
        &self,
        id: SourceId,
        work: impl FnOnce(&Self, WatchId, Source) -> Result<()> + Send + 'static,
    ) -> Result<()> {
        self.blocking(move |engine| {
            let (watch, _) = engine.store().read(|db| db.source(id))?;
            let _turn = Guarded::Watch(watch).lock(engine.data_dir())?;
            let (_, source) = engine.store().read(|db| db.source(id))?;
            work(engine, watch, source.clone()).map(|()| engine.forget_secrets([&source.spec]))
        })
        .await
    }
}
