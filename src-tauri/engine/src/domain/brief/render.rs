//! An outline as plain text and as Markdown.

use super::{Afterwards, Finding, Move, Opinion, Outline, Row, SectionKind};
use crate::domain::{Cited, Level};
use crate::text::{clip, escape_markdown, located};

/// How many rows under a heading the plain text shows. It shows more major ones, without quotes.
const PLAIN_ROWS: usize = 8;
const PLAIN_MAJOR_ROWS: usize = 24;

/// The major rows of a section, or its other ones.
struct Block<'a> {
    heading: String,
    rows: &'a [Row],
    /// How many more there are than `rows` has.
    left_out: usize,
}

impl SectionKind {
    pub fn label(self) -> &'static str {
        match self {
            Self::Corrected => t!("Corrected"),
            Self::Withdrawn => t!("Withdrawn"),
            Self::Conflicts => t!("Possible conflict"),
            Self::New => t!("New"),
        }
    }

    fn heading(self) -> String {
        let mark = match self {
            Self::Corrected => "✏️",
            Self::Withdrawn => "➖",
            Self::Conflicts => "❓",
            Self::New => "🆕",
        };
        format!("{mark} {}", self.label())
    }
}

impl Row {
    /// The lines below its quotes.
    fn remarks(&self) -> Vec<String> {
        let elsewhere = self.elsewhere.iter().filter_map(|it| it.text.clone());
        elsewhere.chain(self.commentary()).collect()
    }

    /// The lines of the model's opinion, apart from what the row's own line has of it.
    fn commentary(&self) -> Vec<String> {
        let Some(Opinion { finding, impact, citations, gaps }) = &self.opinion else {
            return Vec::new();
        };
        let finding = if self.line.contains(finding.as_str()) { "" } else { finding };
        let meaning =
            Some(format!("{finding} {impact}").trim().to_owned()).filter(|it| !it.is_empty());
        let cited = citations.iter().map(|it| t!("See: {}", it.line()));
        meaning
            .map(|it| t!("Model: {it}", it))
            .into_iter()
            .chain(cited)
            .chain(gaps.clone())
            .collect()
    }

    /// Where a reader can look it up.
    pub(crate) fn place(&self) -> String {
        located(self.link.as_ref().unwrap_or(&self.item), self.lead().1.cited.at.as_ref())
    }
}

impl Outline {
    /// The findings of all its rows, in order.
    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        let rows = self.sections.iter().flat_map(|section| &section.rows);
        rows.flat_map(|row| &row.findings).map(|(_, finding)| finding)
    }

    /// All that is major comes before anything else, since a target may cut the text short.
    fn parts(&self) -> Vec<Block<'_>> {
        let (mut first, mut later) = (Vec::new(), Vec::new());
        for section in &self.sections {
            let (heading, left_out) = (section.kind.heading(), section.total - section.rows.len());
            let (major, rows) =
                section.rows.split_at(section.rows.partition_point(|it| it.level == Level::Major));
            if !major.is_empty() {
                let left_out = if rows.is_empty() { left_out } else { 0 };
                first.push(Block { heading: heading.clone(), rows: major, left_out });
            }
            if major.is_empty() || !rows.is_empty() {
                let is_lesser = !first.is_empty() && !rows.is_empty();
                let heading = if is_lesser { t!("{} (minor)", heading) } else { heading };
                later.push(Block { heading, rows, left_out });
            }
        }
        first.into_iter().chain(later).collect()
    }

    pub fn plain(&self) -> String {
        let (mut blocks, mut minor_rows) = (Vec::new(), PLAIN_ROWS);
        if !self.answers.is_empty() {
            let moves = String::from_iter(self.answers.iter().map(Move::plain));
            blocks.push(format!("💡 {}{moves}", t!("Answers")));
        }
        for Block { heading, rows, left_out } in self.parts() {
            let mut lines = vec![heading];
            let is_major = rows.first().is_some_and(|row| row.level == Level::Major);
            let limit = if is_major { PLAIN_MAJOR_ROWS } else { minor_rows };
            let (shown, folded) = rows.split_at(limit.min(rows.len()));
            if is_major && folded.len() + left_out > 0 {
                // Nothing minor is shown while something major is not.
                minor_rows = 0;
            }
            for row in shown {
                lines.push(format!("• {} [{}]", row.line, row.place()));
                if let [(_, finding)] = &row.findings[..]
                    && shown.len() <= PLAIN_ROWS
                {
                    let quotes = both(finding)
                        .map(|(label, cited)| format!("  {label}: “{}”", clip(&cited.quote, 400)));
                    lines.extend(quotes);
                    lines.extend(history(finding).map(|history| format!("  {history}")));
                }
                lines.extend(row.remarks().iter().map(|line| format!("  {line}")));
            }
            if folded.len() + left_out > 0 {
                lines.push(rest(shown, folded.len() + left_out));
            }
            blocks.push(lines.join("\n"));
        }
        if !self.holds.is_empty() {
            let lines = self
                .holds
                .iter()
                .map(|cited| format!("\n• {} [{}]", clip(&cited.text, 240), cited.item));
            blocks.push(format!("{}{}", t!("➡️ Still holds"), lines.collect::<String>()));
        }
        blocks.extend(self.fallback.clone());
        blocks.join("\n\n")
    }

    pub(crate) fn markdown(&self, title: &str) -> String {
        let mut out = format!("# {}\n", escape_markdown(title));
        if !self.answers.is_empty() {
            out += &format!("\n## 💡 {}\n\n", t!("Answers"));
            out.extend(self.answers.iter().map(Move::markdown));
        }
        for Block { heading, rows, left_out } in self.parts() {
            out += &format!("\n## {heading}\n\n");
            for row in rows {
                out += &bullet("", &row.line, &row.place());
                out.extend(
                    row.remarks().iter().map(|line| format!("  - {}\n", escape_markdown(line))),
                );
                match &row.findings[..] {
                    [(_, finding)] if finding.summary.is_none() => out += &quotes(finding),
                    // The line has the gist of an entry, and its link has the rest.
                    [(_, finding), ..] if finding.headline.is_some() && row.link.is_some() => {}
                    findings => {
                        for (kind, finding) in findings {
                            out += &bullet(
                                "  ",
                                &format!("{}: {}", kind.label(), finding.line()),
                                &finding.cited.item,
                            );
                        }
                    }
                }
            }
            if left_out > 0 {
                out += &format!("- {}\n", rest(rows, left_out));
            }
        }
        if !self.holds.is_empty() {
            out += &format!("\n## {}\n\n", t!("➡️ Still holds"));
            out.extend(self.holds.iter().map(|cited| bullet("", &cited.text, &cited.item)));
        }
        let later = self.findings().filter_map(|it| Some((it, it.afterwards.as_ref()?)));
        let later = String::from_iter(later.map(|(finding, Afterwards { text, .. })| {
            bullet("", &finding.line(), &finding.cited.item)
                + &format!("  - {}\n", escape_markdown(text))
        }));
        if !later.is_empty() {
            out += &format!("\n## {}\n\n{later}", t!("Since then"));
        }
        out.extend(
            self.fallback.iter().map(|fallback| format!("\n{}\n", escape_markdown(fallback))),
        );
        out
    }
}

fn bullet(indent: &str, line: &str, item: &str) -> String {
    format!("{indent}- {} ({})\n", escape_markdown(line), escape_markdown(item))
}

/// The line for the `count` rows under a heading that do not fit after those `shown`.
fn rest(shown: &[Row], count: usize) -> String {
    if shown.is_empty() { t!("{} not listed here", count) } else { t!("… and {} more", count) }
}

/// The two sides of a correction or conflict, each with its label.
fn both(finding: &Finding) -> impl Iterator<Item = (&'static str, &Cited)> {
    let corrected =
        finding.was.iter().flat_map(|was| [(t!("Was"), was), (t!("Now"), &finding.cited)]);
    corrected.chain(
        finding
            .rival
            .iter()
            .flat_map(|rival| [(t!("Older"), rival), (t!("Newer"), &finding.cited)]),
    )
}

fn quotes(finding: &Finding) -> String {
    let quoted = both(finding)
        .map(|(label, cited)| bullet("  ", &format!("{label}: “{}”", cited.quote), &cited.item));
    quoted
        .chain(history(finding).map(|history| format!("  - {}\n", escape_markdown(&history))))
        .collect()
}

fn history(finding: &Finding) -> Option<String> {
    let values =
        finding.history.iter().map(|earlier| &earlier.statement).chain([&finding.cited.statement]);
    let values: Vec<String> = values.map(|statement| clip(statement, 80)).collect();
    (values.len() > 1).then(|| t!("Back to an earlier value: {}", values.join(" → ")))
}
