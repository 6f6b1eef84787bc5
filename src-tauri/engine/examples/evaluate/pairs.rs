//! Pairs of an old and a new statement, each with a label.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::time::Instant;

use serde::Deserialize;

use crate::bench::Bench;
use crate::{Args, Half, Result};

#[derive(Deserialize)]
struct Pair {
    old: String,
    new: String,
    label: String,
}

impl Pair {
    fn half(&self) -> Half {
        if blake3::hash(self.old.as_bytes()).as_bytes()[0].is_multiple_of(2) {
            Half::Tuning
        } else {
            Half::HeldOut
        }
    }

    fn report(&self, args: &Args, flagged: bool) {
        if args.verbose && flagged != (self.label == "contradiction") {
            eprintln!("{}\n  {}\n  {}", self.label, self.old, self.new);
        }
    }
}

pub async fn evaluate(args: &Args) -> Result<()> {
    let mut files = Vec::new();
    for (name, path) in args.list("pairs", |name| name.ends_with(".jsonl")) {
        let pairs =
            read(&path)?.into_iter().filter(|pair| [Half::All, pair.half()].contains(&args.half));
        files.push((name, sample(pairs.collect(), args.sample)));
    }
    println!(
        "| Pairs as edits | Label | Analyst | Pairs | Flagged | Held-out half |\n|---|---|---|--:|--:|--:|"
    );
    for (name, pairs) in &files {
        for analyst in &args.analyst {
            as_edits(args, name, pairs, analyst).await?;
        }
    }
    println!(
        "\n| Pairs as two notes | Label | Analyst | Pairs | Corrected | Possible conflict |\n|---|---|---|--:|--:|--:|"
    );
    for (name, pairs) in
        files.iter().filter(|(_, pairs)| pairs.iter().any(|pair| pair.label == "unrelated"))
    {
        for analyst in &args.analyst {
            as_two_notes(args, name, pairs, analyst).await?;
        }
    }
    Ok(())
}

fn sample(mut pairs: Vec<Pair>, size: usize) -> Vec<Pair> {
    if size < pairs.len() {
        pairs.sort_by_key(|pair| *blake3::hash(pair.new.as_bytes()).as_bytes());
        let mut taken: BTreeMap<String, usize> = BTreeMap::new();
        pairs.retain(|pair| {
            *taken.entry(pair.label.clone()).and_modify(|it| *it += 1).or_insert(1) <= size
        });
    }
    pairs
}

fn read(path: &Path) -> Result<Vec<Pair>> {
    let text = std::fs::read_to_string(path)?;
    let pairs = serde_json::Deserializer::from_str(text.trim_start_matches('\u{feff}')).into_iter();
    Ok(pairs
        .collect::<serde_json::Result<_>>()
        .map_err(|cause| format!("{}: {cause}", path.display()))?)
}

/// Each pair is a numbered note, and all are edited in one run. The numbers keep their subjects apart.
async fn as_edits(args: &Args, name: &str, pairs: &[Pair], analyst: &str) -> Result<()> {
    let notes = Vec::from_iter(
        (0..).map(|n| format!("{n}.md")).zip(pairs).filter(|(_, pair)| pair.label != "unrelated"),
    );
    let mut bench = Bench::new(args, analyst)?;
    notes.iter().try_for_each(|(note, pair)| bench.write(note, &pair.old))?;
    bench.run().await?;
    notes.iter().try_for_each(|(note, pair)| bench.write(note, &pair.new))?;
    let started = Instant::now();
    let brief = bench.run().await?;
    eprintln!(
        "{name}, {analyst}: {} calls, {} fallbacks, {:.1?}",
        bench.calls,
        bench.fallbacks,
        started.elapsed()
    );
    if args.verbose {
        eprintln!("{}", brief.outline().plain());
    }

    let overturned = brief
        .corrected
        .iter()
        .flat_map(|it| &it.was)
        .chain(brief.withdrawn.iter().map(|it| &it.cited));
    let flagged: HashSet<&String> = overturned.map(|cited| &cited.item).collect();
    let mut by_label: BTreeMap<&str, Vec<(bool, Half)>> = BTreeMap::new();
    for (note, pair) in &notes {
        pair.report(args, flagged.contains(note));
        by_label.entry(&pair.label).or_default().push((flagged.contains(note), pair.half()));
    }
    for (label, results) in by_label {
        let all = share(results.iter().map(|(flagged, _)| *flagged));
        let held_out = share(
            results.iter().filter(|(_, half)| *half == Half::HeldOut).map(|(flagged, _)| *flagged),
        );
        println!("| {name} | {label} | `{analyst}` | {} | {all} | {held_out} |", results.len());
    }
    Ok(())
}

/// Each pair has a watch of its own: the old statement is its baseline, the new one a second note.
async fn as_two_notes(args: &Args, name: &str, pairs: &[Pair], analyst: &str) -> Result<()> {
    let mut by_label: BTreeMap<&str, [usize; 3]> = BTreeMap::new();
    for pair in pairs {
        let mut bench = Bench::new(args, analyst)?;
        bench.write("a.md", &pair.old)?;
        bench.run().await?;
        bench.write("b.md", &pair.new)?;
        let brief = bench.run().await?;
        let (corrected, conflict) = (!brief.corrected.is_empty(), !brief.conflicts.is_empty());
        pair.report(args, corrected || (conflict && pair.label == "contradiction"));
        let counts = by_label.entry(&pair.label).or_default();
        *counts =
            [counts[0] + 1, counts[1] + usize::from(corrected), counts[2] + usize::from(conflict)];
    }
    for (label, [pairs, corrected, conflicts]) in by_label {
        println!("| {name} | {label} | `{analyst}` | {pairs} | {corrected} | {conflicts} |");
    }
    Ok(())
}

fn share(results: impl Iterator<Item = bool>) -> String {
    match results.fold((0, 0), |(yes, all), result| (yes + u32::from(result), all + 1)) {
        (_, 0) => "–".into(),
        (yes, all) => format!("{:.1}%", 100.0 * f64::from(yes) / f64::from(all)),
    }
}
