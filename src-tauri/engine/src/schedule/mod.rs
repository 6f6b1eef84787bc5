//! Keeps the schedule. [`tick`] does what is due once, and [`daemon`] for ever.

pub mod daemon;
mod events;
mod heartbeat;
pub mod pause;
pub mod tick;
