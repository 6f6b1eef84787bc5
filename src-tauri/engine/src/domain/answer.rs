//! Something that the user wants to keep knowing, and what the ledger says of it.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Cited, WatchClaim};
use crate::base::{ClaimId, QuestionId, Time};
use crate::text::clip;

/// The most characters of a claim that an answer quotes.
const QUOTE_LIMIT: usize = 600;

#[derive(Clone, Debug)]
pub struct Question {
    pub id: QuestionId,
    pub text: String,
    pub origin: Origin,
    /// Claims after this one have arrived since its answer was last checked.
    pub read_to: ClaimId,
    /// While it waits for the language model: how many replies were of no use.
    pub attempts: Option<u32>,
}

/// Who has put a question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[derive(strum::EnumString, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Origin {
    User,
    Intent,
    Model,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answer {
    /// Best first. Without any, the answer is "not known".
    pub cited: Vec<Cited>,
    /// Without one, the claims are quoted.
    pub conclusion: Option<Conclusion>,
}

/// What a language model makes of the claims that it cites.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Conclusion {
    pub text: String,
    pub model: String,
}

impl Answer {
    pub fn quoting(cited: Vec<Cited>) -> Self {
        Self { cited, conclusion: None }
    }

    /// `None` if it is not known.
    pub fn text(&self) -> Option<String> {
        let quotes = || Vec::from_iter(self.cited.iter().map(|it| clip(&it.text, QUOTE_LIMIT)));
        (!self.cited.is_empty()).then(|| match &self.conclusion {
            Some(conclusion) => conclusion.text.clone(),
            None => quotes().join(" · "),
        })
    }

    pub fn model(&self) -> Option<String> {
        self.conclusion.as_ref().map(|it| it.model.clone())
    }
}

/// A question with its answer of today.
#[derive(Clone, Debug, Serialize, TS)]
pub struct StandingAnswer {
    pub question: String,
    pub origin: Origin,
    /// `None` if it is not known.
    pub answer: Option<String>,
    /// When it last moved, or was first given.
    pub since: Time,
    /// The language model that wrote it. Without one, it quotes its claims.
    pub model: Option<String>,
    /// All of them hold.
    pub claims: Vec<WatchClaim>,
    /// What the answer was before, newest first.
    pub history: Vec<PastAnswer>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct PastAnswer {
    pub answer: Option<String>,
    pub since: Time,
    pub until: Time,
    pub model: Option<String>,
    /// In the words that they had then.
    pub claims: Vec<Cited>,
}
