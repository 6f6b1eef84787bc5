//! Works out which answers must be redone, and redoes them. Nothing is stored until all are saved.

use std::cell::RefCell;
use std::path::PathBuf;

use super::likeness::Likeness;
use super::questions;
use super::trail::Trail;
use crate::analyst::Analysts;
use crate::analyst::llm::{self, Halt, Session};
use crate::answer::find::{Found, candidates, find, sought};
use crate::base::{ClaimId, QuestionId, Result, Time};
use crate::context::Context;
use crate::domain::{Answer, Cited, LlmFailure, Move, Question, Watch};
use crate::store::Db;
use crate::text::Sought;

/// How many claims are looked for, and how many of those an answer quotes at most.
const FOUND: usize = 12;
const QUOTED: usize = 3;

/// A claim is as good as the best one if it has this share of its score.
const AS_GOOD: f32 = 0.95;

/// After this many replies that were of no use, the quotes stay until the answer is next redone.
const ATTEMPTS: u32 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Occasion {
    /// No source has changed, so a model only does what it owes.
    Idle,
    Change,
    /// The user wants the answers, so the model gets another chance at any that only quotes.
    Report,
    /// Every answer is redone.
    Recalibration,
}

pub struct Redo<'a> {
    pub(super) cx: &'a Context,
    pub(super) watch: &'a Watch,
    pub(super) occasion: Occasion,
    pub(super) llm: Option<&'a Session>,
    pub(super) embedding: Option<PathBuf>,
    /// Claims that hold again, and so count as having arrived.
    pub(super) restored: &'a [ClaimId],
    /// How the language model's last call went.
    pub(super) asked: RefCell<Option<Result<(), LlmFailure>>>,
}

pub(super) struct Update {
    question: QuestionId,
    pub answer: Answer,
    pub moved: Option<Move>,
    read_to: ClaimId,
    attempts: Option<u32>,
}

#[derive(Default)]
pub struct Redone {
    updates: Vec<Update>,
    /// `None` if the language model was not asked.
    pub asked: Option<Result<(), LlmFailure>>,
}

impl<'a> Redo<'a> {
    pub fn new(
        cx: &'a Context,
        watch: &'a Watch,
        analysts: &'a Analysts,
        occasion: Occasion,
    ) -> Self {
        let embedding =
            (occasion != Occasion::Idle).then(|| analysts.on_device.embedding()).flatten();
        Self { occasion, llm: analysts.llm.as_ref(), embedding, ..Self::by_words(cx, watch) }
    }

    /// It asks no model.
    pub(super) fn by_words(cx: &'a Context, watch: &'a Watch) -> Self {
        let (occasion, asked) = (Occasion::Idle, RefCell::default());
        Self { cx, watch, occasion, llm: None, embedding: None, restored: &[], asked }
    }

    pub fn all(self) -> Result<Redone> {
        let questions = questions::of(self.cx, self.watch)?;
        self.of(questions)
    }

    pub(super) fn of(self, questions: Vec<Question>) -> Result<Redone> {
        let updates = questions.iter().filter_map(|it| self.update(it).transpose());
        Ok(Redone { updates: updates.collect::<Result<_>>()?, asked: self.asked.take() })
    }

    /// `None` if there is nothing to store.
    pub(super) fn update(&self, question: &Question) -> Result<Option<Update>> {
        let (read_to, stored, trail) = self.cx.store().read(|db| {
            let stored = db.answer(question.id)?;
            let trail = stored.as_ref().map(|it| Trail::of(db, self.watch, question, it));
            Ok((db.newest_claim_of(self.watch.id)?, stored, trail.transpose()?.unwrap_or_default()))
        })?;
        let update = |answer, moved, attempts| {
            Some(Update { question: question.id, answer, moved, read_to, attempts })
        };
        let Some(was) = stored else {
            let llm = self.llm.filter(|_| self.occasion != Occasion::Idle);
            let found = self.find(question, true)?;
            let (concluded, attempts) = self.conclude(llm, question, &[], &found, None)?;
            return Ok(update(
                concluded.unwrap_or_else(|| Answer::quoting(best(&found))),
                None,
                attempts,
            ));
        };

        let has_arrivals = read_to > question.read_to || !self.restored.is_empty();
        let is_outranked = has_arrivals && self.is_outranked(question, &trail)?;
        let is_shaken = is_outranked || !trail.fallen.is_empty();
        let is_owed = was.conclusion.is_none() && self.is_owed(question);
        let kept = Answer { cited: trail.claims.clone(), ..was.clone() };
        if !is_shaken && !is_owed && self.occasion != Occasion::Recalibration {
            return Ok(if kept == was && !has_arrivals {
                None
            } else {
                update(kept, None, question.attempts)
            });
        }

        let found = self.find(question, true)?;
        let attempts = question.attempts.filter(|_| !is_shaken);
        let (concluded, attempts) =
            self.conclude(self.llm, question, &trail.claims, &found, attempts)?;
        let is_lost = is_outranked || trail.fallen.iter().any(|(_, heir)| heir.is_none());
        let is_afresh = self.occasion == Occasion::Recalibration && self.llm.is_none();
        let now = match concluded {
            Some(concluded) => concluded,
            None if (is_lost || is_afresh) && !found.is_empty() => Answer::quoting(best(&found)),
            None if is_shaken || is_afresh => Answer::quoting(trail.claims.clone()),
            None => kept,
        };
        // A conclusion that only takes the place of its quotes is no news.
        let has_moved =
            (is_shaken || !is_owed) && trail.leads_elsewhere(&question.text, &was, &now);
        let seeks_a_value = || sought(&question.text).is_some_and(|it| it != Sought::Whether);
        let moved = has_moved.then(|| Move::new(question, seeks_a_value(), &was, &now));
        let is_waiting =
            now.conclusion.is_none() && (was.conclusion.is_some() || question.attempts.is_some());
        Ok(update(now, moved, attempts.or(is_waiting.then_some(0))))
    }

    /// Whether the language model should conclude an answer that quotes.
    fn is_owed(&self, question: &Question) -> bool {
        self.llm.is_some()
            && match self.occasion {
                Occasion::Idle => question.attempts.is_some_and(|it| it < ATTEMPTS),
                Occasion::Change => question.attempts.is_none_or(|it| it < ATTEMPTS),
                Occasion::Report | Occasion::Recalibration => true,
            }
    }

    /// Whether a claim has arrived that says something else than those cited, and answers better.
    fn is_outranked(&self, question: &Question, trail: &Trail) -> Result<bool> {
        let mut found = self.find(question, false)?;
        if found.is_empty() && self.embedding.is_some() {
            found = self.find(question, true)?;
        }
        let (likeness, best) = (Likeness::new(&question.text), best(&found));
        let is_cited = |it: &Cited| trail.claims.iter().any(|cited| cited.claim == it.claim);
        if best.iter().any(|it| self.restored.contains(&it.claim) && !is_cited(it)) {
            return Ok(true);
        }
        for arrival in
            best.iter().take_while(|it| !is_cited(it)).filter(|it| it.claim > question.read_to)
        {
            // What it corrects was there to be cited, and was passed over.
            let is_a_new_value = arrival.field.is_some()
                && !trail.claims.is_empty()
                && !self.cx.store().read(|db| db.predecessors(arrival.claim))?.is_empty();
            if !is_a_new_value && !trail.claims.iter().any(|it| likeness.agree(it, arrival)) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn find(&self, question: &Question, by_meaning: bool) -> Result<Vec<Found>> {
        let (watches, embedding) = (std::slice::from_ref(self.watch), self.embedding.as_deref());
        let found =
            find(self.cx, watches, &question.text, None, embedding.filter(|_| by_meaning), FOUND)?;
        self.cx.store().read(|db| citable(db, found, |it| it.claim.claim.cited.claim))
    }

    /// The language model's answer if it gives one, and otherwise how many `attempts` have failed.
    fn conclude(
        &self,
        llm: Option<&Session>,
        question: &Question,
        cited: &[Cited],
        found: &[Found],
        attempts: Option<u32>,
    ) -> Result<(Option<Answer>, Option<u32>)> {
        let Some(session) = llm else { return Ok((None, attempts)) };
        let material = self.cx.store().read(|db| {
            let near =
                candidates(db, std::slice::from_ref(self.watch), &question.text, None, FOUND)?;
            let found_or_near = found.iter().chain(&near).map(|it| it.claim.claim.cited.clone());
            // The model may see an answer where the words show none.
            let sample =
                found.is_empty().then(|| questions::sample(db, self.watch.id)).transpose()?;
            let all = cited.iter().cloned().chain(found_or_near).chain(sample.unwrap_or_default());
            citable(db, all, |it| it.claim)
        })?;
        let (concluded, attempts, asked) = match llm::conclude(session, &question.text, &material) {
            Ok(answer) => (Some(answer), None, Ok(())),
            Err(Halt::Engine(error)) => return Err(error),
            Err(Halt::Model(failure)) => (
                None,
                Some(attempts.unwrap_or(0) + u32::from(failure.is_of_the_question())),
                Err(failure),
            ),
        };
        self.asked.replace(Some(asked));
        Ok((concluded, attempts))
    }
}

fn citable<T>(
    db: &Db,
    all: impl IntoIterator<Item = T>,
    id: impl Fn(&T) -> ClaimId,
) -> Result<Vec<T>> {
    let kept = all.into_iter().map(|it| Ok(db.may_be_cited(id(&it))?.then_some(it)));
    kept.filter_map(Result::transpose).collect()
}

fn best(found: &[Found]) -> Vec<Cited> {
    let as_good = found.iter().take(QUOTED).filter(|it| it.score >= found[0].score * AS_GOOD);
    as_good.map(|it| it.claim.claim.cited.clone()).collect()
}

impl Redone {
    pub fn is_empty(&self) -> bool {
        self.updates.is_empty()
    }

    /// Returns the answers that have moved.
    pub fn save(&self, db: &Db, now: Time) -> Result<Vec<Move>> {
        let mut moves = Vec::new();
        for Update { question, answer, moved, read_to, attempts } in &self.updates {
            // The user may have removed the question in the meantime.
            if !db.set_checked(*question, *read_to, *attempts)? {
                continue;
            }
            match moved.is_some() || db.answer(*question)?.is_none() {
                true => db.add_answer(*question, answer, now)?,
                false => db.reword_answer(*question, answer)?,
            }
            moves.extend(moved.clone());
        }
        Ok(moves)
    }
}
