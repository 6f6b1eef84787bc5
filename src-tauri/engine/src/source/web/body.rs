//! A body as text. A fresh one and a stored one are read alike.

use std::borrow::Cow;
use std::cell::OnceCell;

use mime::Mime;
use serde_json::Value;
use url::Url;

use super::{charset, html};
use crate::base::http::is_for_text;
use crate::base::{Decoded, decode};
use crate::domain::{Body, SourceError};

pub struct BodyText<'a> {
    /// Its links are relative to this.
    pub url: &'a Url,
    pub text: Cow<'a, str>,
    pub has_stray_bytes: bool,
    media: Option<Mime>,
    /// Parsed once, however many kinds look at it.
    json: OnceCell<Option<Value>>,
}

impl<'a> BodyText<'a> {
    /// Fails for a body that is blank, or is no text at all.
    pub fn of(body: &'a Body) -> Result<Self, SourceError> {
        let media: Option<Mime> = body.content_type.as_deref().and_then(|it| it.parse().ok());
        let declared = media.as_ref().and_then(charset::of_media);
        let decoded = decode(&body.bytes, declared.or_else(|| charset::of_document(&body.bytes)));
        check_is_text(&decoded, media.as_ref())?;
        let Decoded { text, has_stray_bytes } = decoded;
        if text.trim().is_empty() {
            return Err(SourceError::unreadable(t!("The answer is blank.")));
        }
        Ok(Self { url: &body.url, text, has_stray_bytes, media, json: OnceCell::new() })
    }

    /// As the server labelled it, such as `text/html`, or else empty.
    pub fn media_type(&self) -> &str {
        self.media.as_ref().map_or("", Mime::essence_str)
    }

    /// The JSON that the source is meant to be.
    pub fn json(&self) -> Result<Value, SourceError> {
        serde_json::from_str(&self.text).map_err(|cause| match cause {
            _ if html::is_html(&self.text) => html::in_place_of("JSON", &self.text),
            _ if cause.is_eof() => SourceError::unreadable(t!("The JSON is cut off.")),
            _ if cause.to_string().starts_with("recursion limit") => {
                SourceError::unreadable(t!("The JSON is nested more than 128 deep."))
            }
            _ => SourceError::Unreadable(t!(
                "The answer is not valid JSON: see line {}, column {}.",
                cause.line(),
                cause.column()
            )),
        })
    }

    /// The JSON object or list that the body is, if it is one.
    pub fn as_json(&self) -> Option<&Value> {
        let may_be = || self.opens_with("{") || self.opens_with("[");
        self.json.get_or_init(|| may_be().then(|| self.json().ok()).flatten()).as_ref()
    }

    /// Whether it is JSON, whole or broken. Plain text may open with a bracket too.
    pub fn is_meant_as_json(&self) -> bool {
        let is_labelled = self.media_type().ends_with("json");
        self.opens_with("{") || (self.opens_with("[") && (is_labelled || self.as_json().is_some()))
    }

    pub fn opens_with(&self, opening: &str) -> bool {
        self.text.trim_start().starts_with(opening)
    }

    /// Why no kind takes it. Any text is a page or XML, unless it is meant as JSON.
    pub fn why_unknown(&self) -> SourceError {
        match self.json() {
            Err(broken) if self.is_meant_as_json() => broken,
            _ => SourceError::unreadable(t!("The answer is not a page, a feed or data.")),
        }
    }
}

/// Random bytes lose about two characters in five, and text with stray bytes hardly any.
fn is_mostly_lost(text: &str) -> bool {
    text.matches(char::REPLACEMENT_CHARACTER).count() * 3 > text.chars().count()
}

/// A text may have a few control characters, or be padded with NULs. Data has them all over.
fn is_full_of_controls(text: &str) -> bool {
    let text = text.trim_end_matches('\0');
    text.matches(|c: char| c.is_control() && !c.is_whitespace()).count() * 20 >= text.len()
}

/// Any bytes can be decoded, so an image or a PDF has to be told by other signs. A label alone is
/// not enough, because servers put all sorts of labels on text.
fn check_is_text(decoded: &Decoded, media: Option<&Mime>) -> Result<(), SourceError> {
    let other_media = media.map(Mime::essence_str).filter(|media| !is_for_text(media));
    let names_a_format = other_media.is_some_and(|media| !media.ends_with("/octet-stream"));
    let is_binary = (decoded.text.contains('\0')
        && (names_a_format || is_full_of_controls(&decoded.text)))
        || decoded.text.starts_with("%PDF-")
        || (decoded.has_stray_bytes && (names_a_format || is_mostly_lost(&decoded.text)));
    match other_media {
        _ if !is_binary => Ok(()),
        Some(media) => Err(SourceError::Unreadable(t!(
            "The answer is {media}, not a page, a feed or JSON.",
            media
        ))),
        None => Err(SourceError::unreadable(t!(
            "The answer is not text in the encoding that it declares or, if it declares none, in UTF-8."
        ))),
    }
}
