//! A watch from a sentence.

use std::io::Write;
use std::process::{Output, Stdio};

use serde_json::{Value, json};

use super::{Searching, item, page, rss};
use crate::support::site::Site;
use crate::support::{Home, PUBLIC, pluck};

/// Two pages that advertise one feed, and addresses that lead nowhere or to `private`.
fn tides(private: &Site) -> Searching {
    let it = Searching::new();
    let advertising = |feed: &str| {
        let link = format!("<link rel=alternate type=application/rss+xml href='{feed}'></head>");
        page("<p>We build turbines.</p>").replace("</head>", &link)
    };
    it.publish("/feed", rss(&[item("1", "", "A lagoon opens", "")]));
    it.lists(&[
        (&it.publish("/a", advertising("/feed")), ""),
        (&it.publish("/b", advertising("/feed?utm_source=b")), ""),
        (&it.publish("/c", advertising(&private.url("/feed"))), ""),
        (&private.url("/"), ""),
        (&format!("{PUBLIC}/gone"), ""),
        ("file:///notes", ""),
    ]);
    it
}

fn typing(it: &Searching, args: &str, typed: &str) -> Output {
    let mut command = it.home.command(args);
    command.env("HTTP_PROXY", it.web.url("")).stdin(Stdio::piped());
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(typed.as_bytes()).unwrap();
    child.wait_with_output().unwrap()
}

#[test]
fn a_topic_gets_feeds_pages_and_a_standing_query_but_nothing_local() {
    let private = Site::new();
    let it = tides(&private);
    let topic: Value =
        serde_json::from_slice(&typing(&it, "--json watch topic tidal_power", "").stdout).unwrap();
    let public = ["/feed", "/a", "/b", "/c"].map(|path| format!("{PUBLIC}{path}"));
    assert_eq!(
        pluck(&topic["sources"], "/location"),
        [&public[..], &["search:tidal power".into()]].concat()
    );
    assert_eq!(pluck(&topic["sources"], "/kind"), ["feed", "page", "page", "page", "search"]);
    assert_eq!(topic["sources"][0]["sample"], "A lagoon opens");
    assert_eq!((topic["skipped"].as_array().unwrap().len(), private.requests().len()), (3, 0));
    assert_eq!(it.home.json("watch list")["watches"], json!([]));
}

#[test]
fn only_what_is_ticked_is_watched() {
    let it = tides(&Site::new());
    for (typed, status) in [("", 0), ("\n", 0), ("1 9\n", 2)] {
        assert_eq!(
            typing(&it, "watch topic tidal_power --tick", typed).status.code(),
            Some(status)
        );
        assert_eq!(it.home.json("watch list")["watches"], json!([]));
    }

    typing(&it, "watch topic tidal_power --tick --every 1d", "0\n1, 5\n");
    let watch = &it.home.json("watch list")["watches"][0];
    assert_eq!([&watch["name"], &watch["intent"]], ["tidal power"; 2]);
    assert_eq!(pluck(&watch["sources"], "/kind"), ["feed", "search"]);
    assert_eq!(pluck(&it.run()["sources"], "/outcome"), ["baseline"; 2]);
}

#[test]
fn without_a_provider_it_says_what_to_set_up() {
    let home = Home::new();
    assert!(home.fails("watch topic tidal_power", 2).contains("Set search.provider"));
    assert!(home.fails(&format!("watch topic {}", "x".repeat(301)), 2).contains("300 characters"));
}
