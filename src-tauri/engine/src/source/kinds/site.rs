//! A whole site: an item for each page under an address. The crawl finds and fetches them.

use super::page::Page;
use crate::domain::{Body, FilterGroup, Filters, SourceError, Web};
use crate::source::{About, Reading, Source};

pub struct Site;

impl Source for Site {
    fn about(&self) -> About {
        About {
            filters: &[FilterGroup::Selectors, FilterGroup::Patterns],
            accept: Page.about().accept,
            can_move: false,
            is_crawled: true,
            ..About::new("site", t!("Whole site"))
        }
    }

    /// One of its pages, which is known by its own address.
    fn read(&self, body: &Body, web: &Web) -> Result<Reading, SourceError> {
        let filters = Filters { split: None, ..web.filters.clone() };
        Page.read(body, &Web { url: body.url.to_string(), filters, ..Web::default() })
    }
}
