//! What counts as a change in a folder, and what cannot be read.

use std::fs::{self, File};

use crate::support::{Home, NONE, eventually, pluck};

const NOTE: &str = "# Café\n\nThe table seats 1 5 guests.\nIt opens at 9.\n";

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

#[test]
fn how_a_note_is_saved_is_not_a_change() {
    let home = Home::watching(&[("a.md", NOTE)]);
    for saved in [
        NOTE.into(),
        NOTE.replace('\n', "\r\n").into(),
        NOTE.replace('\n', "\r").into(),
        format!("\u{feff}{NOTE}").into(),
        format!("\n\n{}\n\n", NOTE.replace("table seats", "table \t seats")).into(),
        NOTE.replace('é', "e\u{301}").into(),
        utf16(NOTE, u16::to_le_bytes),
        utf16(NOTE, u16::to_be_bytes),
    ] {
        let run = home.edit("a.md", &saved);
        assert_eq!(run["sources"][0]["outcome"], "unchanged", "{saved:?}");
        assert_eq!(run["sources"][0]["skipped"].as_array().unwrap().len(), 0);
        assert_eq!(
            home.ledger().iter().filter(|claim| claim.starts_with("holds")).count(),
            2,
            "{saved:?}"
        );
    }
    assert_eq!(home.entries("all").len(), 1);

    let run = home.edit("a.md", NOTE.replace("1 5", "15"));
    assert_eq!(pluck(&run["brief"]["corrected"], "/quote"), ["The table seats 15 guests."]);
}

#[test]
fn an_edit_that_keeps_size_and_mtime_is_a_change() {
    let home = Home::watching(&[("a.md", NOTE)]);
    // Only a file that has rested is known by its stamp instead of being read.
    let mtime = home.note("a.md").metadata().unwrap().modified().unwrap();
    eventually("the note has rested", || mtime.elapsed().is_ok_and(|age| age.as_secs() >= 4));
    home.run();

    fs::write(home.note("a.md"), NOTE.replace('9', "8")).unwrap();
    File::options().write(true).open(home.note("a.md")).unwrap().set_modified(mtime).unwrap();
    assert_eq!(pluck(&home.run()["sources"][0]["changed"], ""), ["a.md"]);
}

#[test]
fn a_moved_note_is_not_news_and_keeps_its_claims() {
    let home = Home::watching(&[("a.md", NOTE)]);
    home.rename("notes/a.md", "notes/places/b.TXT");
    assert_eq!(home.run()["sources"][0]["outcome"], "unchanged");

    home.rename("notes/places/b.TXT", "notes/c.md");
    let brief = &home.edit("c.md", NOTE.replace('9', "8"))["brief"];
    assert_eq!(pluck(&brief["corrected"], "/was/item"), ["places/b.TXT"]);
    assert_eq!([pluck(&brief["new"], ""), pluck(&brief["withdrawn"], "")], [NONE, NONE]);
}

#[test]
fn gone_is_told_once_and_a_note_that_returns_is_new() {
    let home = Home::watching(&[("a.md", NOTE), ("b.md", "Tea is served.")]);
    home.rename("notes/b.md", "b.md");
    let run = home.run();
    assert_eq!(pluck(&run["sources"][0]["gone"], ""), ["b.md"]);
    assert_eq!(pluck(&run["brief"]["withdrawn"], "/quote"), ["Tea is served."]);
    assert_eq!(home.run()["sources"][0]["outcome"], "unchanged");

    home.rename("b.md", "notes/b.md");
    assert_eq!(pluck(&home.run()["brief"]["new"], "/item"), ["b.md"]);
}

#[test]
fn only_wanted_notes_are_items() {
    let home = Home::new();
    for name in [
        "a.md",
        "x/B.MarkDown",
        "c.txt",
        "drafts/d.md",
        ".git/e.md",
        "x/.#f.md",
        "g (conflicted copy).md",
        "h.pdf",
    ] {
        home.write(name, format!("This is {name}."));
    }
    home.write(".gitignore", "a.md");
    home.ok("watch add w notes --include *.md --include x --exclude drafts");
    home.run();
    assert_eq!(pluck(&home.json("ledger w")["claims"], "/item"), ["a.md", "x/B.MarkDown"]);
}

#[test]
fn a_suddenly_empty_folder_is_unseen_until_the_user_accepts_it() {
    let home = Home::watching(&[("a.md", NOTE)]);
    fs::remove_file(home.note("a.md")).unwrap();
    assert_eq!(home.json_with_status("run", 3)["runs"][0]["sources"][0]["outcome"], "unseen");

    assert_eq!(pluck(&home.json("watch accept w")["runs"][0]["sources"][0]["gone"], ""), ["a.md"]);
    assert_eq!(home.run()["sources"][0]["outcome"], "unchanged");
}

#[test]
fn a_note_that_cannot_be_read_is_named_and_keeps_its_snapshot() {
    let names = ["binary.md", "cloud.md", "huge.md", "latin.md"];
    let home = Home::watching(&names.map(|name| (name, name)));
    home.write("other.md", "The hall has 5 doors.");
    home.run();

    home.write("binary.md", "a\0b\0");
    home.rename("notes/cloud.md", "notes/.cloud.md.icloud");
    File::create(home.note("huge.md")).unwrap().set_len(17 << 20).unwrap();
    home.write("latin.md", b"caf\xe9");
    for doors in [6, 7] {
        let run = home.edit("other.md", format!("The hall has {doors} doors."));
        assert_eq!(pluck(&run["sources"][0]["skipped"], "/item"), names);
        assert_eq!(pluck(&run["sources"][0]["gone"], ""), NONE);
        assert_eq!(pluck(&run["brief"]["corrected"], "/item"), ["other.md"]);
    }
    let alerts = home.entries("alert");
    assert!(
        alerts.len() == 1
            && names.iter().all(|name| alerts[0]["body"].as_str().unwrap().contains(name))
    );

    fs::remove_file(home.note(".cloud.md.icloud")).unwrap();
    names.iter().for_each(|name| home.write(name, name));
    assert_eq!(home.run()["sources"][0]["outcome"], "unchanged");
}

#[cfg(unix)]
#[test]
fn links_and_pipes_neither_hang_a_scan_nor_lose_notes() {
    use std::os::unix::fs::symlink;

    let home = Home::watching(&[("x/a.md", NOTE)]);
    for (target, link) in
        [(".", "self"), ("..", "x/up"), ("../..", "x/out"), ("x", "again"), ("loop.md", "loop.md")]
    {
        symlink(target, home.note(link)).unwrap();
    }
    assert!(
        std::process::Command::new("mkfifo").arg(home.note("pipe.md")).status().unwrap().success()
    );
    let source = &home.run()["sources"][0];
    assert_eq!(source["outcome"], "unchanged");
    assert_eq!(pluck(&source["skipped"], "/item"), ["loop.md", "pipe.md"]);

    home.write("../drive/b.md", "Tea is served.");
    symlink("../drive", home.note("drive")).unwrap();
    assert_eq!(pluck(&home.run()["sources"][0]["new"], ""), ["drive/b.md"]);
    home.rename("drive", "unplugged");
    assert_eq!(home.run()["sources"][0]["outcome"], "unchanged");
}

#[test]
fn notes_that_vanish_during_a_scan_do_not_fail_it() {
    let home = Home::watching(&[("a.md", NOTE)]);
    std::thread::scope(|scope| {
        let runs = scope.spawn(|| (0..15).for_each(|_| assert!(home.run()["error"].is_null())));
        for round in (0..).take_while(|_| !runs.is_finished()) {
            (0..20).for_each(|n| home.write(&format!("{round}/{n}.md"), "Soon gone."));
            // Windows may refuse while the scan is in the folder.
            let folder = home.note(&round.to_string());
            eventually("the folder is gone", || fs::remove_dir_all(&folder).is_ok());
        }
    });
    assert_eq!(home.entries("alert").len(), 0);
}

#[test]
fn nothing_is_said_to_hold_in_a_source_that_was_not_seen() {
    let watching = || {
        let home = Home::new();
        home.write("a.md", "Tea is served.");
        home.write("../more/b.md", "Harbor backups take 5 hours. Restores are tested in May.");
        home.ok("watch add w notes more");
        home.run();
        home.write("a.md", "Harbor backups now take 6 hours.");
        home
    };
    let holds = |run: &serde_json::Value| pluck(&run["brief"]["holds"], "/item").join(" ");
    assert_eq!(holds(&watching().run()), "b.md");

    let home = watching();
    home.rename("more", "unplugged");
    assert_eq!(holds(&home.json_with_status("run", 3)["runs"][0]), "");
}

#[test]
fn a_folder_may_be_given_as_explorer_copies_it_and_its_patterns_as_windows_writes_them() {
    for pattern in [r"private\", r".\private"] {
        let home = Home::new();
        home.write("a.md", "Tea is served.");
        home.write("private/b.md", "The safe opens with 1234.");
        let path = home.path("notes").display().to_string();
        home.succeeds(&["watch", "add", "w", &format!("\"{path}\""), "--exclude", pattern]);
        assert_eq!(home.run()["sources"][0]["source"], path);
        assert_eq!(home.ledger(), ["holds: Tea is served."]);
    }
}

#[test]
fn a_folder_is_one_source_by_whatever_name() {
    let home = Home::watching(&[("a.md", NOTE)]);
    // Where letter case does not matter, it has this name already.
    #[cfg(unix)]
    std::os::unix::fs::symlink("notes", home.path("NOTES")).ok();
    home.output("source add w NOTES");
    assert_eq!(pluck(&home.json("watch list")["watches"][0]["sources"], "/source"), ["notes"]);
    assert!(home.fails("source remove w NOTES", 1).contains("only source"));
}

#[test]
fn a_note_that_has_rested_is_known_without_being_read() {
    let home = Home::watching(&[("a.md", NOTE)]);
    eventually("the note has a stamp", || {
        home.run();
        let sql = "SELECT stamp IS NOT NULL FROM item";
        home.database().query_row(sql, [], |row| row.get(0)).unwrap()
    });
}

#[cfg(windows)]
#[test]
fn a_locked_note_raises_one_alert_and_only_if_it_stays_locked() {
    use std::io::Write;
    use std::os::windows::fs::OpenOptionsExt;

    let home = Home::watching(&[("a.md", NOTE), ("b.md", "Tea is served.")]);
    for (looks, alerts) in [(1, 0), (1, 0), (3, 1)] {
        let mut locked =
            File::options().append(true).share_mode(0).open(home.note("a.md")).unwrap();
        writeln!(locked).unwrap();
        for _ in 0..looks {
            assert_eq!(pluck(&home.run()["sources"][0]["skipped"], "/item"), ["a.md"]);
        }
        drop(locked);
        assert_eq!(home.run()["sources"][0]["outcome"], "unchanged");
        assert_eq!(home.entries("alert").len(), alerts);
    }
}
