//! One gesture makes one decision, on the thing that was under it.

use crate::desktop::inside;
use crate::support::{Home, eventually, pluck};
use crate::window::Window;

#[test]
fn a_double_click_decides_once() {
    if !inside(&[("TRAY", "0")]) {
        return;
    }
    let home = Home::watching(&[]);
    home.ok("action add w out --agency propose");
    for fact in ["Owls hunt.", "Bees sting.", "Ants dig.", "Cats purr.", "Dogs bark."] {
        home.edit(&format!("{fact}md"), fact);
    }
    let states = || pluck(&home.entries("proposal").into(), "/state").join(" ");
    let window = Window::launch(&home);
    window.double_click(".row .approve");
    window.double_click(".row .reject");
    window.click("#asking .primary");
    window.expect(".list", "Rejected");
    assert_eq!(states(), "pending pending pending rejected approved");

    window.click(".row.pending a");
    window.double_click("#edit");
    assert_eq!(window.run("return edit.ariaExpanded"), "true");
    window.click("#edit-draft textarea");
    window.click(".row.pending:not(.selected) a");
    window.expect("article .approve", "Approve");
    window.double_click("article .approve");
    assert_eq!(
        (states(), home.files("out").len()),
        ("pending approved pending rejected approved".into(), 2)
    );

    home.ok("action add w more");
    window.go("watches?tab=actions");
    window.double_click(".action .quiet:last-child");
    window.click("#asking .primary");
    let actions = || home.json("action list")["watches"][0]["actions"].as_array().unwrap().len();
    eventually("one is removed", || actions() == 1);
}

#[test]
fn a_key_acts_on_the_entry_that_the_key_before_it_has_opened() {
    if !inside(&[("TRAY", "0")]) {
        return;
    }
    let home = Home::watching(&[]);
    for fact in ["Owls hunt.", "Bees sting.", "Ants dig."] {
        home.edit(&format!("{fact}md"), fact);
    }
    let window = Window::launch(&home);
    window.go("inbox?channel=all");
    window.click(".row a");
    window.expect("article", "Ants dig.");
    window.run("for (const key of 'je') document.activeElement.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}))");
    let shelves = || pluck(&home.entries("all").into(), "/shelf").join(" ");
    eventually("one is archived", || shelves().contains("archive"));
    assert_eq!(shelves(), "inbox inbox archive inbox");
}
