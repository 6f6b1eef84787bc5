//! A finding, or several that belong together, in one line.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use super::join::AFTER_NAME;
use super::{Finding, SectionKind};
use crate::base::count;
use crate::domain::Cited;
use crate::text::{Field, clip, in_context, is_cjk, where_they_differ};

/// The most characters of a statement in a line.
const LINE_LIMIT: usize = 240;
/// The same for one that has moved, whose two places must both stay in view.
const MOVED_LIMIT: usize = 60;

/// A record's id, where that is no word: it tells records apart, and tells a reader nothing.
static OPAQUE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r" ([0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-z]{10,32})( ›|$)")
        .expect("the pattern is valid")
});

fn is_opaque(id: &str) -> bool {
    id.contains(|c: char| c.is_ascii_digit()) && id.contains(|c: char| c.is_ascii_alphabetic())
}

/// `context` as far as the first record in it that has an opaque id.
pub(super) fn record_of(context: &str) -> &str {
    let mut ids = OPAQUE.captures_iter(context).filter_map(|found| found.get(1));
    ids.find(|id| is_opaque(id.as_str())).map_or(context, |id| &context[..id.end()])
}

pub(super) fn without_ids(context: &str) -> String {
    let without =
        |found: &regex::Captures| found[if is_opaque(&found[1]) { 3 } else { 0 }].to_owned();
    OPAQUE.replace_all(context, without).into_owned()
}

fn placed(context: &str, text: &str) -> String {
    in_context(&without_ids(context), text)
}

pub(super) fn of_one(kind: SectionKind, finding: &Finding) -> String {
    let Cited { context, statement, .. } = &finding.cited;
    let told = finding.row.as_deref().and_then(|name| {
        let cells = statement.strip_prefix(name)?.strip_prefix(AFTER_NAME)?;
        Some(format!("{}{AFTER_NAME}{}", event(kind, name)?, clip(cells, LINE_LIMIT)))
    });
    told.map_or_else(|| finding.line(), |told| placed(context, &told))
}

/// What happened to the row of this name.
fn event(kind: SectionKind, headline: &str) -> Option<String> {
    match kind {
        SectionKind::New => Some(t!("{headline} added", headline)),
        SectionKind::Withdrawn => Some(t!("{headline} is no longer listed", headline)),
        _ => None,
    }
}

/// `lead` is the best of `findings`, which are at least two or have a headline.
pub(super) fn of_several(kind: SectionKind, lead: &Finding, findings: &[&Finding]) -> String {
    let size = count(findings.len(), "statement");
    let mut others = findings.to_vec();
    others.sort_by_key(|it| (it.order(), it.cited.context.matches('›').count()));
    let mut seen = HashSet::from([lead.headline.as_deref().unwrap_or_default()]);
    let telling = others.iter().take(60).filter(|it| !it.cited.is_technical());
    let said = telling.map(|it| it.row.as_deref().unwrap_or(&it.cited.statement));
    let said = Vec::from_iter(said.filter(|it| seen.insert(it)));
    let said = clip(&said.join(" · "), LINE_LIMIT);
    let said = findings
        .iter()
        .find_map(|it| it.opinion.as_ref())
        .filter(|_| kind == SectionKind::New)
        .map_or(said, |it| it.finding.clone());
    match (&lead.summary, lead.headline.as_deref()) {
        (Some(summary), _) if lead.leads_its_summary() => {
            format!("{}{AFTER_NAME}{}", of_one(kind, lead), t!("{} ({})", summary, size))
        }
        (Some(summary), _) => t!("{} ({})", summary, size),
        (_, Some("")) => said,
        (_, Some(headline)) if kind == SectionKind::Withdrawn => {
            t!("{headline} is no longer listed", headline)
        }
        (_, Some(headline)) if said.is_empty() => headline.to_owned(),
        (_, Some(headline)) => format!("{headline} — {said}"),
        _ => t!("{} ({})", placed(record_of(&lead.cited.context), &said), size),
    }
}

impl Finding {
    /// The finding in one line, such as "Node.js › release 16 › eol: 2024-04-30 → 2023-09-11".
    pub fn line(&self) -> String {
        let now = &self.cited;
        let full = |cited: &Cited| placed(&cited.context, &clip(&cited.statement, LINE_LIMIT));
        match (&self.was, &self.rival) {
            (Some(was), _) if was.text == now.text => {
                format!("{} ({} → {})", full(now), was.item, now.item)
            }
            (Some(was), _)
                if was.context == now.context
                    || (was.item == now.item && was.statement != now.statement) =>
            {
                placed(&now.context, &change(was, now))
            }
            (Some(was), _) if was.statement == now.statement => {
                let what = clip(self.row.as_ref().unwrap_or(&now.statement), MOVED_LIMIT);
                format!("{} → {}", placed(&was.context, &what), placed(&now.context, &what))
            }
            (Some(was), _) => format!("{} → {}", full(was), full(now)),
            (_, Some(rival)) => format!("{} ≠ {}", full(now), clip(&rival.statement, LINE_LIMIT)),
            _ if self.restored => t!("Holds again, since what corrected it is gone: {}", full(now)),
            _ => full(now),
        }
    }
}

/// "old → new", without repeating a field's name or the words around a single changed figure.
fn change(was: &Cited, now: &Cited) -> String {
    let (old, new) = where_they_differ(&was.statement, &now.statement, LINE_LIMIT);
    if let (Some(before), Some(after)) = (field_shown(was, &old), field_shown(now, &new))
        && before.name == after.name
    {
        return format!("{old} → {}", after.value);
    }
    let (before, after): (Vec<&str>, Vec<&str>) =
        (old.split(' ').collect(), new.split(' ').collect());
    let differing =
        Vec::from_iter((0..before.len()).filter(|&at| after.get(at) != Some(&before[at])));
    let is_figure = |word: &str| word.contains(char::is_numeric) && !word.contains(is_cjk);
    match differing[..] {
        [at] if before.len() == after.len() && is_figure(before[at]) && is_figure(after[at]) => {
            format!(
                "{} → {}",
                before[..=at].join(" ").trim_end_matches(['.', ',']),
                after[at..].join(" ")
            )
        }
        _ => format!("{old} → {new}"),
    }
}

/// The field in as much of a statement as is `shown`. An excerpt may have a label of its own.
fn field_shown(cited: &Cited, shown: &str) -> Option<Field> {
    if shown == cited.statement { cited.field.clone() } else { Field::read(shown, &cited.quote) }
}
