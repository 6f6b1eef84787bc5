//! Full research: the topic is split into a few questions, and each is answered from the ledger and
//! the search provider, with citations. Five calls of bounded size, however large the sources are.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, json};

use super::answer::Roster;
use super::reply::{self, Lenient, List, Text};
use super::{Halt, Session};
use crate::analyst::llm::orders::addresses_a_model;
use crate::analyst::rules;
use crate::base::WatchId;
use crate::domain::{Citation, Cited, Evidence, LlmFailure, Point, Report, ReportSection};
use crate::text::clip;

const PLAN: &str = "A user starts to watch a topic. \"sample\" shows what its sources cover. Split the topic into two to four distinct questions that the sources can answer and that serve the user's intent.
Reply {\"questions\":[{\"question\",\"keywords\"}]}. keywords: a few words to search the sources by, in the sources' language.";

const ANSWER: &str = "Answer the \"question\" from the \"claims\" and \"search\" results alone.
Reply {\"points\":[{\"text\",\"cites\"}]}, at most five. text: one sentence. cites: the ids that it rests on. With no answer there, give no points.";

const QUESTIONS: usize = 4;
const POINTS: usize = 6;

/// The most bytes of the ledger that the plan is made from, and that each question is answered from.
const SAMPLE_SIZE: usize = 2500;
const MATERIAL_SIZE: usize = 24_000;

/// For a model with a small context, the material is halved until it fits, down to this.
const LEAST_MATERIAL: usize = 3000;

/// The reply to [`PLAN`].
#[derive(Deserialize, JsonSchema)]
struct Plan {
    questions: List<PlannedQuestion>,
}

#[derive(Deserialize, JsonSchema)]
struct PlannedQuestion {
    question: Text,
    keywords: Text,
}

/// The reply to [`ANSWER`].
#[derive(Deserialize, JsonSchema)]
struct Answer {
    points: List<UncheckedPoint>,
}

#[derive(Deserialize, JsonSchema)]
struct UncheckedPoint {
    text: Text,
    cites: List<String>,
}

impl UncheckedPoint {
    /// `None` unless it has a text, and cites something, and only what the model was shown.
    fn checked(&self, shown: &Roster<Citation>) -> Option<Point> {
        let cited = self.cites.members().iter().take(8).map(|id| shown.get(id).cloned());
        let mut citations: Vec<Citation> = cited.collect::<Option<_>>()?;
        citations.dedup();
        Some(Point { text: self.text.prose(), citations })
            .filter(|it| !it.text.is_empty() && !it.citations.is_empty())
    }
}

/// `None` if the ledger has nothing to report on.
pub fn report(session: &Session, watch: WatchId) -> Result<Option<Report>, Halt> {
    let mut sample = session.cx.store().read(|db| db.standing_sample(watch, 1000))?;
    if sample.is_empty() {
        return Ok(None);
    }
    // In this order, any beginning of the sample is spread over the whole ledger too.
    sample.sort_by_key(|it| it.claim.0.cast_unsigned().reverse_bits());
    let questions = plan(session, &sample)?;
    let mut sections = Vec::new();
    let mut failures = Vec::new();
    for ((question, _), section) in questions
        .iter()
        .zip(session.each(&questions, |it| section(session, watch, it, &sample, MATERIAL_SIZE)))
    {
        sections.push(match section {
            Err(Halt::Model(failure)) => {
                let gaps = vec![failure.to_string()];
                failures.push(failure);
                ReportSection { question: question.clone(), points: Vec::new(), gaps }
            }
            section => section?,
        });
    }
    match failures.pop().filter(|_| failures.len() + 1 == sections.len()) {
        Some(failure) => Err(failure.into()),
        None => Ok(Some(Report { model: session.model().into(), sections })),
    }
}

/// Each question with its keywords.
fn plan(session: &Session, sample: &[Evidence]) -> Result<Vec<(String, String)>, Halt> {
    let lines = Vec::from_iter(
        within(sample.iter().map(Evidence::cite), SAMPLE_SIZE).iter().map(|it| clip(&it.text, 160)),
    );
    let schema = reply::schema::<Plan>(&[]);
    let mut questions = Vec::new();
    session.ask(session.prompt(PLAN, json!({"sample": lines}), schema, 600)?, |reply| {
        let mut seen = HashSet::new();
        let plan = Lenient::<Plan>::read(reply).0;
        let given = plan.iter().flat_map(|it| it.questions.well_formed());
        questions = given
            .map(|it| (it.question.prose(), it.keywords.prose()))
            .filter(|(it, _)| !it.is_empty() && seen.insert(it.clone()))
            .take(QUESTIONS)
            .collect();
        Vec::from_iter(questions.is_empty().then(|| "There is no question.".into()))
    })?;
    Ok(questions)
}

fn section(
    session: &Session,
    watch: WatchId,
    asked @ (question, keywords): &(String, String),
    sample: &[Evidence],
    size: usize,
) -> Result<ReportSection, Halt> {
    let matching = session
        .cx
        .store()
        .read(|db| rules::matching(db, watch, &format!("{keywords} {question}"), 120))?;
    // What matches comes first. A small source fits whole.
    let mut claims = within(matching.iter().chain(sample).map(Evidence::cite), size);
    claims.sort_by_key(|it| it.claim);
    // The model has made the question of whatever the ledger has.
    let from_notes = session.cx.store().read(|db| db.has_notes(watch))?;
    let may_search = session.may_look_up()? && session.may_search(from_notes);
    let found = if may_search { session.search(&clip(question, 150))? } else { <_>::default() };

    let (mut roster, mut grouped) = (Roster::new('K'), Map::new());
    for Cited { claim, item, link, quote, context, statement, .. } in claims {
        let group = grouped
            .entry(if context.is_empty() { item.clone() } else { context })
            .or_insert(json!({}));
        group[roster.id_of(Citation {
            title: item,
            link,
            quote: clip(&quote, 600),
            claim: Some(claim),
        })] = clip(&statement, 400).into();
    }
    let results = Map::from_iter(
        found
            .results
            .into_iter()
            .map(|it| (format!("{}: {}", it.title, it.quote), it))
            .map(|(shown, it)| (roster.id_of(it), shown.into())),
    );
    let schema = reply::schema::<Answer>(&[]);
    let data = json!({"claims": grouped, "search": results, "question": question});

    let mut points = Vec::new();
    let answered = session.ask(session.prompt(ANSWER, data, schema, 1000)?, |reply| {
        let given = Lenient::<Answer>::read(reply).0.and_then(|it| it.points.0);
        let sound = given.iter().flatten().filter_map(|it| it.0.as_ref()?.checked(&roster));
        points = sound.take(POINTS).collect();
        let is_sound = given.is_some_and(|given| given.is_empty() || !points.is_empty());
        Vec::from_iter(
            (!is_sound)
                .then(|| "Each point needs a text, and cites with ids that are shown.".into()),
        )
    });
    match answered {
        Err(Halt::Model(LlmFailure::TooLong)) if size > LEAST_MATERIAL => {
            section(session, watch, asked, sample, size / 2)
        }
        answered => answered.map(|()| ReportSection {
            question: question.clone(),
            points,
            gaps: found.gaps,
        }),
    }
}

/// The first of `claims`, each once, that fit in `size` bytes.
fn within(claims: impl Iterator<Item = Cited>, mut size: usize) -> Vec<Cited> {
    let (mut seen, mut contexts) = (HashSet::new(), HashSet::new());
    let fit = claims
        .filter(|it| !it.is_technical() && !addresses_a_model(&it.text) && seen.insert(it.claim));
    let fits = |it: &Cited| {
        let context = if contexts.insert(it.context.clone()) { it.context.len() } else { 0 };
        let left = size.checked_sub(context + clip(&it.statement, 400).len() + 10);
        left.inspect(|&left| size = left).is_some()
    };
    fit.take_while(fits).collect()
}
