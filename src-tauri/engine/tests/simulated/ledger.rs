//! The ledger's rules, under random edits of notes that often say the same or the opposite.

use std::collections::HashMap;

use tidings_engine::api::*;

use crate::world::World;

fn sentence(random: &mut fastrand::Rng) -> String {
    let (plan, figure) = (random.choice(["Pro", "Team"]).unwrap(), random.u8(1..4) * 10);
    match random.u8(..6) {
        0 => format!("The {plan} plan costs ${figure} a month."),
        1 => format!("The {plan} plan now costs ${figure} a month."),
        2 => format!("The {plan} plan does {}include backups.", ["", "not "][random.usize(..2)]),
        3 => format!("## {plan}"),
        4 => format!("- Seats: {figure}"),
        _ => format!("大厅可容纳 {figure} 人。"),
    }
}

async fn live(seed: u64) {
    let mut random = fastrand::Rng::with_seed(seed);
    let world = World::at("2027-01-04 09:00");
    world.write("w/anchor.md", "Tea is served.");
    world.watch("w", |_| {});
    world.after(0).await;
    let (mut notes, mut known) = (vec![Vec::<String>::new(); 3], HashMap::new());
    for step in 0..40 {
        for _ in 0..random.usize(1..4) {
            let note = &mut notes[random.usize(..3)];
            let at = random.usize(..=note.len());
            match random.u8(..4) {
                0 if at < note.len() => _ = note.remove(at),
                1 if at < note.len() => note[at] = sentence(&mut random),
                2 => random.shuffle(note),
                _ => note.insert(at, sentence(&mut random)),
            }
        }
        for (name, note) in notes.iter().enumerate() {
            world.write(&format!("w/{name}.md"), &note.join("\n\n"));
        }
        let run = world.after(1).await.remove(0);
        let (here, brief) = (format!("seed {seed}, step {step}"), run.brief.unwrap_or_default());
        assert_eq!(run.error, None, "{here}");

        let claims = world.engine.ledger("w", &LedgerQuery::default()).unwrap();
        let now = HashMap::<_, _>::from_iter(claims.iter().map(|it| (it.cited.claim, it.state)));
        for (claim, state) in &known {
            assert!(
                *state == ClaimState::Holds && now.contains_key(claim) || now[claim] == *state,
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
            let evidence = world.engine.claim(claim.cited.claim).unwrap().evidence;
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

#[tokio::test]
async fn what_holds_has_evidence_and_what_is_overturned_stays_so() {
    for seed in 0..12 {
        live(seed).await;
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
    assert_eq!(world.engine.claim(was).unwrap().evidence[0].quote, "A seat costs $20.");
    assert_eq!(world.engine.audit(None, None).unwrap().len(), audit);
    world.engine.approve(world.entries(EntryKind::Draft)[0].id, Approval::default()).await.unwrap();
}
