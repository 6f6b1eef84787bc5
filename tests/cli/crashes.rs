//! `kill -9` at any moment loses nothing and doubles nothing.

use std::collections::BTreeSet;
use std::os::unix::process::ExitStatusExt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use crate::support::{Home, Running};

const NOTES: usize = 12;
const KILLS: usize = 100;

/// Each version overturns the last, and none repeats an earlier one.
fn note(n: usize, version: usize) -> String {
    format!("# Site {n}\n\nThe vault holds {} crates.", 1000 * (n + 1) + version)
}

#[test]
fn a_hundred_kills_beside_a_second_process_lose_and_double_nothing() {
    let home = Home::new();
    (0..NOTES).for_each(|n| home.write(&format!("{n}.md"), note(n, 0)));
    home.ok("watch add w notes --policy digest-only");
    home.ok("action add w out --agency act");
    home.run();
    let started = Instant::now();
    home.edit("0.md", note(0, 1));
    let one_run = started.elapsed();

    let mut random = fastrand::Rng::with_seed(11);
    let mut versions = [0; NOTES];
    versions[0] = 1;
    let finished = AtomicBool::new(false);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            for args in ["tick", "inbox", "digest", "status"]
                .iter()
                .cycle()
                .take_while(|_| !finished.load(Ordering::Relaxed))
            {
                home.ok(args);
            }
        });
        let killer = scope.spawn(|| {
            let mut kills = 0;
            while kills < KILLS {
                let n = random.usize(..NOTES);
                versions[n] += 1;
                home.write(&format!("{n}.md"), note(n, versions[n]));
                let mut run = Running::start(&mut home.command("run"));
                std::thread::sleep(one_run.mul_f64(random.f64() * 1.5));
                run.0.kill().unwrap();
                let status = run.0.wait().unwrap();
                assert!(status.success() || status.signal().is_some(), "{status}");
                kills += usize::from(!status.success());
            }
        });
        let killed = killer.join();
        finished.store(true, Ordering::Relaxed);
        killed.unwrap();
    });
    assert_eq!(home.run()["pending"], 0);

    // The ledger ends on what the notes say, by one unbroken line of corrections for each.
    let claims = home.json("ledger w")["claims"].take();
    let claims = claims.as_array().unwrap();
    let holding = claims
        .iter()
        .filter(|claim| claim["state"] == "holds")
        .map(|claim| claim["quote"].as_str().unwrap().to_owned());
    let written = (0..NOTES).map(|n| note(n, versions[n]).lines().last().unwrap().to_owned());
    assert_eq!(BTreeSet::from_iter(holding), BTreeSet::from_iter(written));
    assert_eq!(
        BTreeSet::from_iter(claims.iter().map(|claim| claim["quote"].as_str())).len(),
        claims.len()
    );

    // Each correction is in exactly one entry, and each such entry was published once, unless a
    // kill held its draft up until it was stale.
    let briefs =
        Vec::from_iter(home.entries("digest").into_iter().filter(|entry| entry["kind"] == "brief"));
    let mut told = Vec::new();
    for entry in &briefs {
        let view = home.json(&format!("show {}", entry["id"]));
        let rows = view["outline"]["sections"][0]["rows"].as_array().unwrap();
        told.extend(rows.iter().map(|row| row["findings"][0][1]["was"]["claim"].as_i64().unwrap()));
    }
    told.sort_unstable();
    let corrected = claims
        .iter()
        .filter(|claim| claim["state"] != "holds")
        .map(|claim| claim["claim"].as_i64().unwrap());
    assert_eq!(told, Vec::from_iter(corrected));
    let held = home.entries("approval");
    assert!(held.iter().all(|entry| entry["stale"] == true));
    let published = briefs.len() - held.len();
    assert_eq!((home.files("out").len(), home.entries("notify").len()), (published, published));
    assert_eq!(home.entries("alert").len(), 0);

    let db = rusqlite::Connection::open(home.path("data/tidings.db")).unwrap();
    let count = |sql: &str| -> i64 {
        db.query_row(&format!("SELECT count(*) FROM {sql}"), [], |row| row.get(0)).unwrap()
    };
    assert_eq!((count("run WHERE state = 'running'"), count("version")), (0, NOTES as i64));
    assert!(count("run WHERE state = 'parked'") > 10, "the kills must land inside runs");
}
