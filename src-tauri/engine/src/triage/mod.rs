//! How much a brief matters, and then how it reaches the user. Both are pure functions.

mod delivery;
mod intent;
mod keyword;
mod level;
mod routine;

pub use delivery::{Attention, route};
pub use intent::Intent;
pub use keyword::keywords_for;
pub use level::{grade, overall, weigh};
