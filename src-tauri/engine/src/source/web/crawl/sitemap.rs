//! The pages that a site's sitemaps list.

use std::collections::{BTreeMap, HashSet, VecDeque};

use quick_xml::events::Event;
use url::Url;

use super::bounds::{Bounds, identity};
use super::client::Client;
use super::{PAGE_LIMIT, packed, too_many_pages};
use crate::base::decode;
use crate::base::http::{Response, link};
use crate::domain::SourceError;
use crate::source::web::{refusal, success, xml};

/// The most files that an index may lead to.
const SITEMAP_LIMIT: usize = 200;

/// By identity, each page with its `lastmod`.
pub type Listed = BTreeMap<String, (Url, Option<String>)>;

struct Sitemap {
    /// It lists other sitemaps.
    is_an_index: bool,
    entries: Vec<(Url, Option<String>)>,
}

/// `start` is the answer at the source's own address, which may be a sitemap itself. If none lists a page
/// under the path, that answer must be a page.
pub async fn find(
    mut client: Client<'_>,
    start: Response,
) -> Result<(Client<'_>, Listed), SourceError> {
    if let Some(own) = read(&start)? {
        // A sitemap may stand in a folder of its own.
        if !own.is_an_index && own.entries.iter().all(|(url, _)| client.bounds.page(url).is_none())
        {
            client.bounds = client.bounds.whole_host();
        }
        let listed = gather(&client, Some(own), Vec::new()).await?;
        return Ok((client, listed));
    }
    let usual = client.bounds.join("sitemap.xml").into_iter().flatten().map(|url| vec![url]);
    let mut tried = HashSet::new();
    for mut urls in std::iter::once(client.sitemaps()).chain(usual) {
        urls.retain(|url| client.may_ask(url) && tried.insert(url.clone()));
        let listed = gather(&client, None, urls).await?;
        if !listed.is_empty() {
            return Ok((client, listed));
        }
    }
    client.follows_links = true;
    success(start).map(|_| (client, Listed::new()))
}

async fn gather(
    client: &Client<'_>,
    mut next: Option<Sitemap>,
    urls: Vec<Url>,
) -> Result<Listed, SourceError> {
    let (mut listed, mut waiting, mut asked) =
        (Listed::new(), VecDeque::from(urls), HashSet::new());
    loop {
        if let Some(Sitemap { is_an_index, entries }) = next.take() {
            let own = |url: &Url, within: fn(&Bounds, &Url) -> Option<Url>| {
                within(&client.bounds, url).filter(|it| client.may_ask(it))
            };
            for (url, lastmod) in entries {
                match is_an_index {
                    true => waiting.extend(own(&url, Bounds::on_host)),
                    false => listed
                        .extend(own(&url, Bounds::page).map(|it| (identity(&it), (it, lastmod)))),
                }
            }
        }
        if listed.len() > PAGE_LIMIT || asked.len() > SITEMAP_LIMIT {
            return Err(too_many_pages());
        }
        let Some(url) = waiting.pop_front() else { return Ok(listed) };
        if asked.insert(url.clone()) {
            let response = client.ask(&url, None, true).await?;
            if response.status.is_server_error() {
                return Err(refusal(response.status, t!("That was for its sitemap.")));
            }
            next = read(&response)?;
        }
    }
}

/// `None` for anything else, such as the page that some servers have for every address.
fn read(response: &Response) -> Result<Option<Sitemap>, SourceError> {
    let unpacked = response
        .bytes
        .starts_with(b"\x1f\x8b")
        .then(|| packed::inflate(&response.bytes))
        .transpose()?;
    let text = decode(unpacked.as_ref().unwrap_or(&response.bytes), None).text;
    let is_an_index = match xml::root(&text).as_deref().filter(|_| response.status.is_success()) {
        Some("sitemapindex") => true,
        Some("urlset") => false,
        _ => return Ok(None),
    };
    let root = xml::whole_root(&text)
        .map_err(|fault| SourceError::Unreadable(t!("The sitemap {fault}.", fault)))?;
    let (mut reader, mut entries) = (xml::reader(root), Vec::new());
    // An entry's pictures and translations have fields of the same names, one level down.
    let (mut depth, mut value, mut url, mut lastmod) = (0, String::new(), None, None);
    loop {
        match reader.read_event() {
            Ok(Event::Start(_)) => (depth, value) = (depth + 1, String::new()),
            Ok(Event::Text(text)) => value += &text,
            Ok(Event::CData(text)) => value += &text,
            Ok(Event::GeneralRef(name)) => {
                value += &quick_xml::escape::unescape(&format!("&{};", &*name)).unwrap_or_default()
            }
            Ok(Event::End(tag)) => {
                match (depth, tag.local_name().as_ref()) {
                    (3, "loc") => url = link::resolve(&response.url, &value),
                    (3, "lastmod") => lastmod = Some(value.trim().to_owned()),
                    (2, _) => entries.extend(url.take().zip(Some(lastmod.take()))),
                    _ => {}
                }
                depth -= 1;
            }
            Ok(Event::Eof) | Err(_) => return Ok(Some(Sitemap { is_an_index, entries })),
            Ok(_) => {}
        }
    }
}
