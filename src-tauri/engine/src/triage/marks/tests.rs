use super::*;
use crate::base::{ClaimId, Time};
use crate::domain::{Background, Cited, Finding, Level, SectionKind};
use crate::text::{Field, Region, in_context};

/// Reads "context | statement". The statement is "old => new", "+ added", "- removed", or "++ row".
fn finding(line: &str) -> (SectionKind, Finding) {
    let (context, change) = line.split_once(" | ").unwrap();
    let cite = |statement: &str| Cited {
        claim: ClaimId(1),
        item: "a.md".into(),
        link: None,
        at: None,
        text: in_context(context, statement),
        quote: statement.into(),
        context: context.into(),
        statement: statement.into(),
        field: Field::read(statement, statement),
        region: Region::Content,
    };
    if let Some((old, new)) = change.split_once(" => ") {
        return (
            SectionKind::Corrected,
            Finding { was: Some(cite(old)), ..Finding::of(cite(new)) },
        );
    }
    let (sign, statement) = change.split_once(' ').unwrap();
    let kind = if sign == "-" { SectionKind::Withdrawn } else { SectionKind::New };
    (
        kind,
        Finding { row: (sign == "++").then(|| statement.into()), ..Finding::of(cite(statement)) },
    )
}

/// The level that `marks` give the finding, if they move it.
fn level(intent: &str, marks: &[(Importance, &str)], line: &str) -> Option<Level> {
    let marks = Vec::from_iter(marks.iter().map(|&(importance, line)| {
        let (kind, finding) = finding(line);
        Mark { importance, since: Time::default(), kind, finding }
    }));
    let ((kind, own), mut brief) = (finding(line), Brief::default());
    let said = marks.iter().map(|it| &it.finding).chain([&own]).map(|it| it.cited.clone());
    let intent = Intent::new(intent, &Background { sample: said.collect(), related: Vec::new() });
    match kind {
        SectionKind::Corrected => brief.corrected.push(own),
        SectionKind::Withdrawn => brief.withdrawn.push(own),
        _ => brief.new.push(own),
    }
    heed(&marks, &intent, &mut brief);
    brief.findings().find(|it| it.reason != Reason::News).map(|it| it.level)
}

const INTERNS: &str = "Plans | We have 5 interns. => We have 6 interns.";
const SDK: &str = "Runtimes › Ruby | SDK: 3.0.1 => SDK: 3.1.0";

#[test]
fn a_dismissal_reaches_what_is_like_it_and_no_further() {
    let (row, status) =
        ("Regions | ++ Oslo — Zones: 2", "Models › Ash | Status: beta => Status: deprecated");
    let upload = "Limits › Upload | Quota: 50 MB zipped => Quota: 50 MB zipped, of which 512 KB may be in any one file";
    let clause = "Terms | We keep backup logs for 30 days. => We store backup logs for 30 days.";
    let room = "Office | The design team meets in room 4. => The design team meets in room 5.";
    for (marked, later, is_reached) in [
        (INTERNS, "Plans | We have 6 interns. => We have 4 interns.", true),
        (INTERNS, "Plans | - We have 6 interns.", true),
        (INTERNS, "Plans | A seat costs $20. => A seat costs $35.", false),
        (INTERNS, "Plans | + The service shuts down in May.", false),
        (INTERNS, "Plans | We have 5 regions. => We have 6 regions.", false),
        (
            "计划 | 团队有5名实习生。 => 团队有6名实习生。",
            "计划 | 团队有6名实习生。 => 团队有8名实习生。",
            true,
        ),
        (
            "计划 | 团队有5名实习生。 => 团队有6名实习生。",
            "计划 | 每个席位20元。 => 每个席位35元。",
            false,
        ),
        (SDK, "Runtimes › Python | SDK: 1.9.2 => SDK: 1.12.0", true),
        (SDK, "Runtimes › Ruby | Memory: 128 => Memory: 256", false),
        (SDK, "Runtimes › Python | - SDK: 1.9.2", false),
        (
            "Plans › Interns | Value: 5 => Value: 6",
            "Plans › Seat | Value: $20 => Value: $35",
            false,
        ),
        (
            "Plans › Pro | Price: $20 => Price: $25",
            "Plans › Team | Price: $40 => Price: $30",
            false,
        ),
        (upload, "Limits › Storage | Quota: 512 MB => Quota: 512 MB to 10 GB", false),
        (row, "Regions | ++ Lima — Zones: 3", true),
        (row, "Plans | ++ Team — Seats: 3", false),
        (row, "Regions | ++ Lima — Status: deprecated", false),
        (row, "Regions | + Each region now has its own quota.", false),
        ("Processors | + Acme Hosting", "Processors | + Globex", true),
        ("Processors | + Acme Hosting", "Processors | - Globex", false),
        (room, "Plans | The sales team meets in room 2. => The sales team meets in room 9.", true),
        (room, "Office | + The sales team meets in room 2.", false),
        (
            clause,
            "Terms | We store backup logs for 30 days. => We store backup logs for 90 days.",
            false,
        ),
        ("Models › Ash | Status: beta => Status: stable", status, false),
        ("Models › Elm | Status: beta => Status: deprecated", status, true),
    ] {
        let level = level("", &[(Importance::Unimportant, marked)], later);
        assert_eq!(level, is_reached.then_some(Level::Minor), "{marked} / {later}");
    }
}

#[test]
fn a_mark_keeps_to_the_subjects_that_the_intent_names() {
    use Importance::*;
    let (python, java) = (
        "Runtimes › Python | SDK: 1.9.2 => SDK: 1.12.0",
        "Runtimes › Java | SDK: 2.0.1 => SDK: 2.1.0",
    );
    for (intent, importance, later, expected) in [
        ("", Important, java, Some(Level::Major)),
        ("", Important, "Runtimes › Ruby | SDK: 3.1.0 => SDK: bundled 3.1.0", None),
        ("We use Ruby and Python", Important, python, Some(Level::Major)),
        ("We use Ruby and Python", Important, java, None),
        ("We use Ruby and Python", Unimportant, python, Some(Level::Minor)),
        ("We use Python", Unimportant, python, None),
        ("We use Python", Unimportant, java, Some(Level::Minor)),
    ] {
        assert_eq!(level(intent, &[(importance, SDK)], later), expected, "{intent} / {later}");
    }
}

#[test]
fn the_closer_mark_wins_and_then_the_newer() {
    use Importance::*;
    let marks = [(Important, SDK), (Unimportant, "Runtimes › Go | SDK: 1.0.1 => SDK: 1.2.0")];
    assert_eq!(level("", &marks, "Runtimes › Ruby | SDK: 3.1.0 => SDK: 3.2.0"), Some(Level::Major));
    assert_eq!(level("", &marks, "Runtimes › Java | SDK: 2.0.1 => SDK: 2.1.0"), Some(Level::Minor));

    let marks = [
        (Important, "Pro | Price: $30 => Price: $20"),
        (Unimportant, "Pro | Price: $20 => Price: $25"),
    ];
    assert_eq!(level("", &marks, "Pro | Price: $25 => Price: $15"), Some(Level::Major));
    assert_eq!(level("", &marks, "Pro | Price: $25 => Price: $40"), Some(Level::Minor));
}
