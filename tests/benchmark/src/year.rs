//! A year in which nothing changes, on a clock that is moved by hand.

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

    let (hour, start) = (Arc::new(AtomicI64::new(0)), Utc::now());
    let now = hour.clone();
    let clock = Clock::new(Utc, move || start + TimeDelta::hours(now.load(Ordering::Relaxed)));
    let engine = Engine::open_with_clock(&home.path("data"), clock)?;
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
