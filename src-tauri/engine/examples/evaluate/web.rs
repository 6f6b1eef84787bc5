//! Pages, feeds and JSON, served on loopback and read with default settings.

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;
use tidings_engine::api::{Level, NewSource, Outcome, Preview};

use crate::bench::Bench;
use crate::site::{Reply, Site};
use crate::{Args, Result};

pub async fn evaluate(args: &Args) -> Result<()> {
    println!(
        "\n| Timeline | Analyst | Steps | With an entry | Major | Entries where the text had not changed |"
    );
    println!("|---|---|--:|--:|---|--:|");
    for (name, path) in
        args.list("timelines", |name| !name.starts_with("md-") && !name.contains('.'))
    {
        for analyst in &args.analyst {
            replay(args, &name, &path, analyst).await?;
        }
    }
    for (name, path) in args.list("", |name| ["articles", "feeds"].contains(&name)) {
        if name == "feeds" { feeds(args, &path).await? } else { articles(args, &path).await? }
    }
    Ok(())
}

fn lines(path: &Path) -> Result<Vec<Value>> {
    fs::read_to_string(path)?.lines().map(|line| Ok(serde_json::from_str(line)?)).collect()
}

async fn replay(args: &Args, name: &str, timeline: &Path, analyst: &str) -> Result<()> {
    let site = Site::new();
    let mut bench = Bench::watching(args, Some(site.url("/")), analyst)?;
    let steps = lines(&timeline.join("steps.jsonl"))?;
    let (mut told, mut major, mut still, mut false_alarms) = (0, Vec::new(), 0, 0);
    for (step, about) in steps.iter().enumerate().take_while(|&(step, _)| step <= args.steps) {
        let file =
            timeline.join(format!("{step:03}")).read_dir()?.next().ok_or("a step is empty")??;
        site.put("/", fs::read(file.path())?);
        let report = bench.report().await?;
        if report.sources[0].outcome == Outcome::Unseen {
            return Err(format!("{name}, step {step}: {:?}", report.sources[0].error).into());
        }
        told += usize::from(report.entry.is_some());
        major.extend((report.level == Level::Major).then(|| step.to_string()));
        if ["no_text_change", "extractor_upgrade"].iter().any(|label| about["ota_label"] == *label)
        {
            (still, false_alarms) = (still + 1, false_alarms + usize::from(report.entry.is_some()));
        }
        if let Some(brief) = report.brief.filter(|_| args.verbose) {
            eprintln!("{name}, {analyst}, step {step}\n{}\n", brief.outline().plain());
        }
    }
    let false_alarms = if still > 0 { format!("{false_alarms} of {still}") } else { String::new() };
    println!(
        "| {name} | `{analyst}` | {} | {told} | {} | {false_alarms} |",
        args.steps.min(steps.len() - 1),
        major.join(", ")
    );
    Ok(())
}

async fn preview(args: &Args, reply: Reply) -> Result<Preview> {
    let site = Site::new();
    site.reply("/", reply);
    Ok(Bench::new(args, "rules")?.engine.preview(NewSource::at(site.url("/")), None, None).await?)
}

async fn feeds(args: &Args, folder: &Path) -> Result<()> {
    let (mut expected, mut right) = (0, 0);
    println!();
    for case in lines(&folder.join("expected.jsonl"))? {
        let (name, reference) = (case["file"].as_str().unwrap_or_default(), &case["reference"]);
        let read = match name.ends_with(".opml") {
            true => Bench::new(args, "rules")?
                .engine
                .import_opml(&folder.join(name), None)
                .map(|it| vec![String::new(); it.added])
                .map_err(Into::into),
            false => preview(args, Reply::ok(fs::read(folder.join(name))?))
                .await
                .map(|it| it.items.into_iter().map(|item| item.title).collect()),
        };
        let titles = reference["items"]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(|it| it["title"].as_str());
        let mut titles = titles.map(|title| Vec::from_iter(title.split_whitespace()).join(" "));
        match (reference["item_count"].as_u64().or(reference["unique_feed_count"].as_u64()), read) {
            (Some(count), Ok(read))
                if read.len() as u64 == count && titles.all(|it| read.contains(&it)) =>
            {
                (expected, right) = (expected + 1, right + 1);
            }
            (count, read) => {
                expected += usize::from(count.is_some());
                let read = read.map_or_else(
                    |cause| format!("refused: {cause}"),
                    |it| format!("{} read", it.len()),
                );
                println!(
                    "- {name} ({}): {read}",
                    count.map_or("no reference".into(), |it| format!("{it} expected"))
                );
            }
        }
    }
    println!("\n{right} of {expected} feeds and OPML files with a reference match it.");
    Ok(())
}

/// The pages are saved as UTF-8 whatever they declare, so they are served as that.
async fn articles(args: &Args, folder: &Path) -> Result<()> {
    println!("\n| Article | Expected words kept | Kept words expected |\n|---|--:|--:|");
    let mut pages =
        Vec::from_iter(folder.read_dir()?.flatten().map(|it| it.path()).filter(|it| it.is_dir()));
    pages.sort();
    for page in pages {
        let reply = Reply::ok(fs::read(page.join("source.html"))?)
            .with("content-type", "text/html; charset=utf-8");
        let (kept, expected) = (
            words(&preview(args, reply).await?.items[0].text),
            words(&fs::read_to_string(page.join("expected.txt"))?),
        );
        let shared: usize =
            expected.iter().map(|(word, &count)| count.min(*kept.get(word).unwrap_or(&0))).sum();
        let share =
            |of: &HashMap<_, usize>| 100.0 * shared as f64 / of.values().sum::<usize>() as f64;
        let name = page.file_name().unwrap_or_default().display();
        println!("| {name} | {:.1}% | {:.1}% |", share(&expected), share(&kept));
    }
    Ok(())
}

/// How often each word occurs, a Han character counting as one.
fn words(text: &str) -> HashMap<String, usize> {
    static WORD: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\p{Han}|[\w--\p{Han}]+").expect("the pattern is valid"));
    let mut words = HashMap::new();
    WORD.find_iter(&text.to_lowercase())
        .for_each(|word| *words.entry(word.as_str().into()).or_default() += 1);
    words
}
