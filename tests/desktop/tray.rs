//! The app without its window: the icon, the menu, notifications, and when the window opens.

use tauri::include_image;

use crate::desktop::{Tray, close_window, has_window, inside, launch, shell};
use crate::support::{Home, eventually};

#[test]
fn a_notification_opens_its_entry_and_closing_the_window_keeps_the_app() {
    if !inside(&[]) {
        return;
    }
    let home = Home::watching(&[("a.md", "A seat costs $20.")]);
    let mut app = launch(&home);
    let tray = Tray::find();
    home.edit("a.md", "A seat costs $35.");
    eventually("the notification is up", || shell("dunstctl count displayed").trim() == "1");
    eventually("the badge shows 1", || tray.shows(&include_image!("../icons/tray/badge-1.png")));
    assert!(!has_window("Tidings"));

    shell("dunstctl action 0");
    eventually("the entry is open, and so read", || home.entries("notify")[0]["state"] == "read");
    eventually("the badge is gone", || tray.shows(&include_image!("../icons/tray/watching.png")));

    let webviews =
        format!("cat /proc/[0-9]*/stat | grep -c '(WebKitWebProces) [^Z] {} '", app.0.id());
    assert_eq!(shell(&webviews).trim(), "1");
    close_window();
    eventually("the webview is destroyed", || shell(&webviews).trim() == "0");
    assert!(app.is_alive());

    assert!(launch(&home).0.wait().unwrap().success());
    eventually("a second launch opens the first one's window", || has_window("Tidings"));
}

#[test]
fn the_menu_checks_pauses_opens_and_quits() {
    if !inside(&[]) {
        return;
    }
    let home = Home::watching(&[("a.md", "A seat costs $20.")]);
    let mut app = launch(&home);
    let tray = Tray::find();

    home.rename("notes", "unplugged");
    tray.choose("Check now");
    eventually("the outage shows", || tray.tooltip().contains("1 waiting, 1 unseen"));
    home.ok("read --all");
    eventually("the icon says unseen", || tray.shows(&include_image!("../icons/tray/unseen.png")));

    tray.choose("For an hour");
    eventually("the icon says paused", || tray.shows(&include_image!("../icons/tray/paused.png")));
    assert!(home.json_with_status("status", 3)["paused_until"].is_string());
    tray.choose("Resume");
    eventually("the pause is over", || !tray.tooltip().contains("paused"));

    home.rename("unplugged", "notes");
    home.edit("b.md", "R&D uses snake_case.");
    tray.choose("● R&D uses snake__case");
    eventually("the entry is open", || home.entries("digest").pop().unwrap()["state"] == "read");
    close_window();
    tray.choose("Open Tidings");
    eventually("the window is open", || has_window("Tidings"));
    tray.choose("Quit");
    assert!(app.0.wait().unwrap().success());
}

#[test]
fn without_a_tray_the_window_opens_and_the_schedule_is_kept() {
    if !inside(&[("TRAY", "0"), ("NOTIFIER", "0")]) {
        return;
    }
    let home = Home::watching(&[("a.md", "A seat costs $20.")]);
    home.ok("watch edit w --every 1s");
    let mut app = launch(&home);
    eventually("the window is open", || has_window("Tidings"));
    home.write("a.md", "A seat costs $35.");
    eventually("the edit is told", || home.entries("notify").len() == 1);
    app.signal("TERM");
    assert!(app.0.wait().unwrap().success());
}
