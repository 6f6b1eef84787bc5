//! How far a text matches what the user said they care about, judged by words alone.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use crate::domain::Cited;
use crate::text::{Class, Token, is_generic, terms, tokens};

/// For shutdowns and deprecations, vulnerabilities, and price changes: how a text reports one, and
/// how an intent asks for them.
const ALARMS: [(&str, &str); 3] = [
    (
        r"\bshut(s|ting)?[ -]?down|\bdiscontinu|\bdeprecat|\bsunset|\bretir(ed|ing|ement)\b|\bdecommission|\bend[ -]of[ -](life|support|service)|\bphas(ed|ing) out|\b(no longer( be)? |un)(supported|available|maintained)|\bceas(e|es|ing) |停止(服务|运营|支持|维护)|停服|停运|停售|停用|下线|下架|关停|弃用|废弃|不再(支持|维护|提供)",
        r"\bshut|\bdiscontinu|\bdeprecat|\bsunset|\bend[ -]of[ -]life|\beol\b|停服|停止|停运|下线|关停|弃用|废弃",
    ),
    (
        r"\bvulnerab|\bcve-[0-9]|\bexploit|\bzero[ -]day|\bbreach|\bremote code execution|\bsecurity (flaw|hole|advisory|incident)|漏洞|泄露|安全(事件|公告)",
        r"\bvulnerab|\bsecurity|\bcve|漏洞|安全",
    ),
    (
        r"\b(pric|fee|cost|subscription)\w*\b.{0,60}\b(chang|increas|rais|ris(e|es|ing)\b|rose\b|hike|cut|drop|doubl|go(es|ing)? up)|\b(chang|increas|rais|hik|cut|lower|doubl)\w*\b.{0,40}\b(pric|fees?\b)|\bnew pric|涨价|降价|调价|提价|(价格|费用|收费|定价).{0,12}(上调|下调|调整|上涨|变更)|上调.{0,12}(价格|费用)",
        r"\bpric|\bcost|\bfees?\b|\bbilling|价|费",
    ),
];

/// Verbs with which people open an intent.
const ASKING: [&str; 9] =
    ["watch", "track", "tell", "monitor", "follow", "keep", "know", "关注", "跟踪"];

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
            terms(&tokens).into_iter().filter(|term| !ASKING.contains(&term.as_str())).collect();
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
        static PATTERNS: LazyLock<[(Regex, Regex); 3]> = LazyLock::new(|| {
            let compile = |pattern: &str| {
                Regex::new(&pattern.replace(r"\b", r"(?-u:\b)").replace(r"\w", "[a-z]"))
                    .expect("the pattern is valid")
            };
            ALARMS.map(|(reports, asks)| (compile(reports), compile(asks)))
        });
        if self.terms.is_empty() {
            return false;
        }
        let statement = cited.statement.to_lowercase();
        PATTERNS.iter().filter(|(reports, _)| reports.is_match(&statement)).any(|(_, asks)| {
            let shared = self.shared(&format!("{}; {}", cited.item, cited.text));
            match self.names.is_empty() {
                true => !shared.is_empty() || asks.is_match(&self.text),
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
            let cited = Cited::new(ClaimId(1), &<_>::default(), "", statement, statement);
            assert_eq!(
                Intent::new(intent).is_alarmed_by(&cited),
                alarming,
                "{intent}: {statement}"
            );
        }
    }
}
