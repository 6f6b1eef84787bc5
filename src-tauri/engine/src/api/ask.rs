use chrono::NaiveDate;

use super::{Engine, Reply, Result};
use crate::answer::ask;

impl Engine {
    /// Answers from one watch or from all, as the ledger stands or as it stood at the end of a day.
    pub async fn ask(
        &self,
        question: &str,
        watch: Option<&str>,
        on: Option<NaiveDate>,
    ) -> Result<Reply> {
        let (question, watch) = (question.to_owned(), watch.map(str::to_owned));
        self.cx.blocking(move |cx| ask::ask(cx, &question, watch.as_deref(), on)).await
    }
}
