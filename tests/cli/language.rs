//! Chinese, in what is typed and in what is shown.

use crate::support::{Home, pluck};

#[test]
fn the_help_the_tables_the_audit_and_the_export_are_in_chinese() {
    let home = Home::watching(&[("a.md", "大厅可容纳 200 人。")]);
    home.ok("config set language zh");
    home.ok("action add w out");
    home.edit("a.md", "大厅可容纳 80 人。");
    for (command, chinese, english) in [
        ("--help", "添加、列出、编辑和移除关注", "Usage"),
        ("source add --help", "只读取匹配的笔记", "Print help"),
        ("ledger w", "已由 2 更正", "State"),
        ("inbox", "未读", "unread"),
        ("audit", "重要和次要", "major"),
        ("ledger w --markdown --search 大厅 --on 2999-01-01", "截至 2999-01-01", "claim"),
    ] {
        let shown = home.ok(command);
        assert!(shown.contains(chinese) && !shown.contains(english), "{command}: {shown}");
    }
    let help = home.ok("source add --help");
    assert!(help.rfind("<WATCH>") < help.rfind("<SOURCE>..."), "{help}");
    assert_eq!(pluck(&home.json("ledger w")["claims"], "/state"), ["corrected", "holds"]);
}

#[test]
fn full_width_digits_and_colons_are_taken_for_the_usual_ones() {
    let home = Home::watching(&[("a.md", "A seat costs $20.")]);
    home.ok("config set notify.quiet-hours ２２：００～08：00");
    assert_eq!(home.json("config list")["settings"]["notify.quiet-hours"], "22:00~08:00");
    home.ok("watch edit w --every ２ｈ");
    home.ok("source add w https：//news.example/feed");
    let watch = &home.json("watch list")["watches"][0];
    assert_eq!(watch["schedule"]["every"], "2h");
    assert_eq!(watch["sources"][1]["source"], "https://news.example/feed");
    assert_eq!(home.json("show １")["entry"]["id"], 1);
}

#[test]
fn a_search_of_the_inbox_folds_any_case_and_reaches_every_finding() {
    let home = Home::watching(&[("a.md", "Guests")]);
    let guests = String::from_iter((1..=30).map(|n| format!("Guest{n} has arrived.\n\n")));
    let entry = home.edit("b.md", format!("{guests}ÉMILE flew to Москва."))["entry"].take();
    assert!(!home.entries("all")[1]["body"].to_string().contains("Guest29"));
    for words in ["émile", "москва", "GUEST29"] {
        assert_eq!(
            home.json(&format!("inbox --search {words}"))["entries"][0]["id"],
            entry,
            "{words}"
        );
    }
    assert!(home.json("inbox --search relevance")["entries"][0].is_null());
}

#[test]
fn what_a_library_reports_is_put_in_our_words() {
    let home = Home::new();
    std::fs::write(home.path("half.json"), "\n{x").unwrap();
    assert!(home.fails("watch import none.json", 1).contains(": it does not exist. "));
    assert!(home.fails("watch import half.json", 2).contains("it is not valid JSON at line 2."));
}
