//! Reads a file in a process of its own, which ends itself if that takes too long or too much.

use std::io::{Read, Write};
use std::time::{Duration, Instant};

use super::{Reader, Unreadable};
use crate::base::child;
use crate::text::Document;

const FLAG: &str = "--reader-worker";

pub const TIME_LIMIT: Duration = Duration::from_secs(60);
pub const MEMORY_LIMIT: usize = 1 << 30;

/// How often the worker looks at its memory. It cannot fill much more in so short a time.
const PULSE: Duration = Duration::from_millis(10);

type Answer = Result<Document, Unreadable>;

pub fn read(reader: &dyn Reader, bytes: &[u8]) -> Answer {
    let output = child::command(FLAG, reader.extensions()[0], bytes).and_then(|mut it| it.output());
    let output = output.map_err(|cause| Unreadable::NoWorker(cause.to_string()))?;
    serde_json::from_slice(&output.stdout).unwrap_or(Err(Unreadable::Crashed))
}

/// In the child this reads standard input, answers in JSON and exits. Elsewhere it returns.
pub fn run_if_worker() {
    let Some(extension) = child::started_as(FLAG) else { return };
    let work = std::thread::spawn(move || {
        let (mut bytes, reader) = (Vec::new(), super::of(&format!(".{}", extension.display())));
        std::io::stdin()
            .read_to_end(&mut bytes)
            .map_err(|it| Unreadable::NoWorker(it.to_string()))?;
        reader.ok_or(Unreadable::Crashed)?.read(&bytes)
    });
    let answer = within_limits(work, TIME_LIMIT, MEMORY_LIMIT);
    let written = std::io::stdout().write_all(serde_json::json!(answer).to_string().as_bytes());
    std::process::exit(i32::from(written.and_then(|()| std::io::stdout().flush()).is_err()));
}

/// Work that passes a limit goes on until its process ends.
fn within_limits(work: std::thread::JoinHandle<Answer>, time: Duration, memory: usize) -> Answer {
    let start = Instant::now();
    while !work.is_finished() {
        if start.elapsed() > time {
            return Err(Unreadable::TooSlow);
        }
        if memory_stats::memory_stats().is_some_and(|it| it.physical_mem > memory) {
            return Err(Unreadable::TooMuchMemory);
        }
        std::thread::sleep(PULSE);
    }
    work.join().unwrap_or(Err(Unreadable::Crashed))
}

#[cfg(test)]
mod tests {
    use std::thread::{park, spawn};

    use super::*;

    #[test]
    fn a_reader_that_hangs_swells_or_panics_is_given_up_with_the_cause() {
        let hangs = || {
            spawn(|| {
                loop {
                    park();
                }
            })
        };
        assert_eq!(within_limits(hangs(), PULSE, usize::MAX), Err(Unreadable::TooSlow));
        assert_eq!(within_limits(hangs(), TIME_LIMIT, 1), Err(Unreadable::TooMuchMemory));
        let panics = spawn(|| panic!("its text"));
        assert_eq!(within_limits(panics, TIME_LIMIT, usize::MAX), Err(Unreadable::Crashed));
    }
}
