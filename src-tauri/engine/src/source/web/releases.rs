//! A repository's releases, from GitHub's API: a window of the newest.

use reqwest::header::{IF_MODIFIED_SINCE, IF_NONE_MATCH, LINK};
use serde::{Deserialize, Serialize};
use url::Url;

use super::{Body, Reading, WebKind, fetch};
use crate::clock::Time;
use crate::http::{Get, Http, Response, link};
use crate::source::{Item, Listing, SourceError};
use crate::text::{Document, ItemKind, clip, short_hash};

/// Without a token, GitHub allows 60 requests an hour.
const PAGE_LIMIT: usize = 3;

/// The fields that matter. Download counts, which always move, are not among them.
#[derive(Serialize, Deserialize)]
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
}

/// The API's URL for a repository or its releases page. The API's own URL, on any host, is itself.
pub fn endpoint(url: &Url) -> Option<Url> {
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

/// The first page's releases and those of the next few, as one body.
pub async fn with_later_pages(
    http: &Http,
    mut get: Get,
    first: Response,
) -> Result<Body, SourceError> {
    let (mut next, body) = (next_page(&first), Body::from(first));
    let mut releases = parse(&body)?;
    _ = (get.headers.remove(IF_NONE_MATCH), get.headers.remove(IF_MODIFIED_SINCE));
    for _ in 1..PAGE_LIMIT {
        let Some(url) = next.filter(|url| url.origin() == get.url.origin()) else { break };
        let page =
            fetch::success(http.get(&Get { url, ..get.clone() }).await?, Some(WebKind::Releases))?;
        next = next_page(&page);
        releases.extend(parse(&page.into())?);
    }
    let bytes = serde_json::to_vec(&releases).map_err(SourceError::unreadable)?;
    Ok(Body { content_type: None, bytes, ..body })
}

fn next_page(response: &Response) -> Option<Url> {
    let next = response.header(LINK)?.split(',').find(|link| link.contains(r#"rel="next""#))?;
    link::resolve(&response.url, next.split_once('<')?.1.split_once('>')?.0)
}

fn parse(body: &Body) -> Result<Vec<Release>, SourceError> {
    serde_json::from_value(body.json()?).map_err(|_| {
        SourceError::unreadable(t!("The answer is not a list of releases. Check the address."))
    })
}

pub fn read(body: &Body) -> Result<Reading, SourceError> {
    let repository = body.url.path().trim_end_matches('/').rsplit('/').nth(1).unwrap_or_default();
    let item = |release: Release| {
        let (tag, name) = (&release.tag_name, release.name.unwrap_or_default());
        let title =
            if name.contains(tag.trim_start_matches('v')) { name } else { format!("{tag} {name}") };
        let has_repository = title.to_lowercase().contains(&repository.to_lowercase());
        let title =
            clip(&if has_repository { title } else { format!("{repository} {title}") }, 200);
        let status = if release.prerelease { "pre-release" } else { "stable" };
        let text = format!("---\nStatus: {status}\n---\n{}", release.body.unwrap_or_default());
        Item {
            stamp: Some(short_hash([title.as_str(), &text])),
            document: Some(Document { kind: ItemKind::Release, title, text }),
            link: release.html_url.and_then(|url| link::resolve(&body.url, &url)).map(link::clean),
            published: release.published_at,
            key: release.tag_name,
        }
    };
    let items = parse(body)?.into_iter().filter(|release| !release.draft).map(item).collect();
    let listing = Listing { items, ..Listing::default() };
    Ok(Reading { listing, title: repository.to_owned(), ..Reading::default() })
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
