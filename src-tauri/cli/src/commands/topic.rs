use std::io::IsTerminal;

use tidings_engine::api::{Engine, NewSource, Result, Topic, WatchSpec};

use crate::Exit;
use crate::args::WatchOptions;
use crate::output::Output;
use crate::show;

/// The numbers are asked for after the list is shown, since another search may give another list.
pub async fn watch(
    engine: &Engine,
    sentence: &str,
    name: Option<String>,
    tick: bool,
    options: WatchOptions,
    out: Output,
) -> Result<Exit> {
    let topic = out.with_progress(engine.find_sources(sentence), || t!("searching").into()).await?;
    let asks = !out.json && (tick || std::io::stdin().is_terminal());
    out.print(&topic, || show::topic(&topic, asks));
    let sources = if asks { ask(&topic) } else { return Ok(Exit::Done) };
    let Some(sources) = sources else { return Ok(Exit::Usage) };
    if sources.is_empty() {
        out.done(t!("Nothing is watched."));
        return Ok(Exit::Done);
    }
    let mut spec = WatchSpec::named(name.unwrap_or(topic.name));
    spec.intent = topic.intent;
    let added = t!("Added “{}”. Its first run takes the baseline: `tidings run`.", spec.name);
    engine.add_watch(options.apply_to(spec), &sources, &[])?;
    out.done(added);
    Ok(Exit::Done)
}

/// Asks until an answer can be used. `None` if the input ends after one that cannot.
fn ask(topic: &Topic) -> Option<Vec<NewSource>> {
    let numbered = |word: &str| topic.sources.get(word.parse::<usize>().ok()?.checked_sub(1)?);
    let mut ticked = Some(Vec::new());
    anstream::eprint!("{}", t!("Which should Tidings watch? Give numbers such as 1 3, or none: "));
    for line in std::io::stdin().lines().map_while(Result::ok) {
        let words = line.split([' ', ',']).filter(|word| !matches!(*word, "" | "none"));
        ticked = words.map(|word| Some(numbered(word)?.to_watch())).collect();
        if ticked.is_some() {
            break;
        }
        anstream::eprint!("{}", t!("Give numbers from 1 to {}: ", topic.sources.len()));
    }
    ticked
}
