//! What a user does in the window.

use tauri::include_image;

use crate::desktop::{Tray, choose_file, inside, notifications, shell};
use crate::support::{Home, eventually, installed_embedding, installed_model};
use crate::window::Window;

#[test]
fn from_the_first_start_to_an_approved_proposal() {
    if !inside(&[]) {
        return;
    }
    let home = Home::new();
    home.write("plans.md", "# Harbor\n\nR&D seats (`<img src=x>`) cost $20. Backups run nightly.");
    let window = Window::launch(&home);
    let tray = Tray::find();

    window.click("'Choose…'");
    choose_file("Choose a folder", &home.path("notes"));
    window.expect(".preview", "plans.md");
    assert_eq!(window.value("location"), home.path("notes").to_str().unwrap());
    window.click("'More options'");
    window.fill("publish", home.path("out").to_str().unwrap());
    window.click("'Start watching'");
    window.expect("#started h1", "Tidings is watching “notes”");
    window.expect("#started", "Install the models");
    window.click("[name=login]");
    eventually("it starts at login", || {
        shell("cat ~/.config/autostart/*").contains(r#"" --data-dir "/"#)
    });
    window.click("#done");
    window.expect(".empty", "1 of 1 source seen");

    home.write("plans.md", "# Harbor\n\nR&D seats (`<img src=x>`) cost $35. Backups run nightly.");
    window.click("'Check now'");
    eventually("the badge shows 2", || tray.shows(&include_image!("../icons/tray/badge-2.png")));
    assert!(!tray.shows(&include_image!("../icons/tray/badge-3.png")));
    eventually("the notification has arrived", || !notifications().is_empty());
    let escaped = "R&amp;D seats (&lt;img src=x&gt;)";
    assert_eq!(notifications(), [["notes".into(), format!("Harbor: {escaped} cost $20 → $35")]]);

    window.click(".row.notify a");
    window.expect(".corrected .was", "`<img src=x>`) cost $20.");
    assert_eq!(
        (window.text("mark"), window.text(".holds p")),
        ("20|35".into(), "Backups run nightly.".into())
    );
    assert_eq!(window.run("return document.querySelectorAll('article img').length"), 0);
    window.click("'Why you see this'");
    window.expect(".why", "it corrects a date, number");
    eventually("the badge shows 1", || tray.shows(&include_image!("../icons/tray/badge-1.png")));

    assert!(home.files("out").is_empty());
    window.click("'Approve'");
    window.expect(".row.proposal", "Approved");
    eventually("the file is written", || home.files("out").len() == 1);
    assert!(home.files("out")[0].contains("$35"));
    eventually("nothing waits", || tray.tooltip().contains("nothing waiting"));
    assert_eq!(notifications().len(), 1);
}

#[test]
fn a_folder_that_the_user_writes_never_interrupts() {
    if !inside(&[]) {
        return;
    }
    let home = Home::new();
    home.write("a.md", "Tea at 5.");
    let window = Window::launch(&home);
    window.fill("location", "/no/such/folder");
    window.click("'Start watching'");
    window.expect("#toast", "does not exist");

    window.fill("location", home.path("notes").to_str().unwrap());
    window.click("'Preview'");
    window.expect(".preview", "Tea at 5.");
    window.click("[value=digest-only]");
    window.click("'Start watching'");
    window.expect("#started", "never interrupt you");
    window.expect("#started h1", "is watching");
    assert_eq!(home.edit("a.md", "Tea at 6.")["delivery"], "digest");
    window.click("'Digest'");
    window.click("'Digest now'");
    window.expect(".paper .top", "Tea at 5 → 6");
    eventually("the digest's entries are read", || {
        home.entries("all").iter().all(|it| it["state"] == "read")
    });
}

#[test]
fn watches_and_settings_are_changed_in_the_window() {
    if !inside(&[("TRAY", "0")]) {
        return;
    }
    let home = Home::watching(&[("a.md", "Tea at 5.")]);
    let window = Window::launch(&home);
    window.click("'Settings'");
    window.fill("notify.quiet-hours", "23:00-07:00");
    // A half-typed form survives news from another process.
    home.edit("a.md", "Tea at 6.");
    window.expect("#badge", "1");
    window.click("'Save'");
    eventually("it is saved", || {
        home.json("config list")["settings"]["notify.quiet-hours"] == "23:00-07:00"
    });

    window.click("'Watches'");
    window.expect(".run", "changed Major");
    window.click(".tabs a[href*='tab=settings']");
    window.click("[value=cron]");
    window.fill("schedule", "0 9 * * 1-5");
    window.fill("mute", "lunch\u{e007}午餐");
    window.click("[name=critical]");
    window.click("'Save'");
    window.expect("#toast", "Saved");
    eventually("it is saved", || home.json("watch list")["watches"][0]["critical"] == true);
    let watch = &home.json("watch list")["watches"][0];
    assert_eq!(
        (&watch["schedule"]["cron"], &watch["mute"][1]),
        (&"0 9 * * 1-5".into(), &"午餐".into())
    );

    window.click("'Actions'");
    window.fill("target", home.path("out").to_str().unwrap());
    window.click("'Add action'");
    window.expect("article", "You see each draft");
    home.edit("a.md", "Tea at 7.");
    window.click("'Inbox'");
    window.click(".row .reject");
    window.click("#asking .primary");
    window.expect(".row.proposal", "Rejected");

    window.go("settings?tab=data");
    window.click("#back-up");
    choose_file("Back up", &home.path("copy"));
    window.expect("#toast", "Saved");
    window.click("'Watches'");
    window.click("#pause-watch");
    window.expect(".row", "Paused");
    window.click(".tabs a[href*='tab=settings']");
    window.click("'Remove this watch'");
    window.click("'Remove for good'");
    window.expect("h1", "What should Tidings keep watch on?");

    window.go("settings?tab=data");
    window.click("'Restore…'");
    window.click("#restoring .danger");
    choose_file("Restore a backup", &home.path("copy"));
    window.expect("#toast", "Restored");
    assert_eq!(home.ledger().pop().unwrap(), "holds: Tea at 7.");
}

#[test]
fn a_wrong_correction_is_reversed_in_the_ledger() {
    if !inside(&[("TRAY", "0")]) {
        return;
    }
    let home = Home::watching(&[("a.md", "大厅可容纳 200 人。Tea is served.")]);
    home.edit("b.md", "大厅可容纳 80 人。");
    let window = Window::launch(&home);
    window.click("'Ledger'");
    window.expect(".list", "Tea is served.");
    // WebDriver cannot type Chinese.
    window.run("const it = document.querySelector('[name=search]'); it.value = '大厅'; it.focus()");
    window.press("\u{e007}");
    eventually("the search has filtered", || {
        window.text(".row .title") == "大厅可容纳 80 人。|大厅可容纳 200 人。"
    });

    window.click(".row a");
    window.click("'This correction is wrong'");
    window.expect(".timeline", "You restored it");
    assert_eq!(home.ledger()[0], "holds: 大厅可容纳 200 人。");
}

#[test]
fn the_first_start_installs_the_models_while_a_folder_is_chosen() {
    if !inside(&[("TRAY", "0")]) {
        return;
    }
    let home = Home::new();
    home.write("plans.md", "Seats cost $20.");
    for folder in [installed_model(), installed_embedding()] {
        home.link_model(folder);
    }
    // Another installer's lock holds this one up, as a slow download would.
    let blobs = home.own_copy(installed_embedding()).ancestors().nth(2).unwrap().join("blobs");
    std::fs::create_dir(&blobs).unwrap();
    let turn = std::fs::File::create(blobs.join("tidings.lock")).unwrap();
    turn.lock().unwrap();

    let window = Window::launch(&home);
    window.expect("#models", "794 MB");
    window.fill("location", home.path("notes").to_str().unwrap());
    window.click("'Install the models'");
    window.expect("#models", "Installing the models");
    eventually("the first model is done", || {
        window.run("return document.querySelector('#models progress').value") == 574
    });
    window.expect(".preview", "plans.md");
    window.click("'Start watching'");
    window.expect("#started #models", "Installing the models");

    drop(turn);
    window.expect("#toast", "The on-device analyst is ready.");
    eventually("the offer is gone", || window.text("#models").is_empty());
    assert_eq!(home.json("model status")["analyst"], "on-device");
}

#[test]
fn one_click_turns_the_model_on_and_the_app_runs_it() {
    if !inside(&[("TRAY", "0")]) {
        return;
    }
    let home = Home::watching(&[("a.md", "Customers can purchase additional seats.")]);
    home.share_model();
    let window = Window::launch(&home);
    window.click("'Settings'");
    window.click("'Research'");
    window.click("'Install the models'");
    window.expect("#analyst small", "In use: On-device model");

    home.write("a.md", "Customers can buy extra seats.");
    window.click("'Check now'");
    window.expect("#toast", "Nothing new");
    assert_eq!(home.ledger(), ["holds: Customers can buy extra seats."]);
}

#[test]
fn the_window_can_reach_no_plugin_and_run_no_foreign_script() {
    if !inside(&[]) {
        return;
    }
    let home = Home::new();
    let window = Window::launch(&home);
    window.expect("h1", "What should");
    for command in ["plugin:dialog|open", "plugin:window|close"] {
        let refusal =
            window.run(&format!("return __TAURI__.core.invoke('{command}').catch(String)"));
        assert!(refusal.as_str().unwrap().contains("not allowed"), "{refusal}");
    }
    let inline =
        "const it = document.createElement('script'); it.textContent = 'window.ran = true';
        document.body.append(it); return window.ran === true";
    assert_eq!(window.run(inline), false);
}
