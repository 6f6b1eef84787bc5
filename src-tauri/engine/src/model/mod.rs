//! The on-device entailment model: getting it, and asking it.
//!
//! It runs in a child process that lives for one batch of questions. The tray stays small, and a
//! model that crashes or runs out of memory takes nothing with it.

mod child;
mod deberta;
pub mod install;
mod weights;
mod worker;

use serde::{Deserialize, Serialize};

pub use child::ask;
pub use worker::run_if_model_worker;

/// Given the premise, is the hypothesis true?
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Question {
    pub premise: String,
    pub hypothesis: String,
}

/// Probabilities. What they leave is the chance that the premise does not say.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Answer {
    pub entails: f32,
    pub contradicts: f32,
}
