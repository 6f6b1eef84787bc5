//! One ranking orders the brief, picks its title and fills the digest.

use serde_json::Value;

use crate::support::{Home, pluck};

fn with_intent(notes: &[(&str, &str)], intent: &str) -> Home {
    let home = Home::watching(notes);
    home.succeeds(&["watch", "edit", "w", "--intent", intent]);
    home
}

/// The entry of the run that follows an edit.
fn shown(home: &Home, name: &str, note: impl AsRef<[u8]>) -> Value {
    home.json(&format!("show {}", home.edit(name, note)["entry"]))
}

fn before(text: &str, first: &str, second: &str) -> bool {
    text.find(first).unwrap() < text.find(second).unwrap()
}

fn chores(tick: char) -> String {
    (1..=14).map(|n| format!("- [{tick}] Water plant {n}\n")).collect()
}

#[test]
fn the_top_finding_is_the_title_and_its_section_comes_first() {
    let terms = "# Terms\n\nEffective date: March 3, 2025\n\n## Your files\n\nYou own them.";
    let home = with_intent(&[("a.md", terms)], "Can they train AI on our files?");
    let later = terms.replace("2025", "2026") + " We may use your files to train AI models.";
    let view = shown(&home, "a.md", later);
    assert_eq!(view["entry"]["title"], "We may use your files to train AI models (+1)");
    assert_eq!(pluck(&view["outline"]["sections"], "/kind"), ["new", "corrected"]);
}

#[test]
fn an_added_row_is_titled_by_its_name_and_its_best_cell() {
    let table =
        "# Runtimes\n\n|Name|Id|System|End of support|\n|-|-|-|-|\n|Go 1|go1|Linux|1 May 2030|\n";
    let home = with_intent(&[("a.md", table)], "When does support for Node.js end?");
    let view = shown(&home, "a.md", format!("{table}|Node.js 12|node12|Linux|31 Mar 2031|\n"));
    let title = view["entry"]["title"].as_str().unwrap();
    assert!(
        title.starts_with("Node.js 12 added to Runtimes: End of support 31 Mar 2031"),
        "{title}"
    );
}

#[test]
fn a_rewritten_document_leads_with_its_relevant_clause() {
    let note =
        |words: &str| String::from_iter(words.split(' ').map(|it| format!("{it} came.\n\n")));
    let old = note("Owls Bees Ants Cats Dogs Cows");
    let home = with_intent(&[("a.md", &old)], "Can they train AI on our files?");
    let new = note("Rain Snow Hail Wind Fog Frost").replace("came", "fell overnight");
    let view = shown(&home, "a.md", new + "We may use your files to train AI models.");
    assert_eq!(view["entry"]["title"], "We may use your files to train AI models (+1)");
    assert!(before(view["entry"]["body"].as_str().unwrap(), "to train AI", "a.md was rewritten"));
}

#[test]
fn every_major_finding_is_told_before_any_minor_one() {
    let prices = |price| {
        String::from_iter((1..=11).map(|n| format!("# Plan {n}\n\nIt costs ${price}.\n\n")))
    };
    let home = Home::watching(&[("a.md", &prices(20)), ("b.md", &chores(' ')), ("c.md", "Hello.")]);
    home.write("a.md", prices(35));
    home.write("b.md", chores('x'));
    let entry = home.edit("c.md", "Hello. Harbor will shut down in May.")["entry"].take();
    for form in ["", " --markdown"] {
        let text = home.ok(&format!("show {entry}{form}"));
        let (major, minor) = text.split_once("Corrected (minor)").unwrap();
        assert!((1..=11).all(|n| major.contains(&format!("Plan {n} › It costs"))), "{text}");
        assert!(major.contains("shut down") && minor.contains("Water plant"), "{text}");
    }
}

#[test]
fn a_section_with_no_room_for_a_row_says_how_many_it_has() {
    let home = Home::watching(&[("b.md", &chores(' '))]);
    let prices = |price| {
        String::from_iter((1..=30).map(|n| format!("# Plan {n}\n\nIt costs ${price}.\n\n")))
    };
    home.edit("a.md", prices(20));
    home.write("a.md", prices(35));
    let text = home.ok(&format!("show {}", home.edit("b.md", chores('x'))["entry"]));
    assert!(text.contains("… and 6 more"), "{text}");
    assert!(text.contains("Corrected (minor)\n14 not listed here"), "{text}");
}

#[test]
fn the_digest_leads_with_what_is_major_in_any_watch_and_folds_what_is_light() {
    let home = Home::watching(&[("a.md", &chores(' ')), ("b.md", "Hello.")]);
    std::fs::create_dir(home.path("vendor")).unwrap();
    let news = |text| std::fs::write(home.path("vendor/news.md"), text).unwrap();
    news("Hello.");
    home.succeeds(&["watch", "add", "z", home.path("vendor").to_str().unwrap()]);
    home.ok("config set notify.daily-quota 0");
    home.ok("run z");
    home.edit("a.md", chores('x'));
    home.edit("b.md", "Hello. The form is due on 3 May 2031.");
    news("Hello. Harbor will shut down in May.");
    home.ok("run z");

    let made = home.json("digest");
    let groups = &made["digest"]["groups"];
    assert_eq!(pluck(groups, "/watch"), ["z", "w"]);
    assert_eq!(groups[0]["lines"][0]["level"], "major");
    assert_eq!(groups[1]["lines"][0]["text"], "The form is due on 3 May 2031.");
    assert_eq!(pluck(&groups[1]["folded"], "/text").len(), 10);
    assert!(groups[0]["lines"][1]["kind"].is_null() && groups[0]["lines"][1]["level"].is_null());
    for form in ["", " --markdown"] {
        let text = home.ok(&format!("show {}{form}", made["entry"]));
        assert!(
            before(&text, "❗ Major", "z · ") && before(&text, "shut down", "The form"),
            "{text}"
        );
    }
}

/// The digest's lines after a price has gone through `prices`, and the last run.
fn digest_after(prices: &[(u32, &str)]) -> (Value, Value) {
    let (home, mut run) = (Home::watching(&[("a.md", "A seat costs $20.")]), Value::Null);
    home.ok("digest");
    for (price, policy) in prices {
        home.ok(&format!("watch edit w --policy {policy}"));
        run = home.edit("a.md", format!("A seat costs ${price}."));
    }
    (home.json("digest")["digest"]["groups"][0]["lines"].take(), run)
}

#[test]
fn changes_of_one_value_are_one_line_that_ends_at_the_current_value() {
    let (wait, tell) = ("digest-only", "threshold");
    for (prices, line) in [
        (&[(35, wait), (50, wait)][..], "A seat costs $20 → $50."),
        (&[(35, wait), (50, tell)], "A seat costs $20 → $50."),
        (&[(35, tell), (50, wait)], "A seat costs $35 → $50."),
        (&[(35, wait), (20, wait)], "A seat costs $35 → $20. (back where it was)"),
        (&[(35, wait), (20, wait), (50, wait)], "A seat costs $20 → $50."),
    ] {
        let (lines, run) = digest_after(prices);
        assert_eq!(pluck(&lines, "/text"), [line]);
        let finding = (&run["entry"], &run["brief"]["corrected"][0]["claim"]);
        assert_eq!((&lines[0]["entry"], &lines[0]["claim"]), finding);
    }
}

#[test]
fn why_names_the_part_of_the_intent_that_matched_or_says_that_none_did() {
    let notes = [("a.md", "Backups are kept for 30 days."), ("b.md", "Soup costs $4.")];
    let home = with_intent(&notes, "How long are backups kept?");
    home.write("b.md", "Soup costs $5.");
    let view = shown(&home, "a.md", "Backups are kept for 7 days.");
    let relevance = pluck(&view["why"]["findings"], "/relevance");
    assert!(relevance[0].starts_with("It matches “") && relevance[0].contains("backups"));
    assert_eq!(relevance[1], "No part of the intent matches it.");
    assert_eq!(home.ok(&format!("why {}", view["entry"]["id"])).matches(relevance[0]).count(), 2);

    let beside = shown(&home, "b.md", "Soup costs $6.");
    assert!(beside["why"]["reason"].as_str().unwrap().contains("No part of the intent"));

    let home = Home::watching(&notes);
    let run = home.edit("b.md", "Soup costs $5.");
    assert!(!home.ok(&format!("why {}", run["entry"])).contains("intent"));
}
