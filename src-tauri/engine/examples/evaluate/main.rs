//! Replays labelled pairs and timelines through the real pipeline, and prints Markdown tables.
//!
//! `cargo run --release -p tidings-engine --example evaluate -- DATA`, where DATA has `pairs/*.jsonl`,
//! `timelines/*/NNN/`, `feeds/` and `articles/`. `docs/measurements.md` gives the method.

mod bench;
mod embedding;
#[path = "../../../../tests/support/model.rs"]
#[allow(clippy::unwrap_used, reason = "it is the tests' stand-in")]
mod model;
mod pairs;
#[path = "../../../../tests/support/site.rs"]
#[allow(clippy::unwrap_used, reason = "it is the tests' server")]
mod site;
mod timelines;
mod tokens;
mod web;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

#[derive(Parser)]
struct Args {
    data: PathBuf,
    /// `on-device` needs `tidings model install` first, and `llm` needs --set
    #[arg(long, value_delimiter = ',', default_value = "rules,on-device")]
    analyst: Vec<String>,
    /// A setting, such as llm.model=NAME (repeatable). Without any, a stand-in answers for the
    /// language model, which is good only for counting tokens
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Only this many pairs with each label of each file, by a hash of their text
    #[arg(long, default_value_t = usize::MAX, hide_default_value = true)]
    sample: usize,
    /// Only this many steps of a timeline
    #[arg(long, default_value_t = usize::MAX, hide_default_value = true)]
    steps: usize,
    /// Which tables to make
    #[arg(long, value_delimiter = ',', default_value = "pairs,timelines,web,tokens")]
    tables: Vec<Table>,
    /// Which pairs to use, by a hash of their text
    #[arg(long, default_value = "all")]
    half: Half,
    /// Only the files and timelines whose name has one of these in it
    #[arg(long, value_delimiter = ',')]
    only: Vec<String>,
    /// List each pair that was judged against its label, and each step's brief
    #[arg(long)]
    verbose: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Half {
    All,
    Tuning,
    HeldOut,
}

#[derive(Clone, Copy, ValueEnum)]
enum Table {
    Pairs,
    Timelines,
    Web,
    Tokens,
    Embedding,
}

impl Args {
    fn wants(&self, name: &str) -> bool {
        self.only.is_empty() || self.only.iter().any(|it| name.contains(it))
    }

    /// The chosen entries of a folder in `data` with their names, in order.
    fn list(&self, folder: &str, wanted: impl Fn(&str) -> bool) -> Vec<(String, PathBuf)> {
        let entries = self.data.join(folder).read_dir().into_iter().flatten().flatten();
        let mut found = Vec::from_iter(
            entries.map(|it| (it.file_name().to_string_lossy().into_owned(), it.path())),
        );
        found.retain(|(name, _)| wanted(name) && self.wants(name));
        found.sort();
        found
    }
}

fn main() -> Result<()> {
    tidings_engine::api::run_if_worker();
    let args = Args::parse();
    if !args.data.join("pairs").is_dir() && !args.data.join("timelines").is_dir() {
        return Err(format!("{} has neither pairs/ nor timelines/", args.data.display()).into());
    }
    tokio::runtime::Runtime::new()?.block_on(async {
        for table in &args.tables {
            match table {
                Table::Pairs => pairs::evaluate(&args).await?,
                Table::Timelines => timelines::evaluate(&args).await?,
                Table::Web => web::evaluate(&args).await?,
                Table::Tokens => tokens::evaluate(&args).await?,
                Table::Embedding => embedding::evaluate(&args).await?,
            }
        }
        Ok(())
    })
}
