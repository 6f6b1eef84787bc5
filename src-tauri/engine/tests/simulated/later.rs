//! What is put off, and what the days showed.

use tidings_engine::api::*;

use crate::world::World;

async fn world() -> World {
    let world = World::at("2027-01-04 09:00");
    world.write("w/a.md", "A seat costs $20.");
    world.watch("w", |_| {});
    world.after(0).await;
    world
}

#[tokio::test]
async fn a_snoozed_entry_leaves_the_badge_and_comes_back_unread_on_top() {
    let world = world().await;
    world.write("w/a.md", "A seat costs $35.");
    let id = world.after(1).await[0].entry.unwrap();
    world.engine.snooze(id, Later::Tomorrow).unwrap();
    assert_eq!(world.engine.status().unwrap().badge, 0);

    let top = || {
        let mut query = InboxQuery::default();
        (query.shelf, query.channel, query.limit) =
            (Some(Shelf::Inbox), Some(Channel::Notify), Some(1));
        world.engine.inbox(&query).unwrap().pop().map(|entry| (entry.id, entry.state))
    };
    assert_eq!(top(), None);
    world.write("w/a.md", "A seat costs $50.");
    world.after(21).await;
    assert_ne!(top().unwrap().0, id);
    world.after(1).await;
    assert_eq!(top(), Some((id, EntryState::Unread)));
}

#[tokio::test]
async fn a_pause_until_tomorrow_ends_by_itself_and_misses_nothing() {
    let mut world = world().await;
    world.engine.pause_until(Later::Tomorrow).unwrap();
    world.restart();
    assert!(world.after(22).await.is_empty());
    world.after(1).await;
    assert!(!world.engine.status().unwrap().paused);
    assert_eq!(world.after(1).await[0].missed, Some(0));
}

#[tokio::test]
async fn a_day_shows_its_change_or_else_its_outage_even_after_a_recovery() {
    let world = world().await;
    world.write("w/a.md", "A seat costs $35.");
    world.after(24).await;
    world.after(1).await;
    world.rename("w", "away");
    world.after(48).await;
    world.after(24).await;
    world.rename("away", "w");
    world.engine.run(None).await.unwrap();
    world.after(24).await;

    let days = &world.engine.days("w").unwrap()[0].days;
    use Outcome::*;
    assert_eq!(
        Vec::from_iter(days[23..].iter().map(|(_, outcome)| *outcome)),
        [None, Some(Baseline), Some(Changed), None, Some(Unseen), Some(Unseen), Some(Unchanged)]
    );
}

#[tokio::test]
async fn a_passage_is_found_where_the_same_words_stand_twice() {
    let world = world().await;
    world.write("w/b.md", "# Acme\n\n- Seats: 5\n\n# Globex\n\n- Seats: 5\n- Region: Osaka");
    world.after(1).await;
    let claims = world.engine.ledger("w", &LedgerQuery::default()).unwrap();
    let cited =
        &claims.iter().find(|it| it.cited.text.ends_with("Globex › Seats: 5")).unwrap().cited;
    let passage = world.engine.passage(cited.claim, "b.md").unwrap().unwrap();
    assert!(
        passage.before.ends_with("# Globex\n\n- ") && passage.after.ends_with("Osaka"),
        "{passage:?}"
    );
    assert_eq!(passage.file, Some(world.path("w/b.md")));
}

#[tokio::test]
async fn what_was_set_aside_is_kept_for_35_days() {
    let world = world().await;
    world.write("w/a.md", "The seat costs $20.");
    world.after(1).await;
    let kept = || world.engine.set_aside("w", 9).unwrap().groups.len();
    world.after(34 * 24).await;
    assert_eq!(kept(), 1);
    world.after(2 * 24).await;
    assert_eq!(kept(), 0);
}
