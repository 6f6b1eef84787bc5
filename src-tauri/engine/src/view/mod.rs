//! What is put together from several layers for the user to read.

mod doctor;
mod entry;
mod export;

pub use doctor::{Check, CheckState, doctor};
pub use entry::{EntryView, entry};
pub use export::{Export, export};
