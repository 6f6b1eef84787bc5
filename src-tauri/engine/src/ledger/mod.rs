//! A watch's claims. Neither a claim nor its evidence is ever overwritten, only ended.

mod export;
mod holds;
mod passage;
pub mod query;
mod record;

pub use export::markdown;
pub use holds::still_holding;
pub use passage::Passage;
pub use record::record;
