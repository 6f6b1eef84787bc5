//! A correction ends when the user reverses it, or when no item makes it any more.

use serde_json::Value;

use crate::support::site::Site;
use crate::support::{Home, NONE, pluck};

fn price(dollars: u32) -> String {
    format!("The Pro plan costs ${dollars} a month.")
}

/// `a.md` has the first price. Each further one comes in a note of its own, and corrects the last.
fn corrected(prices: &[u32]) -> Home {
    let home = Home::watching(&[("a.md", &price(prices[0])), ("z.md", "")]);
    for (note, &dollars) in ["b.md", "c.md"].into_iter().zip(&prices[1..]) {
        assert_eq!(home.edit(note, price(dollars))["brief"]["corrected"][0]["item"], note);
    }
    home
}

fn delete(home: &Home, note: &str) -> Value {
    std::fs::remove_file(home.note(note)).unwrap();
    home.run()
}

fn states(home: &Home) -> String {
    pluck(&home.json("ledger w")["claims"], "/state").join(" ")
}

#[test]
fn a_reversal_is_undone_by_either_claim_and_can_be_made_again() {
    for claim in [1, 2] {
        let home = corrected(&[20, 35]);
        assert!(
            home.fails(&format!("claim restore {claim} --undo"), 1).contains("nothing to undo")
        );
        home.ok("claim restore 1");
        let undone = &home.json(&format!("claim restore {claim} --undo"))["claims"][0];
        assert_eq!((&undone["corrected_by"], &undone["restored_at"]), (&2.into(), &Value::Null));
        assert_eq!(states(&home), "corrected holds");

        home.ok("claim restore 1");
        assert_eq!(states(&home), "holds holds");
        assert!(home.ok("claim show 1").contains("and undid it"));
    }
}

#[test]
fn a_reversal_is_not_undone_once_the_correction_is_gone() {
    let home = corrected(&[20, 35]);
    home.ok("claim restore 1");
    delete(&home, "b.md");
    assert!(home.fails("claim restore 1 --undo", 1).contains("no longer holds"));
    assert_eq!(states(&home), "holds withdrawn");
}

#[test]
fn a_reversed_correction_is_not_made_again_by_putting_its_note_back() {
    let home = corrected(&[20, 35]);
    home.ok("claim restore 1");
    delete(&home, "b.md");
    let brief = &home.edit("b.md", price(35))["brief"];
    assert_eq!([pluck(&brief["corrected"], ""), pluck(&brief["conflicts"], "")], [NONE, NONE]);
    assert_eq!(states(&home), "holds withdrawn holds");
}

#[test]
fn a_restored_claim_ends_when_no_item_says_it() {
    let home = corrected(&[20, 35]);
    home.ok("claim restore 1");
    assert_eq!(pluck(&delete(&home, "a.md")["brief"]["withdrawn"], "/quote"), [price(20)]);
    assert_eq!(states(&home), "withdrawn holds");
}

#[test]
fn a_restored_claim_that_was_edited_away_ends_with_the_words_in_its_place() {
    let home = corrected(&[20]);
    home.edit("a.md", price(35));
    home.edit("a.md", price(50));
    home.ok("claim restore 1");
    assert_eq!(states(&home), "holds corrected holds");
    delete(&home, "a.md");
    assert_eq!(states(&home), "withdrawn corrected withdrawn");
    assert!(home.fails("claim restore 2", 1).contains("No item makes"));
}

#[test]
fn deleting_the_note_or_the_sentence_that_corrected_a_claim_restores_it_at_once() {
    for left in [None, Some("Tea is served.")] {
        let home = corrected(&[20]);
        home.edit("b.md", format!("{} Tea is served.", price(35)));
        let run = left.map_or_else(|| delete(&home, "b.md"), |left| home.edit("b.md", left));
        let restored = &run["brief"]["new"][0];
        assert_eq!((&restored["claim"], &restored["restored"]), (&1.into(), &true.into()));
        assert!(states(&home).starts_with("holds withdrawn"));

        let told = format!("Holds again, since what corrected it is gone: {} [a.md]", price(20));
        assert!(home.ok(&format!("show {}", run["entry"])).contains(&told));
        assert!(home.json("recalibrate w")["runs"][0]["brief"].is_null());
    }
}

#[test]
fn deleting_goes_back_along_a_chain_to_the_last_value_that_a_note_still_has() {
    let home = corrected(&[20, 35, 50]);
    delete(&home, "c.md");
    assert_eq!(states(&home), "corrected holds withdrawn");
    delete(&home, "b.md");
    assert_eq!(states(&home), "holds withdrawn withdrawn");

    let home = corrected(&[20, 35, 50]);
    delete(&home, "b.md");
    assert_eq!(states(&home), "corrected corrected holds");
    delete(&home, "c.md");
    assert_eq!(states(&home), "holds corrected withdrawn");
}

#[test]
fn a_claim_that_no_item_says_is_not_restored_by_a_deletion() {
    let home = corrected(&[20, 35]);
    std::fs::remove_file(home.note("a.md")).unwrap();
    assert_eq!(pluck(&delete(&home, "b.md")["brief"]["new"], ""), NONE);
    assert_eq!(states(&home), "corrected withdrawn");
}

#[test]
fn an_entry_that_rolls_out_of_its_feed_restores_nothing() {
    let (home, site) = (corrected(&[20]), Site::new());
    let serve = |entries: &[(u32, &str)]| {
        let entry = |(day, text): &(u32, &str)| {
            format!(
                "<item><guid>{day}</guid><pubDate>0{day} Jan 2031 09:00:00 GMT</pubDate><title>{text}</title></item>"
            )
        };
        let entries = String::from_iter(entries.iter().map(entry));
        site.put("/feed", format!("<rss version='2.0'><channel>{entries}</channel></rss>"));
        home.run()
    };
    home.ok(&format!("source add w {}", site.url("/feed")));
    serve(&[(1, "Doors open")]);
    let correction = (2, "The Pro plan now costs $35 a month");
    assert_eq!(serve(&[correction, (1, "Doors open")])["brief"]["corrected"][0]["was"]["claim"], 1);
    serve(&[(3, "Tea is served"), correction]);
    serve(&[(4, "Soup is hot"), (3, "Tea is served")]);
    home.ok("recalibrate w");
    assert!(states(&home).starts_with("corrected holds holds"));
}

#[test]
fn a_history_has_every_value_from_whichever_claim_it_is_opened() {
    for (note, last) in [("a.md", "a.md"), ("b.md", "a.md"), ("b.md", "b.md")] {
        let home = corrected(&[20]);
        home.edit(note, price(35));
        home.ok("claim restore 1");
        home.edit(last, price(50));
        for claim in 1..=3 {
            let history = home.json(&format!("claim show {claim}"));
            assert_eq!(pluck(&history["timeline"], "/quote"), [20, 35, 50].map(price));
            assert_eq!(history["restorations"][0]["corrected_by"], 2);
        }
    }
}

#[test]
fn other_words_for_a_corrected_value_do_not_bring_it_back() {
    let home = corrected(&[20, 35]);
    home.edit("a.md", price(20).replace("plan", "tier"));
    assert_eq!(states(&home), "corrected holds");
}

#[test]
fn an_old_brief_says_what_became_of_its_finding() {
    let home = corrected(&[20]);
    let entry = home.edit("b.md", price(35))["entry"].take();
    let shown = || home.ok(&format!("show {entry}"));
    let fate = || {
        let view = home.json(&format!("show {entry}"));
        view["outline"]["sections"][0]["rows"][0]["findings"][0][1]["afterwards"]["code"].clone()
    };
    assert!(!shown().contains("Since then"));

    home.ok("claim restore 1");
    assert!(fate() == "reversed" && shown().contains("You reversed this correction."));
    home.ok("claim restore 1 --undo");
    assert!(fate().is_null());

    home.edit("c.md", price(50));
    assert!(shown().contains(&format!("This was later corrected: “{}”", price(50))));
    assert!(home.ok(&format!("show {entry} --markdown")).contains("This was later corrected"));
    delete(&home, "c.md");
    assert!(fate().is_null());
    delete(&home, "b.md");
    assert!(fate() == "withdrawn" && shown().contains("This was later withdrawn."));
}

#[test]
fn removing_the_source_that_corrected_a_claim_restores_it_and_its_answer() {
    let home = corrected(&[20]);
    home.succeeds(&["question", "add", "w", "How much does the Pro plan cost?"]);
    std::fs::create_dir(home.path("mail")).unwrap();
    std::fs::write(home.path("mail/z.md"), "").unwrap();
    home.ok("source add w mail");
    home.run();
    std::fs::write(home.path("mail/b.md"), price(35)).unwrap();
    home.run();
    assert_eq!(states(&home), "corrected holds");

    home.ok("source remove w mail");
    assert_eq!(home.run()["entry"], Value::Null);
    assert_eq!(states(&home), "holds withdrawn");
    assert_eq!(home.json("answers w")["answers"][0]["answer"], price(20));
}
