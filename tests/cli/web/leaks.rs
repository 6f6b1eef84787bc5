//! Secrets stay where they belong, and nothing else is taken for one.

use serde_json::json;

use super::{Watching, page};
use crate::support::site::{Reply, Site};
use crate::support::{Home, pluck};

#[test]
fn a_header_that_is_no_secret_rewrites_no_body() {
    let headers = [
        "Cookie: tier=enterprise; sid=s3cretvalue",
        "X-GitHub-Api-Version: 2022-11-28",
        "X-Mine: a1b2c3d4e5f6g7",
    ];
    let options = Vec::from_iter(headers.iter().flat_map(|header| ["--header", header]));
    let said = "The enterprise plan began on 2022-11-28 for s3cretvalue and a1b2c3d4e5f6g7.";
    let it = Watching::with(&options, Reply::ok(page(&format!("<p>{said}</p>"))));
    assert_eq!(
        it.home.ledger(),
        ["holds: The enterprise plan began on 2022-11-28 for *** and ***."]
    );
}

#[test]
fn no_export_has_a_secret_parameter_and_no_payload_any_of_the_query() {
    let (home, site, hook) = (Home::new(), Site::new(), Site::new());
    let url = site.url("/?access_key=hunter2a&appid=hunter2b&jwt=hunter2c&who_is=odd_one");
    site.put("/", page("<p>A seat costs $20.</p>"));
    hook.put("/", "");
    home.succeeds(&["watch", "add", "w", &url]);
    home.ok(&format!("action add w {} --agency act --waive-approval", hook.url("/")));
    home.ok("action add w out --agency act");
    home.ok(&format!("forward add {}", hook.url("/")));
    home.run();
    site.put("/", page("<p>A seat costs $35.</p>"));
    home.run();
    site.reply("/", Reply::new(404, ""));
    home.fails("run", 3);
    home.ok("digest");
    home.fails("run", 3);
    assert!(site.last().path.contains("access_key=hunter2a&appid=hunter2b&jwt=hunter2c"));

    for export in
        ["watch export", "ledger w --markdown", "--json ledger w", "--json inbox", "--json audit"]
    {
        assert!(!home.ok(export).contains("hunter2"), "{export}");
    }
    let posts = hook.requests().into_iter().map(|it| String::from_utf8(it.body).unwrap());
    let sent = String::from_iter(posts.chain(home.files("out")));
    assert!(sent.contains("$35") && sent.contains("Cannot see"));
    assert!(!["hunter2", "appid", "odd"].iter().any(|part| sent.contains(part)), "{sent}");
}

#[test]
fn an_imported_source_asks_for_its_secret_and_is_not_requested_without() {
    let (home, elsewhere, site) = (Home::new(), Home::new(), Site::new());
    let [with_token, with_header] = ["/a?token=hunter2", "/b"].map(|path| site.url(path));
    ["/a", "/b"].iter().for_each(|path| site.put(path, "Tea is at 5."));
    home.succeeds(&["watch", "add", "w", &with_token]);
    home.succeeds(&["source", "add", "w", &with_header, "--header", "X-Key: hunter2"]);
    std::fs::write(elsewhere.path("w.json"), home.ok("watch export")).unwrap();

    let imported = elsewhere.json("watch import w.json");
    let run = elsewhere.json_with_status("run", 3)["runs"][0].take();
    assert!(site.requests().is_empty());
    assert_eq!(imported["needs_secret"], json!([site.url("/a?token=…"), with_header]));
    assert!(pluck(&run["sources"], "/error").iter().all(|it| it.contains("needs its secret")));

    elsewhere.succeeds(&["source", "edit", "w", &with_token]);
    elsewhere.succeeds(&["source", "edit", "w", &with_header, "--header", "X-Key: hunter2"]);
    assert_eq!(pluck(&elsewhere.run()["sources"], "/outcome"), ["baseline", "baseline"]);
    assert!(site.requests().iter().all(|it| format!("{it:?}").contains("hunter2")));
}

#[test]
fn a_source_cannot_command_the_terminal_or_reorder_what_is_shown() {
    let text = |price| format!("A seat \u{9b}2Jcosts \u{202e}${price}.");
    let home = Home::watching(&[("a\u{202e}.md", &text(20))]);
    home.ok("action add w out --agency act");
    home.write("a\u{202e}.md", text(35));
    let commands = [
        "run",
        "inbox",
        "show 2",
        "show 2 --markdown",
        "ledger w",
        "ledger w --markdown",
        "preview notes",
        "audit",
    ];
    let shown = commands.iter().flat_map(|it| [home.ok(it), home.ok(&format!("--json {it}"))]);
    for shown in Vec::from_iter(shown).into_iter().chain(home.files("out")) {
        assert!(!shown.contains(['\u{9b}', '\u{202e}']), "{shown:?}");
    }
    assert_eq!(home.json("ledger w")["claims"][1]["quote"], text(35));
}
