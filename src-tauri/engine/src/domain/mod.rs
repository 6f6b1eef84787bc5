//! The words of the design as types. Nothing here reads, writes or sends anything.

mod action;
mod analyst;
mod answer;
mod audit;
mod brief;
mod change;
mod claim;
mod conflict;
mod date;
mod digest;
mod draft;
mod entry;
mod failure;
mod item;
mod level;
mod likeness;
mod mark;
pub mod notice;
mod place;
mod proposal;
mod rank;
mod reply;
mod report;
mod run;
mod schedule;
mod set_aside;
pub mod settings;
mod source;
mod verdict;
mod watch;
mod whereabouts;
mod why;
mod worded;

pub use action::{Agency, NewAction, Permission, StoredAction, TargetKind, TargetSpec};
pub use analyst::{AnalystKind, Fallback, Spend};
pub use answer::{Answer, Conclusion, Origin, PastAnswer, Question, StandingAnswer};
pub use audit::{Actor, AuditEvent, AuditRecord};
pub use brief::{
    Afterwards, Brief, Earlier, Elsewhere, Fate, Finding, FindingId, Move, Opinion, Outline, Row,
    Section, SectionKind, Untold,
};
pub use change::{Change, ChangeKind, ItemRef};
pub use claim::{
    Cited, Claim, ClaimHistory, ClaimState, Evidence, LedgerQuery, PastValue, Restoration,
    Testimony,
};
pub use conflict::{Conflict, StoredConflict, WatchClaim};
pub use date::{
    ComingDate, DatesQuery, Filed, Mention, Precision, Reminders, Slot, StoredMention, Undated,
};
pub use digest::{Digest, DigestGroup, DigestLine, Health, Unseen};
pub use draft::{DraftState, NewDraft, Payload, Receipt, StoredDraft};
pub use entry::{Badge, Channel, Entry, EntryKind, EntryState, InboxQuery, NewEntry, Shelf};
pub use failure::LlmFailure;
pub use item::{Content, Marks, Seen, Skipped, Snapshot, SourceError, Update};
pub use level::{Delivery, Level, Policy, Reason, Route, Triage};
pub use likeness::Likeness;
pub use mark::{Importance, Mark, MarkView};
pub use place::{ChosenPlace, Place};
pub use proposal::ProposedWatch;
pub use rank::{Background, Basis, Relevance, Weight};
pub use reply::{Reply, Support};
pub use report::{Citation, Point, Report, ReportSection};
pub use run::{
    Cause, Outcome, Progress, RunRecord, RunState, SourceDays, SourceReport, Step, Usage,
};
pub use schedule::{Grid, Schedule};
pub use set_aside::{
    AsideReason, NewSetAside, SET_ASIDE_LIMIT, SetAside, SetAsideGroup, SetAsideList,
};
pub use settings::{
    Dialect, LlmSettings, Preset, Provider, SearchProvider, SearchSettings, Settings,
};
pub use source::{
    Body, FilterGroup, Filters, Folder, HELD_AFTER, MailCursor, Memo, NewSource, NotRead, Outage,
    PUBLISHED_ENDING, PackedBody, Shape, SitePage, SourceKind, SourceSpec, UnreadArticle,
    Unsettled, Validators, WatchedSource, Web,
};
pub use verdict::{Edit, Judgement, Judgements, Observation, Relation, Rival};
pub use watch::{Watch, WatchSpec};
pub use whereabouts::Whereabouts;
pub use why::{Explanation, Graded};
pub use worded::{Filing, Heading, Worded, search_terms};
