//! Which languages there are, and which one is spoken.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde::{Serialize, Serializer};
use ts_rs::TS;

use super::Catalogue;

/// Each catalogue's tag and JSON, as `build.rs` found them.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/languages.rs"));

static CURRENT: AtomicUsize = AtomicUsize::new(Language::ENGLISH.0);

/// A language that has a catalogue, written as its tag: "en", "zh".
#[derive(Clone, Copy, Debug, PartialEq, Eq, TS)]
#[ts(type = "string")]
pub struct Language(usize);

impl Language {
    pub const ENGLISH: Self = Self(0);

    /// English, then the others by tag.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..FILES.len()).map(Self)
    }

    pub(crate) fn tagged(tag: &str) -> Option<Self> {
        Self::all().find(|it| it.tag().eq_ignore_ascii_case(tag))
    }

    /// The one that suits a `locale` such as "zh-Hans-CN" best, or else English.
    pub(crate) fn for_locale(locale: &str) -> Self {
        let tag = best_tag(Self::all().map(Self::tag), locale);
        tag.and_then(Self::tagged).unwrap_or(Self::ENGLISH)
    }

    /// The one that was `chosen`, or else the system's.
    pub(crate) fn of(chosen: Option<Self>) -> Self {
        chosen.unwrap_or_else(|| Self::for_locale(&sys_locale::get_locale().unwrap_or_default()))
    }

    /// The one that this process speaks.
    pub fn current() -> Self {
        Self(CURRENT.load(Ordering::Relaxed))
    }

    pub(crate) fn adopt(self) {
        CURRENT.store(self.0, Ordering::Relaxed);
    }

    pub fn tag(self) -> &'static str {
        FILES[self.0].0
    }

    /// Parsed on first use, so that a language costs nothing to those who do not speak it.
    pub fn catalogue(self) -> &'static Catalogue {
        static PARSED: [OnceLock<Catalogue>; FILES.len()] =
            [const { OnceLock::new() }; FILES.len()];
        let (tag, json) = FILES[self.0];
        PARSED[self.0].get_or_init(|| Catalogue::parse(tag, json))
    }
}

impl Serialize for Language {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.tag())
    }
}

/// The most specific tag of the locale's language that names no other script or region than it.
fn best_tag<'a>(tags: impl Iterator<Item = &'a str>, locale: &str) -> Option<&'a str> {
    let parts = |tag: &str| Vec::from_iter(tag.split(['-', '_']).map(str::to_ascii_lowercase));
    let wanted = parts(locale);
    tags.map(|tag| (tag, parts(tag)))
        .filter(|(_, own)| own[0] == wanted[0] && own.iter().all(|part| wanted.contains(part)))
        .max_by_key(|(_, own)| own.len())
        .map(|(tag, _)| tag)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_locale_gets_the_most_specific_tag_that_suits_it() {
        let best = |locale| best_tag(["en", "fi", "zh", "zh-TW"].into_iter(), locale);
        assert_eq!([best("zh"), best("zh_CN"), best("zh-Hans-SG")], [Some("zh"); 3]);
        assert_eq!([best("zh-TW"), best("zh-Hant-TW")], [Some("zh-TW"); 2]);
        assert_eq!([best("fil-PH"), best("sv-FI"), best("C"), best("")], [None; 4]);
    }

    #[test]
    fn a_language_is_read_and_written_as_its_tag() {
        assert_eq!(Language::tagged("EN"), Some(Language::ENGLISH));
        assert_eq!(serde_json::json!(Language::tagged("zh")), "zh");
        assert_eq!(Language::tagged("english"), None);
    }
}
