//! Everything that Tidings does. The command line and the tray app both call [`api`].
//!
//! The modules are layers, listed here from the bottom up, and each imports only from those before
//! it. `run` is the place to start reading.

#[macro_use]
mod base;

mod text;

mod domain;

mod store;

mod llm;
mod model;
mod source;
mod target;

mod context;

mod ledger;
mod scan;
mod triage;

mod analyst;
mod answer;

mod inbox;

mod action;

mod run;

mod schedule;

mod setup;

mod view;

pub mod api;

// For the tray app's own words.
pub use base::language;
