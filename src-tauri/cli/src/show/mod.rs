//! The engine's answers, laid out for people.

mod inbox;
mod ledger;
mod runs;
mod sources;
mod watches;

pub use inbox::{decision, entry, inbox, why};
pub use ledger::{claims, history};
pub use runs::{past_runs, progress, runs};
pub use sources::{imported, preview};
pub use watches::{agency, model, settings, spend, status, watches};
