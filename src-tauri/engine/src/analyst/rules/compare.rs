//! Two versions of an item in, and every difference out: as an observation, or set aside.

use std::collections::HashSet;
use std::sync::Arc;

use super::sieve::{Ruling, Sieve};
use super::{drift, edit, read, recall, summary};
use crate::base::Result;
use crate::domain::{AsideReason, Change, ChangeKind, Edit, NewSetAside, Observation};
use crate::store::Store;
use crate::text::{Document, Form, ItemKind, Region, Statement, Verdict, residue, squeezed};

/// From this many bytes on, the two versions of an item are read side by side.
const LARGE: usize = 256 << 10;

#[derive(Default)]
pub struct Differences {
    pub observations: Vec<Observation>,
    pub set_aside: Vec<NewSetAside>,
}

/// The old text of one change and the new text of another, which is usually the same.
pub struct Versions<'a> {
    before: &'a Change,
    after: &'a Change,
    old: Document,
    new: Document,
    /// The old statements, where their text has been pruned. `old` is then the same as `new`.
    recalled: Option<Vec<Statement>>,
}

impl<'a> Versions<'a> {
    pub fn read(store: &Store, before: &'a Change, after: &'a Change) -> Result<Self> {
        let new = read(store, after.after)?;
        let recalled = recall::earlier(store, before, &new)?;
        let old = if recalled.is_some() { new.clone() } else { read(store, before.before)? };
        Ok(Self { before, after, old, new, recalled })
    }

    /// The old and the new.
    fn statements(&self) -> (Vec<Statement>, Vec<Statement>) {
        let old = || self.recalled.clone().unwrap_or_else(|| self.old.statements());
        let new = || self.new.statements();
        if self.old.text.len() < LARGE { (old(), new()) } else { rayon::join(old, new) }
    }

    /// What the ledger must take in, if nothing is to be told.
    pub fn quietly(&self) -> Vec<Observation> {
        let edits = {
            let (old, new) = self.statements();
            self.edits(&old, &new)
        };
        let margins = edit::edits(&self.old.marginalia(), &self.new.marginalia(), false);
        let edits = edits.into_iter().chain(margins).filter_map(for_the_ledger);
        edits.map(self.observer(ChangeKind::Quiet)).collect()
    }

    /// Adds to `found`, and returns the new version's statements.
    pub fn compare(&self, sieve: &Sieve, found: &mut Differences) -> Vec<Statement> {
        let (old, new) = self.statements();
        let (edits, reasons) = self.all_edits(&old, &new);

        let (mut told, mut wanted) = (Vec::new(), Vec::new());
        // The margins of an item that comes or goes are part of that one event. What is cut from a
        // mail is listed all the same, since there a wrong cut is never seen again.
        let is_cut = |reason| matches!(reason, AsideReason::In(Region::Quoted | Region::Signature));
        let is_told_whole = self.is_whole() && edits.iter().any(is_content);
        for (edit, drift) in edits.into_iter().zip(reasons) {
            let ruling = edit.is_visible().then(|| sieve.rule(&self.after.item, &edit, drift));
            match ruling {
                Some(Ruling::SetAside(reason)) => {
                    if is_content(&edit) || !is_told_whole || is_cut(reason) {
                        found.set_aside.extend(NewSetAside::of(&self.after.item, &edit, reason));
                    }
                    found
                        .observations
                        .extend(for_the_ledger(edit).map(self.observer(ChangeKind::Quiet)));
                    continue;
                }
                Some(Ruling::Forced | Ruling::Wanted) => told.push(as_news(edit)),
                None if !is_content(&edit) => continue,
                Some(Ruling::Content) | None => told.push(edit),
            }
            wanted.push(ruling == Some(Ruling::Wanted));
        }
        found.observations.extend(self.observe(told, wanted, &old, &new));
        new
    }

    /// The edits to the content, the margins and the markup, each with why it looks like noise.
    fn all_edits(
        &self,
        old: &[Statement],
        new: &[Statement],
    ) -> (Vec<Edit>, Vec<Option<AsideReason>>) {
        let (mut edits, mut reasons) =
            drift::sift(&self.after.item, [old, new], |old| self.edits(old, new));
        // The scan has found the content to be the same, but for its spacing or a snippet's words.
        if self.after.kind == ChangeKind::Marginal {
            let is_spacing = squeezed(&self.old.text) == squeezed(&self.new.text)
                && self.old.title == self.new.title;
            reasons.fill(Some(if is_spacing { AsideReason::Layout } else { AsideReason::Varies }));
        }
        edits.extend(edit::edits(&self.old.marginalia(), &self.new.marginalia(), false));
        if self.recalled.is_none() && (!self.is_whole() || edits.is_empty()) {
            edits.extend(self.unread(&edits));
        }
        reasons.resize(edits.len(), None);
        note_crossings(&edits, &mut reasons);
        (edits, reasons)
    }

    fn edits(&self, old: &[Statement], new: &[Statement]) -> Vec<Edit> {
        let keep_unchanged = self.before.item != self.after.item;
        let edits = match self.old.headline().and(self.new.headline()) {
            Some(_) => edit::under_headlines(old, new, keep_unchanged),
            None => edit::edits(old, new, keep_unchanged),
        };
        match self.after.item.kind {
            ItemKind::Entry => edits.into_iter().map(edit::rewritten).collect(),
            _ => edits,
        }
    }

    /// The edits to the text that `edits` do not show.
    fn unread(&self, edits: &[Edit]) -> Vec<Edit> {
        let visible = || edits.iter().filter(|edit| edit.is_visible());
        let [lost, gained] =
            [0, 1].map(|at| Vec::from_iter(visible().filter_map(|it| it.sides()[at])));
        let [old, new] = residue([&self.old, &self.new], [&lost, &gained]);
        edit::edits(&old, &new, false)
    }

    /// Whether the item came or went.
    fn is_whole(&self) -> bool {
        (self.before.before.is_none() && self.recalled.is_none()) || self.after.after.is_none()
    }

    fn observe(
        &self,
        edits: Vec<Edit>,
        wanted: Vec<bool>,
        old: &[Statement],
        new: &[Statement],
    ) -> Vec<Observation> {
        let item = &self.after.item;
        let title = [&self.new.title, &self.old.title].into_iter().find(|title| !title.is_empty());
        let summaries = summary::summaries(title.unwrap_or(&item.key), old, new, &edits);
        let headline: Option<Arc<str>> = (item.kind.has_title() && self.is_whole())
            .then(|| title.map_or("", String::as_str).into());
        let rows = summary::whole_rows(old, new, &edits);
        let observations = edits.into_iter().map(self.observer(self.after.kind));
        let complete = |(((seen, summary), row), is_wanted)| Observation {
            summary,
            row,
            headline: headline.clone(),
            with_item: self.is_whole(),
            is_wanted,
            ..seen
        };
        observations.zip(summaries).zip(rows).zip(wanted).map(complete).collect()
    }

    fn observer(&self, kind: ChangeKind) -> impl Fn(Edit) -> Observation {
        let (from, to) = (Arc::new(self.before.item.clone()), Arc::new(self.after.item.clone()));
        move |edit| Observation { from: from.clone(), ..Observation::new(&to, edit, kind) }
    }
}

fn is_content(edit: &Edit) -> bool {
    edit.sides().into_iter().flatten().any(|it| it.region == Region::Content)
}

/// The ledger follows all content. Outside that it has only what was once told, until that changes.
fn for_the_ledger(edit: Edit) -> Option<Edit> {
    match edit {
        edit if is_content(&edit) => Some(edit.quietly()),
        edit if !edit.is_visible() => None,
        Edit::Removed(old) | Edit::Forgotten(old) | Edit::Revised { old, .. } => {
            Some(Edit::Forgotten(old))
        }
        _ => None,
    }
}

fn as_news(mut edit: Edit) -> Edit {
    if let Edit::Revised { old, new, verdict: verdict @ Verdict::Same, .. } = &mut edit
        && old.text != new.text
        && new.form != Form::Heading
    {
        *verdict = Verdict::Extends;
    }
    edit
}

/// Text that has gone from the content to the furniture around it, or back, is still on the page.
fn note_crossings(edits: &[Edit], reasons: &mut [Option<AsideReason>]) {
    let mut crossings = HashSet::new();
    let is_near = |it: &Statement| it.region.is_furniture() || it.region == Region::Bookkeeping;
    for edit in edits {
        match edit {
            Edit::Added(it) if is_near(it) => crossings.insert([Some(&it.text), None]),
            Edit::Removed(it) if is_near(it) => crossings.insert([None, Some(&it.text)]),
            _ => false,
        };
    }
    for (edit, reason) in edits.iter().zip(reasons) {
        if is_content(edit) && crossings.contains(&edit.sides().map(|it| Some(&it?.text))) {
            *reason = Some(AsideReason::Moved);
        }
    }
}
