//! The ledger as a Markdown document.

use std::collections::BTreeMap;

use crate::base::Clock;
use crate::domain::{Claim, ClaimState};
use crate::text::escape_markdown;

pub fn markdown(watch: &str, claims: &[Claim], clock: &Clock) -> String {
    let mut by_item: BTreeMap<&str, Vec<&Claim>> = BTreeMap::new();
    for claim in claims {
        by_item.entry(&claim.cited.item).or_default().push(claim);
    }
    let mut out = format!("# Ledger of {}\n", escape_markdown(watch));
    for (item, claims) in by_item {
        out += &format!("\n## {}\n\n", escape_markdown(item));
        for Claim { cited, state, since, until, corrected_by, .. } in claims {
            let strike = if *state == ClaimState::Holds { "" } else { "~~" };
            let end =
                until.map_or(String::new(), |until| format!(", {state} {}", clock.show(until)));
            let successor =
                corrected_by.map_or(String::new(), |claim| format!(" by claim {claim}"));
            out += &format!(
                "- {strike}{}{strike} (claim {}, since {}{end}{successor})\n  > {}\n",
                escape_markdown(&cited.text),
                cited.claim,
                clock.show(*since),
                escape_markdown(&cited.quote),
            );
        }
    }
    out
}
