//! Random edits, failures and restarts, against a model of what must be told.

use std::collections::{BTreeMap, BTreeSet};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use tidings_engine::api::*;

use crate::world::World;

/// The writes that a fault can hit, from the scan's transaction to the brief's.
const FAULTS: [&str; 7] = [
    "INSERT ON change",
    "UPDATE ON source",
    "INSERT ON claim",
    "UPDATE ON evidence",
    "DELETE ON change",
    "INSERT ON brief",
    "INSERT ON entry WHEN new.kind = 'brief'",
];

/// Each note's one changing figure.
type Figures = BTreeMap<u32, u32>;

fn claim(note: u32, figure: u32) -> String {
    format!("Depot{note} stocks {figure} crates.")
}

/// What a scan that sees `after` owes the user, if the last one saw `before`.
fn differences(before: &Figures, after: &Figures) -> Vec<String> {
    let notes = BTreeSet::from_iter(before.keys().chain(after.keys()));
    let told = notes.into_iter().filter_map(|&note| match (before.get(&note), after.get(&note)) {
        (Some(&old), Some(&new)) => {
            (old != new).then(|| format!("{} → {}", claim(note, old), claim(note, new)))
        }
        (Some(&old), None) => Some(format!("- {}", claim(note, old))),
        (None, new) => new.map(|&new| format!("+ {}", claim(note, new))),
    });
    told.collect()
}

#[derive(Clone, Debug)]
enum Edit {
    Save { figure: u32, padding: &'static str },
    Rename,
    Remove,
}

/// A run, and what happens around it.
#[derive(Clone, Debug)]
struct Turn {
    /// Each with the note that it is made to.
    edits: Vec<(u32, Edit)>,
    /// The folder cannot be found during the run.
    away: bool,
    fault: Option<&'static str>,
    restart: bool,
}

fn edit() -> impl Strategy<Value = Edit> {
    // Few figures, so that reverts and saves without a change are common.
    let save = (10..13u32, select(&["", "\u{feff}", "\r\n\r\n"]))
        .prop_map(|(figure, padding)| Edit::Save { figure, padding });
    prop_oneof![4 => save, 1 => Just(Edit::Rename), 1 => Just(Edit::Remove)]
}

prop_compose! {
    fn turn()(
        edits in vec((0..6u32, edit()), 0..3),
        away in prop::bool::weighted(1.0 / 8.0),
        fault in prop::option::weighted(1.0 / 3.0, select(&FAULTS)),
        restart in any::<bool>(),
    ) -> Turn {
        Turn { edits, away, fault, restart }
    }
}

#[tokio::main(flavor = "current_thread")]
async fn live(turns: Vec<Turn>) {
    let mut world = World::at("2027-01-04 09:00");
    world.write("w/anchor.md", "Tea is served.");
    world.watch("w", |_| {});
    world.after(0).await;

    let (mut written, mut seen, mut owed) = (Figures::new(), Figures::new(), Vec::new());
    let mut names: BTreeMap<u32, String> = BTreeMap::new();
    // Notes whose removal may still be queued. One that came back now could overtake it, and be told
    // as a correction, which is as true but not what the model expects.
    let mut leaving = BTreeSet::new();
    for (step, Turn { edits, away, fault, restart }) in turns.into_iter().enumerate() {
        for (note, edit) in edits {
            let name = names.entry(note).or_insert_with(|| format!("w/{note}.md"));
            match edit {
                _ if leaving.contains(&note) => {}
                Edit::Save { figure, padding } => {
                    written.insert(note, figure);
                    let claim = claim(note, figure);
                    let text =
                        format!("{padding}# Depot{note}\n\n{claim}\n\nDepot{note} is staffed.");
                    world.write(name, &text);
                }
                _ if !written.contains_key(&note) => {}
                Edit::Rename => {
                    let renamed = format!("w/{note} copy {step}.txt");
                    world.rename(&std::mem::replace(name, renamed), name);
                }
                Edit::Remove => {
                    written.remove(&note);
                    std::fs::remove_file(world.path(name)).unwrap();
                }
            }
        }

        if away {
            world.rename("w", "away");
        }
        if let Some(write) = fault {
            world.sql(&format!(
                "CREATE TRIGGER fault BEFORE {write} BEGIN SELECT raise(ABORT, 'fault'); END"
            ));
        }
        let report = world.engine.run(None).await.unwrap().remove(0);
        if report.sources.first().is_some_and(|source| source.outcome != Outcome::Unseen) {
            leaving.extend(seen.keys().copied().filter(|note| !written.contains_key(note)));
            owed.extend(differences(&std::mem::replace(&mut seen, written.clone()), &written));
        }
        if report.error.is_none() {
            leaving.clear();
        }
        world.sql("DROP TRIGGER IF EXISTS fault");
        if away {
            world.rename("away", "w");
        }
        if restart {
            world.restart();
        }
    }

    assert_eq!(world.engine.run(None).await.unwrap()[0].pending, 0);
    owed.extend(differences(&seen, &written));
    let mut told = world.told();
    told.retain(|finding| finding.contains("crates"));
    told.sort();
    owed.sort();
    assert_eq!(told, owed);

    let claims = world.engine.ledger("w", &LedgerQuery::default()).unwrap();
    let holding = claims
        .into_iter()
        .filter(|it| it.state == ClaimState::Holds && it.cited.quote.contains("crates"));
    let mut holding = Vec::from_iter(holding.map(|it| it.cited.quote));
    holding.sort();
    assert_eq!(holding, Vec::from_iter(written.iter().map(|(&note, &figure)| claim(note, figure))),);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 25,
        rng_seed: RngSeed::Fixed(0),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn each_change_is_told_exactly_once(turns in vec(turn(), 1..120)) {
        live(turns);
    }
}
