//! Everything that Tidings does. The command line and the tray app both call [`api`], which is the
//! only public module. `run.rs` is the place to start reading.

pub mod api;

mod action;
mod brief;
mod clock;
mod error;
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
