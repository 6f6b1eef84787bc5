//! The queries in the addresses of sources. No list of names can tell every secret in one, and no
//! target or model needs any of it, so all of it is taken out of what leaves the machine.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use url::Url;

use crate::base::http::secrets::LEFT_OUT;

/// Each `name=value`, as it was typed and as it is sent.
#[derive(Default)]
pub struct Queries(Vec<String>);

impl Queries {
    pub fn of(addresses: &[String]) -> Self {
        let sent = addresses.iter().filter_map(|typed| Url::parse(typed).ok()).map(String::from);
        let mut pairs = Vec::new();
        for address in addresses.iter().filter(|it| it.contains("://")).cloned().chain(sent) {
            let query = address.split('#').next().and_then(|it| Some(it.split_once('?')?.1));
            pairs.extend(query.unwrap_or_default().split('&').map(str::to_owned));
        }
        pairs.retain(|pair| !pair.is_empty());
        pairs.sort_by_key(|pair| std::cmp::Reverse(pair.len()));
        Self(pairs)
    }

    /// `text` without them, in whichever URL they stand. An entry's link keeps what is its own.
    pub fn take_out_of(&self, text: &str) -> String {
        static QUERY: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"(://[^\s?]*)\?(\S+)").expect("the pattern is valid"));
        let rewrite = |found: &Captures| {
            let (mut kept, mut tail) = (Vec::new(), "");
            for pair in found[2].split('&') {
                match self.rest_of(pair) {
                    Some(rest) => tail = rest,
                    None => kept.push(pair),
                }
            }
            let mark = if kept.is_empty() { "" } else { "?" };
            format!("{}{mark}{}{tail}", &found[1], kept.join("&"))
        };
        if self.0.is_empty() { text.into() } else { QUERY.replace_all(text, rewrite).into_owned() }
    }

    /// The punctuation after `pair`, if that is one of the queries' own, whole or cut short.
    fn rest_of<'a>(&self, pair: &'a str) -> Option<&'a str> {
        self.0.iter().find_map(|known| {
            let cut = pair.split_once(LEFT_OUT).filter(|(start, _)| known.starts_with(start));
            let rest = pair.strip_prefix(known).or(cut.map(|(_, rest)| rest))?;
            (!rest.starts_with(|c: char| c.is_ascii_alphanumeric() || "=%-_".contains(c)))
                .then_some(rest)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sources_query_goes_and_an_entrys_own_stays() {
        let queries =
            Queries::of(&["https://a.example/f?id=7&t=港湾".into(), "search:why?".into()]);
        for (text, left) in [
            ("See https://a.example/f?id=7&t=港湾: gone.", "See https://a.example/f: gone."),
            ("[https://a.example/p?id=71&t=%E6%B8%AF%E6%B9%BE]", "[https://a.example/p?id=71]"),
            ("https://a.example/f?id=7&t=港… (+2)", "https://a.example/f (+2)"),
            ("Is id=7? https://b.example/?v=1", "Is id=7? https://b.example/?v=1"),
        ] {
            assert_eq!(queries.take_out_of(text), left);
        }
    }
}
