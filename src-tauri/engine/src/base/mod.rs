//! What any program needs, and what knows nothing of watches.

#[macro_use]
pub mod language;
#[macro_use]
mod register;

pub mod child;
mod clock;
mod decode;
pub mod desktop;
mod error;
pub mod file;
mod hash;
pub mod http;
mod id;
mod keychain;
mod lock;
mod secret;
pub mod signal;

pub use clock::{Clock, Later, Time, latest_end, lies_ahead};
pub use decode::{Decoded, decode};
pub use error::{Error, ErrorCode, Result, in_our_words, privacy_remedy};
pub use hash::short_hash;
pub use id::{
    ActionId, BriefId, CallId, ChangeId, ClaimId, ConflictId, DateId, DraftId, EntryId, EvidenceId,
    ItemId, PlaceId, QuestionId, RunId, SetAsideId, SourceId, VersionId, WatchId,
};
pub use language::{Catalogue, Language, count};
pub use lock::{Guarded, Lock};
pub use secret::Secret;
