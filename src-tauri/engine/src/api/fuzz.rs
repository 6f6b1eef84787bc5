//! What `make fuzz` does with an input, for each reader that Tidings has written itself. A panic is
//! a finding. The fuzzer saves it in `tests/fuzz/findings`, and the test here plays it again.

use chrono::NaiveDate;

use crate::analyst::rules::edits;
use crate::answer::dates;
use crate::base::{ClaimId, EvidenceId};
use crate::domain::{
    AnalystKind, Background, Body, Brief, Evidence, Finding, ItemRef, SourceKind, WatchSpec, Web,
    Worded,
};
use crate::ledger::Passage;
use crate::source::{kinds, opml, web};
use crate::text::{Document, ItemKind, Statement, escape_markdown, where_they_differ};
use crate::triage::{Grader, Meanings};

#[derive(Clone, Copy, Debug, strum::EnumIter, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Reader {
    Markdown,
    Html,
    Feed,
    Json,
    Date,
    Intent,
}

/// What an intent is read against.
const NOTE: &str = "# Harbor\n\nThe Pro plan costs $20 a month.\n\nThe Pro plan costs $35 a month.\n\n\
    Node.js 16 ends on 11 September 2031.\n\n备份保留 30 天。\n\n| Region | Disk |\n|-|-|\n| Osaka | 5% |";

impl Reader {
    pub fn exercise(self, input: &[u8]) {
        let text = String::from_utf8_lossy(input);
        match self {
            Self::Markdown => {
                compare(&[note(&text), note(&text[..text.floor_char_boundary(text.len() / 2)])])
            }
            Self::Html => compare(&served("page", input)),
            Self::Feed => {
                _ = opml::read(input);
                compare(&served("feed", input));
            }
            Self::Json => compare(&served("json", input)),
            Self::Date => read_dates(&text),
            Self::Intent => grade_by(&text),
        }
    }
}

fn note(text: &str) -> Document {
    Document::untitled(ItemKind::Note, text.into())
}

/// The first few documents that a source of this kind finds in `bytes`.
fn served(kind: &'static str, bytes: &[u8]) -> Vec<Document> {
    let web = Web { url: "https://news.example/".into(), ..Web::default() };
    let url = web.url.parse().expect("the address is valid");
    let kind = kinds::named(&SourceKind::named(kind)).expect("the kind is known");
    let reading = web::read(kind, &web, &Body { url, content_type: None, bytes: bytes.into() });
    let items = reading.into_iter().flat_map(|it| it.listing.items);
    items.filter_map(|item| item.document).take(3).collect()
}

/// Takes the documents for versions of one item.
fn compare(documents: &[Document]) {
    let mut earlier: Vec<Statement> = Vec::new();
    for document in documents {
        let statements = document.statements();
        assert_eq!(edits(&statements, &statements, false), []);
        for edit in edits(&earlier, &statements, false) {
            if let [Some(old), Some(new)] = edit.sides() {
                where_they_differ(&old.text, &new.text, 40);
            }
        }
        for statement in &statements {
            let quote = statement.quote();
            assert!(document.text.contains(quote) || document.title.contains(quote));
            escape_markdown(quote);
            Worded::new(&ItemRef::default(), statement);
        }
        statements.last().map(|last| Passage::find(document, last.key(), None));
        earlier = statements;
    }
}

fn evidence(statement: &Statement) -> Evidence {
    Evidence {
        id: EvidenceId(1),
        claim: ClaimId(1),
        item: ItemRef::default(),
        key: statement.key(),
        locus: None,
        context: statement.context(),
        text: statement.text.clone(),
        quote: statement.quote().into(),
        field: statement.field.clone(),
        region: statement.region,
    }
}

/// As dates in prose, and as a feed's.
fn read_dates(text: &str) {
    let seen = NaiveDate::from_ymd_opt(2028, 2, 29).expect("it is a leap year");
    let statements = note(text).statements();
    for (at, statement) in statements.iter().enumerate() {
        let next = statements.get(at + 1).map(|it| it.text.as_str());
        let (evidence, published) = (&evidence(statement), next.and(seen.pred_opt()));
        dates::Statement { evidence, next, seen, published }.read();
    }
    let item = format!("<title>a</title><pubDate>{}</pubDate>", quick_xml::escape::escape(text));
    served("feed", format!("<rss><channel><item>{item}</item></channel></rss>").as_bytes());
}

fn grade_by(intent: &str) {
    let sample = Vec::from_iter(note(NOTE).statements().iter().map(|it| evidence(it).cite()));
    let corrected = sample
        .iter()
        .zip(&sample[1..])
        .map(|(was, now)| Finding { was: Some(was.clone()), ..Finding::of(now.clone()) });
    let new = sample.iter().cloned().map(Finding::of).collect();
    let mut brief = Brief { corrected: corrected.collect(), new, ..Brief::default() };
    let watch = WatchSpec { intent: intent.into(), ..WatchSpec::named("w") };
    let grader = Grader::new(&watch, &Background { sample, related: Vec::new() });
    grader.grade(&mut brief, AnalystKind::Rules, &Meanings::new());
}

#[cfg(test)]
mod tests {
    use strum::IntoEnumIterator;

    use super::*;

    #[test]
    fn no_reader_panics_on_a_sample_or_on_what_the_fuzzer_has_found() {
        let tests = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests");
        let folders =
            ["samples", "fuzz/findings"].map(|it| std::fs::read_dir(format!("{tests}/{it}")));
        let files =
            Vec::from_iter(folders.into_iter().flatten().flatten().map(|it| it.unwrap().path()));
        assert!(!files.is_empty());
        for (file, reader) in files.iter().flat_map(|it| Reader::iter().map(move |by| (it, by))) {
            let input = std::fs::read(file).unwrap();
            let outcome = std::panic::catch_unwind(|| reader.exercise(&input));
            assert!(outcome.is_ok(), "{reader:?} on {}", file.display());
        }
    }
}
