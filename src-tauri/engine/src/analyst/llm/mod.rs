//! The `llm` analyst. The rules have found what changed; a language model says what that means.
//!
//! The model is shown findings and answers with ids and quotes, each of which is checked here. What
//! its answers may then do to a level or to the ledger is for `triage` and `ledger` to say.

mod answer;
mod conclusion;
mod connection;
mod lookup;
mod orders;
mod proposal;
mod question;
mod reply;
mod review;
mod session;

pub use conclusion::conclude;
pub use connection::test_connection;
pub use proposal::propose;
pub use review::{Review, is_open, review};
pub use session::{Halt, Session};

use super::{Analyst, Case, Matter, Verdicts};
use crate::base::Result;

impl Analyst for Session {
    fn works_here(&self) -> bool {
        false
    }

    /// The model is shown the findings that the earlier verdicts would lead to.
    fn judge(&self, case: &Case, earlier: Verdicts) -> Result<Verdicts> {
        let Case { cx, watch, matter } = case;
        let (findings, newest) =
            cx.store().read(|db| Ok((earlier.foreseen(db, case)?, db.newest_claim()?)))?;
        let queued = match matter {
            Matter::Changes([first, ..]) => cx.store().read(|db| db.queued_at(first.id))?,
            _ => None,
        };
        let review = review(self, watch.id, &findings, newest, queued.unwrap_or(cx.clock().now()))?;
        Ok(Verdicts { is_final: review.failure.is_none(), review, ..earlier })
    }
}
