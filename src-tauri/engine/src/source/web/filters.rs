//! What the user says about which parts of a web source count.

use dom_query::Matcher;
use regex::Regex;
use serde_json_path::JsonPath;

use crate::base::{Error, Result};
use crate::domain::{Filters, SourceError, WebKind};

impl Filters {
    /// The filters without the blank ones, if the rest can be used.
    pub(crate) fn checked(mut self) -> Result<Self> {
        for text in
            [&mut self.keep, &mut self.drop, &mut self.split, &mut self.records, &mut self.id_field]
        {
            *text = text.as_deref().map(str::trim).filter(|it| !it.is_empty()).map(str::to_owned);
        }
        for list in [&mut self.ignore, &mut self.ignore_fields] {
            list.retain(|it| !it.trim().is_empty());
        }
        let compile = || {
            [&self.keep, &self.drop, &self.split]
                .into_iter()
                .try_for_each(|it| selector(it).map(drop))?;
            self.ignored()?;
            self.path()
        };
        compile().map_err(|cause| Error::invalid(cause.to_string()))?;
        Ok(self)
    }

    /// The one kind of source that has these filters.
    pub(super) fn kind(&self) -> Option<WebKind> {
        let for_page =
            self.keep.is_some() || self.drop.is_some() || self.split.is_some() || self.render;
        let for_json = self.records.is_some() || self.id_field.is_some();
        for_page.then_some(WebKind::Page).or(for_json.then_some(WebKind::Json))
    }

    pub(super) fn ignored(&self) -> Result<Vec<Regex>, SourceError> {
        let compile = |pattern: &String| {
            Regex::new(pattern).map_err(|cause| {
                SourceError::Unreadable(t!(
                    "The pattern “{pattern}” cannot be used: {cause}",
                    pattern,
                    cause
                ))
            })
        };
        self.ignore.iter().map(compile).collect()
    }

    pub(super) fn path(&self) -> Result<Option<JsonPath>, SourceError> {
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
        self.records.as_ref().map(parse).transpose()
    }
}

pub(super) fn selector(text: &Option<String>) -> Result<Option<Matcher>, SourceError> {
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
