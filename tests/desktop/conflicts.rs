//! Conflicts, and corrections that end, in the window.

use crate::desktop::inside;
use crate::support::{Home, eventually};
use crate::window::Window;

const PRICE: &str = "The Garnet terminal costs $1,200 a month.";
const RUMOUR: &str = "The Garnet terminal reportedly costs $2,000 a month.";

#[test]
fn a_watch_lists_its_conflicts_until_they_are_settled() {
    if !inside(&[("TRAY", "0")]) {
        return;
    }
    let home = Home::watching(&[("a.md", PRICE)]);
    home.edit("<img src=x>.md", RUMOUR);
    let window = Window::launch(&home);
    window.go("watches");
    window.expect(".list", "1 possible conflict");
    window.click("'Conflicts (1)'");
    for shown in [PRICE, RUMOUR, "a.md", "<img src=x>.md", "since"] {
        window.expect(".conflict", shown);
    }

    window.click("'The older is right'");
    window.expect(".reading", "No claims of this watch are known to disagree.");
    assert_eq!(home.ledger(), [format!("holds: {PRICE}"), format!("corrected: {RUMOUR}")]);
}

#[test]
fn a_conflict_is_settled_in_its_brief_which_then_says_how() {
    if !inside(&[("TRAY", "0")]) {
        return;
    }
    let home = Home::watching(&[("a.md", PRICE)]);
    let entry = &home.edit("b.md", RUMOUR)["entry"];
    let window = Window::launch(&home);
    window.go(&format!("inbox?entry={entry}"));
    window.click("'Both stand'");
    window.expect(".afterwards", "You said that both stand.");
    assert_eq!(window.text(".settling"), "");
    assert_eq!(home.ok("conflicts w").trim(), "No conflicts.");
}

#[test]
fn a_reversal_shows_in_the_old_brief_and_is_undone_in_the_ledger() {
    if !inside(&[("TRAY", "0")]) {
        return;
    }
    let home = Home::watching(&[("a.md", "The hall seats 200 guests.")]);
    let entry = &home.edit("b.md", "The hall seats 80 guests.")["entry"];
    home.ok("claim restore 1");
    let window = Window::launch(&home);
    window.go(&format!("inbox?entry={entry}"));
    window.expect(".afterwards", "You reversed this correction.");

    window.go("ledger?claim=2");
    window.click("'The correction was right after all'");
    window.expect(".timeline", "You undid that");
    assert!(home.ledger()[0].starts_with("corrected"));
    window.go(&format!("inbox?entry={entry}"));
    eventually("the brief is as it was", || window.text(".afterwards").is_empty());

    let entry = &home.edit("b.md", "")["entry"];
    window.go(&format!("inbox?entry={entry}"));
    window.expect(".new", "It holds again, since what corrected it is gone.");
}
