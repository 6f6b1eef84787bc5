//! A repository's releases or, while it has none, its tags, from GitHub's API: a window of the newest.

use reqwest::header::LINK;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use url::Url;

use crate::base::http::{Get, Http, Response, link};
use crate::base::{Time, short_hash};
use crate::domain::{Body, SourceError, Web};
use crate::source::web::{BodyText, Download, Request, if_modified, success};
use crate::source::{About, Fetching, Item, Listing, Reading, Source};
use crate::text::{Document, ItemKind, Margin, Region, clip};

/// Without a token, GitHub allows 60 requests an hour.
const PAGE_LIMIT: usize = 3;

pub struct Releases;

impl Source for Releases {
    fn about(&self) -> About {
        About {
            accept: "application/vnd.github+json",
            // Another repository has the same tags.
            can_move: false,
            needs_known_address: true,
            ..About::new("releases", t!("Releases"))
        }
    }

    fn is_at(&self, url: &Url) -> bool {
        endpoint(url).is_some()
    }

    fn fetch<'a>(&self, request: &'a Request, http: &'a Http) -> Fetching<'a> {
        Box::pin(fetch(http, request.accepting(self.about().accept)))
    }

    fn read(&self, body: &Body, web: &Web) -> Result<Reading, SourceError> {
        read(&web.url, &BodyText::of(body)?)
    }
}

/// The fields that matter. Download counts, which always move, are not among them.
#[derive(Default, Serialize, Deserialize)]
struct Release {
    tag_name: String,
    name: Option<String>,
    body: Option<String>,
    #[serde(default)]
    draft: bool,
    #[serde(default)]
    prerelease: bool,
    html_url: Option<String>,
    published_at: Option<Time>,
    #[serde(default)]
    is_only_a_tag: bool,
    target_commitish: Option<String>,
    author: Option<Author>,
    #[serde(default)]
    assets: Vec<Asset>,
}

#[derive(Serialize, Deserialize)]
struct Author {
    login: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Asset {
    name: Option<String>,
}

impl Release {
    /// Assets are not content, because they go on arriving after their release has been told.
    fn margins(&self) -> Vec<Margin> {
        let assets = self.assets.iter().map(|it| (Region::Metadata, "assets", it.name.clone()));
        let others = [
            (Region::Metadata, "author", self.author.as_ref().and_then(|it| it.login.clone())),
            (Region::Bookkeeping, "target_commitish", self.target_commitish.clone()),
            (Region::Bookkeeping, "html_url", self.html_url.clone()),
            (Region::Clock, "published_at", self.published_at.map(|it| it.to_rfc3339())),
        ];
        let margin =
            |(region, place, text): (_, _, Option<_>)| Some(Margin::new(region, place, text?));
        assets.chain(others).filter_map(margin).collect()
    }

    /// All that a draft says. It is news only once it is published.
    fn into_draft(self) -> impl Iterator<Item = Margin> {
        let place = format!("draft {}", self.tag_name);
        let texts = [Some(self.tag_name), self.name, self.body].into_iter().flatten();
        texts.map(move |text| Margin::new(Region::Markup, &place, clip(&text, usize::MAX)))
    }
}

#[derive(Deserialize)]
struct Tag {
    name: String,
}

/// The API's URL for a repository or its releases page. The API's own URL, on any host, is itself.
fn endpoint(url: &Url) -> Option<Url> {
    let steps = Vec::from_iter(url.path_segments()?.filter(|step| !step.is_empty()));
    match (url.host_str()?.trim_start_matches("www."), &steps[..]) {
        (_, [.., "repos", _, _, "releases"]) => Some(url.clone()),
        ("github.com", [owner, repository] | [owner, repository, "releases"])
            if !is_site_section(owner) =>
        {
            let repository = repository.trim_end_matches(".git");
            format!("https://api.github.com/repos/{owner}/{repository}/releases").parse().ok()
        }
        _ => None,
    }
}

fn is_site_section(name: &str) -> bool {
    "about features pricing enterprise security solutions topics trending orgs advisories marketplace sponsors"
        .split(' ')
        .any(|section| section == name)
}

/// The releases as one body, or `None` for "not modified".
async fn fetch(http: &Http, mut get: Get) -> Result<Option<Download>, SourceError> {
    get.url = endpoint(&get.url).unwrap_or(get.url);
    let Some(mut listed) = list::<Release>(http, &get).await? else { return Ok(None) };
    if listed.entries.iter().all(|release| release.draft) {
        if let Ok(mut steps) = get.url.path_segments_mut() {
            steps.pop_if_empty().pop().push("tags");
        }
        let Some(Listed { entries, first }) = list::<Tag>(http, &get).await? else {
            return Ok(None);
        };
        let entries = entries.into_iter().map(|tag| tag.into_release(&get.url)).collect();
        listed = Listed { entries, first };
    }
    let bytes = serde_json::to_vec(&listed.entries).map_err(SourceError::unreadable)?;
    let body = Body { content_type: None, bytes, ..listed.first.body };
    Ok(Some(Download { body, ..listed.first }))
}

/// The entries of the first few pages of a list.
struct Listed<T> {
    entries: Vec<T>,
    /// The first page, which stands for them all.
    first: Download,
}

async fn list<T: DeserializeOwned>(
    http: &Http,
    get: &Get,
) -> Result<Option<Listed<T>>, SourceError> {
    let Some(first) = if_modified(http.get(get).await?, get)? else { return Ok(None) };
    let (mut next, first) = (next_page(&first), Download::from(first));
    let (mut entries, mut has_stray_bytes) = (Vec::new(), false);
    let mut take_in = |page: &Download| {
        let text = BodyText::of(&page.body)?;
        has_stray_bytes |= text.has_stray_bytes;
        parse(&text).map(|found| entries.extend::<Vec<T>>(found))
    };
    take_in(&first)?;
    for _ in 1..PAGE_LIMIT {
        let Some(url) = next.filter(|url| url.origin() == get.url.origin()) else { break };
        let page = success(http.get(&Get { url, conditions: None, ..get.clone() }).await?)?;
        next = next_page(&page);
        take_in(&page.into())?;
    }
    Ok(Some(Listed { entries, first: Download { has_stray_bytes, ..first } }))
}

impl Tag {
    /// The API names no page for a tag, but github.com has one.
    fn into_release(self, list: &Url) -> Release {
        let repository = list.as_str().strip_prefix("https://api.github.com/repos/");
        let html_url = repository.and_then(|it| it.rsplit_once("/tags")).map(|(repository, _)| {
            format!("https://github.com/{repository}/releases/tag/{}", self.name)
        });
        Release { tag_name: self.name, html_url, is_only_a_tag: true, ..Release::default() }
    }
}

fn next_page(response: &Response) -> Option<Url> {
    let next = response.header(LINK)?.split(',').find(|link| link.contains(r#"rel="next""#))?;
    link::resolve(&response.url, next.split_once('<')?.1.split_once('>')?.0)
}

fn parse<T: DeserializeOwned>(body: &BodyText) -> Result<Vec<T>, SourceError> {
    serde_json::from_value(body.json()?).map_err(|_| {
        SourceError::unreadable(t!("The answer is not a list of releases. Check the address."))
    })
}

/// `typed` is the URL as the user gave it. Only that is sure to name the repository: after a rename,
/// GitHub answers from one that has its number.
fn read(typed: &str, body: &BodyText) -> Result<Reading, SourceError> {
    let api = typed.parse().ok().and_then(|typed| endpoint(&typed)).unwrap_or(body.url.clone());
    let repository = api.path().trim_end_matches('/').rsplit('/').nth(1).unwrap_or_default();
    let item = |release: Release| {
        let margins = release.margins();
        let (tag, name) = (&release.tag_name, release.name.unwrap_or_default());
        let title =
            if name.contains(tag.trim_start_matches('v')) { name } else { format!("{tag} {name}") };
        let has_repository = title.to_lowercase().contains(&repository.to_lowercase());
        let title =
            clip(&if has_repository { title } else { format!("{repository} {title}") }, 200);
        let status = match release.prerelease {
            _ if release.is_only_a_tag => "tagged",
            true => "pre-release",
            false => "stable",
        };
        let text = format!("---\nStatus: {status}\n---\n{}", release.body.unwrap_or_default());
        Item {
            stamp: Some(short_hash([title.as_str(), &text])),
            document: Some(Document::new(ItemKind::Release, title, text).with_margins(margins)),
            link: release.html_url.and_then(|url| link::resolve(body.url, &url)).map(link::clean),
            published: release.published_at,
            key: release.tag_name,
        }
    };
    let (drafts, published): (Vec<_>, _) =
        parse::<Release>(body)?.into_iter().partition(|it| it.draft);
    let listing =
        Listing { items: published.into_iter().map(item).collect(), ..Listing::default() };
    let surroundings = drafts.into_iter().flat_map(Release::into_draft).collect();
    Ok(Reading { listing, surroundings, title: repository.to_owned(), ..Reading::default() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repository_is_told_from_the_rest_of_github() {
        let api = |url: &str| endpoint(&url.parse().unwrap()).map(String::from);
        let releases = "https://api.github.com/repos/o/r/releases";
        for url in [
            "https://github.com/o/r",
            "https://www.github.com/o/r.git",
            "https://github.com/o/r/releases/",
            releases,
        ] {
            assert_eq!(api(url).as_deref(), Some(releases), "{url}");
        }
        for url in [
            "https://github.com/o",
            "https://github.com/o/r/releases.atom",
            "https://github.com/features/actions",
            "https://a.example/o/r",
        ] {
            assert_eq!(api(url), None, "{url}");
        }
    }
}
