//! What is major does not wait for tomorrow.

use tidings_engine::api::*;

use crate::site::Site;
use crate::world::World;

const MAJOR: &str = "A seat costs $35.";
const MINOR: &str = "A seat costs $20. Tea is at five.";

/// With no quota, and past its baseline.
async fn world(at: &str, critical: bool) -> World {
    let world = World::at(at);
    world.write("w/a.md", "A seat costs $20.");
    world.watch("w", |spec| spec.critical = critical);
    world.engine.set_setting("notify.quiet-hours", "22:00-07:00").unwrap();
    world.engine.set_setting("notify.daily-quota", "0").unwrap();
    world.after(0).await;
    world
}

#[tokio::test]
async fn an_approval_for_a_major_brief_notifies_once_as_soon_as_quiet_hours_allow() {
    for (at, text, agency, critical, expected) in [
        ("11:00", MAJOR, Agency::Act, false, &["12:00"][..]),
        ("22:00", MAJOR, Agency::Act, false, &["07:00"]),
        ("22:00", MAJOR, Agency::Act, true, &["23:00"]),
        ("11:00", MINOR, Agency::Act, false, &[]),
        ("11:00", MAJOR, Agency::Propose, false, &[]),
    ] {
        let (world, site) = (world(&format!("2027-01-04 {at}"), critical).await, Site::new());
        site.put("/phone", "");
        world.engine.add_action("w", &NewAction::new(site.url("/hook"), agency)).unwrap();
        world.engine.add_forward(&NewAction::new(site.url("/phone"), agency)).unwrap();
        world.write("w/a.md", text);

        let mut times = Vec::new();
        for _ in 0..11 {
            world.after(1).await;
            let popped = world.notifications().into_iter().filter(|it| it.kind == EntryKind::Draft);
            times.extend(popped.map(|_| world.now().format("%H:%M").to_string()));
        }
        assert_eq!(times, expected, "{at} {text} {agency:?}");
        let bodies = site.requests().into_iter().map(|it| String::from_utf8(it.body).unwrap());
        assert_eq!(bodies.filter(|it| it.contains("\"approval\"")).count(), expected.len());
        assert_eq!(world.engine.status().unwrap().interruptions_today, 0);
    }
}

#[tokio::test]
async fn a_second_digest_brings_what_was_held_back_unless_it_falls_in_quiet_hours() {
    for (second, expected) in [("off", "05 08:00"), ("17:00", "04 17:00"), ("23:00", "05 07:00")] {
        let world = world("2027-01-04 11:00", false).await;
        world.engine.set_setting("digest.second-time", second).unwrap();
        world.write("w/a.md", MAJOR);
        for _ in 0..72 {
            world.after(1).await;
        }
        let digests = world.entries(EntryKind::Digest);
        let local = |it: &Entry| it.created_at.with_timezone(&world.now().timezone());
        let times = digests.iter().map(|it| local(it).format("%d %H:%M").to_string());
        assert_eq!(Vec::from_iter(times), [expected]);
        assert!(digests[0].body.contains("$35"));
    }
}
