//! A PDF, a word processor's document, a sheet or another file that has a reader, at an address.

use crate::base::http::{Http, Intake};
use crate::domain::{Body, Shape, SourceError, Web};
use crate::source::kind::ANYTHING;
use crate::source::readers::{self, Reader};
use crate::source::web::{BodyText, Request, html};
use crate::source::{About, Fetching, Fit, Item, Listing, Reading, Source};

pub struct Document;

impl Source for Document {
    fn about(&self) -> About {
        About { may_flip: true, ..About::new("document", t!("Document")) }
    }

    fn is_in_file(&self, body: &Body) -> Fit {
        Fit::Exact.when(reader(body).is_some() && page_in(body).is_none())
    }

    fn fetch<'a>(&self, request: &'a Request, http: &'a Http) -> Fetching<'a> {
        Box::pin(request.download_as(http, ANYTHING, Intake::File))
    }

    fn read(&self, body: &Body, web: &Web) -> Result<Reading, SourceError> {
        if let Some(page) = page_in(body) {
            return Err(html::in_place_of(t!("the document"), &page.text));
        }
        let reader = reader(body).or_else(|| readers::at(web.url.split(['?', '#']).next()?));
        let reader = reader.ok_or_else(|| {
            SourceError::unreadable(t!(
                "The answer is not a document of a format that Tidings reads."
            ))
        })?;
        // Text is in the encoding that its server declares.
        let text = (!reader.is_packed()).then(|| BodyText::of(body)).transpose()?;
        let bytes = text.as_ref().map_or(&body.bytes[..], |it| it.text.as_bytes());
        let document = readers::read(reader, bytes).map_err(SourceError::unreadable)?;
        let shape = Shape { characters: document.text.chars().count(), ..Shape::default() };
        let (key, link) = (web.url.clone(), Some(web.url.clone()));
        let items = vec![Item { key, link, document: Some(document), ..Item::default() }];
        let listing = Listing { items, complete: true, ..Listing::default() };
        Ok(Reading { listing, shape, ..Reading::default() })
    }
}

/// Content counts before the label, and that before the name.
fn reader(body: &Body) -> Option<&'static dyn Reader> {
    let all = || readers::REGISTERED.iter().copied();
    all()
        .find(|it| it.is_in(&body.bytes))
        .or_else(|| all().find(|it| it.media_types().contains(&body.media_type().as_str())))
        .or_else(|| readers::at(body.url.path()))
}

/// A server may answer with a page of its own, whatever was asked for.
fn page_in(body: &Body) -> Option<BodyText<'_>> {
    let may_be = !readers::REGISTERED.iter().any(|it| it.is_in(&body.bytes));
    may_be.then(|| BodyText::of(body).ok()).flatten().filter(|it| html::is_html(&it.text))
}
