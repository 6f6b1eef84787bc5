use tidings_engine::api::{Engine, Export, NewSource, Result, Secret, SourceId};

use super::typed_in;
use crate::args::{OpmlCommand, SourceCommand, SourceOptions};
use crate::output::Output;
use crate::show;

/// How many items a preview shows to people, unless they ask for all.
const PREVIEWED: usize = 10;

pub async fn source(engine: &Engine, command: SourceCommand, out: Output) -> Result<()> {
    match command {
        SourceCommand::Add { watch, sources, options } => {
            if engine.add_sources(&watch, &at(engine, sources, &options).await?)? == 0 {
                out.done(t!("“{watch}” watches that already.", watch));
                return Ok(());
            }
            out.done(t!(
                "The next run of “{watch}” takes the baseline.{}",
                watch,
                secrets(engine, &watch)?
            ));
        }
        SourceCommand::Edit { watch, source: typed, location, options } => {
            let source = engine.source(&watch, &typed)?;
            let mut edited = source.settings_at(&typed);
            edited.location = location.unwrap_or(edited.location);
            edited.password = options.password.clone().map(typed_in);
            let edited = with(engine, edited, Some(source.id), &options).await?;
            engine.edit_source(source.id, edited).await?;
            out.done(t!("Changed {}.{}", source.name, secrets(engine, &watch)?));
        }
        SourceCommand::Remove { watch, source } => {
            let source = engine.source(&watch, &source)?;
            engine.remove_source(source.id).await?;
            out.done(t!("“{watch}” no longer watches {}.", watch, source.name));
        }
    }
    Ok(())
}

/// A new source at each of the `locations`.
pub async fn at(
    engine: &Engine,
    locations: Vec<String>,
    options: &SourceOptions,
) -> Result<Vec<NewSource>> {
    let (password, mut sources) = (options.password.clone().map(typed_in), Vec::new());
    for location in locations {
        let source = NewSource { password: password.clone(), ..NewSource::at(location) };
        sources.push(with(engine, source, None, options).await?);
    }
    Ok(sources)
}

async fn with(
    engine: &Engine,
    source: NewSource,
    editing: Option<SourceId>,
    options: &SourceOptions,
) -> Result<NewSource> {
    engine.keeping_regions(options.apply_to(source), editing, &options.region).await
}

/// A sentence to add if the watch's secrets could not go to the keychain.
pub fn secrets(engine: &Engine, watch: &str) -> Result<String> {
    let sources = engine.watch(watch)?.sources;
    let mut secrets = sources.iter().filter_map(|source| source.spec.secret());
    let filed = secrets.find(|secret| matches!(secret, Secret::File(_)));
    Ok(filed.map_or(String::new(), |secret| {
        t!(" No keychain answered, so its secrets are in {secret}.", secret)
    }))
}

pub async fn preview(
    engine: &Engine,
    source: String,
    options: SourceOptions,
    full: bool,
    out: Output,
) -> Result<()> {
    let limit = (!full && !out.json).then_some(PREVIEWED);
    let source = at(engine, vec![source], &options).await?.remove(0);
    let preview = engine.preview(source, None, limit);
    let preview = out.with_progress(preview, || t!("reading").into()).await?;
    out.print(&preview, || show::preview(&preview, full));
    Ok(())
}

pub fn opml(engine: &Engine, command: OpmlCommand, out: Output) -> Result<()> {
    match command {
        OpmlCommand::Import { file, watch } => {
            let imported = engine.import_opml(&file, watch.as_deref())?;
            out.print(&imported, || show::imported(t!("Feeds"), &imported));
        }
        OpmlCommand::Export { watch } => out.done(engine.export(&Export::Opml { watch })?),
    }
    Ok(())
}
