//! One question, answered once.

use chrono::NaiveDate;

use super::find::find;
use crate::base::Result;
use crate::context::Context;
use crate::domain::{Reply, Support};

/// How many claims a reply has at most.
const CLAIMS: usize = 5;

pub fn ask(
    cx: &Context,
    question: &str,
    watch: Option<&str>,
    on: Option<NaiveDate>,
) -> Result<Reply> {
    let watches = cx.store().read(|db| match watch {
        Some(name) => Ok(vec![db.watch_named(name)?]),
        None => db.watches(),
    })?;
    let at = on.map(|day| cx.clock().end_of(day));
    let found = find(cx, &watches, question, at, None, CLAIMS)?;
    let support =
        |it: super::find::Found| Support { claim: it.claim, source: String::new(), was: None };
    let claims = Vec::from_iter(found.into_iter().map(support));
    Ok(Reply { answer: claims.first().map(|it| it.claim.claim.cited.text.clone()), claims })
}
