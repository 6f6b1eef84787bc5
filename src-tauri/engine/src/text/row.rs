//! A table's row or a list's item: statements that come and go together, under one name.

use std::sync::Arc;

use super::statement::step;
use crate::base::short_hash;

/// The most characters and words of the name that a list item opens with.
const NAME_LIMIT: usize = 48;
const NAME_WORDS: usize = 6;

/// The most characters of an item that stands for itself above the items below it.
const LABEL_LIMIT: usize = 80;

/// What parts a name from what is said of it.
const DASHES: [&str; 4] = [" - ", " – ", " -- ", "—"];
const COLONS: [&str; 2] = [": ", "："];

#[derive(Debug)]
pub struct Row {
    /// What it is about: the naming cell, or the words that an item sets apart at its start. Empty if
    /// it opens with a statement instead.
    pub name: String,
    /// The step that it adds to a path, which may say more to tell it from others of its name.
    pub label: String,
    /// A hash of all its cells, or of what an item says after its name.
    pub print: i64,
    /// The document's own characters, without any items below. Empty if it cannot be quoted whole.
    pub quote: String,
    /// The item that it stands under.
    pub outer: Option<Arc<Row>>,
}

/// A statement is not edited by an edit elsewhere in its row.
impl PartialEq for Row {
    fn eq(&self, other: &Self) -> bool {
        self.label == other.label
    }
}

impl Eq for Row {}

impl Row {
    /// The item whose `text` opens with the sentence `first`, and with `marked` in bold or as a link.
    pub(super) fn of_item(text: &str, first: &str, marked: Option<&str>, quote: &str) -> Self {
        let is_all = first.len() == text.trim().len();
        let (text, first) = (unticked(text), unticked(first));
        let before = |marks: &[&str]| {
            marks.iter().filter_map(|mark| first.find(mark)).min().map(|end| &first[..end])
        };
        let (dashed, field) = (before(&DASHES), before(&COLONS));
        let parted = dashed.into_iter().chain(field).min_by_key(|name| name.len());
        let mut names = marked.map(unticked).into_iter().chain(parted).map(without_a_stop);
        let name = names.find(|name| is_name(name)).unwrap_or_default();

        // "Host: juniper" names a machine, and "Host" does not.
        let is_field = is_all && field == Some(name) && without_a_stop(first) == first;
        let fits = first.chars().count() <= LABEL_LIMIT;
        let label = match name {
            "" if fits || first.ends_with([':', '：']) => first.trim_end_matches([':', '：']),
            _ if is_field && fits => first,
            _ => name,
        };
        Self {
            name: step(name),
            label: step(label),
            print: short_hash([text.strip_prefix(name).unwrap_or(text)]),
            quote: quote.trim().into(),
            outer: None,
        }
    }

    /// Its label, unless that is a whole sentence.
    pub fn title(&self) -> Option<&str> {
        Some(self.label.as_str()).filter(|it| !it.is_empty() && without_a_stop(it) == *it)
    }

    /// Itself and the items that it stands under, innermost first.
    pub fn lineage(self: &Arc<Self>) -> impl Iterator<Item = &Arc<Self>> {
        std::iter::successors(Some(self), |row| row.outer.as_ref())
    }
}

fn is_name(text: &str) -> bool {
    text.contains(char::is_alphanumeric)
        && text.chars().count() <= NAME_LIMIT
        && text.split(' ').count() <= NAME_WORDS
        && !text.contains(['，', '。'])
}

/// A task is the same one when it is done.
fn unticked(text: &str) -> &str {
    text.trim_start_matches(['☐', '☑']).trim()
}

fn without_a_stop(text: &str) -> &str {
    text.trim_end_matches([' ', '.', '!', ':', '。', '！', '：'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_item_is_named_by_what_it_sets_apart() {
        for (text, marked, name, label) in [
            ("Mapwell - Geocoding: fast.", None, "Mapwell", "Mapwell"),
            ("图行：地理编码接口。", None, "图行", "图行"),
            ("Mapwell finds places.", Some("Mapwell"), "Mapwell", "Mapwell"),
            ("Host: juniper", None, "Host", "Host: juniper"),
            ("☑ Pack:", None, "", "Pack"),
            ("Doors open at 9:30.", None, "", "Doors open at 9:30."),
        ] {
            let row = Row::of_item(text, text, marked, text);
            assert_eq!((row.name.as_str(), row.label.as_str()), (name, label), "{text}");
        }
    }
}
