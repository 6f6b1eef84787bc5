//! Drafts: exactly what would go where.

use serde::Serialize;
use serde_json::{Value, json};
use ts_rs::TS;

use super::audit::{Actor, Event};
use super::target::{self, Receipt};
use super::{Action, Agency, Payload, Target, TargetKind, ladder};
use crate::brief::{Brief, Finding};
use crate::clock::{Clock, Time};
use crate::error::Result;
use crate::id::{ActionId, BriefId, ClaimId, DraftId, EntryId, WatchId};
use crate::ledger::Cited;
use crate::source::web::Queries;
use crate::store::Db;
use crate::text::{clip, inert, rewrite_strings};
use crate::triage::{self, Level};
use crate::watch::Watch;

/// How many findings of each kind a generic webhook gets as data, beside the text.
const DETAILED: usize = 50;

#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct Draft {
    pub target: Target,
    pub payload: Payload,
    /// Exactly where the payload goes.
    pub destination: String,
    /// The very characters that go there.
    pub wire: String,
    pub state: DraftState,
    pub can_be_undone: bool,
    /// Why the last attempt failed, or why its outcome is unknown.
    pub error: Option<String>,
    /// The claims in it that have been corrected or withdrawn since it was drafted, or have come back.
    pub stale: Vec<String>,
    pub receipt: Option<Receipt>,
    #[serde(skip)]
    pub(crate) id: DraftId,
    /// `None` for an entry that is being forwarded.
    #[serde(skip)]
    pub(crate) watch: Option<WatchId>,
    /// The watch whose text it has, unless that may be any.
    #[serde(skip)]
    pub(crate) about: Option<WatchId>,
    #[serde(skip)]
    pub(crate) action: Option<ActionId>,
    #[serde(skip)]
    pub(crate) agency: Agency,
    /// The entry that asks for a decision on it, if one was ever needed.
    #[serde(skip)]
    pub(crate) entry: Option<EntryId>,
    #[serde(skip)]
    pub(crate) title: String,
    #[serde(skip)]
    pub(crate) is_urgent: bool,
    #[serde(skip)]
    pub(crate) attempts: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[derive(strum::EnumString, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum DraftState {
    Waiting,
    /// It has leave, and is carried out at the next chance.
    Released,
    Sending,
    /// It has not arrived, and may be approved again.
    Failed,
    /// It may have arrived.
    Unknown,
    Done,
    Rejected,
    /// Its action was stepped down or removed first.
    Cancelled,
    Undone,
}

pub struct NewDraft<'a> {
    pub action: &'a Action,
    pub payload: Payload,
    /// What it is about, in one line.
    pub title: String,
    pub is_urgent: bool,
    /// Those that it affirms, and those that it says are over.
    pub claims: Vec<ClaimId>,
    pub retired: Vec<ClaimId>,
    pub about: Option<WatchId>,
}

/// Drafts what the watch's actions would do with `brief`.
pub fn draft(
    db: &Db,
    clock: &Clock,
    watch: &Watch,
    id: BriefId,
    brief: &Brief,
) -> Result<Vec<DraftId>> {
    let mut drafts = Vec::new();
    let (level, now) = (triage::overall(brief).level(), clock.now());
    let is_triggered = |action: &&Action| {
        action.leave.agency != Agency::Notify && action.leave.levels.contains(&level)
    };
    for action in db.actions(Some(watch.id))?.iter().filter(is_triggered) {
        let is_told = |finding: &&Finding| finding.level != Level::None;
        let affirmed = brief.corrected.iter().chain(&brief.new).filter(is_told).map(|it| &it.cited);
        let retired = brief.corrected.iter().chain(&brief.withdrawn).filter(is_told);
        let new = NewDraft {
            action,
            payload: payload_for(db, &action.target, clock, watch, id, brief)?,
            title: inert(&brief.outline().title()),
            is_urgent: level == Level::Major,
            claims: affirmed.chain(&brief.holds).map(|cited| cited.claim).collect(),
            retired: retired.map(|it| it.was.as_ref().unwrap_or(&it.cited).claim).collect(),
            about: Some(watch.id),
        };
        let draft = db.add_draft(&new, now)?;
        db.audit(now, Actor::Policy, Event::Drafted, &draft, "")?;
        if !action.goes_alone() {
            ladder::ask(db, now, &draft, action.leave.agency)?;
        }
        drafts.push(draft.id);
    }
    Ok(drafts)
}

/// `brief` as it may leave the machine.
fn outbound(brief: &Brief, queries: &Queries) -> Brief {
    let mut json = json!(brief);
    rewrite_strings(&mut json, &|text| inert(&queries.take_out_of(text)));
    serde_json::from_value(json).expect("a brief reads back with other text in it")
}

pub fn payload_for(
    db: &Db,
    target: &Target,
    clock: &Clock,
    watch: &Watch,
    id: BriefId,
    brief: &Brief,
) -> Result<Payload> {
    let (brief, watch) = (&outbound(brief, &db.queries(Some(watch.id))?), &watch.spec.name);
    let (now, outline, level) = (clock.now(), brief.outline(), triage::overall(brief).level());
    let (heading, title) =
        (format!("{watch}, {}", clock.show(now)), format!("{watch}: {}", outline.title()));
    let (name, content) = match target.kind {
        TargetKind::Folder => {
            // A JSON string is a YAML one too.
            let properties = format!(
                "---\nwatch: {}\ndate: {}\nlevel: {level}\ntags: [tidings]\n---\n\n",
                json!(watch),
                clock.today()
            );
            (target::file_name(clock.today(), watch, id), properties + &outline.markdown(&heading))
        }
        TargetKind::Github => (title, outline.markdown(&heading)),
        _ => (title, outline.plain()),
    };
    let cite = |it: &Cited| json!({"item": it.item, "link": it.link, "text": clip(&it.text, 1000), "quote": clip(&it.quote, 1000)});
    let detail = |findings: &[Finding]| {
        let told = findings.iter().filter(|finding| finding.level != Level::None).take(DETAILED);
        Value::from_iter(told.map(|it| json!({"now": cite(&it.cited), "was": it.was.as_ref().map(cite), "level": it.level})))
    };
    let details = (target.kind == TargetKind::Webhook).then(|| {
        json!({"watch": watch, "level": level, "corrected": detail(&brief.corrected), "withdrawn": detail(&brief.withdrawn), "new": detail(&brief.new)})
    });
    let occasion = format!("brief {id}");
    Ok(Payload::new(target, (&occasion, now), &name, content, details.into()).cut_for(target))
}

impl Payload {
    /// The same words on another `occasion` are other content, as when a price goes up again.
    pub(crate) fn new(
        target: &Target,
        occasion: (&str, Time),
        name: &str,
        content: String,
        details: Value,
    ) -> Self {
        let named = json!([target.location, occasion.0, occasion.1, name, content]).to_string();
        Self {
            name: clip(name, 200),
            content,
            key: blake3::hash(named.as_bytes()).to_hex()[..32].into(),
            details,
        }
    }

    pub(super) fn cut_for(mut self, target: &Target) -> Self {
        let whole = self.content.clone();
        let mut length = whole.len();
        while !target.fits(&self) && length > 0 {
            length = whole.floor_char_boundary(length * 19 / 20);
            self.content = whole[..length].trim_end_matches('\\').to_owned()
                + t!("\n… Cut to fit. The rest is in Tidings.");
            self.name = clip(&self.name, 120);
        }
        self
    }
}
