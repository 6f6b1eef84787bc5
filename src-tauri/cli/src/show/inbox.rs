use tidings_engine::api::{DraftState, Entry, EntryState, EntryView, Explanation, Outline};
use tidings_engine::language::value;

use super::ledger::settling;
use crate::output::{BAD, BOLD, DIM, Text, local};

/// How many findings are listed below a brief.
const LISTED: usize = 24;

fn title(entry: &Entry) -> &str {
    entry.decided.as_ref().unwrap_or(&entry.title)
}

pub fn inbox(entries: &[Entry]) -> Text {
    if entries.is_empty() {
        return Text::from(t!("No entries."));
    }
    let row = |entry: &Entry| {
        let held_back = if entry.held_back { t!("(Held back) ") } else { "" };
        [
            entry.id.to_string(),
            local(entry.created_at),
            value(entry.channel),
            if entry.undone { value("undone") } else { value(entry.state) },
            entry.watch.clone().unwrap_or_default(),
            format!("{held_back}{}{}", if entry.stale { t!("(Stale) ") } else { "" }, title(entry)),
        ]
    };
    let mut text = Text::default();
    text.table(
        ["ID", t!("When"), t!("Channel"), t!("State"), t!("Watch"), t!("Title")],
        entries.iter().map(row),
    );
    text.styled(DIM, t!("\n`tidings show ID` prints an entry."));
    text
}

pub fn entry(EntryView { entry, outline, draft, note, .. }: &EntryView) -> Text {
    let mut text = Text::default();
    text.styled(BOLD, title(entry));
    let watch = entry.watch.as_deref().unwrap_or(t!("all watches"));
    text.styled(DIM, format!("{watch} · {} · {}\n", value(entry.channel), local(entry.created_at)));
    match draft.as_ref().filter(|_| entry.decided.is_some()) {
        Some(it) => text.line(format!(
            "{}: {}\n\n{}",
            it.destination,
            value(<&str>::from(it.state)),
            it.preview.trim_end()
        )),
        None => text.line(entry.body.trim_end()),
    }
    note.iter().for_each(|note| text.line(t!("\nYour note: {note}", note)));
    if let Some(outline) = outline {
        since_then(&mut text, outline);
        open_conflicts(&mut text, outline);
    }
    for claim in draft.iter().filter(|_| entry.stale).flat_map(|draft| &draft.stale) {
        text.styled(BAD, t!("\nStale: “{claim}” no longer holds.", claim));
    }
    if entry.state == EntryState::Pending {
        let is_unknown = draft.as_ref().is_some_and(|draft| draft.state == DraftState::Unknown);
        let resend = if is_unknown { " --resend" } else { "" };
        text.styled(
            DIM,
            t!(
                "\n`tidings approve {}{resend}` or `tidings reject {}` decides.",
                entry.id,
                resend,
                entry.id
            ),
        );
    } else if draft
        .as_ref()
        .is_some_and(|draft| draft.state == DraftState::Done && draft.can_be_undone)
    {
        text.styled(DIM, t!("\nThis was carried out. `tidings undo {}` takes it back.", entry.id));
    }
    text
}

fn since_then(text: &mut Text, outline: &Outline) {
    let later =
        Vec::from_iter(outline.findings().filter_map(|it| Some((it, it.afterwards.as_ref()?))));
    if !later.is_empty() {
        text.styled(BOLD, t!("\nSince then"));
    }
    for (finding, afterwards) in later.iter().take(LISTED) {
        text.line(format!("• {}", finding.line()));
        text.line(format!("  {}: {}", local(afterwards.at), afterwards.text));
    }
    if later.len() > LISTED {
        text.line(t!("… and {} more", later.len() - LISTED));
    }
}

fn open_conflicts(text: &mut Text, outline: &Outline) {
    let open = Vec::from_iter(outline.findings().filter_map(|it| Some(it.conflict?.to_string())));
    if !open.is_empty() {
        text.styled(DIM, t!("\nStill open: conflict {}.\n{}", open.join(", "), settling()));
    }
}

pub fn why(view: &EntryView) -> Text {
    let mut text = Text::default();
    text.styled(BOLD, &view.entry.title);
    explain(&mut text, &view.why);
    text
}

pub(super) fn explain(text: &mut Text, why: &Explanation) {
    text.line(&why.reason);
    for finding in &why.findings {
        text.line(format!("  • {}", finding.text));
        text.styled(DIM, format!("    {}: {}", value(finding.level), finding.reason));
        if let Some(relevance) = &finding.relevance {
            text.styled(DIM, format!("    {relevance}"));
        }
    }
}
