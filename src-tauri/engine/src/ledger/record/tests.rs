//! Statements with several rivals, which are given here and not judged.

use std::sync::Arc;

use serde_json::json;

use super::{foresee, record};
use crate::base::{ClaimId, Clock};
use crate::context::Context;
use crate::domain::{
    Brief, Cause, ChangeKind, ClaimState, Content, Edit, Folder, ItemRef, Marks, Observation,
    Relation, Rival, RunState, SourceSpec, Update, Watch, WatchSpec,
};
use crate::ledger::conflicts::note_conflict;
use crate::ledger::reversal;
use crate::text::{Document, ItemKind, Stake, Verdict, statements};

const HEADLINE: &str = "Framework X announces support for protocol A";
const BODY: &str = "The team says that protocol A is supported from today.";
const NEW_HEADLINE: &str = "X withdraws support for A";
const NEW_BODY: &str = "Protocol A is dropped, and the framework moves to B.";

const OVERTURNS: Relation = Relation::Overturns(Stake::Value);

struct Ledger {
    cx: Context,
    watch: Watch,
    items: Vec<Arc<ItemRef>>,
    _data: tempfile::TempDir,
}

impl Ledger {
    /// With the items `0.md` to `3.md`. Each statement is a claim, numbered from 1.
    fn knowing(said: &[(usize, &str)]) -> Self {
        let data = tempfile::tempdir().unwrap();
        let cx = Context::open(data.path(), Clock::system()).unwrap();
        let now = cx.clock().now();
        let item = |n| Content {
            key: format!("{n}.md"),
            marks: Marks::default(),
            document: Document::untitled(ItemKind::Note, String::new()),
        };
        let set_up = cx.store().write(|db| {
            let watch = db.add_watch(&WatchSpec::named("w"), now)?;
            let folder = Folder { path: "notes".into(), include: vec![], exclude: vec![] };
            db.add_source(watch, "notes", &SourceSpec::Folder(folder))?;
            let source = db.sources(watch)?[0].id;
            let run = db.add_run(watch, Cause::User, RunState::Done, 0, now)?;
            for update in (0..4).map(item).map(Update::New) {
                db.apply(source, run, &update, ChangeKind::Quiet)?;
            }
            let items = db.items_of(source)?.into_iter().map(|(item, _)| Arc::new(item));
            Ok((db.watch(watch)?, items.collect()))
        });
        let (watch, items) = set_up.unwrap();
        let ledger = Self { cx, watch, items, _data: data };
        ledger.enter(said.iter().map(|&(item, text)| ledger.sees(item, "", text, &[])));
        ledger
    }

    /// An edit that overturns the claims `rivals`. Either of its sides may be empty.
    fn sees(&self, item: usize, old: &str, new: &str, rivals: &[i64]) -> Observation {
        let edit = match [old, new].map(|text| statements(text).pop()) {
            [Some(old), Some(new)] => {
                let verdict = Verdict::Overturns(Stake::Value);
                Edit::Revised { old, new, verdict, regrouped: false }
            }
            [Some(old), None] => Edit::Removed(old),
            [None, new] => Edit::Added(new.unwrap()),
        };
        let rival = |&claim| Rival {
            evidence: self.cx.store().read(|db| db.last_evidence(ClaimId(claim))).unwrap(),
            relation: OVERTURNS,
        };
        let seen = Observation::new(&self.items[item], edit, ChangeKind::News);
        Observation { rivals: rivals.iter().map(rival).collect(), ..seen }
    }

    /// Item 2 as an entry whose headline and body both overturn `rivals`.
    fn entry(&self, rivals: &[i64]) -> [Observation; 3] {
        let said = [(NEW_HEADLINE, rivals), (NEW_BODY, rivals), ("A guide will follow.", &[])];
        said.map(|(text, rivals)| Observation {
            headline: Some(NEW_HEADLINE.into()),
            ..self.sees(2, "", text, rivals)
        })
    }

    fn enter(&self, seen: impl IntoIterator<Item = Observation>) -> Brief {
        let (store, now, seen) = (self.cx.store(), self.cx.clock().now(), Vec::from_iter(seen));
        let foreseen = store.read(|db| foresee(db, &self.watch, now, &seen)).unwrap();
        let mut brief = store.write(|db| record(db, &self.watch, now, &seen)).unwrap();
        assert_eq!(json!(foreseen), json!(brief));
        brief.join_copies();
        brief
    }

    fn holding(&self) -> Vec<i64> {
        let claims = self
            .cx
            .store()
            .read(|db| db.claims_as_of(&db.claims(self.watch.id, None, None, None)?, None))
            .unwrap();
        let holding = claims.iter().filter(|it| it.state == ClaimState::Holds);
        holding.map(|it| it.cited.claim.0).collect()
    }
}

fn story() -> Ledger {
    Ledger::knowing(&[(0, HEADLINE), (0, BODY), (1, "Framework X speaks protocol A.")])
}

fn retired(brief: &Brief) -> Vec<i64> {
    brief.corrected.iter().flat_map(|it| &it.was).map(|was| was.claim.0).collect()
}

#[test]
fn every_copy_falls_and_people_are_told_once() {
    let ledger = story();
    let brief = ledger.enter(ledger.entry(&[1, 2, 3]));
    assert_eq!((retired(&brief), ledger.holding()), (vec![1, 2, 3], vec![4, 5, 6]));
    assert_eq!(brief.outline().title(), "X withdraws support for A (+1)");
    assert_eq!(
        brief.outline().plain(),
        "✏️ Corrected\n\
         • X withdraws support for A [2.md]\n  \
           Was: “Framework X announces support for protocol A”\n  \
           Now: “X withdraws support for A”\n  \
           It also stood in another part of 0.md, 1.md.\n\n\
         🆕 New\n\
         • A guide will follow. [2.md]"
    );
}

#[test]
fn an_edit_of_the_old_item_in_the_same_run_is_the_same_story_in_either_order() {
    for edits_come_first in [true, false] {
        let ledger = story();
        let mut seen = Vec::from(ledger.entry(&[1, 2, 3]));
        seen.truncate(2);
        seen.push(ledger.sees(0, HEADLINE, "Framework X ends support for protocol A", &[]));
        seen.push(ledger.sees(0, BODY, "The team says that protocol A is not supported.", &[]));
        seen.rotate_left(if edits_come_first { 2 } else { 0 });

        let brief = ledger.enter(seen);
        assert_eq!(retired(&brief), [1, 2, 3]);
        let outline = brief.outline();
        assert_eq!(Vec::from_iter(outline.sections.iter().map(|it| it.total)), [1]);
        assert!(outline.plain().contains("The correction is also in"), "{}", outline.plain());

        reversal::restore(&ledger.cx, ClaimId(2)).unwrap();
        assert_eq!(ledger.holding(), [1, 2, 3, 4, 5, 6, 7]);
    }
}

#[test]
fn two_corrections_with_different_figures_are_both_told() {
    let ledger = Ledger::knowing(&[(0, "A seat costs $20.")]);
    let said = [(1, "A seat costs $35."), (2, "A seat costs $50.")];
    let brief = ledger.enter(said.map(|(item, text)| ledger.sees(item, "", text, &[1])));
    assert_eq!(brief.outline().findings().count(), 2);
}

#[test]
fn a_reversal_by_any_of_its_claims_restores_every_copy_and_is_undone_whole() {
    for claim in (1..=5).map(ClaimId) {
        let ledger = story();
        ledger.enter(ledger.entry(&[1, 2, 3]));
        reversal::restore(&ledger.cx, claim).unwrap();
        assert_eq!(ledger.holding(), [1, 2, 3, 4, 5, 6]);

        let (watch, now) = (ledger.watch.id, ledger.cx.clock().now());
        let [old, body] = [2, 5].map(ClaimId);
        assert!(!ledger.cx.store().write(|db| note_conflict(db, watch, now, old, body)).unwrap());

        reversal::undo(&ledger.cx, claim).unwrap();
        assert_eq!(ledger.holding(), [4, 5, 6]);
    }
}

#[test]
fn the_copies_hold_again_only_when_every_statement_that_overturned_them_is_gone() {
    for [first, last] in [[NEW_HEADLINE, NEW_BODY], [NEW_BODY, NEW_HEADLINE]] {
        let ledger = story();
        ledger.enter(ledger.entry(&[1, 2, 3]));
        assert!(ledger.enter([ledger.sees(2, first, "", &[])]).new.is_empty());
        assert_eq!(ledger.enter([ledger.sees(2, last, "", &[])]).new.len(), 3);
        assert_eq!(ledger.holding(), [1, 2, 3, 6]);
    }
}

#[test]
fn a_correction_that_is_only_rewritten_restores_nothing() {
    let ledger = Ledger::knowing(&[(0, "A seat costs $20.")]);
    let (first, second) = ("A seat costs $35.", "For a seat we ask $35.");
    ledger.enter([ledger.sees(1, "", first, &[1])]);
    ledger.enter([ledger.sees(1, first, "", &[]), ledger.sees(1, "", second, &[])]);
    assert_eq!(ledger.holding(), [3]);
    ledger.enter([ledger.sees(1, second, "", &[])]);
    assert_eq!(ledger.holding(), [1]);
}

#[test]
fn a_statement_may_conflict_with_several_claims() {
    let ledger = story();
    let mut seen = ledger.sees(2, "", "X may drop protocol A.", &[1, 3]);
    seen.rivals.iter_mut().for_each(|rival| rival.relation = Relation::Conflicts);
    let brief = ledger.enter([seen]);
    assert_eq!((brief.conflicts.len(), brief.new.len()), (2, 1));
    assert_eq!(ledger.holding(), [1, 2, 3, 4]);
}
