//! Drives the real tray app in a virtual desktop with a real tray and notification daemon.

#![cfg(target_os = "linux")]
#![allow(clippy::unwrap_used, reason = "a panic is how a test fails")]

#[path = "../support/mod.rs"]
mod support;

mod actions;
mod ask;
mod conflicts;
mod dates;
mod desktop;
mod example;
mod flows;
mod gestures;
mod inbox;
mod keeping;
mod proposals;
mod research;
mod set_aside;
mod sources;
mod topic;
mod tray;
mod truth;
mod unsaved;
mod window;
