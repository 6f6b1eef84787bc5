//! A watch's claims. Neither a claim nor its evidence is ever overwritten, only ended.

mod claims;
pub mod conflicts;
mod corrections;
mod export;
mod hindsight;
mod holds;
mod overlay;
mod passage;
pub mod query;
mod record;
mod refile;
pub mod reversal;
mod rulings;
mod succession;

pub use conflicts::keep_new_conflicts;
pub use corrections::record_corrections;
pub use export::markdown;
pub use hindsight::add_hindsight;
pub use holds::{Doubts, still_holding};
pub use passage::Passage;
pub use record::{foresee, record};
pub use refile::refile;
pub use succession::{is_overturned, standing_corrector};
