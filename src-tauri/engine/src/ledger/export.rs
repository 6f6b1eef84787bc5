//! The ledger as a Markdown document.

use std::collections::BTreeMap;

use crate::base::Clock;
use crate::domain::{Claim, ClaimState, LedgerQuery};
use crate::text::escape_markdown;

pub fn markdown(watch: &str, query: &LedgerQuery, claims: &[Claim], clock: &Clock) -> String {
    let mut by_item: BTreeMap<&str, Vec<&Claim>> = BTreeMap::new();
    for claim in claims {
        by_item.entry(&claim.cited.item).or_default().push(claim);
    }
    let day = query.on.map(|day| t!("As known at the end of {day}.", day));
    let words = query.search.as_deref().filter(|it| !it.trim().is_empty());
    let words =
        words.map(|it| t!("Only the claims that a search for “{}” finds.", escape_markdown(it)));
    let mut out = format!("# {}\n", t!("Ledger of {}", escape_markdown(watch)));
    out.extend(day.into_iter().chain(words).map(|line| format!("\n{line}\n")));
    for (item, claims) in by_item {
        out += &format!("\n## {}\n\n", escape_markdown(item));
        for Claim { cited, state, since, until, corrected_by, .. } in claims {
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
            out += &format!("- {strike}{text}{strike} ({life})\n  > {quote}\n");
        }
    }
    out
}
