//! Turns changes into verdicts.

mod choice;
pub mod llm;
mod on_device;
pub mod rules;

pub use choice::{OnDevice, Setup};
