use super::{Claim, ClaimId, Engine, Result, StandingAnswer};
use crate::answer::standing::{self, questions};

impl Engine {
    /// A watch's questions with their answers. This asks no model.
    pub fn answers(&self, watch: &str) -> Result<Vec<StandingAnswer>> {
        standing::answers_of(&self.cx, watch)
    }

    /// Adds a question, which the watch's analyst answers at once. Returns all of the watch's answers.
    pub async fn add_question(&self, watch: String, text: String) -> Result<Vec<StandingAnswer>> {
        self.cx.blocking(move |cx| standing::add(cx, &watch, &text)).await
    }

    /// Removes a question with its history. Returns the answers that remain.
    pub fn remove_question(&self, watch: &str, text: &str) -> Result<Vec<StandingAnswer>> {
        questions::remove(&self.cx, watch, text)?;
        self.answers(watch)
    }

    /// After the user has changed what holds around `claim`.
    pub(super) fn mend_answers(&self, claim: ClaimId, restored: &[Claim]) -> Result<()> {
        let restored = Vec::from_iter(restored.iter().map(|it| it.cited.claim));
        standing::mend(&self.cx, &self.cx.store().read(|db| db.watch_of(claim))?, &restored)
    }
}
