//! GitHub's ways, against a stand-in written from its docs.

use serde_json::json;

use crate::support::site::{Reply, Site};
use crate::support::{Home, pluck};

const RELEASES: &str = "/repos/acme/harbor/releases";

#[test]
fn a_repository_without_releases_is_followed_by_its_tags() {
    let (home, site) = (Home::new(), Site::new());
    let serve = |path, body: serde_json::Value| {
        let tag = format!("\"{}\"", body.to_string().len());
        site.on(path, move |request| match request.headers.get("if-none-match") == Some(&tag) {
            true => Reply::new(304, ""),
            false => Reply::ok(body.to_string()).with("etag", &tag),
        });
    };
    serve(RELEASES, json!([]));
    serve("/repos/acme/harbor/tags", json!([{"name": "v1"}]));
    home.ok(&format!("watch add w {}", site.url(RELEASES)));
    assert_eq!(home.run()["sources"][0]["items"], 1);
    assert_eq!(home.run()["sources"][0]["outcome"], "unchanged");

    serve("/repos/acme/harbor/tags", json!([{"name": "v2"}, {"name": "v1"}]));
    assert_eq!(pluck(&home.run()["brief"]["new"], "/text"), ["harbor v2 › Status: tagged"]);
    serve(RELEASES, json!([{"tag_name": "v3", "body": "Adds maps."}]));
    assert_eq!(home.run()["sources"][0]["new"], json!(["v3"]));
}

#[test]
fn a_rename_changes_no_release() {
    let (home, site) = (Home::new(), Site::new());
    let release = |name, tag| json!({"tag_name": tag, "body": "Adds maps.", "html_url": format!("https://git.example/{name}/{tag}")});
    site.put(RELEASES, json!([release("harbor", "v1")]).to_string());
    home.ok(&format!("watch add w {}", site.url(RELEASES)));
    home.run();

    site.reply(RELEASES, Reply::new(301, "").with("location", "/repositories/4711/releases"));
    site.put(
        "/repositories/4711/releases",
        json!([release("quay", "v2"), release("quay", "v1")]).to_string(),
    );
    let run = home.run();
    assert_eq!(
        (&run["sources"][0]["new"], &run["sources"][0]["changed"]),
        (&json!(["v2"]), &json!([]))
    );
    assert_eq!(run["brief"]["new"][0]["headline"], "harbor v2");
}

#[test]
fn the_limit_for_guests_does_not_hold_a_watch_with_its_own_token() {
    let (home, site) = (Home::new(), Site::new());
    let reset = (chrono::Utc::now().timestamp() + 3000).to_string();
    site.on(RELEASES, move |request| match request.headers.contains_key("authorization") {
        true => Reply::ok(json!([{"tag_name": "v1"}]).to_string()),
        false => {
            Reply::new(403, "").with("x-ratelimit-remaining", "0").with("x-ratelimit-reset", &reset)
        }
    });
    home.ok(&format!("watch add guest {}", site.url(RELEASES)));
    home.succeeds(&[
        "watch",
        "add",
        "own",
        &site.url(RELEASES),
        "--header",
        "Authorization: Bearer t",
    ]);
    home.fails("run guest", 3);
    home.ok("run own");
    home.fails("run guest", 3);
    assert_eq!(site.requests().len(), 2);
}
