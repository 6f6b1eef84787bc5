//! Whether one sentence follows from another, or contradicts it.

use std::path::Path;
use std::sync::Mutex;

use serde::{Deserialize, Serialize};

use super::deberta::{self, Deberta, MAX_TOKENS};
use super::hub::{TOKENIZER, WEIGHTS};
use super::weights::Weights;
use super::worker::{self, Job};
use super::{Failure, child, vocabulary};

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
    let pairs = Vec::from_iter(questions.iter().map(|it| [&*it.premise, &*it.hypothesis]));
    let weights = Weights::open(&folder.join(WEIGHTS))?;
    let (sequences, model) = rayon::join(
        || vocabulary::unigram::tokenize(&folder.join(TOKENIZER), &pairs),
        || Deberta::load(&weights),
    );
    let (sequences, model) = (sequences?, model?);
    let answer = |tokens: &[u32]| -> Result<Answer, Failure> {
        let probabilities = model.classify(&deberta::embed(&weights, tokens)?)?;
        Ok(Answer { entails: probabilities[0], contradicts: probabilities[2] })
    };
    worker::side_by_side(sequences.iter().enumerate(), |(at, tokens)| {
        // Half of a question that is too long would get an answer to something else.
        worker::reply(at, (tokens.len() <= MAX_TOKENS).then(|| answer(tokens)).transpose()?)
    })
}
