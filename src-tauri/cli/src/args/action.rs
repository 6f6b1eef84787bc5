use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand};
use tidings_engine::api::{Agency, Level, Permission, TargetKind, target_kinds};

use super::one_of;

#[derive(Subcommand)]
pub enum ActionCommand {
    /// Follow the watch's briefs with a file, a message or an issue. Given again, replaces the options
    Add {
        watch: String,
        #[command(flatten)]
        target: TargetArgs,
        #[command(flatten)]
        permission: PermissionOptions,
    },
    /// Step an action up or down. What is not given stays
    Edit {
        watch: String,
        /// As it was given, or its id
        target: String,
        #[command(flatten)]
        permission: PermissionOptions,
    },
    /// List the actions, and where entries are forwarded to
    List,
    /// Send a test message
    Test {
        watch: String,
        target: String,
        /// Send nothing, and print what the latest brief would send
        #[arg(long)]
        dry_run: bool,
    },
    /// Remove an action, and cancel what it has queued
    Remove { watch: String, target: String },
}

#[derive(Subcommand)]
pub enum ForwardCommand {
    /// Copy notices, alerts and digests to a mailbox, a chat or a webhook
    Add(TargetArgs),
    /// Send a test message
    Test {
        /// As it was given, or its id in `tidings action list`
        target: String,
        #[arg(long)]
        dry_run: bool,
    },
    /// Stop forwarding to a target
    Remove { target: String },
}

#[derive(Args)]
pub struct TargetArgs {
    /// A webhook's or an ntfy topic's URL, smtps://ACCOUNT@SERVER or, for an action, a folder or
    /// https://github.com/OWNER/REPO. - reads it in
    pub target: String,
    /// Take the target as this kind, and do not recognise it
    #[arg(long, value_parser = target_kind())]
    pub kind: Option<TargetKind>,
    /// The token, password or signing secret, for a kind that takes one. - reads it in
    #[arg(long)]
    pub token: Option<String>,
}

/// Takes the name of any of the engine's kinds of target. The help says what each one's token is.
fn target_kind() -> impl TypedValueParser<Value = TargetKind> {
    let values = target_kinds().into_iter().map(|kind| {
        let token = kind.token.map(|token| format!(". --token is {token}")).unwrap_or_default();
        PossibleValue::new(kind.name).help(format!("{}{token}", kind.label))
    });
    PossibleValuesParser::new(values).map(|name| TargetKind::from(name.as_str()))
}

#[derive(Args)]
pub struct PermissionOptions {
    /// How far it may go alone: not at all, as far as a draft, or all the way. At first, notify
    #[arg(long, value_parser = one_of::<Agency>())]
    agency: Option<Agency>,
    /// The briefs that trigger it. At first, both
    #[arg(long, value_delimiter = ',', value_parser = PossibleValuesParser::new(["major", "minor"]).try_map(|it| it.parse::<Level>()))]
    levels: Option<Vec<Level>>,
    /// At act, send without an approval even what cannot be undone
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    waive_approval: Option<bool>,
}

impl PermissionOptions {
    pub fn apply_to(self, mut permission: Permission) -> Permission {
        permission.agency = self.agency.unwrap_or(permission.agency);
        permission.levels = self.levels.unwrap_or(permission.levels);
        permission.waive_approval = self.waive_approval.unwrap_or(permission.waive_approval);
        permission
    }
}

#[derive(Args)]
pub struct ApproveArgs {
    #[arg(value_parser = super::figure::<i64>)]
    pub id: i64,
    /// Send this file's text in place of the draft's
    #[arg(long, value_name = "FILE")]
    pub text: Option<PathBuf>,
    /// Send it under this title
    #[arg(long)]
    pub title: Option<String>,
    /// Although claims in it have been corrected since
    #[arg(long)]
    pub even_if_stale: bool,
    /// Although the last attempt may have arrived
    #[arg(long)]
    pub resend: bool,
}
