//! Documents of word processors.

use super::{archive, findings, open_document, relationships, watching};
use crate::support::{NONE, pluck};

const WORD: &str = r#"xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main""#;

fn paragraph(text: &str) -> String {
    format!("<w:p><w:r><w:t>{text}</w:t></w:r></w:p>")
}

pub fn docx(body: &str, header: &str) -> Vec<u8> {
    archive(&[
        ("_rels/.rels", &relationships(&[("officeDocument", "word/document.xml")])),
        ("word/document.xml", &format!("<w:document {WORD}><w:body>{body}</w:body></w:document>")),
        ("word/header1.xml", &format!("<w:hdr {WORD}>{}</w:hdr>", paragraph(header))),
    ])
}

#[test]
fn a_word_file_has_its_headings_and_tables_and_its_tracked_changes_count_as_made() {
    let contract = |notice: &str, fee: u32, header: &str| {
        let row = |cells: [&str; 2]| {
            format!(
                "<w:tr>{}</w:tr>",
                cells.map(|it| format!("<w:tc>{}</w:tc>", paragraph(it))).concat()
            )
        };
        let heading =
            r#"<w:p><w:pPr><w:outlineLvl w:val="1"/></w:pPr><w:r><w:t>Fees</w:t></w:r></w:p>"#;
        let table =
            [row(["Plan", "Fee"]), row(["Basic", "$5"]), row(["Pro", &format!("${fee}")])].concat();
        let run = |text: &str| format!(r#"<w:r><w:t xml:space="preserve">{text}</w:t></w:r>"#);
        docx(
            &format!(
                "{heading}<w:p>{}{notice}{}</w:p><w:tbl>{table}</w:tbl>",
                run("We give "),
                run(" days of notice.")
            ),
            header,
        )
    };
    let home = watching("Contract.DOCX", contract("<w:r><w:t>30</w:t></w:r>", 20, "Draft"));
    let tracked =
        "<w:del><w:r><w:delText>30</w:delText></w:r></w:del><w:ins><w:r><w:t>7</w:t></w:r></w:ins>";
    let run = home.edit("Contract.DOCX", contract(tracked, 35, "Draft"));
    assert_eq!(
        findings(&run),
        ["corrected: Fees › We give 7 days of notice.", "corrected: Fees › Pro › Fee: $35"]
    );

    let run = home.edit("Contract.DOCX", contract(tracked, 35, "Signed"));
    assert_eq!(findings(&run), NONE);
    assert!(run["sources"][0]["set_aside"].to_string().contains("Signed"), "{run}");
}

#[test]
fn an_open_document_is_read_too() {
    let terms = |days: u32| {
        let body = format!(
            r#"<text:h text:outline-level="2">日志</text:h><text:p>访问日志保留{days}天。</text:p>"#
        );
        open_document("text", &body, "")
    };
    let run = watching("条款.odt", terms(30)).edit("条款.odt", terms(7));
    assert_eq!(pluck(&run["brief"]["corrected"], "/text"), ["日志 › 访问日志保留7天。"]);
}
