use serde::Serialize;
use tokio::runtime::Handle;
use ts_rs::TS;

use super::{
    Engine, Error, ErrorCode, NewSource, RecordList, Result, Skipped, SourceId, SourceKind,
    SourceSpec,
};
use crate::scan::{self, Snapshot, Update};
use crate::source::web::{Fetched, Reading};
use crate::source::{Recognised, SourceError};

/// What Tidings would see in a source.
#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct Preview {
    pub source: String,
    pub kind: SourceKind,
    /// What a web source calls itself, or nothing.
    pub title: String,
    /// How many items there are, including those left out of `items`.
    pub total: usize,
    pub items: Vec<PreviewItem>,
    pub skipped: Vec<Skipped>,
    /// The feeds that a page advertises.
    pub feeds: Vec<String>,
    /// The lists of records in JSON, each with a path and an id field to watch it alone by.
    pub lists: Vec<RecordList>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct PreviewItem {
    pub item: String,
    pub title: String,
    pub link: Option<String>,
    pub text: String,
}

impl Engine {
    /// Reads a source as a run would, and stores nothing of it. With `editing`, it is read with
    /// that source's secrets. Fails with [`ErrorCode::Unseen`] where a run would find it unseen.
    pub async fn preview(
        &self,
        source: NewSource,
        editing: Option<SourceId>,
        limit: Option<usize>,
    ) -> Result<Preview> {
        self.blocking(move |engine| {
            let old = editing.map(|id| engine.store().read(|db| db.source(id))).transpose()?;
            let recognised = engine.recognise_as(&source, old.as_ref().map(|(_, old)| old))?;
            let source = recognised.name.clone();
            let (kind, Reading { listing, title, feeds, lists, .. }) = engine
                .read_afresh(recognised)?
                .map_err(|cause| Error::new(ErrorCode::Unseen, cause.to_string()))?;
            let sighting = scan::sight(Snapshot::new(), listing);
            let shown = sighting.updates.into_iter().take(limit.unwrap_or(usize::MAX));
            let items = shown.filter_map(|update| {
                let Update::New(scan::Content { key, marks, document, .. }) = update else {
                    return None;
                };
                Some(PreviewItem {
                    item: key,
                    title: document.title,
                    link: marks.link,
                    text: document.text,
                })
            });
            let (total, items, skipped) = (sighting.items, items.collect(), sighting.skipped);
            Ok(Preview { source, kind, title, total, items, skipped, feeds, lists })
        })
        .await
    }

    fn read_afresh(
        &self,
        source: Recognised,
    ) -> Result<Result<(SourceKind, Reading), SourceError>> {
        let web = match source.spec {
            SourceSpec::Web(web) => web,
            SourceSpec::Folder(folder) => {
                let reading =
                    |listing| (SourceKind::Folder, Reading { listing, ..Reading::default() });
                return Ok(folder.survey().map(|it| reading(it.read(|_| None))));
            }
        };
        self.recall_waits()?;
        let fetched = self.request(&web, source.credentials)?;
        let fetched =
            fetched.and_then(|request| Handle::current().block_on(request.send(self.http())));
        if fetched.is_err() {
            self.store().write(|db| db.add_waits(&self.http().waits()))?;
        }
        Ok(fetched
            .and_then(Fetched::body)
            .and_then(|(kind, body)| Ok((kind.into(), web.read(kind, &body)?))))
    }
}
