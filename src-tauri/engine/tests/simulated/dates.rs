//! Coming dates, and their reminders as the days pass.

use tidings_engine::api::*;

use crate::world::World;

const SHUTDOWN: &str = "The Relay API shuts down on 1 March 2027.";

async fn world(note: &str, adjust: impl FnOnce(&mut WatchSpec)) -> World {
    let world = World::at("2027-01-04 08:00");
    world.write("w/a.md", note);
    world.watch("w", adjust);
    world.after(0).await;
    world
}

async fn pass(world: &World, days: usize) {
    for _ in 0..days {
        world.after(24).await;
    }
}

/// Each as the day on which it was given, and then "digest" or what its notification begins with.
fn reminders(world: &World) -> Vec<String> {
    let line = |it: &Entry| {
        let how = if it.channel == Channel::Notify { it.title.split(':').next() } else { None };
        format!("{} {}", it.created_at.format("%m-%d"), how.unwrap_or("digest"))
    };
    world.entries(EntryKind::Date).iter().map(line).collect()
}

fn upcoming(world: &World) -> Vec<ComingDate> {
    world.engine.upcoming(&DatesQuery::default()).unwrap()
}

#[tokio::test]
async fn a_date_that_bears_on_the_intent_is_in_two_digests_and_then_notifies() {
    let note = format!("{SHUTDOWN}\n\nThe office party is on 2 March 2027.");
    let mut world = world(&note, |it| it.intent = "Shutdowns".into()).await;
    world.write("w/b.md", "Harbor says that the Relay API will be retired on 2027-03-01.");
    pass(&world, 30).await;
    world.restart();
    assert_eq!(upcoming(&world).len(), 2);
    pass(&world, 30).await;
    assert_eq!(reminders(&world), ["01-30 digest", "02-22 digest", "02-28 Tomorrow"]);
    let digest = world.entries(EntryKind::Digest).pop().unwrap();
    assert!(digest.title.contains("22 February") && digest.body.contains(SHUTDOWN));
    assert!(upcoming(&world).is_empty());
}

#[tokio::test]
async fn after_a_sleep_or_a_pause_only_the_latest_reminder_is_given() {
    let world = world(SHUTDOWN, |_| {}).await;
    world.after(24 * 52).await;
    world.engine.set_paused(None, true).unwrap();
    pass(&world, 4).await;
    world.engine.set_paused(None, false).unwrap();
    world.after(1).await;
    world.after(1).await;
    assert_eq!(reminders(&world), ["02-25 digest", "03-01 Today"]);
}

#[tokio::test]
async fn reminders_follow_a_postponement_and_end_with_a_withdrawal() {
    let world = world(&format!("Harbor sells hosting.\n\n{SHUTDOWN}"), |_| {}).await;
    pass(&world, 30).await;
    let id = upcoming(&world)[0].id;
    world.write("w/b.md", "The Relay API shutdown is postponed from 1 March 2027 to 1 April 2027.");
    pass(&world, 30).await;
    let dates = Vec::from_iter(upcoming(&world).iter().map(|it| (it.id, it.date.to_string())));
    assert_eq!(dates, [(id, "2027-04-01".into())]);

    world.write("w/a.md", "Harbor sells hosting.");
    world.write("w/b.md", "Nothing is planned.");
    pass(&world, 30).await;
    assert_eq!(reminders(&world), ["01-30 digest", "03-02 digest"]);
}

#[tokio::test]
async fn a_date_that_is_turned_off_stays_so_when_it_moves() {
    let world = world(SHUTDOWN, |_| {}).await;
    let id = upcoming(&world)[0].id;
    world.engine.set_reminders(id, Some(false)).unwrap();
    world.write("w/a.md", "The Relay API shuts down on 8 January 2027.");
    world.after(1).await;
    assert!(reminders(&world).is_empty());
    world.engine.set_reminders(id, None).unwrap();
    world.after(1).await;
    assert_eq!(reminders(&world), ["01-04 digest"]);
}

#[tokio::test]
async fn an_ambiguous_date_reminds_at_its_earlier_reading_and_is_listed_until_the_later() {
    let world = world("The permit is due 03/02.", |_| {}).await;
    assert_eq!(upcoming(&world)[0].when(), "03/02");
    pass(&world, 56).await;
    assert_eq!(reminders(&world)[2..], ["02-02 Tomorrow at the earliest"]);
    assert_eq!(upcoming(&world)[0].date.to_string(), "2027-03-02");
}

#[tokio::test]
async fn a_notification_waits_for_the_morning_and_for_quiet_hours_and_keeps_to_the_quota() {
    let world = world("The permit is due 2027-01-06.\n\nThe lease ends 2027-01-07.", |_| {}).await;
    world.after(17).await;
    world.engine.set_setting("notify.quiet-hours", "22:00-10:00").unwrap();
    world.after(8).await;
    assert!(world.notifications().is_empty());
    world.after(1).await;
    assert!(world.notifications()[0].title.starts_with("Tomorrow: The permit"));
    assert_eq!(world.engine.status().unwrap().interruptions_today, 1);

    world.engine.set_setting("notify.daily-quota", "0").unwrap();
    pass(&world, 1).await;
    let last = world.entries(EntryKind::Date).pop().unwrap();
    assert!(last.held_back && last.channel == Channel::Digest && last.title.contains("lease"));
}

#[tokio::test]
async fn a_table_of_dates_interrupts_only_for_what_an_intent_picks_out() {
    let rows = (1..=200).map(|it| format!("| Widget.js {it} | 2027-01-{:02} |\n", 6 + it % 20));
    let table = format!("| Product | End of life |\n|---|---|\n{}", String::from_iter(rows));
    for (intent, notifications) in [("", 0), ("When does support for Widget.js 17 end?", 1)] {
        let world = world(&table, |it| it.intent = intent.into()).await;
        assert_eq!(upcoming(&world).len(), 200);
        assert!(reminders(&world).len() < 10);
        pass(&world, 25).await;
        assert_eq!(world.notifications().len(), notifications, "{intent}");
    }
}

#[tokio::test]
async fn a_reminder_whose_entry_could_not_be_filed_is_still_given_once() {
    let world = world("The permit is due 2027-01-06.", |_| {}).await;
    world.sql("CREATE TRIGGER fault BEFORE INSERT ON entry BEGIN SELECT raise(ABORT, 'full'); END");
    world.wait(chrono::TimeDelta::days(1));
    assert!(world.engine.tick().await.is_err());
    world.sql("DROP TRIGGER fault");
    let (first, second) = tokio::join!(world.engine.tick(), world.engine.tick());
    first.and(second).unwrap();
    assert_eq!(reminders(&world), ["01-04 digest", "01-05 Tomorrow"]);
}
