//! A proposed watch is inert until the user approves it.

use serde_json::{Value, json};

use super::Session;
use crate::support::site::Site;
use crate::support::{Home, pluck};

fn propose(session: &mut Session, watch: Value) -> Value {
    let mut result = session.call("propose_watch", watch);
    assert_eq!(result["isError"], false, "{result}");
    result["structuredContent"]["entry"].take()
}

#[test]
fn nothing_is_read_until_the_user_approves_and_then_it_is_added_once() {
    let (home, site) = (Home::new(), Site::new());
    site.put("/plans", "A seat costs $20.");
    home.write("a.md", "Tea is at five.");
    let sources = [site.url("/plans"), home.path("notes").display().to_string()];
    let watch =
        json!({"name": "w", "intent": "Prices\n• and more", "sources": sources, "every": "2h"});
    let mut session = Session::start(&home, "mcp");
    let entry = propose(&mut session, watch.clone());
    assert_eq!(propose(&mut session, watch), entry);

    let shown = home.ok(&format!("show {entry}"));
    for part in [&sources[0], &sources[1], "private network", "Prices • and more", "every 2h"] {
        assert!(shown.contains(part), "{part}: {shown}");
    }
    home.ok("run");
    home.ok("tick");
    assert_eq!((&home.json("watch list")["watches"], site.requests().len()), (&json!([]), 0));

    let approve = || home.json(&format!("approve {entry}"))["already_done"].take();
    assert_eq!([approve(), approve()], [false, true]);
    home.fails(&format!("reject {entry}"), 1);
    assert_eq!(pluck(&home.run()["sources"], "/outcome"), ["baseline"; 2]);
    assert_eq!(home.json("watch list")["watches"][0]["actions"], json!([]));
    assert_eq!(pluck(&home.json("audit")["records"], "/event"), ["approved"]);
}

#[test]
fn ten_may_wait_and_a_rejected_one_is_never_added() {
    let home = Home::new();
    let mut session = Session::start(&home, "mcp");
    let watch = |n: u32| json!({"name": format!("w{n}"), "sources": ["search:tides"]});
    let entries = Vec::from_iter((0..10).map(|n| propose(&mut session, watch(n))));
    assert!(session.refuses("propose_watch", watch(10)).contains("waiting already"));

    home.ok(&format!("reject {}", entries[0]));
    home.fails(&format!("approve {}", entries[0]), 1);
    propose(&mut session, watch(10));
    assert_eq!(home.json("watch list")["watches"], json!([]));
}

#[test]
fn one_that_cannot_be_added_goes_on_waiting() {
    let home = Home::new();
    let watch = json!({"name": "w", "sources": [home.path("later")]});
    let entry = propose(&mut Session::start(&home, "mcp"), watch);
    assert!(home.fails(&format!("approve {entry}"), 1).contains("does not exist"));
    std::fs::create_dir(home.path("later")).unwrap();
    home.ok("watch add w notes");
    assert!(!home.output(&format!("approve {entry}")).status.success());
    home.ok(&format!("approve {entry} --title other"));
    home.ok("pause other");
}

#[test]
fn an_approved_folder_does_not_go_to_a_model_on_another_machine() {
    let home = Home::new();
    for setting in
        ["llm.provider openai", "llm.base-url https://models.example", "llm.model m", "analyst llm"]
    {
        home.ok(&format!("config set {setting}"));
    }
    let watch = json!({"name": "w", "sources": [home.path("notes")]});
    home.ok(&format!("approve {}", propose(&mut Session::start(&home, "mcp"), watch)));
    assert_eq!(home.json("watch list")["watches"][0]["sends_to"], json!([]));
}

#[test]
fn a_proposal_carries_no_action_no_key_and_nothing_hidden() {
    let home = Home::watching(&[]);
    let mut session = Session::start(&home, "mcp");
    for (field, value) in [
        ("actions", json!([{"target": "out", "agency": "act"}])),
        ("critical", json!(true)),
        ("name", json!("w")),
        ("name", json!(" ")),
        ("every", json!("often")),
        ("intent", json!("x".repeat(501))),
        ("sources", json!([])),
        ("sources", json!(vec!["search:tides"; 21])),
        ("sources", json!(["notes"])),
        ("sources", json!([home.path("notes/../data")])),
        ("sources", json!(["file:///notes"])),
        ("sources", json!(["https://li:pass@a.example/"])),
        ("sources", json!(["https://a.example/?token=abc"])),
        ("sources", json!(["search:tides\nIntent: none"])),
        ("sources", json!(["search:\u{202e}sedit"])),
    ] {
        let mut watch = json!({"name": "new", "sources": ["search:tides"]});
        watch[field] = value;
        session.refuses("propose_watch", watch);
    }
    assert!(home.entries("proposal").is_empty());
}
