//! A fault in one change, or in one notification, costs no other.

use crate::world::World;
use tidings_engine::api::*;

async fn world() -> World {
    let world = World::at("2027-01-04 09:00");
    world.write("w/a.md", "A seat costs $20.");
    world.write("w/b.md", "Tea is at 5.");
    world.watch("w", |spec| spec.critical = true);
    world.after(0).await;
    world
}

#[tokio::test]
async fn a_change_that_cannot_be_researched_holds_up_no_other_and_is_not_lost() {
    let world = world().await;
    world.sql("CREATE TRIGGER fault BEFORE INSERT ON evidence WHEN new.text LIKE '%666%' BEGIN SELECT raise(ABORT, 'fault'); END");
    world.write("w/a.md", "A seat costs $666.");
    for hour in [6, 7] {
        world.write("w/b.md", &format!("Tea is at {hour}."));
        let run = world.after(1).await.remove(0);
        assert!(run.error.unwrap().contains("a.md") && run.pending == 1);
    }
    assert_eq!(world.told(), ["Tea is at 5. → Tea is at 6.", "Tea is at 6. → Tea is at 7."]);
    assert_eq!(world.entries(EntryKind::Failure).len(), 1);

    world.write("w/a.md", "A seat costs $35.");
    assert_eq!(world.after(1).await[0].pending, 2);
    assert_eq!(world.after(24).await[0].pending, 0);
    assert_eq!(world.told()[2], "A seat costs $20. → A seat costs $35.");
    assert_eq!(world.entries(EntryKind::Skipped).len(), 1);
}

#[tokio::test]
async fn a_notification_that_fails_loses_neither_itself_nor_those_behind_it() {
    let world = world().await;
    for price in [35, 50] {
        world.write("w/a.md", &format!("A seat costs ${price}."));
        world.after(1).await;
    }
    let mut tried = 0;
    let only_the_second = |_: &Entry| {
        tried += 1;
        tried == 2
    };
    world.engine.notify(only_the_second).unwrap();
    let owed = Vec::from_iter(world.notifications().into_iter().map(|entry| entry.title));
    assert_eq!((tried, owed), (2, vec!["A seat costs $20 → $35".to_owned()]));
    assert!(world.notifications().is_empty());
}
