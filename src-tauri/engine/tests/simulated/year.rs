//! A year on a laptop that sleeps, travels, loses a drive and goes through both clock changes.

use std::collections::BTreeMap;

use chrono::{Datelike, NaiveDate, TimeDelta, Timelike};
use chrono_tz::Europe::Berlin;
use tidings_engine::api::*;

use crate::world::World;

const VENDORS: [&str; 5] = ["Alder", "Birch", "Cedar", "Damson", "Elder"];

/// Days of the year on which the laptop stays shut, and on which the drive is unplugged.
const HOLIDAYS: [std::ops::Range<u32>; 2] = [100..110, 200..203];
const UNPLUGGED: [std::ops::Range<u32>; 3] = [40..43, 150..151, 300..320];

fn price(vendor: usize, dollars: u32) -> String {
    format!("{} charges ${dollars} a seat.", VENDORS[vendor])
}

#[derive(Default)]
struct Tally {
    /// Hourly shifts that were run or reported as missed.
    shifts: u32,
    daily_runs: BTreeMap<NaiveDate, u32>,
    corrections: Vec<String>,
}

struct Year {
    world: World,
    written: [u32; 5],
    seen: [u32; 5],
    plugged_in: bool,
    tally: Tally,
}

impl Year {
    fn save(&self, vendor: usize, line_end: &str) {
        let (folder, name) = (if self.plugged_in { "prices" } else { "drive" }, VENDORS[vendor]);
        let note = format!(
            "# {name}\n\n{}\n{name} offers phone support.\n",
            price(vendor, self.written[vendor])
        );
        self.world.write(&format!("{folder}/{name}.md"), &note.replace('\n', line_end));
    }

    async fn tick(&mut self) {
        for run in self.world.engine.tick().await.unwrap() {
            assert_eq!((&run.error, run.pending), (&None, 0), "promise 2");
            assert_eq!(run.usage.calls, 0, "promise 6");
            if run.watch == "daily" {
                *self.tally.daily_runs.entry(self.world.now().date_naive()).or_default() += 1;
            } else {
                self.tally.shifts += 1 + run.missed.unwrap();
                self.check(&run);
            }
        }
    }

    fn check(&mut self, run: &RunReport) {
        let moved =
            Vec::from_iter((0..5).filter(|&vendor| self.written[vendor] != self.seen[vendor]));
        match run.sources[0].outcome {
            Outcome::Unseen => return assert!(run.brief.is_none(), "promise 1"),
            Outcome::Baseline => return,
            Outcome::Unchanged => assert!(
                moved.is_empty() && run.brief.is_none() && run.entry.is_none(),
                "promises 1, 6 and 7"
            ),
            Outcome::Changed => {
                let brief = run.brief.as_ref().unwrap();
                for cited in
                    brief.corrected.iter().map(|finding| &finding.cited).chain(&brief.holds)
                {
                    let note = std::fs::read_to_string(self.world.path("prices").join(&cited.item))
                        .unwrap();
                    assert!(note.contains(&cited.quote), "promise 5");
                    assert!(
                        brief
                            .corrected
                            .iter()
                            .all(|it| it.was.as_ref().unwrap().claim != cited.claim),
                        "promise 4"
                    );
                }
            }
        }
        assert!(self.plugged_in, "promise 1");
        let corrections = moved
            .iter()
            .map(|&v| format!("{} → {}", price(v, self.seen[v]), price(v, self.written[v])));
        self.tally.corrections.extend(corrections);
        self.seen = self.written;
    }

    async fn live(&mut self) {
        let mut random = fastrand::Rng::with_seed(2027);
        while self.world.now().year() == 2027 {
            let (day, hour) = (self.world.now().ordinal(), self.world.now().hour());
            if self.plugged_in == UNPLUGGED.iter().any(|days| days.contains(&day)) {
                let [from, to] =
                    if self.plugged_in { ["prices", "drive"] } else { ["drive", "prices"] };
                self.world.rename(from, to);
                self.plugged_in = !self.plugged_in;
            }
            // Every thirtieth day is a busy one, which spends the quota.
            if random.u32(..if day % 30 == 0 { 2 } else { 40 }) == 0 {
                let vendor = random.usize(..5);
                self.written[vendor] = random.u32(20..24);
                self.save(vendor, if random.bool() { "\n" } else { "\r\n" });
            }
            // The laptop is left on over the weekend, and so over both clock changes.
            let asleep =
                self.world.now().weekday().number_from_monday() < 6 && (1..7).contains(&hour);
            if !asleep && !HOLIDAYS.iter().any(|days| days.contains(&day)) {
                self.tick().await;
            }
            if random.u32(..200) == 0 {
                self.world.restart();
            }
            self.world.wait(TimeDelta::hours(1));
        }
    }
}

#[tokio::test]
async fn a_year_keeps_every_promise() {
    let world = World::at("2027-01-01 00:00");
    let mut year =
        Year { world, written: [20; 5], seen: [20; 5], plugged_in: true, tally: Tally::default() };
    (0..5).for_each(|vendor| year.save(vendor, "\n"));
    year.world.write("daily/a.md", "Tea is served.");
    year.world.watch("prices", |_| {});
    year.world.watch("daily", |spec| spec.schedule = Schedule::Cron("30 2 * * *".into()));
    let publish = NewAction::new(year.world.path("out").to_str().unwrap(), Agency::Propose);
    year.world.engine.add_action("prices", &publish).unwrap();
    year.world.engine.set_setting("notify.quiet-hours", "22:00-08:00").unwrap();
    year.live().await;
    let Year { world, tally, .. } = year;

    // The schedule accounts for every hour, and runs a daily job once on each day but the first.
    assert_eq!(tally.shifts, 365 * 24);
    let mut daily = tally
        .daily_runs
        .iter()
        .skip(1)
        .filter(|(day, _)| HOLIDAYS.iter().all(|days| days.end != day.ordinal()));
    assert_eq!((daily.clone().count(), daily.find(|(_, runs)| **runs != 1)), (364 - 13 - 2, None));

    // Promises 2, 3 and 4: each difference between two clear scans was told once, in order.
    assert!(tally.corrections.len() > 200);
    let sorted = |mut list: Vec<String>| {
        list.sort();
        list
    };
    assert_eq!(sorted(world.told()), sorted(tally.corrections));
    let notices = [EntryKind::Outage, EntryKind::Recovery, EntryKind::Downtime, EntryKind::Failure];
    assert_eq!(notices.map(|kind| world.entries(kind).len()), [3, 3, 2, 0]);

    // Promise 7: the budget held, and all that did not interrupt is in exactly one digest.
    let briefs = world.entries(EntryKind::Brief);
    let interruptions = briefs.iter().filter(|entry| entry.channel == Channel::Notify);
    let times = Vec::from_iter(interruptions.map(|entry| entry.created_at.with_timezone(&Berlin)));
    assert!(times.iter().all(|time| (8..22).contains(&time.hour())));
    assert_eq!(
        times.chunk_by(|a, b| a.date_naive() == b.date_naive()).map(<[_]>::len).max(),
        Some(2)
    );
    assert!(briefs.iter().any(|entry| entry.held_back));

    world.engine.digest().unwrap();
    let mut digested = Vec::new();
    for entry in world.entries(EntryKind::Digest) {
        let digest = world.engine.entry(entry.id).unwrap().digest.unwrap();
        assert!(!digest.groups.is_empty() || !digest.health.sources_unseen.is_empty());
        let lines = digest.groups.iter().flat_map(|group| group.lines.iter().chain(&group.folded));
        let entries = lines.flat_map(|line| line.earlier.iter().chain([&line.entry]).copied());
        digested.extend(std::collections::BTreeSet::from_iter(entries));
    }
    digested.sort();
    let all = world.engine.inbox(&InboxQuery::default()).unwrap();
    // A line may end at a value that a notification has told.
    digested.retain(|id| all.iter().any(|it| it.id == *id && it.channel == Channel::Digest));
    let waiting = all
        .iter()
        .filter(|entry| entry.channel == Channel::Digest && entry.kind != EntryKind::Digest);
    assert_eq!(digested, Vec::from_iter(waiting.map(|entry| entry.id)));

    // Promise 8: a year decided nothing, and January's proposal can still be approved.
    let proposals = world.entries(EntryKind::Draft);
    assert!(
        proposals.len() == briefs.len()
            && proposals.iter().all(|entry| entry.state == EntryState::Pending)
    );
    assert!(!world.path("out").exists());
    world.engine.approve(proposals.last().unwrap().id, Approval::default()).await.unwrap();

    // Promise 9: the watched folders hold the user's notes and nothing else.
    let files = |folder| world.path(folder).read_dir().unwrap().count();
    assert_eq!(["prices", "daily", "out"].map(files), [5, 1, 1]);
    assert!(world.engine.runs("daily", 1000).unwrap().len() < 40, "old runs are pruned");
}
