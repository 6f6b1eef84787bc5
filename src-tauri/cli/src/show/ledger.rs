use tidings_engine::api::{Claim, ClaimHistory, Testimony};

use crate::output::{BOLD, Text, local};

pub fn claims(claims: &[Claim]) -> Text {
    if claims.is_empty() {
        return Text::from("No claims.");
    }
    let mut text = Text::default();
    table(&mut text, claims);
    text
}

pub fn history(history: &ClaimHistory) -> Text {
    let mut text = Text::default();
    text.styled(BOLD, format!("History in “{}”", history.watch));
    table(&mut text, &history.timeline);
    text.styled(BOLD, "\nEvidence");
    let row = |it: &Testimony| {
        [
            local(it.since),
            it.until.map_or("now".into(), local),
            it.source.clone(),
            it.item.clone(),
            it.quote.clone(),
        ]
    };
    text.table(["From", "To", "Source", "Item", "Quote"], history.evidence.iter().map(row));
    text
}

fn table(text: &mut Text, claims: &[Claim]) {
    let row = |claim: &Claim| {
        let state =
            claim.corrected_by.map_or(claim.state.to_string(), |by| format!("corrected by {by}"));
        [
            claim.cited.claim.to_string(),
            state,
            local(claim.since),
            claim.cited.item.clone(),
            claim.cited.text.clone(),
        ]
    };
    text.table(["Claim", "State", "Since", "Item", "Text"], claims.iter().map(row));
}
