//! Why a file cannot be read. It is never taken for an empty one.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::apart::{MEMORY_LIMIT, TIME_LIMIT};
use super::{TEXT_LIMIT, grid};

/// A worker does not know the user's language, so it names the cause and its parent words it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unreadable {
    Locked,
    Scanned,
    /// A PDF whose fonts draw letters without saying which.
    Unspelled,
    Damaged,
    Empty,
    Encoding,
    Syntax {
        format: String,
        line: usize,
    },
    OpenQuote {
        line: usize,
    },
    TooMuchText,
    TooManyCells,
    TooMuchMemory,
    TooSlow,
    Crashed,
    /// The worker could not be started.
    NoWorker(String),
    /// In the user's language already.
    Other(String),
}

impl Unreadable {
    /// Whether the same bytes are sure to fail again.
    pub fn is_lasting(&self) -> bool {
        !matches!(self, Self::NoWorker(_))
    }
}

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&match self {
            Self::Locked => t!("It is locked with a password. Save a copy without one.").into(),
            Self::Scanned => {
                t!("It is a scan or a picture, with no text in it. Run it through text recognition (OCR).").into()
            }
            Self::Unspelled => {
                t!("Its fonts do not say which letters they draw. Run it through text recognition (OCR).").into()
            }
            Self::Damaged => {
                t!("It is damaged or cut off, or is not the kind of file that its name says.").into()
            }
            Self::Empty => t!("It is empty. Save or export it again.").into(),
            Self::Encoding => {
                t!("It is neither UTF-8 nor UTF-16 with a byte order mark. Save it as UTF-8.").into()
            }
            Self::Syntax { format, line } => t!("It is not valid {format}: see line {line}.", format, line),
            Self::OpenQuote { line } => {
                t!("A quotation mark in line {line} is never closed, so its rows cannot be told apart.", line)
            }
            Self::TooMuchText => t!("It has more than {} MiB of text. Split it.", TEXT_LIMIT >> 20),
            Self::TooManyCells => t!("It has more than {} cells. Split it.", grid::CELL_LIMIT),
            Self::TooMuchMemory => {
                t!("It unpacks to more than fits in the limit of {} MiB of memory.", MEMORY_LIMIT >> 20)
            }
            Self::TooSlow => t!("Reading it took longer than the limit of {} seconds.", TIME_LIMIT.as_secs()),
            Self::Crashed => t!("Its reader crashed. The file may be damaged.").into(),
            Self::NoWorker(cause) => t!("Its reader could not be started: {cause}.", cause),
            Self::Other(cause) => cause.clone(),
        })
    }
}
