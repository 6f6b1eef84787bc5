//! What the user says about which parts of a web source count.

use dom_query::Matcher;
use regex::Regex;
use serde_json_path::JsonPath;

use crate::base::{Error, Result};
use crate::domain::{Filters, SourceError};

/// The filters without the blank ones, if the rest can be used.
pub fn checked(mut filters: Filters) -> Result<Filters> {
    for text in [
        &mut filters.keep,
        &mut filters.drop,
        &mut filters.split,
        &mut filters.records,
        &mut filters.id_field,
    ] {
        *text = text.as_deref().map(str::trim).filter(|it| !it.is_empty()).map(str::to_owned);
    }
    for list in [&mut filters.ignore, &mut filters.ignore_fields, &mut filters.from] {
        list.retain(|it| !it.trim().is_empty());
    }
    for sender in &mut filters.from {
        *sender = sender.trim().to_lowercase();
        if !sender.contains('.')
            || !sender.chars().all(|c| c.is_ascii_alphanumeric() || "@.+-_=".contains(c))
        {
            return Err(Error::invalid(t!(
                "“{sender}” is neither an address such as news@example.com nor a domain such as example.com.",
                sender
            )));
        }
    }
    let compile = || {
        [&filters.keep, &filters.drop, &filters.split]
            .into_iter()
            .try_for_each(|it| selector(it).map(drop))?;
        ignored(&filters)?;
        path(&filters)
    };
    compile().map_err(|cause| Error::invalid(cause.to_string()))?;
    Ok(filters)
}

pub fn ignored(filters: &Filters) -> Result<Vec<Regex>, SourceError> {
    let compile = |pattern: &String| {
        Regex::new(pattern).map_err(|cause| {
            SourceError::Unreadable(t!(
                "The pattern “{pattern}” cannot be used: {cause}",
                pattern,
                cause
            ))
        })
    };
    filters.ignore.iter().map(compile).collect()
}

pub fn path(filters: &Filters) -> Result<Option<JsonPath>, SourceError> {
    let parse = |path: &String| {
        let rooted = if path.starts_with('$') { path.clone() } else { format!("$.{path}") };
        JsonPath::parse(&rooted).map_err(|cause| {
            SourceError::Unreadable(t!(
                "“{path}” is not a JSONPath such as $.items[*]: {cause}.",
                path,
                cause
            ))
        })
    };
    filters.records.as_ref().map(parse).transpose()
}

pub fn selector(text: &Option<String>) -> Result<Option<Matcher>, SourceError> {
    let parse = |text: &String| {
        Matcher::new(text).map_err(|_| {
            SourceError::Unreadable(t!(
                "“{text}” is not a CSS selector such as #prices or .plan.",
                text
            ))
        })
    };
    text.as_ref().map(parse).transpose()
}
