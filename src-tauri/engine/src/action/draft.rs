//! Drafts: exactly what would go where.

use serde_json::{Value, json};

use super::ladder;
use crate::base::http::Queries;
use crate::base::{BriefId, Clock, DraftId, Result, Time};
use crate::domain::{
    Action, Actor, Agency, AuditEvent, Brief, Cited, Finding, Level, NewDraft, Payload, TargetKind,
    TargetSpec, Watch,
};
use crate::store::Db;
use crate::target;
use crate::text::{clip, inert, rewrite_strings};
use crate::triage;

/// How many findings of each kind a generic webhook gets as data, beside the text.
const DETAILED: usize = 50;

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
        action.permission.agency != Agency::Notify && action.permission.levels.contains(&level)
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
        db.audit(now, Actor::Policy, AuditEvent::Drafted, &draft, "")?;
        if !action.goes_alone() {
            ladder::ask(db, now, &draft, action.permission.agency)?;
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
    target: &TargetSpec,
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
        target: &TargetSpec,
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

    pub(super) fn cut_for(mut self, target: &TargetSpec) -> Self {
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
