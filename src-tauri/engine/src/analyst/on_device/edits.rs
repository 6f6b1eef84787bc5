//! What the entailment model is asked of an edit, and what code makes of the answer. The question is
//! whether the new text still entails the old.

use crate::model::{Answer, Question};
use crate::text::{
    Class, Difference, Form, Stake, Statement, Token, Verdict, is_redirected, tokens,
};

/// An edit that replaces words leaves a claim standing if the new text entails the old with this
/// probability. One that says clearly more than before needs less: added detail unsettles the model.
const STILL_SAID: f32 = 0.85;
const STILL_SAID_WITH_MORE: f32 = 0.3;
/// An edit that only adds words overturns a claim if it contradicts it with this probability.
const TAKEN_BACK: f32 = 0.9;

/// How many bytes after an edit are always shown to the model.
const KEPT_AFTER: usize = 12;

/// `None` if the rules have settled it.
pub fn question(verdict: Verdict, old: &Statement, new: &Statement) -> Option<Question> {
    let (before, after) = without_shared_ending(&old.text, &new.text);
    is_open(verdict, old, new)
        .then(|| Question { premise: after.into(), hypothesis: before.into() })
}

/// The rules settle what is not prose, what only moved, a figure simply put in another's place, and
/// a swapped party, direction or address.
fn is_open(verdict: Verdict, old: &Statement, new: &Statement) -> bool {
    if verdict == Verdict::Same || old.form != Form::Sentence || new.form != Form::Sentence {
        return false;
    }
    let (before, after) = (tokens(&old.text), tokens(&new.text));
    let Difference { lost, gained } = Difference::between(&before, &after);
    let is_figure =
        |token: &&Token| matches!(token.class, Class::Number | Class::Month | Class::Unit);
    let replaced =
        lost.iter().any(is_figure) && gained.iter().any(is_figure) && !says_more(&lost, &gained);
    let rearranged = verdict == Verdict::Overturns(Stake::Value) && lost.is_empty();
    !replaced && !rearranged && !is_redirected(&before, &after)
}

pub fn revise(verdict: Verdict, old: &Statement, new: &Statement, answer: Answer) -> Verdict {
    let (before, after) = (tokens(&old.text), tokens(&new.text));
    let Difference { lost, gained } = Difference::between(&before, &after);
    let needed = if says_more(&lost, &gained) { STILL_SAID_WITH_MORE } else { STILL_SAID };
    let adds =
        gained.len() > 2 * lost.len() || gained.iter().any(|token| token.class == Class::Number);
    match verdict {
        Verdict::Extends if answer.contradicts >= TAKEN_BACK => Verdict::Overturns(Stake::Wording),
        _ if answer.entails < needed => verdict,
        _ if adds => Verdict::Extends,
        _ => Verdict::Same,
    }
}

fn says_more(lost: &[&Token], gained: &[&Token]) -> bool {
    gained.len() > lost.len() + 1
}

/// Both sentences without the closing clauses that they share, apart from a few words after the
/// last difference. The model's time goes with the length.
fn without_shared_ending<'a>(old: &'a str, new: &'a str) -> (&'a str, &'a str) {
    let shared = old.chars().rev().zip(new.chars().rev()).take_while(|(a, b)| a == b);
    let ending = &old[old.len() - shared.map(|(c, _)| c.len_utf8()).sum::<usize>()..];
    let marks = [", ", "; ", "，", "；"].iter().flat_map(|mark| ending.match_indices(mark));
    let cut = marks
        .map(|(at, _)| at)
        .filter(|&at| at >= KEPT_AFTER)
        .min()
        .map_or(0, |at| ending.len() - at);
    (&old[..old.len() - cut], &new[..new.len() - cut])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_shared_clauses_are_kept_from_the_model() {
        let sentence =
            |verb| format!("Acme {verb} maps, charts and globes to schools, which pay yearly.");
        let (old, new) = (sentence("sells"), sentence("lends"));
        assert_eq!(
            without_shared_ending(&old, &new).1,
            "Acme lends maps, charts and globes to schools"
        );
        assert_eq!(without_shared_ending("好，贵。", "差，贵。"), ("好，贵。", "差，贵。"));
    }
}
