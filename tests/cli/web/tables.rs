//! Cells that span rows and columns.

use serde_json::json;

use super::{Watching, page};
use crate::support::site::Site;
use crate::support::{Home, pluck};

fn table(rows: &str) -> String {
    page(&format!("<table><tr><th>Feature<th>Free<th>Pro<th>Team<th>Max{rows}</table>"))
}

#[test]
fn an_edit_of_a_spanning_cell_is_one_finding() {
    let below = "<tr><td>Disk<td>1<td>2<td>3<tr><td>Mail<td>4<td>5<td>6<tr><td>Logs<td>7<td>8<td>9";
    for (rows, told) in [
        ("<tr><td>Backups<td colspan=4>N days".into(), "Backups › Free, Pro, Team, Max: 7 days"),
        (
            "<tr><td>Backups<td>none<td colspan=100>N days".into(),
            "Backups › Pro, Team, Max: 7 days",
        ),
        (
            format!("<tr><td>Backups<td rowspan=4>N days<td>a<td>b<td>c{below}"),
            "Backups, Disk, Mail, Logs › Free: 7 days",
        ),
        ("<tr><td colspan=5>All data is kept for N days".into(), "All data is kept for 7 days"),
    ] {
        let it = Watching::new(table(&rows.replace('N', "30")));
        let brief = it.serve(table(&rows.replace('N', "7")))["brief"].take();
        assert_eq!(pluck(&brief["corrected"], "/text"), [told]);
        assert_eq!((&brief["new"], &brief["withdrawn"]), (&json!([]), &json!([])));
    }
}

#[test]
fn a_tall_span_shifts_no_column() {
    for span in ["100", "0"] {
        let body = |price| {
            let rows = (2..100).map(|n| format!("<tr><td>m{n}<td>$1")).collect::<String>();
            page(&format!(
                "<table><tr><th>Region<th>Size<th>Price<tr><td rowspan={span}>Osaka<td>m1<td>$1\
                 {rows}<tr><td>m100<td>${price}</table>"
            ))
        };
        let run = Watching::new(body(20)).serve(body(35));
        assert_eq!(pluck(&run["brief"]["corrected"], "/text"), ["Osaka m100 › Price: $35"]);
    }
}

#[test]
fn the_text_of_a_table_is_never_much_larger_than_its_page() {
    let (home, site, words) = (Home::new(), Site::new(), "words ".repeat(150));
    let columns = |cell: &str| format!("<tr>{}", cell.repeat(63));
    for rows in [
        format!("<tr><td colspan=64 rowspan=64>{words}{}", "<tr>".repeat(63)).repeat(20),
        columns(&format!("<td rowspan=0>{words}")) + &"<tr><td>1".repeat(3000),
        columns(&format!("<th>{words}")) + &"<tr><td colspan=63>1".repeat(3000),
    ] {
        site.put("/", page(&format!("<p>Sizes.<table>{rows}</table>")));
        let preview = home.json(&format!("preview {}", site.url("/")));
        assert!(preview["items"][0]["text"].as_str().unwrap().len() < rows.len() * 8);
    }
}
