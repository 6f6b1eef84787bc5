//! Values that programs make up as they go: stamps and ids. A field's name is only a hint, and its
//! value has to agree.

use std::sync::LazyLock;

use regex::Regex;

use super::Key;
use crate::text::LEXICON;

/// No way of writing a time takes more bytes.
const TIME_LIMIT: usize = 64;

/// How much a value says of a time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Time {
    /// A time of day, as in opening hours.
    Clock,
    Date,
    /// Both, or a count of seconds since 1970.
    Instant,
}

impl Time {
    pub fn of(value: &str) -> Option<Self> {
        static PATTERNS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
            [
                r"^[12][0-9]{9}([0-9]{2,9})?(\.[0-9]+)?$",
                r"[0-9]{4}[^0-9 ][0-9]{1,2}[^0-9 ][0-9]|[0-9](st|nd|rd|th|[ /-][A-Za-z]+)?,?[ /.-]20[0-9]{2}|^20[0-9]{6}$",
                r"[0-9]:[0-9]{2}",
            ]
            .map(|pattern| Regex::new(pattern).expect("the pattern is valid"))
        });
        if value.len() > TIME_LIMIT || value.bytes().filter(u8::is_ascii_digit).count() < 3 {
            return None;
        }
        match PATTERNS.each_ref().map(|pattern| pattern.is_match(value)) {
            [true, ..] | [_, true, true] => Some(Self::Instant),
            [_, true, _] => Some(Self::Date),
            [.., true] => Some(Self::Clock),
            _ => None,
        }
    }
}

/// Whether a field only says when a program last did its work. `next_update` is a fact.
pub fn is_stamp(name: &str, value: &str) -> bool {
    let Some(time) = Time::of(value) else { return false };
    let (key, words) = (Key::new(name), &LEXICON.keys);
    let is_plain = key.has_only(&[&words.stamped, &words.stamping, &words.fillers]);
    let is_past = key.as_str().split(' ').any(|it| it == "last");
    match time {
        _ if key.has(&words.plans) => false,
        _ if key.has(&words.stamped) => is_plain || is_past || time == Time::Instant,
        _ if !key.has(&words.stamping) => false,
        Time::Instant => is_plain || is_past,
        Time::Date => is_plain && (is_past || key.as_str().starts_with("as of")),
        Time::Clock => is_plain && (is_past || value.matches(':').count() > 1),
    }
}

/// Whether a value looks like a serial number or a random id. `gpt-4o` and `CVE-2031-7` are names.
pub fn is_minted(value: &str) -> bool {
    let digits = |text: &str| text.bytes().filter(u8::is_ascii_digit).count();
    let is_run = |text: &str| text.bytes().all(|it| it.is_ascii_alphanumeric());
    let is_uuid = value.len() == 36 && value.bytes().all(|it| it == b'-' || it.is_ascii_hexdigit());
    is_uuid
        || match value.split_once(['-', '_']) {
            Some((prefix, rest)) => is_run(prefix) && is_run(rest) && digits(rest) > 1,
            None => is_run(value) && digits(value) > 0,
        }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stamp_has_both_the_name_and_the_value_of_one() {
        for (name, value, expected) in [
            ("updated_at", "2031-01-02T10:00:00Z", true),
            ("lastSyncedAt", "2031-01-02 08:00", true),
            ("last_check", "1925000000", true),
            ("prices_fetched", "Thu, 02 Jan 2031 10:00:00 GMT", true),
            ("serverTime", "10:00:07", true),
            ("as_of", "2031-01-02", true),
            ("date modified", "Thursday, January 2nd 2031, 9:14:02 am", true),
            ("最后更新时间", "2031年1月2日", true),
            ("updated", "true", false),
            ("security_updates_until", "2031-01-02", false),
            ("next_update", "2031-01-02T10:00:00Z", false),
            ("checkInTime", "14:00", false),
            ("refresh_time", "03:00", false),
            ("breakfast_served", "07:00", false),
            ("reserved_until", "2031-01-02T17:00:00Z", false),
            ("poll_closes", "2031-01-02T17:00:00Z", false),
            ("下次更新时间", "2031-01-02 10:00", false),
        ] {
            assert_eq!(is_stamp(name, value), expected, "{name}");
        }
    }

    #[test]
    fn minted_ids_are_told_from_names() {
        let uuid = "67a1c2d4-0b1e-4c55-9a3f-5d2e8b7c6f10";
        assert!(["501", "8l4ygp009s5s", "rec_8f3a", uuid].into_iter().all(is_minted));
        assert!(!["team", "gpt-4o", "CVE-2031-7", "3.12"].into_iter().any(is_minted));
    }
}
