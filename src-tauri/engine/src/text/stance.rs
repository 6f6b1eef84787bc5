//! Whether a sentence asserts what it says.

use super::word::{Word, glossed};
use super::{LEXICON, Pattern};

/// From the firmest to the weakest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stance {
    Asserted,
    /// Rumoured, guessed or quoted. It may be true, and is no ground to retire a claim.
    Hearsay,
    /// Asked, supposed, denied, or told of the past. It claims nothing of the present.
    Void,
}

impl Stance {
    pub fn of(sentence: &str) -> Self {
        let stances = &LEXICON.stances;
        let text = stances.plain.blank(sentence);
        // "It was first set for May, and has been postponed" tells of the past only to end it.
        let turns = || glossed(sentence).iter().any(|it| it.is_a_turn());
        let retracts = || glossed(sentence).iter().any(Word::admits_an_error);
        if stances.open.is_match(&text) || stances.disowned.is_match(&text) {
            Self::Void
        } else if stances.hearsay.is_match(&text) && !retracts() {
            Self::Hearsay
        } else if stances.bygone.is_match(&text) && !turns() {
            Self::Void
        } else {
            Self::Asserted
        }
    }

    /// The most that a sentence can be under `heading`.
    pub fn under(heading: &str) -> Self {
        Self::limited(&LEXICON.stances.frames, heading)
    }

    /// The most that a sentence can be after `previous`, which matters if it introduces it.
    pub fn after(previous: &str) -> Self {
        match previous.strip_suffix([':', '：']) {
            Some(lead_in) => Self::under(lead_in).max(Self::of(lead_in)),
            None => Self::Asserted,
        }
    }

    /// The most that a sentence can be before `next`, which may take it back.
    pub fn before(next: &str) -> Self {
        Self::limited(&LEXICON.stances.refuted, next)
    }

    fn limited(disowns: &Pattern, neighbour: &str) -> Self {
        if disowns.is_match(neighbour) {
            Self::Void
        } else if LEXICON.stances.unconfirmed.is_match(neighbour) {
            Self::Hearsay
        } else {
            Self::Asserted
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_sentence_vouches_for_is_asserted() {
        for (sentence, stance) in [
            ("Harbor said it would drop BSD in May.", Stance::Asserted),
            ("Originally set for March, the launch has slipped to June.", Stance::Asserted),
            ("An earlier article wrongly said that Harbor was sold.", Stance::Asserted),
            ("港湾已停止支持 BSD。", Stance::Asserted),
            ("Harbor is said to be dropping BSD.", Stance::Hearsay),
            ("Harbor may drop BSD.", Stance::Hearsay),
            ("听说港湾不再支持 BSD。", Stance::Hearsay),
            ("Ask them whether Harbor has dropped BSD.", Stance::Void),
            ("Harbor denied reports that it is dropping BSD.", Stance::Void),
            ("Harbor used to cost $5.", Stance::Void),
            ("港湾还支持 BSD 吗", Stance::Void),
        ] {
            assert_eq!(Stance::of(sentence), stance, "{sentence}");
        }
    }
}
