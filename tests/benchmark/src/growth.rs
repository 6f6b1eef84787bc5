//! Costs that must not grow with a watch's age, or with how often its notes repeat themselves.

use chrono::{Days, NaiveDate};

use crate::measure::{Home, median, settle};
use crate::{Result, row};

const PRICES: usize = 200;
const CLAIMS: usize = 50_000;

pub fn shared_sentence() -> Result {
    let cost = |count| (0..3).map(|_| replace_in(count)).collect::<Result<_>>().map(median);
    let (few, many) = (cost(1000)?, cost(10_000)?);
    let said = format!("{many:.2} s of CPU, {:.1}× the {few:.2} s of 1,000 notes", many / few);
    row("One shared sentence replaced in 10,000 dated notes", said, "12×");
    Ok(())
}

fn replace_in(count: u64) -> Result<f64> {
    let home = Home::new()?;
    let write = |shared| {
        (0..count).try_for_each(|at| {
            let day = NaiveDate::default() + Days::new(9000 + at);
            let text =
                format!("# {day}\n\nThe stand-up took {} minutes.\n\n{shared}\n", 5 + at % 40);
            home.write(format!("notes/{day}.md"), &text)
        })
    };
    write("Invoices are sent to the office in Lisbon.")?;
    home.run("tidings watch add w notes")?;
    home.run("tidings run")?;
    write("Backups are kept for 30 days.")?;
    Ok(home.run("tidings run")?.cpu)
}

/// The two watches take turns, one around its tenth run and one around its two hundredth.
pub fn moving_prices() -> Result {
    let run = |home: &Home, run: usize| -> Result<f64> {
        let price =
            |at| format!("| Part {at} | ${}.{:02} |\n", 10 + at + run, (at * 7 + run * 13) % 100);
        let rows = String::from_iter((0..PRICES).map(price));
        home.write("notes/prices.md", &format!("# Prices\n\n| Part | Price |\n|---|---|\n{rows}"))?;
        Ok(home.run("tidings run")?.cpu)
    };
    let [young, old] = [Home::new()?, Home::new()?];
    for (home, runs) in [(&young, 6), (&old, 196)] {
        home.write("notes/prices.md", "")?;
        home.run("tidings watch add w notes")?;
        (1..=runs).try_for_each(|at| run(home, at).map(drop))?;
    }
    let turns = (7..=13).map(|at| Ok((run(&young, at)?, run(&old, at + 190)?)));
    let (early, late) = turns.collect::<Result<(Vec<_>, Vec<_>)>>()?;
    let (early, late) = (median(early), median(late));
    let said = format!("{:.0} ms of CPU, {:.2}× run 10", late * 1e3, late / early);
    row("Run 200 of a note in which 200 prices change every time", said, "1.3×");
    Ok(())
}

pub fn wide_search() -> Result {
    let home = Home::new()?;
    for note in 0..CLAIMS / 100 {
        let line = |at| {
            format!("The shelf {note}-{at} in the cellar holds {} jars of honey.\n\n", note + at)
        };
        home.write(format!("notes/{note}.md"), &String::from_iter((0..100).map(line)))?;
    }
    settle();
    home.run("tidings watch add w notes")?;
    home.run("tidings run")?;
    let peak =
        |form| home.peak(&format!("tidings ledger w --search honey{form}")).map(|it| it.memory);
    let said = format!(
        "{:.0} MiB as a table, {:.0} as JSON, {:.0} as Markdown",
        peak("")?,
        peak(" --json")?,
        peak(" --markdown")?
    );
    let claims = home.number("SELECT count(*) FROM claim")?;
    row(&format!("`ledger --search` that matches {claims} claims"), said, "60 MiB");
    Ok(())
}
