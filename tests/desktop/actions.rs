//! Actions in the window.

use crate::desktop::inside;
use crate::support::site::{Reply, Site};
use crate::support::{Home, eventually};
use crate::window::Window;

#[test]
fn a_webhook_is_added_tried_edited_rejected_and_stepped_down() {
    if !inside(&[("TRAY", "0")]) {
        return;
    }
    let (home, site) = (Home::watching(&[("a.md", "A seat costs $20.")]), Site::new());
    site.reply("/hook", Reply::new(503, "Broken"));
    let window = Window::launch(&home);
    window.click("'Watches'");
    window.click("'Actions'");
    window.fill("target", &site.url("/hook"));
    window.click("'Add action'");
    window.click("'Dry run'");
    window.expect(".trial", "A test from Tidings");
    assert!(site.requests().is_empty());

    home.edit("a.md", "A seat costs $35.");
    window.click("'Inbox'");
    window.click(".row.pending a");
    window.click("#edit");
    window.fill("content", "My own words.");
    window.click("'Approve as edited'");
    window.expect("article", "It was not sent");
    site.put("/hook", "");
    window.click("article .approve");
    window.expect("article h1", "Sent");
    assert!(String::from_utf8(site.last().body).unwrap().contains("My own words."));

    home.edit("a.md", "A seat costs $50.");
    home.edit("a.md", "A seat costs $60.");
    window.click(".row.stale a");
    window.expect("article .approve", "although it is stale");
    assert_eq!(window.text(".row.stale .approve"), "");
    window.click("'Reject with a note'");
    window.fill("note", "Out of date");
    window.click("#reject-draft button");
    window.expect("article h1", "Rejected");

    window.click("'Watches'");
    window.click("'Actions'");
    window.click(".rungs button");
    window.expect("#audit", "Cancelled");
    assert_eq!(
        (
            site.requests().len(),
            home.json("action list")["watches"][0]["actions"][0]["agency"].take()
        ),
        (2, "notify".into())
    );

    window.click("nav [title=Settings]");
    window.click("'Connections'");
    window.fill("target", &site.url("/hook"));
    window.click("#forwarding form button");
    window.click("'Send a test'");
    eventually("the test has arrived", || site.requests().len() == 3);
}
