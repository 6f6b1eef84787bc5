//! The file that a download link leads to, which may change while the link's words stay.

use std::sync::LazyLock;

use percent_encoding::percent_decode_str;
use regex::Regex;

use crate::text::clip;

const FORMATS: &str = "zip gz tgz bz2 xz zst 7z rar tar exe msi msix dmg pkg deb rpm apk aab ipa \
    appimage flatpak snap iso img bin hex uf2 jar war whl vsix pdf doc docx xls xlsx ppt pptx odt \
    ods csv epub";

/// The most characters of a file's name with its folders.
const NAME_LIMIT: usize = 120;

/// The name of the file at `href`, after the folders that give its version or date. Stamps and
/// hashes are left out. `is_download` is whether the link says that it is one.
pub fn file_at(href: &str, is_download: bool) -> Option<String> {
    static EDITION: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)[0-9]\.[0-9]|^[vr]?[0-9]{1,3}$|^(19|20)[0-9]{2}([-_q]?[0-9]{1,2}){0,2}$")
            .expect("the pattern is valid")
    });
    let href = percent_decode_str(href.trim().split('#').next()?).decode_utf8_lossy();
    let (path, query) = href.split_once('?').unwrap_or((&href, ""));
    let path = match path.split_once("//") {
        Some((_, rest)) => rest.split_once('/')?.1,
        None if path.contains(':') => return None,
        None => path,
    };
    let path = path.split(';').next()?;
    let pairs = || query.split('&').filter_map(|pair| pair.split_once('='));
    let path = pairs().map(|it| it.1).find(|it| is_file(it) && !is_file(path)).unwrap_or(path);
    let version = pairs().find(|it| ["version", "release"].contains(&it.0)).map(|it| it.1);
    let (folders, name) = path.rsplit_once('/').unwrap_or(("", path));
    let editions =
        Vec::from_iter(folders.split('/').chain(version).filter(|it| EDITION.is_match(it)));
    let is_versioned =
        editions.iter().chain([&name]).any(|it| it.contains('.') && EDITION.is_match(it));
    let is_offered = is_download || (is_versioned && path.to_lowercase().contains("download"));
    let name = without_stamps(name);
    let parts =
        editions.into_iter().chain([&*name]).filter(|it| !it.is_empty() && !it.starts_with('.'));
    let shown = clip(&Vec::from_iter(parts).join("/"), NAME_LIMIT);
    ((is_file(path) || is_offered) && !shown.is_empty()).then_some(shown)
}

/// Whether a path ends in the name of something to download.
pub fn is_file(path: &str) -> bool {
    let format = path.rsplit_once('.').map_or("", |it| it.1);
    FORMATS.split_whitespace().any(|it| it.eq_ignore_ascii_case(format))
}

fn without_stamps(name: &str) -> String {
    static PART: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new("[-_.]?([0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4,12}){4}|[0-9A-Za-z]+)")
            .expect("the pattern is valid")
    });
    let kept = |part: &regex::Captures| {
        if is_stamp(&part[1]) { String::new() } else { part[0].to_owned() }
    };
    PART.replace_all(name, kept).trim_start_matches(['-', '_']).to_owned()
}

/// Whether a part of a name is a time or a hash, and no word, version or date.
fn is_stamp(part: &str) -> bool {
    let turns = part.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).count();
    let is_date = part.len() == 8 && part.starts_with("20");
    match part.bytes().all(|it| it.is_ascii_digit()) {
        true => part.len() >= 8 && !is_date,
        false if part.bytes().all(|it| it.is_ascii_hexdigit() || it == b'-') => {
            part.len() >= 6 && turns > 1
        }
        false => part.len() >= 8 && turns >= 5,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_named_by_its_version_and_not_by_its_stamps() {
        for (href, expected) in [
            ("/files/lark-1.2.0.tar.gz", Some("lark-1.2.0.tar.gz")),
            ("https://10.1.2.3/gateway/v7.4/image.bin", Some("v7.4/image.bin")),
            ("/uploads/2031/03/fees.pdf?v=1798411000", Some("2031/03/fees.pdf")),
            ("/get.php?file=lark-2.1.zip&sid=77ac01", Some("lark-2.1.zip")),
            ("/download/2.1.0/windows", Some("2.1.0/windows")),
            ("/a/form.3fa91c2e.pdf;jsessionid=A1", Some("form.pdf")),
            ("/a/fees-20310301.pdf", Some("fees-20310301.pdf")),
            ("/a/0b1f6c1e-8d2a-4c3b-9e7f-2a6d5c4b3a21.pdf", None),
            ("/docs/2.1/index.html", None),
            ("https://lark.zip", None),
            ("mailto:li@lark.zip", None),
        ] {
            assert_eq!(file_at(href, false).as_deref(), expected, "{href}");
        }
    }
}
