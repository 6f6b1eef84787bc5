//! A brief in the form and the size that a target takes.

use chrono::NaiveDate;
use serde_json::{Value, json};

use crate::base::http::Queries;
use crate::base::{BriefId, Clock, Result};
use crate::domain::{
    Brief, Cited, Finding, Level, Move, PUBLISHED_ENDING, Payload, TargetSpec, Watch,
};
use crate::store::Db;
use crate::target::{self, Form};
use crate::text::{clip, inert, rewrite_strings};
use crate::triage;

/// How many findings of each kind go as data, beside the text.
const DETAILED: usize = 50;

pub fn of_brief(
    db: &Db,
    spec: &TargetSpec,
    clock: &Clock,
    watch: &Watch,
    id: BriefId,
    brief: &Brief,
) -> Result<Payload> {
    let (brief, watch) = (&outbound(brief, &db.queries(Some(watch.id))?), &watch.spec.name);
    let (now, outline, level) = (clock.now(), brief.outline(), triage::overall(brief).level());
    let (heading, title) =
        (format!("{watch}, {}", clock.show(now)), format!("{watch}: {}", outline.title()));
    let (name, content, details) = match target::form(spec)? {
        Form::Message => (title, outline.plain(), Value::Null),
        Form::Data => (title, outline.plain(), details(watch, level, brief)),
        Form::Issue => (title, outline.markdown(&heading), Value::Null),
        Form::File => {
            let content = properties(clock.today(), watch, level) + &outline.markdown(&heading);
            (file_name(clock.today(), watch, id), content, Value::Null)
        }
    };
    cut_to_fit(spec, Payload::new(spec, (&format!("brief {id}"), now), &name, content, details))
}

/// What is sent to try a target out.
pub fn test(spec: &TargetSpec, clock: &Clock) -> Result<Payload> {
    let name = match target::form(spec)? {
        Form::File => file_name(clock.today(), "test", BriefId::default()),
        _ => t!("A test from Tidings").into(),
    };
    let content = t!("If you can read this, Tidings can reach you here.\n").into();
    Ok(Payload::new(spec, ("test", clock.now()), &name, content, Value::Null))
}

pub(super) fn cut_to_fit(spec: &TargetSpec, mut payload: Payload) -> Result<Payload> {
    let (target, whole) = (target::of(&spec.kind)?, payload.content.clone());
    let mut length = whole.len();
    while !target.fits(&payload) && length > 0 {
        length = whole.floor_char_boundary(length * 19 / 20);
        payload.content = whole[..length].trim_end_matches('\\').to_owned()
            + t!("\n… Cut to fit. The rest is in Tidings.");
        payload.name = clip(&payload.name, 120);
    }
    Ok(payload)
}

/// `brief` as it may go to another machine.
fn outbound(brief: &Brief, queries: &Queries) -> Brief {
    let mut json = json!(brief);
    rewrite_strings(&mut json, &|text| inert(&queries.take_out_of(text)));
    serde_json::from_value(json).expect("a brief reads back with other text in it")
}

fn details(watch: &str, level: Level, brief: &Brief) -> Value {
    let cite = |it: &Cited| {
        let (text, quote) = (clip(&it.text, 1000), clip(&it.quote, 1000));
        json!({"item": it.item, "link": it.link, "text": text, "quote": quote})
    };
    let detail = |it: &Finding| json!({"now": cite(&it.cited), "was": it.was.as_ref().map(cite), "level": it.level});
    let told = |findings: &[Finding]| {
        let mut told = Vec::from_iter(findings.iter().filter(|it| it.level != Level::None));
        told.sort_by_key(|finding| finding.order());
        Value::from_iter(told.into_iter().take(DETAILED).map(detail))
    };
    let moved = |it: &Move| json!({"question": it.question, "was": it.was, "now": it.now});
    json!({
        "watch": watch,
        "level": level,
        "answers": Value::from_iter(brief.answers.iter().map(moved)),
        "corrected": told(&brief.corrected),
        "withdrawn": told(&brief.withdrawn),
        "new": told(&brief.new),
    })
}

/// A note's front matter. A JSON string is a YAML one too.
fn properties(day: NaiveDate, watch: &str, level: Level) -> String {
    format!("---\nwatch: {}\ndate: {day}\nlevel: {level}\ntags: [tidings]\n---\n\n", json!(watch))
}

fn file_name(day: NaiveDate, watch: &str, brief: BriefId) -> String {
    let watch: String =
        watch.chars().take(40).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
    format!("{day}-{}-{brief}{PUBLISHED_ENDING}", watch.trim_matches('-'))
}
