//! A digest, and how it reads as plain text and as Markdown.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Level, SectionKind};
use crate::base::{ClaimId, EntryId, Time, count};
use crate::text::{SEPARATOR, escape_markdown};

/// How many of the headings above a finding its line has, counted from the nearest.
const HEADINGS_SHOWN: usize = 2;

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Digest {
    pub title: String,
    /// In the order of their best findings.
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
    /// `None` for a notice, as are `title` and `claim`.
    #[serde(default)]
    pub level: Option<Level>,
    /// Of two lines at one level, the one with more comes first.
    #[serde(default)]
    pub rank: f32,
    /// The finding as a headline.
    #[serde(default)]
    pub title: Option<String>,
    /// Which of the entry's findings it is.
    #[serde(default)]
    pub claim: Option<ClaimId>,
    /// The entries of the same value's earlier changes, which the line includes.
    #[serde(default)]
    pub earlier: Vec<EntryId>,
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
    /// The major lines of all watches, best first, each with its watch.
    fn majors(&self) -> Vec<String> {
        let lines = self.groups.iter().flat_map(|it| it.lines.iter().map(move |line| (it, line)));
        let mut majors = Vec::from_iter(lines.filter(|(_, line)| line.is_major()));
        majors.sort_by(|(_, a), (_, b)| b.rank.total_cmp(&a.rank));
        majors.iter().map(|(group, line)| format!("{} · {}", group.watch, line.spelled())).collect()
    }

    /// Each watch that has more to say, with the lines that are neither major nor folded.
    fn others(&self) -> impl Iterator<Item = (&DigestGroup, Vec<String>)> {
        let groups = self.groups.iter().map(|group| {
            let lines = group.lines.iter().filter(|line| !line.is_major());
            (group, Vec::from_iter(lines.map(DigestLine::spelled)))
        });
        groups.filter(|(group, lines)| !lines.is_empty() || !group.folded.is_empty())
    }

    /// With the folded lines counted, not shown.
    pub fn plain(&self) -> String {
        let mut blocks = Vec::new();
        let majors = String::from_iter(self.majors().iter().map(|line| format!("\n• {line}")));
        blocks.extend((!majors.is_empty()).then(|| format!("❗ {}{majors}", t!("Major"))));
        for (group, shown) in self.others() {
            let mut lines = vec![group.watch.clone()];
            lines.extend(shown.iter().map(|line| format!("• {line}")));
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
        let bullet = |line: String| format!("- {}\n", escape_markdown(&line));
        let mut out = format!("# {}\n", self.title);
        let majors = String::from_iter(self.majors().into_iter().map(bullet));
        if !majors.is_empty() {
            out += &format!("\n## ❗ {}\n\n{majors}", t!("Major"));
        }
        for (group, shown) in self.others() {
            out += &format!("\n## {}\n\n", escape_markdown(&group.watch));
            out.extend(shown.into_iter().map(bullet));
            if !group.folded.is_empty() {
                out += &t!("\n### {} more\n\n", group.folded.len());
                out.extend(group.folded.iter().map(DigestLine::spelled).map(bullet));
            }
        }
        out += "\n---\n";
        out.extend(self.health.lines().iter().map(|line| format!("\n{}\n", escape_markdown(line))));
        out
    }
}

impl DigestLine {
    pub(crate) fn notice(entry: EntryId, text: String) -> Self {
        Self {
            entry,
            kind: None,
            text,
            item: None,
            held_back: false,
            level: None,
            rank: 0.0,
            title: None,
            claim: None,
            earlier: Vec::new(),
        }
    }

    fn is_major(&self) -> bool {
        self.level == Some(Level::Major)
    }

    fn spelled(&self) -> String {
        let held_back = if self.held_back { t!("(Held back) ") } else { "" };
        let kind = self.kind.map_or(String::new(), |kind| format!("{}: ", kind.label()));
        let item = self.item.as_ref().map_or(String::new(), |item| format!(" [{item}]"));
        let outer = self.text.rmatch_indices(SEPARATOR).nth(HEADINGS_SHOWN);
        let text = outer.map_or(self.text.clone(), |(at, _)| format!("…{}", &self.text[at..]));
        format!("{held_back}{kind}{text}{item}")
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
