//! The child process: questions in as one JSON list, and out a JSON line for each, in any order,
//! with its position and its answer.

use std::io::Write;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use tokenizers::Tokenizer;

use super::deberta::{self, Deberta, MAX_TOKENS};
use super::install::{TOKENIZER, WEIGHTS};
use super::weights::Weights;
use super::{Answer, Question};

pub const ARGUMENT: &str = "--model-worker";

/// Whether this program can be started as the worker.
pub static AVAILABLE: AtomicBool = AtomicBool::new(false);

/// How many questions are answered side by side. Each needs memory of its own.
const THREADS: usize = 4;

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
    let answer = |tokens: &[u32]| -> Result<Answer, Failure> {
        let probabilities = model.classify(&deberta::embed(&weights, tokens)?)?;
        Ok(Answer { entails: probabilities[0], contradicts: probabilities[2] })
    };

    let queue = Mutex::new(sequences.into_iter().enumerate());
    let next = || queue.lock().ok()?.next();
    let work_through = || -> Result<(), Failure> {
        while let Some((at, tokens)) = next() {
            let answer = tokens.as_deref().map(answer).transpose()?;
            writeln!(std::io::stdout(), "{}", serde_json::to_string(&(at, answer))?)?;
        }
        Ok(())
    };
    let threads = std::thread::available_parallelism().map_or(1, usize::from).min(THREADS);
    std::thread::scope(|scope| {
        let threads = Vec::from_iter((0..threads).map(|_| scope.spawn(work_through)));
        threads.into_iter().try_for_each(|thread| thread.join().map_err(|_| "a thread panicked")?)
    })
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
