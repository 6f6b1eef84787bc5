//! Starts the worker, and sees to it that it ends.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Child;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;

use super::worker::{self, Job};
use crate::base::{Error, ErrorCode, Result, child};
use crate::text::clip;

/// The longest wait for the next answer, loading included.
const PATIENCE: Duration = Duration::from_secs(180);

const STEP: Duration = Duration::from_millis(200);

/// The job's answers, in order. `step` is told how many have come, and ends the worker by failing.
pub fn run<T: DeserializeOwned>(
    folder: &Path,
    job: &Job,
    step: impl Fn(usize) -> Result<()>,
) -> Result<Vec<T>> {
    step(0)?;
    if job.size() == 0 {
        return Ok(Vec::new());
    }
    let mut worker = Worker::start(folder, job)
        .map_err(|cause| failure(t!("it could not be started: {cause}", cause)))?;
    let (sender, lines) = mpsc::channel();
    let output = worker.0.stdout.take().map(BufReader::new);
    std::thread::spawn(move || {
        output.into_iter().flat_map(BufRead::lines).try_for_each(|line| sender.send(line))
    });

    let (mut answers, mut last) = (Vec::<(usize, _)>::new(), Instant::now());
    while answers.len() < job.size() {
        step(answers.len())?;
        match lines.recv_timeout(STEP) {
            Ok(line) => {
                let answer = line.ok().and_then(|line| serde_json::from_str(&line).ok());
                answers.push(answer.ok_or_else(|| failure(t!("its answer was unreadable")))?);
                last = Instant::now();
            }
            Err(RecvTimeoutError::Timeout) if last.elapsed() < PATIENCE => {}
            Err(RecvTimeoutError::Timeout) => return Err(failure(t!("it stopped answering"))),
            Err(RecvTimeoutError::Disconnected) => return Err(failure(worker.last_words())),
        }
    }
    answers.sort_by_key(|(at, _)| *at);
    Ok(answers.into_iter().map(|(_, answer)| answer).collect())
}

fn failure(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorCode::Model, t!("The on-device model failed ({cause})", cause))
}

struct Worker(Child);

impl Worker {
    fn start(folder: &Path, job: &Job) -> std::io::Result<Self> {
        let mut command = child::command(worker::FLAG, folder, &serde_json::to_vec(job)?)?;
        // The worker gives each task a thread. Splitting one further only makes threads wait.
        command.envs([("RAYON_NUM_THREADS", "1"), ("CANDLE_NUM_THREADS", "1")]).spawn().map(Self)
    }

    fn last_words(&mut self) -> String {
        let said = self.0.stderr.take().and_then(|errors| std::io::read_to_string(errors).ok());
        let said = said.map(|said| clip(&said, 200)).filter(|said| !said.is_empty());
        said.unwrap_or_else(|| {
            self.0.wait().map_or_else(|cause| cause.to_string(), |status| status.to_string())
        })
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}
