//! Turns changes into verdicts.

mod choice;
#[cfg(test)]
mod fuzz;
pub mod llm;
mod on_device;
pub mod rules;

pub use choice::{OnDevice, Setup};
