//! Each command as its calls to the engine.

mod action;
mod answers;
mod dates;
mod ledger;
mod source;
mod topic;

use std::path::Path;

use clap::CommandFactory;
use serde_json::json;
use tidings_engine::api::{
    CheckState, ClaimId, Engine, EntryId, Export, Importance, InboxQuery, Outcome, PlaceId, Result,
    RunReport, SetAsideId, WatchSpec, doctor, restore_backup,
};

use crate::args::{Cli, Command, ConfigCommand, ModelCommand, PlaceCommand, WatchCommand};
use crate::output::{Output, Text};
use crate::{Exit, mcp, show};

/// How many runs `why --watch` explains.
const RUNS_EXPLAINED: u32 = 10;

pub async fn execute(data_dir: Option<&Path>, command: Command, out: Output) -> Result<Exit> {
    match command {
        Command::Doctor => {
            let checks = doctor(data_dir);
            out.print(&json!({"checks": checks}), || show::checks(&checks));
            let is_broken = checks.iter().any(|check| check.state == CheckState::Broken);
            Ok(if is_broken { Exit::Error } else { Exit::Done })
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "tidings", &mut script);
            out.done(String::from_utf8_lossy(&script));
            Ok(Exit::Done)
        }
        Command::Restore { file } => {
            let before = restore_backup(data_dir, &file).await?;
            out.done(t!("Restored. What was there before is in {}.", before.display()));
            Ok(Exit::Done)
        }
        command => with_engine(&Engine::open(data_dir)?, command, out).await,
    }
}

async fn with_engine(engine: &Engine, command: Command, out: Output) -> Result<Exit> {
    match command {
        Command::Doctor | Command::Completions { .. } | Command::Restore { .. } => {
            unreachable!("they need no database that opens")
        }
        Command::Watch(command) => return watch(engine, command, out).await,
        Command::Preview { source, full, options } => {
            source::preview(engine, source, options, full, out).await?
        }
        Command::Source(command) => source::source(engine, command, out).await?,
        Command::Opml(command) => source::opml(engine, command, out)?,
        Command::Action(command) => action::action(engine, command, out).await?,
        Command::Forward(command) => action::forward(engine, command, out).await?,
        Command::Run { watch } => {
            let none = t!("No watch is active. Add one with `tidings watch add NAME SOURCE`.");
            return runs(engine, engine.run(watch.as_deref()), none, out).await;
        }
        Command::Recalibrate { watch } => {
            return runs(engine, engine.recalibrate(&watch), "", out).await;
        }
        Command::Report { watch } => return runs(engine, engine.report(&watch), "", out).await,
        Command::Question(command) => answers::question(engine, command, out).await?,
        Command::Answers { watch, history } => {
            answers::print(&engine.answers(&watch)?, history, out)
        }
        Command::Spend { days } => {
            let spend = engine.spend(days)?;
            out.print(&json!({"spend": spend}), || show::spend(&spend));
        }
        Command::Tick => return runs(engine, engine.tick(), t!("Nothing is due."), out).await,
        Command::Daemon => daemon(engine, out).await?,
        Command::Mcp { watches } => return Ok(mcp::serve(engine.assistant(&watches)?).await),
        Command::Pause { watch } => {
            engine.set_paused(watch.as_deref(), true)?;
            out.done(t!("Paused {}.", watch.as_deref().unwrap_or(t!("the schedule"))));
        }
        Command::Resume { watch } => {
            engine.set_paused(watch.as_deref(), false)?;
            out.done(t!("Resumed {}.", watch.as_deref().unwrap_or(t!("the schedule"))));
        }
        Command::Inbox { channel, watch, search, limit } => {
            let mut query = InboxQuery::default();
            (query.channel, query.watch, query.search, query.limit) =
                (channel, watch, search, limit);
            let entries = engine.inbox(&query)?;
            out.print(&json!({"entries": entries}), || show::inbox(&entries));
        }
        Command::Show { id, markdown } => {
            let view = engine.entry(EntryId(id))?;
            let markdown =
                markdown.then(|| engine.export(&Export::Entry { id: EntryId(id) })).transpose()?;
            out.print(&view, || {
                markdown.map_or_else(|| show::entry(&view), |text| Text::from(text.as_str()))
            });
            engine.mark_read(EntryId(id))?;
        }
        Command::Read { ids, all } => {
            ids.into_iter().try_for_each(|id| engine.mark_read(EntryId(id)))?;
            all.then(|| engine.mark_all_read(&InboxQuery::default())).transpose()?;
            out.done(t!("Marked as read."));
        }
        Command::Approve(args) => action::approve(engine, args, out).await?,
        Command::Reject { id, note } => {
            action::decided(&engine.reject(EntryId(id), note).await?, out)
        }
        Command::Undo { id } => action::decided(&engine.undo(EntryId(id)).await?, out),
        Command::Audit { watch, limit } => {
            let records = engine.audit(watch.as_deref(), limit)?;
            out.print(&json!({"records": records}), || show::audit(&records));
        }
        Command::Why { id: Some(id), .. } => {
            let view = engine.entry(EntryId(id))?;
            out.print(&view.why, || show::why(&view));
        }
        Command::Why { watch, limit, .. } => {
            let watch = watch.unwrap_or_default();
            let (runs, list) =
                (engine.runs(&watch, RUNS_EXPLAINED)?, engine.set_aside(&watch, limit)?);
            out.print(&json!({"runs": runs, "set_aside": list}), || show::silence(&runs, &list));
        }
        Command::Mark { claim, mark: word } => {
            mark(engine, ClaimId(claim), word.parse().ok(), out)?
        }
        Command::Marks { watch } => {
            let marks = engine.marks(&watch)?;
            out.print(&json!({"marks": marks}), || show::marks(&marks));
        }
        Command::Place(command) => place(engine, command, out)?,
        Command::Digest { markdown } => digest(engine, markdown, out)?,
        Command::Ask { question, watch, on, conclude } => {
            let reply = match conclude {
                true => engine.conclude(&question, watch.as_deref(), on).await?,
                false => engine.ask(&question, watch.as_deref(), on).await?,
            };
            out.print(&reply, || show::reply(&reply));
        }
        Command::Ledger(args) => ledger::ledger(engine, args, out)?,
        Command::Claim(command) => ledger::claim(engine, command, out)?,
        Command::Conflicts { watch } => ledger::conflicts(engine, &watch, out)?,
        Command::Conflict(command) => ledger::conflict(engine, command, out)?,
        Command::Upcoming(args) => dates::upcoming(engine, args, out)?,
        Command::Reminders(args) => dates::reminders(engine, args, out)?,
        Command::Status { check } => return status(engine, check, out),
        Command::Model(command) => model(engine, command, out).await?,
        Command::Backup { file } => {
            engine.back_up(&file).await?;
            out.done(t!("Saved everything but secrets to {}.", file.display()));
        }
        Command::Config(ConfigCommand::Set { key, value }) => {
            let unset = engine.set_setting(&key, &typed_in(value))?;
            let value = engine.settings()?.remove(&key).filter(|value| !value.is_empty());
            let unset = unset.iter().map(|it| t!(" {it} was for another host, and is unset.", it));
            let value = value.as_deref().unwrap_or(t!("unset"));
            out.done(t!("{key} is now {value}.{}", key, value, String::from_iter(unset)));
        }
        Command::Config(ConfigCommand::List) => {
            let settings = engine.settings()?;
            out.print(&json!({"settings": settings}), || show::settings(&settings));
        }
    }
    Ok(Exit::Done)
}

async fn watch(engine: &Engine, command: WatchCommand, out: Output) -> Result<Exit> {
    match command {
        WatchCommand::Add { name, sources, options, reading } => {
            let sources = source::at(engine, sources, &reading).await?;
            engine.add_watch(options.apply_to(WatchSpec::named(&name)), &sources, &[])?;
            let secrets = source::secrets(engine, &name)?;
            out.done(t!(
                "Added “{name}”. Its first run takes the baseline: `tidings run`.{secrets}",
                name,
                secrets
            ));
        }
        WatchCommand::Topic { topic, name, tick, options } => {
            return topic::watch(engine, &topic, name, tick, options, out).await;
        }
        WatchCommand::List => {
            let watches = engine.status()?.watches;
            out.print(&json!({"watches": watches}), || show::watches(&watches));
        }
        WatchCommand::Edit { watch, name, dry_run, options } => {
            let mut spec = options.apply_to(engine.watch(&watch)?.spec);
            spec.name = name.unwrap_or(spec.name);
            if dry_run {
                let work = engine.effect_of_edit(watch, spec, true);
                let effect = out.with_progress(work, || t!("trying the settings").into()).await?;
                out.print(&effect, || show::effect(&effect));
            } else {
                engine.edit_watch(&watch, spec)?;
                out.done(t!("Changed “{watch}”.", watch));
            }
        }
        WatchCommand::Accept { watch, sources } => {
            let sources = sources.iter().map(|typed| Ok(engine.source(&watch, typed)?.id));
            return runs(engine, engine.accept(&watch, sources.collect::<Result<_>>()?), "", out)
                .await;
        }
        WatchCommand::Export => out.document(&engine.export(&Export::Watches)?),
        WatchCommand::Import { file } => {
            let imported = engine.import_watches(&file)?;
            out.print(&imported, || show::imported(t!("Watches"), &imported));
        }
        WatchCommand::Remove { watch } => {
            engine.remove_watch(&watch).await?;
            out.done(t!("Removed “{watch}” with its ledger and entries.", watch));
        }
    }
    Ok(Exit::Done)
}

/// Without an `importance`, the mark is taken back.
fn mark(
    engine: &Engine,
    claim: ClaimId,
    importance: Option<Importance>,
    out: Output,
) -> Result<()> {
    match importance {
        Some(importance) => {
            let mark = engine.mark(claim, None, importance)?;
            out.print(&mark, || show::mark(&mark));
        }
        None => {
            engine.clear_mark(claim, None)?;
            out.done(t!("The mark is taken back."));
        }
    }
    Ok(())
}

fn place(engine: &Engine, command: PlaceCommand, out: Output) -> Result<()> {
    let place = match command {
        PlaceCommand::Matters { difference } => engine.place_matters(SetAsideId(difference))?,
        PlaceCommand::SetAside { claim } => engine.set_place_aside(ClaimId(claim), None)?,
        PlaceCommand::Clear { place } => {
            engine.clear_place(PlaceId(place))?;
            out.done(t!("The place is left to the filters again."));
            return Ok(());
        }
    };
    out.print(&place, || show::place(&place));
    Ok(())
}

/// A secret that is given as `-` is read from standard input, and so stays out of the shell's history.
fn typed_in(value: String) -> String {
    if value == "-" {
        std::io::stdin().lines().next().and_then(|line| line.ok()).unwrap_or_default()
    } else {
        value
    }
}

/// Starts the log, and lets a signal park the work in hand.
fn prepare_to_run(engine: &Engine) -> Result<()> {
    let listener = engine.clone();
    tokio::spawn(async move { listener.stop_on_signal().await });
    engine.start_log()
}

async fn runs(
    engine: &Engine,
    work: impl Future<Output = Result<Vec<RunReport>>>,
    if_none: &str,
    out: Output,
) -> Result<Exit> {
    prepare_to_run(engine)?;
    let runs = out.with_progress(work, || show::progress(&engine.progress())).await?;
    out.print(&json!({"runs": runs}), || {
        if runs.is_empty() { Text::from(if_none) } else { show::runs(&runs) }
    });
    let mut outcomes = runs.iter().flat_map(|run| &run.sources).map(|source| source.outcome);
    Ok(if runs.iter().any(|run| run.error.is_some()) {
        Exit::Error
    } else if outcomes.any(|outcome| outcome == Outcome::Unseen) {
        Exit::Unseen
    } else {
        Exit::Done
    })
}

async fn daemon(engine: &Engine, out: Output) -> Result<()> {
    prepare_to_run(engine)?;
    anstream::eprintln!(
        "{}",
        match engine.status()?.scheduling {
            true => t!("Another process is keeping the schedule. Waiting to take over."),
            false => t!("Keeping the schedule. Ctrl-C stops."),
        }
    );
    engine
        .serve(|run| out.print(&json!({"runs": [run]}), || show::runs(std::slice::from_ref(&run))))
        .await
}

async fn model(engine: &Engine, command: ModelCommand, out: Output) -> Result<()> {
    let model = match command {
        ModelCommand::Install { from } => {
            out.with_progress(engine.install_model(from), || show::progress(&engine.progress()))
                .await?
        }
        ModelCommand::Status => engine.model()?,
        ModelCommand::Test => {
            let reached = out
                .with_progress(engine.test_connection(), || t!("calling the model").into())
                .await?;
            let said =
                t!("{} answered in {} seconds.", reached.model, format!("{:.1}", reached.seconds));
            out.print(&reached, || Text::from(said.as_str()));
            return Ok(());
        }
    };
    out.print(&model, || show::model(&model));
    Ok(())
}

fn digest(engine: &Engine, markdown: bool, out: Output) -> Result<()> {
    let view = engine.digest()?;
    let text = if markdown {
        view.digest.markdown()
    } else {
        format!("{}\n\n{}", view.digest.title, view.digest.plain())
    };
    out.print(&view, || Text::from(text.as_str()));
    view.entry.map_or(Ok(()), |entry| engine.mark_read(entry))
}

fn status(engine: &Engine, check: bool, out: Output) -> Result<Exit> {
    let status = engine.status()?;
    out.print(&status, || show::status(&status));
    let stalled = status
        .watches
        .iter()
        .any(|watch| watch.overdue || (!watch.paused && watch.error.is_some()));
    Ok(match status.sources_unseen {
        _ if check && stalled => Exit::Error,
        0 => Exit::Done,
        _ => Exit::Unseen,
    })
}
