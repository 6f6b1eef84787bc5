//! Successive states of a folder of notes.

use std::fs;
use std::path::Path;

use crate::bench::Bench;
use crate::{Args, Result};

pub async fn evaluate(args: &Args) -> Result<()> {
    println!(
        "\n| Timeline | Analyst | Steps that correct | Steps that only withdraw or add | Silent steps | Model questions |"
    );
    println!("|---|---|---|---|---|--:|");
    for (name, path) in args.list("timelines", |name| name.starts_with("md-")) {
        for analyst in &args.analyst {
            replay(args, &name, &path, analyst).await?;
        }
    }
    Ok(())
}

async fn replay(args: &Args, name: &str, timeline: &Path, analyst: &str) -> Result<()> {
    let mut bench = Bench::new(args, analyst)?;
    let mut kinds: [Vec<String>; 3] = Default::default();
    for step in 0..=args.steps {
        if !go_to(&bench, timeline, step)? {
            break;
        }
        let brief = bench.run().await?;
        let outline = brief.outline();
        if step > 0 {
            let kind = if outline.sections.is_empty() {
                2
            } else {
                usize::from(brief.corrected.is_empty())
            };
            kinds[kind].push(step.to_string());
        }
        if args.verbose {
            eprintln!("{name}, {analyst}, step {step}\n{}\n", outline.plain());
        }
    }
    println!(
        "| {name} | `{analyst}` | {} | {} |",
        kinds.map(|steps| steps.join(", ")).join(" | "),
        bench.calls
    );
    Ok(())
}

/// Makes the notes those of `step`, if the timeline has one.
pub fn go_to(bench: &Bench, timeline: &Path, step: usize) -> Result<bool> {
    let state = timeline.join(format!("{step:03}"));
    if state.is_dir() {
        fs::remove_dir_all(&bench.notes)?;
        copy(&state, &bench.notes)?;
    }
    Ok(state.is_dir())
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    for entry in walkdir::WalkDir::new(from) {
        let entry = entry?;
        let target = to.join(entry.path().strip_prefix(from)?);
        if entry.file_type().is_dir() {
            fs::create_dir(target)
        } else {
            fs::write(target, fs::read(entry.path())?)
        }?;
    }
    Ok(())
}
