//! Incremental research: what each change means, what it overturns, and how much it matters.

use std::collections::{HashMap, HashSet};

use chrono::NaiveDate;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::answer::Roster;
use super::question::{Question, brief_text, questions};
use super::reply::{self, Lenient, List, Text};
use super::{Halt, Session};
use crate::analyst::llm::orders::addresses_a_model;
use crate::base::{ClaimId, Result, Time, WatchId};
use crate::domain::{
    AnalystKind, Brief, Citation, Cited, Finding, FindingId, Judgement, Level, LlmFailure, Opinion,
    Reason, SectionKind,
};
use crate::store::Db;
use crate::text::{clip, squeezed};

const TASK: &str = "You review changes in sources that a user watches. They have read \"standing\", \"known\" and each \"was\": add only what is new, and name what it contradicts. Weigh each question's \"date\" and any deadline against \"today\".
Reply {\"answers\":[...]}, one for each question, with:
question: its id
quote: the key words of its \"now\", \"removed\" or \"article\", copied exactly
finding: one short sentence on what changed
impact: one short sentence on what that means for the user's intent
reason: a few words on why it matters or not
overturns: the id of the \"was\" or \"known\" claim, about the same thing, that is no longer true; \"none\" if it is only reworded or added to
level: \"major\" if the user must know now, \"minor\" if it can wait, \"none\" if irrelevant to the intent";

const WITH_SEARCH: &str = "\nsources: the ids of the \"search\" results that confirm it";

/// Questions share a call up to this many, and this many bytes.
const CALL_QUESTIONS: usize = 6;
const CALL_SIZE: usize = 6000;

/// The tokens that the task and the known claims add to a call, at a guess.
const CALL_OVERHEAD: usize = 600;

/// The most characters of a standing answer that the model is shown.
const ANSWER_LIMIT: usize = 240;

/// What the model made of a brief.
#[derive(Default)]
pub struct Review {
    /// For each finding that it has answered for.
    pub judgements: HashMap<FindingId, Judgement>,
    /// Why it has not for the others.
    pub failure: Option<LlmFailure>,
}

/// Whether the model has yet to see a finding, and should.
pub fn is_open(finding: &Finding) -> bool {
    let is_settled = matches!(
        finding.reason,
        Reason::Muted(_) | Reason::Flip | Reason::Counter | Reason::Routine
    );
    let texts = [&finding.cited].into_iter().chain(&finding.was);
    finding.analyst != AnalystKind::Llm
        && !is_settled
        && !texts.into_iter().any(|it| addresses_a_model(&it.text))
}

/// Asks about the open findings of `brief`, against the claims up to `newest`. Its changes were
/// `seen` at that time.
pub fn review(
    session: &Session,
    watch: WatchId,
    brief: &Brief,
    newest: ClaimId,
    seen: Time,
) -> Result<Review> {
    let mut questions = questions(brief, is_open);
    if let Some(failure) = (!questions.is_empty()).then(|| session.check().err()).flatten() {
        return Ok(Review { failure: Some(failure), ..Review::default() });
    }
    let standing = session.cx.store().read(|db| standing(db, watch, newest))?;
    let overhead = CALL_OVERHEAD + standing.to_string().len() / 3;
    let estimate = calls(&questions)
        .into_iter()
        .map(|call| {
            overhead + max_output(call) + call.iter().map(Question::size).sum::<usize>() / 3
        })
        .sum();
    if let Some(cap) = session.cap().filter(|&cap| estimate > cap) {
        return Ok(Review {
            failure: Some(LlmFailure::OverCap { estimate, cap }),
            ..Review::default()
        });
    }
    // No day can pay for more than this, so the rest are not even prepared.
    let affordable = session.settings.daily_tokens / 50 + 1;
    let capped = questions.len() > affordable;
    questions.truncate(affordable);
    let touched: HashSet<ClaimId> = brief
        .findings()
        .flat_map(|it| [&it.cited].into_iter().chain(&it.was))
        .map(|it| it.claim)
        .collect();
    session.cx.store().read(|db| {
        questions.iter_mut().try_for_each(|it| {
            let published = db.published(watch, &it.lead().item)?;
            it.date = session.cx.clock().local(published.unwrap_or(seen)).date();
            it.recall(db, watch, newest, &touched)
        })
    })?;
    session.look_up(watch, &mut questions)?;

    let mut review = Review::default();
    for (judgements, halt) in session.each(&calls(&questions), |call| ask(session, call, &standing))
    {
        review.judgements.extend(judgements);
        match halt {
            Some(Halt::Engine(error)) => return Err(error),
            // What stops all calls is the better explanation.
            Some(Halt::Model(failure))
                if review.failure.as_ref().is_none_or(LlmFailure::is_of_the_question) =>
            {
                review.failure = Some(failure)
            }
            _ => {}
        }
    }
    review.failure =
        review.failure.or(capped.then_some(LlmFailure::BudgetSpent(session.settings.daily_tokens)));
    Ok(review)
}

/// The watch's answers by their questions, but for those that rest on a claim after `newest`.
fn standing(db: &Db, watch: WatchId, newest: ClaimId) -> Result<Value> {
    let mut standing = Map::new();
    for question in db.questions(watch)? {
        let answer =
            db.answer(question.id)?.filter(|it| it.cited.iter().all(|it| it.claim <= newest));
        let text = answer.and_then(|it| it.text()).filter(|it| !addresses_a_model(it));
        standing.extend(text.map(|it| (question.text, clip(&it, ANSWER_LIMIT).into())));
    }
    Ok(standing.into())
}

fn max_output(questions: &[Question]) -> usize {
    500 + 250 * questions.len()
}

fn calls<'q, 'a>(mut questions: &'q [Question<'a>]) -> Vec<&'q [Question<'a>]> {
    let mut calls = Vec::new();
    while !questions.is_empty() {
        let mut size = 0;
        let fits = |question: &&Question| {
            size += question.size();
            size <= CALL_SIZE
        };
        let call;
        (call, questions) = questions
            .split_at(questions.iter().take(CALL_QUESTIONS).take_while(fits).count().max(1));
        calls.push(call);
    }
    calls
}

/// Questions that are too long together are asked in halves.
fn ask(
    session: &Session,
    questions: &[Question],
    standing: &Value,
) -> (HashMap<FindingId, Judgement>, Option<Halt>) {
    let call = match session.today() {
        Ok(today) => Call::new(questions, today, standing),
        Err(error) => return (HashMap::new(), Some(error.into())),
    };
    let task =
        format!("{TASK}{}", if call.sources.ids().next().is_some() { WITH_SEARCH } else { "" });
    let prompt = session.prompt(&task, call.data.clone(), call.schema(), max_output(questions));
    let mut judgements = HashMap::new();
    let check = |reply: &Value| call.check(reply, &mut judgements);
    match prompt.map_err(Halt::from).and_then(|prompt| session.ask(prompt, check)) {
        Err(Halt::Model(LlmFailure::TooLong)) if questions.len() > 1 => {
            let (first, second) = questions.split_at(questions.len() / 2);
            let ((mut judgements, halt), (more, other)) =
                (ask(session, first, standing), ask(session, second, standing));
            judgements.extend(more);
            (judgements, halt.or(other))
        }
        asked => (judgements, asked.err()),
    }
}

#[derive(Deserialize, JsonSchema)]
struct Reply {
    answers: List<Answer>,
}

/// The reason comes before the verdicts, so that they can follow from it.
#[derive(Deserialize, JsonSchema)]
struct Answer {
    question: Text,
    quote: Text,
    finding: Text,
    impact: Text,
    reason: Text,
    overturns: Text,
    #[schemars(with = "String", extend("enum" = ["major", "minor", "none"]))]
    level: Lenient<Level>,
    sources: List<String>,
}

/// Questions as the model sees them, and the way back from the ids in its answers.
struct Call<'q, 'a> {
    questions: &'q [Question<'a>],
    numbers: Roster<usize>,
    claims: Roster<&'q Cited>,
    sources: Roster<&'q Citation>,
    data: Value,
}

impl<'q, 'a> Call<'q, 'a> {
    fn new(questions: &'q [Question<'a>], today: NaiveDate, standing: &Value) -> Self {
        let (mut numbers, mut claims, mut sources) =
            (Roster::new('Q'), Roster::new('K'), Roster::new('S'));
        let (mut known, mut shown) = (Map::new(), Vec::new());
        for (at, question) in questions.iter().enumerate() {
            known.extend(question.known.iter().map(|it| (claims.id_of(it), brief_text(it).into())));
            let (mut was, mut now) = (Map::new(), Vec::new());
            for shown in question.statements() {
                was.extend(shown.was.map(|(claim, text)| (claims.id_of(claim), text.into())));
                now.push(shown.now);
            }
            let results = question
                .material
                .results
                .iter()
                .map(|it| (sources.id_of(it), format!("{}: {}", it.title, it.quote).into()));
            let place = Some(question.context())
                .filter(|it| !it.is_empty())
                .unwrap_or(&question.lead().item);
            let label = if question.kind == SectionKind::Withdrawn { "removed" } else { "now" };
            let fields = [
                ("id", numbers.id_of(at).into()),
                ("in", place.into()),
                ("date", question.date.to_string().into()),
                ("was", was.into()),
                (label, if let [one] = &now[..] { one.as_str().into() } else { now.into() }),
                ("article", question.material.article.clone().into()),
                ("search", Map::from_iter(results).into()),
            ];
            let given =
                fields.into_iter().filter(|(_, it): &(_, Value)| !it.is_null() && *it != json!({}));
            shown.push(Value::from_iter(given));
        }
        Self {
            questions,
            numbers,
            claims,
            sources,
            data: json!({"today": today, "standing": standing, "known": known, "questions": shown}),
        }
    }

    fn schema(&self) -> Value {
        reply::schema::<Reply>(&[
            ("question", self.numbers.ids().collect()),
            ("overturns", self.claims.ids().chain(["none".into()]).collect()),
            ("sources", self.sources.ids().collect()),
        ])
    }

    /// Takes in the answers that hold up, and says what is wrong where a question has none.
    fn check(&self, reply: &Value, judgements: &mut HashMap<FindingId, Judgement>) -> Vec<String> {
        let mut problems = HashMap::new();
        let reply = Lenient::<Reply>::read(reply).0;
        for answer in reply.iter().flat_map(|it| it.answers.well_formed()) {
            let Some(&at) = self.numbers.get(&answer.question) else { continue };
            match self.judge(&self.questions[at], answer) {
                Ok((quoted, judgement)) => {
                    let shared = Judgement {
                        level: judgement.level.min(if self.questions[at].is_uniform() {
                            Level::Major
                        } else {
                            Level::Minor
                        }),
                        opinion: None,
                        overturns: None,
                        rewords: false,
                        ..judgement.clone()
                    };
                    for finding in &self.questions[at].findings {
                        judgements.entry(finding.id()).or_insert_with(|| shared.clone());
                    }
                    if judgements[&quoted].opinion.is_none() {
                        judgements.insert(quoted, judgement);
                    }
                }
                Err(problem) => _ = problems.insert(at, problem),
            }
        }
        let open = self.questions.iter().zip(self.numbers.ids()).enumerate();
        let open =
            open.filter(|(_, (question, _))| !judgements.contains_key(&question.findings[0].id()));
        open.map(|(at, (_, id))| {
            format!("{id}: {}.", problems.get(&at).unwrap_or(&"it has no answer"))
        })
        .collect()
    }

    fn judge(
        &self,
        question: &Question,
        answer: &Answer,
    ) -> Result<(FindingId, Judgement), &'static str> {
        let quote = answer.quote.as_str().trim().trim_matches(['"', '“', '”', '…']);
        let wanted = squeezed(quote);
        let has_it =
            |text: &str| quote.contains(char::is_alphanumeric) && squeezed(text).contains(&wanted);
        let says_it = |it: &&&Finding| {
            let mut sides = [&it.cited].into_iter().chain(&it.was);
            has_it(&question.show(it).now) || sides.any(|it| has_it(&it.text) || has_it(&it.quote))
        };
        let in_finding = question.findings.iter().find(says_it);
        let in_article =
            in_finding.is_none() && question.material.article.as_deref().is_some_and(has_it);
        let quoted = in_finding.or(question.findings.first().filter(|_| in_article));
        let quoted = quoted.ok_or("its quote is not copied exactly from that question's text")?;

        let level = answer.level.0.ok_or("its level is not major, minor or none")?;
        let overturns = match answer.overturns.0.as_deref() {
            Some("none" | "") => None,
            _ => Some(
                *self
                    .claims
                    .get(&answer.overturns)
                    .ok_or("overturns is not the id of a claim that is shown, or \"none\"")?,
            ),
        };
        let cited =
            answer.sources.members().iter().map(|id| self.sources.get(id).map(|&it| it.clone()));
        let mut citations: Vec<Citation> =
            cited.collect::<Option<_>>().ok_or("a source is not the id of a search result")?;
        citations.dedup();
        if in_article {
            let (title, link) = (question.context().to_owned(), question.lead().link.clone());
            citations.insert(0, Citation { title, link, quote: clip(quote, 600), claim: None });
        }
        let finding = Some(answer.finding.prose())
            .filter(|it| !it.is_empty())
            .ok_or("its finding is empty")?;
        let opinion = Opinion {
            finding,
            impact: answer.impact.prose(),
            citations,
            gaps: question.material.gaps.clone(),
        };
        let judgement = Judgement {
            level,
            reason: answer.reason.prose(),
            opinion: Some(opinion),
            rewords: overturns.is_none() && question.show(quoted).was.is_some(),
            // Another question's claim, or another edit's old text, is not this one's to overturn.
            overturns: overturns
                .filter(|it| question.known.contains(it) && question.kind != SectionKind::Withdrawn)
                .cloned(),
        };
        Ok((quoted.id(), judgement))
    }
}
