//! The daemon, in real time.

use std::fs::File;

use crate::support::{Home, Running, eventually, pluck};

#[test]
fn a_burst_of_saves_makes_one_brief_once_it_has_settled() {
    let home = Home::watching(&[("a.md", "A seat costs $20.")]);
    home.ok("config set folders.settle 3s");
    let mut daemon = Running::start(&mut home.command("daemon"));
    eventually("the daemon schedules", || home.json("status")["scheduling"] == true);

    for price in 21..=35 {
        home.write("a.md", format!("A seat costs ${price}."));
        std::thread::sleep(std::time::Duration::from_millis(100));
    }
    eventually("the edit is told", || !home.entries("notify").is_empty());
    daemon.signal("TERM");
    assert!(daemon.0.wait().unwrap().success());
    assert_eq!(home.ledger(), ["corrected: A seat costs $20.", "holds: A seat costs $35."]);
    assert!(home.files("data/logs").concat().contains("cause=edit"));
}

#[test]
fn a_second_daemon_takes_over_when_the_first_dies() {
    let home = Home::new();
    home.write("a.md", "A seat costs $20.");
    home.ok("watch add w notes --every 1s");
    let first = Running::start(&mut home.command("daemon"));
    eventually("the baseline is taken", || home.entries("all").len() == 1);
    let mut second = Running::start(&mut home.command("daemon"));
    drop(first);

    home.write("a.md", "A seat costs $35.");
    eventually("the edit is told", || home.entries("notify").len() == 1);
    assert!(second.is_alive());
}

/// A home whose first run has thousands of statements to learn, and that run under way.
fn busy() -> (Home, Running) {
    let home = Home::new();
    (0..3000).for_each(|n| {
        home.write(&format!("{n}.md"), format!("Shelf {n} is full. It has {n} jars."))
    });
    home.ok("watch add w notes");
    let run = Running::start(&mut home.command("tick"));
    eventually("it is learning", || home.json("status")["watches"][0]["pending"] != 0);
    (home, run)
}

#[test]
fn sigterm_parks_a_run_and_the_next_tick_finishes_it() {
    let (home, mut run) = busy();
    run.signal("TERM");
    assert_eq!(run.0.wait().unwrap().code(), Some(1));
    assert_eq!(pluck(&home.json("why --watch w")["runs"], "/state"), ["parked"]);

    assert_eq!(home.json("tick")["runs"][0]["pending"], 0);
    assert_eq!((home.ledger().len(), home.entries("all").len()), (6000, 1));
    assert_eq!(home.json("tick")["runs"], serde_json::json!([]));
}

#[test]
fn a_shift_that_meets_its_running_predecessor_is_skipped_and_recorded() {
    let home = Home::new();
    home.ok("watch add w notes --every 1s");
    home.ok("tick");
    // Stands in for a process in the middle of a long run.
    let lock = File::open(home.path("data/locks/watch-1")).unwrap();
    lock.lock().unwrap();
    let db = rusqlite::Connection::open(home.path("data/tidings.db")).unwrap();
    db.execute("UPDATE run SET state = 'running'", []).unwrap();

    eventually("a shift is skipped", || {
        assert_eq!(home.json("tick")["runs"], serde_json::json!([]));
        pluck(&home.json("why --watch w")["runs"], "/state") == ["skipped", "running"]
    });
}

#[test]
fn status_tells_a_watchdog_of_an_unseen_source() {
    let home = Home::watching(&[("a.md", "Tea at 5.")]);
    assert_eq!(home.json("status --check")["healthy"], true);
    home.rename("notes", "unplugged");
    home.fails("run", 3);
    let status = home.json_with_status("status", 3);
    assert_eq!(status["healthy"], false);
    assert!(status["watches"][0]["sources"][0]["last_seen"].is_string());
}
