use std::path::Path;

use serde::Deserialize;
use ts_rs::TS;

use super::{Engine, EntryId, EntryView, Error, LedgerQuery, Result};
use crate::ledger;
use crate::setup::{feeds, transfer};
use crate::text::{escape_markdown, inert, inert_json};

/// Something to take out of Tidings as a document.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Export {
    /// As Markdown, with nothing folded.
    Entry {
        id: EntryId,
    },
    LedgerMarkdown {
        watch: String,
        query: LedgerQuery,
    },
    LedgerJson {
        watch: String,
        query: LedgerQuery,
    },
    /// The feeds of one watch, or of all.
    Opml {
        watch: Option<String>,
    },
    /// Every watch with its sources and settings, as JSON. Secrets are left out, and with them every
    /// action but those that publish to a folder.
    Watches,
}

impl Export {
    /// A name to suggest. Folder sources skip Markdown that is named so.
    pub fn file_name(&self) -> String {
        let markdown = crate::domain::PUBLISHED_ENDING;
        match self {
            Self::Entry { id } => format!("entry-{id}{markdown}"),
            Self::LedgerMarkdown { .. } => format!("ledger{markdown}"),
            Self::LedgerJson { .. } => "ledger.json".into(),
            Self::Opml { .. } => "feeds.opml".into(),
            Self::Watches => "watches.json".into(),
        }
    }
}

impl Engine {
    pub fn export(&self, what: &Export) -> Result<String> {
        Ok(match what {
            Export::Entry { id } => inert(&self.entry_markdown(self.entry(*id)?)),
            Export::LedgerMarkdown { watch, query } => {
                inert(&ledger::markdown(watch, &self.ledger(watch, query)?, self.cx.clock()))
            }
            Export::Watches => inert_json(&transfer::watches_as_text(&self.cx)?),
            Export::Opml { watch } => inert(&feeds::opml(&self.cx, watch.as_deref())?),
            Export::LedgerJson { watch, query } => inert_json(&format!(
                "{:#}\n",
                serde_json::json!({"claims": self.ledger(watch, query)?})
            )),
        })
    }

    /// Replaces the file at `path`, which the user has chosen.
    pub fn export_to(&self, what: &Export, path: &Path) -> Result<()> {
        std::fs::write(path, self.export(what)?).map_err(|cause| Error::io("write", path, cause))
    }

    fn entry_markdown(
        &self,
        EntryView { entry, outline, digest, draft, report, .. }: EntryView,
    ) -> String {
        let watch = entry.watch.as_deref().unwrap_or("Tidings");
        match (outline, digest, draft) {
            (Some(outline), ..) => {
                outline.markdown(&format!("{watch}, {}", self.cx.clock().show(entry.created_at)))
            }
            (_, Some(digest), _) => digest.markdown(),
            (.., Some(draft)) => draft.payload.content,
            _ if let Some(report) = report => {
                format!("# {}\n\n{}\n", escape_markdown(watch), report.markdown())
            }
            _ => {
                format!("# {}\n\n{}\n", escape_markdown(&entry.title), escape_markdown(&entry.body))
            }
        }
    }
}
