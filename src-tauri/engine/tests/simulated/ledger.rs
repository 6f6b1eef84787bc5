//! The ledger's rules, under random edits of notes that often say the same or the opposite.

use std::collections::HashMap;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use tidings_engine::api::*;

use crate::world::World;

const NOTES: usize = 3;

#[derive(Clone, Debug)]
enum Edit {
    Insert(Index, String),
    Replace(Index, String),
    Remove(Index),
    Swap(Vec<(Index, Index)>),
}

impl Edit {
    fn apply(self, note: &mut Vec<String>) {
        let length = note.len();
        match self {
            Self::Insert(at, sentence) => note.insert(at.index(length + 1), sentence),
            _ if note.is_empty() => {}
            Self::Replace(at, sentence) => *at.get_mut(note) = sentence,
            Self::Remove(at) => _ = note.remove(at.index(length)),
            Self::Swap(pairs) => {
                pairs.iter().for_each(|(a, b)| note.swap(a.index(length), b.index(length)));
            }
        }
    }
}

fn sentence() -> impl Strategy<Value = String> {
    prop_oneof![
        2 => r"The (Pro|Team) plan (now )?costs \$[123]0 a month\.",
        1 => r"The (Pro|Team) plan does (not )?include backups\.",
        1 => "## (Pro|Team)",
        1 => "- Seats: [123]0",
        1 => "大厅可容纳 [123]0 人。",
    ]
}

fn edit() -> impl Strategy<Value = Edit> {
    let at = any::<Index>;
    prop_oneof![
        2 => (at(), sentence()).prop_map(|(at, sentence)| Edit::Insert(at, sentence)),
        1 => (at(), sentence()).prop_map(|(at, sentence)| Edit::Replace(at, sentence)),
        1 => at().prop_map(Edit::Remove),
        1 => vec((at(), at()), 1..8).prop_map(Edit::Swap),
    ]
}

/// Each step is the edits between two runs, with the note that each is made to.
#[tokio::main(flavor = "current_thread")]
async fn live(steps: Vec<Vec<(usize, Edit)>>) {
    let world = World::at("2027-01-04 09:00");
    world.write("w/anchor.md", "Tea is served.");
    world.watch("w", |_| {});
    world.after(0).await;
    let (mut notes, mut known) = (vec![Vec::new(); NOTES], HashMap::new());
    for (step, edits) in steps.into_iter().enumerate() {
        for (note, edit) in edits {
            edit.apply(&mut notes[note]);
        }
        for (name, note) in notes.iter().enumerate() {
            world.write(&format!("w/{name}.md"), &note.join("\n\n"));
        }
        let run = world.after(1).await.remove(0);
        let (here, brief) = (format!("step {step}"), run.brief.unwrap_or_default());
        assert_eq!(run.error, None, "{here}");

        let claims = world.engine.ledger("w", &LedgerQuery::default()).unwrap();
        let now = HashMap::<_, _>::from_iter(claims.iter().map(|it| (it.cited.claim, it.state)));
        for (claim, state) in &known {
            let is_restored = brief.new.iter().any(|it| it.restored && it.cited.claim == *claim);
            let expected = if is_restored { ClaimState::Holds } else { *state };
            assert!(
                *state == ClaimState::Holds && now.contains_key(claim) || now[claim] == expected,
                "{here}: history was rewritten"
            );
        }
        for finding in &brief.corrected {
            assert_ne!(now[&finding.was.as_ref().unwrap().claim], ClaimState::Holds, "{here}");
        }
        assert!(
            brief.withdrawn.iter().all(|it| now[&it.cited.claim] == ClaimState::Withdrawn),
            "{here}"
        );
        assert!(brief.holds.iter().all(|it| now[&it.claim] == ClaimState::Holds), "{here}");
        for claim in claims.iter().filter(|it| it.state == ClaimState::Holds) {
            let evidence = world.engine.claim(claim.cited.claim, None).unwrap().evidence;
            let is_there = |it: &Testimony| {
                std::fs::read_to_string(world.path("w").join(&it.item)).unwrap().contains(&it.quote)
            };
            let standing = Vec::from_iter(evidence.iter().filter(|it| it.until.is_none()));
            assert!(
                !standing.is_empty() && standing.into_iter().all(is_there),
                "{here}: {claim:?}"
            );
        }
        known = now;
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 12,
        rng_seed: RngSeed::Fixed(0),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn what_holds_has_evidence_and_nothing_holds_again_untold(
        steps in vec(vec((0..NOTES, edit()), 1..4), 1..80),
    ) {
        live(steps);
    }
}

#[tokio::test]
async fn each_day_keeps_its_states_however_often_a_correction_ends_and_returns() {
    let world = World::at("2027-01-04 09:00");
    world.write("w/a.md", "The hall seats 200 guests.");
    world.watch("w", |_| {});
    world.after(0).await;
    let states = |on| {
        let claims = world.engine.ledger("w", &LedgerQuery { on, ..LedgerQuery::default() });
        let state = |it: &Claim| (it.state, it.until, it.corrected_by, it.restored_at);
        Vec::from_iter(claims.unwrap().iter().map(state))
    };
    let steps: [&dyn Fn(); 7] = [
        &|| world.write("w/b.md", "The hall seats 80 guests."),
        &|| _ = world.engine.restore(ClaimId(1)).unwrap(),
        &|| _ = world.engine.undo_restore(ClaimId(1)).unwrap(),
        &|| world.write("w/b.md", ""),
        &|| world.write("w/c.md", "The hall seats 50 guests."),
        &|| _ = world.engine.restore(ClaimId(1)).unwrap(),
        &|| world.write("w/a.md", ""),
    ];
    let mut days = vec![(world.now().date_naive(), states(None))];
    for step in steps {
        world.wait(chrono::TimeDelta::days(1));
        step();
        world.after(0).await;
        days.push((world.now().date_naive(), states(None)));
    }

    let first = Vec::from_iter(days.iter().map(|(_, states)| states[0].0.to_string()));
    assert_eq!(first.join(" "), "holds corrected holds corrected holds corrected holds withdrawn");
    for (day, then) in days {
        assert_eq!(states(Some(day)), then, "{day}");
    }
}

#[tokio::test]
async fn old_runs_are_pruned_but_no_brief_decision_or_audit_record() {
    let world = World::at("2027-01-04 09:00");
    world.write("w/a.md", "A seat costs $20.");
    world.watch("w", |_| {});
    let out = NewAction::new(world.path("out").to_str().unwrap(), Agency::Propose);
    world.engine.add_action("w", &out).unwrap();
    world.after(0).await;
    world.write("w/a.md", "A seat costs $35.");
    let brief = world.after(1).await[0].entry.unwrap();
    let audit = world.engine.audit(None, None).unwrap().len();
    for _ in 0..100 {
        world.after(24).await;
    }

    assert!(world.engine.runs("w", 1000).unwrap().len() <= 38);
    let outline = world.engine.entry(brief).unwrap().outline.unwrap();
    let was = outline.sections[0].rows[0].findings[0].1.was.as_ref().unwrap().claim;
    assert_eq!(world.engine.claim(was, None).unwrap().evidence[0].quote, "A seat costs $20.");
    assert_eq!(world.engine.audit(None, None).unwrap().len(), audit);
    world.engine.approve(world.entries(EntryKind::Draft)[0].id, Approval::default()).await.unwrap();
}
