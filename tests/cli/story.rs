//! Five days in the life of a watch.

use crate::support::{Home, NONE, pluck};

struct Story {
    plans: (&'static str, &'static str),
    respaced: &'static str,
    small: (&'static str, &'static str),
    reversal: (&'static str, &'static str),
    was: &'static str,
    now: &'static str,
    unaffected: &'static str,
}

fn live(story: &Story) {
    let home = Home::watching(&[story.plans]);
    assert_eq!((home.entries("all").len(), home.entries("digest").len()), (1, 1));

    let day2 = home.edit(story.plans.0, story.respaced);
    assert_eq!(day2["sources"][0]["outcome"], "unchanged");
    assert!(day2["brief"].is_null());
    assert_eq!((&day2["level"], &day2["delivery"]), (&"none".into(), &"silent".into()));
    assert_eq!(home.entries("all").len(), 1);

    let day3 = home.edit(story.small.0, story.small.1);
    assert_eq!(pluck(&day3["sources"][0]["new"], ""), [story.small.0]);
    assert_eq!(pluck(&day3["brief"]["new"], "/quote"), [story.small.1]);
    assert_eq!(day3["delivery"], "digest");
    assert_eq!(home.entries("digest").len(), 2);

    let day4 = home.edit(story.reversal.0, story.reversal.1);
    let brief = &day4["brief"];
    assert_eq!((&day4["level"], &day4["delivery"]), (&"major".into(), &"notify".into()));
    assert_eq!(pluck(&brief["corrected"], "/was/quote"), [story.was]);
    assert_eq!(pluck(&brief["corrected"], "/was/item"), [story.plans.0]);
    assert_eq!(pluck(&brief["corrected"], "/quote"), [story.now]);
    assert_eq!(pluck(&brief["holds"], "/quote"), [story.unaffected]);
    assert!(story.respaced.contains(story.was) && story.respaced.contains(story.unaffected));
    assert_eq!(home.entries("notify").len(), 1);

    let known = home.ledger();
    home.rename("notes", "unplugged");
    for _ in 0..2 {
        let day5 = &home.json_with_status("run", 3)["runs"][0];
        assert_eq!(day5["sources"][0]["outcome"], "unseen");
        assert!(day5["sources"][0]["error"].as_str().unwrap().contains("missing"));
        assert!(day5["brief"].is_null());
        assert_eq!(home.entries("alert").len(), 1);
    }

    home.rename("unplugged", "notes");
    for _ in 0..2 {
        let back = home.run();
        assert_eq!(back["sources"][0]["outcome"], "unchanged");
        assert_eq!(pluck(&back["sources"][0]["new"], ""), NONE);
    }
    let entries = home.entries("all");
    assert_eq!((entries.len(), &entries[4]["title"]), (5, &"notes is back".into()));
    assert_eq!(home.ledger(), known);
}

#[test]
fn in_english_with_the_reversal_in_the_same_note() {
    live(&Story {
        plans: (
            "db/plans.md",
            "# Harbor DB\n\nThe Pro plan costs $20 a month. Backups are kept for 30 days.\n",
        ),
        respaced: "# Harbor DB\r\n\r\nThe Pro plan costs\r\n$20 a month.  Backups are kept\r\nfor 30 days.\r\n\r\n",
        small: ("people.md", "Ines joined the platform team."),
        reversal: (
            "db/plans.md",
            "# Harbor DB\n\nThe Pro plan costs $35 a month. Backups are kept\r\nfor 30 days.\n",
        ),
        was: "The Pro plan costs\r\n$20 a month.",
        now: "The Pro plan costs $35 a month.",
        unaffected: "Backups are kept\r\nfor 30 days.",
    });
}

#[test]
fn in_chinese_with_the_reversal_in_a_new_note() {
    live(&Story {
        plans: ("数据库/套餐.md", "# 港湾数据库\n\n团队版支持异地备份。快照留存45天。\n"),
        respaced: "# 港湾数据库\n\n\n团队版支持异地\n备份。快照留存 45 天。",
        small: ("人事.md", "小林加入了平台组。"),
        reversal: ("周会纪要.md", "# 周会纪要\n\n港湾数据库的团队版不再支持异地备份。\n"),
        was: "团队版支持异地\n备份。",
        now: "港湾数据库的团队版不再支持异地备份。",
        unaffected: "快照留存 45 天。",
    });
}
