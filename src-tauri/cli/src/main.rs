//! The command line and headless daemon: arguments in, one call to the engine, output out.

#[macro_use(t)]
extern crate tidings_engine;

mod args;
mod commands;
mod help;
mod mcp;
mod output;
mod show;

use std::process::ExitCode;

use tidings_engine::api::{ErrorCode, run_if_worker};

use crate::args::{Cli, Command};
use crate::output::Output;

#[derive(Clone, Copy)]
enum Exit {
    Done = 0,
    Error = 1,
    Usage = 2,
    Unseen = 3,
}

fn main() -> ExitCode {
    run_if_worker();
    run(help::parse())
}

#[tokio::main(flavor = "current_thread")]
async fn run(Cli { data_dir, json, command }: Cli) -> ExitCode {
    // An MCP client would take an error in JSON for a message.
    let output = Output { json: json && !matches!(command, Command::Mcp { .. }) };
    let exit =
        commands::execute(data_dir.as_deref(), command, output).await.unwrap_or_else(|error| {
            output.error(&error);
            match error.code() {
                ErrorCode::Invalid => Exit::Usage,
                ErrorCode::Unseen => Exit::Unseen,
                _ => Exit::Error,
            }
        });
    ExitCode::from(exit as u8)
}
