//! Reading and filing, with the keyboard and without.

use crate::desktop::inside;
use crate::support::{Home, eventually};
use crate::window::Window;

#[test]
fn entries_are_walked_archived_snoozed_and_found_by_keyboard() {
    if !inside(&[("TRAY", "0")]) {
        return;
    }
    let home = Home::watching(&[("a.md", "A seat costs $20."), ("b.md", "Tea is at 5.")]);
    home.edit("a.md", "A seat costs $35.");
    home.edit("b.md", "Tea is at 6.");
    let window = Window::launch(&home);
    window.expect(".empty", "1 of 1 source seen, the last");

    window.press("j");
    window.expect("article .now", "Tea is at 6.");
    window.press("\u{e007}");
    assert_eq!(window.run("return document.activeElement.tagName"), "ARTICLE");
    window.press("e");
    window.expect("article .now", "$35");
    window.press("u");
    window.expect(".row.unread.notify", "$35");
    assert!(window.text(".row > a:focus").contains("$35"));
    window.press("\u{e007}");
    window.expect("article .now", "$35");
    window.press("s");
    window.click("'For a week'");
    eventually("both have left the inbox", || window.text(".row.notify").is_empty());
    window.click("'Snoozed'");
    window.expect(".row", "in 7 days");

    window.press("/");
    window.press("TEA 6\u{e007}");
    eventually("the archive is searched", || window.text(".row .title") == "Tea is at 5 → 6");
    window.click("[name=channel] [value=alert]");
    window.expect(".none", "No entry matches.");
    window.press("\u{e00c}?");
    window.expect("dialog[open]", "Mark unread");
}

#[test]
fn a_finding_is_seen_in_context_and_marked_and_an_intent_is_tried_before_it_is_saved() {
    if !inside(&[("TRAY", "0")]) {
        return;
    }
    let note =
        |soup| format!("# Office\n\n## Lunch\n\nThe canteen is upstairs. Soup costs ${soup}.");
    let home = Home::watching(&[("a.md", &note(4))]);
    home.edit("a.md", note(5));
    let window = Window::launch(&home);
    window.click(".row.notify a");
    window.click("'In context'");
    window.expect(".passage", "upstairs. Soup costs $5.");
    window.click("'Not important'");
    window.expect("[aria-pressed=true].mark", "Not important");
    window.click("'In context'");
    eventually("the passage is put away", || window.text(".disclosed").is_empty());
    assert_eq!(home.edit("a.md", note(6))["delivery"], "digest");
    window.run("document.querySelector('button.context').click()");
    window.expect(".disclosed", "no longer says this");

    window.go("watches?watch=w&tab=marks");
    window.expect(".marked", "Soup costs $5.");
    window.click("'Take back'");
    window.expect("article", "Nothing is marked.");

    window.go("watches?watch=w&tab=settings");
    window.fill("intent", "Soup prices");
    window.expect(".effect .coverage", "It covers 1 of 2 statements.");
    window.expect(".effect .replayed .tag", "Would now interrupt");
    assert_eq!(window.value("intent"), "Soup prices");

    window.go("new");
    window.fill("location", home.note("").to_str().unwrap());
    window.click("'Preview'");
    window.fill("intent", "Soup prices");
    window.expect(".effect .covered", "Soup costs $6.");
}

#[test]
fn news_from_another_process_keeps_the_scroll_position_and_a_missing_entry_is_an_error() {
    if !inside(&[("TRAY", "0")]) {
        return;
    }
    let home = Home::watching(&[("a.md", "A seat costs $1.")]);
    (2..20).for_each(|n| _ = home.edit(&format!("{n}.md"), format!("Word{n} arrived.")));
    let window = Window::launch(&home);
    window.go("inbox?channel=all");
    window.expect(".list", "Word19");
    window.run("document.querySelector('.list ul').scrollTop = 300");
    home.edit("a.md", "A seat costs $2.");
    window.expect("#badge", "1");
    assert!(
        window.run("return document.querySelector('.list ul').scrollTop").as_f64().unwrap()
            >= 300.0
    );

    window.go("inbox?entry=999");
    window.expect("[role=alert]", "There is no entry 999");
}

#[test]
fn a_line_of_the_digest_opens_its_entry_at_its_own_finding() {
    if !inside(&[("TRAY", "0")]) {
        return;
    }
    let chores =
        |tick| String::from_iter((1..=20).map(|n| format!("- [{tick}] Water plant {n}\n")));
    let home = Home::watching(&[("a.md", &chores(' '))]);
    home.edit("a.md", chores('x'));
    home.ok("digest");
    let window = Window::launch(&home);
    window.go("digest");
    window.expect(".paper > header", "20 findings since");
    window.click(".paper summary");
    window.click(".paper details .line:last-child");
    window.expect("details[open] .told.sought", "Water plant 20");
    let is_in_view =
        "const { top, bottom } = document.querySelector('.sought').getBoundingClientRect();
        return top >= 0 && bottom <= innerHeight";
    eventually("it is scrolled to", || window.run(is_in_view) == true);
}
