//! What has become of the claims that an answer cites.

use super::likeness::Likeness;
use crate::answer::find::candidates;
use crate::base::Result;
use crate::domain::{Answer, Cited, Evidence, Question, Watch};
use crate::ledger;
use crate::store::Db;

/// How many claims are searched for one that has come back under another key, or in another item.
const NEARBY: usize = 40;

#[derive(Default)]
pub struct Trail {
    /// Each claim in its present words, or else what stands in its place.
    pub claims: Vec<Cited>,
    /// The claims whose words no longer hold, each with what has corrected it.
    pub fallen: Vec<(Cited, Option<Cited>)>,
}

impl Trail {
    pub fn of(db: &Db, watch: &Watch, question: &Question, answer: &Answer) -> Result<Self> {
        let mut trail = Self::default();
        for old in &answer.cited {
            let (heir, is_same) = heir(db, watch, question, old)?;
            let is_known = |it: &Cited| trail.claims.iter().any(|known| known.claim == it.claim);
            let unknown = heir.clone().filter(|it| !is_known(it));
            trail.claims.extend(unknown);
            trail.fallen.extend((!is_same).then(|| (old.clone(), heir)));
        }
        Ok(trail)
    }

    /// Whether `now` says something else than `was`, whose trail this is.
    pub fn leads_elsewhere(&self, question: &str, was: &Answer, now: &Answer) -> bool {
        let likeness = Likeness::new(question);
        if was.cited.is_empty() || now.cited.is_empty() {
            return was.cited.len() != now.cited.len();
        }
        if let Some((old, new)) = was.conclusion.as_ref().zip(now.conclusion.as_ref())
            && likeness.says_the_same(&old.text, &new.text)
        {
            return false;
        }
        let is_among = |it: &Cited, all: &[Cited]| all.iter().any(|other| other.claim == it.claim);
        let is_said = |it: &Cited, all: &[Cited]| all.iter().any(|other| likeness.agree(it, other));
        let is_lost = |(old, heir): &(Cited, Option<Cited>)| {
            heir.as_ref().is_some_and(|it| is_among(it, &now.cited)) || !is_said(old, &now.cited)
        };
        self.fallen.iter().any(is_lost)
            || now.cited.iter().any(|it| !is_among(it, &self.claims) && !is_said(it, &was.cited))
    }
}

/// What stands for `old` now, and whether that says the same.
fn heir(db: &Db, watch: &Watch, question: &Question, old: &Cited) -> Result<(Option<Cited>, bool)> {
    let likeness = || Likeness::new(&question.text);
    if db.may_be_cited(old.claim)? {
        let now = db.claim(old.claim)?.cited;
        let is_same = now.statement == old.statement || !likeness().has_grown(old, &now);
        return Ok((Some(now), is_same));
    }
    if let Some(corrector) = ledger::standing_corrector(db, old.claim)?
        && db.may_be_cited(corrector)?
    {
        let now = db.claim(corrector)?.cited;
        let is_same = likeness().rewords(old, &now);
        return Ok((Some(now), is_same));
    }
    let last = db.last_evidence(old.claim)?;
    let beside = db.standing_under(last.item.id, &last.context, NEARBY)?;
    let alike = candidates(db, std::slice::from_ref(watch), &question.text, None, NEARBY)?;
    let likeness = likeness();
    // The same words under another heading are about something else.
    let is_about_it = |it: &Cited| {
        it.context == old.context || (it.field.is_none() && it.statement == old.statement)
    };
    for new in
        beside.iter().map(Evidence::cite).chain(alike.into_iter().map(|it| it.claim.claim.cited))
    {
        if new.claim > question.read_to
            && is_about_it(&new)
            && likeness.agree(old, &new)
            && db.may_be_cited(new.claim)?
        {
            return Ok((Some(new), true));
        }
    }
    Ok((None, false))
}
