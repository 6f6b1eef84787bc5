//! What web sources do over days.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use chrono::TimeDelta;
use tidings_engine::api::*;

use crate::site::{Reply, Site};
use crate::world::World;

pub fn watching(urls: &[String]) -> World {
    let world = World::at("2027-01-04 09:00");
    let mut spec = WatchSpec::named("w");
    spec.schedule = Schedule::Every("1d".into());
    world.engine.add_watch(spec, &Vec::from_iter(urls.iter().map(NewSource::at)), &[]).unwrap();
    world
}

#[tokio::test]
async fn a_server_that_answers_304_for_ever_is_found_out_within_a_week() {
    let (site, price) = (Site::new(), Arc::new(AtomicU32::new(20)));
    let served = price.clone();
    site.on("/", move |request| match request.headers.contains_key("if-none-match") {
        true => Reply::new(304, ""),
        false => Reply::ok(format!("A seat costs ${}.", served.load(Ordering::SeqCst)))
            .with("etag", "\"1\""),
    });
    let world = watching(&[site.url("/")]);
    world.after(0).await;
    price.store(35, Ordering::SeqCst);
    for day in 1..=7 {
        assert_eq!(world.after(24).await[0].brief.is_some(), day == 7);
    }
    price.store(50, Ordering::SeqCst);
    assert!(world.after(24).await[0].brief.is_some());
}

#[tokio::test]
async fn a_wait_ends_when_the_server_said() {
    let site = Site::new();
    site.reply("/", Reply::new(503, "").with("retry-after", "7200"));
    let mut world = watching(&[site.url("/")]);
    let error = world.after(0).await[0].sources[0].error.clone().unwrap();
    assert!(error.ends_with("until 2027-01-04 11:00."), "{error}");

    site.put("/", "A seat costs $20.");
    for expected in [Outcome::Unseen, Outcome::Baseline] {
        world.restart();
        world.wait(TimeDelta::hours(1));
        assert_eq!(world.engine.run(None).await.unwrap()[0].sources[0].outcome, expected);
    }
}

#[tokio::test]
async fn a_laptop_that_wakes_without_a_network_catches_up_alone_and_alerts_only_if_that_lasts() {
    let mut sites = [Site::new(), Site::new()];
    sites.iter().for_each(|site| site.put("/", "A seat costs $20."));
    let world = watching(&sites.each_ref().map(|site| site.url("/")));
    world.after(0).await;
    let minutes = async |minutes| {
        for _ in 0..minutes {
            world.wait(TimeDelta::minutes(1));
            world.engine.tick().await.unwrap();
        }
    };
    for (offline_for, alerts, price) in [(5, 0, 35), (120, 1, 50)] {
        sites.iter_mut().for_each(Site::close);
        world.after(24).await;
        minutes(offline_for).await;
        assert!(world.engine.status().unwrap().offline_since.is_some());
        assert_eq!(
            (world.entries(EntryKind::Offline).len(), world.entries(EntryKind::Outage).len()),
            (alerts, 0)
        );

        sites.iter_mut().for_each(Site::open);
        sites[0].put("/", format!("A seat costs ${price}."));
        minutes(10).await;
        assert!(world.engine.status().unwrap().healthy);
        assert!(world.told().last().unwrap().ends_with(&format!("${price}.")));
    }
    assert!(world.entries(EntryKind::Recovery).is_empty());
}

#[tokio::test]
async fn only_quick_alternation_is_damped_and_never_the_end_of_a_state_that_has_held() {
    let site = Site::new();
    site.put("/", "<html><p>The API is up.</html>");
    let world = watching(&[site.url("/")]);
    world.engine.set_setting("notify.daily-quota", "99").unwrap();
    world.after(0).await;
    let (week, mut levels) = (7 * 24 * 60, Vec::new());
    for (minutes, state) in
        [60, 30, week, 30, 30, 30, week].into_iter().zip(["down", "up"].iter().cycle())
    {
        site.put("/", format!("<html><p>The API is {state}.</html>"));
        world.wait(TimeDelta::minutes(minutes));
        levels.push(world.engine.run(None).await.unwrap()[0].level);
    }
    use Level::{Major, None as Silent};
    assert_eq!(levels, [Major, Major, Major, Major, Silent, Silent, Major]);
}

#[tokio::test]
async fn an_entry_that_has_long_left_its_feed_loses_its_text_and_is_still_known() {
    let site = Site::new();
    let serve = |entries: &[(&str, &str)]| {
        let item = |(id, text): &(&str, &str)| {
            format!(
                "<item><guid>{id}</guid><title>About {id}</title><description>{text}</description></item>"
            )
        };
        let items = String::from_iter(entries.iter().map(item));
        site.put(
            "/",
            format!("<rss version='2.0'><channel><title>News</title>{items}</channel></rss>"),
        );
    };
    let stays = ("ferries", "Ferries run on Sundays.");
    let (same, edited) =
        (("tea", "Tea is served."), ("seats", "The hall is open. A seat costs $20."));
    serve(&[stays, same, edited]);
    let world = watching(&[site.url("/")]);
    let database = rusqlite::Connection::open(world.engine.data_dir().join("tidings.db")).unwrap();
    let sql = "SELECT count(*) FROM version WHERE kind = 'entry'";
    let texts = || database.query_row(sql, [], |row| row.get::<_, i64>(0)).unwrap();
    let ledger = || {
        let claims = world.engine.ledger("w", &LedgerQuery::default()).unwrap().into_iter();
        Vec::from_iter(
            claims.filter(|it| it.state == ClaimState::Holds).map(|it| it.cited.statement),
        )
    };
    world.after(0).await;
    let before = ledger();

    serve(&[stays]);
    for (days, kept) in [(1, 3), (30, 3), (10, 1)] {
        world.after(days * 24).await;
        assert_eq!(texts(), kept);
    }
    assert!(world.engine.recalibrate("w").await.unwrap()[0].brief.is_none());
    assert_eq!(ledger(), before);

    serve(&[stays, same]);
    assert!(world.after(24).await[0].brief.is_none());
    assert_eq!((texts(), ledger()), (2, before));

    serve(&[stays, same, ("seats", "The hall is open. A seat costs $35.")]);
    let brief = world.after(24).await.remove(0).brief.unwrap();
    assert_eq!((brief.corrected.len(), brief.new.len(), brief.withdrawn.len()), (1, 0, 0));
    assert_eq!(brief.corrected[0].was.as_ref().unwrap().statement, "A seat costs $20.");
    assert!(world.engine.recalibrate("w").await.unwrap()[0].brief.is_none());
}
