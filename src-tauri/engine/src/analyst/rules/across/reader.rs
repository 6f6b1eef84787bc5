//! Fetches the claims that a statement may bear on, and has each judged.

use std::collections::HashMap;
use std::rc::Rc;

use super::exclusion::{Exclusion, Ground};
use super::judge::judge;
use super::said::Said;
use super::series::{Standing, standing};
use super::surroundings::{Items, Surroundings};
use super::{Candidate, copies};
use crate::analyst::rules::index::{Index, Query};
use crate::base::{EvidenceId, Result, WatchId};
use crate::domain::{Evidence, ItemRef, Relation, Whereabouts};
use crate::store::Store;
use crate::text::{
    self, Form, Gloss, ItemKind, Stake, Stance, Statement, Verdict, glossed, marks_update, tokens,
    words,
};

/// A statement longer than this, in bytes, is data or a whole text, and not a claim to compare.
const STATEMENT_LIMIT: usize = 2000;

/// How many of the claims that share most with a statement are compared with it.
const CANDIDATES: usize = 10;

/// How many claims are kept taken apart.
const KEPT_LIMIT: usize = 10_000;

/// A statement that is read against the ledger.
pub struct Arrival<'a> {
    pub item: &'a ItemRef,
    pub context: String,
    pub text: &'a str,
    pub key: i64,
    pub form: Form,
    /// The name of its row or list item.
    pub row: Option<&'a str>,
}

impl<'a> Arrival<'a> {
    pub fn of(item: &'a ItemRef, new: &'a Statement) -> Self {
        let row = new.row.as_ref().map(|it| it.name.as_str());
        Self {
            item,
            context: new.context(),
            text: &new.text,
            key: new.key(),
            form: new.form.clone(),
            row,
        }
    }

    /// Whether it is in a row or a list item whose name `known` does not have. "Update:" is no name.
    fn is_of_another_row(&self, known: &Evidence) -> bool {
        self.row.is_some_and(|row| {
            let is_named = |text: &str| text.to_lowercase().contains(&row.to_lowercase());
            !(is_named(&known.context) || is_named(&known.text) || marks_update(row))
        })
    }
}

pub struct Reader<'a> {
    store: &'a Store,
    watch: WatchId,
    index: Index,
    items: Items<'a>,
    known: HashMap<EvidenceId, Rc<Said>>,
}

impl<'a> Reader<'a> {
    pub fn new(watch: WatchId, items: Items<'a>) -> Self {
        Self { store: items.store, watch, index: Index::new(watch), items, known: HashMap::new() }
    }

    /// For a statement that has no earlier version.
    pub fn added(
        &mut self,
        new: &Arrival,
        is_fit: impl Fn(&Evidence) -> bool,
    ) -> Result<Vec<Candidate>> {
        let Some(said) = self.arrival(new)? else { return Ok(Vec::new()) };
        let found = self.elsewhere(new, &said, is_fit)?;
        match found.iter().find(|it| repeats(new, it)) {
            Some(evidence) => {
                let relation = Some(Relation::Repeats);
                Ok(vec![Candidate {
                    evidence: evidence.clone(),
                    relation,
                    bearing: None,
                    copies: Vec::new(),
                }])
            }
            // To quote a view that has been corrected disputes nothing.
            None if said.stance == Stance::Hearsay && self.is_outdated(new)? => Ok(Vec::new()),
            None => self.judge(new, &said, found),
        }
    }

    /// For a statement that is in the ledger already.
    pub fn standing(
        &mut self,
        own: &Arrival,
        is_fit: impl Fn(&Evidence) -> bool,
    ) -> Result<Vec<Candidate>> {
        let Some(said) = self.arrival(own)?.filter(|it| it.stance != Stance::Void) else {
            return Ok(Vec::new());
        };
        let found = self.elsewhere(own, &said, |it| is_fit(it) && it.item.id != own.item.id)?;
        self.judge(own, &said, found)
    }

    pub fn form(&mut self, claim: &Evidence) -> Result<Option<Form>> {
        self.items.form(claim.item.id, claim.key)
    }

    /// For a value that was edited in place. That is told anyway, so only other copies of the old
    /// value are looked for.
    pub fn edited(
        &mut self,
        new: &Arrival,
        is_fit: impl Fn(&Evidence) -> bool,
    ) -> Result<Vec<Candidate>> {
        let Some(said) = self.arrival(new)? else { return Ok(Vec::new()) };
        let (here, said_here) =
            (Whereabouts::new(new.item, &new.context), words(&tokens(new.text)));
        let mut found = self.search(new, &said)?;
        found.retain(|known| {
            known.item.id != new.item.id
                && is_fit(known)
                && here.speaks_for(&known.whereabouts(), &said_here)
        });
        let mut candidates = self.judge(new, &said, found)?;
        candidates.retain(Candidate::overturns);
        Ok(candidates)
    }

    /// If an edit says that it takes `old` back, the other claims that fall with that.
    pub fn taken_back(
        &mut self,
        old: &Statement,
        new: &Arrival,
        is_fit: impl Fn(&Evidence) -> bool,
    ) -> Result<Option<Vec<Candidate>>> {
        let turns = |text| {
            Vec::from_iter(glossed(text).into_iter().filter(|it| {
                matches!(it.gloss, Gloss::Ends | Gloss::Postpones) || it.admits_an_error()
            }))
        };
        if new.form != Form::Sentence || turns(new.text).len() <= turns(&old.text).len() {
            return Ok(None);
        }
        let Some(said) = self.arrival(new)? else { return Ok(None) };
        let was = Said::new(
            new.item,
            &old.context(),
            &old.text,
            &Surroundings { is_sentence: true, ..Surroundings::default() },
        );
        let Some(bearing) = judge(&was, &said, [&said.owner; 2]) else { return Ok(None) };
        let is_reworded = text::judge(&tokens(&old.text), &tokens(new.text)) != Verdict::Extends;
        let ground = match bearing.exclusion {
            _ if said.stance != Stance::Asserted => return Ok(None),
            Exclusion::Sure(ground) => ground,
            Exclusion::Likely(_) | Exclusion::Open
                if is_reworded && said.admits_an_error() && !was.admits_an_error() =>
            {
                Ground::Retraction
            }
            _ => return Ok(None),
        };
        let mut found = self.search(new, &said)?;
        found.retain(|known| is_fit(known) && known.item.id != new.item.id);
        let mut candidates = self.judge(new, &said, found)?;
        candidates.retain(Candidate::overturns);
        for evidence in self.copies(&was, &said, ground)?.into_iter().filter(|it| is_fit(it)) {
            let relation = Some(Relation::Overturns(Stake::Value));
            candidates.push(Candidate { evidence, relation, bearing: None, copies: Vec::new() });
        }
        Ok(Some(candidates))
    }

    fn is_outdated(&self, new: &Arrival) -> Result<bool> {
        self.store.read(|db| {
            let alike = db.alike(self.watch, text::gist(&tokens(new.text)), 1)?;
            alike.first().map_or(Ok(false), |&(_, claim, ..)| Ok(!db.holds(claim)?))
        })
    }

    /// A note may hold many like sentences, so it corrects itself only by saying so.
    fn elsewhere(
        &mut self,
        new: &Arrival,
        said: &Said,
        is_fit: impl Fn(&Evidence) -> bool,
    ) -> Result<Vec<Evidence>> {
        let says_so = marks_update(new.text)
            || said.admits_an_error()
            || (new.item.kind == ItemKind::Entry && said.has(Gloss::Ends));
        let mut found = self.search(new, said)?;
        found.retain(|known| {
            let are_records = [new.item.kind, known.item.kind] == [ItemKind::Record; 2];
            let is_elsewhere = known.item.id != new.item.id;
            is_fit(known)
                && !(are_records && new.item.is_apart_from(&known.item))
                && (is_elsewhere || (says_so && !new.is_of_another_row(known)))
        });
        Ok(found)
    }

    fn search(&mut self, new: &Arrival, said: &Said) -> Result<Vec<Evidence>> {
        let mut query = Query::new(new.text);
        if new.form != Form::Sentence || said.leans() {
            query.add(new.item.scope(&new.context).terms().map(str::to_owned));
        }
        if said.leans() {
            let names = said.before.iter().flatten().filter(|it| it.is_proper() || it.is_cjk());
            query.add(text::terms(&Vec::from_iter(names.map(|it| it.token.clone()))));
        }
        let mut found = self.store.read(|db| self.index.search(db, &query, CANDIDATES))?;
        found.retain(|it| {
            it.text.len() <= STATEMENT_LIMIT && (it.item.id, it.key) != (new.item.id, new.key)
        });
        Ok(found)
    }

    /// Leaves out the readings of other days. What announces a change to them corrects the latest.
    fn judge(
        &mut self,
        new: &Arrival,
        said: &Said,
        found: Vec<Evidence>,
    ) -> Result<Vec<Candidate>> {
        let (mut free, mut revised) = (Vec::new(), Vec::new());
        let can_bear = said.stance != Stance::Void && !matches!(new.form, Form::Line);
        for evidence in found.into_iter().filter(|_| can_bear) {
            let Some(old) = self.known(&evidence)? else { continue };
            let (bearing, instalment) = match standing(&mut self.items, &old, said)? {
                Standing::Free => (judge(&old, said, [&old.owner, &said.owner]), None),
                Standing::Revises(at) => {
                    (judge(&old, said, [&old.in_series(), &said.in_series()]), Some(at))
                }
                Standing::Apart => continue,
            };
            let Some(bearing) = bearing.filter(|it| it.exclusion != Exclusion::Compatible) else {
                continue;
            };
            let copies =
                self.copies(&old, said, bearing.exclusion.ground().unwrap_or(Ground::Denial))?;
            let candidate = Candidate {
                evidence,
                relation: bearing.relation(),
                bearing: Some(bearing),
                copies,
            };
            match instalment {
                Some(at) => revised.push((at, candidate)),
                None => free.push(candidate),
            }
        }
        let latest = revised
            .iter()
            .max_by_key(|(at, it)| (it.overturns(), at.clone()))
            .map(|(at, _)| at.clone());
        free.extend(
            revised.into_iter().filter(|(at, _)| Some(at) == latest.as_ref()).map(|(_, it)| it),
        );
        Ok(free)
    }

    fn copies(&mut self, old: &Said, new: &Said, ground: Ground) -> Result<Vec<Evidence>> {
        if old.item.kind != ItemKind::Entry {
            return Ok(Vec::new());
        }
        // An entry's lead is what says its headline again.
        let others = self.store.read(|db| match old.context.is_empty() {
            true => db.standing_in(old.item.id, copies::LEAD),
            false => db.standing_under(old.item.id, "", 1),
        })?;
        let mut found = Vec::new();
        for evidence in
            others.into_iter().filter(|it| it.context.is_empty() != old.context.is_empty())
        {
            let other = self.known(&evidence)?;
            found.extend(
                other
                    .is_some_and(|it| copies::falls_with(&it, old, new, ground))
                    .then_some(evidence),
            );
        }
        Ok(found)
    }

    fn arrival(&mut self, new: &Arrival) -> Result<Option<Said>> {
        if new.text.len() > STATEMENT_LIMIT {
            return Ok(None);
        }
        let bare =
            || Surroundings { is_sentence: new.form == Form::Sentence, ..Surroundings::default() };
        let around = self.items.around(new.item.id, new.key)?.unwrap_or_else(bare);
        Ok(Some(Said::new(new.item, &new.context, new.text, &around)))
    }

    /// `None` for a claim that says nothing of the present.
    fn known(
        &mut self,
        Evidence { id, item, key, context, text, field, .. }: &Evidence,
    ) -> Result<Option<Rc<Said>>> {
        if !self.known.contains_key(id) {
            if self.known.len() >= KEPT_LIMIT {
                self.known.clear();
            }
            let bare = || Surroundings { is_sentence: field.is_none(), ..Surroundings::default() };
            let around = self.items.around(item.id, *key)?.unwrap_or_else(bare);
            self.known.insert(*id, Rc::new(Said::new(item, context, text, &around)));
        }
        Ok(Some(self.known[id].clone()).filter(|it| it.stance != Stance::Void))
    }
}

/// Whether it is the same story in all but its grammar, and about the same thing.
fn repeats(new: &Arrival, known: &Evidence) -> bool {
    let said = tokens(new.text);
    if text::judge(&tokens(&known.text), &said) != Verdict::Same
        || new.item.is_headline_of(known.item.source, &new.context)
    {
        return false;
    }
    let (here, there, said) =
        (Whereabouts::new(new.item, &new.context), known.whereabouts(), words(&said));
    let stands_alone = new.form == Form::Sentence && said.len() >= 2;
    here.shares_claims_with(&there, stands_alone.then_some(&said))
        && (new.form == Form::Sentence || here.speaks_for(&there, &said))
}
