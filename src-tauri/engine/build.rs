//! Lists the catalogues in `languages/`, so that adding a file there adds a language.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=languages");
    let mut tags = Vec::new();
    for file in fs::read_dir("languages")? {
        let name = file?.file_name().to_string_lossy().into_owned();
        tags.extend(name.strip_suffix(".json").map(str::to_owned));
    }
    // `Language::ENGLISH` is the first.
    tags.sort_by_key(|tag| (tag != "en", tag.clone()));

    let files = String::from_iter(tags.iter().map(|tag| {
        let path = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/languages/{tag}.json")"#);
        format!("({tag:?}, include_str!({path})),")
    }));
    let out = env::var_os("OUT_DIR").expect("Cargo sets it");
    fs::write(Path::new(&out).join("languages.rs"), format!("&[{files}]"))
}
