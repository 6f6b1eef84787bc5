//! What a field does for its row: it names it, describes it, or holds one of its values.

use super::Key;
use super::stamp::{Time, is_minted, is_stamp};
use crate::text::LEXICON;

/// A text with more characters than this is prose.
pub const PHRASE_LIMIT: usize = 60;

/// The roles, from the one that is best to know a row by to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Name,
    Id,
    /// A plan, a country, a room.
    Subject,
    /// A version.
    Edition,
    /// The time at which a row begins.
    Start,
    /// Any other word or phrase.
    Text,
    /// Prose, a link, a time, or the id of something else.
    Detail,
    /// A number of which nothing more is known.
    Figure,
    /// A number that only counts the rows. It takes the whole list to see that.
    Position,
    Limit,
    /// A price, a status, a flag, a deadline.
    Value,
    Stamp,
}

impl Role {
    pub fn of(name: &str, value: &str) -> Self {
        let (key, words) = (Key::new(name), &LEXICON.keys);
        let is_time = Time::of(value).is_some();
        let is_figure = value.parse::<f64>().is_ok();
        let is_long = value.chars().nth(PHRASE_LIMIT).is_some() || value.contains("://");
        match () {
            () if key.is(&words.names) || (key.as_str().ends_with("cycle") && !is_long) => {
                Self::Name
            }
            () if key.is(&words.ids) => Self::Id,
            () if key.ends_with(&words.ids) && is_minted(value) => Self::Detail,
            () if key.ends_with(&words.ids) => Self::Subject,
            () if is_stamp(name, value) => Self::Stamp,
            () if matches!(value, "true" | "false") || is_money(value) => Self::Value,
            () if key.ends_with(&words.subjects) && !(is_figure || is_time || is_long) => {
                Self::Subject
            }
            () if key.has(&words.values) => Self::Value,
            () if key.has(&words.limits) => Self::Limit,
            () if key.ends_with(&words.editions) => Self::Edition,
            () if is_time && key.has(&words.starts) => Self::Start,
            () if is_time || is_long => Self::Detail,
            () if is_figure || is_quantity(value) => Self::Figure,
            () => Self::Text,
        }
    }

    /// Whether it says which row this is, and not how things stand with it.
    pub fn describes(self) -> bool {
        self <= Self::Figure
    }
}

/// A number and a short unit, such as `5 GB`.
fn is_quantity(value: &str) -> bool {
    let number = value.trim_end_matches(char::is_alphabetic);
    value[number.len()..].chars().count() <= 5 && number.trim_end().parse::<f64>().is_ok()
}

fn is_money(value: &str) -> bool {
    value.chars().nth(20).is_none()
        && value.contains(|c: char| c.is_ascii_digit())
        && value.contains(['$', '€', '£', '¥', '￥', '₹', '元', '%'])
}
