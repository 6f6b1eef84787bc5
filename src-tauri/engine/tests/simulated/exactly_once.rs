//! Random edits, failures and restarts, against a model of what must be told.

use std::collections::{BTreeMap, BTreeSet};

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

async fn live(seed: u64) {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut world = World::at("2027-01-04 09:00");
    world.write("w/anchor.md", "Tea is served.");
    world.watch("w", |_| {});
    world.after(0).await;

    let (mut written, mut seen, mut owed) = (Figures::new(), Figures::new(), Vec::new());
    let mut names: BTreeMap<u32, String> = BTreeMap::new();
    for step in 0..60 {
        for _ in 0..random.usize(..3) {
            let note = random.u32(..6);
            let name = names.entry(note).or_insert_with(|| format!("w/{note}.md"));
            match random.u8(..6) {
                0 if written.remove(&note).is_some() => {
                    std::fs::remove_file(world.path(name)).unwrap()
                }
                1 if written.contains_key(&note) => {
                    let renamed = format!("w/{note} copy {step}.txt");
                    world.rename(&std::mem::replace(name, renamed), name);
                }
                _ => {
                    // Few figures, so that reverts and saves without a change are common.
                    written.insert(note, random.u32(10..13));
                    let padding = ["", "\u{feff}", "\r\n\r\n"][random.usize(..3)];
                    world.write(
                        name,
                        &format!(
                            "{padding}# Depot{note}\n\n{}\n\nDepot{note} is staffed.",
                            claim(note, written[&note])
                        ),
                    );
                }
            }
        }

        let away = random.u8(..8) == 0;
        if away {
            world.rename("w", "away");
        }
        if random.u8(..3) == 0 {
            let write = FAULTS[random.usize(..FAULTS.len())];
            world.sql(&format!(
                "CREATE TRIGGER fault BEFORE {write} BEGIN SELECT raise(ABORT, 'fault'); END"
            ));
        }
        let report = world.engine.run(None).await.unwrap().remove(0);
        if report.sources.first().is_some_and(|source| source.outcome != Outcome::Unseen) {
            owed.extend(differences(&std::mem::replace(&mut seen, written.clone()), &written));
        }
        world.sql("DROP TRIGGER IF EXISTS fault");
        if away {
            world.rename("away", "w");
        }
        if random.bool() {
            world.restart();
        }
    }

    assert_eq!(world.engine.run(None).await.unwrap()[0].pending, 0);
    owed.extend(differences(&seen, &written));
    let mut told = world.told();
    told.retain(|finding| finding.contains("crates"));
    told.sort();
    owed.sort();
    assert_eq!(told, owed, "seed {seed}");

    let claims = world.engine.ledger("w", &LedgerQuery::default()).unwrap();
    let holding = claims
        .into_iter()
        .filter(|it| it.state == ClaimState::Holds && it.cited.quote.contains("crates"));
    let mut holding = Vec::from_iter(holding.map(|it| it.cited.quote));
    holding.sort();
    assert_eq!(
        holding,
        Vec::from_iter(written.iter().map(|(&note, &figure)| claim(note, figure))),
        "seed {seed}"
    );
}

#[tokio::test]
async fn each_change_is_told_exactly_once() {
    for seed in 0..25 {
        live(seed).await;
    }
}
