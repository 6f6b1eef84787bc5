//! The ledger, for people.

use crate::support::{Home, NONE, pluck};

#[test]
fn search_finds_english_and_chinese_and_takes_any_input_as_words() {
    let home = Home::watching(&[(
        "a.md",
        "# Harbor\n\nBackups cost $1,200.\n\n财务登录以后才能导出账单。\n\nTea is served.",
    )]);
    home.ok("watch add other notes");
    home.run();
    let found = |words: &str| {
        pluck(&home.json(&format!("ledger w --search={words}"))["claims"], "/statement").join(" ")
    };
    for words in ["backup", "harbor_COSTS", "1200", "\"backups*_OR_(cost"] {
        assert_eq!(found(words), "Backups cost $1,200.", "{words}");
    }
    for words in ["账单", "登录_导出", "单"] {
        assert_eq!(found(words), "财务登录以后才能导出账单。", "{words}");
    }
    for words in ["coffee", "单账", "\"", "NEAR(a_b)"] {
        assert_eq!(found(words), "", "{words}");
    }
}

#[test]
fn a_word_with_an_apostrophe_is_one_term() {
    let home = Home::watching(&[("a.md", "The op't Veld hall seats 200 guests.")]);
    let brief = home.edit("b.md", "The op't Veld hall seats 80 guests.")["brief"].take();
    assert_eq!(pluck(&brief["corrected"], "/was/item"), ["a.md"]);
    assert_eq!(pluck(&home.json("ledger w --search o't")["claims"], "/item"), NONE);
}

#[test]
fn a_wrong_correction_can_be_reversed_by_either_claim() {
    for claim in [1, 2] {
        let home = Home::watching(&[("a.md", "The hall seats 200 guests.")]);
        home.edit("b.md", "The hall seats 80 guests.");
        assert_eq!(home.ledger()[0], "corrected: The hall seats 200 guests.");

        home.ok(&format!("claim restore {claim}"));
        assert_eq!(
            home.ledger(),
            ["holds: The hall seats 200 guests.", "holds: The hall seats 80 guests."]
        );
        assert!(home.run()["brief"].is_null());
        assert!(
            home.fails(&format!("claim restore {claim}"), 1).contains("not part of a correction")
        );
    }
}

#[test]
fn a_restored_claim_that_no_note_makes_ends_with_its_rewording() {
    let home = Home::watching(&[("a.md", "The hall is large.")]);
    home.edit("a.md", "The hall is big.");
    home.ok("claim restore 1");
    home.edit("a.md", "The hall is tiny.");
    assert_eq!(
        home.ledger(),
        [
            "corrected: The hall is large.",
            "corrected: The hall is big.",
            "holds: The hall is tiny."
        ]
    );
}

#[test]
fn the_markdown_export_keeps_source_text_as_text() {
    let home = Home::watching(&[("a.md", "Take 5 mg of `![x](y) <b>`.")]);
    home.edit("a.md", "Take 5 g of `![x](y) <b>`.");
    let markdown = home.ok("ledger w --markdown");
    assert!(markdown.contains(r"- ~~Take 5 mg of !\[x\](y) \<b>.~~ (claim 1,"), "{markdown}");
    assert!(markdown.contains("by claim 2"));
    assert_eq!(pluck(&home.json("ledger w --limit 1")["claims"], "/state"), ["holds"]);
    assert_eq!(pluck(&home.json("ledger w --on 2001-01-01")["claims"], ""), NONE);
}

#[test]
fn a_ledger_of_many_pages_is_printed_whole_and_in_order() {
    let lines = Vec::from_iter((0..2100).map(|at| format!("Shelf {at} is full.")));
    let home = Home::watching(&[("a.md", &lines.join("\n\n"))]);
    assert_eq!(pluck(&home.json("ledger w --search shelf")["claims"], "/statement"), lines);
    assert_eq!(pluck(&home.json("ledger w --limit 1001")["claims"], "/statement"), lines[1099..]);
    assert_eq!(home.ok("ledger w").matches("is full").count(), lines.len());
}
