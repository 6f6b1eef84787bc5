use tidings_engine::api::{Claim, ClaimHistory, Conflict, Restoration, Testimony, located};
use tidings_engine::language::value;

use crate::output::{BOLD, DIM, Text, local};

pub fn claims(claims: &[Claim]) -> Text {
    if claims.is_empty() {
        return Text::from(t!("No claims."));
    }
    let mut text = Text::default();
    table(&mut text, claims);
    text
}

pub fn history(history: &ClaimHistory) -> Text {
    let mut text = Text::default();
    text.styled(BOLD, t!("History in “{}”", history.watch));
    table(&mut text, &history.timeline);
    history.restorations.iter().for_each(|it| text.styled(DIM, restoration(it)));
    text.styled(BOLD, t!("\nEvidence"));
    let row = |it: &Testimony| {
        [
            local(it.since),
            it.until.map_or(t!("now").into(), local),
            it.source.clone(),
            located(&it.item, it.at.as_ref()),
            it.quote.clone(),
        ]
    };
    text.table(
        [t!("From"), t!("To"), t!("Source"), t!("Item"), t!("Quote")],
        history.evidence.iter().map(row),
    );
    text
}

fn restoration(it: &Restoration) -> String {
    let by = it.corrected_by.map_or(String::new(), |claim| t!(" by {claim}", claim));
    let end = if it.by_user { t!("You reversed that") } else { t!("What corrected it was gone") };
    let undone = it.undone_at.map_or(String::new(), |at| t!(", and undid it on {}", local(at)));
    let (from, to) = (local(it.corrected_at), local(it.restored_at));
    t!(
        "Claim {} was corrected{by} on {from}. {end} on {to}{undone}.",
        it.claim,
        by,
        from,
        end,
        to,
        undone
    )
}

pub fn conflicts(conflicts: &[Conflict]) -> Text {
    if conflicts.is_empty() {
        return Text::from(t!("No conflicts."));
    }
    let mut text = Text::default();
    for Conflict { id, claims, .. } in conflicts {
        text.styled(BOLD, t!("Conflict {id}", id));
        for Claim { cited, since, .. } in claims.iter().map(|it| &it.claim) {
            let place = cited.place();
            text.line(format!("  {}", cited.text));
            text.styled(
                DIM,
                t!("    claim {}, {place}, since {}", cited.claim, place, local(*since)),
            );
        }
        text.line("");
    }
    text.styled(DIM, settling());
    text
}

pub(super) fn settling() -> &'static str {
    t!(
        "`tidings conflict confirm ID` keeps the newer claim, or with `--keep CLAIM` the one that you name.\n`tidings conflict dismiss ID` lets both stand."
    )
}

fn table(text: &mut Text, claims: &[Claim]) {
    let row = |claim: &Claim| {
        let state = claim.corrected_by.map_or(value(claim.state), |by| t!("corrected by {by}", by));
        [
            claim.cited.claim.to_string(),
            state,
            local(claim.since),
            located(&claim.cited.item, claim.cited.at.as_ref()),
            claim.cited.text.clone(),
        ]
    };
    text.table(
        [t!("Claim"), t!("State"), t!("Since"), t!("Item"), t!("Text")],
        claims.iter().map(row),
    );
}
