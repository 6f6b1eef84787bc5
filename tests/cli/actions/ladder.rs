use serde_json::json;

use super::{Acting, HOOK};
use crate::support::pluck;
use crate::support::site::Reply;

#[test]
fn each_rung_stops_where_it_says() {
    for (options, channel, posts) in [
        ("--agency notify", None, 0),
        ("--agency propose", Some("proposal"), 0),
        ("--agency propose --waive-approval", Some("proposal"), 0),
        ("--agency act", Some("approval"), 0),
        ("--agency act --waive-approval --levels minor", None, 0),
        ("--agency act --waive-approval --levels major", None, 1),
    ] {
        let it = Acting::briefed(HOOK, options);
        it.home.ok("tick");
        assert_eq!(pluck(&json!(it.pending()), "/channel"), Vec::from_iter(channel), "{options}");
        assert_eq!(it.site.requests().len(), posts, "{options}");
    }
}

#[test]
fn a_receipt_spends_no_quota_and_a_message_cannot_be_undone() {
    let it = Acting::briefed(HOOK, "--agency act --waive-approval");
    let receipt = &it.home.entries("notify")[1];
    assert_eq!(
        (&receipt["kind"], &it.home.json("status")["interruptions_today"]),
        (&json!("receipt"), &json!(1))
    );
    assert!(it.home.fails(&format!("undo {}", receipt["id"]), 1).contains("cannot be taken back"));
    assert_eq!(it.audit(), ["user set", "policy drafted", "policy sending", "policy sent"]);
}

#[test]
fn what_is_approved_is_what_was_shown_and_the_audit_has_it() {
    let it = Acting::briefed(HOOK, "--agency act");
    let shown = it.home.json(&it.on_pending("show"))["draft"]["wire"].take();
    it.home.ok(&it.on_pending("approve"));
    let sent = it.site.last();
    assert_eq!(String::from_utf8(sent.body).unwrap(), shown);
    assert_eq!(it.posts()[0]["idempotency_key"], sent.headers["idempotency-key"]);
    assert_eq!(it.posts()[0]["corrected"][0]["was"]["quote"], "A seat costs $20.");

    assert_eq!(it.home.json("audit w")["records"][4]["payload"], shown);
    it.home.ok("watch remove w");
    let records = it.home.json("audit w")["records"].take();
    assert_eq!(
        pluck(&records, "/event"),
        ["set", "drafted", "approved", "sending", "sent", "removed"]
    );
    assert!(
        records[4]["payload"].is_null()
            && records[4]["hash"].is_string()
            && records[4]["hash"] == records[1]["hash"]
            && records[4]["agency"] == "act"
    );
    let db = rusqlite::Connection::open(it.home.path("data/tidings.db")).unwrap();
    assert!(
        db.execute("DELETE FROM audit", []).is_err()
            && db.execute("UPDATE audit SET actor = ''", []).is_err()
    );
}

#[test]
fn a_draft_can_be_edited_or_rejected_with_a_note() {
    let it = Acting::briefed(HOOK, "--agency propose");
    std::fs::write(it.home.path("mine.txt"), "\u{feff}Only this.\r\n").unwrap();
    it.home.ok(&format!("{} --text mine.txt --title Mine", it.on_pending("approve")));
    assert!(it.posts()[0]["text"] == "Only this.\n" && !it.posts()[0].to_string().contains("seat"));

    it.raise(50);
    it.home.ok(&format!("{} --note Too_early", it.on_pending("reject")));
    assert_eq!(it.home.json("audit --limit 1")["records"][0]["result"], "Too early");
    assert!(it.audit().contains(&"user edited".into()) && it.posts().len() == 1);
}

#[test]
fn a_stale_draft_is_marked_and_is_not_approved_by_accident() {
    let it = Acting::briefed(HOOK, "--agency propose");
    it.raise(50);
    assert_eq!(Vec::from_iter(it.pending().iter().map(|it| it["stale"] == true)), [true, false]);
    assert!(
        it.home.fails(&it.on_pending("approve"), 1).contains("“A seat costs $35.” no longer holds")
    );
    assert!(it.posts().is_empty());
    it.home.ok(&format!("{} --even-if-stale", it.on_pending("approve")));
    assert!(it.posts()[0]["text"].as_str().unwrap().contains("$35"));
}

#[test]
fn stepping_down_covers_what_is_queued() {
    let it = Acting::new(HOOK, "--agency act --waive-approval");
    // The run is cut short between the brief's commit and the send.
    let db = rusqlite::Connection::open(it.home.path("data/tidings.db")).unwrap();
    db.execute_batch("CREATE TRIGGER fault BEFORE UPDATE OF attempts ON draft BEGIN SELECT raise(ABORT, ''); END").unwrap();
    it.home.write("a.md", "A seat costs $35.");
    it.home.fails("run", 1);
    db.execute_batch("DROP TRIGGER fault").unwrap();

    it.home.ok("action edit w 1 --agency propose");
    it.home.ok("tick");
    let approve = it.on_pending("approve");
    it.home.ok(&format!("action edit w {} --agency notify", it.site.url(HOOK)));
    assert!(it.home.fails(&approve, 1).contains("cancelled"));
    assert!(it.pending().is_empty() && it.posts().is_empty());
}

#[test]
fn stepping_up_is_suggested_once_and_never_done() {
    let it = Acting::new(HOOK, "--agency propose");
    let suggestions =
        || it.home.entries("digest").iter().filter(|entry| entry["kind"] == "suggestion").count();
    for n in 1..=11 {
        it.raise(20 + n);
        it.home.ok(&it.on_pending("approve"));
        assert_eq!(suggestions(), usize::from(n >= 5));
    }
    assert_eq!(it.home.json("action list")["watches"][0]["actions"][0]["agency"], "propose");
}

#[test]
fn a_dry_run_sends_nothing_and_a_test_sends_no_brief() {
    let it = Acting::briefed(HOOK, "--agency notify");
    assert!(it.home.ok("action test w 1 --dry-run").contains("$20 → $35") && it.posts().is_empty());
    it.home.ok("action test w 1");
    assert_eq!(it.posts()[0]["title"], "A test from Tidings");
}

#[test]
fn notices_alerts_and_digests_are_forwarded_and_nothing_else() {
    let it = Acting::new("/unused", "--agency propose");
    it.site.put(HOOK, "");
    it.home.ok(&format!("forward add {}", it.site.url(HOOK)));
    it.raise(35);
    it.home.edit("b.md", "Tea is at five.");
    it.home.ok("digest");
    it.home.rename("notes", "away");
    it.home.fails("run", 3);
    it.home.fails("run", 3);
    assert_eq!(pluck(&json!(it.posts()), "/channel"), ["notify", "digest", "alert"]);

    it.site.reply(HOOK, Reply::new(404, ""));
    it.home.rename("away", "notes");
    [50, 60].into_iter().for_each(|price| it.raise(price));
    assert_eq!(pluck(&json!(it.home.entries("alert")), "/kind"), ["outage", "forwarding"]);
    assert!(it.home.ok("action list").contains("404"));
}
