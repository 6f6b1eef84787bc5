//! Which addresses are a site's, and which are the same page.

use url::Url;

use crate::base::http::link;
use crate::base::http::secrets::without_secrets;
use crate::source::web::html;

/// What pages are called, and what is sure to be none besides a download.
const PAGES: &str = "html htm xhtml php asp aspx jsp xml gz";
const ASSETS: &str =
    "png jpg jpeg gif webp avif svg ico css js mjs json xml rss atom mp3 mp4 webm woff woff2 ttf";

pub struct Bounds {
    /// The site's root.
    root: Url,
    /// With no slash at its end.
    path: String,
    /// Most queries only sort or filter a page, in endless ways.
    follows_queries: bool,
}

impl Bounds {
    /// All that is under `typed` or, if that names a file, beside it. `landed` is where it leads.
    pub fn new(typed: &Url, landed: &Url) -> Self {
        let path = match typed.path().rsplit_once('/') {
            Some((folder, name)) if has_extension(name, PAGES) => folder,
            _ => typed.path().trim_end_matches('/'),
        };
        let root = landed.join("/").unwrap_or_else(|_| landed.clone());
        Self { root, path: path.into(), follows_queries: typed.query().is_some() }
    }

    pub fn whole_host(self) -> Self {
        Self { path: String::new(), ..self }
    }

    pub fn join(&self, name: &str) -> [Option<Url>; 2] {
        [&self.path, ""].map(|folder| self.root.join(&format!("{folder}/{name}")).ok())
    }

    /// `url` as the site's own server spells it, if it is there at all.
    pub fn on_host(&self, url: &Url) -> Option<Url> {
        let own = is_same_host(&self.root, url).then(|| link::clean_cautiously(url.clone()))?;
        let own = Url::parse(&own).ok()?;
        let mut spelled = self.root.clone();
        spelled.set_path(own.path());
        spelled.set_query(own.query());
        Some(spelled)
    }

    /// The same for a page under the path. One with a secret in its address is not taken up.
    pub fn page(&self, url: &Url) -> Option<Url> {
        let url = self.on_host(url)?;
        let is_under = url
            .path()
            .strip_prefix(&self.path)
            .is_some_and(|it| it.is_empty() || it.starts_with('/'));
        let is_a_page = !html::is_file(url.path()) && !has_extension(url.path(), ASSETS);
        (is_under && is_a_page && without_secrets(url.as_str()) == url.as_str()).then_some(url)
    }

    pub fn link(&self, url: &Url) -> Option<Url> {
        self.page(url).filter(|it| self.follows_queries || it.query().is_none())
    }
}

/// With `www.` or without, and by http or https.
pub fn is_same_host(one: &Url, other: &Url) -> bool {
    link::host(one).trim_start_matches("www.") == link::host(other).trim_start_matches("www.")
}

/// Equal for a folder, with its last slash or without, and its index page.
pub fn identity(url: &Url) -> String {
    let path = url.path().trim_end_matches("index.html").trim_end_matches("index.htm");
    let path = if path.ends_with('/') { path } else { url.path() };
    format!("{}?{}", path.trim_end_matches('/'), url.query().unwrap_or_default())
}

fn has_extension(name: &str, extensions: &str) -> bool {
    name.rsplit_once('.')
        .is_some_and(|(_, own)| extensions.split(' ').any(|it| it.eq_ignore_ascii_case(own)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_is_followed_only_to_a_page_under_the_path() {
        let start = Url::parse("https://a.example/docs/index.html").unwrap();
        let bounds = Bounds::new(&start, &start);
        for (link, page) in [
            (
                "http://www.a.example/docs/v1.2/a?utm_source=x#top",
                Some("https://a.example/docs/v1.2/a"),
            ),
            ("/docs", Some("https://a.example/docs")),
            ("/docs-old/a", None),
            ("../blog", None),
            ("//cdn.a.example/docs/a", None),
            ("https://a.example:8443/docs/a", None),
            ("a?sort=date", None),
            ("logo.PNG", None),
        ] {
            let found = bounds.link(&start.join(link).unwrap());
            assert_eq!(found.as_ref().map(Url::as_str), page, "{link}");
        }
    }
}
