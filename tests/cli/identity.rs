//! Different things are not taken for one, however alike their words are.

use serde_json::json;

use crate::support::site::Site;
use crate::support::{Home, NONE, pluck};

/// The items whose claims in these words hold.
fn holders(home: &Home, words: &str) -> Vec<String> {
    let claims = home.json("ledger w")["claims"].take();
    let claims = claims.as_array().unwrap().iter();
    let holding =
        claims.filter(|it| it["state"] == "holds" && it["text"].to_string().contains(words));
    holding.map(|it| it["item"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn the_same_change_to_two_like_notes_is_told_twice_and_the_ledger_is_right_in_between() {
    for (first, second) in [
        ("Plan A", "Plan B"),
        ("plan-a", "plan-b"),
        ("方案A", "方案B"),
        ("May", "June"),
        ("may", "june"),
        ("5月", "6月"),
        ("Invoice 2031-05", "Invoice 2031-06"),
        ("Order 20121", "Order 20122"),
        ("Order 20120115", "Order 20120116"),
        ("Week 12", "Week 13"),
        ("2031-05-01", "2031-05-02"),
        ("Weekly plan", "Monthly plan"),
        ("Pro", "Pro Plus"),
        ("Staging", "Production"),
        ("sales", "support"),
        ("Project plan", "Team plan"),
        ("产品", "服务"),
    ] {
        for note in ["The monthly fee is $PRICE.", "---\nfee: $PRICE\n---\n"] {
            let [first, second] = [first, second].map(|name| format!("{name}.md"));
            let [old, new] = ["20", "35"].map(|price| note.replace("PRICE", price));
            let home = Home::watching(&[(&first, &old), (&second, &old)]);
            for (name, left) in [(&first, vec![second.clone()]), (&second, vec![])] {
                let run = home.edit(name, &new);
                assert_eq!(pluck(&run["brief"]["corrected"], "/was/item"), [name], "{note}");
                assert_eq!(holders(&home, "$20"), left, "{name}: {note}");
            }
        }
    }
}

#[test]
fn a_note_that_arrives_later_is_news_and_corrects_no_sibling() {
    let home =
        Home::watching(&[("Plan A.md", "A seat costs $20."), ("May.md", "The rent is $900.")]);
    for (name, text) in [("June.md", "The rent is $900."), ("Plan B.md", "A seat costs $35.")] {
        let brief = home.edit(name, text)["brief"].take();
        assert_eq!(pluck(&brief["new"], "/item"), [name]);
        assert_eq!(pluck(&brief["corrected"], "/item"), NONE);
    }
}

#[test]
fn each_record_and_each_page_speaks_for_itself() {
    for ids in [["20121", "20122"], ["a", "b"], ["2031-05-01", "2031-05-02"]] {
        let (home, site) = (Home::new(), Site::new());
        let serve = |states: [&str; 2]| {
            let order =
                |at: usize| json!({"name": format!("Order {}", ids[at]), "status": states[at]});
            site.put("/orders", json!([order(0), order(1)]).to_string());
            for (path, state) in ["/one", "/two"].iter().zip(states) {
                site.put(
                    path,
                    format!("<html><h1>Privacy</h1><p>Data exports are {state} here.</html>"),
                );
            }
            home.run()["brief"].take()
        };
        let sources = ["/orders", "/one", "/two"].map(|path| site.url(path)).join(" ");
        home.ok(&format!("watch add w {sources}"));
        serve(["pending", "pending"]);
        for (states, left) in [(["cancelled", "pending"], 2), (["cancelled", "cancelled"], 0)] {
            assert_eq!(pluck(&serve(states)["corrected"], "/item").len(), 2);
            assert_eq!(holders(&home, "pending").len(), left);
        }
    }
}

#[test]
fn things_that_a_ledger_has_taken_for_one_come_apart_at_the_next_edit() {
    let home =
        Home::watching(&[("Plan A.md", "A seat costs $20."), ("Plan B.md", "A seat costs $20.")]);
    let merge = "UPDATE evidence SET claim_id = 1, scope = ''; DELETE FROM claim WHERE id > 1";
    home.database().execute_batch(merge).unwrap();
    for (name, left) in [("Plan A.md", 1), ("Plan B.md", 0)] {
        assert_eq!(
            pluck(&home.edit(name, "A seat costs $35.")["brief"]["corrected"], "/item"),
            [name]
        );
        assert_eq!(holders(&home, "$20").len(), left);
    }
}

#[test]
fn a_figure_in_a_tables_first_cell_or_head_is_compared() {
    let filler = "To the extent that the law allows, and whatever the ground of the claim may be, \
                  be that contract, tort or any other,";
    for table in [
        format!(
            "| Terms | In short |\n|-|-|\n| {filler} liability is capped at US$N. | We owe little. |"
        ),
        format!("| {filler} liability is capped at US$N. | We owe little. |\n|-|-|"),
        format!("| Terms | In short |\n|-|-|\n| {filler} liability is capped at US$N | |"),
        "| Terms | In short |\n|-|-|\n| Liability is capped at US$N in all. | We owe little. |"
            .into(),
        "| Prices up to US$N | Seats |\n|-|-|\n| Pro | 5 |".into(),
    ] {
        let home = Home::watching(&[("terms.md", &table.replace("$N", "$10,000"))]);
        let run = home.edit("terms.md", table.replace("$N", "$500"));
        let brief = &run["brief"];
        assert!(
            matches!(pluck(&brief["corrected"], "/quote")[..], [it] if it.contains("$500")),
            "{table}"
        );
        assert_eq!(
            (&run["level"], &brief["new"], &brief["withdrawn"]),
            (&json!("major"), &json!([]), &json!([]))
        );
    }
}

#[test]
fn a_figure_that_a_rows_name_gains_is_told() {
    let home = Home::watching(&[("a.md", "| Plan | Price |\n|-|-|\n| Team | $20 |")]);
    let run = home.edit("a.md", "| Plan | Price |\n|-|-|\n| Team of 5 | $20 |");
    assert_eq!(pluck(&run["brief"]["new"], "/text"), ["Team of 5 — Price: $20"]);
}

#[cfg(target_os = "linux")]
#[test]
fn names_that_are_not_utf8_stay_two_notes() {
    use std::os::unix::ffi::OsStrExt;

    let home = Home::new();
    let write = |name: &[u8], price| {
        let path = home.path("notes").join(std::ffi::OsStr::from_bytes(name));
        std::fs::write(path, format!("The retainer is ${price}.")).unwrap();
    };
    write(b"m\xfcller.md", 20);
    write(b"m\xf6ller.md", 90);
    home.ok("watch add w notes");
    home.run();
    assert_eq!(home.run()["sources"][0]["outcome"], "unchanged");

    write(b"m\xfcller.md", 35);
    let run = home.run();
    assert_eq!(pluck(&run["sources"][0]["changed"], ""), ["m\u{fffd}FCller.md"]);
    assert_eq!(pluck(&run["brief"]["corrected"], "/was/quote"), ["The retainer is $20."]);
}

#[test]
fn a_note_on_a_neighbouring_subject_corrects_nothing() {
    let home = Home::watching(&[("Production.md", "The request limit is 100.")]);
    let brief = home.edit("Staging.md", "The request limit is 500.")["brief"].take();
    assert_eq!(pluck(&brief["new"], "/item"), ["Staging.md"]);
    assert_eq!(holders(&home, "100"), ["Production.md"]);
}

#[test]
fn entries_whose_headlines_differ_by_a_number_each_speak_for_themselves() {
    let (home, site) = (Home::new(), Site::new());
    let serve = |states: [&str; 2]| {
        let entries = states.iter().zip(7..).map(|(state, id)| {
            format!("<item><guid>{id}</guid><title>Incident {id}</title><description>The status of the repair is {state}.</description></item>")
        });
        site.put(
            "/feed",
            format!("<rss version='2.0'><channel>{}</channel></rss>", String::from_iter(entries)),
        );
        home.run()["brief"].take()
    };
    home.ok(&format!("watch add w {}", site.url("/feed")));
    serve(["open", "open"]);
    for (states, item, left) in [(["closed", "open"], "7", 1), (["closed", "closed"], "8", 0)] {
        assert_eq!(pluck(&serve(states)["corrected"], "/item"), [item]);
        assert_eq!(holders(&home, "open").len(), left);
    }
}

#[test]
fn sources_that_differ_only_in_a_secret_are_told_apart_by_it() {
    let (home, site) = (Home::new(), Site::new());
    let [first, second, third] =
        ["alpha", "beta", "gamma"].map(|it| site.url(&format!("/p?token={it}")));
    home.ok(&format!("watch add w {first} {second}"));
    assert!(
        home.fails(&format!("source remove w {third}"), 2).contains("differ only in their secrets")
    );

    let (other, file) = (Home::new(), home.path("watches.json"));
    std::fs::write(&file, home.ok("watch export")).unwrap();
    other.ok(&format!("watch import {}", file.display()));
    assert_eq!(other.json("status")["watches"][0]["sources"].as_array().unwrap().len(), 2);

    home.ok(&format!("source remove w {second}"));
    assert_eq!(home.json("status")["watches"][0]["sources"][0]["id"], 1);
}

#[test]
fn a_parameter_is_a_secret_by_its_name_and_its_value() {
    let home = Home::new();
    home.ok("watch add w http://a.example/p?appid=440&code=en&sig=b2&ak=Dq7secret444&AppId=f0e1d2");
    let export = home.ok("watch export");
    assert!(export.contains("?appid=440&code=en&sig=…&ak=…&AppId=…"), "{export}");
}

#[test]
fn a_figure_in_a_short_first_cell_or_in_a_head_is_one_correction() {
    for table in [
        "| Term | Summary |\n|-|-|\n| Liability is capped at US$N | We limit it |",
        "| 条款 | 摘要 |\n|-|-|\n| 我们的赔偿上限为N元 | 有上限 |",
        "| Calls | Price |\n|-|-|\n| Up to N calls | $20 |\n| More | $25 |",
        "| Plan | Price (up to N users) |\n|-|-|\n| Pro | $20 |",
    ] {
        let home = Home::watching(&[("terms.md", &table.replace('N', "10,000"))]);
        let run = home.edit("terms.md", table.replace('N', "5,000"));
        assert_eq!(pluck(&run["brief"]["corrected"], "/item"), ["terms.md"], "{table}");
        assert_eq!(pluck(&run["brief"]["withdrawn"], "/item"), NONE, "{table}");
        assert_eq!(run["level"], "major", "{table}");
    }
}
