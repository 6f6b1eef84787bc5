//! The Chinese catalogue has exactly the words that the engine, the tray and the window use.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

use std::collections::{BTreeMap, BTreeSet};

use regex::Regex;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

fn sources(folder: &str, extension: &str) -> String {
    let files = walkdir::WalkDir::new(format!("{ROOT}/{folder}")).into_iter().flatten();
    let files = files.map(|it| it.into_path()).filter(|path| {
        path.extension().is_some_and(|it| it == extension)
            && !path.ends_with("words.js")
            && !path.components().any(|it| it.as_os_str() == "vendor")
    });
    files.map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

/// A template literal's text with `{}` for each value, and what follows its closing backtick.
fn template(mut rest: &str) -> (String, &str) {
    let mut text = String::new();
    loop {
        let (piece, after) = rest.split_at(rest.find(['`', '$']).unwrap());
        text += piece;
        if let Some(after) = after.strip_prefix('`') {
            return (text, after);
        }
        rest = &after[1..];
        while !rest.starts_with('}') {
            rest = &rest[rest.find(['`', '}']).unwrap()..];
            rest = rest.strip_prefix('`').map_or(rest, |inner| template(inner).1);
        }
        (text, rest) = (text + "{}", &rest[1..]);
    }
}

fn used() -> BTreeSet<String> {
    let rust = sources("src-tauri/engine/src", "rs") + &sources("src-tauri/src", "rs");
    let rust = Regex::new(r"\\\r?\n\s*").unwrap().replace_all(&rust, "");
    let script = sources("ui", "js");
    let literals = Regex::new(r#"(?:\bt!|Error::io)\(\s*("(?:[^"\\]|\\.)*")"#).unwrap();
    let literals = literals.captures_iter(&rust).map(|it| serde_json::from_str(&it[1]).unwrap());
    let tags = Regex::new(r"\bt`").unwrap();
    let templates = tags.find_iter(&script).map(|it| template(&script[it.end()..]).0);
    let nouns = Regex::new(r#"\bcount\((?:[^()"]|\([^()]*\))*, "([a-z ]+)"\)"#).unwrap();
    let counted = nouns.captures_iter(&rust).chain(nouns.captures_iter(&script));
    literals.chain(templates).chain(counted.map(|it| format!("{{}} {}", &it[1]))).collect()
}

#[test]
fn every_text_is_translated_with_all_its_values() {
    let catalogue: BTreeMap<String, String> =
        serde_json::from_str(include_str!("../src/base/language/zh.json")).unwrap();
    let (used, known) = (used(), BTreeSet::from_iter(catalogue.keys().cloned()));
    assert_eq!(Vec::from_iter(used.symmetric_difference(&known)), [""; 0]);

    let values: [&dyn std::fmt::Display; 7] = [&'①', &'②', &'③', &'④', &'⑤', &'⑥', &'⑦'];
    for (english, chinese) in &catalogue {
        let shown = |text| {
            let filled = tidings_engine::language::fill(english, text, &values);
            BTreeSet::from_iter(filled.chars().filter(|c| ('①'..='⑦').contains(c)))
        };
        assert_eq!(shown(english), shown(chinese), "{english}");
    }
}
