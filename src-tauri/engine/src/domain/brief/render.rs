//! An outline as a title, as plain text and as Markdown.

use super::{Finding, Opinion, Outline, Row, SectionKind};
use crate::base::count;
use crate::domain::{Cited, Level};
use crate::text::{clip, escape_markdown};

/// How many rows of each section the plain text shows.
const PLAIN_ROWS: usize = 8;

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
    pub(crate) fn place(&self) -> &str {
        self.link.as_ref().unwrap_or(&self.item)
    }
}

impl Outline {
    /// Each row with its section, in reading order.
    pub(crate) fn rows(&self) -> impl Iterator<Item = (SectionKind, &Row)> {
        self.sections.iter().flat_map(|section| section.rows.iter().map(|row| (section.kind, row)))
    }

    /// The weightiest row, and how many others there are.
    pub(crate) fn title(&self) -> String {
        let lead = self.rows().find(|(_, row)| row.level == Level::Major).or(self.rows().next());
        let Some((kind, row)) = lead else { return t!("Nothing to tell").into() };
        let others = self.sections.iter().map(|section| section.total).sum::<usize>() - 1;
        let more =
            if others > 0 { t!(" (+{})", count(others, "other finding")) } else { String::new() };
        t!("{}: {}", kind.label(), clip(&row.line, 200)) + &more
    }

    pub fn plain(&self) -> String {
        let mut blocks = Vec::new();
        for section in &self.sections {
            let mut lines = vec![section.kind.heading()];
            for row in section.rows.iter().take(PLAIN_ROWS) {
                lines.push(format!("• {} [{}]", row.line, row.place()));
                if let [(_, finding)] = &row.findings[..] {
                    let quotes = both(finding)
                        .map(|(label, cited)| format!("  {label}: “{}”", clip(&cited.quote, 400)));
                    lines.extend(quotes);
                    lines.extend(history(finding).map(|history| format!("  {history}")));
                }
                lines.extend(row.commentary().iter().map(|line| format!("  {line}")));
            }
            if section.total > PLAIN_ROWS {
                lines.push(t!("… and {} more", section.total - PLAIN_ROWS));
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
        for section in &self.sections {
            out += &format!("\n## {}\n\n", section.kind.heading());
            for row in &section.rows {
                out += &bullet("", &row.line, row.place());
                out.extend(
                    row.commentary().iter().map(|line| format!("  - {}\n", escape_markdown(line))),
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
            if section.total > section.rows.len() {
                out += &t!("- … and {} more\n", section.total - section.rows.len());
            }
        }
        if !self.holds.is_empty() {
            out += &format!("\n## {}\n\n", t!("➡️ Still holds"));
            out.extend(self.holds.iter().map(|cited| bullet("", &cited.text, &cited.item)));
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

/// The two sides of a correction or conflict, each with its label.
fn both(finding: &Finding) -> impl Iterator<Item = (&'static str, &Cited)> {
    let corrected =
        finding.was.iter().flat_map(|was| [(t!("Was"), was), (t!("Now"), &finding.cited)]);
    corrected.chain(
        finding.rival.iter().flat_map(|rival| [(t!("Known"), rival), (t!("New"), &finding.cited)]),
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
