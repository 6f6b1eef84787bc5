//! A watch's questions and their answers, without a language model.

use serde_json::{Value, json};

use crate::support::{Home, pluck};

const PRICE: &str = "How much does the Pro plan cost?";
const PLANS: &str = "# Harbor\n\nThe Pro plan costs $20 a month. Backups run nightly.";

fn asking(question: &str, notes: &[(&str, &str)]) -> Home {
    let home = Home::watching(notes);
    home.succeeds(&["question", "add", "w", question]);
    home
}

fn answer(home: &Home) -> Value {
    home.json("answers w")["answers"][0].take()
}

fn says(answer: &Value, words: &str) -> bool {
    answer.as_str().is_some_and(|it| it.contains(words))
}

#[test]
fn a_move_leads_the_brief_and_its_title_once_and_stays_in_the_history() {
    let home = asking(PRICE, &[("plans.md", PLANS)]);
    assert_eq!(pluck(&answer(&home)["claims"], "/quote"), ["The Pro plan costs $20 a month."]);

    let run = home.edit("plans.md", PLANS.replace("$20", "$35"));
    let moved = &run["brief"]["answers"][0];
    assert!(moved["question"] == PRICE && says(&moved["was"], "$20") && says(&moved["now"], "$35"));
    let entry = &home.entries("notify")[0];
    assert!(
        entry["title"].as_str().unwrap().starts_with(PRICE) && says(&entry["title"], "$20 → $35")
    );
    assert!(entry["body"].as_str().unwrap().starts_with("💡 Answers"));

    let later = home.edit("plans.md", PLANS.replace("$20", "$35").replace("nightly", "hourly"));
    assert_eq!(later["brief"]["answers"], json!([]));
    assert!(says(&answer(&home)["history"][0]["answer"], "$20"));
    assert!(home.ok("answers w --history").contains("$20"));
}

#[test]
fn not_known_is_an_answer_that_moves_both_ways() {
    let home = asking(PRICE, &[("a.md", "Backups run nightly.")]);
    assert!(answer(&home)["answer"].is_null() && home.ok("answers w").contains("Not known"));

    let run = home.edit("plans.md", "The Pro plan costs $20 a month.");
    assert!(run["brief"]["answers"][0]["was"].is_null() && run["delivery"] == "notify");
    let run = home.edit("plans.md", "Ines joined the platform team.");
    assert!(run["brief"]["answers"][0]["now"].is_null() && answer(&home)["claims"] == json!([]));
}

#[test]
fn a_claim_that_is_reworded_moved_or_under_a_renamed_key_is_no_move() {
    let home = asking(PRICE, &[("plans.md", PLANS), ("other.md", "# Other\n\nTea is at five.")]);
    let since = answer(&home)["since"].take();
    home.edit("plans.md", PLANS.replace("costs $20 a month", "is priced at $20 per month"));
    home.write("other.md", "# Other\n\nTea is at five. The Pro plan is priced at $20 per month.");
    home.edit("plans.md", "# Harbor\n\nBackups run nightly.");
    let now = answer(&home);
    assert_eq!((&now["since"], &now["history"]), (&since, &json!([])));
    assert_eq!(pluck(&now["claims"], "/item"), ["other.md"]);

    let note = "---\ntitle: Wren\nsupport: 2031-04-30\n---\n\nWren is a runtime.";
    let home = asking("When does support for Wren end?", &[("wren.md", note)]);
    home.edit("wren.md", note.replace("support", "eoas"));
    let now = answer(&home);
    assert!(says(&now["answer"], "eoas: 2031-04-30") && now["history"] == json!([]), "{now}");
}

#[test]
fn a_move_survives_a_crash_between_the_ledger_and_the_answer() {
    let home = asking(PRICE, &[("plans.md", PLANS)]);
    let refusal =
        "CREATE TRIGGER crash BEFORE INSERT ON answer BEGIN SELECT raise(ABORT, 'crash'); END";
    home.database().execute_batch(refusal).unwrap();
    home.write("plans.md", PLANS.replace("$20", "$35"));
    home.fails("run", 1);
    assert!(home.entries("notify").is_empty() && says(&answer(&home)["answer"], "$35"));

    home.database().execute_batch("DROP TRIGGER crash").unwrap();
    let brief = home.run()["brief"].take();
    assert!(
        says(&brief["answers"][0]["was"], "$20") && says(&brief["corrected"][0]["text"], "$35")
    );
    assert!(home.run()["brief"].is_null() && home.entries("notify").len() == 1);
}

#[test]
fn an_answer_follows_what_the_user_does_to_the_ledger_and_that_is_no_news() {
    let notes = [
        ("a.md", "The Garnet terminal costs $1,500 a month."),
        ("b.md", "The Garnet terminal costs $2,000 a month."),
    ];
    let home = asking("How much does the Garnet terminal cost?", &notes);
    let conflict = home.json("conflicts w")["conflicts"][0].take();
    let cited = answer(&home)["claims"][0]["claim"].take();
    let claims = conflict["claims"].as_array().unwrap();
    let kept = &claims.iter().find(|it| it["claim"] != cited).unwrap();
    home.ok(&format!("conflict confirm {} --keep {}", conflict["id"], kept["claim"]));
    assert_eq!(pluck(&answer(&home)["claims"], "/quote"), [kept["quote"].as_str().unwrap()]);

    home.ok(&format!("claim restore {cited}"));
    assert!(answer(&home)["claims"].as_array().unwrap().iter().any(|it| it["claim"] == cited));

    std::fs::create_dir(home.path("more")).unwrap();
    std::fs::write(home.path("more/tea.md"), "Tea is at five.").unwrap();
    home.ok("source add w more");
    home.ok("source remove w notes");
    assert!(answer(&home)["answer"].is_null());
    assert!(
        home.run()["brief"].is_null() && answer(&home)["history"].as_array().unwrap().len() == 3
    );
}

#[test]
fn a_muted_claim_moves_its_answer_without_a_word() {
    let home = asking(PRICE, &[("plans.md", PLANS)]);
    home.ok("watch edit w --mute Pro");
    assert_eq!(home.edit("plans.md", PLANS.replace("$20", "$35"))["delivery"], "silent");
    assert!(says(&answer(&home)["answer"], "$35"));
}

#[test]
fn the_digest_has_an_answer_once_from_what_it_was_to_what_it_is() {
    let home = asking(PRICE, &[("plans.md", PLANS)]);
    home.ok("watch edit w --policy digest-only");
    for price in ["$25", "$35"] {
        home.edit("plans.md", PLANS.replace("$20", price));
    }
    let digest = home.ok("digest");
    let lines = Vec::from_iter(digest.lines().filter(|it| it.contains(PRICE)));
    assert!(
        matches!(lines[..], [line] if line.contains("$20") && line.contains("$35")),
        "{digest}"
    );
}

#[test]
fn the_first_run_shows_the_answer_to_an_intent_that_is_a_question() {
    let home = Home::new();
    home.write("plans.md", format!("{PLANS} The old API shuts down on 3 May 2080."));
    home.succeeds(&["watch", "add", "w", "notes", "--intent", PRICE]);
    home.succeeds(&["question", "add", "w", "Who chairs the board?"]);
    assert!(home.run()["brief"].is_null());
    let entry = &home.entries("all")[0];
    assert_eq!(entry["title"], "Now watching 1 item, with 1 answer, 1 coming date");
    assert!(says(&entry["body"], "Coming dates\n• 2080-05-03"));
    assert!(
        entry["body"].as_str().unwrap().starts_with(PRICE) && says(&entry["body"], "Not known")
    );
    assert!(home.ok("report w").contains("“The Pro plan costs $20 a month.” [plans.md]"));

    home.succeeds(&["watch", "edit", "w", "--intent", "When do backups run?"]);
    let questions = || home.json("answers w")["answers"].take();
    assert_eq!(pluck(&questions(), "/question"), ["When do backups run?", "Who chairs the board?"]);
    home.succeeds(&["question", "remove", "w", "When do backups run?"]);
    assert!(home.run()["brief"].is_null());
    assert_eq!(pluck(&questions(), "/question"), ["Who chairs the board?"]);
}

#[test]
fn questions_are_checked_exported_and_removed_with_their_watch() {
    let home = asking(PRICE, &[("plans.md", PLANS)]);
    home.succeeds(&["question", "add", "w", &PRICE.to_lowercase()]);
    assert!(home.fails("question add w ???", 2).contains("needs a word"));
    assert!(home.fails(&format!("question add w {}", "x".repeat(301)), 2).contains("300"));
    assert!(home.fails("question remove w Why?", 1).contains("no question"));

    std::fs::write(home.path("watches.json"), home.ok("watch export")).unwrap();
    home.ok("watch remove w");
    let left: u32 =
        home.database().query_row("SELECT count(*) FROM answer", [], |it| it.get(0)).unwrap();
    home.ok("watch import watches.json");
    assert_eq!((left, pluck(&home.json("answers w")["answers"], "/question")), (0, vec![PRICE]));
}

#[test]
fn an_upheaval_brings_the_recalibration_forward() {
    let yards = |cranes: usize, changed: usize| {
        let yard = |n| {
            format!(
                "## Yard {n}\n\nIt has {} cranes.\n\n",
                if n < changed { cranes + n } else { n }
            )
        };
        String::from_iter((0..40).map(yard))
    };
    let home = Home::watching(&[("yards.md", &yards(0, 0))]);
    assert_eq!(home.edit("yards.md", yards(100, 11))["recalibrated"], false);
    assert_eq!(home.edit("yards.md", yards(200, 30))["recalibrated"], true);
    assert_eq!(home.run()["recalibrated"], false);
}
