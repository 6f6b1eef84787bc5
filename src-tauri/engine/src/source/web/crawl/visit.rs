//! One request for one page of a site.

use reqwest::StatusCode;
use reqwest::header::LOCATION;
use url::Url;

use super::bounds::identity;
use super::client::Client;
use super::packed::pack;
use crate::base::http::{Failure, Response, link};
use crate::base::short_hash;
use crate::domain::{Body, PackedBody, SitePage, SourceError, Validators};
use crate::source::web::{self, BodyText, html, refresh, refusal, success};
use crate::text::Document;

/// How often a page may be sent on to another spelling of its own address.
const HOP_LIMIT: usize = 3;

pub enum Visit {
    Same,
    Read {
        document: Document,
        body: PackedBody,
        links: Vec<Url>,
    },
    /// To another page of the site.
    Moved(Url),
    /// The server has no such page.
    Missing(SourceError),
    /// It is a file, or has moved out of the site.
    NoPage,
}

/// Returns the page as it is to be remembered, if it still is one.
pub async fn visit(
    client: &Client<'_>,
    mut page: SitePage,
    is_thorough: bool,
) -> Result<(SitePage, Visit), SourceError> {
    for _ in 0..HOP_LIMIT {
        let conditions = page.validators.conditions().filter(|_| !is_thorough);
        let response = client.ask(&page.url, conditions, false).await?;
        let visit = match (response.status, leads_to(&response).map(|it| client.bounds.page(&it))) {
            (_, Some(Some(to))) if identity(&to) == identity(&page.url) => {
                // Its body is kept under its address.
                page = SitePage {
                    url: to,
                    hashes: page.hashes.map(|[_, it]| [0, it]),
                    validators: <_>::default(),
                    ..page
                };
                continue;
            }
            (_, Some(Some(to))) => Visit::Moved(to),
            (StatusCode::MOVED_PERMANENTLY | StatusCode::PERMANENT_REDIRECT, Some(None)) => {
                Visit::NoPage
            }
            (_, Some(None)) if page.hashes.is_none() => Visit::NoPage,
            (_, Some(None)) => {
                return Err(SourceError::unreadable(t!(
                    "It leads out of the site for now, as to a login."
                )));
            }
            (StatusCode::NOT_MODIFIED, None) if page.hashes.is_some() => Visit::Same,
            (status @ (StatusCode::NOT_FOUND | StatusCode::GONE), None) => {
                Visit::Missing(refusal(status, t!("The sitemap still lists it.")))
            }
            (_, None) => read(client, &mut page, success(response)?)?,
        };
        return Ok((page, visit));
    }
    Err(Failure::RedirectLoop.into())
}

fn leads_to(response: &Response) -> Option<Url> {
    match response.header(LOCATION).filter(|_| response.status.is_redirection()) {
        Some(location) => link::resolve(&response.url, location),
        None => refresh::in_page(&response.bytes, &response.url),
    }
}

fn read(client: &Client, page: &mut SitePage, response: Response) -> Result<Visit, SourceError> {
    page.validators = Validators::of(&response);
    let body = Body { url: page.url.clone(), ..web::Download::from(response).body };
    let (hash, media) = (body.hash(), body.media_type());
    if page.hashes.is_some_and(|[known, _]| known == hash) {
        return Ok(Visit::Same);
    }
    if !["", "text/html", "application/xhtml+xml", "text/plain", "text/markdown"]
        .contains(&media.as_str())
    {
        return Ok(Visit::NoPage);
    }
    let item = web::read(client.kind, &client.web, &body)?.listing.items.pop();
    let document = item.and_then(|it| it.document).ok_or_else(SourceError::bug)?;
    page.hashes = Some([hash, short_hash([document.text.as_str()])]);
    let links = if client.follows_links {
        SourceError::contain(|| links(client, &body))?
    } else {
        Vec::new()
    };
    Ok(Visit::Read { document, body: pack(&body)?, links })
}

fn links(client: &Client, body: &Body) -> Result<Vec<Url>, SourceError> {
    let dom = html::parse(&BodyText::of(body)?.text)?;
    let base = dom.select_single("base").attr("href").and_then(|it| link::resolve(&body.url, &it));
    let found = dom.select("a[href], area[href], frame[src]");
    let hrefs = found.nodes().iter().filter_map(|it| it.attr("href").or_else(|| it.attr("src")));
    Ok(hrefs
        .filter_map(|it| {
            client.bounds.link(&link::resolve(base.as_ref().unwrap_or(&body.url), &it)?)
        })
        .collect())
}
