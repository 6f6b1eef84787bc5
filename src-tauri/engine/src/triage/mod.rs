//! How much a brief matters, and then how it reaches the user. Nothing here writes.

mod background;
mod delivery;
mod delta;
mod intent;
mod judged;
mod keyword;
mod level;
mod marks;
mod untold;
mod weight;

pub use background::background;
pub use delivery::{Attention, route};
pub use intent::Intent;
pub use judged::regrade;
pub use keyword::mentioned;
pub use level::{Grader, Meanings, judged, overall};
pub use untold::untold;
