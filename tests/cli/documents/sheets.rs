//! A row is known by its name, however its file was saved.

use serde_json::json;

use super::{OFFICE, archive, findings, open_document, relationships, watching};
use crate::support::NONE;

const CLEAN: &str = "Plan,Price,Seats\nBasic,5.50,1\n\"Pro, yearly\",200,10\n";

#[test]
fn a_csv_gives_the_same_claims_however_it_was_saved() {
    let expected = watching("a.csv", CLEAN).ledger();
    assert_eq!(expected.len(), 4);
    assert_eq!(expected[2], "holds: Pro, yearly › Price: 200");
    let utf16 =
        "\u{feff}Plan\tPrice\tSeats\r\nBasic\t5.50\t1\r\nPro, yearly\t200\t10".encode_utf16();
    for (name, saved) in [
        ("a.CSV", "\u{feff}Plan;Price;Seats\r\nBasic;5.50;1\r\nPro, yearly;200;10\r\n".as_bytes()),
        ("a.csv", b"sep=|\nPlan|Price|Seats\nBasic|5.50|1\nPro, yearly|200|10"),
        ("a.csv", b"Price list;;\nExported:;2031-01-05;\n;;\nPlan;Price;Seats\n\nBasic;5.50;1\n;;\nPro, yearly;200;10\n;;\n"),
        ("a.csv", b"Prices, as of today\r\r,Plan, Price ,Seats,\r,Basic,5.50,1,\r,\"Pro, yearly\",200,10,\r"),
        ("a.tsv", &Vec::from_iter(utf16.flat_map(u16::to_le_bytes))),
    ] {
        assert_eq!(watching(name, saved).ledger(), expected, "{}", String::from_utf8_lossy(saved));
    }
}

#[test]
fn a_decimal_comma_is_the_same_figure() {
    let home = watching("a.csv", "Plan,Price\nBasic,5.50\nPro,1200.75\n");
    assert_eq!(findings(&home.edit("a.csv", "Plan;Price\nBasic;5,50\nPro;1.200,75\n")), NONE);
    let run = home.edit("a.csv", "Plan;Price\nBasic;55,0\nPro;1.200,75\n");
    assert_eq!(findings(&run), ["corrected: Basic › Price: 55,0"]);
}

#[test]
fn sorting_is_no_news_and_a_finding_has_its_row() {
    let home = watching("a.csv", CLEAN);
    let sorted = |price: u32| {
        format!("Prices\n\nPlan,Price,Seats\n\"Pro, yearly\",{price},10\nBasic,5.50,1\n")
    };
    assert_eq!(findings(&home.edit("a.csv", sorted(200))), NONE);
    assert_eq!(home.json("ledger w")["claims"][0]["at"], json!({"row": 5}));
    let run = home.edit("a.csv", sorted(240));
    assert_eq!(findings(&run), ["corrected: Pro, yearly › Price: 240"]);
    assert_eq!(run["brief"]["corrected"][0]["at"], json!({"row": 4}));
}

#[test]
fn a_second_table_has_its_own_head_and_a_table_may_have_none() {
    let home = watching("a.csv", "Plan,Price\nBasic,5\nPro,20\n\nExtras\nItem,Fee\nDomain,2\n");
    assert_eq!(home.ledger().pop().unwrap(), "holds: Extras › Domain › Fee: 2");
    assert_eq!(
        watching("a.csv", "Basic,5\nPro,20\n").ledger(),
        ["holds: Basic › 5", "holds: Pro › 20"]
    );
}

pub fn xlsx(rows: &str) -> Vec<u8> {
    let main = r#"xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main""#;
    let formats = r#"<numFmts><numFmt numFmtId="164" formatCode="&quot;$&quot;0.00"/></numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="164" applyNumberFormat="1"/><xf numFmtId="9" applyNumberFormat="1"/><xf numFmtId="14" applyNumberFormat="1"/></cellXfs>"#;
    archive(&[
        ("_rels/.rels", &relationships(&[("officeDocument", "xl/workbook.xml")])),
        ("xl/_rels/workbook.xml.rels", &relationships(&[("worksheet", "worksheets/sheet1.xml")])),
        (
            "xl/workbook.xml",
            &format!(
                r#"<workbook {main} xmlns:r="{OFFICE}"><sheets><sheet name="Europe" sheetId="1" r:id="r1"/></sheets></workbook>"#
            ),
        ),
        ("xl/styles.xml", &format!("<styleSheet {main}>{formats}</styleSheet>")),
        (
            "xl/worksheets/sheet1.xml",
            &format!("<worksheet {main}><sheetData>{rows}</sheetData></worksheet>"),
        ),
    ])
}

#[test]
fn a_workbook_has_its_units_its_dates_and_the_rows_that_a_filter_hides() {
    let book = |price: f64, hidden: u8| {
        let words = |at: &str, text: &str| {
            format!(r#"<c r="{at}" t="inlineStr"><is><t>{text}</t></is></c>"#)
        };
        let head = [("B3", "Plan"), ("C3", "Price"), ("D3", "Rebate"), ("E3", "Until")]
            .map(|(at, it)| words(at, it));
        let figures = format!(
            r#"<c r="C4" s="1"><v>{price}</v></c><c r="D4" s="2"><v>0.15</v></c><c r="E4" s="3"><v>47938</v></c>"#
        );
        xlsx(&format!(
            r#"<row r="3">{}</row><row r="4" hidden="{hidden}">{}{figures}</row>"#,
            head.concat(),
            words("B4", "Pro")
        ))
    };
    let home = watching("a.xlsx", book(20.5, 0));
    let cells = ["Price: $20.5", "Rebate: 15%", "Until: 2031-03-31"];
    assert_eq!(home.ledger(), cells.map(|it| format!("holds: Europe › Pro › {it}")));
    let run = home.edit("a.xlsx", book(24.0, 1));
    assert_eq!(findings(&run), ["corrected: Europe › Pro › Price: $24"]);
    assert_eq!(run["brief"]["corrected"][0]["at"], json!({"sheet": "Europe", "row": 4}));
}

#[test]
fn a_first_sheet_that_nobody_has_named_is_no_heading() {
    let book = |price: u32| {
        let words = |text: &str| {
            format!(
                r#"<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#
            )
        };
        let figure =
            format!(r#"<table:table-cell office:value-type="float" office:value="{price}"/>"#);
        let rows = [words("Plan") + &words("Price"), words("Pro") + &figure]
            .map(|it| format!("<table:table-row>{it}</table:table-row>"));
        open_document(
            "spreadsheet",
            &format!(r#"<table:table table:name="Sheet1">{}</table:table>"#, rows.concat()),
            "",
        )
    };
    assert_eq!(
        findings(&watching("a.ods", book(20)).edit("a.ods", book(35))),
        ["corrected: Pro › Price: 35"]
    );
}
