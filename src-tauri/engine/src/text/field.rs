//! Statements of the shape `name: value`.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// What stands between a field's name and its value in a statement's text.
pub(super) const COLON: &str = ": ";

/// Names of fields that are there for programs, and endings of such names.
const TECHNICAL_NAMES: [&str; 3] = ["id", "uuid", "code"];
const TECHNICAL_ENDINGS: [&str; 6] = ["_id", "Id", "_at", "At", "url", "link"];

/// A statement's name and value, such as `eol` and `2031-04-30`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Field {
    pub name: String,
    pub value: String,
    /// The source has it in quotation marks, as JSON does.
    pub quoted: bool,
}

impl Field {
    /// The field of a statement with this text and quote. The name ends at the first colon, so a
    /// cell, a key and a line of prose that read the same are the same field.
    pub fn read(text: &str, quote: &str) -> Option<Self> {
        let (name, value) = text.split_once(COLON)?;
        Some(Self { name: name.into(), value: value.into(), quoted: quote.starts_with('"') })
    }

    /// Whether it is an id, a link, a stamp, a flag, or the name that its `context` has already.
    /// Beside other fields, such a one tells a reader little.
    pub fn is_technical(&self, context: &str) -> bool {
        self.is_for_programs() || self.repeats(context)
    }

    fn is_for_programs(&self) -> bool {
        let (name, value) = (self.name.as_str(), self.value.as_str());
        let is_word = |text: &str| !text.is_empty() && !text.contains(' ');
        is_word(name)
            && is_word(value)
            && (matches!(value, "true" | "false")
                || TECHNICAL_NAMES.contains(&name)
                || TECHNICAL_ENDINGS.iter().any(|ending| name.ends_with(ending)))
    }

    fn repeats(&self, context: &str) -> bool {
        context.strip_suffix(&self.value).is_some_and(|rest| rest.is_empty() || rest.ends_with(' '))
    }
}
