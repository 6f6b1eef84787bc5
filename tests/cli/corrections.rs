//! What overturns what, within a note and across notes.

use crate::support::{Home, NONE, pluck};

#[test]
fn a_correction_names_document_record_and_field() {
    let note = |eol| {
        format!(
            "---\ntitle: Harbor\nreleases:\n- version: 3\n  eol: 2033-01-31\n- version: 2\n  eol: {eol}\n---\n"
        )
    };
    let home = Home::watching(&[("harbor.md", &note("2031-04-30"))]);
    home.edit("harbor.md", note("2030-09-11"));
    assert_eq!(home.entries("notify")[0]["title"], "Harbor release 2: eol 2031-04-30 → 2030-09-11");
}

#[test]
fn a_revert_is_news_and_shows_its_history() {
    let home = Home::watching(&[("a.md", "A seat costs $20.")]);
    home.edit("a.md", "A seat costs $35.");
    let run = home.edit("a.md", "A seat costs $20.");
    assert_eq!(run["delivery"], "notify");
    assert_eq!(
        pluck(&run["brief"]["corrected"][0]["history"], "/statement"),
        ["A seat costs $20.", "A seat costs $35."]
    );
    assert_eq!(
        home.ledger(),
        [
            "corrected: A seat costs $20.",
            "corrected: A seat costs $35.",
            "holds: A seat costs $20."
        ]
    );
}

#[test]
fn a_reworded_claim_is_silent_and_can_still_be_corrected() {
    let home = Home::watching(&[("a.md", "A seat cotss $20 and includes a locker.")]);
    let run = home.edit("a.md", "A seat costs $20. It includes a locker.");
    assert_eq!(
        (&run["sources"][0]["outcome"], &run["delivery"]),
        (&"changed".into(), &"silent".into())
    );
    assert_eq!(home.entries("all").len(), 1);

    let corrected =
        &home.edit("a.md", "A seat costs $35. It includes a locker.")["brief"]["corrected"];
    assert_eq!(
        (&corrected[0]["was"]["claim"], &corrected[0]["was"]["quote"]),
        (&1.into(), &"A seat costs $20.".into())
    );
    assert!(home.ledger().contains(&"holds: It includes a locker.".into()));
}

#[test]
fn the_same_story_elsewhere_adds_evidence_and_is_not_told_twice() {
    let home = Home::watching(&[("plans.md", "Harbor keeps backups for 30 days.")]);
    assert_eq!(
        home.edit("news.md", "# Newsletter\n\nHarbor keeps its backups for thirty days!")["delivery"],
        "silent"
    );
    assert_eq!(pluck(&home.json("claim show 1")["evidence"], "/item"), ["plans.md", "news.md"]);

    assert_eq!(home.edit("plans.md", "Harbor keeps backups for 7 days.")["delivery"], "notify");
    assert_eq!(
        home.edit("news.md", "# Newsletter\n\nHarbor keeps its backups for seven days!")["delivery"],
        "silent"
    );
    assert_eq!(home.ledger().len(), 2);
}

#[test]
fn a_claim_is_withdrawn_only_with_its_last_evidence() {
    let claim = "Harbor keeps backups for 30 days.";
    let home = Home::watching(&[("a.md", claim), ("b.md", claim)]);
    assert_eq!(home.edit("a.md", "")["delivery"], "silent");
    assert_eq!(pluck(&home.edit("b.md", "")["brief"]["withdrawn"], "/item"), ["b.md"]);
}

#[test]
fn the_same_words_about_two_vendors_are_two_claims() {
    let note = |price| format!("# Pricing\n\nThe Pro plan costs ${price} a month.");
    let home = Home::watching(&[("acme/pricing.md", &note(20)), ("globex/pricing.md", &note(20))]);
    for vendor in ["acme/pricing.md", "globex/pricing.md"] {
        assert_eq!(
            pluck(&home.edit(vendor, note(35))["brief"]["corrected"], "/was/item"),
            [vendor]
        );
    }
}

#[test]
fn another_subject_is_neither_corrected_nor_a_conflict() {
    let home = Home::watching(&[("a.md", "The Oslo site has two server racks.")]);
    let run = home.edit("b.md", "The Lima site has six server racks.");
    assert_eq!(pluck(&run["brief"]["conflicts"], ""), NONE);
    assert_eq!(run["delivery"], "digest");
    assert!(home.ledger().iter().all(|claim| claim.starts_with("holds")));
}

#[test]
fn notes_of_one_run_do_not_correct_each_other_nor_does_a_series() {
    let home = Home::watching(&[("a.md", "Tea is served.")]);
    home.write("2031-05-01.md", "The queue holds 5 jobs.");
    let brief = &home.edit("2031-05-02.md", "The queue holds 7 jobs.")["brief"];
    assert_eq!((pluck(&brief["new"], "/item").len(), pluck(&brief["holds"], "")), (2, NONE.into()));

    let brief = &home.edit("2031-05-03.md", "The queue holds 9 jobs.")["brief"];
    assert_eq!([pluck(&brief["corrected"], ""), pluck(&brief["conflicts"], "")], [NONE, NONE]);
}

#[test]
fn a_note_corrects_itself_by_saying_so() {
    let home = Home::watching(&[("a.md", "The launch party starts at 7 pm.")]);
    let run = home.edit(
        "a.md",
        "The launch party starts at 7 pm.\n\nUpdate: the launch party now starts at 8 pm.",
    );
    assert_eq!(
        pluck(&run["brief"]["corrected"], "/was/quote"),
        ["The launch party starts at 7 pm."]
    );
}

#[test]
fn text_that_moves_to_another_note_is_not_news() {
    let home = Home::watching(&[
        ("oak.md", "# Oak\n\nTea is at 5. Cake is free."),
        ("elm.md", "# Elm\n\nSoup is hot."),
    ]);
    home.write("oak.md", "# Oak\n\nCake is free.");
    assert_eq!(home.edit("elm.md", "# Elm\n\nSoup is hot. Tea is at 5.")["delivery"], "silent");
    assert_eq!(home.ledger().len(), 3);
}

#[test]
fn a_move_to_a_note_of_another_status_is_a_correction() {
    let home = Home::watching(&[("approved.md", "- Acme\n- Elm"), ("rejected.md", "- Oak")]);
    home.write("approved.md", "- Elm");
    let run = home.edit("rejected.md", "- Oak\n- Acme");
    assert_eq!(pluck(&run["brief"]["corrected"], "/was/item"), ["approved.md"]);
    assert_eq!(home.entries("notify")[0]["title"], "Acme: approved.md → rejected.md");
}

#[test]
fn a_renamed_key_is_one_row_with_every_finding_behind_it() {
    let note = |key| {
        format!(
            "---\nreleases:\n{}---\n",
            String::from_iter((1..=9).map(|n| format!("- id: {n}\n  {key}: 203{n}-01-31\n")))
        )
    };
    let home = Home::watching(&[("a.md", &note("support"))]);
    let run = home.edit("a.md", note("until"));
    assert_eq!(pluck(&run["brief"]["new"], "/summary"), ["“support” is now called “until”"; 9]);
    assert_eq!(
        home.entries("digest")[1]["title"],
        "“support” is now called “until” (9 statements)"
    );
    assert!(home.ledger().iter().all(|claim| claim.starts_with("holds")));
}

#[test]
fn a_rewritten_note_is_one_row() {
    let home = Home::watching(&[(
        "a.md",
        "Owls hunt mice. Bees make honey. Ants dig nests. Cats chase yarn. Dogs fetch sticks. Cows eat grass.",
    )]);
    home.edit("a.md", "Ships carry freight. Trains need rails. Planes burn fuel. Bikes lack motors. Vans haul boxes.");
    assert_eq!(home.entries("digest")[1]["title"], "a.md was rewritten (11 statements)");
}

#[test]
fn a_thousand_changes_are_one_short_entry_and_all_in_the_json() {
    let home = Home::new();
    let write_all = |days| {
        (0..1000).for_each(|n| {
            home.write(&format!("{n}.md"), format!("# Site {n}\n\nLogs are kept for {days} days."))
        })
    };
    write_all(30);
    home.ok("watch add w notes");
    home.run();
    write_all(7);
    assert_eq!(pluck(&home.run()["brief"]["corrected"], "/item").len(), 1000);
    let entries = home.entries("notify");
    assert!(entries.len() == 1 && entries[0]["body"].as_str().unwrap().lines().count() < 30);
}
