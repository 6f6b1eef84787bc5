//! Every file in `languages/` fits the words that the engine, the tray and the window use.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

use std::collections::BTreeSet;
use std::fmt::Display;

use regex::Regex;
use tidings_engine::language::{Language, fill, holes, plural_categories};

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

/// With continued lines joined, as the compiler joins them.
fn rust() -> String {
    let folders = ["src-tauri/engine/src", "src-tauri/src", "src-tauri/cli/src"];
    let rust = folders.map(|it| sources(it, "rs")).concat();
    Regex::new(r"\\\r?\n\s*").unwrap().replace_all(&rust, "").into_owned()
}

fn used_texts() -> BTreeSet<String> {
    let (rust, script) = (rust(), sources("ui", "js"));
    let literals = Regex::new(r#"(?:\bt!|Error::io)\(\s*("(?:[^"\\]|\\.)*")"#).unwrap();
    let literals = literals.captures_iter(&rust).map(|it| serde_json::from_str(&it[1]).unwrap());
    let tags = Regex::new(r"\bt`").unwrap();
    let templates = tags.find_iter(&script).map(|it| template(&script[it.end()..]).0);
    literals.chain(templates).chain(help()).collect()
}

/// The doc comments of the command line's arguments, as clap shows them.
fn help() -> Vec<String> {
    let comments = Regex::new(r"(?m)((?:^ *///.*\n)+) *(.*)").unwrap();
    let args = sources("src-tauri/cli/src/args", "rs");
    let shown = comments.captures_iter(&args).filter(|it| !it[2].contains("fn "));
    let text =
        |lines: &str| Vec::from_iter(lines.lines().map(|it| it.trim()[3..].trim())).join(" ");
    shown.map(|it| text(&it[1]).trim_end_matches('.').to_owned()).collect()
}

/// Whether the key translates one of the values of an enum.
fn is_of_a_value(key: &str, rust: &str) -> bool {
    let variant = |name: &str| format!(" {},", name.replace('-', ""));
    key.strip_prefix("value: ").is_some_and(|name| rust.contains(&variant(name)))
}

fn used_nouns() -> BTreeSet<String> {
    let nouns = Regex::new(r#"\bcount\((?:[^()"]|\([^()]*\))*, "([a-z ]+)"\)"#).unwrap();
    nouns.captures_iter(&(rust() + &sources("ui", "js"))).map(|it| it[1].to_owned()).collect()
}

#[track_caller]
fn assert_none<'a>(keys: impl Iterator<Item = &'a String>, language: Language, fault: &str) {
    let keys = BTreeSet::from_iter(keys);
    assert!(keys.is_empty(), "{}.json {fault}: {keys:#?}", language.tag());
}

#[test]
fn no_catalogue_has_words_that_are_not_used() {
    let (texts, nouns, rust) = (used_texts(), used_nouns(), rust().to_lowercase());
    for language in Language::all() {
        let catalogue = language.catalogue();
        let stale_texts =
            catalogue.texts.keys().filter(|it| !texts.contains(*it) && !is_of_a_value(it, &rust));
        let stale_nouns = catalogue.counts.keys().filter(|it| !nouns.contains(*it));
        assert_none(stale_texts.chain(stale_nouns), language, "has no use for");
    }
}

/// Other languages may lag behind, so that a new text does not wait for every translator.
#[test]
fn english_and_chinese_are_complete() {
    let chinese = Language::all().find(|it| it.tag() == "zh").unwrap();
    let (texts, nouns) = (used_texts(), used_nouns());
    let missing = texts.iter().filter(|it| !chinese.catalogue().texts.contains_key(*it));
    assert_none(missing, chinese, "lacks the texts");
    for language in [Language::ENGLISH, chinese] {
        let missing = nouns.iter().filter(|it| !language.catalogue().counts.contains_key(*it));
        assert_none(missing, language, "lacks the counts");
    }
}

#[test]
fn a_translation_has_the_placeholders_of_its_english() {
    let values: [&dyn Display; 8] = [&'①', &'②', &'③', &'④', &'⑤', &'⑥', &'⑦', &'⑧'];
    for language in Language::all() {
        for (english, translated) in &language.catalogue().texts {
            let shown = |text| {
                let filled = fill(english, text, &values);
                Vec::from_iter(filled.chars().filter(|c| ('①'..='⑧').contains(c)))
            };
            let (wanted, given) = (shown(english), shown(translated));
            let place = format!("{}.json: {english}", language.tag());
            assert_eq!(given.len(), holes(translated), "an unknown placeholder in {place}");
            assert_eq!(BTreeSet::from_iter(given), BTreeSet::from_iter(wanted), "{place}");
        }
    }
}

#[test]
fn a_count_has_each_plural_form_of_its_language_with_the_number_in_it() {
    for language in Language::all() {
        let (tag, catalogue) = (language.tag(), language.catalogue());
        let needed = plural_categories(&catalogue.locale)
            .unwrap_or_else(|| panic!("{tag}.json needs a locale such as pl-PL"));
        let needed = BTreeSet::from_iter(needed);
        for (noun, forms) in &catalogue.counts {
            let given = BTreeSet::from_iter(forms.keys().map(String::as_str));
            assert_eq!(given, needed, "{tag}.json: {noun}");
            let faulty = forms.values().filter(|it| !it.contains("{}") || holes(it) != 1);
            assert_none(faulty, language, "needs one {} in");
        }
    }
}
