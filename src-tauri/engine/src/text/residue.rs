//! The differences between two documents that no statement shows. Statements are a reading of the
//! text, and this holds that reading to the text itself: whatever it leaves out is found here.

use std::collections::{HashMap, HashSet};

use super::{Document, Statement, is_cjk, squeezed};

/// How often each word or sign occurs in one text more than in another.
type Surplus = HashMap<String, isize>;

/// For each document, the lines with a word that the other lacks and that none of its `edited`
/// statements has. Signs count as words only if nothing was edited, since an edit brings its own.
pub fn residue(documents: [&Document; 2], edited: [&[&Statement]; 2]) -> [Vec<Statement>; 2] {
    let [old, new] = own_lines(documents);
    let counts_signs = edited.iter().all(|it| it.is_empty());
    let left = |own: &[&str], other: &[&str], edited: &[&Statement]| {
        let mut surplus = Surplus::new();
        own.iter().for_each(|line| count(&mut surplus, line, 1));
        other.iter().for_each(|line| count(&mut surplus, line, -1));
        surplus.retain(|piece, times| *times > 0 && (counts_signs || is_word(piece)));
        if surplus.is_empty() {
            return Vec::new();
        }
        for statement in edited {
            for text in [statement.quote(), &statement.text, &statement.title, &statement.path] {
                count(&mut surplus, text, -1);
            }
        }
        let is_left = |line: &&&str| {
            pieces(&squeezed(line)).any(|piece| surplus.get(piece).is_some_and(|&it| it > 0))
        };
        let mut seen = HashSet::new();
        let lines = own.iter().filter(is_left).map(|line| Statement::markup(line));
        lines.filter(|it| seen.insert(it.key())).collect()
    };
    [left(&old, &new, edited[0]), left(&new, &old, edited[1])]
}

/// The lines that each document has more often than the other.
fn own_lines(documents: [&Document; 2]) -> [Vec<&str>; 2] {
    let mut balance: HashMap<&str, isize> = HashMap::new();
    let sides = [(documents[0], 1), (documents[1], -1)];
    for (document, sign) in sides {
        document.lines().for_each(|line| *balance.entry(line).or_default() += sign);
    }
    sides.map(|(document, sign)| {
        let own = document.lines().filter(|line| {
            let excess = balance.get_mut(line).filter(|it| **it * sign > 0);
            excess.map(|it| *it -= sign).is_some()
        });
        own.collect()
    })
}

fn count(surplus: &mut Surplus, text: &str, step: isize) {
    for piece in pieces(&squeezed(text)) {
        match surplus.get_mut(piece) {
            Some(times) => *times += step,
            None if step > 0 => _ = surplus.insert(piece.into(), step),
            None => {}
        }
    }
}

fn is_word(piece: &str) -> bool {
    piece.starts_with(char::is_alphanumeric)
}

/// Each word, each Chinese character and each sign.
fn pieces(mut text: &str) -> impl Iterator<Item = &str> {
    let spells = |c: char| c.is_alphanumeric() && !is_cjk(c);
    std::iter::from_fn(move || {
        text = text.trim_start();
        let first = text.chars().next()?;
        let end = text.find(|c| !spells(c)).unwrap_or(text.len()).max(first.len_utf8());
        let piece;
        (piece, text) = text.split_at(end);
        Some(piece)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::ItemKind;

    fn left(old: &str, new: &str) -> [Vec<String>; 2] {
        let [old, new] = [old, new].map(|it| Document::untitled(ItemKind::Note, it.into()));
        let (was, now) = (old.statements(), new.statements());
        let only = |own: &'_ [Statement], other: &[Statement]| -> Vec<Statement> {
            own.iter().filter(|it| other.iter().all(|o| o.text != it.text)).cloned().collect()
        };
        let (lost, gained) = (only(&was, &now), only(&now, &was));
        let edited = [&Vec::from_iter(&lost)[..], &Vec::from_iter(&gained)];
        residue([&old, &new], edited).map(|it| it.into_iter().map(|it| it.text).collect())
    }

    #[test]
    fn what_no_statement_shows_is_left() {
        assert_eq!(
            left("[Map](v1)\n\nTea.", "[Map](v2)\n\nCoffee."),
            [["[Map](v1)"], ["[Map](v2)"]]
        );
        assert_eq!(left("* Tea", "- Tea"), [["* Tea"], ["- Tea"]]);
        assert_eq!(left("Tea.\n\nTea.", "Tea."), [vec!["Tea."], vec![]]);
    }

    #[test]
    fn wrapping_order_and_edited_statements_leave_nothing() {
        let nothing = <[Vec<String>; 2]>::default();
        assert_eq!(left("Tea is\nhot. Ice is cold.", "Ice is cold.\nTea is hot."), nothing);
        assert_eq!(left("- Tea", "- Tea\n\n## Cold\n\n- [Ice](ice.md)"), nothing);
    }
}
