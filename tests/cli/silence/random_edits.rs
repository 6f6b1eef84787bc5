//! Edits random words of each kind of source. Whatever the word, the run must account for it.

use std::ops::Range;

use serde_json::Value;

use crate::support::Home;
use crate::support::site::Site;

/// `SEED` and `EDITS` in the environment make a longer or another search.
const SEED: u64 = 1;
const EDITS: u64 = 60;

const SMALL_WORDS: [&str; 8] = ["a", "the", "to", "from", "and", "or", "we", "every"];

#[test]
fn no_edit_to_a_page_is_erased() {
    on_the_web(include_str!("../../samples/page.html"), outside_tags);
}

#[test]
fn no_edit_to_a_feed_is_erased() {
    on_the_web(include_str!("../../samples/feed.xml"), outside_tags);
}

#[test]
fn no_edit_to_json_is_erased() {
    on_the_web(include_str!("../../samples/records.json"), |before| {
        before.matches('"').count() % 2 == 1
    });
}

#[test]
fn no_edit_to_a_note_is_erased() {
    let home = Home::watching(&[]);
    edit_at_random(include_str!("../../samples/note.md"), |_| true, |text| home.edit("a.md", text));
}

/// Whether a word that follows `before` is text, and no part of a tag or an entity.
fn outside_tags(before: &str) -> bool {
    before.rfind('>') > before.rfind('<') && !before.ends_with('&')
}

fn on_the_web(text: &str, is_text: fn(&str) -> bool) {
    let (home, site) = (Home::new(), Site::new());
    home.ok(&format!("watch add w {}", site.url("/s")));
    edit_at_random(text, is_text, |text| {
        site.put("/s", text);
        home.run()
    });
}

fn edit_at_random(original: &str, is_text: fn(&str) -> bool, run: impl Fn(&str) -> Value) {
    let setting = |name, usual| std::env::var(name).map_or(usual, |it| it.parse().unwrap());
    let (mut random, mut text) =
        (fastrand::Rng::with_seed(setting("SEED", SEED)), original.to_owned());
    run(&text);
    for _ in 0..setting("EDITS", EDITS) {
        let span = random
            .choice(Vec::from_iter(words(&text).filter(|it| is_text(&text[..it.start]))))
            .unwrap();
        let was = text[span.clone()].to_owned();
        let strange = format!("zq{}", String::from_iter((0..5).map(|_| random.lowercase())));
        let small = random.choice(SMALL_WORDS.map(str::to_owned)).filter(|it| *it != was);
        // What takes the word's place, and what the run must then show.
        let (now, trace) = match (random.u8(0..4), small) {
            (0, _) => (format!("{was} {strange}"), strange),
            (1, _) if text[..span.start].ends_with(' ') => (String::new(), was.clone()),
            (2, Some(small)) => (small.clone(), small),
            _ => (strange.clone(), strange),
        };
        text.replace_range(span.clone(), &now);

        let report = run(&text);
        let findings = ["new", "corrected", "withdrawn"].map(|kind| &report["brief"][kind]);
        let shown = serde_json::json!([findings, report["sources"][0]["set_aside"]]).to_string();
        let before = &text[text.floor_char_boundary(span.start.saturating_sub(60))..span.start];
        assert!(
            shown.contains(&trace),
            "“{was}” → “{now}” after “{before}” left no trace in {report}"
        );
    }
}

/// Each run of letters, and each Chinese character.
fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let starts = text.char_indices().filter(|&(at, c)| {
        c.is_alphabetic()
            && !(c.is_ascii() && text[..at].ends_with(|c: char| c.is_ascii_alphanumeric()))
    });
    starts.map(|(at, c)| match c.is_ascii() {
        true => {
            at..text[at..]
                .find(|c: char| !c.is_ascii_alphanumeric())
                .map_or(text.len(), |end| at + end)
        }
        false => at..at + c.len_utf8(),
    })
}
