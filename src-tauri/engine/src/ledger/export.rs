//! The ledger as a Markdown document.

use std::collections::BTreeMap;

use super::query;
use crate::base::{Clock, Result};
use crate::context::Context;
use crate::domain::{Claim, ClaimState, LedgerQuery};
use crate::text::{escape_markdown, inert};

pub fn markdown(cx: &Context, watch: &str, query: &LedgerQuery) -> Result<String> {
    let mut by_item: BTreeMap<String, String> = BTreeMap::new();
    for page in query::pages(cx, watch, query)? {
        for claim in page? {
            let line = inert(&line(&claim, cx.clock()));
            by_item.entry(claim.cited.item).or_default().push_str(&line);
        }
    }
    let day = query.on.map(|day| t!("As known at the end of {day}.", day));
    let words = query.search.as_deref().filter(|it| !it.trim().is_empty());
    let words =
        words.map(|it| t!("Only the claims that a search for “{}” finds.", escape_markdown(it)));
    let mut out = inert(&format!("# {}\n", t!("Ledger of {}", escape_markdown(watch))));
    out.extend(day.into_iter().chain(words).map(|line| inert(&format!("\n{line}\n"))));
    for (item, lines) in by_item {
        out += &format!("\n## {}\n\n{lines}", inert(&escape_markdown(&item)));
    }
    Ok(out)
}

fn line(Claim { cited, state, since, until, corrected_by, .. }: &Claim, clock: &Clock) -> String {
    let strike = if *state == ClaimState::Holds { "" } else { "~~" };
    let (claim, since) = (cited.claim, clock.show(*since));
    let life = match (until.map(|it| clock.show(it)), corrected_by) {
        (None, _) => t!("claim {claim}, since {since}", claim, since),
        (Some(until), Some(by)) => {
            t!(
                "claim {claim}, since {since}, corrected {until} by claim {by}",
                claim,
                since,
                until,
                by
            )
        }
        (Some(until), None) if *state == ClaimState::Corrected => {
            t!("claim {claim}, since {since}, corrected {until}", claim, since, until)
        }
        (Some(until), None) => {
            t!("claim {claim}, since {since}, withdrawn {until}", claim, since, until)
        }
    };
    let [text, quote] = [&cited.text, &cited.quote].map(|it| escape_markdown(it));
    format!("- {strike}{text}{strike} ({life})\n  > {quote}\n")
}
