//! RSS, RDF, Atom and JSON Feed: a window of entries. Which entry is which is for `scan` to say.
//!
//! Each format is first read into plain fields, of which none is left out. An entry's content is
//! then taken from those, and all the others are its margins.

mod attachment;
mod date;
mod entry;
mod field;
mod json;
mod markup;
mod prose;
mod xml;

use self::field::Fields;
use crate::domain::{Body, FilterGroup, Filters, SourceError, Web};
use crate::source::web::filters::ignored;
use crate::source::web::{BodyText, html};
use crate::source::{About, Fit, Listing, Reading, Source, kinds};
use crate::text::{Margin, Region};

pub(super) use json::margins as json_margins;

pub struct Feed;

impl Source for Feed {
    fn about(&self) -> About {
        About {
            filters: &[FilterGroup::Patterns],
            accept: "application/atom+xml, application/rss+xml, application/feed+json, */*;q=0.8",
            may_flip: true,
            ..About::new("feed", t!("Feed"))
        }
    }

    fn is_in(&self, body: &BodyText) -> Fit {
        Fit::Exact.when(parse(body).is_some())
    }

    fn read(&self, body: &Body, web: &Web) -> Result<Reading, SourceError> {
        read(&BodyText::of(body)?, &web.filters)
    }
}

/// All that a feed says, in any format.
#[derive(Default)]
struct Parsed {
    channel: Fields,
    entries: Vec<Fields>,
    /// What the server printed before and after the feed.
    around: [String; 2],
}

/// `None` for a body that is no feed, and an error for one that is not a whole feed.
fn parse(body: &BodyText) -> Option<Result<Parsed, SourceError>> {
    let parsed = json::parse(&body.text).or_else(|| xml::parse(&body.text))?;
    // A manual may show a feed as an example.
    let is_quoted = parsed.as_ref().is_ok_and(|it| it.around.iter().all(|it| it.contains("```")));
    (!is_quoted).then_some(parsed)
}

fn read(body: &BodyText, filters: &Filters) -> Result<Reading, SourceError> {
    let Some(parsed) = parse(body) else {
        // What is wrong with a body of no kind at all says more than that it is no feed.
        kinds::by_text(body)?;
        return Err(html::in_place_of(t!("a feed"), &body.text));
    };
    let (Parsed { channel, entries, around }, ignored) = (parsed?, ignored(filters)?);
    let base = channel.base(body.url);
    let items = entries.into_iter().map(|fields| entry::item(fields, &base, &ignored));
    let listing = Listing { items: items.collect::<Result<_, _>>()?, ..Listing::default() };
    let title = channel.named(&["title"]).map(|it| prose::line(it, &[])).transpose()?;
    let mut surroundings = channel.into_margins(&ignored)?;
    let junk = around.iter().flat_map(|it| it.lines()).filter(|line| !line.trim().is_empty());
    surroundings.extend(junk.map(|line| Margin::new(Region::Markup, "around the feed", line)));
    Ok(Reading { listing, surroundings, title: title.unwrap_or_default().text, ..<_>::default() })
}

#[cfg(test)]
mod tests;
