//! Whole sites.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::documents::findings;
use crate::support::site::{Reply, Site};
use crate::support::{Home, NONE, pluck};

const PARTS: [&str; 12] = [
    "anchor", "boom", "cleat", "davit", "fender", "gaff", "hatch", "keel", "mast", "oar", "rudder",
    "sail",
];

/// A manual under `/docs/`, with a page for each part.
struct Manual {
    home: Home,
    site: Site,
}

impl Manual {
    fn new() -> Self {
        let it = Self { home: Home::new(), site: Site::new() };
        it.publish("");
        it
    }

    /// `banner` stands in the content of every page.
    fn publish(&self, banner: &str) {
        let links =
            String::from_iter(PARTS.iter().map(|it| format!("<li><a href='{it}#top'>{it}</a>")));
        self.page(
            "",
            &format!("{banner}<h1>Parts</h1><p>These are our parts.</p><ul>{links}</ul>"),
        );
        PARTS.iter().for_each(|part| self.part(part, part, 20, banner));
    }

    fn part(&self, name: &str, part: &str, price: u32, banner: &str) {
        self.page(name, &format!("{banner}<h1>The {part}</h1><p>A spare {part} costs ${price}.</p><p>Oil the {part} every spring.</p>"));
    }

    fn page(&self, name: &str, content: &str) {
        let outside =
            "<a href=/blog>Blog</a> <a href=/docs-old/a>Old</a> <a href=/docs/private/a>Staff</a>";
        let page = format!(
            "<!doctype html><html><body><nav>{outside}</nav><main>{content}</main></body></html>"
        );
        self.site
            .reply(&format!("/docs/{name}"), Reply::ok(page).with("content-type", "text/html"));
    }

    /// Each page has the same `lastmod`, but for the one that is `newer`.
    fn list(&self, names: &[&str], newer: &str) {
        let entry = |name: &&str| {
            let day = if *name == newer { 2 } else { 1 };
            format!(
                "<url><loc>{}</loc><lastmod>2020-01-0{day}</lastmod></url>",
                self.site.url(&format!("/docs/{name}"))
            )
        };
        let outside = format!("<url><loc>{}</loc></url>", self.site.url("/blog"));
        self.site.put(
            "/sitemap.xml",
            format!("<urlset>{}{outside}</urlset>", String::from_iter(names.iter().map(entry))),
        );
    }

    fn watch(&self, path: &str) -> Value {
        self.home.ok(&format!("watch add w {} --kind site", self.site.url(path)));
        self.home.run()["sources"][0].take()
    }

    /// The run, and the paths that it asked for.
    fn run(&self) -> (Value, Vec<String>) {
        self.site.forget_requests();
        (self.home.run(), self.asked())
    }

    fn asked(&self) -> Vec<String> {
        self.site.requests().into_iter().map(|it| it.path).collect()
    }
}

#[test]
fn pages_are_found_by_links_within_the_path_the_host_and_robots_txt() {
    let (it, elsewhere) = (Manual::new(), Site::new());
    it.site.put("/robots.txt", "User-agent: *\nDisallow: /docs/private/\n");
    it.site.reply("/docs/sail", Reply::redirect(&elsewhere.url("/docs/sail")));
    assert_eq!(it.watch("/docs/")["items"], 12);
    let asked = it.asked();
    assert!(
        !asked.iter().any(|it| it.contains("blog") || it.contains("old") || it.contains("private")),
        "{asked:?}"
    );
    assert!(elsewhere.requests().is_empty());

    it.page("oar", "<h1>The oar</h1><p>A spare oar costs $20.</p><p>Oil the <a href=blade>oar</a> every spring.</p>");
    it.page("blade", "<h1>The blade</h1><p>Blades are made of ash.</p>");
    assert!(findings(&it.run().0).contains(&"new: The blade › Blades are made of ash.".into()));
}

#[test]
fn lastmod_spares_requests_but_each_page_is_still_read_in_time() {
    let it = Manual::new();
    it.list(&PARTS, "");
    assert_eq!(it.watch("/docs")["items"], 12);
    let (run, asked) = it.run();
    assert_eq!(run["sources"][0]["outcome"], "unchanged");
    assert!(asked.len() <= 7, "{asked:?}");

    it.part("sail", "sail", 35, "");
    it.list(&PARTS, "sail");
    assert_eq!(findings(&it.run().0), ["corrected: The sail › A spare sail costs $35."]);

    it.part("rudder", "rudder", 50, "");
    let a_day_passes = "UPDATE site_page SET state = json_set(state, '$.seen_at', strftime('%Y-%m-%dT%H:%M:%SZ', 'now', '-1 day'))";
    it.home.database().execute(a_day_passes, []).unwrap();
    assert_eq!(findings(&it.run().0), ["corrected: The rudder › A spare rudder costs $50."]);
}

#[test]
fn a_failed_page_is_unseen_by_itself_and_one_that_the_site_has_dropped_is_gone() {
    let it = Manual::new();
    it.list(&PARTS, "");
    it.watch("/sitemap.xml");
    for status in [500, 404] {
        it.site.reply("/docs/oar", Reply::new(status, ""));
        it.list(&PARTS, "oar");
        let run = it.run().0;
        assert!(
            pluck(&run["sources"][0]["skipped"], "/item").contains(&&*it.site.url("/docs/oar")),
            "{run}"
        );
        assert_eq!(findings(&run), NONE);
    }
    it.list(&PARTS.map(|it| if it == "oar" { "sail" } else { it }), "");
    assert_eq!(pluck(&it.run().0["sources"][0]["gone"], ""), [it.site.url("/docs/oar")]);
}

#[test]
fn a_page_that_failed_at_the_baseline_is_learned_quietly() {
    let it = Manual::new();
    it.site.reply("/docs/oar", Reply::new(503, ""));
    assert_eq!(it.watch("/docs/")["items"], 12);
    it.publish("");
    assert_eq!(findings(&it.run().0), NONE);
    assert!(it.home.ledger().contains(&"holds: The oar › A spare oar costs $20.".into()));
}

#[test]
fn a_change_to_the_template_is_one_finding_beside_a_pages_own() {
    let it = Manual::new();
    it.list(&PARTS, "");
    it.watch("/docs/");
    let banner = |day: u32| format!("<p>This manual will be retired on {day} May 2031.</p>");
    it.publish(&banner(3));
    let [finding] = &findings(&it.run().0)[..] else { panic!("not one finding") };
    assert!(
        finding.starts_with("new: ") && finding.ends_with("retired on 3 May 2031."),
        "{finding}"
    );

    it.publish(&banner(9));
    it.part("rudder", "rudder", 35, &banner(9));
    let run = it.run().0;
    let mut found = findings(&run);
    found.sort_by_key(|it| it.contains("rudder"));
    let [template, own] = &found[..] else { panic!("{found:#?}") };
    assert!(
        template.starts_with("corrected")
            && template.ends_with("9 May 2031.")
            && own.ends_with("costs $35.")
    );
    assert!(run["sources"][0]["notes"][0].as_str().unwrap().contains("also on 11 pages"));
    assert!(!it.home.ledger().iter().any(|it| it.starts_with("holds") && it.contains("3 May")));
}

#[test]
fn a_moved_page_keeps_its_claims() {
    for old in [Reply::redirect("/docs/paddle"), Reply::new(404, "")] {
        let it = Manual::new();
        it.list(&PARTS, "");
        it.watch("/docs/");
        let claims = pluck(&it.home.json("ledger w")["claims"], "/since").len();
        it.site.reply("/docs/oar", old);
        it.part("paddle", "oar", 20, "");
        it.list(&PARTS.map(|it| if it == "oar" { "paddle" } else { it }), "");
        assert_eq!(findings(&it.run().0), NONE);
        let found = it.home.json("ledger w --search oar")["claims"].take();
        assert_eq!(
            pluck(&found, "/link"),
            [it.site.url("/docs/paddle"), it.site.url("/docs/paddle")]
        );
        assert_eq!(it.home.ledger().len(), claims);
    }
}

#[test]
fn an_edit_of_the_filters_swallows_no_change() {
    let it = Manual::new();
    it.watch("/docs/");
    it.part("oar", "oar", 35, "");
    it.home.ok(&format!("source edit w {} --ignore Oil.*spring.", it.site.url("/docs/")));
    assert_eq!(findings(&it.run().0), ["corrected: The oar › A spare oar costs $35."]);
}

#[test]
fn requests_keep_the_crawl_delay() {
    let (it, times) = (Manual::new(), Arc::new(Mutex::new(Vec::new())));
    it.site.put("/robots.txt", "User-agent: Tidings\nCrawl-delay: 0.2\n");
    it.list(&PARTS[..4], "");
    for part in &PARTS[..4] {
        let times = times.clone();
        it.site.on(&format!("/docs/{part}"), move |request| {
            times.lock().unwrap().push(Instant::now());
            Reply::ok(format!("<p>This is the page at {}.</p>", request.path))
        });
    }
    assert_eq!(it.watch("/docs/")["items"], 4);
    assert!(times.lock().unwrap().windows(2).all(|it| it[1] - it[0] >= Duration::from_millis(200)));
}

#[test]
fn a_site_that_cannot_be_crawled_is_unseen_with_the_cause() {
    let many = Vec::from_iter((0..10_001).map(|at| at.to_string()));
    type Fault<'a> = &'a dyn Fn(&Manual);
    let cases: [(Fault, &str); 5] = [
        (&|it| it.site.put("/robots.txt", "User-agent: *\nDisallow: /"), "does not allow"),
        (&|it| it.site.reply("/robots.txt", Reply::new(500, "")), "for robots.txt"),
        (&|it| it.site.reply("/sitemap.xml", Reply::new(502, "")), "for its sitemap"),
        (
            &|it| it.list(&Vec::from_iter(many.iter().map(String::as_str)), ""),
            "more than 10000 pages",
        ),
        (
            &|it| {
                PARTS
                    .iter()
                    .for_each(|part| it.site.reply(&format!("/docs/{part}"), Reply::new(404, "")))
            },
            "only 1 are left",
        ),
    ];
    for (break_it, cause) in cases {
        let it = Manual::new();
        it.watch("/docs/");
        break_it(&it);
        let error =
            it.home.json_with_status("run", 3)["runs"][0]["sources"][0]["error"].to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_preview_reads_only_the_first_pages() {
    let it = Manual::new();
    it.list(&PARTS, "");
    let preview = it.home.json(&format!("preview {} --kind site", it.site.url("/docs/")));
    assert_eq!(
        (preview["total"].as_u64(), pluck(&preview["items"], "/item").len()),
        (Some(12), 10)
    );
}
