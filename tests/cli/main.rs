//! Drives the real `tidings` binary on real files.

#![allow(clippy::unwrap_used, reason = "a panic is how a test fails")]

#[path = "../support/mod.rs"]
mod support;

mod across;
mod actions;
mod answers;
mod ask;
mod attention;
mod cases;
mod conflicts;
mod corrections;
#[cfg(unix)]
mod crashes;
#[cfg(unix)]
mod daemon;
mod dates;
mod documents;
mod dry_run;
mod edits;
mod embedding;
mod folder;
mod formats;
mod identity;
mod install;
mod intent;
mod language;
mod ledger;
mod llm;
#[cfg(target_os = "linux")]
mod mail;
mod marks;
mod mcp;
#[cfg(unix)]
mod model;
mod recovery;
mod reversals;
#[cfg(unix)]
mod settle;
mod silence;
mod story;
mod telling;
mod transfer;
mod usage;
mod web;
