//! The app without its window: the icon, the menu, notifications, and when the window opens.

use std::process::Command;
use std::sync::{Arc, Mutex};

use tauri::include_image;

use crate::desktop::{Tray, close_window, has_window, inside, launch, shell};
use crate::support::site::{Reply, Site};
use crate::support::{Home, Running, binary, eventually, free_address};
use crate::window::Window;

/// The processes that `parent` has started, and whose names begin with `name`.
fn children(parent: u32, name: &str) -> Vec<u32> {
    let lines =
        shell(&format!("cat /proc/[0-9]*/stat | grep -E '^[0-9]+ .{name}[^ ]* . {parent} '"));
    lines.lines().map(|line| line.split(' ').next().unwrap().parse().unwrap()).collect()
}

#[test]
fn a_window_that_crashes_costs_nothing_and_one_whose_tray_has_gone_ends() {
    if !inside(&[]) {
        return;
    }
    let home = Home::new();
    let app = launch(&home);
    eventually("the window is open", || has_window("Tidings"));
    shell(&format!("kill -KILL {}", children(app.0.id(), "tidings-desktop")[0]));
    eventually("it is logged", || home.files("data/logs").concat().contains("window has ended"));

    Tray::find().choose("Open Tidings");
    eventually("the window is open again", || has_window("Tidings"));
    drop(app);
    eventually("the window has gone", || !has_window("Tidings"));
}

#[test]
fn work_from_the_window_goes_on_without_it_and_the_next_window_shows_its_progress() {
    if !inside(&[]) {
        return;
    }
    let (home, site) = (Home::new(), Site::new());
    site.put("/", "A seat costs $20.");
    home.ok(&format!("watch add w {}", site.url("/")));
    home.run();
    let gate = Arc::new(Mutex::new(()));
    let (shut, passage) = (gate.lock().unwrap(), gate.clone());
    site.forget_requests();
    site.on("/", move |_| Reply::ok(passage.lock().map(|_| "A seat costs $35.").unwrap()));

    let inspector = free_address();
    let mut app = Command::new(binary("tidings-desktop"));
    app.env("TIDINGS_DATA_DIR", home.path("data")).env("TAURI_WEBVIEW_AUTOMATION", "true");
    let app = Running::start(app.env("WEBKIT_INSPECTOR_SERVER", &inspector));
    let open = || {
        Tray::find().choose("Open Tidings");
        eventually("the window is open", || has_window("Tidings"));
        Window::attach(&inspector)
    };
    let window = open();
    window.click("'Check now'");
    eventually("it is running", || home.json("why --watch w")["runs"][0]["state"] == "running");
    shell(&format!("kill -KILL {}", children(app.0.id(), "tidings-desktop")[0]));
    drop(window);
    eventually("the window's process has ended", || children(app.0.id(), "").is_empty());

    open().expect("nav .working", "w");
    drop(shut);
    eventually("the change is told", || home.entries("notify").len() == 1);
}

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

    let window = children(app.0.id(), "tidings-desktop");
    assert_eq!((window.len(), children(window[0], "WebKitWebProces").len()), (1, 1));
    close_window();
    eventually("the window's process has ended", || children(app.0.id(), "").is_empty());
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
    eventually("the log says that no notification was shown", || {
        home.files("data/logs").concat().contains("cannot show a notification")
    });
    app.signal("TERM");
    assert!(app.0.wait().unwrap().success());
}
