//! One run's calls to the model: each paid for in advance, tried within reason, and kept until what
//! it was for is committed.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use chrono::NaiveDate;
use serde_json::Value;
use tokio::runtime::Handle;
use tokio::sync::Semaphore;

use crate::base::http::Queries;
use crate::base::{Error, Result, Secret, short_hash};
use crate::context::Context;
use crate::domain::{LlmFailure, Progress, Settings, Step, Usage, Watch};
use crate::llm::{self, Completion, Llm, Prompt};

/// How many calls this process has under way at a time.
const PARALLEL: usize = 3;

/// A busy server is asked this many times more, if it does not ask for a longer wait than this.
const RETRIES: u32 = 2;
const LONGEST_WAIT: Duration = Duration::from_secs(10);

/// After this many unusable answers in a row, the model is taken to be unfit for now.
const UNUSABLE_LIMIT: usize = 3;

/// A model that reasons spends its allowance on that first. Once an answer has been cut off, calls
/// get the first of these on top of their own, and the second if the server takes no such limit or
/// is the user's own, where a larger context costs memory.
const ROOM_TO_REASON: [usize; 2] = [25_000, 6_000];

/// Look-ups end when this share of the day's budget is spent.
const THRIFTY_FROM: f64 = 0.8;

/// Why a question went unanswered.
#[derive(Debug)]
pub enum Halt {
    Model(LlmFailure),
    Engine(Error),
}

impl From<LlmFailure> for Halt {
    fn from(failure: LlmFailure) -> Self {
        Self::Model(failure)
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Engine(error)
    }
}

pub struct Session {
    pub(super) cx: Context,
    /// `None` for a test of the connection.
    pub(super) watch: Option<Watch>,
    pub(super) settings: Settings,
    /// Whether to try a key or a balance that has been refused before.
    insists: bool,
    runtime: Handle,
    llm: OnceLock<Result<Llm, LlmFailure>>,
    /// Those of the watch's sources.
    queries: OnceLock<Queries>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    usage: Usage,
    /// Spent, or set aside for the calls under way.
    committed: usize,
    /// Once this is set, no further call is made.
    halted: Option<LlmFailure>,
    unusable_in_a_row: usize,
    uncapped: bool,
    /// Zero, or one of [`ROOM_TO_REASON`].
    room: usize,
}

impl Session {
    /// Needs a tokio runtime, but must be used on a thread that may block.
    pub fn new(cx: &Context, watch: Option<&Watch>, settings: Settings, insists: bool) -> Self {
        let (cx, watch, runtime) = (cx.clone(), watch.cloned(), Handle::current());
        Self {
            cx,
            watch,
            settings,
            insists,
            runtime,
            llm: OnceLock::new(),
            queries: OnceLock::new(),
            state: Mutex::default(),
        }
    }

    pub fn usage(&self) -> Usage {
        self.state().usage
    }

    pub fn model(&self) -> &str {
        &self.settings.llm.model
    }

    /// What a lasting failure is tied to.
    pub fn fingerprint(&self) -> Option<i64> {
        self.llm().ok().map(Llm::fingerprint)
    }

    /// Puts `prompt` to the model, and its answer to `check`, which takes what it can use and
    /// returns what is wrong with the rest. There is one chance to put that right.
    pub fn ask(
        &self,
        mut prompt: Prompt,
        mut check: impl FnMut(&Value) -> Vec<String>,
    ) -> Result<(), Halt> {
        let mut attempt = |prompt: &Prompt| -> Result<Option<(String, String)>, Halt> {
            let text = self.reply_to(prompt)?;
            let problems = llm::object_in(&text)
                .map_or(vec!["It is not a JSON object.".into()], |it| check(&it));
            Ok((!problems.is_empty()).then(|| (text, crate::text::clip(&problems.join(" "), 600))))
        };
        let repaired = match attempt(&prompt) {
            Ok(Some((text, problems))) => {
                let said = if text.trim().is_empty() { "(nothing)".into() } else { text };
                prompt
                    .turns
                    .extend([said, format!("{problems} Reply again, with this put right.")]);
                attempt(&prompt)
            }
            settled => settled,
        };
        let outcome = repaired.and_then(|it| {
            // The problems are worded for the model, in English.
            it.map_or(Ok(()), |(_, problems)| {
                tracing::warn!(problems, "the model's answer did not pass the checks");
                Err(LlmFailure::Malformed.into())
            })
        });
        let mut state = self.state();
        match &outcome {
            Ok(()) => state.unusable_in_a_row = 0,
            Err(Halt::Model(LlmFailure::TooLong) | Halt::Engine(_)) => {}
            Err(Halt::Model(failure)) => {
                state.unusable_in_a_row += 1;
                if !failure.is_of_the_question() || state.unusable_in_a_row >= UNUSABLE_LIMIT {
                    state.halted.get_or_insert_with(|| failure.clone());
                }
            }
        }
        outcome
    }

    /// Does `work` for each job. The first goes alone, so that a bad key is sent once.
    pub(super) fn each<J: Sync, T: Send>(
        &self,
        jobs: &[J],
        work: impl Fn(&J) -> T + Sync,
    ) -> Vec<T> {
        let (next, done) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
        let take_one = || {
            let at = next.fetch_add(1, Ordering::Relaxed);
            let job = jobs.get(at)?;
            if let Some(Watch { id, spec, .. }) = &self.watch {
                let progress = Progress {
                    subject: spec.name.clone(),
                    step: Step::Researching,
                    done: at,
                    total: jobs.len(),
                };
                _ = self.cx.step(Some(*id), progress);
            }
            let result = work(job);
            done.lock().unwrap_or_else(PoisonError::into_inner).push((at, result));
            Some(())
        };
        take_one();
        std::thread::scope(|scope| {
            for _ in 1..jobs.len().min(PARALLEL + 1) {
                scope.spawn(|| while take_one().is_some() {});
            }
        });
        let mut done = done.into_inner().unwrap_or_else(PoisonError::into_inner);
        done.sort_by_key(|&(at, _)| at);
        done.into_iter().map(|(_, result)| result).collect()
    }

    /// What is taken out of all that the model and the search provider get.
    pub(super) fn queries(&self) -> Result<&Queries> {
        if let Some(queries) = self.queries.get() {
            return Ok(queries);
        }
        let watch = self.watch.as_ref().map(|watch| watch.id);
        let queries = self.cx.store().read(|db| db.queries(watch))?;
        Ok(self.queries.get_or_init(|| queries))
    }

    /// Does `work`, which the user has approved, outside the run's cap.
    pub fn uncapped<T>(&self, work: impl FnOnce() -> T) -> T {
        self.state().uncapped = true;
        let done = work();
        self.state().uncapped = false;
        done
    }

    /// The most that the work in hand may cost.
    pub(super) fn cap(&self) -> Option<usize> {
        (!self.state().uncapped).then_some(self.settings.run_tokens)
    }

    /// Whether there is budget, and a model, for what is optional.
    pub(super) fn may_look_up(&self) -> Result<bool> {
        let spent = self.cx.store().read(|db| db.spent_on(self.cx.clock().today()))?;
        Ok(self.check().is_ok()
            && (spent as f64) < self.settings.daily_tokens as f64 * THRIFTY_FROM)
    }

    /// The day that prompts say it is. Work that is resumed after midnight keeps its day, so that its
    /// prompts are the same and the replies that were paid for still answer them.
    pub(super) fn today(&self) -> Result<NaiveDate> {
        let today = self.cx.clock().today();
        let kept =
            self.checkpointed(short_hash(["today"]), || Ok::<_, Error>(today.to_string()))?;
        let is_recent = |day: &NaiveDate| (0..=1).contains(&(today - *day).num_days());
        Ok(kept.parse().ok().filter(is_recent).unwrap_or(today))
    }

    /// The text kept under `key`, or else what `get` gives, which is then kept.
    pub(super) fn checkpointed<E: From<Error>>(
        &self,
        key: i64,
        get: impl FnOnce() -> Result<String, E>,
    ) -> Result<String, E> {
        let (store, Some(watch)) = (self.cx.store(), &self.watch) else { return get() };
        if let Some(text) = store.read(|db| db.checkpoint(watch.id, key))? {
            return Ok(text);
        }
        let text = get()?;
        store.write(|db| db.set_checkpoint(watch.id, key, &text))?;
        Ok(text)
    }

    /// Waits for `work`, unless the engine is told to stop.
    pub(super) fn wait_for<T>(&self, work: impl Future<Output = T>) -> Result<T> {
        self.runtime.block_on(async {
            tokio::select! {
                biased;
                () = self.cx.stopped() => Err(Error::stopped()),
                done = work => Ok(done),
            }
        })
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn key(&self) -> Result<Option<String>> {
        Secret::or_variable(
            self.settings.llm.api_key.as_ref(),
            "TIDINGS_LLM_API_KEY",
            self.cx.data_dir(),
        )
    }

    fn llm(&self) -> Result<&Llm, LlmFailure> {
        let make = || {
            let llm = Llm::new(&self.settings.llm, self.key().map_err(LlmFailure::down)?)?;
            let refusal = self.cx.store().read(|db| db.lasting_failure(llm.fingerprint()));
            refusal.map_err(LlmFailure::down)?.filter(|_| !self.insists).map_or(Ok(llm), Err)
        };
        self.llm.get_or_init(make).as_ref().map_err(Clone::clone)
    }

    /// Fails if no call can be made.
    pub fn check(&self) -> Result<(), LlmFailure> {
        self.llm()?;
        self.state().halted.clone().map_or(Ok(()), Err)
    }

    fn reply_to(&self, prompt: &Prompt) -> Result<String, Halt> {
        static CALLS: Semaphore = Semaphore::const_new(PARALLEL);
        let llm = self.llm()?;
        self.checkpointed(llm.checkpoint(prompt), || {
            // One call with room to reason may take much of the budget, so those go one by one.
            let is_serial = llm.is_serial() || self.state().room > 0;
            let _slots =
                self.wait_for(CALLS.acquire_many(if is_serial { PARALLEL as u32 } else { 1 }))?;
            self.cx.recall_waits()?;
            let mut tries = 0;
            loop {
                let text = self.call_with_room(llm, prompt)?;
                let Err(LlmFailure::Busy { wait, .. }) = text else { return Ok(text?) };
                let wait = wait.unwrap_or(Duration::from_millis(500 << tries));
                if wait > LONGEST_WAIT {
                    llm.rest(self.cx.http(), wait);
                    self.cx.store().write(|db| db.add_waits(&self.cx.http().waits()))?;
                }
                if tries == RETRIES || wait > LONGEST_WAIT {
                    return Ok(text?);
                }
                self.wait_for(async { tokio::time::sleep(wait).await })?;
                tries += 1;
            }
        })
    }

    /// Calls again for as long as the answer shows that the room to reason should be another.
    fn call_with_room(
        &self,
        llm: &Llm,
        prompt: &Prompt,
    ) -> Result<Result<String, LlmFailure>, Halt> {
        let ([ample, modest], mut room) = (ROOM_TO_REASON, self.state().room);
        loop {
            let max_output = prompt.max_output + self.affordable(room, prompt)?;
            let text = self.call(llm, &Prompt { max_output, ..prompt.clone() })?;
            room = match text {
                Err(LlmFailure::CutOff) if room == 0 => {
                    if llm.is_serial() {
                        modest
                    } else {
                        ample
                    }
                }
                Err(LlmFailure::Rejected(_) | LlmFailure::TooLong) if room == ample => modest,
                text => return Ok(text),
            };
            self.state().room = room;
        }
    }

    /// As much of `room` as the budgets have beyond `prompt` itself.
    fn affordable(&self, room: usize, prompt: &Prompt) -> Result<usize> {
        if room == 0 {
            return Ok(0);
        }
        let spent = self.cx.store().read(|db| db.spent_on(self.cx.clock().today()))?;
        let today = self.watch.as_ref().map(|_| self.settings.daily_tokens.saturating_sub(spent));
        let in_run = self.cap().map(|cap| cap.saturating_sub(self.state().committed));
        let left = today.into_iter().chain(in_run).min().unwrap_or(usize::MAX);
        Ok(room.min(left.saturating_sub(prompt.tokens() + prompt.max_output)))
    }

    /// One request. What is set aside for it stays spent if the process dies before it is settled.
    fn call(&self, llm: &Llm, prompt: &Prompt) -> Result<Result<String, LlmFailure>, Halt> {
        let (store, clock, http) = (self.cx.store(), self.cx.clock(), self.cx.http());
        let (watch, estimate) =
            (self.watch.as_ref().map(|watch| watch.id), (prompt.tokens(), prompt.max_output));
        self.check()?;
        let call = {
            let (mut state, most) = (self.state(), estimate.0 + estimate.1);
            if !state.uncapped && state.committed + most > self.settings.run_tokens {
                return Err(LlmFailure::RunCap(self.settings.run_tokens).into());
            }
            // The user may always test the connection, also to find the budget spent.
            let budget = watch.map(|_| self.settings.daily_tokens);
            let call = store.write(|db| db.reserve(watch, clock.today(), estimate, budget))?;
            let call = call.ok_or(LlmFailure::BudgetSpent(self.settings.daily_tokens))?;
            state.committed += most;
            call
        };

        let Completion { text, tokens } = self.wait_for(llm.complete(http, prompt))?;
        let guessed = (estimate.0, text.as_deref().map_or(estimate.1, llm::estimate_tokens));
        let (input, output) = tokens.unwrap_or(guessed);
        store.write(|db| db.settle(call, (input, output), tokens.is_none()))?;
        let mut state = self.state();
        state.committed = state.committed - estimate.0 - estimate.1 + input + output;
        state.usage += Usage { calls: 1, input_tokens: input, output_tokens: output };
        Ok(text)
    }
}
