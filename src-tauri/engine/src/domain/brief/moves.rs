//! The answers that have moved, which a brief leads with.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::excerpt::{opening, width};
use super::phrase::WIDTH;
use super::{Brief, Finding, gist};
use crate::base::ClaimId;
use crate::domain::{Answer, Cited, Level, Origin, Question, Reason, Relevance};
use crate::text::escape_markdown;

/// The fewest columns that a title has for what has changed.
const LEAST_ROOM: usize = 44;

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Move {
    pub question: String,
    /// `None` is "not known", as in `now`.
    pub was: Option<String>,
    pub now: Option<String>,
    /// The question and the change, as a headline.
    pub title: String,
    /// The language model that wrote `now`.
    pub model: Option<String>,
    /// What `now` rests on.
    pub claims: Vec<Cited>,
    pub level: Level,
    /// The answer is only the text that comes nearest to an open question of the intent. The findings
    /// then say better what has changed, and how much that matters.
    #[serde(default)]
    pub is_loose: bool,
    /// The claims whose coming or going has moved it.
    #[serde(skip)]
    causes: Vec<ClaimId>,
}

impl Move {
    pub(crate) fn new(
        question: &Question,
        seeks_a_value: bool,
        was: &Answer,
        now: &Answer,
    ) -> Self {
        let is_loose = question.origin == Origin::Intent && !seeks_a_value && now.model().is_none();
        let is_asked_for = question.origin != Origin::Model && !is_loose;
        let only_in = |one: &Answer, other: &Answer| {
            let is_shared = |it: &&Cited| other.cited.iter().any(|own| own.text == it.text);
            Vec::from_iter(one.cited.iter().filter(|it| !is_shared(it)).cloned())
        };
        let (gone, come) = (only_in(was, now), only_in(now, was));
        let asked = opening(&question.text, WIDTH - LEAST_ROOM + 16);
        let room = WIDTH.saturating_sub(width(&asked)).max(LEAST_ROOM);
        let said = |it: &Cited| gist::of_statement(&it.statement, &Relevance::default(), room);
        let change = match (gone.first(), come.first(), now.cited.first()) {
            (.., None) => t!("No longer known").into(),
            (Some(old), Some(new), _) if old.statement == new.statement => {
                gist::of_change(&old.text, &new.text, &Relevance::default(), room)
            }
            (Some(old), Some(new), _) => {
                gist::of_change(&old.statement, &new.statement, &Relevance::default(), room)
            }
            (_, Some(new), _) | (_, None, Some(new)) => said(new),
        };
        Self {
            question: question.text.clone(),
            was: was.text(),
            now: now.text(),
            title: format!("{asked} {change}"),
            model: now.model(),
            claims: now.cited.clone(),
            level: if is_asked_for { Level::Major } else { Level::Minor },
            is_loose,
            causes: gone.iter().chain(&come).map(|it| it.claim).collect(),
        }
    }

    /// The question with both answers.
    pub(crate) fn line(&self) -> String {
        format!("{} {} → {}", self.question, shown(&self.was), shown(&self.now))
    }

    fn lines(&self) -> Vec<String> {
        let by = self.model.as_ref().map_or(String::new(), |_| format!(" ({})", t!("Model")));
        let mut places =
            Vec::from_iter(self.claims.iter().map(|it| it.link.as_ref().unwrap_or(&it.item)));
        places.dedup();
        let places = String::from_iter(places.iter().map(|place| format!(" [{place}]")));
        vec![
            t!("{}: {}", t!("Was"), shown(&self.was)),
            t!("{}: {}", format!("{}{by}", t!("Now")), shown(&self.now)) + &places,
        ]
    }

    pub(super) fn plain(&self) -> String {
        format!("\n• {}\n  {}", self.question, self.lines().join("\n  "))
    }

    pub(super) fn markdown(&self) -> String {
        let lines = self.lines().into_iter().map(|it| format!("  - {}\n", escape_markdown(&it)));
        format!("- {}\n{}", escape_markdown(&self.question), String::from_iter(lines))
    }

    /// What the user has said of the findings behind it, and a source's flipping, hold for it too.
    fn level_in(&self, brief: &Brief) -> Level {
        let is_cause = |it: &&Finding| self.causes.contains(&it.cited.claim);
        let level = |it: &Finding| match it.reason {
            Reason::Muted(_) | Reason::Flip | Reason::MarkedUnimportant(_) | Reason::Backfill => {
                it.level
            }
            _ => it.level.max(self.level),
        };
        brief.findings().filter(is_cause).map(level).max().unwrap_or(self.level)
    }
}

fn shown(answer: &Option<String>) -> &str {
    answer.as_deref().unwrap_or(t!("Not known"))
}

impl Brief {
    /// Takes in the moves that are to be told. Its findings must have been graded.
    pub(crate) fn lead_with(&mut self, mut moves: Vec<Move>) {
        moves.iter_mut().for_each(|it| it.level = it.level_in(self));
        moves.retain(|it| it.level != Level::None);
        moves.sort_by_key(|it| (Reverse(it.level), it.is_loose));
        self.answers = moves;
    }
}
