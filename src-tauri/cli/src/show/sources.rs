use tidings_engine::api::{Imported, PageRegion, Preview, PreviewItem, Topic};

use crate::output::{BAD, BOLD, DIM, Text};

/// How many characters a preview shows of a single item, and of each of several.
const ALONE: usize = 3000;
const AMONG: usize = 200;

/// How many it shows of each of a page's regions.
const REGION: usize = 90;

pub fn preview(preview: &Preview, full: bool) -> Text {
    let mut text = Text::default();
    let title = if preview.title.is_empty() { &preview.source } else { &preview.title };
    text.styled(BOLD, t!("{title}\nKind: {}. Items: {}.", title, preview.kind, preview.total));
    let limit = match preview.total {
        _ if full => usize::MAX,
        1 => ALONE,
        _ => AMONG,
    };
    for PreviewItem { item, title, text: content, .. } in &preview.items {
        text.styled(BOLD, format!("\n{}", if title.is_empty() { item } else { title }));
        let shown = String::from_iter(content.trim().chars().take(limit));
        let more = if shown.len() < content.trim().len() { "…" } else { "" };
        let shown =
            if limit == AMONG { Vec::from_iter(shown.split_whitespace()).join(" ") } else { shown };
        text.line(format!("{shown}{more}"));
    }
    text.line("");
    for skipped in &preview.skipped {
        text.styled(BAD, t!("Skipped {}. {}", skipped.item, skipped.reason));
    }
    preview.notes.iter().for_each(|note| text.line(note));
    if preview.regions.len() > 1 {
        text.styled(
            BOLD,
            t!("Regions. To read only some, give their numbers, as in `--region 1,3`."),
        );
        preview.regions.iter().zip(1..).for_each(|(it, number)| region(&mut text, it, number));
        text.line("");
    }
    for feed in &preview.feeds {
        text.line(t!("The page has a feed, which may suit you better: {feed}", feed));
    }
    for list in &preview.lists {
        let id = list.id_field.as_ref().map_or(String::new(), |id| format!(" --id-field {id}"));
        text.line(t!(
            "To watch one list alone ({} now): --records '{}'{id}",
            list.count,
            list.records,
            id
        ));
    }
    if !full {
        text.styled(DIM, t!("`--full` shows everything. Nothing has been saved."));
    }
    text
}

fn region(text: &mut Text, region: &PageRegion, number: usize) {
    let label = if region.label.is_empty() { String::new() } else { format!("{}: ", region.label) };
    let more = if region.text.chars().count() > REGION { "…" } else { "" };
    let (mark, words) = (
        if region.is_kept { '✓' } else { ' ' },
        String::from_iter(region.text.chars().take(REGION)),
    );
    let line = format!("{number:3} {mark} {label}{words}{more}");
    if region.is_content { text.line(line) } else { text.styled(DIM, line) }
}

/// With `asks`, the user is about to tick some.
pub fn topic(topic: &Topic, asks: bool) -> Text {
    let mut text = Text::default();
    for (source, number) in topic.sources.iter().zip(1..) {
        text.styled(BOLD, format!("{number:2}. {} ({})", source.title, source.kind));
        text.line(format!("    {}", source.location));
        text.styled(DIM, format!("    {}", source.sample));
    }
    for skipped in &topic.skipped {
        text.styled(DIM, t!("Left out {}. {}", skipped.item, skipped.reason));
    }
    if !asks {
        text.line(t!(
            "Nothing has been saved. Add --tick, or give some to `tidings watch add NAME`."
        ));
    }
    text
}

pub fn imported(what: &str, imported: &Imported) -> Text {
    let Imported { watches, added, known, refused, needs_secret, .. } = imported;
    let mut text = Text::default();
    text.line(t!("{what} added: {added}. Watched already: {known}.", what, added, known));
    if !watches.is_empty() {
        text.line(t!("Watches: {}. `tidings run` takes their baseline.", watches.join(", ")));
    }
    for source in needs_secret {
        text.styled(
            BAD,
            t!("{source} needs its secret, and is not asked until it has it.", source),
        );
    }
    if !needs_secret.is_empty() {
        text.line(t!("Enter it with `tidings source edit WATCH ADDRESS`: in the whole address, or with --header."));
    }
    refused.iter().for_each(|refusal| text.styled(BAD, refusal));
    text
}
