//! What `watch edit --dry-run` says that other settings would do.

use serde_json::{Value, json};

use crate::support::{Home, pluck};

/// A watch without an intent, which a headcount and then a price have interrupted.
fn interrupted_twice() -> Home {
    let note = |interns, price| {
        format!("We have {interns} interns. A seat costs ${price}. Tea is free of milk.")
    };
    let home = Home::watching(&[("a.md", &note(5, 20))]);
    assert_eq!(home.edit("a.md", note(6, 20))["delivery"], "notify");
    assert_eq!(home.edit("a.md", note(6, 35))["delivery"], "notify");
    home
}

/// How many findings would have interrupted, how many more that is, and how many fewer.
fn tally(home: &Home, options: &str) -> [Value; 3] {
    let effect = home.json(format!("watch edit w --dry-run {options}").trim_end());
    ["interrupting", "gained", "lost"].map(|it| effect["replay"][it].clone())
}

#[test]
fn it_shows_what_an_intent_covers_and_what_would_differ_and_saves_nothing() {
    let home = interrupted_twice();
    let before = (home.ok("watch export"), home.entries("all"));
    let effect = home.json("watch edit w --intent Seat_prices --dry-run");
    assert_eq!(
        effect["coverage"],
        json!({"applies": true, "covered": 1, "examined": 3, "is_whole": true, "statements": ["A seat costs $35."]})
    );
    let findings = &effect["replay"]["findings"];
    assert_eq!(pluck(findings, "/text"), ["We have 6 interns.", "A seat costs $35."]);
    assert_eq!([&findings[0]["interrupted"], &findings[0]["would_interrupt"]], [true, false]);

    let said = home.ok("watch edit w --intent Seat_prices --dry-run");
    assert!(
        said.contains("covers 1 of 3 statements") && said.contains("- We have 6 interns."),
        "{said}"
    );
    assert_eq!((home.ok("watch export"), home.entries("all")), before);
}

#[test]
fn it_follows_keywords_the_policy_and_marks() {
    let home = interrupted_twice();
    let run = home.edit("b.md", "The audit went well.");
    assert_eq!(tally(&home, ""), [2, 0, 0]);
    assert_eq!(tally(&home, "--force audit --mute seat"), [2, 1, 1]);
    assert_eq!(tally(&home, "--policy all"), [3, 1, 0]);
    assert_eq!(tally(&home, "--policy digest-only"), [0, 0, 2]);
    home.ok(&format!("mark {} important", run["brief"]["new"][0]["claim"]));
    assert_eq!(tally(&home, ""), [3, 1, 0]);
    home.fails("watch edit w --dry-run --every never", 2);
}

#[test]
fn it_says_when_the_rules_can_make_nothing_of_an_intent() {
    let home = interrupted_twice();
    assert!(home.ok("watch edit w --intent zebras --dry-run").contains("weight alone will decide"));
    assert_eq!(tally(&home, "--intent zebras"), [2, 0, 0]);
}

#[test]
fn it_grades_findings_without_a_basis_and_leaves_out_those_of_long_ago() {
    let home = interrupted_twice();
    let database = home.database();
    database
        .execute_batch("UPDATE brief SET findings = json_remove(findings, '$.corrected[0].basis')")
        .unwrap();
    assert_eq!(tally(&home, ""), [2, 0, 0]);
    database
        .execute_batch("UPDATE run SET started_at = '2020-01-01 00:00:00+00:00' WHERE id < 3")
        .unwrap();
    assert_eq!(tally(&home, ""), [1, 0, 0]);
}

#[test]
fn a_large_ledger_is_sampled_and_a_rare_subject_is_still_found() {
    let rooms = String::from_iter((0..2000).map(|n| format!("Room {n} has a window.\n\n")));
    let home = Home::watching(&[("a.md", &rooms), ("b.md", "A Globex seat costs $20.")]);
    let coverage = &home.json("watch edit w --intent What_Globex_costs --dry-run")["coverage"];
    assert_eq!(coverage["is_whole"], false);
    assert_eq!(coverage["statements"], json!(["A Globex seat costs $20."]));
}
