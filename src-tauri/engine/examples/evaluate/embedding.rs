//! How long the embedding model takes, from the start of its process to its last answer.

use std::time::Instant;

use serde_json::Value;

use crate::bench::Bench;
use crate::{Args, Result};

/// Starting alone, a usual run, and a rewritten document.
const BATCHES: [usize; 3] = [1, 100, 300];

/// Sentences of this many words have 30 to 40 tokens, like a statement with its heading.
const WORDS: std::ops::RangeInclusive<usize> = 24..=30;

pub async fn evaluate(args: &Args) -> Result<()> {
    let pairs = std::fs::read_to_string(args.data.join("pairs/iterater.jsonl"))?;
    let pairs = pairs.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    let sentences = pairs.filter_map(|pair| pair["new"].as_str().map(String::from));
    let sentences =
        Vec::from_iter(sentences.filter(|it| WORDS.contains(&it.split_whitespace().count())));

    let bench = Bench::new(args, "on-device")?;
    println!("\n| Statements | Seconds | Milliseconds each |\n|--:|--:|--:|");
    for count in BATCHES {
        let texts = sentences.iter().cycle().take(count).cloned().collect();
        let started = Instant::now();
        bench.engine.embed(texts).await?.ok_or("run `tidings model install` first")?;
        let seconds = started.elapsed().as_secs_f64();
        println!("| {count} | {seconds:.2} | {:.1} |", 1000.0 * seconds / count as f64);
    }
    Ok(())
}
