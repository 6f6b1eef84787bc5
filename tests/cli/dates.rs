//! `upcoming`, its calendar, and `reminders`.

use serde_json::json;

use crate::support::Home;

fn property<'a>(calendar: &'a str, name: &str) -> &'a str {
    calendar.lines().find_map(|line| line.strip_prefix(name)).unwrap()
}

#[test]
fn upcoming_lists_each_date_with_its_claim_and_its_reminders() {
    let home = Home::watching(&[("a.md", "Support ends on **31 March 2090**. It began in 2020.")]);
    let dates = home.json("upcoming")["dates"].take();
    let fields = ["date", "watch", "claim", "text", "quote"].map(|it| &dates[0][it]);
    let (text, quote) = ("Support ends on 31 March 2090.", "Support ends on **31 March 2090**.");
    assert_eq!(json!(fields), json!(["2090-03-31", "w", 1, text, quote]));
    assert_eq!(home.ok("upcoming --days 30").trim(), "No dates are coming.");

    home.ok(&format!("reminders off {}", dates[0]["id"]));
    assert_eq!(home.json("upcoming")["dates"][0]["reminders"], "off");
    home.ok("watch remove w");
    assert_eq!(home.json("upcoming"), json!({"dates": []}));
}

#[test]
fn the_calendar_is_folded_between_characters_and_keeps_an_id_through_a_postponement() {
    let note = |day| format!("{}服务, 含 a;b, 将于2090年3月{day}日停止。", "港湾云".repeat(20));
    let home = Home::watching(&[("a.md", &note(1))]);
    let before = home.ok("upcoming --ics");
    assert_eq!(before, home.ok("upcoming --ics"));
    assert!(before.split_inclusive('\n').all(|it| it.len() <= 77 && it.ends_with("\r\n")));
    assert!(before.replace("\r\n ", "").contains(&note(1).replace(',', "\\,").replace(';', "\\;")));

    home.edit("a.md", note(9));
    let after = home.ok("upcoming --ics");
    assert_eq!(property(&after, "UID:"), property(&before, "UID:"));
    assert_eq!(
        ["SEQUENCE:", "DTSTART;VALUE=DATE:"].map(|it| property(&after, it)),
        ["1", "20900309"]
    );
}

#[test]
fn a_postponement_that_the_user_reverses_leaves_both_dates() {
    let home = Home::watching(&[("a.md", "The Garnet launch is on 1 March 2090.")]);
    home.edit("b.md", "The Garnet launch has been postponed to 9 June 2090.");
    let days = || {
        let dates = home.json("upcoming")["dates"].take();
        json!(Vec::from_iter(dates.as_array().unwrap().iter().map(|it| &it["date"])))
    };
    assert_eq!(days(), json!(["2090-06-09"]));
    home.ok("claim restore 1");
    assert_eq!(days(), json!(["2090-03-01", "2090-06-09"]));
}
