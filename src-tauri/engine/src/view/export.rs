//! Documents that the user takes out of Tidings.

use serde::Deserialize;
use ts_rs::TS;

use crate::answer::dates;
use crate::base::{EntryId, Result};
use crate::context::Context;
use crate::domain::{DatesQuery, LedgerQuery};
use crate::ledger;
use crate::setup::{feeds, transfer};
use crate::text::{inert, inert_json};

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
    /// Coming dates, as iCalendar.
    Calendar {
        query: DatesQuery,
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
            Self::Calendar { .. } => "tidings.ics".into(),
            Self::Opml { .. } => "feeds.opml".into(),
            Self::Watches => "watches.json".into(),
        }
    }
}

pub fn export(cx: &Context, what: &Export) -> Result<String> {
    Ok(match what {
        Export::Entry { id } => inert(&super::entry(cx, *id)?.markdown(cx.clock())),
        Export::LedgerMarkdown { watch, query } => ledger::markdown(cx, watch, query)?,
        Export::Calendar { query } => dates::calendar(&dates::upcoming(cx, query)?),
        Export::Watches => inert_json(&transfer::watches_as_text(cx)?),
        Export::Opml { watch } => inert(&feeds::opml(cx, watch.as_deref())?),
        Export::LedgerJson { watch, query } => inert_json(&format!(
            "{:#}\n",
            serde_json::json!({
                "watch": watch,
                "on": query.on,
                "search": query.search,
                "claims": ledger::query::ledger(cx, watch, query)?,
            })
        )),
    })
}
