use tidings_engine::api::{DraftState, Entry, EntryState, EntryView, Explanation, Outline};

use super::ledger::SETTLING;
use crate::output::{BAD, BOLD, DIM, Text, local};

/// How many findings are listed below a brief.
const LISTED: usize = 24;

pub fn inbox(entries: &[Entry]) -> Text {
    if entries.is_empty() {
        return Text::from("No entries.");
    }
    let row = |entry: &Entry| {
        let held_back = if entry.held_back { "(Held back) " } else { "" };
        [
            entry.id.to_string(),
            local(entry.created_at),
            entry.channel.to_string(),
            entry.state.to_string(),
            entry.watch.clone().unwrap_or_default(),
            format!("{held_back}{}{}", if entry.stale { "(Stale) " } else { "" }, entry.title),
        ]
    };
    let mut text = Text::default();
    text.table(["ID", "When", "Channel", "State", "Watch", "Title"], entries.iter().map(row));
    text.styled(DIM, "\n`tidings show ID` prints an entry.");
    text
}

pub fn entry(EntryView { entry, outline, draft, .. }: &EntryView) -> Text {
    let mut text = Text::default();
    text.styled(BOLD, &entry.title);
    let watch = entry.watch.as_deref().unwrap_or("all watches");
    text.styled(DIM, format!("{watch} · {} · {}\n", entry.channel, local(entry.created_at)));
    text.line(entry.body.trim_end());
    if let Some(outline) = outline {
        since_then(&mut text, outline);
        open_conflicts(&mut text, outline);
    }
    for claim in draft.iter().filter(|_| entry.stale).flat_map(|draft| &draft.stale) {
        text.styled(BAD, format!("\nStale: “{claim}” no longer holds."));
    }
    if entry.state == EntryState::Pending {
        let is_unknown = draft.as_ref().is_some_and(|draft| draft.state == DraftState::Unknown);
        let resend = if is_unknown { " --resend" } else { "" };
        text.styled(
            DIM,
            format!("\n`tidings approve {0}{resend}` or `tidings reject {0}` decides.", entry.id),
        );
    } else if draft
        .as_ref()
        .is_some_and(|draft| draft.state == DraftState::Done && draft.can_be_undone)
    {
        text.styled(
            DIM,
            format!("\nThis was carried out. `tidings undo {}` takes it back.", entry.id),
        );
    }
    text
}

fn since_then(text: &mut Text, outline: &Outline) {
    let later =
        Vec::from_iter(outline.findings().filter_map(|it| Some((it, it.afterwards.as_ref()?))));
    if !later.is_empty() {
        text.styled(BOLD, "\nSince then");
    }
    for (finding, afterwards) in later.iter().take(LISTED) {
        text.line(format!("• {}", finding.line()));
        text.line(format!("  {}: {}", local(afterwards.at), afterwards.text));
    }
    if later.len() > LISTED {
        text.line(format!("… and {} more", later.len() - LISTED));
    }
}

fn open_conflicts(text: &mut Text, outline: &Outline) {
    let open = Vec::from_iter(outline.findings().filter_map(|it| Some(it.conflict?.to_string())));
    if !open.is_empty() {
        text.styled(DIM, format!("\nStill open: conflict {}.\n{SETTLING}", open.join(", ")));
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
        text.styled(DIM, format!("    {}: {}", finding.level, finding.reason));
        if let Some(relevance) = &finding.relevance {
            text.styled(DIM, format!("    {relevance}"));
        }
    }
}
