//! Fetches the pages in a page's frames, and packs them into its body.

use std::sync::LazyLock;
use std::time::Duration;

use regex::bytes::Regex;
use url::Url;

use super::html::{self, FRAME_DEPTH, Frames, View, in_a_frame, too_many_frames};
use super::{BodyText, Download, refresh};
use crate::base::http::{Failure, Get, Http, SIZE_LIMIT, is_same_site, link};
use crate::domain::{Body, Filters, SourceError, Validators};

/// For all the frames of a page together.
const FRAME_LIMIT: usize = 20;
const TIME_LIMIT: Duration = Duration::from_secs(60);

/// `page`, which `get` ended with at `url`, with its frames. It then has no validators, since a
/// frame may change while the page does not.
pub async fn with_frames(
    http: &Http,
    get: &Get,
    url: &Url,
    page: Download,
    filters: &Filters,
) -> Result<Download, SourceError> {
    // The selectors that choose are for the outer page alone.
    let inner = Filters { drop: filters.drop.clone(), ..Filters::default() };
    let mut gatherer = Gatherer { http, inner: &inner, around: Vec::new(), frames: 0, bytes: 0 };
    let get = Get { conditions: None, ..get.clone() };
    let packed =
        tokio::time::timeout(TIME_LIMIT, gatherer.pack(&get, url, &page.body, filters)).await;
    let Some(packed) = packed.map_err(|_| Failure::TimedOut)?? else { return Ok(page) };
    let has_stray_bytes = BodyText::of(&page.body)?.has_stray_bytes;
    let content_type = Some("text/html; charset=utf-8".into());
    let body = Body { content_type, bytes: packed.into_bytes(), ..page.body };
    Ok(Download { body, validators: Validators::default(), has_stray_bytes })
}

/// Whether a page's stored body lacks what a fetch would now add to it, or put in its place.
pub fn is_incomplete(body: &Body, filters: &Filters) -> bool {
    let lacks_frames = || {
        let text = BodyText::of(body).ok()?.text;
        let (packed, _) = Frames::unpack(&text);
        Some(wanted(body, &body.url, filters).ok()?.iter().any(|it| !packed.0.contains_key(&it.0)))
    };
    refresh::in_page(&body.bytes, &body.url).is_some() || lacks_frames() == Some(true)
}

/// Whether a page at `url` may have a frame from its own site, as far as shows without parsing it.
pub fn may_have_frames(page: &[u8], url: &Url) -> bool {
    static FRAME: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?i-u)<i?frame\s(?:[^>]*\s)?src\s*=\s*["']?([^"'\s>]+)"#)
            .expect("the pattern is valid")
    });
    FRAME.captures_iter(page).any(|it| on_site(url, &String::from_utf8_lossy(&it[1])).is_some())
}

fn on_site(page: &Url, address: &str) -> Option<Url> {
    link::resolve(page, address)
        .filter(|it| is_same_site(page, it) && link::hash(it) != link::hash(page))
}

/// The frames to fetch, each as it is written and as a URL.
fn wanted(body: &Body, url: &Url, filters: &Filters) -> Result<Vec<(String, Url)>, SourceError> {
    if !may_have_frames(&body.bytes, url) {
        return Ok(Vec::new());
    }
    let addresses = SourceError::contain(|| match BodyText::of(body)? {
        page if html::is_page(&page) => View::open(&page.text, filters)?.frame_addresses(),
        _ => Ok(Vec::new()),
    })?;
    let located = addresses.into_iter().filter_map(|it| on_site(url, &it).map(|url| (it, url)));
    Ok(located.filter(|it| !html::is_file(it.1.path())).collect())
}

struct Gatherer<'a> {
    http: &'a Http,
    inner: &'a Filters,
    /// The pages that the one in hand is inside. As in a browser, none is loaded within itself.
    around: Vec<Url>,
    frames: usize,
    bytes: usize,
}

impl Gatherer<'_> {
    /// `None` for a page without frames.
    async fn pack(
        &mut self,
        get: &Get,
        url: &Url,
        body: &Body,
        filters: &Filters,
    ) -> Result<Option<String>, SourceError> {
        let (wanted, mut frames) = (wanted(body, url, filters)?, Frames::default());
        self.around.push(url.clone());
        for (address, frame) in wanted {
            if !frames.0.contains_key(&address) && !self.around.contains(&frame) {
                let get = get.clone().onward(url, frame).await;
                frames.0.insert(address, Box::pin(self.frame(&get)).await.map_err(in_a_frame)?);
            }
        }
        self.around.pop();
        let page = (!frames.0.is_empty()).then(|| BodyText::of(body)).transpose()?;
        Ok(page.map(|page| frames.pack(&page.text)))
    }

    async fn frame(&mut self, get: &Get) -> Result<String, SourceError> {
        self.frames += 1;
        if self.frames > FRAME_LIMIT || self.around.len() > FRAME_DEPTH {
            return Err(too_many_frames());
        }
        let response = refresh::follow(self.http, get).await?;
        let response =
            response.ok_or(SourceError::unreadable(t!("The server sent no content.")))?;
        self.bytes += response.bytes.len();
        if self.bytes > SIZE_LIMIT {
            return Err(too_many_frames());
        }
        let (url, body) = (response.url.clone(), Download::from(response).body);
        // An image or a document in a frame has no text to read.
        if body
            .content_type
            .as_ref()
            .is_some_and(|it| !it.contains("html") && !it.starts_with("text/"))
        {
            return Ok(String::new());
        }
        if let Some(packed) = self.pack(get, &url, &body, self.inner).await? {
            return Ok(packed);
        }
        let page = BodyText::of(&body)?;
        Ok(match html::is_page(&page) {
            true => page.text.into_owned(),
            false => format!("<pre>{}</pre>", quick_xml::escape::escape(&*page.text)),
        })
    }
}
