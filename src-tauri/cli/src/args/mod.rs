//! The command line. Scripts depend on these names: add more, rename and remove none.

mod action;
mod answers;
mod dates;
mod ledger;
mod source;

use std::path::PathBuf;
use std::str::FromStr;

use chrono::NaiveDate;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgGroup, Args, Parser, Subcommand};
use strum::VariantNames;
use tidings_engine::api::{AnalystKind, Channel, Policy, Schedule, WatchSpec, narrow};

pub use self::action::{ActionCommand, ApproveArgs, ForwardCommand, TargetArgs};
pub use self::answers::QuestionCommand;
pub use self::dates::{RemindersArgs, UpcomingArgs};
pub use self::ledger::{ClaimCommand, ConflictCommand};
pub use self::source::{OpmlCommand, SourceCommand, SourceOptions};

/// Keeps watch on what you care about, and tells you what changed and what that overturns.
#[derive(Parser)]
#[command(name = "tidings", version)]
pub struct Cli {
    /// Where Tidings keeps its data [default: the platform's data folder]
    #[arg(long, global = true, env = "TIDINGS_DATA_DIR", value_name = "DIR", display_order = 90)]
    pub data_dir: Option<PathBuf>,
    /// Print JSON for programs
    #[arg(long, global = true, display_order = 91)]
    pub json: bool,
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Add, list, edit and remove watches
    #[command(subcommand)]
    Watch(WatchCommand),
    /// Show what Tidings would see in a source, and save nothing
    Preview {
        /// A folder, a URL, imaps://ACCOUNT@SERVER/FOLDER or search:WORDS
        source: String,
        /// Every item, and all of each
        #[arg(long)]
        full: bool,
        #[command(flatten)]
        options: SourceOptions,
    },
    /// Add, edit and remove a watch's sources
    #[command(subcommand)]
    Source(SourceCommand),
    /// Exchange feeds with a feed reader
    #[command(subcommand)]
    Opml(OpmlCommand),
    /// Say what a watch may do with its briefs
    #[command(subcommand)]
    Action(ActionCommand),
    /// Copy what needs you to a webhook, for your phone
    #[command(subcommand)]
    Forward(ForwardCommand),
    /// Run one watch now, or all that are not paused
    Run { watch: Option<String> },
    /// Run a watch, checking all its claims against its sources as they are today
    Recalibrate { watch: String },
    /// Run a watch, then print its answers and keep them as an entry
    Report { watch: String },
    /// Add and remove a watch's questions
    #[command(subcommand)]
    Question(QuestionCommand),
    /// Print a watch's questions with their answers
    Answers {
        watch: String,
        /// Also print what each answer was before
        #[arg(long)]
        history: bool,
    },
    /// Show the language model's tokens by day and watch
    Spend {
        #[arg(long, default_value = "30", value_parser = figure::<u32>)]
        days: u32,
    },
    /// Do whatever is due, then exit
    Tick,
    /// Keep the schedule until stopped
    Daemon,
    /// Serve an assistant the Model Context Protocol on standard input and output
    Mcp {
        /// Let it read only this watch (repeatable) [default: all]
        #[arg(long = "watch", value_name = "WATCH")]
        watches: Vec<String>,
    },
    /// Pause one watch, or the whole schedule
    Pause { watch: Option<String> },
    /// End a pause
    Resume { watch: Option<String> },
    /// List the inbox's entries
    Inbox {
        #[arg(long, value_parser = one_of::<Channel>())]
        channel: Option<Channel>,
        #[arg(long)]
        watch: Option<String>,
        /// Only entries that have all these words
        #[arg(long, value_name = "WORDS")]
        search: Option<String>,
        /// Only pending decisions and the newest entries, this many in all
        #[arg(long, value_name = "N", value_parser = figure::<u32>)]
        limit: Option<u32>,
    },
    /// Print an entry and mark it read
    Show {
        #[arg(value_parser = figure::<i64>)]
        id: i64,
        /// Print it as Markdown
        #[arg(long)]
        markdown: bool,
    },
    /// Mark entries read
    #[command(group(ArgGroup::new("which").required(true)))]
    Read {
        #[arg(group = "which", value_name = "ID", value_parser = figure::<i64>)]
        ids: Vec<i64>,
        #[arg(long, group = "which")]
        all: bool,
    },
    /// Carry out a proposal or an approval
    Approve(ApproveArgs),
    /// Turn down a proposal or an approval
    Reject {
        #[arg(value_parser = figure::<i64>)]
        id: i64,
        /// Why, for the audit record
        #[arg(long, default_value = "", hide_default_value = true)]
        note: String,
    },
    /// Take back the action that an entry recorded
    Undo {
        #[arg(value_parser = figure::<i64>)]
        id: i64,
    },
    /// List every decision and action
    Audit {
        watch: Option<String>,
        /// Only the newest N
        #[arg(long, value_name = "N", value_parser = figure::<u32>)]
        limit: Option<u32>,
    },
    /// Explain why an entry was told, or what a watch's last runs did not tell and set aside
    #[command(group(ArgGroup::new("which").required(true)))]
    Why {
        /// An entry's id. For a watch, use --watch
        #[arg(group = "which", value_parser = entry_id)]
        id: Option<i64>,
        #[arg(long, group = "which")]
        watch: Option<String>,
        /// How many of the differences that were set aside to list for each reason
        #[arg(long, value_name = "N", default_value = "20", conflicts_with = "id", value_parser = figure::<u32>)]
        limit: u32,
    },
    /// Say that findings like this one are to interrupt, or to wait for the digest
    Mark {
        /// The finding's claim, from `tidings ledger`
        #[arg(value_parser = figure::<i64>)]
        claim: i64,
        #[arg(value_parser = ["important", "unimportant", "clear"])]
        mark: String,
    },
    /// List a watch's marks
    Marks { watch: String },
    /// Say that a place in a source matters, or that it does not
    #[command(subcommand)]
    Place(PlaceCommand),
    /// Make a digest of everything since the last one, and print it
    Digest {
        /// Print it as Markdown, with nothing folded
        #[arg(long)]
        markdown: bool,
    },
    /// Ask what the ledger knows, in plain words
    Ask {
        question: String,
        /// Only this watch [default: all]
        #[arg(long)]
        watch: Option<String>,
        /// What was known at the end of this day
        #[arg(long, value_name = "YYYY-MM-DD", value_parser = figure::<NaiveDate>)]
        on: Option<NaiveDate>,
        /// Have the language model conclude from the claims, if it is their watch's analyst
        #[arg(long)]
        conclude: bool,
    },
    /// List, search or export a watch's claims
    Ledger(LedgerArgs),
    /// Look into one claim
    #[command(subcommand)]
    Claim(ClaimCommand),
    /// List the claims of a watch that disagree
    Conflicts { watch: String },
    /// Settle a conflict, for good
    #[command(subcommand)]
    Conflict(ConflictCommand),
    /// List the dates that are coming, or export them as a calendar
    Upcoming(UpcomingArgs),
    /// Turn the reminders of one date on or off
    Reminders(RemindersArgs),
    /// Show the health of every watch and source
    Status {
        /// Exit with 1 if a watch is overdue or hangs, or its last run failed
        #[arg(long)]
        check: bool,
    },
    /// Set up the on-device models, or test the language model
    #[command(subcommand)]
    Model(ModelCommand),
    /// Show and change settings
    #[command(subcommand)]
    Config(ConfigCommand),
    /// Copy everything but secrets to a file. The app may keep running
    Backup { file: PathBuf },
    /// Replace everything with a backup. What was there is kept in the data folder
    Restore { file: PathBuf },
    /// Check the database, the model, the keychain, the tray and notifications
    Doctor,
    /// Print a completion script for your shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Subcommand)]
pub enum WatchCommand {
    /// Add a watch. Its first run takes the baseline
    Add {
        name: String,
        /// Folders, URLs, imaps://ACCOUNT@SERVER/FOLDER or search:WORDS. `tidings preview` shows what each gives
        #[arg(required = true, value_name = "SOURCE")]
        sources: Vec<String>,
        #[command(flatten)]
        options: WatchOptions,
        #[command(flatten)]
        reading: Box<SourceOptions>,
    },
    /// Find sources for a topic, and watch those that you tick
    Topic {
        /// What to watch, in a sentence
        topic: String,
        /// The watch's name [default: the sentence]
        #[arg(long)]
        name: Option<String>,
        /// Read the numbers to tick from standard input, also where that is no terminal
        #[arg(long, conflicts_with = "json")]
        tick: bool,
        #[command(flatten)]
        options: WatchOptions,
    },
    /// List the watches
    List,
    /// Change a watch. What is not given stays
    Edit {
        watch: String,
        /// A new name
        #[arg(long)]
        name: Option<String>,
        /// Save nothing. Show what the intent covers, and what would have interrupted in the last 30 days
        #[arg(long)]
        dry_run: bool,
        #[command(flatten)]
        options: WatchOptions,
    },
    /// Run a watch, accepting that a source which is suddenly empty or much smaller really is so
    Accept {
        watch: String,
        /// Needed if more than one source is in doubt
        #[arg(value_name = "SOURCE")]
        sources: Vec<String>,
    },
    /// Remove a watch with its ledger and entries
    Remove { watch: String },
    /// Print every watch as JSON, without secrets
    Export,
    /// Add the watches of such a file
    Import { file: PathBuf },
}

#[derive(Args)]
pub struct WatchOptions {
    /// What you care about, in plain words
    #[arg(long, value_name = "TEXT")]
    intent: Option<String>,
    /// An interval such as 2h or 1d [default: 30m]
    #[arg(long, value_name = "INTERVAL", conflicts_with = "cron")]
    every: Option<String>,
    /// A cron expression in local time
    #[arg(long, value_name = "EXPR")]
    cron: Option<String>,
    /// Which briefs may interrupt [default: threshold]
    #[arg(long, value_parser = one_of::<Policy>())]
    policy: Option<Policy>,
    /// Who researches this watch, in place of the setting [default: auto]
    #[arg(long, value_parser = PossibleValuesParser::new([&["auto"], AnalystKind::VARIANTS].concat()))]
    analyst: Option<String>,
    /// Let the language model's searches for background be made of the text of this watch's notes
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    search_notes: Option<bool>,
    /// Double the interval, up to eight times, while nothing changes
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    back_off: Option<bool>,
    /// Interrupt even in quiet hours and beyond the daily quota
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    critical: Option<bool>,
    /// Make findings with this keyword major (repeatable; "" clears the list)
    #[arg(long, value_name = "KEYWORD")]
    force: Option<Vec<String>>,
    /// Silence findings with this keyword (repeatable; "" clears the list)
    #[arg(long, value_name = "KEYWORD")]
    mute: Option<Vec<String>>,
}

impl WatchOptions {
    pub fn apply_to(self, mut spec: WatchSpec) -> WatchSpec {
        spec.intent = self.intent.unwrap_or(spec.intent);
        spec.schedule = self
            .every
            .map(Schedule::Every)
            .or(self.cron.map(Schedule::Cron))
            .unwrap_or(spec.schedule);
        spec.policy = self.policy.unwrap_or(spec.policy);
        spec.analyst = self.analyst.map_or(spec.analyst, |name| name.parse().ok());
        spec.search_notes = self.search_notes.unwrap_or(spec.search_notes);
        spec.back_off = self.back_off.unwrap_or(spec.back_off);
        spec.critical = self.critical.unwrap_or(spec.critical);
        spec.force = self.force.unwrap_or(spec.force);
        spec.mute = self.mute.unwrap_or(spec.mute);
        spec
    }
}

#[derive(Args)]
pub struct LedgerArgs {
    pub watch: String,
    /// Only claims with all these words
    #[arg(long, value_name = "WORDS")]
    pub search: Option<String>,
    /// What was known at the end of this day
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = figure::<NaiveDate>)]
    pub on: Option<NaiveDate>,
    /// Only the newest N
    #[arg(long, value_name = "N", value_parser = figure::<u32>)]
    pub limit: Option<u32>,
    /// Print Markdown
    #[arg(long)]
    pub markdown: bool,
}

#[derive(Subcommand)]
pub enum PlaceCommand {
    /// From now on, treat the place of a difference that was set aside as content
    Matters {
        /// Its id, from `tidings why --watch`
        #[arg(value_parser = figure::<i64>)]
        difference: i64,
    },
    /// From now on, set aside what changes in the place of a finding
    SetAside {
        /// The finding's claim, from `tidings ledger`
        #[arg(value_parser = figure::<i64>)]
        claim: i64,
    },
    /// Take either back
    Clear {
        /// Its id, from `tidings why --watch`
        #[arg(value_parser = figure::<i64>)]
        place: i64,
    },
}

#[derive(Subcommand)]
pub enum ConfigCommand {
    /// Change a setting. For a key, give - and type it in, so that it stays out of your history
    Set {
        key: String,
        #[arg(allow_hyphen_values = true)]
        value: String,
    },
    /// List the settings with their values
    List,
}

#[derive(Subcommand)]
pub enum ModelCommand {
    /// Download the two models (794 MB), or what is missing of them, verify them and turn them on
    Install {
        /// Copy model.safetensors and tokenizer.json from this folder instead, and the embedding
        /// model's from DIR/embedding if that is there
        #[arg(long, value_name = "DIR")]
        from: Option<PathBuf>,
    },
    /// Say which analyst is in use, and where it sends text
    Status,
    /// Call the language model once, and name what is wrong
    Test,
}

fn entry_id(text: &str) -> Result<i64, String> {
    figure(text)
        .map_err(|_| t!("an entry's id is a number. For a watch, use `--watch {text}`", text))
}

/// A number or a date, also in full-width digits.
fn figure<T: FromStr>(text: &str) -> Result<T, T::Err> {
    narrow(text).parse()
}

fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantNames + FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse::<T>())
}
