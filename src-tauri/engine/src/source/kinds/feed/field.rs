//! The elements or keys of an entry or a channel, and how those that are not content become margins.

use regex::Regex;
use url::Url;

use super::prose;
use crate::domain::SourceError;
use crate::text::{Margin, Region, clip};

/// Parts of the names of fields that are kept for programs, by what they hold.
const CLOCKS: [&str; 5] = ["date", "published", "modified", "issued", "created"];
const COUNTERS: [&str; 6] = ["comments", "count", "total", "views", "length", "size"];
const BOOKKEEPING: [&str; 7] = ["id", "link", "url", "href", "type", "xmlns", "generator"];

#[derive(Debug, Default)]
pub struct Field {
    /// As it is written, after the names of the fields that it is in: "author name".
    pub name: String,
    pub attributes: Vec<(String, String)>,
    pub text: String,
    pub is_html: bool,
}

impl Field {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into(), ..Self::default() }
    }

    /// A name that opens with a colon stands for itself under any prefix.
    pub fn is(&self, name: &str) -> bool {
        let prefixed = || &self.name[self.name.find(':').unwrap_or(0)..];
        self.name.eq_ignore_ascii_case(name) || prefixed().eq_ignore_ascii_case(name)
    }

    /// Its text, unless that is blank.
    pub fn trimmed(&self) -> Option<&str> {
        Some(self.text.trim()).filter(|text| !text.is_empty())
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.trim()).filter(|value| !value.is_empty())
    }

    pub fn take_attribute(&mut self, name: &str) -> Option<String> {
        let at = self.attributes.iter().position(|(own, _)| own.eq_ignore_ascii_case(name))?;
        Some(self.attributes.remove(at).1)
    }

    /// What its relative links are resolved against.
    pub fn base(&self, outer: &Url) -> Url {
        self.attribute("xml:base").and_then(|it| outer.join(it).ok()).unwrap_or(outer.clone())
    }
}

#[derive(Debug, Default)]
pub struct Fields(pub Vec<Field>);

impl Fields {
    /// The field with text that has the earliest of `names`.
    pub fn named(&self, names: &[&str]) -> Option<&Field> {
        self.position(names).map(|at| &self.0[at])
    }

    /// Takes the text of that field, and leaves its attributes.
    pub fn take(&mut self, names: &[&str]) -> Option<Field> {
        let field = self.position(names).map(|at| &mut self.0[at])?;
        let text = std::mem::take(&mut field.text);
        Some(Field { is_html: field.is_html, ..Field::new(&field.name, text) })
    }

    fn position(&self, names: &[&str]) -> Option<usize> {
        let find = |name: &&str| self.0.iter().position(|it| it.is(name) && it.trimmed().is_some());
        names.iter().find_map(find)
    }

    /// The first field stands for the element that has the others.
    pub fn base(&self, outer: &Url) -> Url {
        self.0.first().map_or(outer.clone(), |own| own.base(outer))
    }

    /// Every text and attribute that has not been taken.
    pub fn into_margins(self, ignored: &[Regex]) -> Result<Vec<Margin>, SourceError> {
        let mut margins = Vec::new();
        for field in self.0 {
            let text = match field.is_html {
                true => {
                    let line = prose::line(&field, &[])?;
                    margins.extend(line.margins);
                    line.text
                }
                false => field.text,
            };
            margins.extend(margin(field.name.clone(), &text, ignored));
            for (name, value) in field.attributes {
                margins.extend(margin(format!("{} {name}", field.name), &value, ignored));
            }
        }
        Ok(margins)
    }
}

fn margin(place: String, text: &str, ignored: &[Regex]) -> Option<Margin> {
    let text = Some(clip(text, usize::MAX)).filter(|text| !text.is_empty())?;
    let name = place.rsplit(' ').next().unwrap_or_default().to_ascii_lowercase();
    let has = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
    let region = if ignored.iter().any(|pattern| pattern.is_match(&text)) {
        Region::Ignored
    } else if has(&CLOCKS) && super::date::parse(&text).is_some() {
        Region::Clock
    } else if has(&COUNTERS) && text.parse::<u64>().is_ok() {
        Region::Counter
    } else if text.contains("</") {
        Region::Markup
    } else if has(&BOOKKEEPING) {
        Region::Bookkeeping
    } else {
        Region::Metadata
    };
    Some(Margin::new(region, place, text))
}
