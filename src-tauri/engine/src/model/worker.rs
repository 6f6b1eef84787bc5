//! The child process: questions in as one JSON list, answers out as one JSON line each.

use std::io::Write;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;
use tokenizers::Tokenizer;

use super::deberta::{self, Deberta, MAX_TOKENS};
use super::install::{TOKENIZER, WEIGHTS};
use super::weights::Weights;
use super::{Answer, Question};

pub const ARGUMENT: &str = "--model-worker";

/// Whether this program can be started as the worker.
pub static AVAILABLE: AtomicBool = AtomicBool::new(false);

/// How many questions are answered side by side. Each needs memory of its own.
const ABREAST: usize = 4;

type Failure = Box<dyn std::error::Error + Send + Sync>;

/// Call this first in `main` to make the on-device analyst possible: the engine starts the running
/// program again for the model. In that child this does the work and exits; elsewhere it returns.
pub fn run_if_model_worker() {
    AVAILABLE.store(true, Ordering::Relaxed);
    let mut args = std::env::args_os().skip(1);
    if let (Some(first), Some(folder)) = (args.next(), args.next())
        && first == ARGUMENT
    {
        let outcome = work(Path::new(&folder)).inspect_err(|error| eprintln!("{error}"));
        std::process::exit(i32::from(outcome.is_err()));
    }
}

fn work(folder: &Path) -> Result<(), Failure> {
    // The tokenizer is nearly as large as the model. It is gone before that is loaded.
    let sequences = tokenize(folder, serde_json::from_reader(std::io::stdin().lock())?)?;
    let weights = Weights::open(&folder.join(WEIGHTS.name))?;
    let model = Deberta::load(&weights)?;
    for batch in sequences.chunks(ABREAST) {
        let embedded = batch
            .iter()
            .map(|tokens| tokens.as_ref().map(|it| deberta::embed(&weights, it)).transpose());
        let embedded = embedded.collect::<Result<Vec<_>, _>>()?;
        let classified =
            embedded.par_iter().map(|it| it.as_ref().map(|it| model.classify(it)).transpose());
        for probabilities in classified.collect::<Result<Vec<_>, _>>()? {
            let answer = probabilities.map(|it| Answer { entails: it[0], contradicts: it[2] });
            writeln!(std::io::stdout(), "{}", serde_json::to_string(&answer)?)?;
        }
    }
    Ok(())
}

/// `None` for a question that is too long. Half of it would get an answer to something else.
fn tokenize(folder: &Path, questions: Vec<Question>) -> Result<Vec<Option<Vec<u32>>>, Failure> {
    let tokenizer = Tokenizer::from_file(folder.join(TOKENIZER.name))?;
    let encode = |question: Question| {
        let encoding = tokenizer.encode((question.premise, question.hypothesis), true)?;
        Ok((encoding.len() <= MAX_TOKENS).then(|| encoding.get_ids().to_vec()))
    };
    questions.into_iter().map(encode).collect()
}
