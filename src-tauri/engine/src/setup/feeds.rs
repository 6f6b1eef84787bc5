//! Feeds into and out of OPML files.

use std::path::Path;

use super::sources::{self, Imported};
use super::{status, watches};
use crate::base::{Error, Result};
use crate::context::Context;
use crate::domain::{NewSource, SourceKind, WatchSpec};
use crate::source::opml::{self, Feed, Group};
use crate::source::recognise;
use crate::store::Db;

pub fn import_opml(cx: &Context, path: &Path, into: Option<&str>) -> Result<Imported> {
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
        for (Feed { title, url }, number) in feeds.into_iter().zip(1..) {
            let called = title.as_ref().filter(|it| !it.contains("://"));
            let called =
                called.map_or(format!("{number}"), |it| t!("“{}”", crate::text::clip(it, 100)));
            let source = NewSource { kind: Some(SourceKind::FEED), title, ..NewSource::at(url) };
            let fault = match source.location.is_empty() {
                true => Some(t!("The file gives no address for it.").to_owned()),
                false => recognise(&source).err().map(|it| it.to_string()),
            };
            match fault {
                Some(error) => {
                    imported.refused.push(t!("Feed {} of “{name}”: {error}", called, name, error))
                }
                None => usable.push(source),
            }
        }
        if usable.is_empty() {
            continue;
        }
        imported.note_secrets(&usable);
        let watch = |db: &Db| {
            db.watch_named(&name)
                .map(|it| it.id)
                .or_else(|_| watches::new_watch(cx, db, WatchSpec::named(&name)))
        };
        let added = sources::with_sources(cx, &usable, watch)?;
        (imported.added, imported.known) =
            (imported.added + added, imported.known + usable.len() - added);
        imported.watches.extend((added > 0 && !imported.watches.contains(&name)).then_some(name));
    }
    Ok(imported)
}

/// The feeds of one watch or of all, in a folder for each watch.
pub fn opml(cx: &Context, watch: Option<&str>) -> Result<String> {
    let watches = watch.map_or_else(
        || Ok(status::status(cx)?.watches),
        |name| status::watch(cx, name).map(|it| vec![it]),
    )?;
    let groups = watches.into_iter().map(|watch| {
        let feeds = watch.sources.into_iter().filter(|it| it.spec.kind() == Some(SourceKind::FEED));
        Group {
            name: Some(watch.spec.name),
            feeds: feeds.map(|it| Feed { title: it.title, url: it.name }).collect(),
        }
    });
    Ok(opml::write(&Vec::from_iter(groups.filter(|group| !group.feeds.is_empty()))))
}
