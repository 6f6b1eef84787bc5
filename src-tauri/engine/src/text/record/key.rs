//! The name of a field, as words.

use crate::text::is_cjk;
use crate::text::lexicon::Words;

/// In lower case, with a space between words however the source joins them.
pub struct Key(String);

impl Key {
    pub fn new(name: &str) -> Self {
        let (mut words, mut last) = (String::new(), ' ');
        for c in name.chars() {
            if c.is_alphanumeric() {
                let opens_a_word = !last.is_alphanumeric()
                    || (c.is_uppercase() && last.is_lowercase())
                    || is_cjk(c) != is_cjk(last);
                words.extend((opens_a_word && !words.is_empty()).then_some(' '));
                words.extend(c.to_lowercase());
            }
            last = c;
        }
        Self(words)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is(&self, words: &Words) -> bool {
        words.has(&self.0)
    }

    pub fn has(&self, words: &Words) -> bool {
        let has =
            |own: &str| words.iter().any(|it| own == it || is_unspaced(it) && own.contains(it));
        self.0.split(' ').any(has)
    }

    pub fn ends_with(&self, words: &Words) -> bool {
        let last = self.0.rsplit(' ').next().unwrap_or_default();
        words.iter().any(|it| last == it || is_unspaced(it) && last.ends_with(it))
    }

    /// Whether it has no other words than those of the `lists`.
    pub fn has_only(&self, lists: &[&Words]) -> bool {
        let words = || lists.iter().flat_map(|list| list.iter());
        self.0.split(' ').all(|mut rest| {
            while is_unspaced(rest) {
                match words().filter_map(|it| rest.strip_prefix(it)).min_by_key(|it| it.len()) {
                    Some(shorter) => rest = shorter,
                    None => return false,
                }
            }
            rest.is_empty() || words().any(|it| it == rest)
        })
    }
}

fn is_unspaced(word: &str) -> bool {
    word.starts_with(is_cjk)
}
