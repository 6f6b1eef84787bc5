use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;
use crate::domain::Edit;
use crate::text::{in_context, statements};

fn news(old: &str, new: &str) -> Vec<String> {
    let show = |s: &Statement| in_context(&s.path, &s.text);
    let edits = edits(&statements(old), &statements(new), false);
    let told = edits.iter().filter(|edit| edit.is_news());
    told.map(|edit| match edit {
        Edit::Added(new) => format!("+ {}", show(new)),
        Edit::Removed(old) => format!("- {}", show(old)),
        Edit::Revised { new, verdict: Verdict::Extends, .. } => format!("~ {}", show(new)),
        Edit::Revised { old, new, .. } => format!("{} => {}", show(old), show(new)),
        _ => unreachable!(),
    })
    .collect()
}

#[test]
fn rearranging_a_note_is_not_news() {
    for (old, new) in [
        ("Pro costs $20. Team has SSO.", "- Team has **SSO**.\n- Pro costs\n  $20."),
        ("Pro costs $20 and includes ten seats.", "Pro costs $20. It includes ten seats."),
        ("Lumen 4 runs on Linux. Lumen 4 needs 2 GB.", "Lumen 4 runs on Linux and needs 2 GB."),
        (
            "## Limits\nPro costs $20.\n## Pricing\nTax is extra.",
            "## Limits\n## Pricing\nTax is extra. Pro costs $20.",
        ),
        ("# Intro\n## Price\nPro costs $20.", "# Overview\n## Pricing\nPro costs $20."),
        ("Read [the terms](https://a.example).", "Read [the terms](https://b.example)."),
        (
            "|P|Fee|\n|-|-|\n|Pro|$20|\n|Team|$45|",
            "| P | Fee |\n|:--|--:|\n| Team | $45 |\n| Pro | $20 |",
        ),
        (
            "---\nr:\n- {id: 1, n: 5}\n- {id: 2, n: 6}\n---",
            "---\nr:\n  - n: '6'\n    id: 2\n  - n: 5\n    id: 1\n---",
        ),
        ("|Plan|Fee|Seats|\n|-|-|-|\n|Pro|$20|5|", "|Seats|Plan|Fee|\n|-|-|-|\n|5|Pro|$20|"),
        ("- Pro: $20\n- Team: $45", "|Plan|Fee|\n|-|-|\n|Pro|$20|\n|Team|$45|"),
        ("## 1. Price\nPro costs $20.", "## 2. Price\nPro costs $20."),
        ("# Acme\nPro costs $20.", "# Acme\n## Later\nPro costs $20."),
        ("会员卡每月68元,包含十个席位。", "会员卡每月 68 元。\n\n包含十个席位。"),
    ] {
        assert_eq!(news(old, new), [""; 0], "{old}");
    }
}

#[test]
fn an_edit_is_found_among_moves() {
    assert_eq!(
        news(
            "Tax is extra. Pro costs $20. Team costs $45.",
            "Team costs $45. Pro costs $35. Tax is extra."
        ),
        ["Pro costs $20. => Pro costs $35."]
    );
}

#[test]
fn an_edit_is_found_inside_a_split() {
    assert_eq!(
        news(
            "Pro costs $20 a month and includes ten seats.",
            "Pro costs $20 a month. It includes five seats."
        ),
        ["Pro costs $20 a month and includes ten seats. => It includes five seats."]
    );
}

#[test]
fn sections_that_swap_a_value_are_both_corrected() {
    let note = |pro, team| format!("## Pro\nA seat costs ${pro}.\n## Team\nA seat costs ${team}.");
    assert_eq!(news(&note(20, 45), &note(45, 20)).len(), 2);
}

#[test]
fn a_replaced_section_or_row_is_no_correction() {
    assert_eq!(
        news("## Pro\nA seat costs $20.", "## Team\nA seat costs $45."),
        ["+ Team › A seat costs $45.", "- Pro › A seat costs $20."]
    );
    assert_eq!(
        news("|P|Fee|\n|-|-|\n|Pro|$20|", "|P|Fee|\n|-|-|\n|Team|$20|"),
        ["+ Team › Fee: $20", "- Pro › Fee: $20"]
    );
}

#[test]
fn a_value_in_a_heading_is_corrected_once() {
    assert_eq!(
        news(
            "## Due 3 May\nBook a hall. Print flyers.",
            "## Due 9 May\nBook a hall. Print flyers."
        ),
        ["Due 3 May => Due 9 May"]
    );
}

#[test]
fn a_move_between_statuses_is_a_correction() {
    assert_eq!(
        news(
            "## Supported\n- Linux\n- BSD\n## Deprecated\n- AIX",
            "## Supported\n- Linux\n## Deprecated\n- AIX\n- BSD"
        ),
        ["Supported › BSD => Deprecated › BSD"]
    );
}

#[test]
fn several_top_level_headings_are_sections_not_a_title() {
    assert_eq!(
        news(
            "# Approved\n- Acme\n- Elm\n# Rejected\n- Oak",
            "# Approved\n- Elm\n# Rejected\n- Oak\n- Acme"
        ),
        ["Approved › Acme => Rejected › Acme"]
    );
}

#[test]
fn a_unit_in_a_column_head_is_a_value() {
    let table = |unit| format!("|Plan|Fee ({unit})|\n|-|-|\n|Pro|20|");
    assert_eq!(news(&table("USD"), &table("EUR")), ["Pro › Fee (USD): 20 => Pro › Fee (EUR): 20"]);
}

#[test]
fn a_renamed_key_keeps_its_claims_and_hides_no_correction() {
    let note = |key, last| {
        format!(
            "---\nr:\n- {{id: a1, {key}: 5}}\n- {{id: a2, {key}: 6}}\n- {{id: a3, {key}: {last}}}\n---"
        )
    };
    assert_eq!(
        news(&note("support", 7), &note("until", 8)),
        ["~ r a1 › until: 5", "~ r a2 › until: 6", "r a3 › support: 7 => r a3 › until: 8"]
    );
}

/// So few words that any two notes have much in common.
fn note() -> impl Strategy<Value = String> {
    let word = select(&["Pro", "Team", "costs", "$20", "$35", "not", "seats", "and", "每月", "元"]);
    let end = select(&[". ", ".\n\n", "\n- ", "\n## ", ": ", "\n\n|a|b|\n|-|-|\n|x|"]);
    let gap = prop_oneof![2 => Just(" "), 1 => end];
    vec((word, gap), 0..40).prop_map(|words| words.into_iter().flat_map(<[_; 2]>::from).collect())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_statement_is_in_exactly_one_link(old in note(), new in note()) {
        let (old, new) = (statements(&old), statements(&new));
        let links = align(&old, &new);
        let mut before: Vec<usize> = links.iter().flat_map(|link| link.old.clone()).collect();
        let mut after: Vec<usize> = links.iter().flat_map(|link| link.new.clone()).collect();
        before.sort_unstable();
        after.sort_unstable();
        prop_assert_eq!(before, Vec::from_iter(0..old.len()));
        prop_assert_eq!(after, Vec::from_iter(0..new.len()));
        edits(&old, &new, false);
        prop_assert_eq!(edits(&old, &old, false), []);
    }
}
