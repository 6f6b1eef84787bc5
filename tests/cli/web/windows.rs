//! Releases and searches, against stand-ins written from each service's docs.

use serde_json::{Value, json};

use crate::support::site::{Reply, Site};
use crate::support::{Home, pluck};

#[test]
fn a_pre_release_promoted_to_stable_is_a_change_and_a_download_is_not() {
    let (home, site) = (Home::new(), Site::new());
    let release = |tag, prerelease, draft| {
        json!({"tag_name": tag, "name": null, "body": "Adds maps.", "prerelease": prerelease, "draft": draft,
               "assets": [{"download_count": fastrand::u32(..)}]})
    };
    let serve = |first: Value, second: Value| {
        let next = format!(r#"<{}>; rel="next""#, site.url("/older"));
        site.reply("/repos/acme/harbor/releases", Reply::ok(first.to_string()).with("link", &next));
        site.put("/older", second.to_string());
        home.run()
    };
    home.ok(&format!("watch add w {}", site.url("/repos/acme/harbor/releases")));
    let newest = || json!([release("v3", false, true), release("v2", false, false)]);
    assert_eq!(serve(newest(), json!([release("v1", true, false)]))["sources"][0]["items"], 2);
    assert_eq!(
        serve(newest(), json!([release("v1", true, false)]))["sources"][0]["outcome"],
        "unchanged"
    );

    let run = serve(newest(), json!([release("v1", false, false)]));
    assert_eq!(pluck(&run["brief"]["corrected"], "/text"), ["harbor v1 › Status: stable"]);
    assert_eq!(run["level"], "major");
    assert_eq!(serve(newest(), json!([]))["sources"][0]["outcome"], "unchanged");
}

#[test]
fn search_results_are_known_by_url_whatever_their_rank_and_snippet() {
    let (home, site) = (Home::new(), Site::new());
    let serve = |results: &[(&str, &str)], silent: Value| {
        let results = results
            .iter()
            .map(|(url, text)| json!({"url": url, "title": text, "content": format!("{text} …")}));
        let answer = json!({"query": "q", "results": Vec::from_iter(results), "unresponsive_engines": silent});
        site.put("/searx/search", answer.to_string());
    };
    home.ok("watch add w search:tidal_power_&_co");
    assert!(home.json_with_status("run", 3).to_string().contains("needs a server or a key"));
    home.ok("config set search.provider searxng");
    home.ok(&format!("config set search.base-url {}", site.url("/searx/")));
    serve(
        &[("https://a.localhost/1", "Turbines arrive"), ("https://b.localhost/", "Lagoon opens")],
        json!([]),
    );
    home.run();
    assert_eq!(site.last().path, "/searx/search?q=tidal+power+%26+co&format=json");

    serve(
        &[("http://www.b.localhost/?utm_source=x#top", "A lagoon has opened")],
        json!([["bing", "timeout"]]),
    );
    assert_eq!(home.run()["sources"][0]["outcome"], "unchanged");
    serve(
        &[("https://c.localhost/", "Barrage planned"), ("https://a.localhost/1", "Other words")],
        json!([]),
    );
    assert_eq!(home.run()["sources"][0]["new"], json!(["https://c.localhost/"]));

    serve(&[], json!([["bing", "timeout"]]));
    assert!(home.json_with_status("run", 3).to_string().contains("did not answer"));
    site.reply("/searx/search", Reply::new(403, ""));
    assert!(home.json_with_status("run", 3).to_string().contains("search.formats"));
}

#[test]
fn brave_gets_its_key_and_its_markup_is_dropped() {
    let (home, site) = (Home::new(), Site::new());
    let result = json!({"url": "https://a.example/", "title": "R&amp;D", "description": "On <strong>tides</strong>."});
    site.put(
        "/res/v1/web/search",
        json!({"type": "search", "query": {}, "web": {"results": [result]}}).to_string(),
    );
    home.ok("config set search.provider brave");
    home.ok(&format!("config set search.base-url {}", site.url("")));
    assert!(!home.ok("config set search.api-key hunter2").contains("hunter2"));

    let item = &home.json("preview search:tides")["items"][0];
    assert_eq!([&item["title"], &item["text"]], ["R&D", "On tides.\n"]);
    assert_eq!(site.last().headers["x-subscription-token"], "hunter2");
    assert!(!home.ok("config list").contains("hunter2"));
}
