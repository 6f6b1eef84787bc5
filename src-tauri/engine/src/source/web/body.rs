//! An answer's bytes, the text that they are, and the kind of source that they look like.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
use reqwest::header::CONTENT_TYPE;
use serde_json::Value;

use super::{html, search, xml};
use crate::base::http::secrets::without_secrets;
use crate::base::http::{Response, link};
use crate::domain::{Body, SourceError, WebKind};

/// How far into a body its own declaration of an encoding is looked for.
const DECLARATION_LIMIT: usize = 8192;

impl From<Response> for Body {
    fn from(response: Response) -> Self {
        let shown = without_secrets(&link::clean(response.url.clone()));
        let content_type = response.header(CONTENT_TYPE).map(str::to_owned);
        Self { url: shown.parse().unwrap_or(response.url), content_type, bytes: response.bytes }
    }
}

impl Body {
    pub fn hash(&self) -> i64 {
        let bytes = blake3::hash(&self.bytes).to_hex();
        crate::base::short_hash([self.content_type.as_deref().unwrap_or_default(), &bytes])
    }

    pub(super) fn media_type(&self) -> Option<mime::Mime> {
        self.content_type.as_deref()?.parse().ok()
    }

    /// The text, if there is any.
    pub(super) fn text(&self) -> Result<Cow<'_, str>, SourceError> {
        let media = self.media_type();
        let label = media.as_ref().and_then(|media| media.get_param(mime::CHARSET));
        let text =
            decode(&self.bytes, label.map(|label| label.as_str())).filter(|it| !it.contains('\0'));
        match (text, media) {
            (Some(text), _) if text.trim().is_empty() => {
                Err(SourceError::unreadable(t!("The answer is blank.")))
            }
            (Some(text), _) if !text.starts_with("%PDF-") => Ok(text),
            (_, Some(media))
                if !["text", "xml", "json"].iter().any(|it| media.essence_str().contains(it)) =>
            {
                let media = media.essence_str();
                Err(SourceError::Unreadable(t!(
                    "The answer is {media}, not a page, a feed or JSON.",
                    media
                )))
            }
            _ => Err(SourceError::unreadable(t!(
                "The answer is not text in the encoding that it declares or, if it declares none, in UTF-8."
            ))),
        }
    }

    /// The JSON that the source is meant to be.
    pub(super) fn json(&self) -> Result<Value, SourceError> {
        let text = self.text()?;
        serde_json::from_str(&text).map_err(|cause| match cause {
            _ if html::is_html(&text) => html::in_place_of("JSON", &text),
            _ if cause.is_eof() => SourceError::unreadable(t!("The JSON is cut off.")),
            _ if cause.to_string().starts_with("recursion limit") => {
                SourceError::unreadable(t!("The JSON is nested more than 128 deep."))
            }
            _ => SourceError::Unreadable(t!("The answer is not valid JSON: {cause}.", cause)),
        })
    }

    /// By its content before its label, which servers often get wrong.
    pub(super) fn kind(&self) -> Result<WebKind, SourceError> {
        let text = self.text()?;
        let labelled =
            |ending| self.media_type().is_some_and(|it| it.essence_str().ends_with(ending));
        let (opening, is_html) = (text.trim_start(), html::is_html(&text));
        if xml::root(&text).is_some_and(|root| ["rss", "feed", "RDF"].contains(&root.as_str())) {
            Ok(WebKind::Feed)
        } else if opening.starts_with('{')
            || (opening.starts_with('[') && (labelled("json") || self.json().is_ok()))
        {
            let json = self.json()?;
            let is_feed = json["version"].as_str().is_some_and(|it| it.contains("jsonfeed.org"));
            Ok(match search::is_answer(&json) {
                _ if is_feed => WebKind::Feed,
                true => WebKind::Search,
                false => WebKind::Json,
            })
        } else if !is_html && opening.starts_with("<?xml") {
            Err(SourceError::unreadable(t!("The answer is XML, but neither a feed nor a page.")))
        } else if is_html && search::is_searxng_page(&self.url, &text) {
            Ok(WebKind::Search)
        } else {
            Ok(WebKind::Page)
        }
    }
}

/// By the byte order mark, then `label`, then the document's own declaration, and else as UTF-8.
/// `None` if the bytes are not in that encoding.
pub fn decode<'a>(bytes: &'a [u8], label: Option<&str>) -> Option<Cow<'a, str>> {
    let own = || {
        let head = String::from_utf8_lossy(&bytes[..bytes.len().min(DECLARATION_LIMIT)]);
        let label = xml::declared_encoding(&head).or_else(|| html::declared_encoding(&head))?;
        // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
        Encoding::for_label(label.as_bytes()).map(Encoding::output_encoding)
    };
    let declared = label.and_then(|label| Encoding::for_label(label.as_bytes())).or_else(own);
    let (text, _, malformed) = declared.unwrap_or(UTF_8).decode(bytes);
    // A stray byte is no reason to refuse a page, but one in every hundred characters is.
    let is_stray = || {
        declared.is_some()
            && text.matches('\u{fffd}').count() * 100
                < text.chars().filter(|c| !c.is_ascii()).count().max(200)
    };
    (!malformed || is_stray()).then_some(text)
}
