//! The child process: a job in as JSON, and out a JSON line for each of its inputs, in any order,
//! with its position and its answer.

use std::borrow::Cow;
use std::io::Write;
use std::path::Path;
use std::sync::Mutex;

use serde::{Deserialize, Serialize};

use super::{Failure, Question, embedding, entailment, neighbours};
use crate::base::child;

pub const FLAG: &str = "--model-worker";

/// How many tasks are done side by side. Each needs memory of its own.
const THREADS: usize = 4;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Job<'a> {
    Ask(Cow<'a, [Question]>),
    Embed(Cow<'a, [String]>),
    Relate(Cow<'a, [String]>),
}

impl Job<'_> {
    /// How many answers it gets.
    pub fn size(&self) -> usize {
        match self {
            Self::Ask(questions) => questions.len(),
            Self::Embed(texts) | Self::Relate(texts) => texts.len(),
        }
    }
}

/// In the child this does the work and exits. Elsewhere it returns.
pub fn run_if_worker() {
    if let Some(folder) = child::started_as(FLAG) {
        let outcome = work(Path::new(&folder)).inspect_err(|error| eprintln!("{error}"));
        std::process::exit(i32::from(outcome.is_err()));
    }
}

fn work(folder: &Path) -> Result<(), Failure> {
    let job = serde_json::from_reader(std::io::stdin().lock())?;
    // Candle hands some operations to rayon. A thread outside its pool would queue for each one.
    let threads = std::thread::available_parallelism().map_or(1, usize::from).min(THREADS);
    rayon::ThreadPoolBuilder::new().num_threads(threads).build()?.install(|| match job {
        Job::Ask(questions) => entailment::work(folder, &questions),
        Job::Embed(texts) => embedding::work(folder, &texts),
        Job::Relate(words) => neighbours::work(folder, &words),
    })
}

/// Has each thread take one task after another, until there is none.
pub fn side_by_side<T>(
    tasks: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> Result<(), Failure> + Sync,
) -> Result<(), Failure> {
    let queue = Mutex::new(tasks);
    let next = || queue.lock().ok()?.next();
    rayon::broadcast(|_| std::iter::from_fn(next).try_for_each(&work)).into_iter().collect()
}

/// Gives the parent the answer for the input `at` this position.
pub fn reply(at: usize, answer: impl Serialize) -> Result<(), Failure> {
    Ok(writeln!(std::io::stdout(), "{}", serde_json::to_string(&(at, answer))?)?)
}
