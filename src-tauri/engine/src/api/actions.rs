use super::{
    Action, ActionId, Approval, AuditRecord, Decision, Engine, EntryId, NewAction, Permission,
    Result,
};
use crate::action::decide;
use crate::run::overspend;
use crate::setup::actions::{self, Trial};
use crate::setup::proposals;

impl Engine {
    /// Adds an action, or sets the permission of the one that has this target.
    pub fn add_action(&self, watch: &str, action: &NewAction) -> Result<Action> {
        actions::add_action(&self.cx, watch, action)
    }

    /// Forwards notices, alerts and digests to a webhook from now on. The permission in `to` is
    /// not used.
    pub fn add_forward(&self, to: &NewAction) -> Result<Action> {
        actions::add_forward(&self.cx, to)
    }

    /// The action of `watch`, or without one the forward, that `target` names: as it was typed, as it
    /// is shown, or by its id.
    pub fn action(&self, watch: Option<&str>, target: &str) -> Result<Action> {
        actions::action(&self.cx, watch, target)
    }

    /// A step down also covers the drafts that are queued.
    pub fn set_permission(&self, id: ActionId, permission: &Permission) -> Result<Action> {
        actions::set_permission(&self.cx, id, permission)
    }

    /// Also for a forward. What it has queued is cancelled.
    pub fn remove_action(&self, id: ActionId) -> Result<()> {
        actions::remove_action(&self.cx, id)
    }

    /// A dry run shows what the watch's latest brief would send. Otherwise a test message is sent.
    pub async fn try_action(&self, id: ActionId, dry_run: bool) -> Result<Trial> {
        actions::try_action(&self.cx, id, dry_run).await
    }

    /// Carries out a proposal or an approval, once however often it is asked.
    pub async fn approve(&self, id: EntryId, approval: Approval) -> Result<Decision> {
        if let Some(decision) = proposals::approve(&self.cx, id, approval.name.as_deref())? {
            return Ok(decision);
        }
        match overspend::approve(&self.cx, id).await? {
            Some(decision) => Ok(decision),
            None => self.cx.blocking(move |cx| decide::approve(cx, id, &approval)).await,
        }
    }

    /// The note goes into the audit record.
    pub async fn reject(&self, id: EntryId, note: String) -> Result<Decision> {
        if let Some(decision) = proposals::reject(&self.cx, id, &note)? {
            return Ok(decision);
        }
        match overspend::reject(&self.cx, id, &note)? {
            Some(decision) => Ok(decision),
            None => self.cx.blocking(move |cx| decide::reject(cx, id, &note)).await,
        }
    }

    /// Takes back the action that the entry recorded or was approved for.
    pub async fn undo(&self, id: EntryId) -> Result<Decision> {
        self.cx.blocking(move |cx| decide::undo(cx, id)).await
    }

    /// The newest records, of one watch or of all, oldest first. A removed watch's are found by the
    /// name that it had, while no other has that.
    pub fn audit(&self, watch: Option<&str>, limit: Option<u32>) -> Result<Vec<AuditRecord>> {
        self.cx.store().read(|db| db.audit_records(watch, limit))
    }
}
