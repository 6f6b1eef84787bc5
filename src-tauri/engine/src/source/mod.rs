//! Things that list items. A source never touches the store and draws no conclusions.
//!
//! A kind of source is a file in `kinds`, and a format of file is one in `readers`.

pub mod folder;
mod kind;
pub mod kinds;
mod listing;
pub mod opml;
pub mod readers;
mod recognise;
mod records;
pub mod web;

pub use kind::{About, Fetching, Fit, Source};
pub use listing::{Item, Listing, Reading, RecordList};
pub use recognise::{Recognised, goes_on_as, lacks_a_secret, recognise};
