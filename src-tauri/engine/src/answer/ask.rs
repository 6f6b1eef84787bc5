//! One question, answered once.

use std::path::PathBuf;

use chrono::NaiveDate;

use super::find::{Found, find};
use crate::analyst::Choice;
use crate::base::{Error, ErrorCode, Result, Time};
use crate::context::Context;
use crate::domain::{Reply, Support, Watch};
use crate::store::Db;

/// How many claims a reply has at most.
const CLAIMS: usize = 5;

/// The longest question, in characters.
const LONGEST: usize = 1000;

pub fn ask(
    cx: &Context,
    question: &str,
    watch: Option<&str>,
    on: Option<NaiveDate>,
) -> Result<Reply> {
    check(question)?;
    let watches = cx.store().read(|db| match watch {
        Some(name) => Ok(vec![db.watch_named(name)?]),
        None => db.watches(),
    })?;
    let (at, model) = (on.map(|day| cx.clock().end_of(day)), cx.store().read(|db| embedding(db, &watches))?);
    let found = match find(cx, &watches, question, at, model.as_deref(), CLAIMS) {
        Err(error) if error.code() == ErrorCode::Model => {
            tracing::warn!("A question is answered by its words alone: {error}");
            find(cx, &watches, question, at, None, CLAIMS)?
        }
        found => found?,
    };
    let claims: Vec<_> = cx.store().read(|db| found.into_iter().map(|it| support(db, it, at)).collect())?;
    Ok(Reply { answer: claims.first().map(|it| it.claim.claim.cited.text.clone()), claims })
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
