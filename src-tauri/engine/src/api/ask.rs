use chrono::NaiveDate;

use super::{Engine, Reply, Result};
use crate::answer::ask::Asking;

impl Engine {
    /// Answers from one watch or from all, as the ledger stands or as it stood at the end of a day.
    pub async fn ask(
        &self,
        question: &str,
        watch: Option<&str>,
        on: Option<NaiveDate>,
    ) -> Result<Reply> {
        let (question, watch) = (question.to_owned(), watch.map(str::to_owned));
        self.cx.blocking(move |cx| Asking::new(cx, &question, watch.as_deref(), on)?.quote()).await
    }

    /// As [`Self::ask`], with a conclusion by the language model. It must be the watch's analyst.
    pub async fn conclude(
        &self,
        question: &str,
        watch: Option<&str>,
        on: Option<NaiveDate>,
    ) -> Result<Reply> {
        let (question, watch) = (question.to_owned(), watch.map(str::to_owned));
        self.cx
            .blocking(move |cx| Asking::new(cx, &question, watch.as_deref(), on)?.conclude())
            .await
    }
}
