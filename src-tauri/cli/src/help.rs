//! The help in the user's language. Its English is the doc comments in `args`.

use std::path::PathBuf;

use clap::builder::StyledStr;
use clap::{Arg, Command, CommandFactory, Parser};
use tidings_engine::api::follow_language;
use tidings_engine::language::translate;

use crate::args::Cli;

/// Only a command line that asks for help or is wrong pays for looking the language up.
pub fn parse() -> Cli {
    Cli::try_parse().unwrap_or_else(|english| {
        follow_language(data_dir().as_deref());
        let mut command = Cli::command().after_help(t!(
            "Start with:  tidings watch add vendors ~/notes/vendors && tidings run\n\nExit status: 0 done, 1 error, 2 usage, 3 a source was unseen"
        ));
        command.build();
        translated(command).try_get_matches().err().unwrap_or(english).exit()
    })
}

/// The parser has given up before it would say.
fn data_dir() -> Option<PathBuf> {
    let mut args = std::env::args_os();
    while let Some(arg) = args.next() {
        match arg.to_str().and_then(|it| it.strip_prefix("--data-dir")) {
            Some("") => return args.next().map(PathBuf::from),
            Some(rest) => return rest.strip_prefix('=').map(PathBuf::from),
            None => {}
        }
    }
    std::env::var_os("TIDINGS_DATA_DIR").map(PathBuf::from)
}

fn translated(mut command: Command) -> Command {
    for subcommand in command.get_subcommands_mut() {
        *subcommand = translated(std::mem::take(subcommand));
    }
    let about = match command.get_name() {
        "help" => t!("Print this message or the help of the given subcommand(s)").into(),
        _ => text(command.get_about()),
    };
    let usage = command.get_styles().get_usage();
    let template = format!(
        "{{about}}\n\n{usage}{}{usage:#} {{usage}}\n\n{{all-args}}{{after-help}}",
        t!("Usage:")
    );
    command
        .about(about)
        .help_template(template)
        .subcommand_help_heading(t!("Commands"))
        .mut_args(argument)
}

fn argument(arg: Arg) -> Arg {
    let heading = match arg.get_help_heading() {
        Some("Folders") => t!("Folders"),
        Some("Pages") => t!("Pages"),
        Some("Mail") => t!("Mail"),
        Some("JSON") => "JSON",
        _ if arg.is_positional() => t!("Arguments"),
        _ => t!("Options"),
    };
    let arg = match arg.get_id().as_str() {
        "help" => arg.help(t!("Print help")).long_help(None::<&str>),
        "version" => arg.help(t!("Print version")),
        _ => {
            let help = text(arg.get_help());
            arg.help(help)
        }
    };
    // Under a heading of its own, an argument would be sorted by its name.
    let order = arg.get_index().unwrap_or(arg.get_display_order());
    arg.help_heading(heading).display_order(order)
}

fn text(english: Option<&StyledStr>) -> String {
    english.map_or(String::new(), |it| translate(&it.to_string()).to_owned())
}
