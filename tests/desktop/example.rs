//! The example, which also fills every view for the checks that all of them must pass.

use crate::desktop::{Tray, inside, notifications, shell};
use crate::support::{Home, eventually};
use crate::window::Window;

fn play(window: &Window, days: usize) {
    window.click("#example");
    for day in 1..=days {
        window.expect(".example b", &day.to_string());
        if day < days {
            window.click("#next-day");
        }
    }
}

#[test]
fn the_example_plays_five_days_and_leaves_no_trace() {
    if !inside(&[]) {
        return;
    }
    let home = Home::new();
    let window = Window::launch(&home);
    play(&window, 4);
    window.expect(".corrected", "The Pro plan costs $35 a month.");
    window.expect(".moves", "How much does the Pro plan cost?");
    window.click("'Approve'");
    window.expect(".row.proposal", "Approved");
    window.click("#next-day");
    window.expect("article h1", "Cannot see");
    window.click("'Digest'");
    window.expect(".reading", "Coming (");
    window.click("'Dates'");
    window.expect(".coming", "The Relay API shuts down");
    window.click("'Watches'");
    window.expect(".standing blockquote", "The Pro plan costs $35 a month.");
    window.click("'Earlier answers'");
    window.expect(".standing li", "$20");
    window.click("'Health'");
    window.expect(".legend", "not watched");
    let strip = window.run("return document.querySelector('.strip').ariaLabel");
    assert_eq!(strip, "unchanged: 2 days; changed: 2 days; unseen: 1 day; not watched: 25 days");

    window.click("#remove-example");
    window.expect("h1", "What should Tidings keep watch on?");
    assert!(!home.path("data/example").exists() && notifications().is_empty());
    assert_eq!(
        (home.entries("all").len(), home.json("audit")["records"].take()),
        (0, serde_json::json!([]))
    );
    assert_eq!(home.json("status")["interruptions_today"], 0);
}

#[test]
fn every_view_is_accessible_and_fits_a_small_window_in_light_and_english() {
    if inside(&[("TRAY", "0")]) {
        check_every_view("en", false);
    }
}

#[test]
fn every_view_is_accessible_and_fits_a_small_window_in_dark_and_chinese() {
    if inside(&[("TRAY", "0"), ("GTK_THEME", "Adwaita:dark")]) {
        check_every_view("zh", true);
    }
}

fn check_every_view(language: &str, dark: bool) {
    let home = Home::new();
    home.ok(&format!("config set language {language}"));
    let window = Window::launch(&home);
    window.expect("#example", "");
    shell("xdotool search --sync --onlyvisible --name '^Tidings$' windowsize --sync 800 600");
    assert_eq!(window.run("return matchMedia('(prefers-color-scheme: dark)').matches"), dark);
    let axe = concat!(env!("CARGO_MANIFEST_DIR"), "/../node_modules/axe-core/axe.min.js");
    window.run(&std::fs::read_to_string(axe).expect("`npm ci` installs axe-core"));
    play(&window, 5);

    let entries = (1..=6).map(|id| format!("inbox?example=1&entry={id}"));
    let of_example = [
        "inbox?",
        "digest?",
        "dates?",
        "ledger?claim=1&",
        "watches?",
        "watches?tab=health&",
        "ask?question=price&",
        "watches?tab=conflicts&",
        "watches?tab=marks&",
        "watches?tab=aside&",
        "watches?tab=settings&",
        "watches?tab=actions&",
        "watches?source=1&",
    ];
    let others = [
        "new",
        "settings",
        "settings?tab=research",
        "settings?tab=connections",
        "settings?tab=data",
    ];
    for route in
        entries.chain(of_example.map(|it| format!("{it}example=1"))).chain(others.map(String::from))
    {
        window.go(&route);
        let faults = window.run(
            "const wide = [...document.querySelectorAll('html, main, .reading, .list ul')]
                .filter(it => it.scrollWidth > it.clientWidth + 1).map(it => 'too wide: ' + it.className);
             if (document.querySelector('[role=alert]')) wide.push('an error');
             return axe.run().then(({violations}) => violations
                .filter(it => ['serious', 'critical'].includes(it.impact))
                .flatMap(it => it.nodes.map(node => it.id + ': ' + node.html)).concat(wide))",
        );
        assert_eq!(faults, serde_json::json!([]), "{route}");
    }
}

#[test]
fn chinese_reaches_the_window_the_tray_and_the_notifications() {
    if !inside(&[]) {
        return;
    }
    let home = Home::new();
    home.write("a.md", "大厅可容纳 200 人。");
    let window = Window::launch(&home);
    let tray = Tray::find();
    window.click("'Settings'");
    window.click("[name=language] [value=zh]");
    eventually("the tray follows", || tray.tooltip().contains("没有待处理的"));
    window.expect("h1", "设置");

    home.ok("watch add w notes");
    home.run();
    home.edit("a.md", "大厅可容纳 80 人。");
    eventually("it is told", || {
        notifications().iter().any(|[_, body]| body.starts_with("大厅可容纳 200 → 80"))
    });
    window.go("inbox?entry=2");
    assert_eq!(
        (window.text("article h1"), window.text("mark")),
        ("1 项更正".into(), "200|80".into())
    );
    tray.choose("立即检查");
}
