//! A brief's title: its top finding as subject and change, and as many like it as fit.

use std::collections::HashSet;

use super::excerpt::width;
use super::phrase::{self, Phrase, WIDTH, member_name};
use super::{Outline, Row, SectionKind};
use crate::text::{Date, clip, tokens};

/// A row that ranks this much below the first is not named in one breath with it.
const RANK_GAP: f32 = 1.0;

impl Outline {
    pub(crate) fn title(&self) -> String {
        let rows = self.sections.iter().flat_map(|section| &section.rows);
        // Neither a question of the model's own nor a loose answer pushes a finding aside.
        if let Some(first) = self.answers.first()
            && rows.into_iter().all(|row| (row.level, first.is_loose) <= (first.level, false))
        {
            let findings: usize = self.sections.iter().map(|section| section.total).sum();
            return with_count(&first.title, findings.max(self.answers.len()) - 1);
        }
        let Some(section) = self.sections.first().filter(|it| !it.rows.is_empty()) else {
            return t!("Nothing to tell").into();
        };
        let top = section.rows[0].level;
        let rows = Vec::from_iter(section.rows.iter().take_while(|row| row.level == top));
        let (title, named) = by_name(&rows).unwrap_or_else(|| by_phrase(&rows));
        let others = self.sections.iter().map(|section| section.total).sum::<usize>() - named;
        with_count(&title, others)
    }
}

fn with_count(title: &str, others: usize) -> String {
    let more = if others > 0 { format!(" (+{others})") } else { String::new() };
    clip(title, WIDTH * 2) + &more
}

impl Row {
    /// The title that it would have alone.
    pub(crate) fn title(&self) -> String {
        clip(&Phrase::of(self).to_string(), WIDTH * 2)
    }
}

/// "Brainfish, Pendo added to Sub-processors" and how many it names, if that is several.
fn by_name(rows: &[&Row]) -> Option<(String, usize)> {
    let (kind, lead) = rows[0].lead();
    member_name(rows[0])?;
    let close = rows.iter().take_while(|row| lead.rank - row.lead().1.rank < RANK_GAP);
    let (named, mut seen) =
        (close.filter_map(|row| Some((member_name(row)?, *row))), HashSet::new());
    let members = Vec::from_iter(named.filter(|(name, _)| seen.insert(*name)));
    let in_one_list = |count: usize| {
        members[..count].iter().all(|(_, row)| row.lead().1.cited.context == lead.cited.context)
    };
    let tell = |names: &[String]| {
        let list = names.join(t!(", "));
        let title = match kind {
            SectionKind::Withdrawn => t!("{} are no longer listed", list),
            _ if in_one_list(names.len()) => phrase::added(&list, lead, 0),
            _ => t!("{headline} added", list),
        };
        (names.len() > 1 && width(&title) <= WIDTH).then_some((title, names.len()))
    };
    let members = members.iter().take(WIDTH / 3);
    let with_figure = |(name, row): &(&str, &Row)| {
        let figure = phrase::details(row).into_iter().next()?;
        (kind == SectionKind::New && figure.contains(char::is_numeric))
            .then(|| t!("{} ({})", name, figure))
    };
    let detailed = Vec::from_iter(members.clone().map_while(with_figure));
    let names = Vec::from_iter(members.map(|(name, _)| (*name).to_owned()));
    let most_of =
        |names: &[String]| (2..=names.len()).rev().find_map(|count| tell(&names[..count]));
    // A date is the news, and no further name is worth more.
    if detailed.first().is_some_and(|first| has_date(first)) {
        return most_of(&detailed);
    }
    tell(&detailed).filter(|_| detailed.len() == names.len()).or_else(|| most_of(&names))
}

fn has_date(text: &str) -> bool {
    Date::all_in(&tokens(text)).iter().any(|date| date.month.is_some())
}

/// The first row's phrase with the next ones that fit, and how many those are in all.
fn by_phrase(rows: &[&Row]) -> (String, usize) {
    let first = Phrase::of(rows[0]);
    let (mut title, mut subject, mut named) = (first.to_string(), first.subject, 1);
    for next in rows[1..].iter().map(|row| Phrase::of(row)) {
        let longer = match next.subject == subject {
            true => format!("{title}{}{}", t!("; "), next.change),
            false => format!("{title}{}{next}", t!("; ")),
        };
        if width(&longer) > WIDTH || title.ends_with(&next.to_string()) {
            break;
        }
        (title, subject, named) = (longer, next.subject, named + 1);
    }
    (title, named)
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use crate::domain::{Brief, Finding};
    use crate::text::{Field, in_context};

    /// From "context › statement". A field is a table's cell.
    fn cited(text: &str) -> Value {
        let (context, statement) = text.rsplit_once(" › ").unwrap_or(("", text));
        let field = Field::read(statement, statement);
        let quote = if field.is_some() { "| a row |" } else { statement };
        json!({
            "claim": 1, "item": "a.md", "text": in_context(context, statement), "quote": quote,
            "context": context, "statement": statement, "field": field, "region": "content",
        })
    }

    /// "Name — cell · cell" is a whole row.
    fn finding(was: &str, now: &str) -> Finding {
        let mut json = cited(now);
        json["history"] = json!([]);
        (json["level"], json["analyst"]) = ("major".into(), "rules".into());
        json["reason"] = json!({"code": "asked"});
        json["was"] = if was.is_empty() { Value::Null } else { cited(was) };
        let mut finding: Finding = serde_json::from_value(json).expect("it is a finding");
        if let Some((name, cells)) = finding.cited.statement.split_once(" — ") {
            finding.row = Some(name.into());
            finding.parts = cells.split(" · ").map(str::to_owned).collect();
        }
        finding
    }

    fn title(changes: &[(&str, &str)]) -> String {
        let mut brief = Brief::default();
        for &change in changes {
            match change {
                ("", now) => brief.new.push(finding("", now)),
                (was, "") => brief.withdrawn.push(finding("", was)),
                (was, now) => brief.corrected.push(finding(was, now)),
            }
        }
        brief.outline().title()
    }

    #[test]
    fn a_title_is_a_subject_and_its_change() {
        for (was, now, expected) in [
            (
                "Runtimes › Python 3.10 › End of support: June 30, 2027",
                "Runtimes › Python 3.10 › End of support: January 31, 2027",
                "Python 3.10: End of support June 30, 2027 → January 31, 2027",
            ),
            (
                "Disks › Pricing › $0.12 per GB per month.",
                "Disks › Pricing › $0.13 per GB per month.",
                "Disks: $0.12 → $0.13 per GB per month",
            ),
            ("Wren › rates null › input: 2", "Wren › rates null › input: 3", "Wren: input 2 → 3"),
            ("Go › release 2 › eol: no", "Go › release 2 › eol: yes", "Go release 2: eol no → yes"),
            (
                "Terms › 4. Fees › In cases where voluntary tips were not enabled, the operator of the platform may apply a service fee charged to the host (see below).",
                "Terms › 4. Fees › In cases where voluntary tips are not enabled, the operator of the platform may apply a fundraising fee of 6% charged to the host.",
                "Fees: …of the platform may apply a fundraising fee of 6% charged to the host",
            ),
            (
                "Every account in each of the nine regions gets logs, metrics and a dashboard.",
                "Every account in each of the nine regions gets logs and a dashboard.",
                "“metrics” taken out of “Every account in each of the nine regions gets…”",
            ),
            (
                "除法律法规另有规定或者双方另有书面约定外，无论本协议因何种原因终止，我们都会继续保留你的数据 90 天。",
                "除法律法规另有规定或者双方另有书面约定外，无论本协议因何种原因终止，我们都会继续保留你的数据 7 天。",
                "…无论本协议因何种原因终止，我们都会继续保留你的数据 90 → 7 天",
            ),
            ("机房在上海。", "机房在上饶。", "机房在上海 → 机房在上饶"),
            (
                "支持于2027年6月30日结束。",
                "支持于2027年1月30日结束。",
                "支持于2027年6月30日 → 2027年1月30日结束",
            ),
            (
                "Supported › Java 8 — id: j8",
                "Retired › Java 8 — id: j8",
                "Java 8: Supported → Retired",
            ),
            ("", "Heron 3 — input: 6 · output: 24", "Heron 3 added: input 6, output 24"),
            ("", "Partners › Quill — Place: Canada", "Quill added to Partners: Canada"),
            ("Maps › Mapwell — Free for 2,000 lookups.", "", "Mapwell is no longer listed"),
            ("Backups › They run nightly.", "", "Withdrawn from Backups: They run nightly"),
        ] {
            assert_eq!(title(&[(was, now)]), expected);
        }
    }

    #[test]
    fn like_findings_are_named_as_far_as_they_fit_and_the_rest_are_counted() {
        let rows = [("", "Partners › Quill — Place: Peru"), ("", "Partners › Fern — Place: Mali")];
        assert_eq!(title(&rows), "Quill, Fern added to Partners");
        let dated = [("", "Go 1 — End: 3 May 2031"), ("", "Go 2 — System: Linux")];
        assert_eq!(title(&dated), "Go 1 added: End 3 May 2031; Go 2 added: Linux");
        let prices =
            [("Wren › in: 2", "Wren › in: 3"), ("Wren › out: 8", "Wren › out: 9"), rows[0]];
        assert_eq!(title(&prices), "Wren: in 2 → 3; out 8 → 9 (+1)");
    }

    #[test]
    fn no_text_makes_a_title_long() {
        for text in ["x".repeat(900), "长".repeat(900), "1, ".repeat(900), "…".into()] {
            for change in [("", text.as_str()), (&text, "Gone."), ("Here.", &text), (&text, "")] {
                assert!(super::width(&title(&[change])) <= 110, "{change:?}");
            }
        }
    }
}
