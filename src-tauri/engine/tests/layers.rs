//! Holds the order of the engine's layers, which `CONTRIBUTING.md` explains.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

use std::path::Path;

use regex::Regex;
use walkdir::WalkDir;

/// From the top down. A module may name only those in rows below its own.
const LAYERS: [&[&str]; 16] = [
    &["api"],
    &["view"],
    &["setup"],
    &["schedule"],
    &["run"],
    &["action"],
    &["inbox"],
    &["answer"],
    &["analyst"],
    &["ledger", "triage", "scan"],
    &["context"],
    OUTSIDE,
    &["store"],
    &["domain"],
    &["text"],
    &["base"],
];

/// What talks to the world, and so must not see the store.
const OUTSIDE: &[&str] = &["source", "target", "llm", "model"];

fn row(module: &str) -> usize {
    let row = LAYERS.iter().position(|row| row.contains(&module));
    row.unwrap_or_else(|| panic!("`{module}` is in no layer"))
}

/// Each source file's path below `src`, and its text.
fn files() -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let paths = WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path());
    let sources = paths.filter(|path| path.extension().is_some_and(|it| it == "rs"));
    let files = sources.map(|path| {
        let name = path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
        (name, std::fs::read_to_string(path).unwrap())
    });
    files.filter(|(name, _)| name != "lib.rs").collect()
}

/// The top modules that the file `name` names and may not.
fn breaches(name: &str, text: &str) -> Vec<String> {
    let own = name.split(['/', '.']).next().unwrap();
    let depth = name.split('/').count() - usize::from(name.ends_with("/mod.rs"));
    let to_the_root = format!(r"(?:^|[^$\w:])(?:crate::|(?:super::){{{depth}}})(\w+|\{{)");
    // In a module of tests, `super` is the file itself.
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let named = Regex::new(&to_the_root).unwrap();
    let named = named.captures_iter(code).map(|found| found[1].to_owned());
    let is_allowed = |module: &str| match module {
        "{" => false,
        "store" if OUTSIDE.contains(&own) => false,
        _ => module == own || row(module) > row(own),
    };
    named.filter(|module| !is_allowed(module)).collect()
}

#[test]
fn a_module_names_only_the_layers_below_it() {
    let found = files().into_iter().flat_map(|(name, text)| {
        breaches(&name, &text).into_iter().map(move |module| format!("{name} names {module}"))
    });
    assert_eq!(Vec::from_iter(found), [""; 0]);
}

#[test]
fn an_import_from_above_or_beside_is_caught_however_it_is_written() {
    assert_eq!(breaches("store/runs.rs", "use crate::run::RunReport;"), ["run"]);
    assert_eq!(breaches("ledger/mod.rs", "let _ = super::triage::grade;"), ["triage"]);
    assert_eq!(breaches("target/ntfy.rs", "use super::super::store::Db;"), ["store"]);
    assert_eq!(breaches("context.rs", "use crate::{api, base};"), ["{"]);
    assert_eq!(breaches("run/tell.rs", "use crate::store::Db; use super::Run;"), [""; 0]);
}

/// A method that a higher layer adds to a domain type could be called from below without an import.
#[test]
fn domain_types_have_their_methods_in_the_domain() {
    let (domain, others): (Vec<_>, Vec<_>) =
        files().into_iter().partition(|(name, _)| name.starts_with("domain/"));
    let names = |pattern: &str, text: &str| {
        Vec::from_iter(Regex::new(pattern).unwrap().captures_iter(text).map(|it| it[1].to_owned()))
    };
    let defined = r"(?m)^(?:pub )?(?:struct|enum) (\w+)";
    let types = Vec::from_iter(domain.iter().flat_map(|(_, text)| names(defined, text)));
    let mut found = Vec::new();
    for (name, text) in others {
        let extended = names(r"(?m)^impl(?:<[^>]*>)? (\w+)(?:<[^>]*>)? \{", &text).into_iter();
        let foreign =
            extended.filter(|it| types.contains(it) && !names(defined, &text).contains(it));
        found.extend(foreign.map(|it| format!("{name} extends {it}")));
    }
    assert_eq!(found, [""; 0]);
}

#[test]
fn analysts_record_nothing() {
    let writes = Regex::new(r"\.(write|write_in_bulk|write_durably|rehearse)\(").unwrap();
    let mut writers = files();
    writers.retain(|(name, text)| name.starts_with("analyst/") && writes.is_match(text));
    // It keeps the bill for each call, and the reply, so that a crash does not cost it again.
    let meter = ["analyst/llm/session.rs"];
    assert_eq!(Vec::from_iter(writers.iter().map(|(name, _)| name)), meter);
}
