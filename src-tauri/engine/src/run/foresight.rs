//! The language model must be shown exactly the findings that the ledger goes on to record.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use crate::analyst::rules::Rules;
use crate::analyst::{Analyst, Case, Matter, Verdicts};
use crate::base::Clock;
use crate::context::Context;
use crate::domain::{Cause, ChangeKind, Folder, RunState, SourceSpec, WatchSpec};
use crate::ledger;
use crate::scan;
use crate::source::{Item, Listing};
use crate::text::{Document, ItemKind};

const NOTES: [&str; 4] = ["harbor.md", "meeting.md", "summary.md", "globex.md"];
const SENTENCES: [&str; 4] = [
    "The Pro plan costs $N a month.",
    "Backups are kept for N days.",
    "Correction: backups are now kept for N days.",
    "Seats: N",
];

/// For each note that is there, the figure in each sentence that it has.
type Folderful = [Option<[Option<u8>; 4]>; 4];

fn folderful() -> impl Strategy<Value = Folderful> {
    let note = prop::array::uniform4(prop::option::of(2..5u8));
    prop::array::uniform4(prop::option::weighted(0.8, note))
}

fn listing(notes: Folderful) -> Listing {
    let item = |(key, figures): (&str, Option<[Option<u8>; 4]>)| {
        let said = SENTENCES.iter().zip(figures?);
        let said = said.filter_map(|(text, n)| Some(text.replace('N', &n?.to_string()) + "\n\n"));
        let document = Some(Document::untitled(ItemKind::Note, said.collect()));
        Some(Item { key: key.into(), document, ..Item::default() })
    };
    let items = NOTES.into_iter().zip(notes).filter_map(item).collect();
    Listing { items, complete: true, ..Listing::default() }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        cases: 64,
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_ledger_foresees_what_it_records(history in prop::collection::vec(folderful(), 2..7)) {
        let data = tempfile::tempdir().unwrap();
        let cx = Context::open(data.path(), Clock::system()).unwrap();
        let (store, now) = (cx.store(), cx.clock().now());
        let (watch, source) = store.write(|db| {
            let watch = db.add_watch(&WatchSpec::named("w"), now)?;
            let folder = Folder { path: "notes".into(), include: vec![], exclude: vec![] };
            db.add_source(watch, "notes", &SourceSpec::Folder(folder))?;
            Ok((db.watch(watch)?, db.sources(watch)?[0].id))
        }).unwrap();

        for notes in history {
            let changes = store.write(|db| {
                let run = db.add_run(watch.id, Cause::User, RunState::Done, 0, now)?;
                for update in scan::sight(db.snapshot(source)?, listing(notes)).updates {
                    db.apply(source, run, &update, ChangeKind::News)?;
                }
                Ok(db.oldest_batch(watch.id, &[])?.unwrap_or_default())
            }).unwrap();
            let case = Case { cx: &cx, watch: &watch, matter: Matter::Changes(&changes) };
            let seen = Rules.judge(&case, Verdicts::default()).unwrap().observations;

            let revision = store.revision().unwrap();
            let foreseen = store.read(|db| ledger::foresee(db, &watch, now, &seen)).unwrap();
            prop_assert_eq!(store.revision().unwrap(), revision);
            let recorded = store.write(|db| {
                db.dequeue(&changes)?;
                ledger::record(db, &watch, now, &seen)
            }).unwrap();
            prop_assert_eq!(json!(foreseen), json!(recorded));
        }
    }
}
