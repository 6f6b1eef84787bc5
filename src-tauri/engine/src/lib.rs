//! Everything that Tidings does. The command line and the tray app both call [`api`], which is the
//! only public module. `run` is the place to start reading.

// For the tray app's own words. It is no part of the API, and may change.
#[doc(hidden)]
#[macro_use]
pub mod language;

pub mod api;

mod action;
mod brief;
mod clock;
mod desktop;
mod error;
mod file;
mod http;
mod id;
mod inbox;
mod ledger;
mod llm;
mod lock;
mod model;
mod research;
mod researcher;
mod run;
mod scan;
mod schedule;
mod secret;
mod settings;
mod source;
mod store;
mod text;
mod triage;
mod watch;
