//! Web sources, served over real HTTP on loopback.

mod articles;
mod feeds;
mod files;
mod frames;
mod github;
mod json;
mod leaks;
mod pages;
mod redirects;
mod regions;
#[cfg(unix)]
mod rendering;
#[cfg(not(target_os = "macos"))]
mod secrets;
mod sites;
mod tables;
mod topic;
mod transport;
mod windows;

use serde_json::{Value, json};

use crate::support::site::{Reply, Site};
use crate::support::{Home, PUBLIC};

/// A watch `w` on one URL.
struct Watching {
    home: Home,
    site: Site,
}

impl Watching {
    fn new(body: impl AsRef<[u8]>) -> Self {
        Self::with(&[], Reply::ok(body))
    }

    /// Past its baseline, with further arguments for `watch add`.
    fn with(options: &[&str], reply: Reply) -> Self {
        let it = Self { home: Home::new(), site: Site::new() };
        it.site.reply("/s", reply);
        it.home.succeeds(&[&["watch", "add", "w", &it.site.url("/s")], options].concat());
        it.home.ok("config set notify.daily-quota 99");
        assert_eq!(it.home.run()["sources"][0]["outcome"], "baseline");
        it
    }

    /// The report of a run after the source has become `body`.
    fn serve(&self, body: impl AsRef<[u8]>) -> Value {
        self.site.put("/s", body);
        self.home.run()
    }

    #[track_caller]
    fn is_unchanged_by(&self, body: impl AsRef<[u8]>) {
        let run = self.serve(body);
        assert_eq!(
            (&run["sources"][0]["outcome"], &run["brief"]),
            (&"unchanged".into(), &Value::Null),
            "{run}"
        );
    }

    /// The cause given for a run that finds the source unseen.
    #[track_caller]
    fn refuses(&self, reply: Reply) -> String {
        self.site.reply("/s", reply);
        self.home.json_with_status("run", 3)["runs"][0]["sources"][0]["error"]
            .as_str()
            .unwrap()
            .into()
    }

    fn last_entry(&self) -> String {
        let entry = self.home.entries("all").pop().unwrap();
        entry["body"].as_str().unwrap().into()
    }
}

/// A search server on loopback, and a proxy there that stands in for the public web.
struct Searching {
    home: Home,
    search: Site,
    web: Site,
}

impl Searching {
    fn new() -> Self {
        let it = Self { home: Home::new(), search: Site::new(), web: Site::new() };
        it.home.ok("config set search.provider searxng");
        it.home.ok(&format!("config set search.base-url {}", it.search.url("")));
        it
    }

    /// Each result as its address and its snippet.
    fn lists(&self, results: &[(&str, &str)]) {
        let result =
            |(url, text): &(&str, &str)| json!({"url": url, "title": "Tides", "content": text});
        let results = Vec::from_iter(results.iter().map(result));
        self.search.put("/search", json!({"results": results}).to_string());
    }

    /// Gives the public web a page, and returns its address.
    fn publish(&self, path: &str, body: impl AsRef<[u8]>) -> String {
        let url = format!("{PUBLIC}{path}");
        self.web.put(&url, body);
        url
    }

    fn run(&self) -> Value {
        self.home.run_through("run", &self.web)
    }
}

fn page(content: &str) -> String {
    format!(
        "<!doctype html><html><head><title>Harbor</title></head><body>\
         <nav><a href=/>Home</a></nav><main>{content}</main><footer>© 2031</footer></body></html>"
    )
}

fn rss(items: &[String]) -> String {
    format!("<rss version='2.0'><channel><title>News</title>{}</channel></rss>", items.concat())
}

/// An empty id or link is left out.
fn item(id: &str, link: &str, title: &str, more: &str) -> String {
    let element = |name, text: &str| {
        if text.is_empty() { String::new() } else { format!("<{name}>{text}</{name}>") }
    };
    format!(
        "<item>{}{}{}{more}</item>",
        element("guid", id),
        element("link", link),
        element("title", title)
    )
}
