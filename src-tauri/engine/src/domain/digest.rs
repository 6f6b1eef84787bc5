//! A digest, and how it reads as plain text and as Markdown.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::SectionKind;
use crate::base::{EntryId, Time, count};
use crate::text::escape_markdown;

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Digest {
    pub title: String,
    pub groups: Vec<DigestGroup>,
    pub health: Health,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct DigestGroup {
    pub watch: String,
    pub lines: Vec<DigestLine>,
    pub folded: Vec<DigestLine>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct DigestLine {
    pub entry: EntryId,
    /// `None` for a notice, such as a baseline.
    pub kind: Option<SectionKind>,
    pub text: String,
    pub item: Option<String>,
    pub held_back: bool,
}

/// How the last 24 hours went.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Health {
    pub sources_seen: usize,
    pub sources_unseen: Vec<Unseen>,
    pub runs: usize,
    pub model_calls: usize,
    pub tokens: usize,
    pub interruptions: usize,
    /// Differences that were judged not to be news.
    #[serde(default)]
    pub set_aside: usize,
    pub decisions_waiting: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Unseen {
    pub watch: String,
    pub source: String,
    pub since: Time,
    pub error: String,
}

impl Digest {
    /// With the folded lines counted, not shown.
    pub fn plain(&self) -> String {
        let mut blocks = Vec::new();
        for group in &self.groups {
            let mut lines = vec![group.watch.clone()];
            lines.extend(group.lines.iter().map(|line| format!("• {}", line.spelled())));
            lines.extend(
                (!group.folded.is_empty()).then(|| t!("… and {} more", group.folded.len())),
            );
            blocks.push(lines.join("\n"));
        }
        if blocks.is_empty() {
            blocks.push(t!("Nothing new since the last digest.").into());
        }
        blocks.push(self.health.lines().join("\n"));
        blocks.join("\n\n")
    }

    pub fn markdown(&self) -> String {
        let bullet = |line: &DigestLine| format!("- {}\n", escape_markdown(&line.spelled()));
        let mut out = format!("# {}\n", self.title);
        for group in &self.groups {
            out += &format!("\n## {}\n\n", escape_markdown(&group.watch));
            out.extend(group.lines.iter().map(bullet));
            if !group.folded.is_empty() {
                out += &t!("\n### {} more\n\n", group.folded.len());
                out.extend(group.folded.iter().map(bullet));
            }
        }
        out += "\n---\n";
        out.extend(self.health.lines().iter().map(|line| format!("\n{}\n", escape_markdown(line))));
        out
    }
}

impl DigestLine {
    pub(crate) fn is_pressing(&self) -> bool {
        self.held_back || self.kind == Some(SectionKind::Corrected)
    }

    fn spelled(&self) -> String {
        let held_back = if self.held_back { t!("(Held back) ") } else { "" };
        let kind = self.kind.map_or(String::new(), |kind| format!("{}: ", kind.label()));
        let item = self.item.as_ref().map_or(String::new(), |item| format!(" [{item}]"));
        format!("{held_back}{kind}{}{item}", self.text)
    }
}

impl Health {
    fn lines(&self) -> Vec<String> {
        let figures = t!(
            "{} seen, {} unseen. In the last 24 hours: {}, {} ({}), {}, {} set aside. {} waiting.",
            count(self.sources_seen, "source"),
            self.sources_unseen.len(),
            count(self.runs, "run"),
            count(self.model_calls, "model call"),
            count(self.tokens, "token"),
            count(self.interruptions, "interruption"),
            count(self.set_aside, "difference"),
            count(self.decisions_waiting, "decision")
        );
        let unseen = self
            .sources_unseen
            .iter()
            .map(|it| t!("Still unseen: {} ({}). {}", it.source, it.watch, it.error));
        unseen.chain([figures]).collect()
    }
}
