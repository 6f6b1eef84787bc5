//! How far a folder of mail has been read.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use crate::base::Time;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MailCursor {
    /// The folder's UIDVALIDITY. With another, `last` means nothing.
    pub validity: u32,
    /// The highest UID that has been gone through.
    pub last: u32,
    pub looked_on: NaiveDate,
    /// If the baseline had to leave mail out: the date of the oldest message that it took.
    pub begins_at: Option<Time>,
}

impl MailCursor {
    pub fn at(validity: u32, last: u32, now: Time) -> Self {
        Self { validity, last, looked_on: now.date_naive(), begins_at: None }
    }
}
