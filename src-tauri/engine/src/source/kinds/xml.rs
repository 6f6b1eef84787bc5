//! XML that is neither a feed nor a page, such as a sitemap or a price list, read as records.

use crate::domain::{Body, FilterGroup, SourceError, Web};
use crate::source::web::{BodyText, html, xml};
use crate::source::{About, Fit, Reading, Source, records};
use crate::text::{Margin, Region};

pub struct Xml;

impl Source for Xml {
    fn about(&self) -> About {
        About {
            filters: &[FilterGroup::Records],
            accept: "application/xml, text/xml, */*;q=0.8",
            ..About::new("xml", "XML")
        }
    }

    fn is_in(&self, body: &BodyText) -> Fit {
        let is_labelled = ["application/xml", "text/xml"].contains(&body.media_type());
        let is_xml = body.opens_with("<?xml") || (is_labelled && body.opens_with("<"));
        Fit::Exact.when(is_xml && !html::is_html(&body.text))
    }

    fn read(&self, body: &Body, web: &Web) -> Result<Reading, SourceError> {
        let body = &BodyText::of(body)?;
        if html::is_html(&body.text) {
            return Err(html::in_place_of("XML", &body.text));
        }
        let root = xml::whole_root(&body.text)
            .map_err(|fault| SourceError::Unreadable(t!("The XML {fault}.", fault)))?;
        let (json, comments) = records::from_xml(root);
        let mut outermost = json.as_object().into_iter().flatten();
        if let Some((_, error)) = outermost.find(|(name, _)| name.eq_ignore_ascii_case("error")) {
            return Err(records::error_instead(error));
        }
        let mut reading = records::read(json, web)?;
        let comments = comments.into_iter().map(|it| Margin::new(Region::Markup, "<!-- -->", it));
        reading.surroundings.extend(comments);
        Ok(reading)
    }
}
