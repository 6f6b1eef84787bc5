//! Adding, editing and removing sources.

use super::{secrets, status};
use crate::answer::standing;
use crate::base::{Error, Guarded, Result, SourceId, WatchId};
use crate::context::Context;
use crate::domain::{NewSource, SourceSpec, WatchedSource};
use crate::scan::request;
use crate::source::{Recognised, goes_on_as, lacks_a_secret, recognise};
use crate::store::Db;

/// What a file of feeds or of watches brought.
#[derive(Clone, Debug, Default, serde::Serialize, ts_rs::TS)]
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
        let lacking = sources.iter().filter(|source| lacks_a_secret(source));
        self.needs_secret.extend(lacking.flat_map(recognise).map(|it| it.name));
    }
}

pub fn source(cx: &Context, watch: &str, location: &str) -> Result<WatchedSource> {
    let (typed, sources) =
        (recognise(&NewSource::at(location)).ok(), status::watch(cx, watch)?.sources);
    let is_typed = |source: &&WatchedSource| {
        typed.as_ref().is_some_and(|it| match it.spec.folder().zip(source.spec.folder()) {
            Some((typed, own)) => own.is_at(&typed.path),
            None => it.name == source.name,
        })
    };
    let is_shown =
        |source: &&WatchedSource| source.name == location || source.settings().location == location;
    let mut found = Vec::from_iter(sources.iter().filter(is_typed));
    if found.is_empty() {
        found.extend(sources.iter().filter(is_shown));
    }
    if found.len() > 1 {
        let whole = typed.as_ref().and_then(|it| it.credentials.as_ref()?.location.as_deref());
        found = by_secret(cx, watch, found, whole)?;
    }
    found.first().copied().cloned().ok_or_else(|| {
        Error::not_found(t!(
            "“{watch}” has no such source. `tidings watch list` shows its sources.",
            watch
        ))
    })
}

/// Those of `sources`, which are all shown alike, that were added as `whole`. Sources that still
/// wait for their secret come next, since nothing tells them apart.
fn by_secret<'a>(
    cx: &Context,
    watch: &str,
    sources: Vec<&'a WatchedSource>,
    whole: Option<&str>,
) -> Result<Vec<&'a WatchedSource>> {
    let kept = |source: &WatchedSource| {
        source
            .spec
            .secret()
            .map_or(Ok(None), |it| request::credentials(cx, it).map(|it| it.location))
    };
    let kept: Vec<_> = sources.iter().map(|source| kept(source)).collect::<Result<_>>()?;
    let with = |wanted: Option<&str>| {
        let same = sources.iter().zip(&kept).filter(|(_, own)| own.as_deref() == wanted);
        Some(Vec::from_iter(same.map(|(source, _)| *source))).filter(|it| !it.is_empty())
    };
    with(whole).or_else(|| with(None)).ok_or_else(|| Error::invalid(t!("Several sources of “{watch}” differ only in their secrets. Give the whole address, with its secret.", watch)))
}

pub async fn edit_source(cx: &Context, id: SourceId, new: NewSource) -> Result<()> {
    with_turn(cx, id, move |cx, watch, old| {
        let Recognised { mut name, mut spec, credentials } =
            secrets::recognise_as(cx, &new, Some(&old))?;
        let goes_on = goes_on_as(&old.spec, &spec);
        match (&mut spec, &old.spec) {
            (SourceSpec::Web(web), SourceSpec::Web(old)) if goes_on => {
                web.kind.clone_from(&old.kind)
            }
            (SourceSpec::Folder(new), SourceSpec::Folder(was)) if new.path == was.path => {
                name.clone_from(&old.name)
            }
            _ => {}
        }
        let spec = secrets::with_secret(cx, spec, credentials)?;
        cx.store().write(|db| match goes_on {
            true => db.edit_source(&old, &name, &spec),
            false => {
                db.remove_source(id).and_then(|()| db.add_source(watch, &name, &spec)).map(drop)
            }
        })
    })
    .await
}

pub async fn remove_source(cx: &Context, id: SourceId) -> Result<()> {
    with_turn(cx, id, move |cx, watch, _| {
        cx.store().write(|db| match db.sources(watch)?.len() {
            1 => Err(Error::conflict(t!(
                "This is the watch's only source. Remove the watch instead."
            ))),
            _ => db.remove_source(id),
        })?;
        standing::mend(cx, &cx.store().read(|db| db.watch(watch))?, &[])
    })
    .await
}

/// Adds the sources that it lacks to the watch that `watch` finds or makes, all or none.
/// Returns how many those were.
pub fn with_sources(
    cx: &Context,
    sources: &[NewSource],
    watch: impl FnOnce(&Db) -> Result<WatchId>,
) -> Result<usize> {
    let mut prepared = Vec::new();
    for Recognised { name, spec, credentials } in
        sources.iter().map(recognise).collect::<Result<Vec<_>>>()?
    {
        prepared.push((name, secrets::with_secret(cx, spec, credentials)?));
    }
    let added = cx.store().write(|db| {
        let watch = watch(db)?;
        let mut known = Vec::from_iter(db.sources(watch)?.into_iter().map(|source| source.spec));
        let had = known.len();
        for ((name, spec), given) in prepared.iter().zip(sources) {
            // An export shows two sources alike that differ only in their secrets.
            let others = if lacks_a_secret(given) { &known[..had] } else { &known[..] };
            if !others.iter().any(|known| known.repeats(spec)) {
                let id = db.add_source(watch, name, spec)?;
                given.title.iter().try_for_each(|title| db.entitle(id, title))?;
                known.push(spec.clone());
            }
        }
        Ok(known.len() - had)
    });
    if added.is_err() {
        secrets::forget_secrets(cx, prepared.iter().map(|(_, spec)| spec));
    }
    added
}

/// Replaces or removes a source while its watch is not running, and then forgets its old secret.
async fn with_turn(
    cx: &Context,
    id: SourceId,
    work: impl FnOnce(&Context, WatchId, WatchedSource) -> Result<()> + Send + 'static,
) -> Result<()> {
    cx.blocking(move |cx| {
        let (watch, _) = cx.store().read(|db| db.source(id))?;
        let _turn = Guarded::Watch(watch).lock(cx.data_dir())?;
        let (_, source) = cx.store().read(|db| db.source(id))?;
        work(cx, watch, source.clone()).map(|()| secrets::forget_secrets(cx, [&source.spec]))
    })
    .await
}
