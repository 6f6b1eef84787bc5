//! Addresses that are written out in a text. Each is one name, in which every letter counts.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;
use url::Url;

use super::{Class, Statement, Token, tokens};
use crate::base::http::link;

pub fn is_url(text: &str) -> bool {
    text.contains("://") || text.starts_with("www.")
}

/// The hosts, e-mail addresses, file names and paths in `text`, each with its offset.
pub fn bare(text: &str) -> impl Iterator<Item = (usize, &str)> {
    static BARE: LazyLock<Regex> = LazyLock::new(|| {
        let forms = r"(?x-u) (?: [a-z][a-z0-9+]* :// | www\. ) [!-~]+
            | \w [\w.+@/-]* [[:alnum:]] \. [a-z]{2,} \b (?: :[0-9]+ )? (?: / (?: [!-~]* \w )? )?
            | (?: ~ | \.{1,2} | /[\w.-]+ ) (?: / [\w.-]* \w )+
            | \b [A-Z] : (?: \\ [\w.-]* \w )+";
        Regex::new(forms).expect("the pattern is valid")
    });
    // "$5/user/month" has no path.
    let is_glued = |at: usize| text[..at].ends_with(|c: char| c.is_ascii_alphanumeric());
    let found = BARE.find_iter(text).map(|it| (it.start(), it.as_str()));
    found.filter(move |&(at, it)| !is_url(it) && !is_glued(at))
}

/// Equal for addresses that lead to the same place.
pub fn identity(address: &str) -> String {
    let (head, _) = address.split_once('/').unwrap_or((address, ""));
    let url = match address {
        _ if address.contains("://") => Url::parse(address),
        _ if head.contains('@') => return address.to_lowercase(),
        _ if head.trim_matches('.').contains('.') => Url::parse(&format!("https://{address}")),
        _ => return address.to_owned(),
    };
    match url {
        Ok(url) if link::is_web(&url) => link::identity(&link::clean(url)),
        _ => address.trim_end_matches('/').to_owned(),
    }
}

/// The tokens of `text` without the URLs that `other` has only behind a link's text.
pub fn tokens_beside(text: &str, other: &Statement) -> Vec<Token> {
    let (quote, shown) = (other.quote().to_lowercase(), other.text.to_lowercase());
    let is_linked = |url: &str| quote.contains(&format!("({url})")) && !shown.contains(url);
    let mut tokens = tokens(text);
    tokens.retain(|token| !(token.class == Class::Link && is_linked(&token.word)));
    tokens
}

/// The addresses that only `tokens` have.
pub fn only_in<'a>(tokens: &'a [Token], other: &[Token]) -> Vec<&'a Token> {
    let is_link = |token: &&Token| token.class == Class::Link;
    let known: HashSet<&String> = other.iter().filter(is_link).map(|token| &token.term).collect();
    tokens.iter().filter(is_link).filter(|token| !known.contains(&token.term)).collect()
}

/// Whether an address gave way to another, or a URL went. A bare one that only went may have been
/// two words with no space between them, and is judged by those.
pub fn is_changed(old: &[Token], new: &[Token]) -> bool {
    let lost = only_in(old, new);
    lost.iter().any(|it| is_url(&it.word)) || !(lost.is_empty() || only_in(new, old).is_empty())
}
