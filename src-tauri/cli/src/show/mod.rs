//! The engine's answers, laid out for people.

mod actions;
mod doctor;
mod inbox;
mod ledger;
mod runs;
mod silence;
mod sources;
mod watches;

pub use actions::{actions, audit, permission};
pub use doctor::checks;
pub use inbox::{entry, inbox, why};
pub use ledger::{claims, history};
pub use runs::{progress, runs};
pub use silence::{place, silence};
pub use sources::{imported, preview};
pub use watches::{model, settings, spend, status, watches};
