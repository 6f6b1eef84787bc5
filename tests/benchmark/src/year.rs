//! A year of watching, on a clock that is moved by hand.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Duration;

use chrono::{TimeDelta, Utc};
use tidings_engine::api::{Clock, Engine};

use crate::measure::{Home, Resident, memory_of, settle};
use crate::notes::Sample;
use crate::site::Site;
use crate::{Result, row};

const WATCHES: usize = 5;
const HOURS: i64 = 365 * 24;

/// An engine, and the hour that its clock shows.
fn engine_in(home: &Home) -> Result<(Engine, Arc<AtomicI64>)> {
    let (hour, start) = (Arc::new(AtomicI64::new(0)), Utc::now());
    let now = hour.clone();
    let clock = Clock::new(Utc, move || start + TimeDelta::hours(now.load(Ordering::Relaxed)));
    Ok((Engine::open_with_clock(&home.path("data"), clock)?, hour))
}

pub fn of_a_feed(samples: &[Sample]) -> Result {
    let (home, site) = (Home::new()?, Site::new());
    home.run(&format!("tidings watch add w --every 1d {}", site.url("/")))?;
    let ((engine, hour), runtime) = (engine_in(&home)?, tokio::runtime::Runtime::new()?);
    let mut kept = Vec::new();
    for day in 1..=365 {
        site.put("/", crate::feeds::rss(0, samples.iter().cycle().enumerate().skip(day * 5)));
        hour.fetch_add(24, Ordering::Relaxed);
        runtime.block_on(engine.tick())?;
        if day % 91 == 0 {
            kept.push(
                home.number("SELECT count(*) FROM version WHERE kind = 'entry'")?.to_string(),
            );
        }
    }
    let known = home.number("SELECT count(*) FROM item WHERE kind = 'entry'")?;
    let said = format!(
        "It knows {known} entries. After each quarter it has the text of {}",
        kept.join(", ")
    );
    row("A year of a feed with five new entries a day", said, "Flat");
    Ok(())
}

pub fn hourly(samples: &[Sample]) -> Result {
    let (home, site) = (Home::new()?, Site::new());
    // Each watch has a page and nine folders.
    for (watch, notes) in samples.chunks(9).take(WATCHES).enumerate() {
        site.put(&format!("/{watch}"), "<html><p>A seat costs $20.</p></html>");
        let mut line =
            format!("tidings watch add w{watch} --every 1h {}", site.url(&format!("/{watch}")));
        for (at, note) in notes.iter().enumerate() {
            home.write(format!("notes/{watch}-{at}/note.md"), &note.text)?;
            line += &format!(" notes/{watch}-{at}");
        }
        home.run(&line)?;
    }
    settle();

    let (engine, hour) = engine_in(&home)?;
    let (runtime, mut sizes, mut memory) =
        (tokio::runtime::Runtime::new()?, Vec::new(), Vec::new());
    while hour.fetch_add(1, Ordering::Relaxed) < HOURS {
        runtime.block_on(engine.tick())?;
        site.forget_requests();
        if hour.load(Ordering::Relaxed) % (HOURS / 4) == 0 {
            sizes.push(format!("{:.1}", home.database_size()?));
            memory.push(memory_of(std::process::id(), "Rss"));
        }
    }
    let said = format!(
        "After each quarter the database is {} MiB. Memory moves by {:+.1} MiB from the first to the last",
        sizes.join(", "),
        memory[3] - memory[0]
    );
    row("A year of hourly runs on 50 sources", said, "Bounded, flat");

    // The daemon's clock is the real one, so it has to be given work that is due.
    for watch in 0..WATCHES {
        home.run(&format!("tidings watch edit w{watch} --every 2h"))?;
    }
    let daemon =
        Resident(home.command("tidings daemon").stderr(std::process::Stdio::null()).spawn()?);
    std::thread::sleep(Duration::from_secs(15));
    row(
        "The daemon on that data, idle after a run of each",
        format!("{:.0} MiB resident", daemon.memory("Rss")),
        "30 MiB",
    );
    Ok(())
}
