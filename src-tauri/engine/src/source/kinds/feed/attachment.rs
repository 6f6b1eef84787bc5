//! The files that are attached to an entry. A file is known by its name and version, since its host,
//! its size and the stamps in its address change while it stays the same.

use std::sync::LazyLock;

use percent_encoding::percent_decode_str;
use regex::Regex;
use url::Url;

use super::field::Field;

/// Endings of a program that serves files, which are then named in its query.
const PROGRAMS: [&str; 6] = ["php", "asp", "aspx", "ashx", "jsp", "cgi"];

/// The address of the file that `field` attaches, if it attaches one. A picture from Media RSS only
/// illustrates its entry.
pub fn address(field: &Field) -> Option<&str> {
    let is_playable = || {
        let medium = field.attribute("medium").or(field.attribute("type"));
        medium.is_some_and(|it| !it.starts_with("image"))
    };
    let is_file = field.is("enclosure")
        || field.is("attachments")
        || field.attribute("rel") == Some("enclosure")
        || (field.name.ends_with("media:content") && is_playable());
    let address = field.attribute("url").or(field.attribute("href"));
    address.or(field.trimmed()).filter(|_| is_file)
}

/// The file's name, with the version that its address or its attributes add to that.
pub fn name(field: &Field, base: &Url) -> Option<String> {
    static VERSION: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^([a-zA-Z_-]*[0-9]{1,4}(\.[0-9]+){1,2}([-+][\w.]+)?|v[0-9]{1,3})$")
            .expect("the pattern is valid")
    });
    static STAMP: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"[-_.]1[0-9]{9}([0-9]{3})?\b").expect("the pattern is valid"));
    let url = base.join(address(field)?).ok().filter(|url| !url.cannot_be_a_base())?;
    // A tracker may have the file's whole address, encoded, in its own path.
    let path = percent_decode_str(url.path()).decode_utf8_lossy();
    let mut steps = path.split('?').next()?.rsplit('/').filter(|step| !step.is_empty());
    let file = steps.next().unwrap_or_default();
    let query =
        Vec::from_iter(url.query_pairs().map(|(key, it)| (key.into_owned(), it.into_owned())));

    let mut values =
        query.iter().filter_map(|(_, value)| value.split('?').next()?.rsplit('/').next());
    let served = values.find(|it| !is_file_name(file) && is_file_name(it));
    let mut name = STAMP.replace_all(served.unwrap_or(file), "").into_owned();
    let says_version = |key: &str| key.to_ascii_lowercase().contains("version");
    let stated =
        field.attributes.iter().filter(|(key, _)| says_version(key) && !key.contains("System"));
    let asked = query.iter().filter(|(key, it)| {
        (says_version(key) || key == "v" || key == "ver") && VERSION.is_match(it)
    });
    let folder = steps.take(2).find(|step| VERSION.is_match(step));
    for version in folder.into_iter().chain(stated.chain(asked).map(|(_, it)| it.as_str())) {
        if !name.contains(version.trim_start_matches('v')) {
            name = format!("{name} {version}");
        }
    }
    Some(name).filter(|name| !name.is_empty())
}

fn is_file_name(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, ending)| {
        ending.len() <= 8 && ending.contains(char::is_alphabetic) && !PROGRAMS.contains(&ending)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_known_by_its_name_and_version() {
        let base = "https://a.example/feed".parse().unwrap();
        for (url, expected) in [
            ("/audio/tide%20talk.mp3?modified=1798000000", "tide talk.mp3"),
            ("https://stats.example/r.mp3/cdn.example/tides_1798000000.mp3?v=8812", "tides.mp3"),
            ("https://play.example/7/https%3A%2F%2Fcdn.example%2Ftides.mp3%3Fs%3D1", "tides.mp3"),
            ("https://stats.example/go?to=https://cdn.example/tides.mp3", "tides.mp3"),
            ("/get.php?session=9&file=Harbor-2.5.zip", "Harbor-2.5.zip"),
            ("/v2.5.0/mac/Harbor.dmg", "Harbor.dmg v2.5.0"),
            ("/v2.5.0/Harbor-2.5.0.dmg", "Harbor-2.5.0.dmg"),
            ("/Harbor.dmg?version=2.5&expires=1798000000", "Harbor.dmg 2.5"),
        ] {
            let attributes = vec![("url".into(), url.into())];
            let field = Field { attributes, ..Field::new("enclosure", "") };
            assert_eq!(name(&field, &base).as_deref(), Some(expected));
        }
    }
}
