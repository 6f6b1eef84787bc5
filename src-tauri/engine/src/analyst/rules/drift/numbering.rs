//! The numbers that only say where a clause or an item stands. A version or a quantity may open a
//! line too, so a number is one of these only if the document counts with it.

use std::collections::{HashMap, HashSet};

use crate::text::clause::Mark;
use crate::text::{LEXICON, SEPARATOR, Statement};

/// The marks with which a document numbers its clauses and items.
pub struct Numbering<'a> {
    /// The mark of each text, and each step of a path, that opens with one.
    marks: HashMap<&'a str, Mark<'a>>,
}

impl<'a> Numbering<'a> {
    pub fn of(statements: &'a [Statement]) -> Self {
        let marked = |it: &'a Statement| Some((it, Mark::read(&it.text)?));
        let found =
            Vec::from_iter(statements.iter().filter(|it| it.name().is_none()).filter_map(marked));
        let mut uses: HashMap<[&str; 2], usize> = HashMap::new();
        // The numbers that the document has counted up to, from 1 or from the clause above.
        let mut reached = HashSet::new();
        for (_, mark) in &found {
            *uses.entry(mark.style).or_default() += 1;
            let follows = |it: String| reached.contains(it.as_str());
            if mark.last() == Some(1) || mark.sibling(-1).is_some_and(follows) {
                reached.insert(mark.number);
            }
        }
        let parents: HashSet<&str> = found.iter().map(|(_, mark)| mark.number).collect();
        let counts = |statement: &Statement, mark: &Mark| {
            let has_next = || mark.sibling(1).is_some_and(|it| reached.contains(it.as_str()));
            let is_counted = reached.contains(mark.number)
                && !LEXICON.noise.lists.versions.is_match(&statement.context());
            match mark.number.rsplit_once('.') {
                Some((parent, last)) if mark.style[0].is_empty() => {
                    is_counted && (last != "1" || has_next() || parents.contains(parent))
                }
                _ if mark.style == ["", ""] => is_counted && reached.contains("3"),
                _ => uses[&mark.style] > 1 || mark.number == "1",
            }
        };
        let marks = found.iter().filter(|(statement, mark)| counts(statement, mark));
        let texts = marks.flat_map(|(it, _)| it.opens.iter().chain([&it.text]));
        Self { marks: texts.filter_map(|it| Some((it.as_str(), Mark::read(it)?))).collect() }
    }

    pub fn number(&self, text: &str) -> Option<&'a str> {
        self.marks.get(text).map(|mark| mark.number)
    }

    /// A statement's text without its number.
    pub fn text<'t>(&self, text: &'t str) -> &'t str {
        self.marks.get(text).map_or(text, |mark| &text[text.len() - mark.rest.len()..])
    }

    /// A path without the numbers of its headings.
    pub fn path(&self, path: &str) -> String {
        Vec::from_iter(path.split(SEPARATOR).map(|step| self.text(step))).join(SEPARATOR)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::{Document, ItemKind};

    #[test]
    fn a_number_is_a_clauses_only_if_the_document_counts_with_it() {
        for (lines, first) in [
            ("4.1 Pay.\n4.2 Leave.", "Pay."),
            ("(c) pay\n(d) leave", "pay"),
            ("## Article IV: Fees\n## Article V: Term", "Fees"),
            ("第三条 付款\n第四条 终止", "付款"),
            ("一、付款\n二、终止", "付款"),
            ("1 Tea\n2 Ice\n3 Jam", "Tea"),
            ("3.11 Supported\n3.12 Current", "3.11 Supported"),
            ("1.2 Current\n1.1 Supported", "1.2 Current"),
            ("1 site\n2 users\n3 domains", "1 site"),
            ("1.1 GB storage\n1.2 GB traffic", "1.1 GB storage"),
            ("Section 230 applies.\nSection 512 does not.", "Section 230 applies."),
            ("B. Okafor chairs it.", "B. Okafor chairs it."),
        ] {
            let statements = Document::untitled(ItemKind::Page, lines.into()).statements();
            assert_eq!(Numbering::of(&statements).text(&statements[0].text), first);
        }
    }
}
