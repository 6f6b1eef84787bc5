use super::super::surroundings::Surroundings;
use super::*;
use crate::base::ItemId;
use crate::domain::ItemRef;
use crate::text::ItemKind;

/// Each statement may have its headings in front, as in "Harbor › A seat costs $20."
fn said(item: &ItemRef, line: &str) -> Said {
    let (context, text) = line.rsplit_once(" › ").unwrap_or(("", line));
    let is_sentence = text.ends_with(['.', '。', '?']) || item.kind == ItemKind::Entry;
    Said::new(item, context, text, &Surroundings { is_sentence, ..Default::default() })
}

fn relation(old: &str, new: &str) -> Option<Relation> {
    let [old, new] = [old, new].map(|line| said(&ItemRef::default(), line));
    judge(&old, &new, [&old.owner, &new.owner])?.relation()
}

fn between_entries(old: &str, new: &str) -> Option<Bearing> {
    let entry = |id| ItemRef { id: ItemId(id), kind: ItemKind::Entry, ..ItemRef::default() };
    let (old, new) = (said(&entry(1), old), said(&entry(2), new));
    judge(&old, &new, [&old.owner, &new.owner])
}

fn assert_all(expected: Option<Relation>, pairs: &[(&str, &str)]) {
    let wrong = Vec::from_iter(pairs.iter().filter(|(old, new)| relation(old, new) != expected));
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn the_same_subject_with_another_value_is_overturned() {
    assert_all(
        Some(Relation::Overturns(Stake::Value)),
        &[
            ("Backups are kept for 30 days.", "Correction: backups are kept for 7 days."),
            ("Backups are kept for 30 days.", "Backups are now kept just 7 days, says support."),
            ("Harbor 2 runs on BSD.", "Harbor 2 no longer runs on BSD."),
            ("The launch is on March 3.", "The launch has been postponed to April 7."),
            ("Harbor is based in Leeds.", "Harbor is now based in Porto."),
            ("Harbor will open a plant in Graz.", "Harbor has scrapped its Graz factory."),
            ("发布会定于3月5日举行。", "发布会推迟到4月10日举行。"),
            ("备份保留 30 天。", "备份保留期调整为 7 天。"),
        ],
    );
}

#[test]
fn a_subject_may_come_from_the_heading() {
    assert_all(
        Some(Relation::Overturns(Stake::Value)),
        &[
            ("Harbor › A seat costs $20.", "Call notes › A Harbor seat costs $35."),
            ("Harbor › The Pro plan costs $20.", "Call › Harbor raised the Pro plan to $35."),
            ("Harbor › Pro › Price: $20", "The Harbor Pro plan price is now $35."),
            ("Harbor › It runs on BSD.", "Harbor no longer runs on BSD."),
            ("港湾 › 专业版 › 价格: 200元", "港湾专业版涨价到350元。"),
        ],
    );
}

#[test]
fn less_than_good_evidence_makes_a_conflict() {
    assert_all(
        Some(Relation::Conflicts),
        &[
            ("Harbor costs $20 a month.", "Harbor reportedly costs $35 a month."),
            ("The Okafor trial enrolled 400 patients.", "The Okafor trial enrolled 300 patients."),
            ("Harbor › Backups are kept for 30 days.", "Backups are kept for 7 days."),
            ("2031-12-20 › A desk seat costs $35.", "2029-01-05 › A desk seat costs $20."),
        ],
    );
}

#[test]
fn another_subject_scope_or_stance_is_nothing() {
    assert_all(
        None,
        &[
            (
                "Small shops can open but cafes must wait.",
                "Small shops can open and staff can't wait.",
            ),
            ("The Oslo site has two racks.", "The Lima site has six racks."),
            ("Harbor 2 needs 4 GB of disk space.", "Harbor 3 needs 8 GB of disk space."),
            ("Acme › A seat costs $20.", "Globex › A seat costs $35."),
            ("A desk seat costs $20.", "A student desk seat costs $9."),
            ("A desk seat costs $20.", "In Norway, a desk seat costs $35."),
            ("In 2030 a desk seat costs $20.", "In 2031 a desk seat costs $35."),
            ("The weekly sync call lasted 30 minutes.", "The weekly sync call lasted 45 minutes."),
            ("本周完成了12个工单。", "本周完成了15个工单。"),
            ("A desk seat costs $20.", "Does a desk seat cost $35?"),
            ("A desk seat costs $20.", "If a desk seat costs $35, we leave."),
            ("Harbor runs on BSD.", "Harbor no longer runs on Solaris."),
            ("Harbor runs on BSD.", "Harbor now runs on Solaris."),
            ("Harbor ships on 3 May.", "Harbor ships in May."),
            ("Harbor ships on 3 May.", "Harbor has not been delayed."),
            ("Price: $20", "Price: $35"),
        ],
    );
}

#[test]
fn an_entry_on_another_story_is_neither_a_reversal_nor_for_a_model() {
    for (old, new) in [
        (
            "Storm: Pets adrift › Many farmers moved sheep onto higher ground during the floods.",
            "Storm: Fairs hit › Many concerts were cancelled during the floods.",
        ),
        ("Storm: 'My employer bent the overtime rules'", "Workers not eligible for overtime"),
        ("Storm: Boat club builds flood wall", "Storm: Boat club moves had 'dire results'"),
        (
            "Selwick win › Selwick Town mark the jubilee of Ines Duarte with a win over Kelby.",
            "Okoro shines › Selwick Town thank Ravi Okoro for a double against Marlow.",
        ),
        (
            "Storm: Bridge shut › Three things to know about the storm this evening.",
            "Storm: Ferries dropped › Three things to know about the storm this morning.",
        ),
    ] {
        let bearing = between_entries(old, new);
        assert!(bearing.is_none_or(|it| it.relation().is_none() && !it.is_for_a_model), "{new}");
    }
}

#[test]
fn an_entry_on_the_same_story_needs_no_name() {
    for (old, new) in [
        ("Budget: Night bus will run to the airport", "Budget: Night bus to the airport scrapped"),
        (
            "Bypass agreed › Ministers will fund the four-mile bypass, with work starting in spring.",
            "Ministers scrap bypass",
        ),
    ] {
        let relation = between_entries(old, new).and_then(|it| it.relation());
        assert_eq!(relation, Some(Relation::Overturns(Stake::Value)), "{new}");
    }
}
