//! Rules of time, one at a time.

use std::sync::atomic::{AtomicUsize, Ordering};

use chrono::TimeDelta;
use tidings_engine::api::*;

use crate::world::World;

async fn watching(at: &str, adjust: impl FnOnce(&mut WatchSpec)) -> World {
    let world = World::at(at);
    world.write("w/a.md", "A seat costs $20.");
    world.watch("w", adjust);
    assert_eq!(world.after(0).await[0].sources[0].outcome, Outcome::Baseline);
    world
}

/// The hours, counted from now, at which a tick gave a report that `counts`.
async fn hours_with(world: &World, hours: i64, counts: impl Fn(&RunReport) -> bool) -> Vec<i64> {
    let mut found = Vec::new();
    for hour in 1..=hours {
        found.extend(world.after(1).await.iter().any(&counts).then_some(hour));
    }
    found
}

#[tokio::test]
async fn a_night_gives_one_catch_up_run_and_a_long_absence_one_alert() {
    let world = watching("2027-01-04 22:00", |_| {}).await;
    assert_eq!(Vec::from_iter(world.after(10).await.iter().map(|run| run.missed)), [Some(9)]);
    assert!(world.after(0).await.is_empty() && world.entries(EntryKind::Downtime).is_empty());

    world.wait(TimeDelta::hours(72));
    assert!(!world.engine.status().unwrap().healthy);
    world.after(0).await;
    world.after(1).await;
    let titles =
        Vec::from_iter(world.entries(EntryKind::Downtime).into_iter().map(|entry| entry.title));
    assert_eq!(titles, ["Nothing was watched from 2027-01-05 08:00 to 2027-01-08 08:00"]);
}

#[tokio::test]
async fn neither_a_first_start_nor_a_pause_nor_a_weekly_schedule_is_downtime() {
    let world = World::at("2027-01-04 09:00");
    world.write("w/a.md", "Tea at 5.");
    world.watch("w", |spec| spec.schedule = Schedule::Every("7d".into()));
    world.after(100).await;
    assert_eq!(world.after(70).await.len(), 1);

    for paused in [Some("w"), None] {
        world.engine.set_paused(paused, true).unwrap();
        assert!(world.after(200).await.is_empty());
        world.wait(TimeDelta::days(30));
        world.engine.set_paused(paused, false).unwrap();
        assert_eq!(world.after(0).await[0].missed, Some(0));
    }
    assert!(world.entries(EntryKind::Downtime).is_empty());
}

#[tokio::test]
async fn back_off_doubles_ignores_an_outage_and_is_reset_by_a_change() {
    let world = watching("2027-01-04 00:00", |spec| spec.back_off = true).await;
    assert_eq!(hours_with(&world, 3, |_| true).await, [1, 3]);
    world.rename("w", "away");
    assert_eq!(hours_with(&world, 8, |_| true).await, [4, 8]);
    world.rename("away", "w");
    assert_eq!(hours_with(&world, 20, |_| true).await, [4, 12, 20]);
    world.write("w/a.md", "A seat costs $35.");
    assert_eq!(hours_with(&world, 11, |_| true).await, [8, 9, 11]);
}

#[tokio::test]
async fn a_failing_source_is_tried_less_often_and_stays_in_each_digest() {
    let world = watching("2027-01-04 09:00", |_| {}).await;
    world.rename("w", "away");
    let mut tries = Vec::new();
    for _ in 0..72 {
        assert_eq!(world.after(1).await[0].sources[0].outcome, Outcome::Unseen);
        tries.push(world.engine.watch("w").unwrap().sources[0].outage.as_ref().unwrap().failures);
    }
    assert_eq!(tries[..14], [1, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 5]);
    assert_eq!(tries[71], 14);

    world.rename("away", "w");
    hours_with(&world, 48, |_| true).await;
    let digests = world.entries(EntryKind::Digest);
    assert_eq!(
        Vec::from_iter(digests.iter().map(|it| it.body.contains("Still unseen"))),
        [true, true, true, false]
    );
    assert_eq!(
        [EntryKind::Outage, EntryKind::Recovery].map(|kind| world.entries(kind).len()),
        [1, 1]
    );
}

#[tokio::test]
async fn quiet_hours_hold_back_and_their_end_brings_one_digest() {
    let world = watching("2027-01-04 22:00", |_| {}).await;
    world.engine.set_setting("notify.quiet-hours", "22:00-08:00").unwrap();
    for price in [35, 50] {
        world.write("w/a.md", &format!("A seat costs ${price}."));
        let run = &world.after(2).await[0];
        assert_eq!((run.level, run.delivery), (Level::Major, Delivery::Digest));
    }
    assert_eq!(world.engine.status().unwrap().badge, 0);

    world.after(7).await;
    assert!(world.notifications().is_empty());
    assert_eq!(world.engine.status().unwrap().badge, 1);
    let digest = world.entries(EntryKind::Digest).remove(0);
    assert!(digest.body.contains("(Held back) Corrected: A seat costs $20 → $50."));

    world.engine.mark_read(digest.id).unwrap();
    assert!(world.entries(EntryKind::Brief).iter().all(|entry| entry.state == EntryState::Read));
    world.after(24).await;
    assert_eq!(
        (world.entries(EntryKind::Digest).len(), world.engine.status().unwrap().badge),
        (1, 0)
    );
}

#[tokio::test]
async fn the_quota_survives_a_restart_and_returns_at_local_midnight() {
    let mut world = watching("2027-01-04 21:00", |_| {}).await;
    world.engine.set_setting("notify.daily-quota", "1").unwrap();
    for (price, delivery) in
        [(21, Delivery::Notify), (22, Delivery::Digest), (23, Delivery::Notify)]
    {
        world.write("w/a.md", &format!("A seat costs ${price}."));
        assert_eq!(world.after(1).await[0].delivery, delivery, "{}", world.now());
        world.restart();
    }
}

#[tokio::test]
async fn a_value_that_moves_every_day_is_a_counter_also_for_an_hourly_watch() {
    let world = watching("2027-01-04 09:00", |_| {}).await;
    let mut majors = Vec::new();
    for price in 21..27 {
        world.write("w/a.md", &format!("A seat costs ${price}."));
        majors.push(hours_with(&world, 24, |run| run.level == Level::Major).await.len());
    }
    assert_eq!(majors, [1, 1, 1, 0, 0, 0]);
}

#[tokio::test]
async fn the_ledger_says_what_was_known_on_a_day() {
    let world = watching("2027-01-04 09:00", |_| {}).await;
    for text in ["The seat costs $20!", "A seat costs $35."] {
        world.write("w/a.md", text);
        world.after(24).await;
    }
    world.wait(TimeDelta::days(1));
    world.engine.restore(ClaimId(1)).unwrap();

    let known = |day: &str| {
        let query = LedgerQuery { on: day.parse().ok(), ..LedgerQuery::default() };
        let claims = world.engine.ledger("w", &query).unwrap();
        Vec::from_iter(claims.iter().map(|claim| format!("{}: {}", claim.state, claim.cited.quote)))
            .join(" ")
    };
    assert_eq!(known("2027-01-03"), "");
    assert_eq!(known("2027-01-04"), "holds: A seat costs $20.");
    assert_eq!(known("2027-01-05"), "holds: The seat costs $20!");
    assert_eq!(known("2027-01-06"), "corrected: The seat costs $20! holds: A seat costs $35.");
    assert_eq!(known("2027-01-07"), "holds: The seat costs $20! holds: A seat costs $35.");
}

#[tokio::test]
async fn a_failing_run_is_one_alert_and_stops_no_other_watch() {
    let world = watching("2027-01-04 09:00", |_| {}).await;
    world.write("other/b.md", "Tea at 5.");
    world.watch("other", |_| {});
    world.sql("CREATE TRIGGER fault BEFORE INSERT ON claim WHEN new.watch_id = 1 BEGIN SELECT raise(ABORT, 'fault'); END");
    world.write("w/a.md", "A seat costs $35.");
    for _ in 0..3 {
        let runs = world.after(1).await;
        assert_eq!(
            [0, 1].map(|n| (runs[n].error.is_some(), runs[n].pending)),
            [(true, 1), (false, 0)]
        );
    }
    assert_eq!(world.entries(EntryKind::Failure).len(), 1);

    world.sql("DROP TRIGGER fault");
    world.after(1).await;
    assert_eq!(world.told(), ["A seat costs $20. → A seat costs $35."]);
}

#[tokio::test]
async fn a_panic_anywhere_in_a_run_only_delays_its_change() {
    static READINGS_LEFT: AtomicUsize = AtomicUsize::new(usize::MAX);
    let world = watching("2027-01-04 09:00", |_| {}).await;
    let now = world.now().to_utc();
    let treacherous = Clock::new(chrono::Utc, move || {
        assert_ne!(READINGS_LEFT.fetch_sub(1, Ordering::Relaxed), 0, "the clock broke");
        now
    });
    let engine = Engine::open_with_clock(&world.path("data"), treacherous).unwrap();
    for reading in 0..16 {
        world.write("w/a.md", &format!("A seat costs ${}.", 21 + reading));
        READINGS_LEFT.store(reading, Ordering::Relaxed);
        _ = engine.run(None).await;
        assert_eq!(world.engine.run(None).await.unwrap()[0].pending, 0);
        assert_eq!(world.told().len(), reading + 1);
    }
    assert!(world.entries(EntryKind::Failure)[0].body.contains("the clock broke"));
}

#[tokio::test]
async fn a_recalibration_comes_round_every_thirty_days_and_is_silent_without_differences() {
    let world = World::at("2027-01-04 09:00");
    world.write("w/a.md", "A seat costs $20.");
    world.watch("w", |_| {});
    world.after(0).await;
    let mut days = Vec::new();
    for day in 1..=65 {
        days.extend(world.after(24).await[0].recalibrated.then_some(day));
    }
    assert_eq!((days, world.told().len()), (vec![30, 60], 0));
}
