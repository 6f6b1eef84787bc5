//! Conflicts are listed until the user settles them, which is for good.

use serde_json::{Value, json};

use crate::support::{Home, NONE, pluck};

const PRICE: &str = "The Garnet terminal costs $1,200 a month.";
const RUMOUR: &str = "The Garnet terminal reportedly costs $2,000 a month.";

/// Conflict 1, between claim 1 in `a.md` and claim 2 in `b.md`, with the run that told it.
fn conflicting() -> (Home, Value) {
    let home = Home::watching(&[("a.md", PRICE), ("z.md", "")]);
    let run = home.edit("b.md", RUMOUR);
    assert_eq!(pluck(&run["brief"]["conflicts"], "/rival/quote"), [PRICE]);
    (home, run)
}

fn open(home: &Home) -> Vec<Value> {
    home.json("conflicts w")["conflicts"].as_array().unwrap().clone()
}

fn holding(home: &Home) -> Vec<String> {
    home.ledger().iter().filter_map(|it| Some(it.strip_prefix("holds: ")?.to_owned())).collect()
}

#[test]
fn a_conflict_is_listed_with_both_claims_as_the_ledger_has_them() {
    let (home, _) = conflicting();
    let mut claims = home.json("ledger w")["claims"].take();
    claims.as_array_mut().unwrap().iter_mut().for_each(|it| it["watch"] = "w".into());
    let listed = open(&home);
    assert_eq!((listed.len(), &listed[0]["id"], &listed[0]["claims"]), (1, &json!(1), &claims));
    assert_eq!(home.json("status")["watches"][0]["conflicts"], 1);

    let text = home.ok("conflicts w");
    assert!([PRICE, RUMOUR, "claim 2, b.md"].iter().all(|it| text.contains(it)), "{text}");
}

#[test]
fn confirming_corrects_the_claim_that_is_not_kept() {
    for (command, kept, id) in [("confirm 1", RUMOUR, 2), ("confirm 1 --keep 1", PRICE, 1)] {
        let (home, _) = conflicting();
        let settled = home.json(&format!("conflict {command}"));
        assert_eq!(settled["claims"][2 - id]["corrected_by"], id);
        assert_eq!((holding(&home), open(&home).len()), (vec![kept.to_owned()], 0));
        assert!(home.json("recalibrate w")["runs"][0]["brief"].is_null());
    }
}

#[test]
fn a_settled_conflict_stays_so_whatever_happens_to_its_notes() {
    let both: &[&str] = &[PRICE, RUMOUR];
    for (command, kept) in
        [("dismiss 1", both), ("confirm 1", &[RUMOUR]), ("confirm 1 --keep 1", &[PRICE])]
    {
        let (home, _) = conflicting();
        home.ok(&format!("conflict {command}"));
        let stays_settled = |step: &str, run: Value| {
            let raised = run["brief"]["conflicts"].as_array().map_or(0, Vec::len);
            assert_eq!((raised, open(&home).len()), (0, 0), "{command}: {step}");
        };
        home.rename("notes/b.md", "notes/moved/c.md");
        stays_settled("moved", home.run());
        for (note, text) in [("moved/c.md", RUMOUR), ("a.md", PRICE)] {
            std::fs::remove_file(home.note(note)).unwrap();
            stays_settled("deleted", home.run());
            stays_settled("put back", home.edit(note, text));
            let mut holding = holding(&home);
            holding.sort();
            assert_eq!(holding, kept, "{command}: {note} put back");
        }
        stays_settled("reworded", home.edit("moved/c.md", RUMOUR.replace("terminal", "console")));
        assert_eq!(holding(&home).contains(&PRICE.into()), kept.contains(&PRICE), "{command}");
        stays_settled("recalibrated", home.json("recalibrate w")["runs"][0].take());
    }
}

#[test]
fn another_value_is_another_conflict() {
    let (home, _) = conflicting();
    home.ok("conflict dismiss 1");
    home.edit("b.md", "");
    home.edit("b.md", RUMOUR.replace("2,000", "3,500"));
    assert_eq!(open(&home)[0]["id"], 2);
}

#[test]
fn editing_the_figure_of_a_rejected_statement_does_not_correct_the_one_that_was_kept() {
    let (home, _) = conflicting();
    home.ok("conflict confirm 1 --keep 1");
    let brief = &home.edit("b.md", RUMOUR.replace("2,000", "3,500"))["brief"];
    assert_eq!(pluck(&brief["conflicts"], "/rival/quote"), [PRICE]);
    assert_eq!((holding(&home).len(), open(&home).len()), (2, 1));
}

#[test]
fn a_conflict_leaves_the_list_when_either_claim_ends() {
    for note in ["a.md", "b.md"] {
        let (home, run) = conflicting();
        home.edit(note, "");
        assert_eq!(pluck(&home.json("conflicts w")["conflicts"], ""), NONE);
        assert!(home.fails("conflict confirm 1", 1).contains("no longer holds"));
        assert!(home.ok(&format!("show {}", run["entry"])).contains("The conflict is over"));
    }
}

#[test]
fn a_confirmation_is_reversed_like_any_correction() {
    let (home, run) = conflicting();
    let shown = || home.ok(&format!("show {}", run["entry"]));
    assert!(shown().contains("Still open: conflict 1."));
    home.ok("conflict confirm 1");
    assert!(shown().contains(&format!("You confirmed the conflict, and kept “{RUMOUR}”")));

    home.ok("claim restore 1");
    assert_eq!((holding(&home).len(), open(&home).len()), (2, 0));
    assert!(shown().contains("You said that both stand."));
    home.edit("b.md", "");
    home.edit("b.md", RUMOUR);
    assert_eq!((holding(&home).len(), open(&home).len()), (2, 0));
}

#[test]
fn a_wrong_id_says_what_is_wrong_and_changes_nothing() {
    let (home, _) = conflicting();
    assert!(home.fails("conflict dismiss 7", 1).contains("There is no conflict 7"));
    assert!(home.fails("conflict confirm 1 --keep 9", 2).contains("claims 1 and 2"));
    assert!(home.fails("conflicts nowhere", 1).contains("nowhere"));
    assert_eq!(open(&home).len(), 1);

    home.ok("conflict dismiss 1");
    for command in ["conflict dismiss 1", "conflict confirm 1"] {
        assert!(home.fails(command, 1).contains("settled already"));
    }
    assert_eq!(holding(&home).len(), 2);
}

#[test]
fn a_watch_is_removed_with_its_conflicts_and_reversals() {
    let (home, _) = conflicting();
    for command in ["conflict confirm 1", "claim restore 1", "watch remove w"] {
        home.ok(command);
    }
    assert!(home.fails("conflict dismiss 1", 1).contains("There is no conflict 1"));
}
