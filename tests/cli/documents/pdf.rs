//! Reflow is not news.

use serde_json::json;

use super::{findings, watching};
use crate::support::NONE;
use crate::support::pdf::{Layout, typeset};

const LAYOUTS: [Layout; 4] = [
    Layout { width: 80, height: 20 },
    Layout { width: 61, height: 13 },
    Layout { width: 47, height: 31 },
    Layout { width: 90, height: 9 },
];

const THINGS: [&str; 6] = ["backups", "exports", "invoices", "tickets", "drafts", "snapshots"];

fn terms(days: u32) -> Vec<String> {
    let clause = |(thing, at): (&&str, u32)| {
        let days = if *thing == "snapshots" { days } else { 30 + at };
        [
            format!("# {at}. The {thing}"),
            format!(
                "We keep {thing} for {days} days after they are cre~ated, and then de~lete them from all of our sys~tems, \
                 in~clud~ing those of sub~pro~ces~sors. An ad~min~is~tra~tor of the work~space may ask us to de~lete \
                 {thing} sooner. We are not li~able for {thing} that a third-party tool has mis~placed."
            ),
        ]
    };
    THINGS.iter().zip(1..).flat_map(clause).collect()
}

#[test]
fn other_lines_pages_and_hyphens_are_no_news_and_the_pages_of_the_quotes_follow() {
    let home = watching("terms.pdf", typeset(&terms(37), LAYOUTS[0]));
    let claims = home.ledger();
    assert_eq!(claims.len(), 18, "{claims:#?}");
    let last_page = || home.json("ledger w --search snapshots_37")["claims"][0]["at"].clone();
    assert_eq!(last_page(), json!({"page": 2}));
    for layout in &LAYOUTS[1..] {
        let run = home.edit("terms.pdf", typeset(&terms(37), *layout));
        assert_eq!(findings(&run), NONE);
        assert_eq!(home.ledger(), claims);
    }
    assert_eq!(last_page(), json!({"page": 5}));
}

#[test]
fn an_edit_that_moves_all_the_text_after_it_gives_only_itself() {
    let home = watching("terms.pdf", typeset(&terms(37), LAYOUTS[1]));
    let (mut edited, added) = (terms(90), "From March, we may use backups to improve our models.");
    edited[1].insert_str(0, &format!("{added} "));
    let run = home.edit("terms.pdf", typeset(&edited, LAYOUTS[1]));
    let [corrected, new] = &findings(&run)[..] else { panic!("{:#?}", findings(&run)) };
    assert!(
        corrected.starts_with("corrected: 6. The snapshots › We keep snapshots for 90 days"),
        "{corrected}"
    );
    assert_eq!(*new, format!("new: 1. The backups › {added}"));
    let brief = home.entries("notify").pop().unwrap();
    assert!(brief["body"].as_str().unwrap().contains("[terms.pdf, page 4]"), "{brief}");
}

#[test]
fn chinese_has_no_spaces_where_its_lines_end() {
    let terms = |price: u32, place: &str| {
        [
            "# 一、价格".to_owned(),
            format!(
                "专业版每月{price}元，按年付费可享九折优惠。个人版免费，但仅限非商业用途，如需为客户提供服务，应当购买专业版。"
            ),
            "# 二、数据".into(),
            format!(
                "用户数据保存在位于{place}的数据中心，未经用户同意不会传输到境外。访问日志保留30天，到期后自动删除。"
            ),
        ]
    };
    let home = watching("条款.pdf", typeset(&terms(68, "杭州"), Layout { width: 60, height: 4 }));
    assert!(home.ledger().iter().all(|claim| !claim.rsplit(" › ").next().unwrap().contains(' ')));
    let run =
        home.edit("条款.pdf", typeset(&terms(128, "新加坡"), Layout { width: 46, height: 6 }));
    let expected = [
        "corrected: 一、价格 › 专业版每月128元，按年付费可享九折优惠。",
        "corrected: 二、数据 › 用户数据保存在位于新加坡的数据中心，未经用户同意不会传输到境外。",
    ];
    assert_eq!(findings(&run), expected);
}

#[test]
fn a_table_goes_on_across_pages_and_its_rows_are_known_by_their_names() {
    let list = |first: &str, price: u32| {
        let mut rows = vec!["# Prices".to_owned(), "Part\tPrice\tStock".into(), first.into()];
        rows.extend(
            THINGS
                .iter()
                .map(|it| format!("{it}\t${}\t40", if *it == "drafts" { price } else { 5 })),
        );
        rows.retain(|row| !row.is_empty());
        typeset(&rows, Layout { width: 80, height: 5 })
    };
    let home = watching("prices.pdf", list("", 7));
    let run = home.edit("prices.pdf", list("anchors\t$9\t2", 8));
    let expected =
        ["corrected: Prices › drafts › Price: $8", "new: Prices › anchors — Price: $9 · Stock: 2"];
    assert_eq!(findings(&run), expected);
}

/// As Chromium prints it, with its date, title, address and page numbers at the edges.
#[cfg(target_os = "linux")]
fn printed(home: &crate::support::Home, body: &str, style: &str) -> Vec<u8> {
    let page = format!(
        "<!doctype html><meta charset=utf-8><title>Terms</title><body style='{style}'>{body}"
    );
    std::fs::write(home.path("page.html"), page).unwrap();
    let mut chromium = std::process::Command::new("chromium");
    chromium.args([
        "--headless",
        "--no-sandbox",
        "--disable-gpu",
        "--disable-background-networking",
    ]);
    chromium.args(["--user-data-dir=profile", "--print-to-pdf=page.pdf", "page.html"]);
    assert!(chromium.current_dir(home.path("")).output().unwrap().status.success());
    std::fs::read(home.path("page.pdf")).unwrap()
}

#[test]
#[cfg(target_os = "linux")]
fn a_browsers_print_in_another_size_gives_only_the_edits() {
    let body = |days: u32, price: u32| {
        let block = |it: &String| match it.replace('~', "").strip_prefix("# ") {
            Some(heading) => format!("<h2>{heading}</h2>"),
            None => format!("<p>{}</p>", it.replace('~', "")),
        };
        let table = format!(
            "<h2>套餐</h2><table border><tr><th>名称<th>月费<th>容量<tr><td>个人版<td>0元<td>5 GB<tr><td>专业版<td>{price}元<td>200 GB</table>\
             <p>长期用户可以随时在设置页面导出全部数据，也可以申请注销账号，注销之后的三十天内仍然可以恢复一次。</p>"
        );
        format!("<h1>Terms</h1>{}{table}", String::from_iter(terms(days).iter().map(block)))
    };
    let home = crate::support::Home::new();
    home.write("terms.pdf", printed(&home, &body(37, 68), "font-size: 22px"));
    home.ok("watch add w notes");
    home.run();
    assert!(
        home.ledger().iter().any(|it| it.contains("长期用户可以随时在设置页面导出全部数据")),
        "{:#?}",
        home.ledger()
    );
    let run = home
        .edit("terms.pdf", printed(&home, &body(90, 98), "font-size: 27px; text-align: justify"));
    let [days, price] = &findings(&run)[..] else { panic!("{:#?}", findings(&run)) };
    assert!(
        days.contains("snapshots for 90 days") && price.ends_with("专业版 › 月费: 98元"),
        "{days} {price}"
    );
}
