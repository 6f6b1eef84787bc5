use chrono::NaiveDate;
use serde_json::{Value, json};

use super::{DatesQuery, Engine, Error, ProposedWatch, Result};
use crate::answer::ask::Asking;
use crate::base::WatchId;
use crate::context::Context;
use crate::setup::proposals;
use crate::view::{assistant, screened};

/// The most of each in one reply.
const BRIEF_LIMIT: u32 = 50;
const DATE_LIMIT: u32 = 100;

/// All that an assistant may do. It does not give its [`Engine`] away, so whoever holds it cannot
/// approve, act, mark an entry read, or get at a setting or a secret.
#[derive(Clone)]
pub struct Assistant {
    engine: Engine,
    /// The watches that it may read. Empty for all.
    only: Vec<WatchId>,
}

impl Engine {
    /// For an assistant that may read the named watches, or all if none is named.
    pub fn assistant(&self, only: &[String]) -> Result<Assistant> {
        let only = self
            .cx
            .store()
            .read(|db| only.iter().map(|it| Ok(db.watch_named(it)?.id)).collect())?;
        Ok(Assistant { engine: self.clone(), only })
    }
}

impl Assistant {
    pub async fn ask(
        &self,
        question: &str,
        watch: Option<&str>,
        on: Option<NaiveDate>,
    ) -> Result<Value> {
        let (question, watches) = (question.to_owned(), self.watches(watch)?);
        let ask =
            move |cx: &Context| Asking::new(cx, &question, None, on)?.within(&watches).quote();
        self.show(json!(self.engine.cx.blocking(ask).await?))
    }

    pub fn answers(&self, watch: Option<&str>) -> Result<Value> {
        let of =
            |watch: &String| Ok(json!({"watch": watch, "answers": self.engine.answers(watch)?}));
        let watches = self.watches(watch)?.iter().map(of).collect::<Result<Vec<_>>>()?;
        self.show(json!({"watches": watches}))
    }

    pub fn briefs(&self, watch: Option<&str>, search: Option<&str>, limit: u32) -> Result<Value> {
        if !(1..=BRIEF_LIMIT).contains(&limit) {
            return Err(Error::invalid(t!("Ask for 1 to {BRIEF_LIMIT} briefs.", BRIEF_LIMIT)));
        }
        self.show(assistant::briefs(&self.engine.cx, &self.watches(watch)?, search, limit)?)
    }

    /// The nearest dates, and whether there are more.
    pub fn upcoming(&self, watch: Option<&str>, days: Option<u32>) -> Result<Value> {
        let mut dates = Vec::new();
        for watch in self.watches(watch)? {
            let query = DatesQuery { watch: Some(watch), days, limit: Some(DATE_LIMIT + 1) };
            dates.extend(self.engine.upcoming(&query)?);
        }
        dates.sort_by_key(|it| it.date);
        let further = dates.split_off(dates.len().min(DATE_LIMIT as usize));
        self.show(json!({"dates": dates, "has_more": !further.is_empty()}))
    }

    pub fn health(&self) -> Result<Value> {
        self.show(assistant::health(&self.engine.cx, &self.watches(None)?)?)
    }

    /// The watch waits in the inbox until the user decides on it.
    pub fn propose_watch(&self, watch: ProposedWatch) -> Result<Value> {
        let entry = proposals::propose(&self.engine.cx, watch)?;
        Ok(json!({"entry": entry, "state": "pending"}))
    }

    /// The names of the watches that it may read, or of the one `named`. To it, no other exists.
    fn watches(&self, named: Option<&str>) -> Result<Vec<String>> {
        let mut watches = self.engine.cx.store().read(|db| db.watches())?;
        watches.retain(|watch| self.only.is_empty() || self.only.contains(&watch.id));
        let names = Vec::from_iter(watches.into_iter().map(|watch| watch.spec.name));
        match named {
            None => Ok(names),
            Some(name) if let Some(own) = names.iter().find(|it| it.eq_ignore_ascii_case(name)) => {
                Ok(vec![own.clone()])
            }
            Some(_) => Err(Error::not_found(t!("Name one of the watches: {}.", names.join(", ")))),
        }
    }

    fn show(&self, reply: Value) -> Result<Value> {
        screened(&self.engine.cx, reply)
    }
}
