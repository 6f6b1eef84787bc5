//! What it costs to research the changes and the answers that they touch, and what it would cost to
//! redo every answer at every step.

use tidings_engine::api::RunReport;

use crate::bench::Bench;
use crate::{Args, Result, timelines};

const PLANS: &str =
    "# Harbor DB\n\nThe Pro plan costs $20 a month. Backups are kept for 30 days.\n";

pub async fn evaluate(args: &Args) -> Result<()> {
    println!(
        "\n| Timeline | Steps | Tokens | More, to redo every answer each time |\n|---|--:|--:|--:|"
    );
    if args.wants("story") {
        compare(args, "five-day story", |bench, day| {
            match day {
                0 => bench.write("plans.md", PLANS)?,
                1 => bench.write("plans.md", &PLANS.replace(". ", ".  \r\n"))?,
                2 => bench.write("people.md", "Ines joined the platform team.")?,
                3 => bench.write("plans.md", &PLANS.replace("$20", "$35"))?,
                4 => std::fs::remove_dir_all(&bench.notes)?,
                _ => return Ok(false),
            }
            Ok(true)
        })
        .await?;
    }
    for (name, path) in args.list("timelines", |name| name.starts_with("md-")) {
        compare(args, &name, |bench, step| timelines::go_to(bench, &path, step)).await?;
    }
    Ok(())
}

/// Both ways begin with the same baseline, which is counted for neither.
async fn compare(
    args: &Args,
    name: &str,
    go_to: impl Fn(&Bench, usize) -> Result<bool>,
) -> Result<()> {
    let bench = Bench::new(args, "llm")?;
    let tokens = |runs: &[RunReport]| {
        runs.iter().map(|run| run.usage.input_tokens + run.usage.output_tokens).sum::<usize>()
    };
    let (mut step, mut incremental, mut full) = (0, 0, 0);
    while step <= args.steps && go_to(&bench, step)? {
        let run = bench.engine.run(None).await?;
        if step > 0 {
            incremental += tokens(&run);
            // What the model has yet to answer for is part of the price of the change.
            while bench.engine.status()?.watches[0].pending > 0 {
                match tokens(&bench.engine.run(None).await?) {
                    0 => break,
                    more => incremental += more,
                }
            }
            full += tokens(&bench.engine.recalibrate(Bench::WATCH).await?);
        }
        step += 1;
    }
    if args.verbose {
        bench
            .engine
            .inbox(&<_>::default())?
            .iter()
            .for_each(|entry| eprintln!("{name}: {}\n{}\n", entry.title, entry.body));
    }
    println!("| {name} | {} | {incremental} | {full} |", step - 1);
    Ok(())
}
