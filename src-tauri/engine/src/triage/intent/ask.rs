//! One thing that an intent asks for, and whether a change is that thing.

use std::cmp::Ordering;

use super::Known;
use super::condition::Condition;
use crate::text::{Aspect, Class, LEXICON, Pattern, ValueType};
use crate::triage::delta::{Delta, Extent, Shape, Wording};

/// A kind of change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Added,
    Removed,
    Changed,
    Up,
    Down,
}

impl Kind {
    pub const ALL: [Self; 5] = [Self::Added, Self::Removed, Self::Changed, Self::Up, Self::Down];

    pub fn words(self) -> &'static Pattern {
        let kinds = &LEXICON.intents.kinds;
        match self {
            Self::Added => &kinds.added,
            Self::Removed => &kinds.removed,
            Self::Changed => &kinds.changed,
            Self::Up => &kinds.up,
            Self::Down => &kinds.down,
        }
    }
}

/// A change is covered if it fits each part that the ask has.
#[derive(Clone, Default)]
pub struct Ask {
    /// The user's own words for it, alone and with enough of their sentence to be understood.
    pub fragment: String,
    pub quote: String,
    /// What it is about: things that have several names, and the terms of any others.
    pub topics: Vec<&'static Pattern>,
    pub words: Vec<String>,
    /// The terms that name one of the source's fields.
    pub fields: Vec<String>,
    /// What may change about those.
    pub aspects: Vec<&'static Aspect>,
    pub kinds: Vec<Kind>,
    pub condition: Option<Condition>,
    /// Whether the source speaks of its things, and of its aspects. If not, it may have other words
    /// for them, so their absence from a change shows little.
    pub knows_things: bool,
    pub knows_aspects: bool,
    /// Those of its topics that the source has never raised.
    pub unraised: Vec<&'static Pattern>,
}

/// How well a change fits an ask.
#[derive(Clone, Copy, Default)]
pub struct Fit {
    pub strength: u8,
    /// The ask names what has changed, so the change has weight however small it is.
    pub by_name: bool,
    /// It rests on a name or a condition, which no likeness of meaning should overrule.
    pub is_sure: bool,
}

impl Ask {
    /// Whether it says nothing of what it is about.
    pub fn is_bare(&self) -> bool {
        self.topics.is_empty() && self.words.is_empty() && self.aspects.is_empty()
    }

    /// Whether it can tell one of the source's changes from another.
    pub fn decides(&self) -> bool {
        // Every change is one of "changes to the staff", if the source never speaks of staff.
        let has_a_kind = self.kinds.iter().any(|it| *it != Kind::Changed || self.words.is_empty());
        self.knows_things
            || self.condition.is_some()
            || !(self.topics.is_empty()
                && self.aspects.is_empty()
                && !has_a_kind
                && self.fields.is_empty())
    }

    pub fn adopt_things(&mut self, other: &Self) {
        self.topics.extend(&other.topics);
        self.words.extend(other.words.iter().cloned());
    }

    /// Fits it to a source. What nearly all statements have tells none apart, and is dropped.
    pub fn ground(&mut self, known: &Known) {
        self.fields.extend(
            self.words.extract_if(.., |word| known.all.iter().any(|it| it.field.contains(word))),
        );
        let is_rare_topic = |topic: &&Pattern| !known.is_everywhere(|it| it.shows(topic));
        let is_rare_word = |word: &String| !known.is_everywhere(|it| it.has(word));
        if self.topics.iter().any(is_rare_topic)
            || self.words.iter().any(|it| is_rare_word(it) && self.is_a_subject(it, known))
        {
            self.topics.retain(is_rare_topic);
            self.words.retain(is_rare_word);
        }
        self.unraised.clone_from(&self.topics);
        self.unraised.retain(|topic| !known.all.iter().any(|it| it.shows(topic)));
        self.knows_things = self.unraised.len() < self.topics.len()
            || self.words.iter().any(|word| self.is_a_subject(word, known));
        self.knows_aspects =
            self.aspects.iter().any(|aspect| known.all.iter().any(|it| it.shows(&aspect.says)));
    }

    /// Whether the source has the word where it would have the thing that is asked about.
    fn is_a_subject(&self, word: &str, known: &Known) -> bool {
        let has_aspect = |it: &Wording| {
            self.aspects.is_empty()
                || self.aspects.iter().any(|aspect| aspect.says.is_match(&it.text))
        };
        known.all.iter().any(|it| {
            it.subject_terms.contains(word) || (it.terms.contains(word) && has_aspect(it))
        })
    }

    /// Whether it is about a statement, whatever may happen to that.
    pub fn is_about(&self, wording: &Wording) -> bool {
        let things = self.things_in(wording, false) > 0;
        let aspect = self.aspects.iter().any(|it| wording.shows(&it.says));
        let field = self.fields.iter().any(|it| wording.field.contains(it));
        (things || !self.needs_things())
            && (aspect || field || self.aspects.is_empty() || !self.knows_aspects)
            && (field || self.fields.is_empty() || wording.field.is_empty())
            && (things || aspect || field || !self.decides_by_subject())
    }

    fn needs_things(&self) -> bool {
        self.knows_things || !self.topics.is_empty()
    }

    fn decides_by_subject(&self) -> bool {
        self.needs_things() || !self.aspects.is_empty() || !self.fields.is_empty()
    }

    pub fn fit(&self, delta: &Delta) -> Option<Fit> {
        let is_arrival = delta.shape == Shape::Added && delta.extent != Extent::Statement;
        let wants_arrivals = is_arrival && self.kinds.contains(&Kind::Added);
        if self.excludes(delta) {
            return None;
        }

        // Whether a newcomer is the thing asked for shows in its name and its first words.
        let is_detail = wants_arrivals && delta.is_detail();
        let things = self.things_in(&delta.wording, is_detail) + self.things_lost(delta);
        // The user's word for a list's members, or for a field of JSON, need not be in the source.
        let needs_things = match delta.extent {
            Extent::Document => !self.topics.is_empty() || !self.words.is_empty(),
            _ if wants_arrivals || delta.is_data() => self.knows_things,
            _ => self.needs_things(),
        };
        let field = self.fields.iter().any(|it| delta.wording.field.contains(it));
        let is_named = self.fields.iter().any(|it| delta.wording.has(it));
        let needs_field =
            !self.fields.is_empty() && (!delta.wording.field.is_empty() || !self.needs_things());
        let aspect = self.aspects.iter().any(|it| shows(it, delta));
        let needs_aspect =
            !self.aspects.is_empty() && (self.knows_aspects || !delta.is_data()) && !field;
        if (needs_things && things == 0) || (needs_field && !is_named) || (needs_aspect && !aspect)
        {
            return None;
        }

        // The first word of a subject that the source has never raised is news by itself.
        let raises =
            delta.extent == Extent::Statement && self.unraised.iter().any(|it| delta.turns(it));
        let is_first_word = wants_arrivals || raises;
        let by_name = field || is_first_word || self.aspects.iter().any(|it| brings(it, delta));
        let signs = [field, aspect, by_name, self.condition.is_some(), !self.kinds.is_empty()];
        let strength = things.min(4)
            + 3 * usize::from(is_first_word)
            + signs.into_iter().filter(|it| *it).count();
        (self.decides() || things > 0).then_some(Fit {
            strength: strength as u8,
            by_name,
            is_sure: self.condition.is_some(),
        })
    }

    /// Whether the change is one that the user does not care about. Here a word that the source lacks
    /// is not taken on trust, unless it can only be the name of a list's members.
    pub fn declines(&self, delta: &Delta) -> bool {
        let is_arrival = delta.shape == Shape::Added && delta.extent != Extent::Statement;
        let names_a_thing = !(self.topics.is_empty() && self.words.is_empty());
        let fits = self.fit(delta).is_some()
            && (self.kinds != [Kind::Added] || delta.shape == Shape::Added);
        match self.things_in(&delta.wording, false) {
            _ if self.kinds == [Kind::Added] && self.aspects.is_empty() && !names_a_thing => {
                is_arrival || LEXICON.intents.kinds.added.is_match(&delta.wording.text)
            }
            0 if names_a_thing => fits && is_arrival && self.kinds.contains(&Kind::Added),
            _ => fits,
        }
    }

    /// Whether the change is of another kind than it asks for, or misses its condition.
    pub fn excludes(&self, delta: &Delta) -> bool {
        !self.has_kind_of(delta) || self.condition.as_ref().is_some_and(|it| !it.is_met_by(delta))
    }

    /// A topic counts as two words. Beside a topic, one word in passing is not enough.
    fn things_in(&self, wording: &Wording, only_subject: bool) -> usize {
        let in_text = |it: &&&Pattern| !only_subject && it.is_match(&wording.text);
        let topics =
            self.topics.iter().filter(|it| it.is_match(&wording.subject) || in_text(it)).count();
        let named = self.words.iter().filter(|it| wording.subject_terms.contains(*it)).count();
        let words =
            self.words.iter().filter(|it| !only_subject && wording.has(it)).count().max(named);
        let is_enough = topics > 0 || named > 0 || words > usize::from(!self.topics.is_empty());
        if is_enough { 2 * topics + words } else { 0 }
    }

    fn things_lost(&self, delta: &Delta) -> usize {
        let is_lost =
            |it: &&&Pattern| it.is_match(&delta.before) && !it.is_match(&delta.wording.text);
        let words =
            delta.lost.iter().filter(|it| self.topics.is_empty() && self.words.contains(&it.term));
        self.topics.iter().filter(is_lost).count() + words.count()
    }

    fn has_kind_of(&self, delta: &Delta) -> bool {
        // One more row is no change to those that the user has.
        let is_another = delta.shape == Shape::Added && delta.extent == Extent::Member;
        let is_figure = delta.direction().is_some();
        // A smaller allowance raises a bill too.
        let price = &LEXICON.aspects["price"];
        let is_about_prices = self.aspects.iter().any(|it| std::ptr::eq(*it, price));
        let is_indirect = is_about_prices
            && !delta.is_data()
            && !delta.tokens[1].iter().any(|it| it.is_currency() || it.term == "%");
        // What is no longer sold has not got cheaper.
        let is_delisted =
            delta.shape == Shape::Removed && delta.extent == Extent::Member && is_about_prices;
        let may_go = |way| {
            !is_another
                && !is_delisted
                && (is_indirect || delta.direction().is_none_or(|it| it == way))
        };
        let fits = |kind: &Kind| match kind {
            Kind::Added => {
                delta.shape == Shape::Added
                    || (delta.shape == Shape::Replaced && (!is_figure || !self.aspects.is_empty()))
            }
            Kind::Removed => {
                delta.shape == Shape::Removed
                    || delta
                        .gained
                        .iter()
                        .any(|it| matches!(it.class, Class::Ending | Class::Negation))
                    || delta.turns(&LEXICON.weights.alarm)
            }
            Kind::Changed => !is_another,
            Kind::Up => may_go(Ordering::Greater),
            Kind::Down => may_go(Ordering::Less),
        };
        self.kinds.is_empty() || self.kinds.iter().any(fits)
    }
}

/// Whether the change is to this aspect of its subject.
fn shows(aspect: &Aspect, delta: &Delta) -> bool {
    let says = |text: &str| aspect.says.is_match(text);
    // What is no longer listed has ended, and has no price or limit any more.
    let has_left =
        delta.shape == Shape::Removed && delta.extent == Extent::Member && aspect.value.is_some();
    says(&delta.wording.text)
        || says(&delta.before)
        || has_left
        || (says(delta.wording.headings())
            && aspect.value.is_none_or(|value| delta.changes_a(value)))
}

/// Whether the change itself is what brings the aspect in or takes it away.
fn brings(aspect: &Aspect, delta: &Delta) -> bool {
    match aspect.value {
        Some(ValueType::Figure) => delta.changes_a(ValueType::Figure) && shows(aspect, delta),
        Some(ValueType::Name) => {
            !delta.lost.is_empty() && shows(aspect, delta) || delta.turns(&aspect.says)
        }
        _ => delta.turns(&aspect.says),
    }
}
