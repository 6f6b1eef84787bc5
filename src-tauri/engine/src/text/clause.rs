//! The "2.", "(b)" or "第三条" that opens a clause, a heading or a rank.

use std::sync::LazyLock;

use regex::Regex;

use super::{Class, LEXICON, tokens};

/// The number in a mark such as "Article 5", "(c)" or "第三条".
pub static NUMBER: LazyLock<Regex> =
    LazyLock::new(|| LEXICON.noise.regex(format!(r"\bNUMBER\b|{}", LEXICON.noise.lists.numerals)));

/// A line without the mark that only says where it stands. Nothing is left of "Step 2".
pub fn unnumbered(line: &str) -> &str {
    Mark::read(line).filter(Mark::is_plain).map_or(line, |mark| mark.rest)
}

#[derive(Clone, Copy)]
pub struct Mark<'a> {
    /// What stands before and after the number, such as "(" and ")".
    pub style: [&'a str; 2],
    pub number: &'a str,
    pub rest: &'a str,
}

impl<'a> Mark<'a> {
    pub fn read(text: &'a str) -> Option<Self> {
        static MARK: LazyLock<Regex> = LazyLock::new(|| {
            let named = &LEXICON.noise.lists.clauses;
            let signed = r"[(（\[]NUMBER[)）\]]|#[0-9]{1,3}|NUMBER[.)）、．]";
            let bare = r"[0-9]{1,3}(?:\.[0-9]{1,3})*";
            let end = r"(?: [-–—] | |$)";
            LEXICON.noise.regex(format!(
                r"^(?:(?<named>{named})[.:：]?{end}|(?<signed>{signed}){end}|(?<bare>{bare}){end}|(?<glued>{named}|{signed})[^ -~])"
            ))
        });
        let found = MARK.captures(text)?;
        let [named, signed, bare, glued] =
            ["named", "signed", "bare", "glued"].map(|it| found.name(it));
        let mark = named.or(signed).or(bare).or(glued)?.as_str();
        let rest = &text[if glued.is_some() { mark.len() } else { found[0].len() }..];
        // "Section 230 protects", "3 sites" and "2.5 GB" go on with what the number is about.
        let is_unit =
            || tokens(text).get(1).is_some_and(|it| it.class == Class::Unit && it.word.len() < 3);
        let goes_on = rest.starts_with(char::is_lowercase);
        if (named.is_some() && goes_on)
            || (bare.is_some() && (goes_on || rest.is_empty() || is_unit()))
        {
            return None;
        }
        let number = NUMBER.find(mark)?;
        let style = [&mark[..number.start()], &mark[number.end()..]];
        Some(Self { style, number: number.as_str(), rest })
    }

    /// Whether it gives a position even if no other line counts along, which the marks of "20 Seats",
    /// "1.2 Million" and "B. Okafor" may not.
    fn is_plain(&self) -> bool {
        let word = self.rest.split(' ').next().unwrap_or_default();
        let is_measure = || {
            (word.len() <= 3 && word.bytes().all(|it| it.is_ascii_uppercase()))
                || tokens(word)
                    .first()
                    .is_some_and(|it| matches!(it.class, Class::Unit | Class::Number))
        };
        match self.style {
            ["", ""] => self.number.contains('.') && !is_measure(),
            [_, ")"] => true,
            [name, _] if self.number.starts_with(|c: char| c.is_ascii_alphabetic()) => {
                !name.is_empty() && self.number.chars().all(|c| "ivxIVX".contains(c))
            }
            _ => true,
        }
    }

    /// The 2 of "4.2".
    pub fn last(&self) -> Option<i32> {
        self.number.rsplit('.').next()?.parse().ok()
    }

    /// The number that is `step` further on in the same clause.
    pub fn sibling(&self, step: i32) -> Option<String> {
        let parent = self.number.trim_end_matches(|c: char| c.is_ascii_digit());
        Some(format!("{parent}{}", self.last()? + step))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_that_gives_a_position_is_told_from_an_amount() {
        for (line, rest) in [
            ("4. Fees", "Fees"),
            ("4.2 We may end the trial.", "We may end the trial."),
            ("(b) no resale", "no resale"),
            ("Section 3: Fees", "Fees"),
            ("第三条 费用", "费用"),
            ("Step 2", ""),
            ("2.5 GB included", "2.5 GB included"),
            ("1.2 million users", "1.2 million users"),
            ("B. Okafor", "B. Okafor"),
            ("Part B", "Part B"),
            ("20 seats", "20 seats"),
        ] {
            assert_eq!(unnumbered(line), rest);
        }
    }
}
