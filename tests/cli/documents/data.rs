//! HTML, JSON, YAML and mail as files, and the files that are not read.

use serde_json::json;

use super::{findings, watching};
use crate::support::{Home, NONE};

#[test]
fn each_format_gives_the_one_value_that_changed() {
    for (name, before, after, expected) in [
        (
            "a.html",
            "<nav>Home</nav><main><h2>Pro</h2><p>A seat costs $20.</main>",
            "<nav>Start</nav><main><h2>Pro</h2>\n<p>A seat costs <b>$35</b>.</main>",
            "Pro › A seat costs $35.",
        ),
        (
            "a.json",
            r#"{"plans": [{"name": "Basic", "price": 5}, {"name": "Pro", "price": 20}]}"#,
            "\u{feff}{\"plans\":[{\"price\":35,\"name\":\"Pro\"},{\"name\":\"Basic\",\"price\":5}]}\r\n",
            "plan Pro › price: 35",
        ),
        (
            "a.yml",
            "region: eu\n---\nplans:\n  - {name: Basic, price: 5}\n  - {name: Pro, price: 20}\n",
            "region: eu\r\n---\r\nplans:\r\n- name: Pro\r\n  price: 35\r\n- name: Basic\r\n  price: 5\r\n",
            "plan Pro › price: 35",
        ),
        (
            "a.eml",
            "From: news@harbor.example\nSubject: Prices\n\nA seat costs $20.\n",
            "From: news@harbor.example\r\nSubject: Prices\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\nA seat co=\r\nsts $35.\r\n",
            "Prices › A seat costs $35.",
        ),
    ] {
        assert_eq!(
            findings(&watching(name, before).edit(name, after)),
            [format!("corrected: {expected}")]
        );
    }
}

#[test]
fn a_comment_in_yaml_is_set_aside() {
    let run = watching("a.yaml", "# ask Li\nseats: 5\n").edit("a.yaml", "# ask Maria\nseats: 5\n");
    assert!(run["sources"][0]["set_aside"].to_string().contains("ask Maria"), "{run}");
}

#[test]
fn files_of_other_kinds_are_counted_in_the_preview_and_the_baseline() {
    let home = Home::new();
    for name in ["a.md", "a.PNG", "x/b.png", "talk.mp4", "LICENSE", ".DS_Store", "left-out/c.png"] {
        home.write(name, "Tea.");
    }
    let counts = json!({"": 1, "mp4": 1, "png": 2});
    assert_eq!(home.json("preview notes --exclude left-out")["not_read"], counts);
    home.ok("watch add w notes --exclude left-out");
    assert_eq!(home.run()["sources"][0]["not_read"], counts);
    let said = "no reader for 4 files: 2 .png, 1 .mp4, 1 of other kinds.";
    assert!(home.entries("all")[0]["body"].as_str().unwrap().contains(said));
}

#[test]
fn files_that_an_upgrade_makes_readable_are_learned_quietly() {
    let home = Home::watching(&[("a.md", "Tea.")]);
    // As the first release left it, which passed over the sheet.
    home.database()
        .execute("UPDATE source SET memo = json_remove(memo, '$.extensions')", [])
        .unwrap();
    home.write("b.md", "Coffee is served.");
    assert_eq!(findings(&home.edit("old.csv", "Plan,Price\nPro,20\n")), ["new: Coffee is served."]);
    assert_eq!(findings(&home.run()), NONE);
    assert_eq!(
        findings(&home.edit("old.csv", "Plan,Price\nPro,35\n")),
        ["corrected: Pro › Price: 35"]
    );
    assert_eq!(findings(&home.edit("new.csv", "Part,Stock\nOar,4\n")).len(), 1);
}
