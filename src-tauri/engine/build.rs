//! Lists the catalogues in `languages/` and the files in `lexicons/`, so that adding one is enough.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let out = env::var_os("OUT_DIR").expect("Cargo sets it");
    fs::write(Path::new(&out).join("languages.rs"), format!("&[{}]", catalogues()?))?;
    fs::write(Path::new(&out).join("lexicons.rs"), format!("&[{}]", lexicons()?))
}

fn include(path: &str) -> String {
    format!(r#"include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/{path}"))"#)
}

fn lexicons() -> io::Result<String> {
    println!("cargo::rerun-if-changed=lexicons");
    let mut paths = Vec::new();
    for language in fs::read_dir("lexicons")?.flatten().filter(|it| it.path().is_dir()) {
        for file in fs::read_dir(language.path())? {
            let [tag, name] = [language.file_name(), file?.file_name()];
            paths.push(format!("lexicons/{}/{}", tag.display(), name.display()));
        }
    }
    paths.retain(|path| path.ends_with(".toml"));
    // Stored terms have the English names of the months.
    paths.sort_by_key(|path| (!path.starts_with("lexicons/en/"), path.clone()));
    Ok(paths.iter().map(|path| include(path) + ",").collect())
}

fn catalogues() -> io::Result<String> {
    println!("cargo::rerun-if-changed=languages");
    let mut tags = Vec::new();
    for file in fs::read_dir("languages")? {
        let name = file?.file_name().to_string_lossy().into_owned();
        tags.extend(name.strip_suffix(".json").map(str::to_owned));
    }
    // `Language::ENGLISH` is the first.
    tags.sort_by_key(|tag| (tag != "en", tag.clone()));

    let entry = |tag| format!("({tag:?}, {}),", include(&format!("languages/{tag}.json")));
    Ok(tags.iter().map(entry).collect())
}
