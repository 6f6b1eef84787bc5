//! One question, answered once.

use std::path::PathBuf;

use chrono::NaiveDate;

use super::find::{Found, candidates, find};
use crate::analyst::Choice;
use crate::analyst::llm::{self, Halt, Session};
use crate::base::{Error, ErrorCode, Result, Time};
use crate::context::Context;
use crate::domain::{AnalystKind, Reply, Support, Watch};
use crate::store::Db;

/// How many claims a reply has at most.
const CLAIMS: usize = 5;

/// How many of the claims that are nearest by their words the language model sees as well.
const NEAREST: usize = 12;

/// The longest question, in characters.
const LONGEST: usize = 1000;

pub struct Asking<'a> {
    cx: &'a Context,
    question: &'a str,
    watches: Vec<Watch>,
    at: Option<Time>,
}

impl<'a> Asking<'a> {
    pub fn new(
        cx: &'a Context,
        question: &'a str,
        watch: Option<&str>,
        on: Option<NaiveDate>,
    ) -> Result<Self> {
        check(question)?;
        let watches = cx.store().read(|db| match watch {
            Some(name) => Ok(vec![db.watch_named(name)?]),
            None => db.watches(),
        })?;
        Ok(Self { cx, question, watches, at: on.map(|day| cx.clock().end_of(day)) })
    }

    /// Leaves out every watch that has none of these names.
    pub fn within(mut self, names: &[String]) -> Self {
        self.watches.retain(|watch| names.contains(&watch.spec.name));
        self
    }

    /// The best claims. Nothing leaves the machine.
    pub fn quote(&self) -> Result<Reply> {
        let claims = self.supported(self.find()?)?;
        let answer = claims.first().map(|it| it.claim.claim.cited.text.clone());
        Ok(Reply { answer, model: None, claims })
    }

    /// The language model's conclusion from the one watch that comes nearest, whose analyst it must be.
    pub fn conclude(&self) -> Result<Reply> {
        let Self { cx, question, watches, at } = self;
        let mut found = self.find()?;
        found.extend(cx.store().read(|db| candidates(db, watches, question, *at, NEAREST))?);
        let nearest = found
            .first()
            .and_then(|best| watches.iter().find(|it| it.spec.name == best.claim.watch));
        let Some(watch) = nearest else { return Ok(Reply::default()) };
        found.retain(|it| it.claim.watch == watch.spec.name);

        let shown = Vec::from_iter(found.iter().map(|it| it.claim.claim.cited.clone()));
        let answer =
            llm::conclude(&session(cx, watch)?, question, &shown).map_err(|halt| match halt {
                Halt::Model(failure) => Error::new(ErrorCode::Model, failure.to_string()),
                Halt::Engine(error) => error,
            })?;
        let cited = answer
            .cited
            .iter()
            .filter_map(|cited| found.iter().find(|it| it.claim.claim.cited == *cited));
        let claims = self.supported(cited.cloned().collect())?;
        let (answer, model) =
            answer.conclusion.filter(|_| !claims.is_empty()).map(|it| (it.text, it.model)).unzip();
        Ok(Reply { answer, model, claims })
    }

    fn find(&self) -> Result<Vec<Found>> {
        let Self { cx, question, watches, at } = self;
        let model = cx.store().read(|db| embedding(db, watches))?;
        match find(cx, watches, question, *at, model.as_deref(), CLAIMS) {
            Err(error) if error.code() == ErrorCode::Model => {
                tracing::warn!("A question is answered by its words alone: {error}");
                find(cx, watches, question, *at, None, CLAIMS)
            }
            found => found,
        }
    }

    fn supported(&self, found: Vec<Found>) -> Result<Vec<Support>> {
        self.cx.store().read(|db| found.into_iter().map(|it| support(db, it, self.at)).collect())
    }
}

fn session(cx: &Context, watch: &Watch) -> Result<Session> {
    let choice = cx.store().read(|db| Choice::load(db, Some(watch)))?;
    if choice.analyst != AnalystKind::Llm {
        return Err(Error::invalid(t!(
            "The language model is not the analyst of “{}”, so it is not shown that watch's claims.",
            watch.spec.name
        )));
    }
    Ok(Session::new(cx, Some(watch), choice.settings, true))
}

fn check(question: &str) -> Result<()> {
    match question.trim().chars().count() {
        0 => Err(Error::invalid(t!("The question is empty."))),
        1..=LONGEST => Ok(()),
        _ => Err(Error::invalid(t!("A question may have at most {} characters.", LONGEST))),
    }
}

/// The embedding model's folder, if one of the watches uses it.
fn embedding(db: &Db, watches: &[Watch]) -> Result<Option<PathBuf>> {
    let each = watches.iter().map(|it| Ok(Choice::load(db, Some(it))?.on_device.embedding()));
    each.filter_map(Result::transpose).next().transpose()
}

fn support(db: &Db, Found { claim, source, .. }: Found, at: Option<Time>) -> Result<Support> {
    let corrected = db.corrected_by(claim.claim.cited.claim)?.into_iter().map(|it| db.claim(it));
    let mut corrected = corrected.collect::<Result<Vec<_>>>()?;
    corrected.retain(|it| at.is_none_or(|at| it.until <= Some(at)));
    Ok(Support { source: db.source(source)?.1.name, was: corrected.pop(), claim })
}
