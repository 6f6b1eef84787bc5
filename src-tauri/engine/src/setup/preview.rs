//! What Tidings would see in a source, before it is added.

use serde::Serialize;
use tokio::runtime::Handle;
use ts_rs::TS;

use super::effect::Sample;
use super::secrets;
use crate::base::{Error, ErrorCode, Result, SourceId};
use crate::context::Context;
use crate::domain::{
    Content, NewSource, Skipped, Snapshot, SourceError, SourceKind, SourceSpec, Update,
};
use crate::scan::{self, request};
use crate::source::web::{self, Fetched};
use crate::source::{Reading, Recognised, RecordList, folder};

/// What Tidings would see in a source.
#[derive(Clone, Debug, Serialize, TS)]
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
    /// Statements to try an intent on, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub sample: Option<Sample>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct PreviewItem {
    pub item: String,
    pub title: String,
    pub link: Option<String>,
    pub text: String,
}

pub async fn preview(
    cx: &Context,
    source: NewSource,
    editing: Option<SourceId>,
    limit: Option<usize>,
    with_sample: bool,
) -> Result<Preview> {
    cx.blocking(move |cx| {
        let old = editing.map(|id| cx.store().read(|db| db.source(id))).transpose()?;
        let recognised = secrets::recognise_as(cx, &source, old.as_ref().map(|(_, old)| old))?;
        let source = recognised.name.clone();
        let (kind, Reading { listing, title, feeds, lists, .. }) = read_afresh(cx, recognised)?
            .map_err(|cause| Error::new(ErrorCode::Unseen, cause.to_string()))?;
        let sighting = scan::sight(Snapshot::new(), listing);
        let contents = Vec::from_iter(sighting.updates.iter().filter_map(|update| match update {
            Update::New(content) => Some(content),
            _ => None,
        }));
        let show = |Content { key, marks, document, .. }: &&Content| PreviewItem {
            item: key.clone(),
            title: document.title.clone(),
            link: marks.link.clone(),
            text: document.text.clone(),
        };
        let items = contents.iter().take(limit.unwrap_or(usize::MAX)).map(show).collect();
        let sample = with_sample.then(|| Sample::of_items(&contents));
        let (total, skipped) = (sighting.items, sighting.skipped);
        Ok(Preview { source, kind, title, total, items, skipped, feeds, lists, sample })
    })
    .await
}

fn read_afresh(
    cx: &Context,
    source: Recognised,
) -> Result<Result<(SourceKind, Reading), SourceError>> {
    let web = match source.spec {
        SourceSpec::Web(web) => web,
        SourceSpec::Folder(folder) => {
            let reading = |listing| (SourceKind::FOLDER, Reading { listing, ..Reading::default() });
            return Ok(folder::survey(&folder).map(|it| reading(it.read(|_| None))));
        }
    };
    cx.recall_waits()?;
    let fetched = request::request(cx, &web, source.credentials)?;
    let fetched = fetched.and_then(|request| Handle::current().block_on(request.send(cx.http())));
    if fetched.is_err() {
        cx.store().write(|db| db.add_waits(&cx.http().waits()))?;
    }
    Ok(fetched
        .and_then(Fetched::body)
        .and_then(|(kind, body)| Ok((kind.about().kind(), web::read(kind, &web, &body)?))))
}
