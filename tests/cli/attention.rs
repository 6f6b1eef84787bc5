//! What may interrupt, what waits for the digest, and why.

use serde_json::Value;

use crate::support::{Home, pluck};

fn told(run: &Value) -> String {
    format!("{} {}", run["level"].as_str().unwrap(), run["delivery"].as_str().unwrap())
}

#[test]
fn values_and_alarming_news_are_major_and_the_rest_is_minor() {
    let home = Home::watching(&[
        ("a.md", "Ines leads the move."),
        ("b.md", "Exports are supported."),
        ("c.md", "Soup is hot."),
    ]);
    home.ok("config set notify.daily-quota 9");
    assert_eq!(told(&home.edit("a.md", "Omar leads the move.")), "minor digest");
    assert_eq!(told(&home.edit("c.md", "")), "minor digest");
    assert_eq!(told(&home.edit("b.md", "")), "major notify");
    home.ok("watch edit w --intent our_database_hosts");
    assert_eq!(told(&home.edit("d.md", "The canteen will shut down.")), "minor digest");
    assert_eq!(
        told(&home.edit("e.md", "Harbor is discontinuing its hosted database.")),
        "major notify"
    );
}

#[test]
fn a_timestamp_or_a_ticked_task_is_routine() {
    let note = |day, tick| format!("Last updated: 2031-05-{day}\n\n- [{tick}] Buy milk");
    let home = Home::watching(&[("a.md", &note(11, ' '))]);
    let run = home.edit("a.md", note(12, 'x'));
    assert_eq!(
        (told(&run), pluck(&run["brief"]["corrected"], "/item").len()),
        ("minor digest".into(), 2)
    );
}

#[test]
fn a_counter_stops_being_major() {
    let home = Home::watching(&[("a.md", "The repo has 100 stars. A seat costs $20.")]);
    let levels = (101..107).map(|stars| {
        home.edit("a.md", format!("The repo has {stars} stars. A seat costs $20."))["level"].take()
    });
    assert_eq!(Vec::from_iter(levels), ["major", "major", "major", "minor", "minor", "minor"]);
    assert_eq!(home.edit("a.md", "The repo has 107 stars. A seat costs $35.")["level"], "major");
}

#[test]
fn keywords_force_and_mute_and_why_says_so() {
    let home = Home::watching(&[("a.md", "The canteen opens at 9.")]);
    home.ok("watch edit w --force audit --force 审计 --mute Canteen");
    assert_eq!(told(&home.edit("a.md", "The canteen opens at 8.")), "none silent");
    assert!(home.ok("why --watch w").contains("you muted “Canteen”"));
    assert_eq!(told(&home.edit("b.md", "The auditorium is booked.")), "minor digest");
    assert_eq!(told(&home.edit("c.md", "Audits start soon.")), "major notify");
    let run = home.edit("d.md", "下周开始审计工作。");
    assert!(home.ok(&format!("why {}", run["entry"])).contains("your keyword “审计”"));
}

#[test]
fn the_policy_decides_which_levels_interrupt() {
    let home = Home::watching(&[("a.md", "A seat costs $20.")]);
    home.ok("watch edit w --policy digest-only");
    assert_eq!(told(&home.edit("a.md", "A seat costs $35.")), "major digest");
    home.ok("watch edit w --policy all");
    assert_eq!(told(&home.edit("b.md", "Soup is hot.")), "minor notify");
}

#[test]
fn beyond_the_quota_a_major_is_held_back_unless_the_watch_is_critical() {
    let home = Home::watching(&[
        ("a.md", "Tea at 1."),
        ("b.md", "Soup at 1."),
        ("c.md", "Cake at 1."),
        ("d.md", "Pie at 1."),
    ]);
    home.edit("a.md", "Tea at 2.");
    home.edit("b.md", "Soup at 2.");
    let third = home.edit("c.md", "Cake at 2.");
    assert_eq!(told(&third), "major digest");
    assert_eq!(home.entries("digest")[1]["held_back"], true);
    assert!(home.ok(&format!("why {}", third["entry"])).contains("quota"));

    home.ok("watch edit w --critical");
    assert_eq!(told(&home.edit("d.md", "Pie at 2.")), "major notify");
    assert_eq!(home.json("status")["badge"], 3);
}

#[test]
fn a_digest_tells_each_entry_once_with_what_matters_first() {
    let home = Home::watching(&[("a.md", "A seat costs $20.")]);
    home.ok("watch edit w --intent storage");
    home.ok("config set notify.daily-quota 0");
    for animal in ["Owls", "Bees", "Ants", "Cats", "Dogs", "Cows", "Hens"] {
        home.write(&format!("{animal}.md"), format!("{animal} visited."));
    }
    home.edit("z.md", "The storage room was painted.");
    home.edit("a.md", "A seat costs $35.");

    let made = home.json("digest");
    let group = &made["digest"]["groups"][0];
    assert_eq!(
        pluck(&group["lines"], "/text")[..2],
        ["The storage room was painted.", "A seat costs $20 → $35."]
    );
    assert_eq!(pluck(&group["folded"], "/text").len(), 4);
    assert_eq!(
        (&made["digest"]["health"]["runs"], &made["digest"]["health"]["sources_seen"]),
        (&3.into(), &1.into())
    );
    assert!(home.entries("digest").iter().all(|entry| entry["state"] == "read"));
    assert!(
        home.ok(&format!("show {} --markdown", made["entry"])).contains("- New: Hens visited.")
    );

    assert!(home.json("digest")["entry"].is_null());
    assert_eq!(home.entries("digest").len(), 4);
}
