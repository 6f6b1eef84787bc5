//! Whether one sentence follows from another, or contradicts it.

use std::path::Path;
use std::sync::Mutex;

use serde::{Deserialize, Serialize};
use tokenizers::Tokenizer;

use super::deberta::{self, Deberta, MAX_TOKENS};
use super::hub::{TOKENIZER, WEIGHTS};
use super::weights::Weights;
use super::worker::{self, Job};
use super::{Failure, child};

/// Given the premise, is the hypothesis true?
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Question {
    pub premise: String,
    pub hypothesis: String,
}

/// Probabilities. What they leave is the chance that the premise does not say.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Answer {
    pub entails: f32,
    pub contradicts: f32,
}

/// One answer for each question, or `None` for one that is too long for the model. `step` is told
/// how many have come, and ends the work by failing.
pub fn ask(
    folder: &Path,
    questions: &[Question],
    step: impl Fn(usize) -> crate::base::Result<()>,
) -> crate::base::Result<Vec<Option<Answer>>> {
    // Several watches may run at once, but a laptop has memory for one copy of the model.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock();
    child::run(folder, &Job::Ask(questions.into()), step)
}

/// The child's side of [`ask`].
pub fn work(folder: &Path, questions: &[Question]) -> Result<(), Failure> {
    // The tokenizer is nearly as large as the model. It is gone before that is loaded.
    let sequences = tokenize(folder, questions)?;
    let weights = Weights::open(&folder.join(WEIGHTS))?;
    let model = Deberta::load(&weights)?;
    let answer = |tokens: &[u32]| -> Result<Answer, Failure> {
        let probabilities = model.classify(&deberta::embed(&weights, tokens)?)?;
        Ok(Answer { entails: probabilities[0], contradicts: probabilities[2] })
    };
    worker::side_by_side(sequences.iter().enumerate(), |(at, tokens)| {
        worker::reply(at, tokens.as_deref().map(answer).transpose()?)
    })
}

/// `None` for a question that is too long. Half of it would get an answer to something else.
fn tokenize(folder: &Path, questions: &[Question]) -> Result<Vec<Option<Vec<u32>>>, Failure> {
    let tokenizer = Tokenizer::from_file(folder.join(TOKENIZER))?;
    let encode = |Question { premise, hypothesis }: &Question| {
        let encoding = tokenizer.encode((premise.as_str(), hypothesis.as_str()), true)?;
        Ok((encoding.len() <= MAX_TOKENS).then(|| encoding.get_ids().to_vec()))
    };
    questions.iter().map(encode).collect()
}
