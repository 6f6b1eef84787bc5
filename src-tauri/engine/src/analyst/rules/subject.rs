//! Whether two statements from different places are about the same thing.
//!
//! Within a document, position says which statement replaced which. Across documents only the
//! words do, and "Tokyo has four zones" must not correct "Frankfurt has three".

use std::collections::HashSet;

use chrono::NaiveDate;

use crate::domain::{ItemRef, Relation};
use crate::text::{
    Class, Difference, Instalment, LEXICON, SEPARATOR, Scope, Stake, Token, Verdict, is_generic,
    is_tentative, judge, marks_update, tells_of_the_past, tokens, words,
};

/// The share of words that two statements must have in common to be a possible conflict.
const CONFLICT_SIMILARITY: f32 = 0.6;

/// A statement, taken apart.
pub struct Said {
    pub text: String,
    pub tokens: Vec<Token>,
    pub scope: Scope,
    /// The terms of the statement's words, without its values.
    pub words: HashSet<String>,
    /// The scope without the item's id.
    context: Scope,
    /// The date in the note's title or name.
    day: Option<NaiveDate>,
}

impl Said {
    pub fn new(item: &ItemRef, context: &str, text: &str) -> Self {
        let mut tokens = tokens(text);
        // "Lumen 4" names a thing; the 4 is not a value that a later note could correct.
        for at in 1..tokens.len() {
            let name = &tokens[at - 1];
            let named = name.class == Class::Word
                && (name.capitalised || LEXICON.subjects.numbered.has(&name.word));
            let counts = tokens
                .get(at + 1)
                .is_some_and(|next| matches!(next.class, Class::Unit | Class::Month));
            if named
                && !counts
                && tokens[at].class == Class::Number
                && tokens[at].clause == name.clause
            {
                tokens[at].class = Class::Word;
                tokens[at].capitalised = true;
            }
        }
        let words = words(&tokens).into_iter().collect();
        Self {
            text: text.to_owned(),
            tokens,
            scope: item.scope(context),
            words,
            context: Scope::new("", context),
            day: day(context).or(day(&item.key)),
        }
    }

    /// The same, for comparing two instalments of one series. Their titles and dates differ, though
    /// their subject does not.
    pub fn in_series(item: &ItemRef, context: &str, text: &str) -> Self {
        let place = match item.is_note() {
            true => Instalment::unmarked(context),
            false => context.split_once(SEPARATOR).unwrap_or_default().1.to_owned(),
        };
        Self { scope: Scope::new("", &place), ..Self::new(item, context, text) }
    }

    fn places(&self, token: &Token) -> bool {
        self.scope
            .terms()
            .any(|term| term == token.term || (token.is_cjk() && term.contains(&token.term)))
    }
}

fn day(place: &str) -> Option<NaiveDate> {
    place
        .match_indices("20")
        .find_map(|(at, _)| Some(NaiveDate::parse_and_remainder(&place[at..], "%Y-%m-%d").ok()?.0))
}

/// The share of the shorter statement's words that the other must have to be worth a model's time.
const DOUBT_OVERLAP: f32 = 0.3;

/// What a model's answer about two statements would mean.
#[derive(Clone, Copy, Debug)]
pub struct Doubt {
    pub similarity: f32,
    pub if_contradicted: Relation,
    /// The new statement brings no name or value of its own.
    pub may_repeat: bool,
}

pub struct Comparison<'a> {
    old: &'a Said,
    new: &'a Said,
    is_sentence: bool,
    verdict: Verdict,
    difference: Difference<'a>,
}

impl<'a> Comparison<'a> {
    pub fn new(old: &'a Said, new: &'a Said, is_sentence: bool) -> Self {
        let verdict = judge(&old.tokens, &new.tokens);
        Self {
            old,
            new,
            is_sentence,
            verdict,
            difference: Difference::between(&old.tokens, &new.tokens),
        }
    }

    pub fn relation(&self) -> Option<Relation> {
        let same_place = self.same_place();
        if self.verdict == Verdict::Same {
            return same_place.then_some(Relation::Repeats);
        }
        let disagree = self.values_disagree();
        if disagree && same_place && self.same_words() && self.is_one_fact() {
            return Some(Relation::Overturns(Stake::Value));
        }
        let supersedes =
            matches!(self.verdict, Verdict::Overturns(_)) && marks_update(&self.new.text);
        (self.stands_alone()
            && (disagree || supersedes)
            && self.similarity() >= CONFLICT_SIMILARITY)
            .then_some(Relation::Conflicts)
    }

    /// `None` if the statements have too little in common to ask.
    pub fn doubt(&self) -> Option<Doubt> {
        let (old, new) = (&self.old.words, &self.new.words);
        let overlap = old.intersection(new).count() as f32 / old.len().min(new.len()) as f32;
        if !(overlap >= DOUBT_OVERLAP && self.stands_alone()) {
            return None;
        }
        let Difference { lost, gained } = &self.difference;
        let same_place = self.same_place();
        let adds = |token: &&Token| {
            token.capitalised || matches!(token.class, Class::Number | Class::Month)
        };
        Some(Doubt {
            similarity: self.similarity(),
            if_contradicted: match same_place && self.same_topic() && self.is_one_fact() {
                true => Relation::Overturns(Stake::of(lost.iter().chain(gained).copied())),
                false => Relation::Conflicts,
            },
            may_repeat: same_place && !gained.iter().any(adds),
        })
    }

    /// Looser than [`Self::same_words`], for when a model has seen a contradiction: both statements
    /// open with the same thing, and the new one either has all the old one's words or has half
    /// and announces a change.
    fn same_topic(&self) -> bool {
        let Difference { lost, gained } = &self.difference;
        let opening =
            |said: &'a Said| said.tokens.iter().filter(|token| token.class == Class::Word);
        let is_missing = |token: &&Token| lost.contains(token) && !self.new.places(token);
        let missing: Vec<&Token> = opening(self.old).filter(is_missing).collect();
        let announces =
            marks_update(&self.new.text) || gained.iter().any(|token| token.class == Class::Ending);
        let width = if self.old.tokens.iter().any(Token::is_cjk) { 3 } else { 2 };

        !opening(self.old).take(width).any(|token| missing.contains(&token))
            && opening(self.new)
                .next()
                .is_some_and(|token| !gained.contains(&token) || self.old.places(token))
            && !missing.iter().any(|token| token.capitalised)
            && (missing.is_empty() || (announces && missing.len() * 2 <= opening(self.old).count()))
    }

    /// An event is not overturned by a later one, nor a fact by a guess or an older note. And two
    /// figures that both differ are two facts:
    /// "In 2030 it costs $20", "In 2031 it costs $35".
    fn is_one_fact(&self) -> bool {
        let is_older = self.new.day.zip(self.old.day).is_some_and(|(new, old)| new < old);
        let is_lost = |token: &Token| token.is_value() && self.difference.lost.contains(&token);
        let figures = self.old.tokens.chunk_by(|a, b| a.is_value() == b.is_value());
        figures.filter(|figure| figure.iter().any(is_lost)).count() <= 1
            && !tells_of_the_past(&self.old.text)
            && !is_tentative(&self.new.text)
            && !is_older
    }

    /// Whether the statements name their own subject, unlike "Price: $20".
    fn stands_alone(&self) -> bool {
        let (old, new) = (self.old, self.new);
        let least = if marks_update(&new.text) { 1 } else { 2 };
        // A table's cell has its subject in its context, if the sentence names all of that.
        let named = old.context.terms().all(|term| new.words.contains(term) || new.scope.has(term));
        let context = if named { old.context.terms().count() } else { 0 };
        self.is_sentence && (old.words.len() + context).min(new.words.len()) >= least
    }

    fn same_place(&self) -> bool {
        let said = Vec::from_iter(self.old.words.union(&self.new.words).cloned());
        let same_context =
            self.old.context == self.new.context && self.old.context != Scope::default();
        (self.stands_alone() || same_context) && !self.old.scope.clashes(&self.new.scope, &said)
    }

    fn similarity(&self) -> f32 {
        let (old, new) = (&self.old.words, &self.new.words);
        2.0 * old.intersection(new).count() as f32 / (old.len() + new.len()).max(1) as f32
    }

    /// A value that is merely not mentioned again is no disagreement.
    fn values_disagree(&self) -> bool {
        let Difference { lost, gained } = &self.difference;
        let reverses = |token: &&Token| matches!(token.class, Class::Negation | Class::Ending);
        self.verdict == Verdict::Overturns(Stake::Value)
            && (gained.iter().any(|token| token.is_value()) || lost.iter().any(reverses))
    }

    /// Whether the new statement has all the old one's words, and none that narrows its subject.
    fn same_words(&self) -> bool {
        let Difference { lost, gained } = &self.difference;
        let is_word = |token: &&&Token| token.class == Class::Word;
        let shared = |token: &&Token| token.class == Class::Word && !gained.contains(token);
        let clauses: HashSet<usize> =
            self.new.tokens.iter().filter(shared).map(|t| t.clause).collect();
        let first_shared = self.new.tokens.iter().position(|token| shared(&token));
        let announces = |token: &Token| {
            marks_update(&self.new.text)
                && !token.capitalised
                && (self.new.tokens.element_offset(token) > first_shared
                    || marks_update(&token.word))
        };

        lost.iter().filter(is_word).all(|token| {
            self.new.places(token)
                || (marks_update(&self.new.text) && LEXICON.subjects.price.has(&token.term))
        }) && gained.iter().filter(is_word).all(|token| {
            self.old.places(token)
                || (is_generic(&token.term) && self.old.words.len() < 2)
                || !clauses.contains(&token.clause)
                || announces(token)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn relation(old: (&str, &str), new: (&str, &str)) -> Option<Relation> {
        let said = |(context, text)| Said::new(&ItemRef::default(), context, text);
        Comparison::new(&said(old), &said(new), true).relation()
    }

    #[test]
    fn the_same_subject_with_another_value_is_overturned() {
        for (old, new) in [
            ("Backups are kept for 30 days.", "Correction: backups are kept for 7 days."),
            ("Backups are kept for 30 days.", "Backups are now kept just 7 days, says support."),
            ("Harbor 2 runs on BSD.", "Harbor 2 no longer runs on BSD."),
            ("The launch is on March 3.", "The launch has been postponed to April 7."),
            ("发布会定于3月5日举行。", "发布会推迟到4月10日举行。"),
            ("备份保留 30 天。", "备份保留期调整为 7 天。"),
        ] {
            assert_eq!(
                relation(("", old), ("", new)),
                Some(Relation::Overturns(Stake::Value)),
                "{new}"
            );
        }
    }

    #[test]
    fn a_subject_may_come_from_the_heading() {
        for (old, new) in [
            (("Harbor", "A seat costs $20."), ("Call notes", "A Harbor seat costs $35.")),
            (("Harbor", "The Pro plan costs $20."), ("Call", "Harbor raised the Pro plan to $35.")),
            (("Harbor › Pro", "Price: $20"), ("", "The Harbor Pro plan price is now $35.")),
            (("港湾 › 专业版", "价格: 200元"), ("", "港湾专业版涨价到350元。")),
        ] {
            assert_eq!(relation(old, new), Some(Relation::Overturns(Stake::Value)), "{new:?}");
        }
    }

    #[test]
    fn another_subject_is_at_most_a_conflict() {
        for (old, new) in [
            (("", "The Oslo site has two racks."), ("", "The Lima site has six racks.")),
            (
                ("", "Harbor 2 needs 4 GB of disk space."),
                ("", "Harbor 3 needs 8 GB of disk space."),
            ),
            (("", "A desk seat costs $20."), ("", "A student desk seat costs $9.")),
            (("", "In 2030 a seat costs $20."), ("", "In 2031 a seat costs $35.")),
            (("", "The queue length was 20."), ("", "The queue length was 35.")),
            (
                ("", "The weekly sync call lasted 30 minutes."),
                ("", "The weekly sync call lasted 45 minutes."),
            ),
            (("", "本周完成了12个工单。"), ("", "本周完成了15个工单。")),
            (("", "A desk seat costs $20."), ("", "Does a desk seat cost $35?")),
            (("", "A desk seat costs $20."), ("", "If a desk seat costs $35, we leave.")),
            (("2031-12-20", "A seat costs $35."), ("2029-01-05", "A seat costs $20.")),
            (("Acme", "A seat costs $20."), ("Globex", "A seat costs $35.")),
        ] {
            assert_eq!(relation(old, new), Some(Relation::Conflicts), "{new:?}");
        }
    }

    #[test]
    fn a_bare_label_or_a_shorter_telling_overturns_nothing() {
        assert_eq!(relation(("", "Price: $20"), ("", "Price: $35")), None);
        assert_eq!(relation(("", "Harbor ships on 3 May."), ("", "Harbor ships in May.")), None);
    }
}
