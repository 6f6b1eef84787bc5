//! What a target is taken for, and what its answers are taken to mean.

use serde_json::json;

use super::{Acting, HOOK};
use crate::support::site::{Reply, Site};
use crate::support::{Home, NONE, PUBLIC};

#[test]
fn a_servers_own_error_is_an_unknown_outcome_and_is_not_forwarded_again() {
    for (status, state, copies) in [(500, "unknown", 1), (520, "unknown", 1), (503, "failed", 2)] {
        let it = Acting::briefed(HOOK, "--agency propose");
        it.site.reply(HOOK, Reply::new(status, ""));
        it.home.fails(&it.on_pending("approve"), 1);
        assert_eq!(it.home.json(&it.on_pending("show"))["draft"]["state"], state);

        it.site.forget_requests();
        it.home.ok(&format!("forward add {}", it.site.url(HOOK)));
        it.raise(50);
        it.home
            .database()
            .execute("UPDATE draft SET due_at = '2020-01-01 00:00:00+00:00'", [])
            .unwrap();
        it.home.ok("tick");
        assert_eq!(it.posts().len(), copies, "{status}");
    }
}

#[test]
fn an_error_in_the_body_of_a_success_is_a_failure() {
    let it = Acting::briefed(HOOK, "--agency propose");
    it.site.put(HOOK, r#"{"errcode": 40008, "errmsg": "invalid message type"}"#);
    let said = it.home.fails(&it.on_pending("approve"), 1);
    assert!(said.contains("not sent") && said.contains("invalid message type"), "{said}");
    it.site.put(HOOK, r#"{"errcode": 0, "errmsg": "ok"}"#);
    it.home.ok(&it.on_pending("approve"));
}

#[test]
fn a_target_is_taken_only_for_what_it_plainly_is() {
    let home = Home::watching(&[("a.md", "Tea is at 5.")]);
    for (target, kind) in [
        ("https://hooks.example/api/v1/webhooks/123/abc", "webhook"),
        ("https://hooks.example/api/webhooks/deploy/abc", "webhook"),
        ("https://hooks.example/services/Tickets/Billing/new", "webhook"),
        ("https://canary.discord.com/api/v10/webhooks/123/abc", "discord"),
        ("briefs", "folder"),
        ("./my_briefs", "folder"),
    ] {
        assert_eq!(
            home.json(&format!("action add w {target}"))["target"]["kind"],
            kind,
            "{target}"
        );
    }
    for target in ["lead@example.com", "my_slack_channel", "#alerts", "Slack", "example.com"] {
        assert!(home.fails(&format!("action add w {target}"), 2).contains("neither"), "{target}");
    }
}

#[test]
fn githubs_token_from_the_environment_goes_to_no_other_host() {
    let (home, proxy) = (Home::watching(&[("a.md", "Tea is at 5.")]), Site::new());
    let issues = format!("{PUBLIC}/repos/acme/harbor/issues");
    home.ok(&format!("action add w {issues}"));
    let mut test = home.command(&format!("action test w {issues}"));
    test.env("HTTP_PROXY", proxy.url("")).env("TIDINGS_GITHUB_TOKEN", "hunter2").output().unwrap();
    assert!(!proxy.last().headers.contains_key("authorization"));
}

#[test]
fn a_draft_is_stale_once_what_it_says_is_over_holds_again() {
    let home = Home::watching(&[("a.md", "Tea is at 5. Backups run nightly.")]);
    home.ok("action add w out --agency propose");
    let stale = || Vec::from_iter(home.entries("proposal").iter().map(|it| it["stale"].clone()));
    home.edit("a.md", "Tea is at 5.");
    assert_eq!(stale(), [false]);
    home.edit("a.md", "Tea is at 5. Backups run nightly.");
    assert_eq!(stale(), [true, false]);
    assert!(
        home.fails(&format!("approve {}", home.entries("proposal")[0]["id"]), 1).contains("stale")
    );

    let run = home.edit("a.md", "Tea is at 6. Backups run nightly.");
    home.ok(&format!("claim restore {}", run["brief"]["corrected"][0]["claim"]));
    assert_eq!(
        (stale()[2].clone(), home.files("out")),
        (json!(true), NONE.map(String::from).into())
    );
}

#[test]
fn undo_does_not_claim_to_have_removed_a_file_that_it_did_not_find() {
    let home = Home::watching(&[("a.md", "A seat costs $20.")]);
    home.ok("action add w out --agency act");
    home.edit("a.md", "A seat costs $35.");
    let undo = format!("undo {}", home.entries("notify")[1]["id"]);
    home.rename("out", "away");
    assert!(home.fails(&undo, 1).contains("nothing was removed"));
    home.rename("away", "out");
    assert!(home.ok(&undo).contains("Removed") && home.files("out").is_empty());
}
