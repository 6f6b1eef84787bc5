//! Why a model gave no usable answer, sorted by what to do about it.

use std::time::Duration;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LlmFailure {
    #[error("{}", t!("The language model is not set up: {} is missing.", _0))]
    NotSetUp(&'static str),
    /// Worth another try in a moment, or after `wait`.
    #[error("{}", t!("The model's server is busy or failing: {said}", said))]
    Busy { said: String, wait: Option<Duration> },
    /// Worth another try in a later run.
    #[error("{}", t!("The model is unavailable. {}", _0))]
    Down(String),
    #[error("{}", t!("The provider does not accept the API key. Set llm.api-key or TIDINGS_LLM_API_KEY."))]
    BadKey,
    /// Such as the user's region, or a model that the key may not use.
    #[error("{}", t!("The provider denies access: {}", _0))]
    Denied(String),
    #[error("{}", t!("The provider's balance or spending limit is used up. Add credit, then test the connection."))]
    OutOfMoney,
    #[error("{}", t!("The provider rejects the request: {} Check llm.model and llm.base-url.", _0))]
    Rejected(String),
    #[error("{}", t!("The text is too long for the model's context."))]
    TooLong,
    #[error("{}", t!("The model's answer was cut off."))]
    CutOff,
    #[error("{}", t!("The model refused to answer."))]
    Refused,
    #[error("{}", t!("The model's answer was not in the form that was asked for, or did not pass the checks."))]
    Malformed,
    #[error("{}", t!("Today's budget of {} tokens is spent. Raise budget.daily-tokens, or wait for tomorrow.", _0))]
    BudgetSpent(usize),
    #[error("{}", t!("The run has reached its cap of {} tokens (budget.run-tokens).", _0))]
    RunCap(usize),
    #[error("{}", t!("The research could take {estimate} tokens, so it needs your approval (budget.run-tokens is {cap}).", estimate, cap))]
    OverCap { estimate: usize, cap: usize },
}

impl LlmFailure {
    pub fn down(cause: impl ToString) -> Self {
        Self::Down(cause.to_string())
    }

    /// Whether it is about what was asked, so that another question may well be answered.
    pub fn is_of_the_question(&self) -> bool {
        matches!(self, Self::TooLong | Self::CutOff | Self::Refused | Self::Malformed)
    }

    /// Whether it lasts until the user does something.
    pub fn is_lasting(&self) -> bool {
        matches!(self, Self::BadKey | Self::OutOfMoney)
    }
}
