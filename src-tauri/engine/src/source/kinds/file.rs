//! Any other file at an address, such as an installer. It is known by where the address ends up and
//! by its hash, so a "latest" link that moves to a new version is told.

use percent_encoding::percent_decode_str;
use reqwest::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use serde::{Deserialize, Serialize};

use crate::base::http::{Digest, Get, Http, Intake, is_for_text, link};
use crate::domain::{Body, SourceError, Web};
use crate::source::kind::ANYTHING;
use crate::source::web::{BodyText, Download, Request, html, is_random, refresh};
use crate::source::{About, Fetching, Fit, Item, Listing, Reading, Source};
use crate::text::{Block, Document, ItemKind, Margin, Region, clip};

/// The most characters of a file's name or path.
const NAME_LIMIT: usize = 300;

pub struct File;

/// All that is kept of the file, in the place of its body.
#[derive(Serialize, Deserialize)]
struct Description {
    /// As the server says to save it.
    name: Option<String>,
    digest: Digest,
}

impl Source for File {
    fn about(&self) -> About {
        About { may_flip: true, ..About::new("file", t!("File")) }
    }

    /// Text in an encoding that is not declared is no file, and its error says so.
    fn is_in_file(&self, body: &Body) -> Fit {
        let media = body.media_type();
        let is_unnamed = media.is_empty() || media.ends_with("/octet-stream");
        let may_be = !is_for_text(&media) && (!is_unnamed || body.bytes.contains(&0));
        Fit::Indirect
            .when(may_be && !body.bytes.trim_ascii().is_empty() && BodyText::of(body).is_err())
    }

    fn fetch<'a>(&self, request: &'a Request, http: &'a Http) -> Fetching<'a> {
        Box::pin(fetch(http, Get { intake: Intake::Digest, ..request.accepting(ANYTHING) }))
    }

    fn read(&self, body: &Body, web: &Web) -> Result<Reading, SourceError> {
        let Description { name, digest } =
            serde_json::from_slice(&body.bytes).map_err(SourceError::unreadable)?;
        // Mirrors take turns, and a signed address differs each time. Neither makes another file.
        let path = percent_decode_str(body.url.path()).decode_utf8_lossy();
        let (own, last) = path.rsplit_once('/').unwrap_or_default();
        let steps =
            own.split('/').filter(|step| !is_random(step)).chain([name.as_deref().unwrap_or(last)]);
        let path = clip(&Vec::from_iter(steps).join("/"), NAME_LIMIT);
        let lines = [
            format!("File: {path}"),
            format!("Size: {} bytes", digest.length),
            format!("SHA-256: {}", digest.sha256),
        ];
        let text = lines.iter().map(|line| Block::Paragraph.line(line)).collect();
        let host = Margin::new(Region::Metadata, "server", link::host(&body.url));
        let document = Some(Document::untitled(ItemKind::File, text).with_margins(vec![host]));
        let (key, link) = (web.url.clone(), Some(web.url.clone()));
        let items = vec![Item { key, link, document, ..Item::default() }];
        Ok(Reading {
            listing: Listing { items, complete: true, ..Listing::default() },
            ..Reading::default()
        })
    }
}

async fn fetch(http: &Http, get: Get) -> Result<Option<Download>, SourceError> {
    let Some(mut response) = refresh::follow(http, &get).await? else { return Ok(None) };
    if response.header(CONTENT_TYPE).is_some_and(|it| it.contains("html")) {
        return Err(html::in_place_of(t!("the file"), &response.text()));
    }
    let digest = response.digest.take().unwrap_or_else(|| Digest::of(&response.bytes));
    if digest.length == 0 {
        return Err(SourceError::unreadable(t!("The answer is blank.")));
    }
    // The header has the form of a media type's parameters.
    let disposition = response
        .header(CONTENT_DISPOSITION)
        .and_then(|it| format!("x/{it}").parse::<mime::Mime>().ok());
    let name = disposition.and_then(|it| Some(it.get_param("filename")?.to_string()));
    let mut download = Download::from(response);
    download.body.url.set_query(None);
    download.body.content_type = None;
    download.body.bytes = serde_json::json!(Description { name, digest }).to_string().into();
    Ok(Some(download))
}
