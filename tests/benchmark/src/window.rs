//! The tray app, driven from outside as a user would drive it.

use std::process::Stdio;
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::measure::{Home, Resident, median};
use crate::notes::{self, Sample};
use crate::{Result, row};

const ENTRIES: usize = 50_000;
const CYCLES: usize = 50;
const WINDOW: &str = "xdotool search --onlyvisible --name ^Tidings$";

pub fn tray_and_inbox(samples: &[Sample]) -> Result {
    let home = Home::new()?;
    home.write("notes/a.md", "A seat costs $20.")?;
    home.run("tidings watch add w notes --policy digest-only")?;
    home.run("tidings run")?;
    home.write("notes/a.md", "A seat costs $35.")?;
    home.run("tidings run")?;
    home.database()?.execute(
        "WITH RECURSIVE n (i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < ?)
         INSERT INTO entry (watch_id, channel, kind, state, created_at, listed_at, brief_id, held_back, pops_up, title, body)
         SELECT watch_id, 'notify', kind, 'read', created_at, listed_at, brief_id, 0, 0, title, body FROM n, entry WHERE kind = 'brief'",
        [ENTRIES],
    )?;

    let app = Resident(home.command("tidings-desktop").stderr(Stdio::null()).spawn()?);
    sleep(Duration::from_secs(15));
    let load = app.load(Duration::from_secs(60));
    row(
        "The app in the tray",
        format!("{:.0} MiB PSS, {load:.2}% CPU", app.memory("Pss")),
        "70 MiB, 0.2%",
    );

    let (mut waits, mut open, mut closed) = (Vec::new(), 0.0, Vec::new());
    for cycle in 1..=CYCLES {
        waits.push(use_inbox(&home, &app)?);
        open = app.memory("Pss");
        close(&home)?;
        if [1, 10, 30, CYCLES].contains(&cycle) {
            sleep(Duration::from_secs(12));
            closed.push(format!("{:.0}", app.memory("Pss")));
        }
    }
    let said = format!("{:.2} s at first, then {:.2} s", waits[0], median(waits.clone()));
    row("From a click on the icon to a usable inbox of 50,000 entries", said, "1.5 s");
    row("With the window open", format!("{open:.0} MiB PSS"), "");
    row(
        "After closing it 1, 10, 30 and 50 times",
        format!("{} MiB PSS", closed.join(", ")),
        "70 MiB",
    );

    notes::copy(&home, samples, 40_000, |_| String::new())?;
    std::fs::rename(home.path("notes"), home.path("many"))?;
    home.write("notes/a.md", "A seat costs $35.")?;
    home.run("tidings watch add many many")?;
    wait("the baseline has begun", || Ok(home.number("SELECT max(id) FROM claim")? > 1000.0))?;
    let busy = use_inbox(&home, &app)?;
    let left = home.number("SELECT count(*) FROM change")?;
    row(
        "The same click during a baseline of 40,000 notes",
        format!("{busy:.2} s, with {left} notes left"),
        "Responsive",
    );
    Ok(())
}

/// Clicks the tray icon, then presses `j` until that has opened the first entry and marked it read.
fn use_inbox(home: &Home, app: &Resident) -> Result<f64> {
    let database = home.database()?;
    database.busy_timeout(Duration::from_secs(60))?;
    database.execute("UPDATE entry SET state = 'unread' WHERE id = ?", [ENTRIES])?;
    let started = Instant::now();
    home.run(&format!(
        "gdbus call --session --dest org.kde.StatusNotifierItem-{}-1 --object-path /StatusNotifierItem --method org.kde.StatusNotifierItem.Activate 0 0",
        app.0.id()
    ))?;
    let state = format!("SELECT state = 'read' FROM entry WHERE id = {ENTRIES}");
    wait("the inbox answers", || {
        home.run("xdotool key --delay 0 Escape j k")?;
        Ok(database.query_row(&state, [], |row| row.get(0))?)
    })?;
    Ok(started.elapsed().as_secs_f64())
}

fn close(home: &Home) -> Result {
    home.run("xdotool key alt+F4")?;
    wait("the window has closed", || Ok(home.run(WINDOW).is_err()))?;
    sleep(Duration::from_millis(500));
    Ok(())
}

fn wait(what: &str, mut holds: impl FnMut() -> Result<bool>) -> Result {
    let started = Instant::now();
    while !holds()? {
        if started.elapsed() > Duration::from_secs(60) {
            return Err(format!("gave up waiting until {what}").into());
        }
        sleep(Duration::from_millis(50));
    }
    Ok(())
}
