//! Decides which edits are set aside before anything is made of them. A region is a hint, how an
//! edit behaves is evidence, and the user's word beats both.

use std::collections::HashMap;

use crate::base::{Result, SourceId};
use crate::domain::{AsideReason, Background, Edit, ItemRef, Place, Watch};
use crate::store::Db;
use crate::text::{Region, Statement, is_notice};
use crate::triage::{Intent, mentioned};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ruling {
    Content,
    /// It has a forced keyword, or is a counter that the intent names, so it is told even if it says the same.
    Forced,
    /// The user has said that its place matters.
    Wanted,
    SetAside(AsideReason),
}

#[derive(Default)]
pub struct Sieve {
    forced: Vec<String>,
    intent: Intent,
    /// For each place that the user has spoken of, whether it matters.
    places: HashMap<(SourceId, i64), bool>,
}

impl Sieve {
    pub fn of(db: &Db, watch: &Watch) -> Result<Self> {
        let intent = Intent::new(&watch.spec.intent, &Background::default());
        Ok(Self { forced: watch.spec.force.clone(), intent, places: db.place_keys(watch.id)? })
    }

    /// `drift` is the reason, if any, for which the edit itself looks like noise.
    pub fn rule(&self, item: &ItemRef, edit: &Edit, drift: Option<AsideReason>) -> Ruling {
        let statements = || edit.sides().into_iter().flatten();
        let said_of = |place: &dyn Fn(&Statement) -> Place| {
            let known = statements().filter(|_| !self.places.is_empty());
            known.filter_map(|it| self.places.get(&(item.source, place(it).key))).copied().max()
        };
        // A statement that enters or leaves the content is an edit of the content.
        let region = match statements().any(|it| it.region == Region::Content) {
            true => None,
            false => statements().last().map(|it| it.region),
        };
        let line = said_of(&|it| Place::line_of(item, it));
        let section = said_of(&|it| Place::section(item, &it.context()));
        let reason = match (line, section) {
            (Some(true), _) => return Ruling::Wanted,
            _ if self.is_forced(edit, region) => return Ruling::Forced,
            (Some(false), _) => Some(AsideReason::Chosen),
            (_, Some(true)) if region.is_some() => return Ruling::Wanted,
            (_, Some(false)) if !statements().any(|it| is_notice(it.region, &it.text)) => {
                Some(AsideReason::Chosen)
            }
            _ => region.map(AsideReason::In).or(drift),
        };
        match reason {
            Some(AsideReason::In(Region::Counter))
                if statements().any(|it| self.intent.counts(&it.text)) =>
            {
                Ruling::Forced
            }
            reason => reason.map_or(Ruling::Content, Ruling::SetAside),
        }
    }

    fn is_forced(&self, edit: &Edit, region: Option<Region>) -> bool {
        let [was, now] = edit.sides().map(|it| mentioned(&self.forced, &it?.text));
        match region {
            // A line of markup has the words of the content too, which have not changed.
            Some(Region::Markup) => was != now,
            _ => was.or(now).is_some(),
        }
    }
}
