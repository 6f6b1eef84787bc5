use serde::Serialize;
use ts_rs::TS;

use super::{Digest, Engine, Entry, EntryId, EntryView, InboxQuery, Later, Result, Shelf, Time};
use crate::inbox::digest::{self, Occasion};
use crate::inbox::shelf;
use crate::view;

#[derive(Clone, Debug, Serialize, TS)]
pub struct DigestView {
    /// `None` if there was nothing to say, and so no entry was made.
    pub entry: Option<EntryId>,
    pub digest: Digest,
}

impl Engine {
    /// Oldest first.
    pub fn inbox(&self, query: &InboxQuery) -> Result<Vec<Entry>> {
        self.cx.store().read(|db| db.entries(query))
    }

    /// Looking at an entry does not mark it read.
    pub fn entry(&self, id: EntryId) -> Result<EntryView> {
        view::entry(&self.cx, id)
    }

    /// Marks an entry read, and with a digest all that went into it. A decision stays pending.
    pub fn mark_read(&self, id: EntryId) -> Result<()> {
        self.cx.store().write(|db| db.entry(id).and_then(|_| db.mark_read(id)))
    }

    /// Also brings them back to the inbox.
    pub fn mark_unread(&self, ids: &[EntryId]) -> Result<()> {
        self.cx.store().write(|db| {
            ids.iter().try_for_each(|&id| db.entry(id).and_then(|_| db.mark_unread(id)))
        })
    }

    /// Moves an entry to the archive or, with `false`, from anywhere back to the inbox.
    pub fn set_archived(&self, id: EntryId, archived: bool) -> Result<()> {
        shelf::shelve(&self.cx, id, if archived { Shelf::Archive } else { Shelf::Inbox }, None)
    }

    /// Returns when it comes back.
    pub fn snooze(&self, id: EntryId, until: Later) -> Result<Time> {
        let until = shelf::time_of(&self.cx, until)?;
        shelf::shelve(&self.cx, id, Shelf::Snoozed, Some(until)).map(|()| until)
    }

    /// Marks the entries that `query` lists. Returns those that were unread.
    pub fn mark_all_read(&self, query: &InboxQuery) -> Result<Vec<EntryId>> {
        self.cx.store().write(|db| db.mark_all_read(query))
    }

    /// Offers each unread entry that is owed a notification to `show`, which says whether that worked.
    /// One that failed holds up no other, and is offered again next time.
    pub fn notify(&self, show: impl FnMut(&Entry) -> bool) -> Result<()> {
        shelf::notify(&self.cx, show)
    }

    /// Makes a digest of everything since the last one, without waiting for the daily time.
    pub fn digest(&self) -> Result<DigestView> {
        crate::inbox::dates::remind(&self.cx)?;
        let (digest, entry) =
            self.cx.store().write(|db| digest::compile(db, self.cx.clock(), Occasion::OnDemand))?;
        Ok(DigestView { entry, digest })
    }
}
