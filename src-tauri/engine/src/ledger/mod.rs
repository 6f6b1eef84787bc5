//! A watch's claims. Neither a claim nor its evidence is ever overwritten, only ended.

mod background;
mod claims;
mod corrections;
mod export;
mod holds;
mod overlay;
mod passage;
pub mod query;
mod record;
mod refile;

pub use background::background;
pub use corrections::{record_corrections, restore};
pub use export::markdown;
pub use holds::still_holding;
pub use passage::Passage;
pub use record::{foresee, record};
pub use refile::refile;
