//! A digest as plain text and as Markdown.

use super::{Digest, DigestLine, Health};
use crate::language::count;
use crate::text::escape_markdown;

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
            "{} seen, {} unseen. In the last 24 hours: {}, {} ({}), {}. {} waiting.",
            count(self.sources_seen, "source"),
            self.sources_unseen.len(),
            count(self.runs, "run"),
            count(self.model_calls, "model call"),
            count(self.tokens, "token"),
            count(self.interruptions, "interruption"),
            count(self.decisions_waiting, "decision")
        );
        let unseen = self
            .sources_unseen
            .iter()
            .map(|it| t!("Still unseen: {} ({}). {}", it.source, it.watch, it.error));
        unseen.chain([figures]).collect()
    }
}
