//! What is put together from several layers for the user to read.

pub mod assistant;
mod doctor;
mod entry;
mod export;
mod screen;

pub use doctor::{Check, CheckState, doctor};
pub use entry::{EntryView, entry};
pub use export::{Export, export};
pub use screen::screened;
