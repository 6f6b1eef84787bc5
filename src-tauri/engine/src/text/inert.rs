//! Characters that command a terminal or reorder what is shown, which a source must not get to use.

use serde_json::Value;

/// Embeddings, overrides and isolates. Each reorders the text after it, which may be Tidings' own.
fn reorders(c: char) -> bool {
    matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn commands(c: char) -> bool {
    c.is_control() && !matches!(c, '\n' | '\t')
}

/// `text` as it can be shown anywhere. Lines and tabs stay.
pub fn inert(text: &str) -> String {
    let shown = text.chars().filter(|&c| c != '\r' && !reorders(c));
    shown.map(|c| if commands(c) { char::REPLACEMENT_CHARACTER } else { c }).collect()
}

/// The same JSON with such characters as escapes, so that a program loses nothing.
pub fn inert_json(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for c in json.chars() {
        match commands(c) || reorders(c) {
            true => escaped += &format!("\\u{:04x}", u32::from(c)),
            false => escaped.push(c),
        }
    }
    escaped
}

/// Puts each string in `json` through `rewrite`, the names of fields too.
pub fn rewrite_strings(json: &mut Value, rewrite: &impl Fn(&str) -> String) {
    match json {
        Value::String(text) => *text = rewrite(text),
        Value::Array(list) => list.iter_mut().for_each(|it| rewrite_strings(it, rewrite)),
        Value::Object(fields) => {
            for (name, mut value) in std::mem::take(fields) {
                rewrite_strings(&mut value, rewrite);
                fields.insert(rewrite(&name), value);
            }
        }
        _ => {}
    }
}
