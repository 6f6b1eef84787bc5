use std::path::Path;

use super::{
    Engine, Error, NewSource, Result, Source, SourceId, SourceKind, SourceSpec, WatchSpec,
};
use crate::id::WatchId;
use crate::lock::Guarded;
use crate::secret::Secret;
use crate::source::opml::{self, Group};
use crate::source::web::{Credentials, Request, Web};
use crate::source::{Recognised, SourceError};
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
}

impl Engine {
    /// Adds sources to a watch. Its next run takes their baseline.
    pub fn add_sources(&self, watch: &str, sources: &[NewSource]) -> Result<()> {
        self.with_sources(sources, |db| Ok(db.watch_named(watch)?.id)).map(drop)
    }

    /// The watch's source at `location`, which may be spelled as when it was added or as it is shown.
    pub fn source(&self, watch: &str, location: &str) -> Result<Source> {
        let typed = NewSource::at(location).recognise().ok();
        let is_it = |source: &Source| {
            let is_typed = |it: &Recognised| {
                it.name == source.name
                    || it
                        .spec
                        .folder()
                        .is_some_and(|f| source.spec.folder().is_some_and(|own| own.path == f.path))
            };
            source.name == location || typed.as_ref().is_some_and(is_typed)
        };
        self.watch(watch)?.sources.into_iter().find(is_it).ok_or_else(|| {
            Error::not_found(t!(
                "“{watch}” has no such source. `tidings watch list` shows its sources.",
                watch
            ))
        })
    }

    /// New filters or headers keep the source's history, and what they bring in or leave out is not
    /// news. Another location or kind makes it another source.
    pub async fn edit_source(&self, id: SourceId, new: NewSource) -> Result<()> {
        self.with_turn(id, move |engine, watch, old| {
            let Recognised { name, mut spec, credentials } =
                engine.recognise_as(&new, Some(&old))?;
            let is_same =
                name == old.name && (spec.kind() == old.spec.kind() || spec.kind().is_none());
            if let (SourceSpec::Web(web), Some(old)) =
                (&mut spec, old.spec.web().filter(|_| is_same))
            {
                web.kind = old.kind;
            }
            let spec = engine.with_secret(spec, credentials)?;
            engine.store().write(|db| match is_same {
                true => db.edit_source(id, &spec),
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

    /// As an edit of `old`, the source keeps the secrets that the user could not see to type again.
    pub(super) fn recognise_as(&self, new: &NewSource, old: Option<&Source>) -> Result<Recognised> {
        let mut recognised = new.recognise()?;
        let secret =
            old.filter(|old| old.name == new.location.trim()).and_then(|old| old.spec.secret());
        if let (Some(secret), SourceSpec::Web(web)) = (secret, &mut recognised.spec) {
            recognised.credentials = match (&new.headers, self.credentials(secret)) {
                (Some(headers), kept) => kept.unwrap_or_default().with_headers(headers)?,
                (None, kept) => Some(kept?),
            };
            web.headers =
                recognised.credentials.iter().flat_map(Credentials::header_names).collect();
        }
        Ok(recognised)
    }

    /// The request for a web source, or why there can be none. `given` stands in for its secret.
    pub(crate) fn request(
        &self,
        web: &Web,
        given: Option<Credentials>,
    ) -> Result<Result<Request, SourceError>> {
        let settings = self.store().read(|db| db.settings())?;
        let credentials =
            web.secret.as_ref().map_or(Ok(given.unwrap_or_default()), |it| self.credentials(it));
        let request = |credentials| web.request(&credentials, &settings, self.data_dir());
        Ok(credentials.map_err(SourceError::unreadable).and_then(request))
    }

    pub(super) fn forget_secrets<'a>(&self, specs: impl IntoIterator<Item = &'a SourceSpec>) {
        specs.into_iter().filter_map(SourceSpec::secret).for_each(|it| it.forget(self.data_dir()));
    }

    fn credentials(&self, secret: &Secret) -> Result<Credentials> {
        serde_json::from_str(&secret.reveal(self.data_dir())?).map_err(|_| {
            Error::invalid(t!("The source's password or headers are damaged. Enter them again."))
        })
    }

    fn with_secret(
        &self,
        mut spec: SourceSpec,
        credentials: Option<Credentials>,
    ) -> Result<SourceSpec> {
        if let (SourceSpec::Web(web), Some(credentials)) = (&mut spec, credentials) {
            web.secret =
                Some(Secret::keep(self.data_dir(), &serde_json::json!(credentials).to_string())?);
        }
        Ok(spec)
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
