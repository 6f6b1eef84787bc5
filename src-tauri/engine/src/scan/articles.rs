//! Gives a search's results the text of their articles.
//!
//! An article is read once, and the snapshot has it from then on. So a site that goes down takes
//! nothing away, and a result that is known costs no request.

use std::collections::{HashMap, HashSet};

use tokio::runtime::Handle;

use super::results;
use crate::base::Result;
use crate::base::http::{Failure, link};
use crate::context::Context;
use crate::domain::{Seen, Snapshot, SourceError, SourceKind, UnreadArticle};
use crate::source::web::article;
use crate::source::{Item, Listing};
use crate::text::Document;

/// How many articles one scan asks for. The rest wait for the next.
const PER_SCAN: usize = 10;

/// How many scans ask for an article before its snippet has to do.
const ATTEMPTS: u32 = 3;

/// What came of reading a listing's articles.
#[derive(Default)]
pub(super) struct Articles {
    /// The links of the results that have gained an article which is no news.
    pub learned: HashSet<String>,
    /// Why an article could not be read.
    pub notes: Vec<String>,
}

/// Puts back into `listing` the articles that the snapshot has.
pub(super) fn keep(cx: &Context, snapshot: &Snapshot, listing: &mut Listing) -> Result<()> {
    let known = by_link(snapshot);
    for item in &mut listing.items {
        let has_article = |seen: &&&Seen| seen.marks.stamp == Some(article::stamp(&item.key));
        if let Some(seen) = known.get(&link::identity(&item.key)).filter(has_article)
            && let Some(stored) = stored(cx, seen)?
        {
            article::put_in(item, stored.text);
        }
    }
    Ok(())
}

/// Reads the articles of new results, and then those that are still `unread`, which it keeps up to
/// date. `snapshot` is `None` before the baseline.
pub(super) fn read(
    cx: &Context,
    snapshot: Option<&Snapshot>,
    listing: &mut Listing,
    unread: &mut Vec<UnreadArticle>,
) -> Result<Articles> {
    snapshot.map_or(Ok(()), |snapshot| keep(cx, snapshot, listing))?;
    let known = snapshot.map(by_link).unwrap_or_default();
    let mut wanted = wanted(listing, &known, std::mem::take(unread), snapshot.is_some());
    *unread = wanted.split_off(wanted.len().min(PER_SCAN));

    let links = Vec::from_iter(wanted.iter().map(|it| it.link.clone()));
    let pages =
        Handle::current().block_on(results::read_each(cx, &links, Some(SourceKind::PAGE)))?;
    let mut articles = Articles::default();
    for (wanted, page) in wanted.into_iter().zip(pages) {
        match page.and_then(|(_, page)| article::text(page)) {
            Ok(text) => {
                let identity = link::identity(&wanted.link);
                let earlier = known.get(&identity).map_or(Ok(None), |seen| stored(cx, seen))?;
                let same =
                    listing.items.iter_mut().filter(|it| link::identity(&it.key) == identity);
                same.for_each(|item| complete(item, earlier.as_ref(), &text));
                listing.grown.push(wanted.link.clone());
                articles.learned.extend((!wanted.is_news).then_some(wanted.link));
            }
            Err(cause) => {
                let note = t!("Only the snippet of {} could be read. {}", wanted.link, cause);
                articles.notes.push(note);
                let attempts = wanted.attempts + 1;
                if attempts < ATTEMPTS && cause != SourceError::Http(Failure::LeadsToLocal) {
                    unread.push(UnreadArticle { attempts, ..wanted });
                }
            }
        }
    }
    Ok(articles)
}

/// The listed results that lack their article, each once: news first, and then the least tried.
fn wanted(
    listing: &Listing,
    known: &HashMap<String, &Seen>,
    unread: Vec<UnreadArticle>,
    is_news: bool,
) -> Vec<UnreadArticle> {
    let mut unread: HashMap<_, _> =
        unread.into_iter().map(|it| (link::identity(&it.link), it)).collect();
    let mut listed = HashSet::new();
    let mut wanted = Vec::from_iter(listing.items.iter().filter_map(|item| {
        let (link, identity) = (item.key.clone(), link::identity(&item.key));
        match listed.insert(identity.clone()) {
            false => None,
            true if known.contains_key(&identity) => {
                unread.remove(&identity).map(|it| UnreadArticle { link, ..it })
            }
            true => Some(UnreadArticle { link, is_news, attempts: 0 }),
        }
    }));
    wanted.sort_by_key(|it| (!it.is_news, it.attempts));
    wanted
}

/// Gives a result its article. What the ledger has from it `earlier` stays, and so does a snippet
/// that says more than the page, as that of a paywalled one may.
fn complete(item: &mut Item, earlier: Option<&Document>, article: &str) {
    let Some(document) = &mut item.document else { return };
    let kept = match earlier {
        Some(earlier) => {
            document.title.clone_from(&earlier.title);
            &earlier.text
        }
        None if document.text.len() > article.len() => &document.text,
        None => "",
    };
    let text = format!("{kept}{article}");
    article::put_in(item, text);
}

fn by_link(snapshot: &Snapshot) -> HashMap<String, &Seen> {
    let linked = snapshot.values().filter_map(|seen| Some((seen.marks.link.as_deref()?, seen)));
    linked.map(|(link, seen)| (link::identity(link), seen)).collect()
}

fn stored(cx: &Context, seen: &Seen) -> Result<Option<Document>> {
    cx.store().read(|db| db.version_of(seen.id)?.map(|version| db.version(version)).transpose())
}
