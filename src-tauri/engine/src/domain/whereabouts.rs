//! Whether the same words in two places are one claim. Taking two things for one would silence the
//! second one's changes, so the places have to agree.

use std::sync::OnceLock;

use super::ItemRef;
use crate::text::{Instalment, ItemKind, Period, SEPARATOR, Scope, are_on_different_subjects};

/// Where a statement stands. Each reading of the place is made only once something asks for it.
pub struct Whereabouts<'a> {
    item: &'a ItemRef,
    context: String,
    scope: OnceLock<Scope>,
    period: OnceLock<Period>,
    instalment: OnceLock<Instalment>,
}

impl<'a> Whereabouts<'a> {
    pub fn new(item: &'a ItemRef, context: &str) -> Self {
        let (scope, period, instalment) = Default::default();
        Self { item, context: context.into(), scope, period, instalment }
    }

    fn scope(&self) -> &Scope {
        self.scope.get_or_init(|| self.item.scope(&self.context))
    }

    fn period(&self) -> &Period {
        self.period.get_or_init(|| self.item.period(&self.context))
    }

    fn instalment(&self) -> &Instalment {
        self.instalment.get_or_init(|| match self.item.kind {
            ItemKind::Entry => {
                Instalment::new(self.context.split(SEPARATOR).next().unwrap_or_default())
            }
            _ => Instalment::new(&format!("{}, {}", self.item.key, self.context)),
        })
    }

    /// Whether the places rule out that words which name their own subject are one claim. The
    /// minutes of two meetings may well repeat a fact.
    pub fn is_apart_from(&self, other: &Self) -> bool {
        let is_stamped = || self.period().is_stamp || other.period().is_stamp;
        self.item.is_apart_from(other.item)
            || self.is_in_a_series_with(other)
            || (self.period().differs(other.period()) && !is_stamped())
    }

    /// The same reading on two days is two readings.
    fn is_in_a_series_with(&self, other: &Self) -> bool {
        let both = [self, other];
        if self.item.source != other.item.source || self.item.id == other.item.id {
            false
        } else if both.iter().all(|it| it.item.kind == ItemKind::Entry) {
            self.instalment().is_entry_beside(other.instalment())
        } else {
            both.iter().all(|it| it.item.is_note())
                && self.instalment().is_note_beside(other.instalment())
        }
    }

    /// `subject` has the words of a statement that stands alone. Any other has only its place.
    pub fn shares_claims_with(&self, other: &Self, subject: Option<&[String]>) -> bool {
        !self.is_apart_from(other)
            && self.scope().may_share_claims(other.scope(), subject)
            && (subject.is_some() || !self.period().differs(other.period()))
    }

    /// Whether an edit here also holds for the same words there, whose terms are `said`. An edit to
    /// one day's note says nothing of another day, and one to *Pro* nothing of *Pro Plus*.
    pub fn speaks_for(&self, other: &Self, said: &[String]) -> bool {
        let (own, theirs) = (self.scope(), other.scope());
        let is_narrower = self.item.is_note()
            && other.item.is_note()
            && !(own.is_empty() || theirs.is_empty())
            && (own.exceeds(theirs, said) || theirs.exceeds(own, said))
            && !said.iter().any(|term| own.has(term) && theirs.has(term));
        !(self.item.is_apart_from(other.item)
            || self.period().differs(other.period())
            || own.clashes(theirs, said)
            || is_narrower
            || self.is_beside(other, said))
    }

    /// Whether both are notes, and their names set two subjects side by side.
    pub fn is_beside(&self, other: &Self, said: &[String]) -> bool {
        let (here, there) =
            ((&*self.item.key, &*self.context), (&*other.item.key, &*other.context));
        self.item.is_note()
            && other.item.is_note()
            && self.item.id != other.item.id
            && are_on_different_subjects(here, there, said)
    }
}
