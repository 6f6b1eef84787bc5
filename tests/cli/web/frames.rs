//! Pages that are fetched because another page leads to them: in a frame, or by a refresh.

use serde_json::Value;

use super::{Watching, page};
use crate::support::pluck;
use crate::support::site::{Reply, Site};

const FRAMED: &str = "<p>Our fees are below.</p><iframe src=/fees></iframe>";

fn fees(price: u32) -> String {
    page(&format!("<p>A seat costs ${price}.</p>"))
}

fn stub(url: &str) -> String {
    format!("<meta http-equiv=refresh content='0; url={url}'><p>This way.</p>")
}

#[test]
fn a_frame_is_read_although_the_page_around_it_is_not_modified() {
    let it = Watching::new(page("<p>Our fees are below.</p>"));
    it.site.on("/s", |request| match request.headers.contains_key("if-none-match") {
        true => Reply::new(304, ""),
        false => Reply::ok(page(FRAMED)).with("etag", "\"1\""),
    });
    it.site.put("/fees", fees(20));
    it.home.run();
    it.site.put("/fees", fees(35));
    assert_eq!(pluck(&it.home.run()["brief"]["corrected"], "/quote"), ["A seat costs $35."]);
}

#[test]
fn credentials_go_to_a_frame_of_the_site_and_follow_no_refresh_off_it() {
    let (it, other) =
        (Watching::with(&["--header", "X-Api-Key: hunter2"], Reply::ok(fees(20))), Site::new());
    let has_key = |site: &Site| site.last().headers.contains_key("x-api-key");
    it.site.put("/fees", fees(20));
    it.serve(page(&format!("{FRAMED}<iframe src={}></iframe>", other.url("/"))));
    assert!(has_key(&it.site) && other.requests().is_empty());

    other.put("/", page(FRAMED));
    other.put("/fees", fees(20));
    it.serve(stub(&other.url("/")));
    assert_eq!(other.requests().len(), 2);
    assert!(other.requests().iter().all(|it| !it.headers.contains_key("x-api-key")));
}

#[test]
fn frames_beyond_the_limits_make_the_source_unseen() {
    let it = Watching::new(fees(20));
    let frame = |n: u32| format!("<p>Part {n}</p><iframe src=/{n}></iframe>");
    (0..30).for_each(|n| it.site.put(&format!("/{n}"), fees(n)));
    let many = page(&String::from_iter((0..30).map(frame)));
    assert!(it.refuses(Reply::ok(many)).contains("too many frames"));

    (0..5).for_each(|n| it.site.put(&format!("/{n}"), frame(n + 1)));
    assert!(it.refuses(Reply::ok(frame(0))).contains("too many frames"));
}

#[test]
fn what_an_earlier_version_did_not_follow_is_no_news() {
    for body in [page(FRAMED), stub("/fees")] {
        let it = Watching::new(page("<p>Our fees are below.</p>"));
        let db = rusqlite::Connection::open(it.home.path("data/tidings.db")).unwrap();
        db.execute("UPDATE body SET bytes = ?", [body.as_bytes()]).unwrap();
        db.execute("UPDATE source SET memo = json_set(memo, '$.reader_version', 0)", []).unwrap();
        it.site.put("/fees", fees(20));
        assert_eq!(it.serve(&body)["entry"], Value::Null, "{body}");

        it.site.put("/fees", fees(35));
        assert_eq!(pluck(&it.home.run()["brief"]["corrected"], "/quote"), ["A seat costs $35."]);
    }
}
