//! Large folders, a large note, and many edits at once.

use std::path::{Path, PathBuf};

use crate::measure::{Cost, Home, settle};
use crate::{Result, row};

const NOTES: usize = 40_000;

pub struct Sample {
    pub path: PathBuf,
    pub text: String,
}

pub fn unpack(archive: &Path) -> Result<Vec<Sample>> {
    let home = Home::new()?;
    std::fs::copy(archive, home.path("archive"))?;
    home.run("tar -xf archive --one-top-level=notes")?;
    let mut samples = Vec::new();
    for entry in walkdir::WalkDir::new(home.path("notes")).sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_some_and(|it| it == "md") {
            let text = std::fs::read_to_string(&path)?;
            samples.push(Sample { path: path.strip_prefix(home.path("notes"))?.into(), text });
        }
    }
    Ok(samples)
}

/// Writes `count` notes, going through the samples as often as that takes.
pub fn copy(
    home: &Home,
    samples: &[Sample],
    count: usize,
    ending: impl Fn(usize) -> String,
) -> Result {
    for (at, Sample { path, text }) in samples.iter().cycle().take(count).enumerate() {
        let folder = PathBuf::from(format!("notes/{}", at / samples.len()));
        home.write(folder.join(path), &format!("{text}{}", ending(at)))?;
    }
    Ok(())
}

fn baseline(samples: &[Sample], count: usize) -> Result<(Home, Cost)> {
    let home = Home::new()?;
    copy(&home, samples, count, |_| String::new())?;
    home.run("sync")?;
    settle();
    home.run("tidings watch add w notes")?;
    let cost = home.peak("tidings run")?;
    Ok((home, cost))
}

pub fn folder(samples: &[Sample], tenfold: bool) -> Result {
    let (home, first) = baseline(samples, NOTES)?;
    let said = format!(
        "{:.1} s, {:.0} MiB. The database is {:.0} MiB",
        first.wall,
        first.memory,
        home.database_size()?
    );
    row("Baseline of 40,000 notes", said, "20 s, 250 MiB");

    for line in
        ["init --quiet", "add .", "-c gc.auto=0 -c user.name=- -c user.email=- commit --quiet -m -"]
    {
        home.run(&format!("git -C notes {line}"))?;
    }
    home.run("sync")?;
    settle();
    let [own, git] = home.race(["tidings run", "git -C notes status"], 15, |it| it.wall)?;
    let said =
        format!("{:.0} ms, {:.2}× the {:.0} ms of `git status`", own * 1e3, own / git, git * 1e3);
    row("Unchanged run over them", said, "1.0×");

    if tenfold {
        let idle = home.peak("tidings run")?;
        drop(home);
        let (home, large) = baseline(samples, NOTES * 10)?;
        row("Baseline of 400,000 notes", growth(first, large), "11×");
        let [wall, _] = home.race(["tidings run", "true"], 5, |it| it.wall)?;
        let large = Cost { wall, ..home.peak("tidings run")? };
        row("Unchanged run over them", growth(Cost { wall: own, ..idle }, large), "12×");
    }
    Ok(())
}

fn growth(small: Cost, large: Cost) -> String {
    let (time, memory) = (large.wall / small.wall, large.memory / small.memory);
    format!("{:.1} s ({time:.1}×), {:.0} MiB ({memory:.1}×)", large.wall, large.memory)
}

pub fn edits(samples: &[Sample]) -> Result {
    let home = Home::new()?;
    let mut long = String::new();
    for sample in samples.iter().cycle() {
        long += &sample.text.replacen("# ", &format!("\n# Part {}: ", long.len()), 1);
        if long.len() > 5_000_000 {
            break;
        }
    }
    let (front, back) = long.split_at(long.floor_char_boundary(long.len() / 2));
    let write = |price| {
        home.write("notes/long.md", &format!("{front}\n\nA seat costs ${price}.\n\n{back}"))
    };
    write(20)?;
    home.run("tidings watch add w notes")?;
    home.run("tidings run")?;
    write(35)?;
    let cost = home.peak("tidings run")?;
    row(
        "One edited sentence in a 5 MB note",
        format!("{:.2} s, {:.0} MiB", cost.wall, cost.memory),
        "2 s",
    );

    let ((few, _), (many, entries)) = (edit_all(samples, 1000)?, edit_all(samples, 10_000)?);
    let said = format!("{} of 1,000 notes. Entries: {entries}", growth(few, many));
    row("A figure changed in each of 10,000 notes", said, "Near-linear, one entry");
    Ok(())
}

fn edit_all(samples: &[Sample], count: usize) -> Result<(Cost, f64)> {
    let home = Home::new()?;
    let write = |more| {
        copy(&home, samples, count, |at| format!("\nIt was looked up {} times.\n", at + more))
    };
    write(0)?;
    home.run("tidings watch add w notes")?;
    home.run("tidings run")?;
    write(count)?;
    Ok((home.peak("tidings run")?, home.number("SELECT count(*) FROM entry WHERE kind = 'brief'")?))
}
