//! The entries of `noise.toml`, and the shapes that its patterns name in capitals.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use regex::Regex;
use serde::Deserialize;

use crate::text::lexicon::{LEXICON, Pattern, Words};

/// Words for units, under what each is worth.
#[derive(Default, Deserialize)]
pub struct Scale(BTreeMap<String, Words>);

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Noise {
    pub clocks: Clocks,
    pub counters: Counters,
    pub ids: Ids,
    pub lists: Lists,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Clocks {
    amounts: Pattern,
    joints: Pattern,
    stamp_words: Pattern,
    pub units: Scale,
    pub ages: Pattern,
    pub posted: Pattern,
    pub recent_days: Pattern,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub rules: Pattern,
    pub made: Pattern,
    pub present: Pattern,
    pub fresh: Pattern,
    pub uptimes: Pattern,
    pub countdowns: Pattern,
    pub due: Pattern,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Counters {
    pub magnitudes: Scale,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub tallies: Pattern,
    pub scores: Pattern,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub companions: Pattern,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub gauges: Pattern,
    pub qualifiers: Pattern,
    pub totals: Pattern,
    pub times: Pattern,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub limits: Pattern,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub allowances: Pattern,
    pub in_bylines: Pattern,
    pub labelled: Pattern,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ids {
    pub labelled: Pattern,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub facts: Pattern,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Lists {
    pub clauses: Pattern,
    pub numerals: Pattern,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub ranks: Pattern,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub versions: Pattern,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub latest: Pattern,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub standing: Pattern,
    #[serde(deserialize_with = "Pattern::in_any_case")]
    pub more: Pattern,
}

impl Noise {
    /// Compiles a pattern that may name shapes. It ignores case.
    pub fn regex(&self, pattern: impl ToString) -> Regex {
        let Clocks { amounts, joints, stamp_words, units, .. } = &self.clocks;
        let (units, magnitudes) = (units.pattern(), self.counters.magnitudes.whole_words());
        let months = longest_first(LEXICON.dates.months.values());
        let amount = format!(r"(?:[0-9]+\+? ?|{amounts}){units}");
        let timer = "[0-9]+(?: ?: ?[0-9]{2}){1,3}";
        let part = format!(r"(?:[0-9]+(?:t[0-9]+)?|{months}\b|{stamp_words})");
        let shapes = [
            (
                "DURATION",
                format!("{amount}(?:(?:{joints}|[, :]*){amount})*(?:,? ?{timer})?|{timer}"),
            ),
            ("STAMP", format!("{part}(?:[-+ ,.:/，：]{{0,2}}{part})*")),
            ("FIGURE", format!(r"[0-9]+(?:[,.][0-9]+| [0-9]{{3}}\b)*(?: ?{magnitudes})?\+?")),
            (
                "NUMBER",
                format!(
                    r"[0-9]{{1,3}}(?:\.[0-9]{{1,3}})*|[ivx]{{2,6}}|[a-z]|{}",
                    self.lists.numerals
                ),
            ),
            ("TOKEN", "[0-9a-z][0-9a-z_+/=-]{3,}".to_owned()),
        ];
        let expand = |it: String, (name, shape)| it.replace(name, &format!("(?:{shape})"));
        let pattern = shapes.into_iter().fold(pattern.to_string(), expand);
        // Unicode sees no boundary between a Chinese character and an English word.
        let pattern = pattern.replace(r"\b", r"(?-u:\b)");
        Regex::new(&format!("(?i){pattern}")).expect("the pattern is valid")
    }
}

impl Scale {
    /// What a unit is worth.
    pub fn of(&self, unit: &str) -> Option<f64> {
        self.0.iter().find(|(_, words)| words.has_in_any_case(unit))?.0.parse().ok()
    }

    pub fn pattern(&self) -> Pattern {
        longest_first(self.0.values())
    }

    /// The same, where "members" does not begin with the unit "m".
    fn whole_words(&self) -> Pattern {
        let whole = |it: &str| regex::escape(it) + if it.is_ascii() { r"\b" } else { "" };
        Vec::from_iter(self.0.values().flat_map(Words::iter).map(whole)).into()
    }
}

/// Any of the words, where "min" is not taken for "m".
fn longest_first<'a>(lists: impl Iterator<Item = &'a Words>) -> Pattern {
    let mut words = Vec::from_iter(lists.flat_map(Words::iter).map(regex::escape));
    words.sort_by_key(|word| Reverse(word.len()));
    words.into()
}
