//! What Tidings would see in a source, before it is added.

use serde::Serialize;
use tokio::runtime::Handle;
use ts_rs::TS;

use super::effect::Sample;
use super::secrets;
use crate::base::{Error, ErrorCode, Result, SourceId};
use crate::context::Context;
use crate::domain::{
    Content, NewSource, NotRead, Skipped, Snapshot, SourceError, SourceKind, SourceSpec, Update,
};
use crate::scan::{self, request};
use crate::source::web::{self, Fetched, PageRegion};
use crate::source::{Listing, Reading, Recognised, RecordList, folder};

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
    /// A folder's files of other kinds.
    pub not_read: NotRead,
    /// What else is worth knowing, such as that those are not read.
    pub notes: Vec<String>,
    /// The parts of a page that can be kept.
    pub regions: Vec<PageRegion>,
    /// The feeds that a page advertises.
    pub feeds: Vec<String>,
    /// The lists of records in JSON, each with a path and an id field to watch it alone by.
    pub lists: Vec<RecordList>,
    /// Statements to try an intent on, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub sample: Option<Sample>,
}

/// One look at a source, and what only a preview wants of it.
struct Look {
    kind: SourceKind,
    reading: Reading,
    regions: Vec<PageRegion>,
    /// How many pages of a site have been found and not read.
    waiting: usize,
}

impl Look {
    fn of(kind: SourceKind, listing: Listing) -> Self {
        Self {
            kind,
            reading: Reading { listing, ..Reading::default() },
            regions: Vec::new(),
            waiting: 0,
        }
    }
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
        let Look { kind, reading, regions, waiting } = read_afresh(cx, recognised)?
            .map_err(|cause| Error::new(ErrorCode::Unseen, cause.to_string()))?;
        let Reading { listing, title, feeds, lists, .. } = reading;
        let not_read = listing.not_read.clone();
        let glimpse = (waiting > 0).then(|| {
            t!("These are its first pages. A run reads the rest, and may find more.").into()
        });
        let notes = not_read.sentence().into_iter().chain(glimpse).collect();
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
        let (total, skipped) = (sighting.items + waiting, sighting.skipped);
        Ok(Preview {
            source,
            kind,
            title,
            total,
            items,
            skipped,
            not_read,
            notes,
            regions,
            feeds,
            lists,
            sample,
        })
    })
    .await
}

pub async fn keeping_regions(
    cx: &Context,
    mut source: NewSource,
    editing: Option<SourceId>,
    numbers: &[usize],
) -> Result<NewSource> {
    if numbers.is_empty() {
        return Ok(source);
    }
    source.filters.keep = None;
    let regions = preview(cx, source.clone(), editing, Some(0), false).await?.regions;
    let selector = |&number: &usize| {
        let region = number.checked_sub(1).and_then(|at| regions.get(at));
        region.map(|it| it.selector.as_str()).ok_or_else(|| {
            Error::invalid(t!(
                "The page has no region {number}. `tidings preview` lists its regions.",
                number
            ))
        })
    };
    source.filters.keep =
        Some(numbers.iter().map(selector).collect::<Result<Vec<_>>>()?.join(", "));
    Ok(source)
}

fn read_afresh(cx: &Context, source: Recognised) -> Result<Result<Look, SourceError>> {
    let web = match source.spec {
        SourceSpec::Web(web) => web,
        SourceSpec::Folder(folder) => {
            let listing = folder::survey(&folder).map(|it| it.read(|_| None, &<_>::default()));
            return Ok(listing.map(|it| Look::of(SourceKind::FOLDER, it)));
        }
    };
    cx.recall_waits()?;
    let fetched = request::request(cx, &web, source.credentials)?;
    let fetched = fetched.and_then(|request| Handle::current().block_on(request.send(cx.http())));
    if fetched.is_err() {
        cx.store().write(|db| db.add_waits(&cx.http().waits()))?;
    }
    Ok(fetched.and_then(|fetched| match (fetched, web.kind.clone()) {
        (Fetched::Toured(mut tour), Some(kind)) => {
            Ok(Look { waiting: tour.waiting, ..Look::of(kind, tour.listing()) })
        }
        (fetched, _) => {
            let (source, body) = fetched.body()?;
            let (kind, reading) = (source.about().kind(), web::read(source, &web, &body)?);
            let regions =
                if kind == SourceKind::PAGE { web::regions(&web, &body)? } else { Vec::new() };
            Ok(Look { kind, reading, regions, waiting: 0 })
        }
    }))
}
