//! Whether two claims give the same answer to a question.

use crate::answer::find::sought;
use crate::domain::Cited;
use crate::text::{Class, Figure, Sought, Stance, Verdict, gist, glossed, judge, tokens};

pub struct Likeness {
    /// Those that the question has itself, which are no part of an answer.
    given: Vec<Figure>,
    /// A date or an amount is all that it wants.
    wants_a_figure: bool,
}

impl Likeness {
    pub fn new(question: &str) -> Self {
        use Sought::*;
        let wants_a_figure = matches!(sought(question), Some(When | Duration | Price | Amount));
        Self { given: Figure::all_in(&glossed(question)), wants_a_figure }
    }

    /// Whether `new` has taken the place of `old` and says the same. A key may have another name.
    pub fn rewords(&self, old: &Cited, new: &Cited) -> bool {
        if old.statement == new.statement {
            // A row that goes from one list to another has changed by that alone.
            return old.context == new.context || old.item != new.item;
        }
        let values =
            old.field.as_ref().zip(new.field.as_ref()).filter(|_| old.context == new.context);
        values.is_some_and(|(old, new)| gist(&tokens(&old.value)) == gist(&tokens(&new.value)))
            || self.says_the_same(&old.statement, &new.statement)
    }

    pub fn says_the_same(&self, old: &str, new: &str) -> bool {
        judge(&tokens(old), &tokens(new)) == Verdict::Same || self.has_the_same_figures(old, new)
    }

    /// Whether a claim that still holds has gained a date or an amount that answers in another way.
    pub fn has_grown(&self, old: &Cited, new: &Cited) -> bool {
        let before = self.figures(&old.statement);
        let is_gained =
            |it: &Figure| it.has_a_unit() && !before.iter().any(|old| old.agrees_with(it));
        !self.rewords(old, new) && self.figures(&new.statement).iter().any(is_gained)
    }

    /// Whether two claims from anywhere give one answer.
    pub fn agree(&self, one: &Cited, other: &Cited) -> bool {
        one.statement == other.statement || self.rewords(one, other)
    }

    /// A figure of another kind may come or go, as a version number does beside a date.
    fn has_the_same_figures(&self, old: &str, new: &str) -> bool {
        let (before, after) = (self.figures(old), self.figures(new));
        let is_kept = |own: &[Figure], others: &[Figure]| {
            own.iter().all(|it| {
                others.iter().any(|other| other.agrees_with(it))
                    || !others.iter().any(|other| other.is_like(it))
            })
        };
        self.wants_a_figure
            && before.iter().any(|old| after.iter().any(|new| new.agrees_with(old)))
            && is_kept(&before, &after)
            && is_kept(&after, &before)
            && is_denied(old) == is_denied(new)
            && Stance::of(old) == Stance::of(new)
    }

    fn figures(&self, text: &str) -> Vec<Figure> {
        let mut figures = Figure::all_in(&glossed(text));
        figures.retain(|it| !self.given.iter().any(|given| given.agrees_with(it)));
        figures
    }
}

fn is_denied(text: &str) -> bool {
    tokens(text).iter().any(|it| it.class == Class::Negation)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::ClaimId;
    use crate::domain::ItemRef;
    use crate::text::statements;

    #[test]
    fn a_claim_is_reworded_if_what_is_asked_for_stays() {
        let (when, price, colour) =
            ("When does Wren 16 end?", "How much is Pro?", "What colour is the gate?");
        for (question, old, new, is_reworded) in [
            (when, "support: 2031-04-30", "eoas: 2031-04-30", true),
            (when, "eol: 2031-04-30", "eol: 2030-09-11", false),
            (when, "eol: 2031-04-30", "Wren 16 is retired on 30 April 2031.", true),
            (when, "It ends on 30 April 2031.", "It does not end on 30 April 2031.", false),
            (
                when,
                "It ends on 30 April 2031.",
                "It ends on 1 May 2032 instead of 30 April 2031.",
                false,
            ),
            (price, "Pro costs $20 a month.", "You pay $20 per month for Pro.", true),
            (price, "Pro costs $20 a month.", "Pro costs $20 a year.", false),
            ("专业版多少钱？", "专业版每月 20 美元。", "专业版每月 35 美元。", false),
            (colour, "The 3 m gate is blue.", "The 3 m gate is red.", false),
        ] {
            let [old, new] = [old, new]
                .map(|it| Cited::new(ClaimId(1), &ItemRef::default(), &statements(it)[0]));
            assert_eq!(Likeness::new(question).rewords(&old, &new), is_reworded, "{}", new.text);
        }
    }
}
