//! What the window shows is true, and is said in its own words.

use crate::desktop::inside;
use crate::support::site::{Reply, Site};
use crate::support::{Home, eventually, pluck};
use crate::window::Window;

#[test]
fn a_decided_proposal_says_what_became_of_it() {
    if !inside(&[("TRAY", "0")]) {
        return;
    }
    let home = Home::watching(&[("a.md", "A seat costs $20.")]);
    home.ok("action add w out --agency propose");
    home.edit("a.md", "A seat costs $35.");
    let window = Window::launch(&home);
    window.click(".row.pending a");
    window.expect(".payload", "A seat costs $35.");
    window.click("article .approve");
    window.click("#undo");
    window.expect(".row.proposal .tag", "Undone");

    home.edit("a.md", "A seat costs $50.");
    window.click(".row.pending a");
    window.click("'Reject with a note'");
    window.fill("note", "Too early");
    window.click("#reject-draft button");
    window.expect("article .note", "Too early");
    assert!(!window.text(".list").contains("Publish this brief?"));
}

#[test]
fn the_inbox_opens_on_what_needs_the_user_and_read_all_keeps_to_the_list() {
    if !inside(&[("TRAY", "0")]) {
        return;
    }
    let home = Home::watching(&[("a.md", "A seat costs $20.")]);
    home.edit("a.md", "A seat costs $35.");
    let states = || pluck(&home.entries("all").into(), "/state").join(" ");
    let window = Window::launch(&home);
    window.expect(".row", "$35");
    assert!(!window.text(".list").contains("Now watching"));
    window.click("#read-all");
    window.expect("#toast", "Marked 1 entry");
    assert_eq!(states(), "unread read");
    window.press("z");
    eventually("it is unread again", || states() == "unread unread");

    window.press("e");
    window.expect("#toast", "Open an entry");
    window.press("j");
    window.expect("article .now", "$35");
    window.press("s\u{e015}\u{e015}");
    assert_eq!(window.text(":focus"), "Until tomorrow");
    window.press("\u{e00c}e");
    window.expect("#toast", "Archived");
    window.press("/");
    window.press("seat\u{e007}");
    window.expect(".row .shelf", "Archived");
    window.go("inbox");
    window.click("'Show the entries for the digest'");
    window.expect(".row", "Now watching");
}

#[test]
fn the_ledger_shows_one_day_and_one_search_throughout() {
    if !inside(&[("TRAY", "0")]) {
        return;
    }
    let facts = String::from_iter((1..=101).map(|n| format!("Room {n} is painted.\n\n")));
    let home = Home::watching(&[("a.md", "A seat costs $20."), ("b.md", &facts)]);
    home.database().execute_batch("UPDATE claim SET since = '2020-01-01 00:00:00+00:00'; UPDATE evidence SET since = '2020-01-01 00:00:00+00:00'").unwrap();
    home.edit("a.md", "A seat costs $35.");
    let window = Window::launch(&home);
    window.go("ledger");
    window.run("document.querySelectorAll('.row > a')[99].focus()");
    window.press("j");
    eventually("it has gone on", || window.text(".row:nth-child(101) [aria-current]").len() > 1);

    let pick = |day: &str| {
        window.run(&format!(
            "const it = document.querySelector('[name=on]'); it.value = '{day}';
             it.dispatchEvent(new Event('change', {{bubbles: true}}))"
        ))
    };
    window.fill("search", "seat");
    pick("20210-01-01");
    assert!(!window.run("return location.hash").to_string().contains("20210"));
    pick("2021-01-01");
    eventually("both filters hold", || window.text(".row .title") == "A seat costs $20.");
    window.click(".row a");
    window.expect("article", "As known at the end of 2021-01-01");
    assert_eq!(window.text(".timeline .tag"), "Holds");
}

#[test]
fn a_refusal_names_and_marks_its_field_and_a_key_can_be_removed() {
    if !inside(&[("TRAY", "0")]) {
        return;
    }
    let home = Home::watching(&[("a.md", "A seat costs $20.")]);
    for setting in ["analyst llm", "search.provider brave", "search.api-key hunter2"] {
        home.ok(&format!("config set {setting}"));
    }
    let setting = |key: &str| home.json("config list")["settings"][key].take();
    let window = Window::launch(&home);
    window.go("settings");
    window.fill("notify.daily-quota", "5");
    window.fill("digest.time", "noon");
    window.click("#settings .primary");
    window.expect("#toast", "“Daily digest at” cannot be “noon”");
    assert_eq!(window.run("return document.querySelector('[aria-invalid]').name"), "digest.time");
    assert_eq!(setting("notify.daily-quota"), "2");

    window.go("settings?tab=research");
    window.expect("#analyst", "In use: Rules");
    window.go("settings?tab=connections");
    window.click("#web .remove-key");
    window.click("#asking .primary");
    eventually("the key is gone", || setting("search.api-key") == "");
    window.go("inbox?entry=999");
    window.expect("[role=alert]", "There is no entry 999.");
    assert!(!window.text("[role=alert]").contains("tidings inbox"));
}

#[test]
fn a_run_a_duplicate_and_the_audit_say_all_that_happened() {
    if !inside(&[("TRAY", "0")]) {
        return;
    }
    let (home, site) = (Home::watching(&[("a.md", "A seat costs $20.")]), Site::new());
    site.reply("/hook", Reply::new(403, ""));
    home.ok(&format!(
        "action add w {} --agency act --waive-approval --levels minor",
        site.url("/hook")
    ));
    home.ok(&format!("source add w {}", site.url("/gone")));
    home.fails("run", 3);
    let window = Window::launch(&home);
    window.go("watches?tab=health");
    window.expect("article", "Unseen since");
    home.write("a.md", "A seat costs $35.");
    window.click("'Run now'");
    window.expect("#toast", "There is news in the inbox. 1 source could not be read.");

    window.click("'Add a source'");
    window.fill("location", &site.url("/gone"));
    window.press("\u{e007}");
    window.expect("#toast", "watches that already");

    window.go("watches?tab=actions");
    window.fill("target", &site.url("/hook"));
    window.click("'Add action'");
    window.expect("#toast", "keeps its settings");
    window.expect(".rungs [aria-pressed=true]", "Act");
    window.click("'Send a test'");
    window.expect("#audit", "Test failed");
    window.click(".rungs button:nth-of-type(2)");
    window.expect("#audit", "Stepped down");
    window.click(".rungs button:nth-of-type(3)");
    window.expect("#audit", "Stepped up");
    assert_eq!(home.json("action list")["watches"][0]["actions"][0]["waive_approval"], false);
}
