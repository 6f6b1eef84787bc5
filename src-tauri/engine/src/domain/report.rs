//! A watch's answers as an entry has them: as they stood on its day, with citations.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Cited, ComingDate, StandingAnswer};
use crate::base::ClaimId;
use crate::text::{clip, escape_markdown, located};

/// How many coming dates it lists.
const DATES: usize = 8;

#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
pub struct Report {
    /// Empty if every answer quotes its claims.
    pub model: String,
    pub sections: Vec<ReportSection>,
    /// In a baseline's entry, the nearest coming dates, and how many there are in all.
    #[serde(default)]
    pub dates: Vec<Point>,
    #[serde(default)]
    pub date_count: usize,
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
    pub(crate) fn of(answers: &[StandingAnswer]) -> Self {
        let model = answers.iter().find_map(|it| it.model.clone()).unwrap_or_default();
        Self { model, sections: answers.iter().map(ReportSection::of).collect(), ..Self::default() }
    }

    pub(crate) fn with_dates(self, dates: &[ComingDate]) -> Self {
        let point = |it: &ComingDate| Point {
            text: format!("{} · {}", it.when(), clip(&it.cited.text, 240)),
            citations: vec![Citation::of(&it.cited)],
        };
        Self {
            dates: dates.iter().take(DATES).map(point).collect(),
            date_count: dates.len(),
            ..self
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.sections.is_empty() && self.dates.is_empty()
    }
    pub fn plain(&self) -> String {
        self.written(str::to_owned, ["", "• ", "  "])
    }

    pub(crate) fn markdown(&self) -> String {
        self.written(escape_markdown, ["## ", "- ", "  - "])
    }

    fn written(&self, escape: fn(&str) -> String, [heading, bullet, below]: [&str; 3]) -> String {
        let point = |Point { text, citations }: &Point| {
            let cited = citations.iter().map(|it| format!("\n{below}{}", escape(&it.line())));
            format!("\n{bullet}{}{}", escape(text), String::from_iter(cited))
        };
        let section = |ReportSection { question, points, gaps }: &ReportSection| {
            let unanswered = (points.is_empty() && gaps.is_empty()).then_some(t!("Not known"));
            let gaps = gaps.iter().map(String::as_str).chain(unanswered);
            let lines =
                points.iter().map(point).chain(gaps.map(|it| format!("\n{bullet}{}", escape(it))));
            format!("{heading}{}{}", escape(question), String::from_iter(lines))
        };
        let mut blocks = Vec::from_iter(self.sections.iter().map(section));
        if !self.model.is_empty() {
            blocks.push(escape(&t!("Written by {}. The quotes are the sources' own.", self.model)));
        }
        if !self.dates.is_empty() {
            let dates = String::from_iter(self.dates.iter().map(point));
            let more = self.date_count - self.dates.len();
            let more =
                if more > 0 { format!("\n{}", t!("… and {} more", more)) } else { String::new() };
            blocks.push(format!("{heading}{}{dates}{more}", t!("Coming dates")));
        }
        blocks.join("\n\n")
    }
}

impl ReportSection {
    fn of(StandingAnswer { question, answer, model, claims, .. }: &StandingAnswer) -> Self {
        let cited = claims.iter().map(|it| &it.claim.cited);
        let quoted =
            |it: &Cited| Point { text: clip(&it.text, 600), citations: vec![Citation::of(it)] };
        let points = match answer.clone().filter(|_| model.is_some()) {
            Some(text) => vec![Point { text, citations: cited.map(Citation::of).collect() }],
            None => cited.map(quoted).collect(),
        };
        Self { question: question.clone(), points, gaps: Vec::new() }
    }
}

impl Citation {
    pub(crate) fn of(Cited { claim, item, link, at, quote, .. }: &Cited) -> Self {
        Self {
            title: located(item, at.as_ref()),
            link: link.clone(),
            quote: clip(quote, 600),
            claim: Some(*claim),
        }
    }
    pub(crate) fn line(&self) -> String {
        format!("“{}” [{}]", clip(&self.quote, 240), self.link.as_ref().unwrap_or(&self.title))
    }
}
