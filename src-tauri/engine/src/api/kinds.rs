//! The kinds of target. The command line lists them before it has opened an engine.

use crate::target::{self, AboutTarget};

/// In the order in which they are offered, with their labels in the user's language.
pub fn target_kinds() -> Vec<AboutTarget> {
    target::REGISTERED.iter().map(|target| target.about()).collect()
}
