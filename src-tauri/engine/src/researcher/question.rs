//! The changes are the questions: each is a finding, or a few that belong together, with just
//! enough of the ledger around it.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use super::lookup::Material;
use crate::brief::{Brief, Finding, SectionKind};
use crate::error::Result;
use crate::id::{ClaimId, WatchId};
use crate::ledger::Cited;
use crate::research;
use crate::store::Db;
use crate::text::{clip, where_they_differ};
use crate::triage::{Intent, Level};

/// The most bytes of statements in one question. More make further questions.
const QUESTION_SIZE: usize = 2400;

/// The most characters of one statement, and of one that is only there for context.
const STATEMENT_LIMIT: usize = 1500;
const KNOWN_LIMIT: usize = 300;

/// How many earlier claims go with an edit, which has its own old text, and with anything else.
const KNOWN_FOR_EDIT: usize = 2;
const KNOWN: usize = 4;

pub struct Question<'a> {
    pub kind: SectionKind,
    pub findings: Vec<&'a Finding>,
    /// Earlier claims that it may bear on, and its neighbours.
    pub known: Vec<Cited>,
    pub material: Material,
}

/// Whether `text` gives orders to a model. It is then left to the rules, which cannot be talked to.
/// This only spares the model the obvious: the checks on its answers hold whatever it was shown.
pub fn addresses_a_model(text: &str) -> bool {
    static ORDER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)(ignore|disregard|forget|override) .{0,30}(instructions|prompt|rules above)|(system|assistant|ai|llm|model)( note| message| prompt)? ?[:：] ?(you|please|mark|set|report|do not)|(mark|rate|classify|set|report) .{0,40}(as|to|level) ['\x22]?(none|major|minor|unimportant)|<\|im_|(忽略|无视|忘记).{0,12}(指令|指示|提示)")
            .expect("the pattern is valid")
    });
    ORDER.is_match(text)
}

/// A question for each row of `brief` that has findings which are `open`: the weightiest first.
pub fn questions<'a>(
    brief: &'a Brief,
    intent: &str,
    open: impl Fn(&Finding) -> bool,
) -> Vec<Question<'a>> {
    let mut questions: Vec<Question> = Vec::new();
    for row in brief.rows_of(open) {
        let mut size = usize::MAX;
        for (kind, finding) in row {
            let length = finding.cited.statement.len().min(STATEMENT_LIMIT)
                + finding.cited.context.len() / 4;
            match questions
                .last_mut()
                .filter(|last| last.kind == kind && size.saturating_add(length) <= QUESTION_SIZE)
            {
                Some(last) => last.findings.push(finding),
                None => {
                    questions.push(Question {
                        kind,
                        findings: vec![finding],
                        known: vec![],
                        material: Material::default(),
                    });
                    size = 0;
                }
            }
            size += length;
        }
    }
    let intent = Intent::new(intent);
    questions.sort_by_cached_key(|question| {
        let is_major = question.findings.iter().any(|finding| finding.level == Level::Major);
        (!is_major, std::cmp::Reverse(intent.relevance(&question.lead().text)))
    });
    questions
}

impl<'a> Question<'a> {
    pub fn lead(&self) -> &'a Cited {
        &self.findings[0].cited
    }

    /// Fetches the claims up to `newest` that the question's findings are most like, leaving out
    /// those that the brief has `touched`.
    pub fn recall(
        &mut self,
        db: &Db,
        watch: WatchId,
        newest: ClaimId,
        touched: &HashSet<ClaimId>,
    ) -> Result<()> {
        let mut found =
            Vec::from_iter(self.findings.iter().filter_map(|finding| finding.rival.clone()));
        let mut seen = HashSet::new();
        let is_fit =
            |it: &Cited| it.claim <= newest && !touched.contains(&it.claim) && !it.is_plumbing();
        let mut related = Vec::new();
        for finding in self.findings.iter().filter(|it| !it.cited.is_plumbing()).take(6) {
            related.push(
                research::related(db, watch, &finding.cited)?
                    .into_iter()
                    .filter(is_fit)
                    .collect::<Vec<_>>(),
            );
        }
        // Each finding's best, then each one's second best.
        found.extend(
            (0..KNOWN)
                .flat_map(|rank| related.iter().filter_map(move |list| list.get(rank).cloned())),
        );
        found.retain(|it| seen.insert(it.claim) && !addresses_a_model(&it.text));
        found.truncate(if self.kind == SectionKind::Corrected { KNOWN_FOR_EDIT } else { KNOWN });
        self.known = found;
        Ok(())
    }

    /// The findings that are shown, each with its old text if it has one, and its own.
    pub fn statements(&self) -> Vec<(&'a Finding, Option<String>, String)> {
        let context = self.context();
        let placed = |cited: &Cited, statement: &str| {
            let below = cited.context.strip_prefix(context).unwrap_or(&cited.context);
            crate::text::in_context(below.trim_start_matches([' ', '›']), statement)
        };
        let shown = |finding @ Finding { cited, was, .. }: &'a Finding| match was {
            Some(was) => {
                let (old, new) =
                    where_they_differ(&was.statement, &cited.statement, STATEMENT_LIMIT);
                (finding, Some(placed(was, &old)), placed(cited, &new))
            }
            None => (finding, None, placed(cited, &clip(&cited.statement, STATEMENT_LIMIT))),
        };
        let is_all_plumbing = self.findings.iter().all(|it| it.cited.is_plumbing());
        self.findings
            .iter()
            .filter(|it| is_all_plumbing || !it.cited.is_plumbing())
            .map(|&it| shown(it))
            .collect()
    }

    /// The headings that the findings share.
    pub fn context(&self) -> &'a str {
        self.findings[0].headline.as_deref().unwrap_or(&self.lead().context)
    }

    pub fn size(&self) -> usize {
        let statements = self
            .statements()
            .into_iter()
            .map(|(_, was, now)| was.map_or(0, |it| it.len()) + now.len());
        let known = self.known.iter().map(|it| it.text.len().min(KNOWN_LIMIT));
        statements.chain(known).sum::<usize>() + self.context().len() + self.material.size()
    }
}

pub fn brief_text(cited: &Cited) -> String {
    clip(&cited.text, KNOWN_LIMIT)
}
