//! The engine's answers, laid out for people.

mod actions;
mod answers;
mod ask;
mod dates;
mod doctor;
mod effect;
mod inbox;
mod ledger;
mod marks;
mod runs;
mod silence;
mod sources;
mod watches;

pub use actions::{actions, audit, permission};
pub use answers::answers;
pub use ask::reply;
pub use dates::dates;
pub use doctor::checks;
pub use effect::effect;
pub use inbox::{entry, inbox, why};
pub use ledger::{claims, conflicts, history};
pub use marks::{mark, marks};
pub use runs::{progress, runs};
pub use silence::{place, silence};
pub use sources::{imported, preview, topic};
pub use watches::{model, settings, spend, status, watches};
