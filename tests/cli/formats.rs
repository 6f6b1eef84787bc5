//! The data of each released format, as the release that introduced it wrote it.
//!
//! Each folder in `tests/fixtures` has a `tidings.db` and, in `shown.json`, what commands printed of
//! it then. It may have `notes` and made-up `secrets` too. None of it is ever changed.

use std::path::Path;

use serde_json::{Value, json};

use crate::support::site::Site;
use crate::support::{Home, PUBLIC, pluck};

/// Where the fixture's notes and briefs were.
const ORIGIN: &str = "/srv/tidings/";

/// What takes its place, as JSON writes it.
fn here(home: &Home) -> String {
    json!(home.path("")).to_string().trim_matches('"').into()
}

fn open(format: &str) -> (Home, Value) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures").join(format);
    let home = Home::new();
    std::fs::create_dir(home.path("data")).unwrap();
    std::fs::copy(folder.join("tidings.db"), home.path("data/tidings.db")).unwrap();
    for (from, to) in [("notes", "notes"), ("secrets", "data/secrets")] {
        for file in folder.join(from).read_dir().into_iter().flatten().flatten() {
            std::fs::create_dir_all(home.path(to)).unwrap();
            std::fs::copy(file.path(), home.path(to).join(file.file_name())).unwrap();
        }
    }
    let database = home.database();
    for (table, column) in [("source", "spec"), ("action", "target"), ("draft", "target")] {
        let sql = format!("UPDATE {table} SET {column} = replace({column}, ?, ?)");
        database.execute(&sql, (ORIGIN, here(&home))).unwrap();
    }
    let shown = std::fs::read_to_string(folder.join("shown.json")).unwrap();
    (home, serde_json::from_str(&shown).unwrap())
}

/// Fields may have been added since, but none changed or removed.
fn assert_kept(then: &Value, now: &Value, at: &str) {
    match then {
        Value::Object(fields) => {
            fields.iter().for_each(|(key, it)| assert_kept(it, &now[key], &format!("{at}.{key}")))
        }
        Value::Array(list) => {
            assert_eq!(Some(list.len()), now.as_array().map(Vec::len), "{at}");
            list.iter().zip(0..).for_each(|(it, n)| assert_kept(it, &now[n], &format!("{at}.{n}")));
        }
        _ => assert_eq!(then, now, "{at}"),
    }
}

#[test]
fn format_1_shows_all_that_it_showed() {
    let (home, shown) = open("format-1");
    assert_shows(&home, &shown);
}

#[test]
fn a_ledger_of_format_1_gets_its_dates_and_no_flood_of_reminders() {
    let (home, _) = open("format-1");
    let dated = "UPDATE evidence SET text = 'Form ' || id || ' is due ' || date('now', '+5 days')";
    home.database().execute(dated, []).unwrap();
    home.ok("digest");
    let dates = home.json("upcoming")["dates"].take();
    let entries = home.json("inbox")["entries"].take();
    let reminders = entries.as_array().unwrap().iter().filter(|it| it["kind"] == "date");
    let channels = Vec::from_iter(reminders.map(|it| &it["channel"]));
    assert!((1..dates.as_array().unwrap().len()).contains(&channels.len()), "{dates}");
    assert!(channels.iter().all(|it| *it == "digest"));
}

fn assert_shows(home: &Home, shown: &Value) {
    for (command, then) in shown.as_object().unwrap() {
        let now = home.ok(&format!("--json {command}")).replace(&here(home), ORIGIN);
        assert_kept(then, &serde_json::from_str(&now).unwrap(), command);
    }
    for entry in home.entries("all") {
        assert!(!home.ok(&format!("show {} --markdown", entry["id"])).is_empty());
    }
}

#[test]
fn format_1_goes_on_where_it_stopped() {
    let (home, _) = open("format-1");
    let proposals = home.entries("proposal");
    let waiting = proposals.iter().find(|it| it["state"] == "pending").unwrap();
    home.ok(&format!("approve {}", waiting["id"]));
    assert!(home.files("briefs")[0].contains("7 days"));

    home.write("港湾.md", "# 港湾\n\n专业版每月 99 元。\n");
    home.write("harbor.md", "# Harbor\n\nA seat costs $50. Backups are kept for 7 days.\n");
    let brief = home.json("run notes")["runs"][0]["brief"].take();
    assert_eq!(pluck(&brief["corrected"], "/was/quote"), ["A seat costs $35."]);
    assert_eq!(brief["new"], Value::Array(Vec::new()));

    let proxy = Site::new();
    let entry = |id, title| format!("<item><guid>{id}</guid><title>{title}</title></item>");
    let entries = entry(1, "A region opens in Osaka") + &entry(2, "Ferries run on Sundays");
    let feed = format!("<rss version='2.0'><channel><title>News</title>{entries}</channel></rss>");
    proxy.put(&format!("{PUBLIC}/feed"), feed);
    proxy.put(&format!("{PUBLIC}/page"), "<html><p>Support ends in 2032.</p></html>");
    proxy.put(&format!("{PUBLIC}/json"), r#"[{"id": "api", "status": "operational"}]"#);
    let run = home.run_through("run web", &proxy);
    assert_eq!(pluck(&run["sources"], "/outcome"), ["changed", "changed", "unchanged"]);
    assert_eq!(pluck(&run["brief"]["new"], "/quote"), ["Ferries run on Sundays"]);
    assert_eq!(pluck(&run["brief"]["corrected"], "/was/quote"), ["Support ends in 2031."]);
}

#[test]
fn format_1_with_secrets_targets_and_a_queue_shows_all_but_a_secret_that_it_had_exposed() {
    let (home, shown) = open("format-1-connected");
    let mut shown: Value = shown.to_string().replace("sample-exposed-key", "…").parse().unwrap();
    let watches = &mut shown["watch list"]["watches"];
    // Windows always has a keychain.
    let kept_in = if cfg!(windows) { "keychain" } else { "file" };
    watches[1]["sources"][1]["secret"] = json!({"kept_in": kept_in});
    // Targets count among the machines that text goes to.
    (0..2).for_each(|at| watches[at]["sends_to"] = json!(["203.0.113.7"]));
    assert_shows(&home, &shown);
    assert_eq!(home.json("audit notes")["records"][0]["watch"], "old-name");
}

#[test]
fn format_1_with_secrets_targets_and_a_queue_goes_on_and_the_upgrade_is_no_news() {
    let ((home, _), proxy) = (open("format-1-connected"), Site::new());
    for (path, body) in [
        ("/page", "<html><p>Support ends in 2031.</p></html>"),
        ("/json", r#"[{"id":"api","status":"operational"}]"#),
        ("/repos/acme/harbor/releases", "[]"),
        ("/repos/acme/harbor/tags", r#"[{"name": "v1"}]"#),
        ("/phone/sample", ""),
    ] {
        proxy.put(&format!("{PUBLIC}{path}"), body);
    }
    assert!(home.run_through("run web", &proxy)["brief"].is_null());
    let asked = format!("{:?}", proxy.requests());
    assert!(["page-token", "header-key", "exposed-key"].iter().all(|it| asked.contains(it)));

    let queued = home.run_through("recalibrate notes", &proxy)["brief"].take();
    assert_eq!(pluck(&queued["corrected"], "/quote"), ["Logs are kept for 7 days."]);
    assert_eq!((&queued["new"], home.files("briefs").len()), (&json!([]), 1));
    assert!(proxy.last().path.ends_with("/phone/sample"));

    for note in ["Plan A.md", "Plan B.md"] {
        home.write(note, "A seat costs $35.");
        assert_eq!(
            pluck(&home.run_through("run notes", &proxy)["brief"]["corrected"], "/item"),
            [note]
        );
    }
    let retired: String = home
        .database()
        .query_row("SELECT retired FROM draft WHERE entry_id = 4", [], |row| row.get(0))
        .unwrap();
    let withdrawn =
        home.json("show 3")["outline"]["sections"][0]["rows"][0]["findings"][0][1].take();
    assert_eq!(retired, format!("[{}]", withdrawn["claim"]));
}

#[test]
fn the_upgrade_drops_the_text_of_a_watch_that_was_removed_before_it() {
    let (home, _) = open("format-1-connected");
    let removal = "PRAGMA foreign_keys = ON; DELETE FROM watch WHERE name = 'notes'";
    home.database().execute_batch(removal).unwrap();
    let records = home.json("audit")["records"].take();
    let records = records.as_array().unwrap().iter();
    let own =
        Vec::from_iter(records.filter(|it| it["watch"].is_string() && it["hash"].is_string()));
    assert!(!own.is_empty() && own.iter().all(|it| it["payload"].is_null()), "{own:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn notes_that_shared_a_key_get_their_own_and_that_is_no_news() {
    use std::os::unix::ffi::OsStrExt;

    let (home, _) = open("format-1-connected");
    let shared = "UPDATE item SET key = 'm' || char(65533) || 'ller.md' WHERE key LIKE 'Plan _.md'";
    assert_eq!(home.database().execute(shared, []).unwrap(), 2);
    for (old, new) in [("Plan A.md", b"m\xfcller.md"), ("Plan B.md", b"m\xf6ller.md")] {
        let new = home.path("notes").join(std::ffi::OsStr::from_bytes(new));
        std::fs::rename(home.note(old), new).unwrap();
    }
    for _ in 0..2 {
        let run = home.run_through("run notes", &Site::new());
        assert_eq!(pluck(&run["sources"], "/outcome"), ["unchanged"]);
    }
}
