//! What the user has typed outlasts looking elsewhere.

use std::sync::{Mutex, mpsc};

use crate::desktop::inside;
use crate::support::site::{Reply, Site};
use crate::support::{Home, eventually};
use crate::window::Window;

#[test]
fn an_edit_of_a_draft_and_unsaved_settings_come_back() {
    if !inside(&[("TRAY", "0")]) {
        return;
    }
    let home = Home::watching(&[("a.md", "A seat costs $20.")]);
    home.ok("action add w out --agency propose");
    home.edit("a.md", "A seat costs $35.");
    let window = Window::launch(&home);
    window.click(".row.pending a");
    window.click("#edit");
    window.fill("content", "My own words.");
    window.click(".row.notify a");
    window.expect("article .now", "$35");
    assert_eq!(window.text(".row .approve"), "");

    window.go("settings");
    window.fill("notify.daily-quota", "7");
    window.go("settings?tab=data");
    window.go("settings");
    window.expect("#settings[data-unsaved] .unsaved", "Not saved yet");
    window.click("#settings .primary");
    window.expect("#toast", "Saved.");
    assert_eq!(home.json("config list")["settings"]["notify.daily-quota"], "7");
    assert_eq!(window.text("[data-unsaved]"), "");

    window.go("inbox");
    window.click(".row.pending a");
    window.click("'Approve as edited'");
    window.expect(".payload", "My own words.");
}

#[test]
fn a_slow_removal_says_so_and_leaves_the_user_where_they_have_gone() {
    if !inside(&[("TRAY", "0")]) {
        return;
    }
    let (home, site) = (Home::watching(&[("a.md", "A seat costs $20.")]), Site::new());
    let (release, held) = mpsc::channel::<()>();
    let held = Mutex::new(held);
    site.on("/slow", move |_| {
        _ = held.lock().unwrap().recv();
        Reply::ok("Tea is served.")
    });
    home.ok(&format!("watch add slow {}", site.url("/slow")));
    let window = Window::launch(&home);
    window.go("watches?watch=slow&tab=settings");
    window.expect(".row.selected", "Running now");
    window.click("'Remove this watch'");
    window.click("'Remove for good'");
    window.expect("#toast", "as soon as its run has ended");
    window.go("watches?watch=w&tab=settings");
    window.fill("intent", "Half a thou");
    drop(release);
    window.expect("#toast", "Removed “slow”");
    eventually("it has left the list", || window.text(".row .title") == "w");
    assert_eq!(window.value("intent"), "Half a thou");
}
