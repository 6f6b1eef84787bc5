//! What the ledger says in reply to a question, and which dates in it are coming.

pub mod ask;
pub mod dates;
pub mod find;

pub mod standing;
