//! The engine on real files and a real database, with a clock that the test moves.

#![allow(clippy::unwrap_used, reason = "a panic is how a test fails")]

mod days;
mod exactly_once;
mod world;
mod year;
