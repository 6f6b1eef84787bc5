//! Mistakes get a clear answer and change nothing.

use crate::support::{Home, pluck};

#[test]
fn bad_input_names_its_cause() {
    let home = Home::watching(&[("a.md", "Tea at 5.")]);
    for (args, status, cause) in [
        ("watch add W notes", 1, "already"),
        ("watch add x notes nowhere", 1, "does not exist"),
        ("watch add x notes/a.md", 1, "is a file"),
        ("watch add x notes --every soon", 2, "no interval"),
        ("watch add x notes --every 0s", 2, "no interval"),
        ("watch add x notes --cron 61_*_*_*_*", 2, "no cron expression"),
        ("watch add x notes --cron 0_0_31_2_*", 2, "never comes round"),
        ("watch add x notes --include [", 2, "pattern"),
        ("watch add _ notes", 2, "needs a name"),
        ("watch add x", 2, "SOURCE"),
        ("run x", 1, "no watch named"),
        ("approve 99", 1, "no entry 99"),
        ("approve 1", 1, "not about an action"),
        ("claim show 99", 1, "no claim 99"),
        ("config set notify.quiet-hours 25:00-08:00", 2, "22:00-08:00"),
        ("config set notify.daily-quota -1", 2, "whole number"),
        ("config set colour red", 2, "notify.daily-quota"),
    ] {
        let message = home.fails(args, status);
        assert!(message.contains(cause), "{args}: {message}");
    }
    assert_eq!(pluck(&home.json("watch list")["watches"], "/name"), ["w"]);
    assert_eq!(home.json_with_status("run x", 1)["error"]["code"], "not-found");
}

#[test]
fn a_note_cannot_send_commands_to_the_terminal() {
    let home = Home::watching(&[("a.md", "Tea at 5.")]);
    home.write("a.md", "Tea at 6 \u{1b}]0;title\u{7} \u{9b}2J.");
    for args in ["run", "inbox", "ledger w", "claim show 2"] {
        let printed = home.command(args).env("CLICOLOR_FORCE", "1").output().unwrap().stdout;
        let printed = String::from_utf8(printed).unwrap();
        assert!(
            printed.contains("Tea at")
                && !printed.contains("\u{1b}]")
                && !printed.contains('\u{9b}'),
            "{printed:?}"
        );
    }
}

#[test]
fn removing_a_watch_leaves_nothing_of_it_and_spares_the_others() {
    let home = Home::watching(&[("a.md", "Tea at 5.")]);
    home.ok("action add w out --agency propose");
    home.ok("watch add other notes");
    home.edit("a.md", "Tea at 6.");
    home.ok("watch remove w");
    assert_eq!(home.entries("all").len(), 1);
    assert_eq!(pluck(&home.json("ledger other --search tea")["claims"], "/text"), ["Tea at 6."]);

    home.ok("watch remove other");
    let db = rusqlite::Connection::open(home.path("data/tidings.db")).unwrap();
    for table in
        ["item", "version", "claim", "evidence", "search", "run", "brief", "entry", "draft"]
    {
        let rows: i64 =
            db.query_row(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0)).unwrap();
        assert_eq!(rows, 0, "{table}");
    }
}

#[test]
fn a_damaged_or_too_new_database_is_named_and_left_as_it_is() {
    let home = Home::watching(&[("a.md", "Tea at 5.")]);
    let path = home.path("data/tidings.db");
    let sound = std::fs::read(&path).unwrap();
    let with = |at: usize, bytes: &[u8]| [&sound[..at], bytes, &sound[at + bytes.len()..]].concat();
    for (bytes, cause) in [
        (b"not a database, though long enough to look like one".repeat(99), "damaged"),
        (with(8192, &[0xab; 8192]), "damaged"),
        (sound[..sound.len() / 2].to_vec(), "damaged"),
        (with(60, &99_u32.to_be_bytes()), "newer Tidings"),
    ] {
        std::fs::write(&path, &bytes).unwrap();
        for args in ["run", "tick", "daemon"] {
            let message = home.fails(args, 1);
            assert!(message.contains(cause), "{message}");
        }
        assert!(std::fs::read(&path).unwrap() == bytes);
    }
}
