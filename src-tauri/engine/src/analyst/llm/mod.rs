//! The `llm` analyst. The rules have found what changed; a language model says what that means.
//!
//! The model is shown findings and answers with ids and quotes, each of which is checked here. What
//! its answers may then do to a level or to the ledger is for `triage` and `ledger` to say.

mod answer;
mod lookup;
mod orders;
mod question;
mod report;
mod review;
mod session;

pub use report::report;
pub use review::{Review, is_open, review};
pub use session::{Halt, Session};
