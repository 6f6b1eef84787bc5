//! Puts the three questions to a pair of statements, and says what may follow from the answers.

use super::exclusion::{Exclusion, Ground, exclusion, may_add_up};
use super::pair::{Pair, Side};
use super::said::Said;
use super::scope::is_set_apart;
use super::story;
use super::subject::{Subject, is_at_home, subject};
use crate::domain::Relation;
use crate::text::{Class, Gloss, Scope, Stake, Stance};

/// What the rules make of a new statement and a standing claim on its subject.
#[derive(Clone, Debug)]
pub struct Bearing {
    pub exclusion: Exclusion,
    /// The most that it may do to the claim, however sure a model is that the two disagree.
    pub ceiling: Relation,
    /// Both name their subject.
    pub is_named: bool,
    /// They differ in little but a value, or the new one says what it takes back.
    is_close: bool,
    /// A model may find that they disagree where the words do not show it for sure.
    pub is_for_a_model: bool,
    /// Whether the new statement is the later one, if their dates or their words show that.
    pub is_later: Option<bool>,
    pub announces_a_change: bool,
    /// The new statement brings no name or figure of its own.
    pub may_repeat: bool,
    /// How many words they share, apart from the subject's name.
    pub common: f32,
    /// The old statement's figures as written, and what its place is about.
    pub figures: Vec<String>,
    pub owner: Scope,
    /// Both statements, each with its subject spelled out: the old one, then the new one.
    pub texts: [String; 2],
}

impl Bearing {
    /// What the words alone allow.
    pub fn relation(&self) -> Option<Relation> {
        match self.exclusion {
            Exclusion::Sure(_) => Some(self.ceiling),
            Exclusion::Likely(_) if self.is_close => Some(Relation::Conflicts),
            _ => None,
        }
    }
}

/// `None` if the new statement has no bearing on the old one. `owners` are what their places are about.
pub fn judge(old: &Said, new: &Said, owners: [&Scope; 2]) -> Option<Bearing> {
    let stances = [old.stance, new.stance];
    if stances.contains(&Stance::Void) || !stances.contains(&Stance::Asserted) {
        return None;
    }
    let mut pair = Pair::new(old, new);
    let subject = subject(&mut pair, owners);
    if subject == Subject::Other || is_set_apart(&pair) {
        return None;
    }
    let exclusion = exclusion(&pair);
    let is_another_story = story::is_another(&pair, subject, exclusion);
    let exclusion = if is_another_story { Exclusion::Open } else { exclusion };
    let is_older = new.day().zip(old.day()).is_some_and(|(new, old)| new < old);
    let is_firm = subject > Subject::Unsure
        && stances == [Stance::Asserted; 2]
        && !is_older
        && exclusion != Exclusion::Likely(Ground::Event);
    let Pair { old, new } = &pair;
    let brings = |at: usize| {
        !new.is_shared[at] && (new.words[at].is_proper() || new.words[at].gloss == Gloss::Figure)
    };
    let named = if old.name.is_empty() { new } else { old };
    let name = Vec::from_iter(named.words[named.name.clone()].iter().map(|it| it.word.as_str()));
    let name = name.join(if named.is_chinese() { "" } else { " " });
    let announces_a_change = pair.announces_a_change();
    Some(Bearing {
        figures: old
            .words
            .iter()
            .filter(|it| it.class == Class::Number)
            .map(|it| it.term.clone())
            .collect(),
        owner: owners[0].clone(),
        exclusion,
        ceiling: if is_firm { Relation::Overturns(Stake::Value) } else { Relation::Conflicts },
        is_named: subject == Subject::Named,
        is_close: (pair.are_nearly_the_same() && (subject == Subject::Named || announces_a_change))
            || (subject == Subject::Named && exclusion.ground() > Some(Ground::Denial)),
        is_for_a_model: old.stance == Stance::Asserted
            && !is_another_story
            && is_at_home(&pair, owners)
            && (exclusion != Exclusion::Open || may_be_a_paraphrase(&pair, subject)),
        is_later: is_later(&pair),
        announces_a_change,
        may_repeat: is_firm && !new.all().any(brings) && !announces_a_change,
        common: old.common(old.all()),
        texts: [old, new].map(|side| spelled_out(side, &name)),
    })
}

/// A headline is too short to go by where its entry says it in full.
fn may_be_a_paraphrase(pair: &Pair, subject: Subject) -> bool {
    (subject == Subject::Named || pair.old.common(pair.old.all()) >= 2.0)
        && !pair.new.has_a_body
        && !may_add_up(pair)
}

fn is_later(pair: &Pair) -> Option<bool> {
    let by_date = pair.new.day().zip(pair.old.day()).filter(|(new, old)| new != old);
    let announces = [pair, &Pair::new(pair.new.said, pair.old.said)].map(Pair::announces_a_change);
    by_date.map(|(new, old)| new > old).or((announces[0] != announces[1]).then_some(announces[0]))
}

/// A model sees one sentence alone, so a subject that is left to a pronoun goes in front.
fn spelled_out(side: &Side, name: &str) -> String {
    match side.name.is_empty() && !name.is_empty() {
        true => format!("{name}: {}", side.text),
        false => side.text.clone(),
    }
}

#[cfg(test)]
mod tests;
