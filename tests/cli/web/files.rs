//! Documents and other files at an address.

use super::{Watching, page};
use crate::documents::findings;
use crate::support::NONE;
use crate::support::pdf::{Layout, typeset};
use crate::support::site::Reply;

#[test]
fn a_pdf_is_known_by_its_content_and_a_page_in_its_place_is_unseen() {
    let terms = |price: u32| {
        typeset(&[format!("A seat costs ${price}.")], Layout { width: 80, height: 40 })
    };
    let it =
        Watching::with(&[], Reply::ok(terms(20)).with("content-type", "application/octet-stream"));
    assert_eq!(it.home.json("watch list")["watches"][0]["sources"][0]["kind"], "document");
    assert!(
        it.refuses(Reply::ok(page("<p>Please try again.</p>")))
            .contains("a web page in place of the document")
    );
    assert!(it.refuses(Reply::ok(&terms(35)[..500])).contains("damaged"));
    assert_eq!(findings(&it.serve(terms(35))), ["corrected: A seat costs $35."]);
}

#[test]
fn a_sheet_is_known_by_its_label_and_read_in_the_encoding_that_that_has() {
    let sheet = |price: u32| {
        let text = format!("套餐;月费\r\n专业版;{price}\r\n");
        Reply::ok(encoding_rs::GBK.encode(&text).0).with("content-type", "text/csv; charset=gbk")
    };
    let it = Watching::with(&[], sheet(68));
    it.site.reply("/s", sheet(98));
    assert_eq!(findings(&it.home.run()), ["corrected: 专业版 › 月费: 98"]);
}

#[test]
fn a_latest_link_that_moves_is_told_and_a_new_signature_is_not() {
    let it = Watching::with(&["--kind", "file"], Reply::ok(b"\0\x01"));
    let lead = |to: &str, bytes: &[u8]| {
        it.site.reply("/s", Reply::redirect(to));
        it.site.reply(
            to.split('?').next().unwrap(),
            Reply::ok(bytes).with("content-type", "application/zip"),
        );
        it.home.run()
    };
    lead("/lark-1.2.zip?expires=1", b"PK\0one");
    assert_eq!(findings(&lead("/lark-1.2.zip?expires=2", b"PK\0one")), NONE);

    let run = lead("/lark-1.3.zip", b"PK\0two");
    let title = it.home.entries("all").pop().unwrap()["title"].to_string();
    assert!(
        run["level"] == "major" && title.contains("1.2") && title.contains("1.3"),
        "{title} {run}"
    );
    let [hash] = &findings(&lead("/lark-1.3.zip", b"PK\0bad"))[..] else {
        panic!("not one finding")
    };
    assert!(hash.starts_with("corrected: SHA-256"), "{hash}");
    assert!(
        it.refuses(Reply::ok(page("<p>Moved.</p>")).with("content-type", "text/html"))
            .contains("in place of the file")
    );
}

#[test]
fn a_file_is_recognised_even_if_it_is_too_large_to_read() {
    for bytes in [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR".to_vec(), vec![0; 65 << 20]] {
        let it =
            Watching::with(&[], Reply::ok(&bytes).with("content-type", "application/octet-stream"));
        assert!(it.home.ledger().contains(&format!("holds: Size: {} bytes", bytes.len())));
    }
}
