//! Mutates sample files and feeds them to every reader, looking for panics and for slow inputs.
//! It runs only when asked: `make fuzz CORPUS=DIR`.

use std::time::{Duration, Instant};

use fastrand::Rng;

use crate::analyst::rules::edits;
use crate::domain::{Body, ItemRef, Web, Worded};
use crate::ledger::Passage;
use crate::source::{kinds, opml, web};
use crate::text::{Document, ItemKind, escape_markdown, where_they_differ};

const SAMPLE_SIZE: usize = 3000;
const SLOW: Duration = Duration::from_secs(5);

const SPLICES: &str = "\n¦\r\n¦\n\n¦---\n¦```json\n¦```yaml\n¦|¦|-|-|\n¦# ¦- [x] ¦> ¦~~¦[[¦](¦: ¦&a ¦*a¦{¦]¦\"¦\\u¦<table><tr><td rowspan=99 colspan=99>¦</p>¦<![CDATA[¦&#x¦\0¦\u{feff}¦\u{301}¦İ¦ß¦ﬃ¦😀¦。¦ › ¦万亿¦十¦零点¦年¦月¦99999999999999999999¦.5¦-¦1e999¦ billion¦twenty-¦Dr. ¦2031-13-45";

fn mutated(random: &mut Rng, text: &str) -> String {
    let mut text = text.to_owned();
    for _ in 0..random.usize(1..6) {
        let from = text.floor_char_boundary(random.usize(..=text.len()));
        let to = text.floor_char_boundary(from + random.usize(..40));
        let splice = random.choice(Vec::from_iter(SPLICES.split('¦'))).unwrap();
        let put = match random.u8(..8) {
            0 => String::new(),
            1 => text[from..to].repeat(random.usize(2..30)),
            2 => splice.repeat(random.usize(..300)),
            3 => random.char(..).into(),
            _ => format!("{splice}{}", &text[from..to]),
        };
        text.replace_range(from..to, &put);
    }
    text
}

fn documents(text: &str) -> Vec<Document> {
    let web = Web { url: "https://news.example/".into(), ..Web::default() };
    let body = Body { url: web.url.parse().unwrap(), content_type: None, bytes: text.into() };
    _ = opml::read(&body.bytes);
    let kinds = kinds::all().flat_map(|about| kinds::named(&about.kind()));
    let items = kinds.flat_map(|kind| web::read(kind, &web, &body)).flat_map(|it| it.listing.items);
    let note = Document::untitled(ItemKind::Note, text.into());
    [note].into_iter().chain(items.filter_map(|item| item.document).take(3)).collect()
}

fn exercise(old: &str, new: &str) {
    _ = (escape_markdown(new), where_they_differ(old, new, 40));
    for (old, new) in documents(old).iter().zip(&documents(new)) {
        let statements = new.statements();
        edits(&old.statements(), &statements, false);
        assert_eq!(edits(&statements, &statements, false), []);
        for statement in &statements {
            assert!(new.text.contains(statement.quote()) || new.title.contains(statement.quote()));
            Worded::new(&ItemRef::default(), statement);
        }
        statements.last().map(|last| Passage::find(new, last.key(), None));
    }
}

#[test]
#[ignore = "it runs for minutes"]
fn no_text_makes_a_reader_panic_or_stall() {
    let setting = |name| std::env::var(name).expect(name);
    let files = walkdir::WalkDir::new(setting("CORPUS")).into_iter().flatten();
    let samples = Vec::from_iter(files.flat_map(|file| std::fs::read_to_string(file.path())));
    let end = Instant::now() + humantime::parse_duration(&setting("FOR")).unwrap();
    let (mut random, mut tried, mut faults) = (Rng::new(), 0, Vec::new());
    while Instant::now() < end && faults.len() < 10 {
        let sample = random.choice(&samples).unwrap();
        let from = if sample.len() > SAMPLE_SIZE * 3 { random.usize(..sample.len()) } else { 0 };
        let sample = &sample[sample.floor_char_boundary(from)..];
        let old =
            &sample[..sample.floor_char_boundary(SAMPLE_SIZE * if from == 0 { 3 } else { 1 })];
        let (new, started) = (mutated(&mut random, old), Instant::now());
        if std::panic::catch_unwind(|| exercise(old, &new)).is_err() || started.elapsed() > SLOW {
            faults.push(std::env::temp_dir().join(format!("tidings-fault-{tried}.txt")));
            std::fs::write(faults.last().unwrap(), new).unwrap();
        }
        tried += 1;
    }
    println!("{tried} inputs");
    assert!(faults.is_empty(), "{faults:?}");
}
