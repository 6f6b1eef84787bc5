//! A scheduled run does not read a note that is being saved.

use std::time::Duration;

use crate::support::{Home, Running, eventually, pluck};

const NOTE: &str = "A seat costs $20. Backups run nightly.";

fn watching(settle: &str) -> Home {
    let home = Home::watching(&[("a.md", NOTE), ("b.md", "Tea is at 5.")]);
    home.ok(&format!("config set folders.settle {settle}"));
    home.ok("watch edit w --every 1s");
    home
}

#[test]
fn a_note_that_is_caught_empty_or_missing_is_left_for_later() {
    let home = watching("1h");
    let _daemon = Running::start(&mut home.command("daemon"));
    let runs =
        || home.database().query_row("SELECT count(*) FROM run", [], |row| row.get::<_, u32>(0));
    for save in
        [|home: &Home| home.write("a.md", ""), |home: &Home| home.rename("notes/a.md", "a.tmp")]
    {
        save(&home);
        let before = runs().unwrap();
        eventually("two shifts have passed", || runs().unwrap() > before + 2);
        home.write("a.md", NOTE);
    }
    assert!(home.ok("why --watch w").contains("still being edited"));
    assert_eq!(pluck(&home.entries("all").into(), "/kind"), ["baseline"]);
}

#[test]
fn a_tick_waits_for_edits_that_are_about_to_settle() {
    let home = watching("3s");
    home.write("a.md", "A seat costs $35. Backups run nightly.");
    std::thread::sleep(Duration::from_millis(100));
    let runs = home.json("tick")["runs"].take();
    assert_eq!(pluck(&runs, "/sources/0/outcome"), ["changed"]);
    assert_eq!(pluck(&runs[0]["brief"]["corrected"], "/quote"), ["A seat costs $35."]);
}

#[test]
fn a_folder_that_is_never_left_alone_is_read_all_the_same() {
    let home = watching("1h");
    home.write("a.md", "A seat costs $35. Backups run nightly.");
    assert!(home.json("tick")["runs"][0]["brief"].is_null());
    let long_ago =
        "UPDATE source SET memo = json_set(memo, '$.unsettled.since', '2020-01-01T00:00:00Z')";
    home.database().execute(long_ago, []).unwrap();
    eventually("it is read", || home.json("tick")["runs"][0]["level"] == "major");
}
