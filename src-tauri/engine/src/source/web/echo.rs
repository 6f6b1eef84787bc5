//! Takes a request's secrets out of its answer: some servers echo them in an error or in links.
//!
//! Many headers and cookies are no secret, and a page may well say "enterprise" or "2022-11-28" of
//! its own accord. So a value goes only if its name or its shape shows it to be one.

use std::sync::LazyLock;

use regex::Regex;

use crate::base::http::Get;
use crate::base::http::secrets::secret_parameters;

/// A shorter value would match too much.
const SHORTEST: usize = 8;

pub fn scrub(get: &Get, bytes: Vec<u8>) -> Vec<u8> {
    let headers =
        get.credentials.iter().filter_map(|(name, it)| Some((name.as_str(), it.to_str().ok()?)));
    let values =
        headers.flat_map(named_values).filter(|(name, it)| is_named_so(name) || is_random(it));
    let parameters = secret_parameters(get.url.as_str());
    let mut secrets = Vec::from_iter(values.chain(parameters).map(|(_, value)| value));
    secrets.retain(|secret| secret.len() >= SHORTEST);
    if secrets.is_empty() {
        return bytes;
    }
    // One may be a part of another.
    secrets.sort_by_key(|secret| std::cmp::Reverse(secret.len()));
    let pattern = Vec::from_iter(secrets.iter().map(|secret| regex::escape(secret))).join("|");
    match regex::bytes::Regex::new(&pattern) {
        Ok(pattern) => pattern.replace_all(&bytes, b"***").into_owned(),
        Err(_) => bytes,
    }
}

/// Each cookie under its own name, and any other header's value without its scheme.
fn named_values<'a>((header, value): (&'a str, &'a str)) -> Vec<(&'a str, &'a str)> {
    match header {
        "cookie" => value.split(';').filter_map(|cookie| cookie.trim().split_once('=')).collect(),
        _ => vec![(header, value.rsplit(' ').next().unwrap_or(value))],
    }
}

fn is_named_so(name: &str) -> bool {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)auth($|[^o]|oriz)|token|secret|passw|key$|sess|sid$|jwt|[cx]srf|credential|signature")
            .expect("the pattern is valid")
    });
    // `X-Auth-Email` says who asks, and the answer may well name them.
    NAME.is_match(name) && !["email", "user", "username"].iter().any(|it| name.ends_with(it))
}

/// Whether `value` has a long stretch that goes back and forth between digits, small letters and
/// capitals, as no word, date or version does.
pub fn is_random(value: &str) -> bool {
    let class = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_uppercase());
    value.split(|c: char| !c.is_ascii_alphanumeric()).any(|stretch| {
        let turns = |by: fn((bool, bool)) -> bool| {
            stretch.as_bytes().chunk_by(|a, b| by(class(a)) == by(class(b))).count()
        };
        stretch.len() >= 12 && (turns(|it| it.0) >= 4 || turns(|it| it.1) >= 8)
    })
}
