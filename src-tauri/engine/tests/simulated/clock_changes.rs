//! A clock that was ahead, and has been put right.

use chrono::TimeDelta;
use tidings_engine::api::*;

use crate::site::{Reply, Site};
use crate::web::watching;

#[tokio::test]
async fn no_wait_that_was_set_by_a_clock_that_was_ahead_outlasts_it() {
    for ahead in [365, 3].map(TimeDelta::days) {
        for failure in [Reply::new(500, ""), Reply::new(429, "").with("retry-after", "600")] {
            let site = Site::new();
            site.put("/", "A seat costs $20.");
            let mut world = watching(&[site.url("/")]);
            world.after(0).await;
            site.reply("/", failure);
            world.wait(ahead);
            world.after(0).await;

            world.wait(-ahead);
            world.restart();
            site.put("/", "A seat costs $35.");
            assert_eq!(world.after(1).await[0].sources[0].outcome, Outcome::Changed);
        }
    }
}

#[tokio::test]
async fn nor_does_a_pause_a_snooze_or_the_time_to_recalibrate() {
    let site = Site::new();
    site.put("/", "A seat costs $20.");
    let world = watching(&[site.url("/")]);
    world.after(0).await;
    world.after(365 * 24).await;
    let baseline = world.entries(EntryKind::Baseline)[0].id;
    world.engine.snooze(baseline, Later::Hour).unwrap();
    world.engine.pause_until(Later::Hour).unwrap();

    assert!(world.after(-364 * 24).await[0].recalibrated);
    assert_eq!(world.entries(EntryKind::Baseline)[0].shelf, Shelf::Inbox);
}
