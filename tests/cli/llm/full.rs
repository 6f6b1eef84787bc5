//! The baseline's report, and recalibration.

use serde_json::json;

use super::{PLANS, Researching};
use crate::support::model::{asked, completion, sound_reply};
use crate::support::site::Reply;
use crate::support::{Home, pluck};

fn before_the_baseline(notes: usize) -> Researching {
    let it = Researching::with("openai", Home::new());
    (0..notes).for_each(|n| {
        it.home.write(
            &format!("{n}.md"),
            format!("# Yard {n}\n\nIt has {n} cranes. Its gate opens at dawn on day {n}."),
        )
    });
    it.home.write(PLANS.0, "# Harbor\n\nSupport answers within a day.");
    it.home.ok("watch add w notes");
    it
}

#[test]
fn the_first_run_writes_a_cited_report_whose_cost_is_bounded() {
    for notes in [0, 1500] {
        let it = before_the_baseline(notes);
        assert_eq!(it.home.run()["usage"]["calls"], 4);
        let sent = it.model.requests();
        assert!(sent.iter().all(|request| request.body.len() < 40_000));
        let about_support = sent
            .iter()
            .map(asked)
            .find(|it| it["question"] == "What is known of support?")
            .unwrap();
        assert!(about_support["claims"]["Harbor"].is_object());

        let entries = it.home.entries("all");
        assert!(
            entries.len() == 1
                && entries[0]["body"].as_str().unwrap().contains("What is known of prices?")
        );
        let citation =
            &it.home.json("show 1")["report"]["sections"][0]["points"][0]["citations"][0];
        let note =
            std::fs::read_to_string(it.home.note(citation["title"].as_str().unwrap())).unwrap();
        assert!(note.contains(citation["quote"].as_str().unwrap()));
        assert_eq!(it.home.run()["usage"]["calls"], 0);
    }
}

#[test]
fn a_point_without_a_real_citation_is_left_out() {
    let it = before_the_baseline(0);
    it.model.as_model(|request| {
        let mut reply = sound_reply(&asked(request), |_, _, _| {});
        reply["points"] = json!([{"text": "Made up.", "cites": ["K9"]}, {"text": "Bare.", "cites": []}, {"text": "Sound.", "cites": ["K1"]}]);
        completion(request, &reply.to_string(), None)
    });
    it.home.run();
    assert_eq!(
        pluck(&it.home.json("show 1")["report"]["sections"][0]["points"], "/text"),
        ["Sound."]
    );
}

#[test]
fn a_report_that_fails_leaves_the_baseline_and_is_made_only_when_asked_for() {
    let it = before_the_baseline(0);
    it.model.as_model(|_| Reply::hang_up());
    assert_eq!(it.home.run()["sources"][0]["outcome"], "baseline");
    assert!(it.home.ok("show 2").contains("There is no report"));

    it.model.answering(|_, _, _| {});
    assert_eq!(it.home.run()["usage"]["calls"], 0);
    assert!(it.home.ok("report w").contains("“Support answers within a day.” [plans.md]"));
}

#[test]
fn a_recalibration_tells_only_the_differences() {
    let home = Home::watching(&[(
        "a.md",
        "Backups are kept for 30 days. Tea is at five. The gate is blue.",
    )]);
    let recalibrate = || home.json("recalibrate w")["runs"][0].take();
    assert_eq!((&recalibrate()["recalibrated"], home.entries("all").len()), (&json!(true), 1));

    // One claim has lost its footing, and one was cut from the same words in another way.
    let drift = "UPDATE evidence SET key = 1, text = 'Tea is at nine.', quote = 'Tea is at nine.' WHERE text LIKE 'Tea%';
                 UPDATE evidence SET key = 2 WHERE text LIKE 'The gate%'";
    rusqlite::Connection::open(home.path("data/tidings.db")).unwrap().execute_batch(drift).unwrap();

    let brief = &recalibrate()["brief"];
    assert_eq!(pluck(&brief["new"], "/quote"), ["Tea is at five."]);
    assert_eq!(pluck(&brief["withdrawn"], "/quote"), ["Tea is at nine."]);
    assert_eq!(home.ledger().iter().filter(|claim| claim.starts_with("holds")).count(), 3);
    assert!(recalibrate()["brief"].is_null());
}
