//! The `{}` and `{name}` in a text, which `format!` cannot fill once the text is translated.

use std::fmt::Display;

/// A translation names a placeholder as the English does or by its number. Blank ones go in order.
pub fn fill(english: &str, translated: &str, values: &[&dyn Display]) -> String {
    let names = Vec::from_iter(pieces(english).map(|(name, _)| name));
    let mut blanks = (0..names.len()).filter(|&at| names[at].is_empty());
    let mut text = translated.split('{').next().unwrap_or_default().to_owned();
    for (name, after) in pieces(translated) {
        let at = match name {
            "" => blanks.next(),
            _ => name.parse().ok().or_else(|| names.iter().position(|known| *known == name)),
        };
        text.extend(at.and_then(|at| values.get(at)).map(ToString::to_string));
        text += after;
    }
    text
}

/// Each placeholder's name, and the text after it.
fn pieces(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split('{').skip(1).filter_map(|piece| piece.split_once('}'))
}

/// How many placeholders `text` has.
pub const fn holes(text: &str) -> usize {
    let (mut bytes, mut holes) = (text.as_bytes(), 0);
    while let [first, rest @ ..] = bytes {
        (bytes, holes) = (rest, holes + (*first == b'{') as usize);
    }
    holes
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_translation_may_reorder_values_and_a_value_is_never_a_placeholder() {
        let filled = super::fill("{} of {all} in {}", "{2}: {all}/{}", &[&"{all}", &9, &"May"]);
        assert_eq!(filled, "May: 9/{all}");
    }
}
