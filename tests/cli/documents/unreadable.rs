//! A file that cannot be read is named with the cause, is never taken for empty, and costs no other.

use super::office::docx;
use super::sheets::xlsx;
use super::{findings, open_document, watching};
use crate::support::pdf::{Layout, file, typeset};
use crate::support::{Home, NONE, pluck};

fn terms() -> Vec<u8> {
    typeset(&["A seat costs $20."], Layout { width: 80, height: 40 })
}

fn locked_pdf() -> Vec<u8> {
    let key = "ab".repeat(32);
    let lock = format!(
        "/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{key}> /U <{key}> >> /ID [<01> <01>] /Root"
    );
    String::from_utf8(terms()).unwrap().replace("/Root", &lock).into()
}

#[test]
fn each_fault_is_named() {
    let picture = "612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI";
    let sealed = r#"<manifest:file-entry manifest:full-path="content.xml"><manifest:encryption-data/></manifest:file-entry>"#;
    let far_apart = r#"<row r="1"><c r="A1"><v>1</v></c></row><row r="900000"><c r="DD900000"><v>2</v></c></row>"#;
    let files = [
        ("bomb.docx", docx(&" ".repeat(129 << 20), ""), "unpacks to more"),
        ("bomb.xlsx", xlsx(far_apart), "more than"),
        ("cut.docx", docx("", "")[..300].to_vec(), "damaged"),
        ("cut.pdf", terms()[..900].to_vec(), "damaged"),
        ("empty.csv", Vec::new(), "empty"),
        ("empty.eml", b"\n".to_vec(), "damaged"),
        ("empty.pdf", Vec::new(), "empty"),
        ("gbk.csv", b"\xcc\xd7\xb2\xcd,1".to_vec(), "Save it as UTF-8"),
        ("half.json", b"{\n\"a\": ".to_vec(), "not valid JSON: see line 2"),
        ("half.yaml", b"a: 1\nb: [".to_vec(), "not valid YAML"),
        ("locked.ods", open_document("spreadsheet", "", sealed), "locked"),
        ("locked.odt", open_document("text", "", sealed), "locked"),
        ("locked.pdf", locked_pdf(), "locked"),
        ("quote.csv", b"a,b\n\"c,1\nd,2\n".to_vec(), "line 2 is never closed"),
        ("scan.pdf", file(&[picture.into()]), "scan"),
        ("text.xlsx", b"Plan,Price".to_vec(), "not the kind of file"),
    ];
    let home = Home::new();
    files.iter().for_each(|(name, content, _)| home.write(name, content));
    home.write("whole.pdf", terms());
    let preview = home.json("preview notes");
    assert_eq!(pluck(&preview["items"], "/item"), ["whole.pdf"]);
    for ((name, _, cause), reason) in files.iter().zip(pluck(&preview["skipped"], "/reason")) {
        assert!(reason.contains(cause), "{name}: {reason}");
    }
}

#[test]
fn a_file_that_becomes_unreadable_keeps_its_claims_and_raises_one_alert() {
    let home = watching("terms.pdf", terms());
    let known = home.ledger();
    assert!(known.contains(&"holds: A seat costs $20.".into()), "{known:?}");
    assert_eq!(findings(&home.edit("terms.pdf", locked_pdf())), NONE);
    // Its stamp counts once it is older than the coarsest of file times.
    std::thread::sleep(std::time::Duration::from_secs(3));
    for _ in 0..2 {
        assert_eq!(pluck(&home.run()["sources"][0]["skipped"], "/item"), ["terms.pdf"]);
    }
    assert_eq!(home.entries("alert").len(), 1);
    assert_eq!(home.ledger(), known);
    assert_eq!(findings(&home.edit("terms.pdf", terms())), NONE);
}
