//! Files that are not Markdown, in a folder.

mod data;
mod office;
mod pdf;
mod sheets;
mod unreadable;

use std::io::{Cursor, Write};

use serde_json::Value;

use crate::support::Home;

/// With a watch `w` on one file, past its baseline.
fn watching(name: &str, content: impl AsRef<[u8]>) -> Home {
    let home = Home::new();
    home.write(name, content);
    home.ok("watch add w notes");
    let run = home.run();
    assert_eq!(run["sources"][0]["items"], 1, "{run}");
    home
}

/// Each finding as its list and its text.
pub fn findings(run: &Value) -> Vec<String> {
    let of = |list: &'static str| {
        let findings = run["brief"][list].as_array().into_iter().flatten();
        findings.map(move |it| format!("{list}: {}", it["text"].as_str().unwrap()))
    };
    ["corrected", "withdrawn", "new"].into_iter().flat_map(of).collect()
}

fn archive(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        let method = if *name == "mimetype" {
            zip::CompressionMethod::Stored
        } else {
            zip::CompressionMethod::Deflated
        };
        archive
            .start_file(*name, zip::write::SimpleFileOptions::default().compression_method(method))
            .unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

const OFFICE: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

fn relationships(all: &[(&str, &str)]) -> String {
    let each = all.iter().zip(1..).map(|((kind, target), id)| {
        format!(r#"<Relationship Id="r{id}" Type="{OFFICE}/{kind}" Target="{target}"/>"#)
    });
    let namespace = "http://schemas.openxmlformats.org/package/2006/relationships";
    format!(r#"<Relationships xmlns="{namespace}">{}</Relationships>"#, String::from_iter(each))
}

/// An OpenDocument file of a `kind` such as "text".
fn open_document(kind: &str, body: &str, manifest: &str) -> Vec<u8> {
    let namespaces = ["office", "text", "table"]
        .map(|it| format!(r#" xmlns:{it}="urn:oasis:names:tc:opendocument:xmlns:{it}:1.0""#));
    let content = format!(
        "<office:document-content{}><office:body><office:{kind}>{body}</office:{kind}></office:body></office:document-content>",
        namespaces.concat()
    );
    let manifest = format!(
        r#"<manifest:manifest xmlns:manifest="urn:oasis:names:tc:opendocument:xmlns:manifest:1.0">{manifest}</manifest:manifest>"#
    );
    let media = format!("application/vnd.oasis.opendocument.{kind}");
    archive(&[
        ("mimetype", &media),
        ("content.xml", &content),
        ("META-INF/manifest.xml", &manifest),
    ])
}
