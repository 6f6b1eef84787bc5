//! Marking findings as important or not, and what that does to later ones.

use serde_json::Value;

use crate::support::{Home, pluck};

fn watching(note: &str) -> Home {
    let home = Home::watching(&[("a.md", note)]);
    home.ok("config set notify.daily-quota 99");
    home
}

/// Marks the run's first finding in `section`, and returns its claim.
fn mark(home: &Home, run: &Value, section: &str, mark: &str) -> Value {
    let claim = run["brief"][section][0]["claim"].clone();
    assert_eq!(home.json(&format!("mark {claim} {mark}"))["importance"], mark);
    claim
}

fn plans(interns: u32, price: u32) -> String {
    format!("# Plans\n\nWe have {interns} interns. A seat costs ${price}.")
}

#[test]
fn a_dismissal_moves_its_like_to_the_digest_and_nothing_else_under_its_heading() {
    let home = watching(&plans(5, 20));
    let run = home.edit("a.md", plans(6, 20));
    assert_eq!(run["delivery"], "notify");
    mark(&home, &run, "corrected", "unimportant");

    let run = home.edit("a.md", plans(7, 20));
    assert_eq!(run["delivery"], "digest");
    let why = home.ok(&format!("why {}", run["entry"]));
    assert!(
        why.contains("“Plans › We have 6 interns.”, which you marked as not important"),
        "{why}"
    );
    assert_eq!(home.edit("a.md", plans(7, 35))["delivery"], "notify");
    let shutdown = format!("{} The service shuts down in May.", plans(7, 35));
    assert_eq!(home.edit("a.md", shutdown)["delivery"], "notify");
}

#[test]
fn marks_are_listed_replaced_and_taken_back() {
    let home = watching(&plans(5, 20));
    let run = home.edit("a.md", plans(6, 20));
    mark(&home, &run, "corrected", "important");
    let claim = mark(&home, &run, "corrected", "unimportant");
    let marks = &home.json("marks w")["marks"];
    assert_eq!(pluck(marks, "/importance"), ["unimportant"]);
    assert_eq!(pluck(marks, "/was"), ["We have 5 interns."]);
    assert!(home.ok("marks w").contains("We have 6 interns."));

    home.ok(&format!("mark {claim} clear"));
    assert!(home.ok("marks w").contains("Nothing is marked"));
    assert_eq!(home.edit("a.md", plans(7, 20))["delivery"], "notify");
    assert!(home.fails(&format!("mark {claim} clear"), 1).contains("is not marked"));
    assert!(home.fails("mark 999 important", 1).contains("There is no claim 999"));
    home.fails(&format!("mark {claim} boring"), 2);
}

#[test]
fn a_marked_row_speaks_for_the_rows_that_come_and_go_as_it_did() {
    let table = |cities: &[&str]| {
        let rows = cities.iter().map(|it| format!("| {it} | {it} Works | mail |\n"));
        format!(
            "# Processors\n\n| Site | Owner | Task |\n|---|---|---|\n{}",
            String::from_iter(rows)
        )
    };
    let home = watching(&table(&["Oslo", "Lima", "Rome"]));
    let run = home.edit("a.md", table(&["Oslo", "Lima", "Rome", "Bern"]));
    assert_eq!(run["delivery"], "digest");
    mark(&home, &run, "new", "important");
    assert_eq!(
        home.edit("a.md", table(&["Oslo", "Lima", "Rome", "Bern", "Kiev"]))["delivery"],
        "notify"
    );

    let run = home.edit("a.md", table(&["Oslo", "Lima", "Rome", "Bern"]));
    assert_eq!(run["delivery"], "digest");
    mark(&home, &run, "withdrawn", "important");
    assert_eq!(home.edit("a.md", table(&["Oslo", "Rome", "Bern"]))["delivery"], "notify");
}

#[test]
fn a_mark_beats_the_intent_and_counter_damping_but_not_a_keyword() {
    let home = watching(&plans(5, 20));
    home.ok("watch edit w --intent Price_changes");
    let run = home.edit("a.md", plans(6, 20));
    assert_eq!(run["delivery"], "digest");
    mark(&home, &run, "corrected", "important");
    for interns in 7..12 {
        assert_eq!(home.edit("a.md", plans(interns, 20))["delivery"], "notify");
    }
    home.ok("watch edit w --mute interns");
    assert_eq!(home.edit("a.md", plans(12, 20))["delivery"], "silent");
}

#[test]
fn a_claim_of_the_baseline_can_be_marked_and_its_mark_stays_in_its_watch() {
    let home = watching("We have 5 interns.");
    let claim = &home.json("ledger w")["claims"][0]["claim"];
    home.ok(&format!("mark {claim} unimportant"));
    home.succeeds(&["watch", "add", "x", home.note("").to_str().unwrap()]);
    home.run();
    home.write("a.md", "We have 6 interns.");
    assert_eq!(pluck(&home.json("run")["runs"], "/delivery"), ["digest", "notify"]);
    home.ok("watch remove w");
}
