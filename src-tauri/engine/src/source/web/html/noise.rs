//! Text that is sure to move by itself, from its shape and its setting alone. What only may is left
//! in the content, and is judged by how it changes.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::text::{LEXICON, Margin, Region};

/// A line of this many bytes is no byline, nor is a sentence of half as many.
const BYLINE_LIMIT: usize = 80;

struct Patterns {
    made: Regex,
    ages: Regex,
    /// What shows a line to be a byline.
    bylines: Regex,
    counts_in_bylines: Regex,
    labelled_counts: Regex,
}

static PATTERNS: LazyLock<Patterns> = LazyLock::new(|| {
    let (noise, clocks) = (&LEXICON.noise, &LEXICON.noise.clocks);
    let (posted, day, age) = (&clocks.posted, &clocks.recent_days, &clocks.ages);
    Patterns {
        made: noise.regex(&clocks.made),
        ages: noise.regex(format!("(?<lead>{posted} ?){day}|{age}")),
        bylines: noise.regex(format!("{posted}|{age}")),
        counts_in_bylines: noise.regex(&noise.counters.in_bylines),
        labelled_counts: noise.regex(&noise.counters.labelled),
    }
});

/// `text` with "…" for what the user ignores, and for the ages, clocks and counters of a byline.
/// Empty if nothing else is left. Each piece that is taken out goes to `margins`, with the rest of
/// the line as its place.
pub fn without(text: &str, ignored: &[Regex], margins: &mut Vec<Margin>) -> String {
    let (mut left, mut pieces) = (text.to_owned(), Vec::new());
    for (region, pattern) in ignored.iter().map(|it| (Region::Ignored, it)).chain(noise_of(text)) {
        let blank = |found: &Captures| {
            let lead = found.name("lead").filter(|_| region == Region::Clock);
            let (lead, rest) = found[0].split_at(lead.map_or(0, |it| it.len()));
            let piece = if region == Region::Ignored { rest } else { rest.trim_end() };
            if piece.is_empty() {
                return String::new();
            }
            pieces.push((region, piece.to_owned()));
            format!("{lead}…{}", &rest[piece.len()..])
        };
        left = pattern.replace_all(&left, blank).into_owned();
    }
    margins.extend(pieces.into_iter().map(|(region, piece)| Margin::new(region, &left, piece)));
    if left == text || left.contains(char::is_alphanumeric) { left } else { String::new() }
}

/// The patterns that find only noise in this line.
fn noise_of(line: &str) -> Vec<(Region, &'static Regex)> {
    let limit = if line.ends_with(['.', '。']) { BYLINE_LIMIT / 2 } else { BYLINE_LIMIT };
    if line.len() >= limit {
        return Vec::new();
    }
    let (patterns, noise) = (&*PATTERNS, &LEXICON.noise);
    let is_byline = patterns.bylines.is_match(line) && !noise.clocks.rules.is_match(line);
    let is_limit =
        || noise.counters.limits.is_match(line) || noise.counters.allowances.is_match(line);
    let is_count = patterns.labelled_counts.find(line).is_some_and(|it| !is_round(it.as_str()));
    let sure = [
        (Region::Clock, &patterns.made, true),
        (Region::Clock, &patterns.ages, is_byline),
        (Region::Counter, &patterns.counts_in_bylines, is_byline && !is_limit()),
        (Region::Counter, &patterns.labelled_counts, is_count && !is_limit()),
    ];
    sure.into_iter().filter_map(|(region, it, is_sure)| is_sure.then_some((region, it))).collect()
}

/// Whether a count looks like a plan's limit. A counter is seldom caught at such a figure.
fn is_round(count: &str) -> bool {
    let digits = String::from_iter(count.chars().filter(char::is_ascii_digit));
    digits.ends_with("000") || digits.ends_with("500")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_byline_loses_its_ages_and_counts_to_the_margins() {
        for (line, left, pieces) in [
            (
                "By Ana · 3 hours ago · 1,204 views",
                "By Ana · … · …",
                &["3 hours ago", "1,204 views"][..],
            ),
            ("Posted yesterday", "Posted …", &["yesterday"]),
            ("Generated at 2031-05-03 09:41:07 UTC", "", &["Generated at 2031-05-03 09:41:07 UTC"]),
            ("Updated 09:41:07: uploads fail", "…: uploads fail", &["Updated 09:41:07"]),
            ("发布于 5分钟前 阅读量：120", "发布于 … …", &["5分钟前", "阅读量：120"]),
            ("来源：本站 浏览次数：318 打印", "来源：本站 … 打印", &["浏览次数：318"]),
        ] {
            let mut margins = Vec::new();
            assert_eq!(without(line, &[], &mut margins), left);
            assert_eq!(Vec::from_iter(margins.iter().map(|it| it.text.as_str())), pieces);
        }
    }

    #[test]
    fn a_limit_a_rule_and_an_hour_stay() {
        for line in [
            "10k views",
            "250 comments",
            "Views: 10,000",
            "Bought less than 60 days ago",
            "Breakfast is served at 7:30",
            "Invoices are generated on 1 May",
            "3 days left",
            "每月浏览量：800",
            "须在出发3天前取消",
        ] {
            assert_eq!(without(line, &[], &mut Vec::new()), line);
        }
    }
}
