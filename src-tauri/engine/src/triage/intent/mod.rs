//! Whether a change is what the user said they care about, judged by words and the lexicons' concepts.
//!
//! An intent is read against its source. A word that no statement has cannot tell two changes apart,
//! and nor can one that all have, so neither is asked of a change.

mod ask;
mod condition;
mod name;
mod parse;

use self::ask::Ask;
pub use self::ask::Fit;
use self::name::Name;
use self::parse::{Parsed, parse};
use super::delta::{Delta, Extent, Wording, plain};
use super::weight::is_own_end;
use crate::domain::{Background, Cited};
use crate::text::{Class, terms, tokens};

/// A word that this share of a source's statements has is what all of it is about.
const EVERYWHERE: f32 = 0.5;

/// Fewer statements than this show no such thing.
const SMALLEST_SAMPLE: usize = 12;

#[derive(Default)]
pub struct Intent {
    text: String,
    names: Vec<Name>,
    /// Those that the source has. Any other is taken for the name of the source itself.
    known_names: Vec<Name>,
    wanted: Vec<Ask>,
    declined: Vec<(Ask, Vec<Name>)>,
}

/// What the rules make of a change.
pub enum Bearing {
    /// There is no intent, or nothing in it that the rules can apply to this source.
    Open,
    /// With the words of the intent that cover it.
    Covered(String, Fit),
    /// No words cover it, though its meaning may.
    Beside,
    /// The intent says no: it names something else, declines the change or has a condition.
    RuledOut,
}

/// What a source says.
struct Known {
    /// A sample, and then the statements that have the intent's words.
    all: Vec<Wording>,
    sample_size: usize,
}

impl Known {
    fn is_everywhere(&self, has: impl Fn(&Wording) -> bool) -> bool {
        let having = self.all[..self.sample_size].iter().filter(|it| has(it)).count();
        self.sample_size >= SMALLEST_SAMPLE && having as f32 > self.sample_size as f32 * EVERYWHERE
    }
}

impl Intent {
    pub fn new(text: &str, Background { sample, related }: &Background) -> Self {
        if text.trim().is_empty() {
            return Self::default();
        }
        let all = sample.iter().chain(related).map(Wording::of).collect();
        let known = Known { all, sample_size: sample.len() };
        let Parsed { names, mut wanted, mut declined, situation } = parse(text);
        let known_names =
            Vec::from_iter(names.iter().filter_map(|it| it.as_known_from(&known.all)));
        for ask in &mut wanted {
            ask.ground(&known);
            // Names say what the user has more exactly than their other words do.
            if !ask.knows_things && ask.topics.is_empty() && ask.decides() && known_names.is_empty()
            {
                ask.adopt_things(&situation);
                ask.ground(&known);
            }
        }
        declined.iter_mut().for_each(|(ask, _)| ask.ground(&known));
        declined.retain(|(ask, names)| ask.decides() || !names.is_empty());
        Self { text: text.trim().into(), names, known_names, wanted, declined }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether it names nothing at all, as "keep me posted" does.
    pub fn is_vague(&self) -> bool {
        self.wanted.iter().all(Ask::is_bare)
    }

    pub fn bearing(&self, delta: &Delta) -> Bearing {
        let place = Wording::of_item(&delta.finding.cited);
        let earlier = delta.finding.was.as_ref().map(Wording::of);
        let is_named = |name: &&Name| {
            [&delta.wording, &place].into_iter().chain(&earlier).any(|it| name.is_in(it))
        };
        let is_declined = |(ask, names): &(Ask, Vec<Name>)| {
            (names.is_empty() || names.iter().any(|it| is_named(&it))) && ask.declines(delta)
        };
        if self.declined.iter().any(is_declined) {
            return Bearing::RuledOut;
        }
        let name = self.names.iter().chain(&self.known_names).find(is_named);
        // A feed's entries may be about anything, so they must say what they are about.
        let is_news = delta.extent == Extent::Document || delta.is_in_an_entry();
        let needed = if is_news { &self.names } else { &self.known_names };
        if is_own_end(delta)
            && !self.text.is_empty()
            && (name.is_some() || !is_news || needed.is_empty())
        {
            return Bearing::Covered(
                self.text.clone(),
                Fit { strength: 10, by_name: true, is_sure: true },
            );
        }
        if name.is_none() && !needed.is_empty() {
            return Bearing::RuledOut;
        }

        let deciding = || self.wanted.iter().filter(|ask| ask.decides());
        let fits =
            Vec::from_iter(self.wanted.iter().filter_map(|ask| Some((ask, ask.fit(delta)?))));
        // What answers two parts of the intent at once is likely to be its very point.
        let further = if fits.len() > 1 { 2 } else { 0 };
        let best = fits.into_iter().max_by_key(|(_, fit)| (fit.by_name, fit.strength));
        let best = best.map(|(ask, fit)| {
            let is_sure = fit.is_sure || (name.is_some() && !needed.is_empty());
            (ask, Fit { is_sure, strength: fit.strength + further, ..fit })
        });
        match (best, name) {
            (Some((ask, fit)), Some(name)) if !ask.quote.contains(&name.written) => {
                Bearing::Covered(format!("{} … {}", name.written, ask.quote), fit)
            }
            (Some((ask, fit)), _) => Bearing::Covered(ask.quote.clone(), fit),
            (None, Some(name)) if deciding().next().is_none() => {
                Bearing::Covered(name.written.clone(), Fit { is_sure: true, ..Fit::default() })
            }
            (None, None) if deciding().next().is_none() => Bearing::Open,
            (None, _) if deciding().all(|ask| ask.excludes(delta)) => Bearing::RuledOut,
            (None, _) => Bearing::Beside,
        }
    }

    /// Whether it has the word for what a figure in `text` counts, such as "downloads".
    pub fn counts(&self, text: &str) -> bool {
        let tokens = tokens(&plain(text));
        let figures = (0..tokens.len()).filter(|&at| tokens[at].class == Class::Number);
        let mut nouns =
            figures.flat_map(|at| terms(&tokens[at.saturating_sub(3)..tokens.len().min(at + 4)]));
        nouns.any(|noun| self.wanted.iter().any(|ask| ask.words.contains(&noun)))
    }

    /// Whether the rules can apply any of it to the source.
    pub fn applies(&self) -> bool {
        !self.known_names.is_empty()
            || !self.declined.is_empty()
            || self.wanted.iter().any(Ask::decides)
    }

    /// Whether a statement is about something that it names. If it names nothing, any is.
    pub fn has_as_a_subject(&self, cited: &Cited) -> bool {
        let has_name = |wording| self.known_names.iter().any(|it| it.is_in(&wording));
        self.known_names.is_empty()
            || has_name(Wording::of(cited))
            || has_name(Wording::of_item(cited))
    }

    /// Whether a change to this statement could be covered.
    pub fn is_about(&self, cited: &Cited) -> bool {
        let (wording, place) = (Wording::of(cited), Wording::of_item(cited));
        let is_named =
            |names: &[Name]| names.iter().any(|it| it.is_in(&wording) || it.is_in(&place));
        let is_declined = |(ask, names): &(Ask, Vec<Name>)| {
            ask.kinds.is_empty() && (names.is_empty() || is_named(names)) && ask.is_about(&wording)
        };
        let mut deciding = self.wanted.iter().filter(|ask| ask.decides()).peekable();
        (self.known_names.is_empty() || is_named(&self.known_names))
            && (deciding.peek().is_none() || deciding.any(|ask| ask.is_about(&wording)))
            && !self.declined.iter().any(is_declined)
    }
}
