//! How far a text matches what the user said they care about, judged by words alone.

use std::collections::HashSet;

use crate::domain::Cited;
use crate::text::{Class, LEXICON, Token, is_generic, terms, tokens};

pub struct Intent {
    text: String,
    terms: HashSet<String>,
    /// The terms that are written as proper names.
    names: HashSet<String>,
}

impl Intent {
    pub fn new(text: &str) -> Self {
        let tokens = tokens(text);
        let is_name = |token: &&Token| {
            token.capitalised && token.class == Class::Word && !is_generic(&token.term)
        };
        // The first word is capitalised anyway. It counts as a name only among others.
        let has_names = tokens.iter().skip(1).any(|token| is_name(&token));
        let names = tokens
            .iter()
            .filter(|token| has_names && is_name(token))
            .map(|token| token.term.clone())
            .collect();
        let terms =
            terms(&tokens).into_iter().filter(|term| !LEXICON.intents.asking.has(term)).collect();
        Self { text: text.to_lowercase(), terms, names }
    }

    /// How many of the intent's terms `text` has.
    pub fn relevance(&self, text: &str) -> usize {
        self.shared(text).len()
    }

    fn shared(&self, text: &str) -> HashSet<String> {
        terms(&tokens(text)).into_iter().filter(|term| self.terms.contains(term)).collect()
    }

    /// Whether `cited` reports a shutdown, deprecation, vulnerability or price change that the
    /// intent covers. An intent that names things covers only those.
    pub fn is_alarmed_by(&self, cited: &Cited) -> bool {
        if self.terms.is_empty() {
            return false;
        }
        let statement = cited.statement.to_lowercase();
        let intents = &LEXICON.intents;
        let alarms = [&intents.shutdown, &intents.vulnerability, &intents.price_change];
        alarms.iter().filter(|alarm| alarm.reports.is_match(&statement)).any(|alarm| {
            let shared = self.shared(&format!("{}; {}", cited.item, cited.text));
            match self.names.is_empty() {
                true => !shared.is_empty() || alarm.asks.is_match(&self.text),
                false => !shared.is_disjoint(&self.names),
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::ClaimId;

    #[test]
    fn only_bad_news_about_what_the_user_asked_for_is_alarming() {
        for (intent, statement, alarming) in [
            ("our database hosts", "The database tier will shut down in May.", true),
            ("security problems", "A vulnerability lets anyone read the logs.", true),
            ("Watch Harbor and Quay", "Quay is raising its prices.", true),
            ("关注云服务涨价", "对象存储价格将上调。", true),
            ("prices at Harbor", "The canteen is raising its prices.", false),
            ("our database hosts", "The canteen will shut down in May.", false),
            ("our database hosts", "The database tier has a new logo.", false),
            ("", "Everything is deprecated.", false),
        ] {
            let cited =
                Cited::new(ClaimId(1), &<_>::default(), &crate::text::statements(statement)[0]);
            assert_eq!(
                Intent::new(intent).is_alarmed_by(&cited),
                alarming,
                "{intent}: {statement}"
            );
        }
    }
}
