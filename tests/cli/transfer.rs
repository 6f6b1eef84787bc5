//! Backups, and the file of watches.

use crate::support::site::Site;
use crate::support::{Home, Running, eventually};

fn busy_home(site: &Site) -> Home {
    let home = Home::watching(&[("a.md", "A seat costs $20.")]);
    site.put("/page", "<html><p>Boats are built here.</html>");
    let page = site.url("/page");
    home.succeeds(&[
        "watch",
        "add",
        "网页",
        &page,
        "--keep",
        "p",
        "--header",
        "X-Key: hunter2",
        "--mute",
        "lunch",
    ]);
    home.ok("action add w out --agency propose");
    home.succeeds(&["action", "add", "w", &site.url("/hook/hunter2")]);
    home.ok("config set notify.daily-quota 7");
    home.edit("a.md", "A seat costs $35.");
    home
}

fn everything(home: &Home) -> [serde_json::Value; 5] {
    ["inbox", "ledger w", "audit", "config list", "watch export"].map(|it| home.json(it))
}

#[test]
fn a_backup_is_made_and_put_back_beside_a_running_daemon() {
    let site = Site::new();
    let home = busy_home(&site);
    let _daemon = Running::start(&mut home.command("daemon"));
    eventually("it schedules", || home.json("status")["scheduling"] == true);
    let before = everything(&home);
    home.ok("backup copy");
    let copy = std::fs::read(home.path("copy")).unwrap();
    assert!(!copy.windows(7).any(|it| it == b"hunter2"));

    home.ok("watch remove w");
    assert!(home.ok("restore copy").contains("before-restore"));
    assert_eq!(everything(&home), before);

    home.ok("config set folders.settle 0s");
    home.ok("watch edit w --every 1s");
    home.write("a.md", "A seat costs $50.");
    eventually("the daemon goes on", || home.entries("notify").len() == 2);

    let elsewhere = Home::new();
    elsewhere.succeeds(&["restore", home.path("copy").to_str().unwrap()]);
    assert_eq!(everything(&elsewhere), before);
}

#[test]
fn what_is_no_backup_is_neither_restored_nor_overwritten() {
    let home = Home::watching(&[("a.md", "A seat costs $20.")]);
    home.ok("backup copy");
    home.ok("backup copy");
    let whole = std::fs::read(home.path("copy")).unwrap();
    for bytes in [&b""[..], b"A letter.", &whole[..whole.len() / 2]] {
        std::fs::write(home.path("other"), bytes).unwrap();
        assert!(home.fails("restore other", 2).contains("not a backup"));
    }
    assert!(home.fails("backup notes/a.md", 1).contains("exists"));
    assert!(home.fails("backup data/tidings.db", 1).contains("exists"));
    assert_eq!(home.ledger(), ["holds: A seat costs $20."]);
}

#[test]
fn watches_move_as_a_file_without_secrets_or_leave_to_act() {
    let site = Site::new();
    let (home, elsewhere) = (busy_home(&site), Home::new());
    let proposing = home.json("watch export");
    home.ok("action edit w out --agency act");
    let text = home.ok("watch export");
    assert!(!text.contains("hunter2") && text.contains("\"keep\": \"p\""), "{text}");

    std::fs::write(elsewhere.path("w.json"), format!("\u{feff}{}", text.replace('\n', "\r\n")))
        .unwrap();
    assert_eq!(elsewhere.json("watch import w.json")["added"], 2);
    assert_eq!(elsewhere.json("watch export"), proposing);
    assert_eq!(elsewhere.json("watch import w.json")["known"], 2);

    std::fs::write(elsewhere.path("w.json"), r#"{"watches": [{"name": "x", "Intent": "prices"}]}"#)
        .unwrap();
    assert!(elsewhere.ok("watch import w.json").contains("no field “Intent”"));
}

#[test]
fn a_key_that_is_gone_is_not_shown_as_kept_after_a_restore() {
    let home = Home::new();
    home.ok("config set llm.api-key hunter2");
    home.ok("backup copy");
    home.succeeds(&["config", "set", "llm.api-key", ""]);
    home.ok("restore copy");
    assert_eq!(home.json("config list")["settings"]["llm.api-key"], "");
}
