//! Does the new wording still say what the old one said?

use std::collections::{HashMap, HashSet};

use super::spelling;
use crate::text::{Class, LEXICON, Token};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Only the wording moved.
    Same,
    /// All that was said still is, and more.
    Extends,
    Overturns(Weight),
}

/// What kind of thing was overturned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Weight {
    /// A date, number, unit, status or negation.
    Value,
    #[default]
    Wording,
}

impl Weight {
    pub fn of<'a>(tokens: impl IntoIterator<Item = &'a Token>) -> Self {
        if tokens.into_iter().any(Token::is_value) { Self::Value } else { Self::Wording }
    }
}

/// Beyond this many differing tokens there is no edit to read closely, and trying takes quadratic time.
const CLOSE_READING_LIMIT: usize = 200;

pub fn judge(old: &[Token], new: &[Token]) -> Verdict {
    let Difference { lost, gained } = Difference::between(old, new);
    if lost.len() + gained.len() > CLOSE_READING_LIMIT {
        let weight = Weight::of(lost.iter().chain(&gained).copied());
        return if lost.is_empty() { Verdict::Extends } else { Verdict::Overturns(weight) };
    }
    let replaced = !lost.is_empty() && !gained.is_empty();
    if lost.iter().any(|token| token.is_value())
        || lost.iter().any(|a| gained.iter().take(20).any(|b| spelling::are_opposites(a, b)))
        || takes_back(old, new, &gained)
        || demotes_a_number(old, new, &gained)
        || numbers_trade_places(old, new)
    {
        Verdict::Overturns(Weight::Value)
    } else if elaborates(&lost, &gained) {
        Verdict::Extends
    } else if replaced || (!gained.is_empty() && content(old).next().is_none()) {
        Verdict::Overturns(Weight::of(gained.into_iter().filter(|g| replaces(g, old, new, &lost))))
    } else if !lost.is_empty() || words_trade_places(old, new) {
        Verdict::Overturns(Weight::Wording)
    } else if gained.is_empty() {
        Verdict::Same
    } else {
        Verdict::Extends
    }
}

/// The content that only one side has, with mere respellings struck out.
pub struct Difference<'a> {
    pub lost: Vec<&'a Token>,
    pub gained: Vec<&'a Token>,
}

impl<'a> Difference<'a> {
    pub fn between(old: &'a [Token], new: &'a [Token]) -> Self {
        let (mut lost, mut gained) = (absent(old, new), absent(new, old));
        // "2031-12-02" to "2031-12-12" loses a number although no number is new.
        if lost.iter().any(|token| token.is_value()) || !surplus(new, old).is_empty() {
            lost.extend(surplus(old, new));
            gained.extend(surplus(new, old));
        }
        lost.extend(displaced(old, new, &gained));
        spelling::strike_respellings(&mut lost, &mut gained, old, new);
        Self { lost, gained }
    }
}

fn content(tokens: &[Token]) -> impl DoubleEndedIterator<Item = &Token> {
    tokens.iter().filter(|token| token.is_content())
}

fn term_set(tokens: &[Token]) -> HashSet<&str> {
    content(tokens).map(|token| token.term.as_str()).collect()
}

fn absent<'a>(tokens: &'a [Token], from: &[Token]) -> Vec<&'a Token> {
    let present = term_set(from);
    content(tokens).filter(|token| !present.contains(token.term.as_str())).collect()
}

/// The values that both sides have, but `tokens` more often than `other`.
fn surplus<'a>(tokens: &'a [Token], other: &[Token]) -> Vec<&'a Token> {
    let counted =
        |token: &&Token| matches!(token.class, Class::Number | Class::Month | Class::Negation);
    let mut left: HashMap<&str, isize> = HashMap::new();
    for token in other.iter().filter(counted) {
        *left.entry(&token.term).or_default() += 1;
    }
    let mut spend = |token: &Token| {
        left.get_mut(token.term.as_str()).is_some_and(|left| {
            *left -= 1;
            *left < 0
        })
    };
    tokens.iter().filter(counted).filter(|token| spend(token)).collect()
}

/// Words that a gained one took the place of, although they still occur elsewhere.
fn displaced<'a>(old: &'a [Token], new: &[Token], gained: &[&Token]) -> Vec<&'a Token> {
    let present = term_set(new);
    let is_gained = |token: &Token| gained.iter().any(|it| std::ptr::eq(*it, token));
    let slots = new.windows(3).filter(|it| gained.len() < 20 && is_gained(&it[1]));
    let slots: HashSet<_> = slots.map(|it| (&it[0].term, &it[2].term)).collect();
    let remains =
        |run: &[Token]| new.windows(3).any(|it| it.iter().zip(run).all(|(a, b)| a.term == b.term));
    let taken = old
        .windows(3)
        .filter(|it| slots.contains(&(&it[0].term, &it[2].term)))
        .take(CLOSE_READING_LIMIT)
        .filter(|it| !remains(it));
    taken
        .map(|it| &it[1])
        .filter(|it| it.is_content() && present.contains(it.term.as_str()))
        .collect()
}

/// One ordinary word that gives way to many is a fuller account, as in "a music duo" to "a pop and
/// soul duo from Ohio". It is still told, as new.
fn elaborates(lost: &[&Token], gained: &[&Token]) -> bool {
    matches!(lost, [word] if !word.capitalised && !word.is_cjk()) && gained.len() >= 3
}

/// The tokens before and after `token`, which is one of `tokens`.
fn around<'a>(token: &Token, tokens: &'a [Token]) -> (&'a [Token], &'a [Token]) {
    let at = tokens.element_offset(token).unwrap_or(0);
    (&tokens[..at], &tokens[at + 1..])
}

/// Whether a gained negation or ending applies to what was said before, not to an added clause.
fn takes_back(old: &[Token], new: &[Token], gained: &[&Token]) -> bool {
    let said = term_set(old);
    let was_said = |token: &Token| said.contains(token.term.as_str());
    gained.iter().any(|&token| {
        let (before, after) = around(token, new);
        let next = content(after).next().filter(|next| next.clause == token.clause);
        let previous =
            content(before).next_back().filter(|previous| previous.clause == token.clause);
        match token.class {
            Class::Negation => next.or(previous).is_none_or(was_said),
            Class::Ending => previous.is_none_or(was_said),
            _ => false,
        }
    })
}

/// "Costs $20" to "costs $35, up from $20".
fn demotes_a_number(old: &[Token], new: &[Token], gained: &[&Token]) -> bool {
    let former = |tokens: &[Token]| -> HashSet<String> {
        let plain: Vec<&Token> = tokens.iter().filter(|token| token.class != Class::Unit).collect();
        let marked = plain.windows(2).filter(|pair| LEXICON.cues.formerly.has(&pair[0].word));
        marked
            .filter(|pair| pair[1].class == Class::Number)
            .map(|pair| pair[1].term.clone())
            .collect()
    };
    let said = term_set(old);
    gained.iter().any(|token| token.class == Class::Number)
        && former(new).difference(&former(old)).any(|number| said.contains(number.as_str()))
}

/// "From 5 to 10" to "from 10 to 5". A year may move: that is only another date format.
fn numbers_trade_places(old: &[Token], new: &[Token]) -> bool {
    let split = |tokens| -> [Vec<&str>; 3] {
        let mut parts: [Vec<&str>; 3] = Default::default();
        for token in content(tokens) {
            let part = match token.class {
                Class::Number if token.term.len() == 4 => 1,
                Class::Number | Class::Unit
                    if !token.term.starts_with(char::is_alphabetic) && token.term != "$" =>
                {
                    2
                }
                Class::Unit => continue,
                _ => 0,
            };
            parts[part].push(&token.term);
        }
        parts
    };
    let (old, new) = (split(old), split(new));
    old[0] == new[0] && old != new && old.iter().zip(&new).all(|(a, b)| a.len() == b.len())
}

/// "Acme buys Globex" to "Globex buys Acme". The members of a list may be reordered.
fn words_trade_places(old: &[Token], new: &[Token]) -> bool {
    let moved =
        Vec::from_iter((0..old.len().min(new.len())).filter(|&at| old[at].term != new[at].term));
    let &[first, second] = &moved[..] else { return false };
    let (a, b) = (&old[first], &old[second]);
    let gives_a_role = |token: &Token| {
        token.class != Class::Conjunction && [a.clause, b.clause].contains(&token.clause)
    };
    old.len() == new.len()
        && [a, b].iter().all(|token| token.is_content())
        && (&a.term, &b.term) == (&new[second].term, &new[first].term)
        && old[first + 1..second].iter().any(gives_a_role)
}

/// Whether `gained` stands where something was lost, rather than in a clause of its own.
fn replaces(gained: &Token, old: &[Token], new: &[Token], lost: &[&Token]) -> bool {
    let neighbours = |token, tokens| {
        let (before, after) = around(token, tokens);
        [content(before).next_back(), content(after).next()]
            .map(|token| token.map(|token| &token.term))
    };
    let [before, after] = neighbours(gained, new);
    lost.is_empty()
        || lost.iter().map(|token| neighbours(token, old)).any(|[b, a]| b == before || a == after)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::tokens;

    fn assert_all(verdict: Verdict, pairs: &[(&str, &str)]) {
        for (old, new) in pairs {
            assert_eq!(judge(&tokens(old), &tokens(new)), verdict, "{old} → {new}");
        }
    }

    #[test]
    fn grammar_typos_punctuation_and_links_are_the_same_statement() {
        assert_all(
            Verdict::Same,
            &[
                ("The expoter retry a upload.", "The exporter retries an upload."),
                ("Ships on March 12, 2031.", "Ships on 2031-03-12."),
                ("It doesn't need a data base.", "It does not need a database."),
                ("Runs on Linux, macOS and BSD.", "Runs on BSD, macOS and Linux."),
                ("See https://a.example/v1 for 5 tips.", "See https://b.example/v2 for five tips."),
                ("Theses sites made thirty-one sales.", "These sites make 31 sales."),
                ("年费10000元。", "年费1万元。"),
                ("Keep teh 1,500,000 rows.", "Keep the 1.5 million rows."),
                ("每月68元,含税.", "每月 68 元，含税。"),
                ("请先核对帐号。", "请先核对账号。"),
            ],
        );
    }

    #[test]
    fn dates_numbers_units_statuses_and_negations_are_values() {
        assert_all(
            Verdict::Overturns(Weight::Value),
            &[
                ("Take 5 mg.", "Take 5 g."),
                ("Size 1 5", "Size 15"),
                ("SSO ✅", "SSO ❌"),
                ("Costs $20.", "Costs €20."),
                ("2031-12-02", "2031-12-12"),
                ("Due 03/12/2031.", "Due 12/03/2031."),
                ("Due in June.", "Due in July."),
                ("Raised 2 million.", "Raised 2 billion."),
                ("Backups are encrypted.", "Backups are no longer encrypted."),
                ("Backups are encrypted.", "Backups are unencrypted."),
                ("Use the v1 API.", "Use the v1 API (deprecated)."),
                ("$20 per month", "$20 per year"),
                ("每月 20 元", "每年 20 元"),
                ("Prices include VAT.", "Prices exclude VAT."),
                ("Sync is on.", "Sync is off."),
                ("Costs $20.", "Costs $35, up from $20."),
                ("试用期一个月。", "试用期两个月。"),
                ("支持导出。", "不再支持导出。"),
                ("true", "2031-05-18"),
            ],
        );
    }

    #[test]
    fn other_replacements_overturn_the_wording() {
        assert_all(
            Verdict::Overturns(Weight::Wording),
            &[
                ("Hosted in Iran.", "Hosted in Iraq."),
                ("Hosted in Austria.", "Hosted in Australia."),
                ("Fees increase.", "Fees decrease."),
                ("It has a minority stake.", "It has a majority stake."),
                ("We lost the bid, having lost before.", "We won the bid, having lost before."),
                ("Acme buys Globex.", "Globex buys Acme."),
                ("Ann is on call and Bo is on leave.", "Bo is on call and Ann is on leave."),
                ("We chose plan A.", "We chose plan B."),
                ("建议买入。", "建议卖入。"),
            ],
        );
    }

    #[test]
    fn added_detail_overturns_nothing() {
        assert_all(
            Verdict::Extends,
            &[
                ("Pro costs $20.", "Pro costs $20, or $200 a year."),
                ("Acme buys Globex.", "Acme buys Globex, and no jobs will go."),
                ("可以商用。", "可以商用，无需登记。"),
            ],
        );
    }
}
