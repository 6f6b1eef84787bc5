//! Running heads, running feet and page numbers: the lines at a page's edges that are not its text.

use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

use regex::Regex;

use super::glyphs::Page;
use super::span::{Pitch, Span, body_size};
use crate::source::readers::writer::Writer;
use crate::text::{LEXICON, Region};

/// How much of a page's height they keep to, at either edge, and how many lines they have at most.
const BAND: f64 = 0.2;
const LINES: usize = 3;

/// What a line has in place of its page's number.
const NUMBER: &str = "#";

/// A line at the edge of a page.
struct Candidate {
    page: usize,
    /// Its places among the page's spans.
    spans: Vec<usize>,
    /// Its text, and for each number in it, its text with that number counted from the page's own.
    forms: Vec<(String, i64)>,
}

/// Moves them from the pages to the margins, where each is kept once.
pub fn set_aside(pages: &mut [Page], writer: &mut Writer) {
    let spans = || pages.iter().flat_map(|it| &it.spans);
    let (size, pitch) = (body_size(spans()), Pitch::of(spans()));
    let mut taken = vec![BTreeSet::<usize>::new(); pages.len()];
    for (is_head, region, place) in
        [(true, Region::Navigation, "running head"), (false, Region::Footer, "running foot")]
    {
        let found =
            pages.iter().enumerate().flat_map(|(at, it)| candidates(it, at, is_head, size, pitch));
        let found = Vec::from_iter(found);
        let mut counts = HashMap::<_, usize>::new();
        found.iter().flat_map(|it| &it.forms).for_each(|it| *counts.entry(it).or_default() += 1);
        let mut texts = BTreeSet::new();
        for Candidate { page, spans, forms } in &found {
            let runs = |form: &&(String, i64)| counts[form] > 1 || is_a_page_number(form);
            if let Some((text, _)) = forms.iter().filter(runs).max_by_key(|it| counts[it]) {
                taken[*page].extend(spans);
                texts.insert(text);
            }
        }
        texts.into_iter().for_each(|text| writer.margin(region, place, text));
    }
    for (page, taken) in pages.iter_mut().zip(taken) {
        let mut places = 0_usize..;
        page.spans.retain(|_| places.next().is_some_and(|at| !taken.contains(&at)));
    }
}

/// It is one even on a document's only page.
fn is_a_page_number((text, offset): &(String, i64)) -> bool {
    *offset == 0 && LEXICON.layout.page_numbers.is_match(&text.to_lowercase())
}

/// The outermost lines at one edge that stand apart from the rest, and are no larger.
fn candidates(page: &Page, at: usize, is_head: bool, size: f64, pitch: Pitch) -> Vec<Candidate> {
    let depth =
        |it: &Span| if is_head { it.baseline - page.area.y0 } else { page.area.y1 - it.top() };
    let mut spans = Vec::from_iter(page.spans.iter().enumerate());
    spans.sort_by(|(_, a), (_, b)| depth(a).total_cmp(&depth(b)));
    let lines = Vec::from_iter(spans.chunk_by(|(_, a), (_, b)| a.is_level_with(b)).take(LINES + 1));
    let may_run = |line: &&&[(usize, &Span)]| {
        line.iter().all(|(_, it)| depth(it) < BAND * page.area.height() && it.size < size * 1.1)
    };
    let stands_apart = |&count: &usize| {
        let (outer, inner) = (lines[count - 1], lines.get(count).copied().unwrap_or_default());
        let touch =
            |a: &Span, b: &Span| a.has_the_size_of(b) && (pitch.joins(a, b) || pitch.joins(b, a));
        // Rows of a table are further apart than lines, and their head may be on every page.
        let are_rows =
            outer.len() > 1 && inner.len() == outer.len() && outer[0].1.has_the_size_of(inner[0].1);
        !are_rows && !outer.iter().any(|(_, a)| inner.iter().any(|(_, b)| touch(a, b)))
    };
    let within = lines.iter().take(LINES).take_while(may_run).count();
    let count = (1..=within).rfind(stands_apart).unwrap_or(0);
    let candidate = |line: &&[(usize, &Span)]| {
        let mut line = line.to_vec();
        line.sort_by(|(_, a), (_, b)| a.left.total_cmp(&b.left));
        let text = Vec::from_iter(line.iter().map(|(_, it)| it.text.as_str())).join(" ");
        Candidate {
            page: at,
            spans: line.iter().map(|it| it.0).collect(),
            forms: forms(text, at + 1),
        }
    };
    lines[..count].iter().map(candidate).collect()
}

fn forms(text: String, page: usize) -> Vec<(String, i64)> {
    static DIGITS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("[0-9]+").expect("the pattern is valid"));
    let counted = DIGITS.find_iter(&text).take(8).filter_map(|it| {
        let offset = it.as_str().parse::<i64>().ok()? - page as i64;
        Some((format!("{}{NUMBER}{}", &text[..it.start()], &text[it.end()..]), offset))
    });
    let mut forms = Vec::from_iter(counted);
    forms.push((text, 0));
    forms
}
