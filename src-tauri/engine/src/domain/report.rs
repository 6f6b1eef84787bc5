//! What a watch's sources say, as a model has summed it up, with citations.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::base::ClaimId;
use crate::text::{clip, escape_markdown};

/// What a watch's sources say, as a model has summed it up.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Report {
    pub model: String,
    pub sections: Vec<ReportSection>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct ReportSection {
    pub question: String,
    pub points: Vec<Point>,
    /// What could not be looked up or answered, and why.
    pub gaps: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Point {
    pub text: String,
    /// Never empty.
    pub citations: Vec<Citation>,
}

/// Words that are really there, in an item, an article or a search result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Citation {
    pub title: String,
    pub link: Option<String>,
    pub quote: String,
    pub claim: Option<ClaimId>,
}

impl Report {
    pub fn plain(&self) -> String {
        self.written(str::to_owned, ["", "• ", "  "])
    }

    pub(crate) fn markdown(&self) -> String {
        self.written(escape_markdown, ["## ", "- ", "  - "])
    }

    fn written(&self, escape: fn(&str) -> String, [heading, bullet, below]: [&str; 3]) -> String {
        let mut lines = Vec::new();
        for ReportSection { question, points, gaps } in &self.sections {
            lines.push(format!("{heading}{}", escape(question)));
            for Point { text, citations } in points {
                lines.push(format!("{bullet}{}", escape(text)));
                lines.extend(citations.iter().map(|it| format!("{below}{}", escape(&it.line()))));
            }
            let unanswered =
                (points.is_empty() && gaps.is_empty()).then_some(t!("The sources do not say."));
            lines.extend(
                gaps.iter()
                    .map(String::as_str)
                    .chain(unanswered)
                    .map(|gap| format!("{bullet}{}", escape(gap))),
            );
            lines.push(String::new());
        }
        lines.push(escape(&t!("Written by {}. The quotes are the sources' own.", self.model)));
        lines.join("\n")
    }
}

impl Citation {
    pub(crate) fn line(&self) -> String {
        format!("“{}” [{}]", clip(&self.quote, 240), self.link.as_ref().unwrap_or(&self.title))
    }
}
