//! The engine on real files and a real database, with a clock that the test moves.

#![allow(clippy::unwrap_used, reason = "a panic is how a test fails")]

#[path = "../../../../tests/support/site.rs"]
mod site;

mod clock_changes;
mod dates;
mod days;
mod decisions;
mod exactly_once;
mod faults;
mod later;
mod ledger;
mod urgency;
mod web;
mod world;
mod year;
