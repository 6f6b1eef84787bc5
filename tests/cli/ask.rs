//! Questions to the ledger, and its search.

use serde_json::Value;

use crate::support::{Home, pluck};

const FENTEK: &str = "# Fentek\n\nIt employs 3,000 people.\n\nIt is based in Lyon.\n\n\
    Rumour has it that Fentek's workforce is 9,000.\n\nIs Fentek's workforce 7,000?\n\n\
    The team plan is $20 a month.\n\nIts ovens are repaired within two days.";

const LUMEN: &str = "---\ntitle: Lumen\nreleases:\n\
    - releaseCycle: \"12\"\n  releaseDate: 2029-04-11\n  support: 2030-10-11\n  eol: 2032-04-11\n  latest: \"12.1.0\"\n\
    - releaseCycle: \"11\"\n  releaseDate: 2028-04-20\n  support: 2029-10-18\n  eol: 2031-09-30\n  latest: \"11.4.2\"\n  latestReleaseDate: 2029-06-01\n\
    ---\n\nSupport for each release of Lumen ends after three years.";

fn home() -> Home {
    Home::watching(&[
        ("a.md", FENTEK),
        ("b.md", "# Orbis\n\nIt employs 40 people."),
        ("c.md", "# 星河\n\n公司有 120 名员工。\n\n总部位于杭州。"),
        ("d.md", "Tarn makes pumps. It employs 75 people."),
        ("lumen.md", LUMEN),
    ])
}

fn ask(home: &Home, args: &[&str]) -> Value {
    serde_json::from_str(&home.succeeds(&[&["ask", "--json"], args].concat())).unwrap()
}

/// Each question has the statement first, or no answer if that is empty.
fn expect(home: &Home, table: &[(&str, &str)]) {
    let best = |question| {
        ask(home, &[question])["claims"][0]["statement"].as_str().unwrap_or_default().to_owned()
    };
    let answers = table.iter().map(|&(question, wanted)| (question, wanted, best(question)));
    assert_eq!(Vec::from_iter(answers.filter(|(_, wanted, got)| wanted != got)), []);
}

#[test]
fn prose_answers_in_other_words_and_in_the_other_language() {
    let table = [
        ("How big is Fentek's workforce?", "It employs 3,000 people."),
        ("how many staff does orbis have", "It employs 40 people."),
        ("How many employees does Tarn have?", "It employs 75 people."),
        ("Fentek 有多少员工？", "It employs 3,000 people."),
        ("星河有多少员工？", "公司有 120 名员工。"),
        ("Where is Fentek headquartered?", "It is based in Lyon."),
        ("What does Fentek's team plan cost?", "The team plan is $20 a month."),
    ];
    expect(&home(), &table);
}

#[test]
fn a_record_answers_with_the_very_field_that_is_asked_for() {
    let table = [
        ("When does support for Lumen 11 end?", "eol: 2031-09-30"),
        ("How long is Lumen 12 supported?", "eol: 2032-04-11"),
        ("Lumen 11 什么时候停止支持？", "eol: 2031-09-30"),
        ("When does active support for Lumen 11 end?", "support: 2029-10-18"),
        ("When was Lumen 11 released?", "releaseDate: 2028-04-20"),
        ("What is the latest version of Lumen 11?", "latest: 11.4.2"),
        ("What is the latest version of Lumen?", "latest: 12.1.0"),
    ];
    expect(&home(), &table);
}

#[test]
fn nothing_is_said_of_another_thing_or_of_what_the_ledger_lacks() {
    let home = home();
    let unknown = [
        "How big is Acme's workforce?",
        "When does support for Lumen 30 end?",
        "What is Fentek's revenue?",
        "Who founded Orbis?",
        "明天会下雨吗？",
        "\"NEAR(a b)* OR ?",
        "What?",
    ];
    expect(&home, &unknown.map(|question| (question, "")));
    assert!(ask(&home, &[unknown[0]])["answer"].is_null());
    assert!(home.succeeds(&["ask", unknown[0]]).starts_with("Not known."));
    assert!(home.fails("ask _", 2).contains("empty"));
    assert!(home.fails(&format!("ask {}", "a".repeat(1001)), 2).contains("at most 1000"));
}

#[test]
fn an_answer_has_its_source_and_earlier_value_in_one_watch_or_on_one_day() {
    let (home, question) = (home(), "When does support for Lumen 11 end?");
    let backdated = "UPDATE claim SET since = '2020-01-01 00:00:00+00:00';
        UPDATE evidence SET since = '2020-01-01 00:00:00+00:00'";
    home.database().execute_batch(backdated).unwrap();
    home.edit("lumen.md", LUMEN.replace("2031-09-30", "2031-03-31"));
    home.ok("watch add other notes");

    let reply = ask(&home, &[question]);
    let best = &reply["claims"][0];
    assert_eq!(reply["answer"], "Lumen › release 11 › eol: 2031-03-31");
    assert_eq!([&best["watch"], &best["item"]], ["w", "lumen.md"]);
    assert_eq!(best["was"]["statement"], "eol: 2031-09-30");
    assert!(home.succeeds(&["ask", question]).contains("eol: 2031-09-30"));

    let then = &ask(&home, &[question, "--on", "2020-06-01"])["claims"][0];
    assert_eq!([&then["statement"], &then["state"]], ["eol: 2031-09-30", "holds"]);
    assert!(ask(&home, &[question, "--on", "2019-06-01"])["answer"].is_null());
    assert!(ask(&home, &[question, "--watch", "other"])["answer"].is_null());
}

#[test]
#[cfg(unix)]
fn the_model_finds_what_no_lexicon_has_and_still_abstains() {
    let (home, question) = (home(), "Fentek 的烤箱维修要多久？");
    expect(&home, &[(question, "")]);
    home.share_model();
    home.ok("model install");
    let table = [
        (question, "Its ovens are repaired within two days."),
        ("How big is Fentek's workforce?", "It employs 3,000 people."),
        ("When does support for Lumen 11 end?", "eol: 2031-09-30"),
        ("Which football club does Fentek sponsor?", ""),
    ];
    expect(&home, &table);
}

#[test]
fn the_search_takes_beginnings_and_short_forms() {
    let note =
        "Lumen 160 is deprecated.\n\nTarn reaches its end of life in May.\n\nOrbis EOL is near.";
    let home = Home::watching(&[("a.md", note)]);
    for (words, first_words) in [
        ("lum", "Lumen"),
        ("depreca", "Lumen"),
        ("16", ""),
        ("eol", "Tarn Orbis"),
        ("end_of_life", "Tarn Orbis"),
        ("eol_tar", "Tarn"),
    ] {
        let found = home.json(&format!("ledger w --search {words}"));
        let statements = pluck(&found["claims"], "/statement");
        let first = Vec::from_iter(statements.iter().filter_map(|it| it.split(' ').next()));
        assert_eq!(first.join(" "), first_words, "{words}");
    }
}
