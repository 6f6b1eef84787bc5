//! Decisions that wait for days, and copies that have to.

use tidings_engine::api::*;

use crate::site::{Reply, Site};
use crate::world::World;

async fn briefed(world: &World, text: &str) {
    world.write("w/a.md", "A seat costs $20.");
    world.after(0).await;
    world.write("w/a.md", text);
    world.after(1).await;
}

#[tokio::test]
async fn a_decision_gets_one_reminder_and_no_timer_takes_it() {
    for (text, reminded_at) in
        [("A seat costs $35.", "05 08:00"), ("A seat costs $20. Tea is at five.", "07 12:00")]
    {
        let (mut world, site) = (World::at("2027-01-04 11:00"), Site::new());
        site.put("/", "");
        world.write("w/a.md", "");
        world.watch("w", |_| {});
        world.engine.set_setting("notify.quiet-hours", "22:00-08:00").unwrap();
        world.engine.set_setting("notify.daily-quota", "0").unwrap();
        world.engine.add_action("w", &NewAction::new(site.url("/"), Agency::Act)).unwrap();
        briefed(&world, text).await;

        let mut reminders = Vec::new();
        for _ in 0..24 * 10 {
            world.after(1).await;
            let popped = world.notifications().into_iter();
            let popped = popped.filter(|entry| entry.kind == EntryKind::Reminder);
            reminders.extend(popped.map(|_| world.now().format("%d %H:%M").to_string()));
        }
        assert_eq!((reminders, site.requests().len()), (vec![reminded_at.to_owned()], 0));

        world.restart();
        world
            .engine
            .approve(world.entries(EntryKind::Draft)[0].id, Approval::default())
            .await
            .unwrap();
        assert_eq!(
            (site.requests().len(), world.entries(EntryKind::Reminder)[0].state),
            (1, EntryState::Read)
        );
    }
}

#[tokio::test]
async fn a_copy_that_has_not_arrived_is_tried_again_and_one_that_may_have_is_not() {
    for (reply, requests) in [(Reply::new(503, ""), 2), (Reply::hang_up(), 1)] {
        let (world, site) = (World::at("2027-01-04 11:00"), Site::new());
        site.reply("/", reply);
        world.write("w/a.md", "");
        world.watch("w", |_| {});
        world.engine.add_forward(&NewAction::new(site.url("/"), Agency::Act)).unwrap();
        briefed(&world, "A seat costs $35.").await;

        site.put("/", "");
        for _ in 0..3 {
            world.after(1).await;
        }
        assert_eq!(
            (site.requests().len(), world.entries(EntryKind::Forwarding).len()),
            (requests, 1)
        );
    }
}

#[tokio::test]
async fn a_receipt_in_quiet_hours_raises_no_pop_up() {
    let world = World::at("2027-01-04 23:00");
    world.write("w/a.md", "");
    world.watch("w", |_| {});
    world.engine.set_setting("notify.quiet-hours", "22:00-08:00").unwrap();
    world
        .engine
        .add_action("w", &NewAction::new(world.path("out").to_str().unwrap(), Agency::Act))
        .unwrap();
    briefed(&world, "A seat costs $35.").await;
    assert_eq!((world.entries(EntryKind::Receipt).len(), world.notifications().len()), (1, 0));
}
