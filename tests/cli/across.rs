//! What a new item does to the claims of earlier ones, and what a brief then says still holds.

use serde_json::Value;

use crate::support::site::{Reply, Site};
use crate::support::{Home, NONE, pluck};

/// A headline, and the body under it.
type Story = (&'static str, &'static str);

const STORIES: [(Story, Story, &str); 2] = [
    (
        ("Framework X announces support for protocol A", "Framework X will support protocol A."),
        ("X withdraws support for A and moves to B", "X withdraws support for A and moves to B."),
        " Update: support has since been withdrawn.",
    ),
    (
        ("框架X宣布支持A协议", "框架X官方宣布将支持A协议。"),
        ("X撤回对A的支持并转向B", "X撤回对A的支持并转向B。"),
        "【更正】官方已撤回该声明。",
    ),
];

fn feed(entries: &[(&str, &str)]) -> Reply {
    let items = entries.iter().enumerate().rev().map(|(n, (title, body))| {
        format!(
            "<item><guid>{n}</guid><title>{title}</title><description>{body}</description></item>"
        )
    });
    let items = String::from_iter(items);
    Reply::new(
        200,
        format!("<rss version=\"2.0\"><channel><title>Wire</title>{items}</channel></rss>"),
    )
    .with("content-type", "application/rss+xml; charset=utf-8")
}

fn assert_reversed(home: &Home, (headline, body): Story) {
    assert_eq!(home.entries("notify").len(), 1, "{headline}");
    let ledger = home.ledger();
    let holds =
        |it: &&String| it.starts_with("holds") && (it.ends_with(headline) || it.contains(body));
    assert_eq!(ledger.iter().find(holds), None, "{ledger:#?}");
}

#[test]
fn a_new_entry_retires_the_old_headline_and_body_and_interrupts_once() {
    for (old, new, note) in STORIES {
        let (marked, noted) = (format!("【更正】{}", old.0), format!("{}{note}", old.1));
        for edited in [old, (&marked, old.1), (old.0, &noted)] {
            let (home, site) = (Home::new(), Site::new());
            site.reply("/feed.xml", feed(&[old]));
            home.ok(&format!("watch add w {}", site.url("/feed.xml")));
            home.run();
            site.reply("/feed.xml", feed(&[edited, new]));
            home.run();
            assert_reversed(&home, old);
        }
    }
}

#[test]
fn a_new_note_does_the_same() {
    for (old, new, note) in STORIES {
        for addition in ["", note] {
            let home = Home::watching(&[("1.md", &format!("# {}\n\n{}", old.0, old.1))]);
            home.write("1.md", format!("# {}\n\n{}{addition}", old.0, old.1));
            home.edit("2.md", format!("# {}\n\n{}", new.0, new.1));
            assert_reversed(&home, old);
        }
    }
}

#[test]
fn an_entry_that_is_edited_into_a_correction_takes_its_headline_with_it() {
    let (home, site, (old, ..)) = (Home::new(), Site::new(), STORIES[1]);
    site.reply("/feed.xml", feed(&[old]));
    home.ok(&format!("watch add w {}", site.url("/feed.xml")));
    home.run();
    site.reply("/feed.xml", feed(&[(old.0, "【更正】框架X已撤回对A协议的支持。")]));
    home.run();
    assert_reversed(&home, old);
}

#[test]
fn a_fact_in_two_notes_falls_in_both_unless_they_are_on_two_things() {
    let home = Home::watching(&[
        ("a.md", "Harbor supports shapefiles."),
        ("b.md", "Harbor supports shapefiles natively."),
        ("acme.md", "# Acme\n\nBackups are kept for 30 days."),
        ("globex.md", "# Globex\n\nBackups are kept for 30 days."),
    ]);
    let run =
        home.edit("c.md", "Harbor no longer supports shapefiles. Backups are now kept for 7 days.");
    let mut fallen = pluck(&run["brief"]["corrected"], "/was/item");
    fallen.sort();
    assert_eq!(fallen, ["a.md", "b.md"]);
    assert_eq!(pluck(&run["brief"]["conflicts"], "/item"), ["c.md"]);
}

fn holds(run: &Value) -> Vec<&str> {
    pluck(&run["brief"]["holds"], "/quote")
}

#[test]
fn only_the_undoubted_neighbours_of_a_correction_still_hold() {
    let note = "# Tessaly\n\nTessaly is profitable. A box costs $20. A crate of $20 boxes weighs 9 kg. Orders ship on Fridays.";
    let watching =
        || Home::watching(&[("tessaly.md", note), ("other.md", "A box of nails is heavy.")]);

    // The rules miss this reversal, and so must not affirm what it contradicts.
    assert_eq!(holds(&watching().edit("news.md", "Tessaly is bleeding cash.")), NONE);

    let home = watching();
    home.write("news.md", "Tessaly is bleeding cash.");
    let run = home.edit("tessaly.md", note.replacen("$20", "$35", 1));
    assert_eq!(holds(&run), ["Orders ship on Fridays."]);
}

#[test]
fn nothing_beside_a_cancelled_event_is_said_to_hold() {
    let note =
        "# Grid Forum\n\nThe Grid Forum takes place on 9 May 2031. Students attend for free.";
    let run =
        Home::watching(&[("forum.md", note)]).edit("mail.md", "The Grid Forum has been cancelled.");
    assert_eq!(
        (pluck(&run["brief"]["corrected"], "/was/item"), holds(&run)),
        (vec!["forum.md"], vec![])
    );
}

#[test]
fn a_conflict_interrupts_only_if_it_bears_on_the_intent() {
    for (intent, delivery) in
        [("What does Garnet cost?", "notify"), ("Is Basalt shutting down?", "digest")]
    {
        let home =
            Home::watching(&[("a.md", "Garnet costs $1,200 a month. Basalt is a mail host.")]);
        home.succeeds(&["watch", "edit", "w", "--intent", intent]);
        let run = home.edit("b.md", "Garnet reportedly costs $2,000 a month.");
        assert_eq!(
            (pluck(&run["brief"]["conflicts"], "/item").len(), &run["delivery"]),
            (1, &delivery.into())
        );
    }
}

const OLD: &str = "The Voltara cell stores 310 Wh/kg.";
const NEW: &str = "The Voltara cell now stores 280 Wh/kg.";

fn conflicts(home: &Home) -> Vec<[String; 2]> {
    let listed = home.json("conflicts w");
    let [older, newer] =
        ["/claims/0/quote", "/claims/1/quote"].map(|at| pluck(&listed["conflicts"], at));
    older.into_iter().zip(newer).map(|(older, newer)| [older.into(), newer.into()]).collect()
}

#[test]
fn a_baseline_tells_its_conflicts_in_its_one_entry_and_retires_nothing() {
    let home = Home::watching(&[("a.md", NEW), ("b.md", OLD), ("c.md", "Tea is served at 5.")]);
    assert_eq!(conflicts(&home), [[OLD, NEW]]);
    let entries = home.entries("all");
    assert_eq!(entries[0]["title"], "Now watching 3 items, with 1 possible conflict");
    assert!(entries[0]["body"].as_str().unwrap().contains(OLD));
    assert!(home.ledger().iter().all(|claim| claim.starts_with("holds")));

    home.ok("recalibrate w");
    assert_eq!(home.entries("all").len(), 1);
}

#[test]
fn an_added_source_is_read_against_the_others() {
    let home = Home::watching(&[("a.md", OLD)]);
    home.write("../more/b.md", NEW);
    home.ok("source add w more");
    home.run();
    assert_eq!(conflicts(&home), [[OLD, NEW]]);
}

#[test]
fn recalibration_finds_the_conflicts_between_notes_that_came_together() {
    let home = Home::watching(&[("c.md", "Tea is served at 5.")]);
    home.write("a.md", OLD);
    home.edit("b.md", NEW);
    let run = &home.json("recalibrate w")["runs"][0];
    assert_eq!(pluck(&run["brief"]["conflicts"], "/rival/quote"), [OLD]);
    assert_eq!(conflicts(&home), [[OLD, NEW]]);
}

#[test]
fn what_is_too_much_for_a_baseline_is_read_in_the_background() {
    let lines = String::from_iter((0..20_000).map(|n| format!("x{n}\n")));
    let home =
        Home::watching(&[("a.md", OLD), ("b.md", NEW), ("c.md", &format!("```\n{lines}```"))]);
    home.run();
    assert!(conflicts(&home).is_empty());

    home.ok("tick");
    home.ok("tick");
    assert_eq!(conflicts(&home), [[OLD, NEW]]);
    assert_eq!(home.entries("digest").len(), 2);
}

/// A document on one library, which ends with `sentence` under a heading that any of them may have.
fn manual(name: &str, sentence: &str) -> String {
    let steps = String::from_iter((1..=25).map(|n| format!("- Step {n} of {name} is optional.\n")));
    format!("## Install\n\n{steps}\n## Supported Rust versions\n\n{sentence}\n")
}

#[test]
fn long_documents_on_different_things_do_not_correct_each_other() {
    for sentence in [
        "This plugin requires a Rust version of at least VALUE.",
        "The minimum supported Rust version is VALUE.",
        "Code: (c) 2019 - Larch and Rowan Ltd, version VALUE.",
    ] {
        let home = Home::new();
        home.write("notes/larch.md", manual("larch", &sentence.replace("VALUE", "1.70")));
        home.ok("watch add w notes");
        home.run();
        home.write("notes/rowan.md", manual("rowan", &sentence.replace("VALUE", "1.85")));
        let brief = &home.run()["brief"];
        assert_eq!(pluck(&brief["corrected"], "/text"), NONE, "{sentence}");
        assert_eq!(pluck(&brief["conflicts"], "/text"), NONE, "{sentence}");
    }
}
