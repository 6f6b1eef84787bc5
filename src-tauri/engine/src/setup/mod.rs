//! What the user sets up, and how it stands: watches, sources, actions, settings and models.

pub mod actions;
pub mod effect;
pub mod feeds;
pub mod marks;
pub mod model;
pub mod places;
pub mod preview;
pub mod proposals;
pub mod secrets;
pub mod settings;
pub mod sources;
pub mod status;
pub mod topic;
pub mod transfer;
pub mod watches;
