//! Reads an intent into its names and the things that it asks for or rules out.

use super::ask::{Ask, Kind};
use super::condition::Condition;
use super::name::Name;
use crate::text::{Class, LEXICON, Pattern, is_cjk, sentences, terms, tokens};

/// A sentence longer than this, in characters, is quoted only in the part that matched.
const QUOTED_WHOLE: usize = 70;

#[derive(Default)]
pub struct Parsed {
    pub names: Vec<Name>,
    /// Each is enough.
    pub wanted: Vec<Ask>,
    pub declined: Vec<(Ask, Vec<Name>)>,
    /// What the user says of themselves, as in "We rent graphics cards there."
    pub situation: Ask,
}

pub fn parse(intent: &str) -> Parsed {
    let (words, mut parsed, mut facts) = (&LEXICON.intents, Parsed::default(), Vec::new());
    for sentence in intent.lines().flat_map(parts) {
        let cut = words.declining.spans(&sentence.to_ascii_lowercase()).next();
        let (wanted, declined) = sentence.split_at(cut.map_or(sentence.len(), |it| it.start));
        for ask in asks(declined).0 {
            let names = asks(&format!(" {}", ask.fragment)).1;
            parsed.declined.push((ask, names));
        }
        let (asks, names) = asks(wanted);
        parsed.names.extend(names);
        let lower = wanted.to_ascii_lowercase();
        match words.own_affair.is_match(&lower) && !words.wish.is_match(&lower) {
            true => facts.extend(asks),
            false => parsed.wanted.extend(asks),
        }
    }
    if parsed.wanted.is_empty() {
        parsed.wanted = facts;
    } else {
        facts.iter().for_each(|fact| parsed.situation.adopt_things(fact));
    }
    parsed
}

/// The sentences of a line. Chinese puts a fact and a question into one, with a comma between.
fn parts(line: &str) -> Vec<&str> {
    let whole = sentences(line, &[]).into_iter().map(|span| &line[span]);
    let split = whole.flat_map(|sentence| match sentence.split_once('，') {
        Some((fact, rest)) if LEXICON.intents.own_affair.is_match(fact) => vec![fact, rest],
        _ => vec![sentence],
    });
    split.collect()
}

/// One ask for each of the sentence's alternatives, and its names.
fn asks(sentence: &str) -> (Vec<Ask>, Vec<Name>) {
    let lower = sentence.to_ascii_lowercase();
    let (names, spans): (Vec<_>, Vec<_>) =
        Name::all_in(&without_concepts(sentence)).into_iter().unzip();
    let mut unnamed = sentence.to_owned();
    spans.into_iter().for_each(|span| unnamed.replace_range(span.clone(), &" ".repeat(span.len())));

    // "$50 or less" and "1,000" are one thing each.
    let bounds = &LEXICON.intents.bounds;
    let splittable = bounds.or_more.blank(&bounds.or_less.blank(&lower));
    let is_in_a_figure = |at: usize| {
        lower[..at].ends_with(|c: char| c.is_ascii_digit())
            && lower[at..].starts_with(',')
            && lower[at + 1..].trim_start().starts_with(|c: char| c.is_ascii_digit())
    };
    let gaps = LEXICON.intents.between.spans(&splittable).filter(|gap| !is_in_a_figure(gap.start));
    let (mut asks, mut start) = (Vec::new(), 0);
    for gap in gaps.chain(std::iter::once(sentence.len()..sentence.len())) {
        let span = std::mem::replace(&mut start, gap.end)..gap.start;
        let fragment = sentence[span.clone()].trim();
        let quote =
            if sentence.chars().count() <= QUOTED_WHOLE { sentence.trim() } else { fragment };
        let ask = Ask { quote: quote.into(), fragment: fragment.into(), ..ask(&unnamed[span]) };
        asks.extend((!fragment.is_empty()).then_some(ask));
    }
    complete(&mut asks);
    (asks, names)
}

fn ask(text: &str) -> Ask {
    let condition = Condition::find(text);
    let mut rest = text.to_ascii_lowercase();
    if let Some((_, span)) = &condition {
        rest.replace_range(span.clone(), &" ".repeat(span.len()));
    }
    let kinds = Vec::from_iter(Kind::ALL.into_iter().filter(|it| it.words().is_match(&rest)));
    let topics = Vec::from_iter(LEXICON.topics.values().filter(|it| it.is_match(&rest)));
    // "Without paying" names the free plan, and does not ask for prices.
    rest = topics.iter().fold(rest, |rest, topic| topic.blank(&rest));
    let mut aspects =
        Vec::from_iter(LEXICON.aspects.iter().filter(|(_, it)| it.asks.is_match(&rest)));
    // "When does support end?" asks for one date, and not for all.
    if aspects.len() > 1 {
        aspects.retain(|(name, _)| *name != "deadline");
    }
    let words = words(&without_concepts(&rest));
    let aspects = aspects.into_iter().map(|(_, aspect)| aspect).collect();
    Ask { topics, aspects, kinds, words, condition: condition.map(|it| it.0), ..Ask::default() }
}

/// In "gets cheaper or dearer", the second half is about what the first is.
fn complete(asks: &mut [Ask]) {
    for at in 0..asks.len() {
        let mut neighbours = (0..at).rev().chain(at + 1..asks.len());
        if asks[at].is_bare()
            && (!asks[at].kinds.is_empty() || asks[at].condition.is_some())
            && let Some(full) =
                neighbours.find(|&it| !asks[it].is_bare()).map(|it| asks[it].clone())
        {
            asks[at].adopt_things(&full);
            asks[at].aspects = full.aspects;
        }
    }
}

/// `text`, as long as it was, with spaces for the words that the lexicons explain.
fn without_concepts(text: &str) -> String {
    let asked = LEXICON.aspects.values().map(|it| &it.asks);
    let patterns = LEXICON.topics.values().chain(asked).chain(Kind::ALL.map(Kind::words));
    let lower = text.to_ascii_lowercase();
    let mut rest = text.to_owned();
    for span in patterns.flat_map(|it: &Pattern| it.spans(&lower)) {
        // A concept may reach across a name, as "support for Python 3.9 ends" does.
        let is_kept = |c: char| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '.';
        let words = text[span.clone()].split_inclusive(' ').enumerate();
        let blank = |(at, word): (usize, &str)| {
            if at > 0 && word.starts_with(is_kept) {
                word.to_owned()
            } else {
                " ".repeat(word.len())
            }
        };
        rest.replace_range(span, &String::from_iter(words.map(blank)));
    }
    rest
}

/// The terms that are left to name something.
fn words(text: &str) -> Vec<String> {
    let framing = &LEXICON.intents.framing;
    let unspaced = framing.iter().filter(|word| word.starts_with(is_cjk));
    let mut tokens = tokens(&unspaced.fold(text.to_owned(), |text, word| text.replace(word, "，")));
    let framing = Vec::from_iter(framing.iter().map(crate::text::stem));
    tokens.retain(|it| {
        matches!(it.class, Class::Word | Class::Status)
            && !framing.iter().any(|word| *word == it.term)
    });
    let mut words = terms(&tokens);
    words.retain(|word| word.chars().count() > 1);
    words.sort();
    words.dedup();
    words
}
