//! The first question: are two statements about the same thing?
//!
//! Within a document, position says which statement replaced which. Across documents only the
//! words do, and "Tokyo has four zones" must not correct "Frankfurt has three".

use super::name::{Mention, Name};
use super::pair::{Pair, Side};
use crate::text::{Class, Gloss, ItemKind, LEXICON, Scope, Word, terms, tokens};

/// How many words from a name one such as "subsidiary" still speaks of it.
const NEAR: usize = 3;

/// How many Chinese characters are more than an ordinary word has.
const LONG_WORD: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Other,
    /// The words agree, and the places may not.
    Unsure,
    /// Both describe it in the same words.
    Described,
    /// Both name it.
    Named,
}

/// Also notes in `pair` which words name the subject. `owners` are what the two places are about.
pub fn subject(pair: &mut Pair, owners: [&Scope; 2]) -> Subject {
    let subject = match Name::of(pair.old.said) {
        Some(name) => named(pair, &name, owners),
        None => described(pair, owners),
    };
    let is_news_of_it = subject == Subject::Named && pair.announces_a_change();
    let is_other = subject == Subject::Other
        || is_qualified_otherwise(pair)
        || (!is_news_of_it && is_on_its_own_note(pair, owners));
    if is_other { Subject::Other } else { subject }
}

/// "This plugin" is another one in each note. "This year" is not.
fn is_on_its_own_note(pair: &Pair, owners: [&Scope; 2]) -> bool {
    let points = |side: &Side| {
        side.words.windows(2).any(|it| {
            it[0].is_among(&LEXICON.positions.selves)
                && !matches!(it[1].class, Class::Unit | Class::Month)
        })
    };
    let Pair { old, new } = pair;
    old.item.is_note()
        && new.item.is_note()
        && match [old, new].map(points) {
            [true, true] => true,
            [false, false] => false,
            _ => are_apart(pair, owners) == [true; 2],
        }
}

fn named(pair: &mut Pair, name: &Name, owners: [&Scope; 2]) -> Subject {
    let (old, new) = (pair.old.said, pair.new.said);
    pair.old.name = name.span.clone();
    let has_its_own = || Name::of(new).is_some_and(|it| !it.span.is_empty());
    match name.mention_in(&new.words) {
        Mention::At(span) => pair.new.name = span,
        Mention::None if has_its_own() && takes_its_place(pair) => return described(pair, owners),
        Mention::None if !has_its_own() && is_understood(name, &pair.new) => {}
        _ => return Subject::Other,
    }
    if points_elsewhere(&pair.new) {
        return Subject::Other;
    }
    let are_two_things = old.item.is_apart_from(&new.item) || are_apart(pair, owners) == [true; 2];
    if !are_two_things || name.is_the_title_of(old) || name.is_the_title_of(new) {
        return Subject::Named;
    }
    // Each document has a subject of its own, and the name only occurs in both.
    let is_a_plain_word = |it: &Word| !it.capitalised && !it.is_cjk();
    let leads = !name.span.is_empty()
        && !new.words[pair.new.name.clone()].first().is_some_and(is_a_plain_word)
        && pair.old.leads_with_its_name();
    match (pair.are_nearly_the_same(), leads, pair.announces_a_change() && !are_siblings(pair)) {
        (true, true, true) => Subject::Named,
        (true, true, false) | (true, false, true) => Subject::Unsure,
        _ => Subject::Other,
    }
}

/// Whether the places bear out that both are on this subject. Only then may a model's word retire a
/// claim, since it finds contradictions between any two manuals that mention one name.
pub fn is_at_home(pair: &Pair, owners: [&Scope; 2]) -> bool {
    let Pair { old, new } = pair;
    let [is_old_apart, is_new_apart] = are_apart(pair, owners);
    let announces = new.all().any(|at| {
        new.words[at].is_a_turn() && new.words[at].gloss != Gloss::Updates && !new.is_shared[at]
    });
    match Name::of(old.said) {
        Some(name) => {
            let is_news = !is_new_apart || !new.is_in_a_long_item || name.is_the_title_of(new);
            (!is_old_apart || name.is_the_title_of(old))
                && (announces || (is_news && !(pair.swaps_names() && new.is_in_a_long_item)))
        }
        None => {
            pair.announces_a_change() && !is_old_apart && !(is_new_apart && new.is_in_a_long_item)
        }
    }
}

/// Whether a statement that does not name its subject takes `name` for it: from the sentence before,
/// or else from its title.
fn is_understood(name: &Name, new: &Side) -> bool {
    let has_a_name =
        |words: &&Vec<Word>| name.is_in(words) || words.iter().any(|it| it.gloss == Gloss::Name);
    match new.before.iter().find(has_a_name).filter(|_| new.leans()) {
        Some(before) if name.is_in(before) => {
            new.has_a_pronoun() || new.is_chinese() || name.is_in(new.title())
        }
        Some(_) => false,
        None => name.is_in(new.title()),
    }
}

/// Whether the name is only there to lead to another subject, as in "Harbor's rival".
fn points_elsewhere(new: &Side) -> bool {
    let mut near = new.name.start.saturating_sub(NEAR)..new.words.len().min(new.name.end + NEAR);
    near.any(|at| new.words[at].gloss == Gloss::Relative && !new.is_shared[at])
}

/// "Dana leads Harbor", then "Ravi now leads Harbor": the name is the value, and the rest the subject.
fn takes_its_place(pair: &Pair) -> bool {
    let old = &pair.old;
    let holds_an_office = old.words.iter().any(|it| it.is_among(&LEXICON.positions.offices));
    holds_an_office && pair.announces_a_change() && old.own(old.all()) == 0.0
}

/// Two pages, or notes in one folder that each have a name for their title. "Okta is supported" may be said in both.
fn are_siblings(Pair { old, new }: &Pair) -> bool {
    let is_a_thing = |it: &Side| {
        it.item.is_note()
            && it.title().iter().all(|it| !it.is_topical() || it.capitalised || it.is_cjk())
    };
    let folder = |it: &'_ Side| {
        (it.item.source, it.item.key.rsplit_once('/').unwrap_or_default().0.to_owned())
    };
    old.item.is_apart_from(&new.item)
        || (is_a_thing(old) && is_a_thing(new) && folder(old) == folder(new))
}

fn described(pair: &Pair, owners: [&Scope; 2]) -> Subject {
    let Pair { old, new } = pair;
    let [is_old_apart, is_new_apart] = are_apart(pair, owners);
    let (subject, common) = (old.subject(), old.common(old.all()));
    let is_described = old.own(subject.clone()) <= old.common(subject)
        && common >= old.own(old.all()).clamp(1.0, 2.0);
    // The new statement names all that the old one's place is about.
    let is_placed = !owners[0].is_empty() && !is_old_apart;
    let is_bare = |it: &Side| it.weigh(it.all().filter(|&at| it.tells(at))) < 1.5;
    let are_two_things =
        old.item.is_apart_from(&new.item) && (!is_placed || owners[0] == owners[1]);
    let announces = pair.announces_a_change();

    let is_the_same = if is_our_decision(pair) {
        return Subject::Described;
    } else if is_old_apart && is_new_apart && may_share_a_name(pair) {
        return Subject::Unsure;
    } else if (is_old_apart && is_new_apart) || are_two_things || names_another(pair, is_old_apart)
    {
        false
    } else if !old.is_sentence || !new.is_sentence {
        // A cell or a label has its subject only in its place.
        is_placed && (new.is_sentence || !is_new_apart)
    } else if is_placed {
        old.own(old.all()) <= common || (common >= 1.0 && !is_new_apart)
    } else if is_old_apart || is_new_apart {
        // One place has a subject of its own, and the other may or may not mean that.
        let is_news = new.item.kind == ItemKind::Entry;
        match is_described
            && (pair.are_nearly_the_same() || (is_news && old.own(old.all()) <= common))
        {
            true if !announces && !is_news => return Subject::Unsure,
            is_the_same => is_the_same,
        }
    } else {
        is_described && (announces || !(is_bare(old) || is_bare(new)))
    };
    if is_the_same { Subject::Described } else { Subject::Other }
}

/// Whether the new statement is about its own note's title or, where the old one's place has a subject,
/// about any name that the old one lacks.
fn names_another(Pair { new, .. }: &Pair, is_old_apart: bool) -> bool {
    let opening = new.subject().find(|&at| new.tells(at)).filter(|&at| new.is_own(at));
    let is_its_title = |at: usize| {
        new.item.is_note() && new.title().first().is_some_and(|it| it.term == new.words[at].term)
    };
    opening.is_some_and(is_its_title)
        || (is_old_apart
            && Name::of(new).is_some_and(|it| it.span.clone().any(|at| !new.is_known[at])))
}

/// Chinese marks no names, but two like sentences that open with one long word may well have one.
fn may_share_a_name(pair: &Pair) -> bool {
    let opening = pair.old.words.iter().zip(&pair.new.words);
    let shared =
        opening.take_while(|(a, b)| a.is_a_character() && a.is_topical() && a.term == b.term);
    shared.count() >= LONG_WORD && pair.are_nearly_the_same() && !are_siblings(pair)
}

/// What "we" will do is the same subject in every note.
fn is_our_decision(pair: &Pair) -> bool {
    let Pair { old, new } = pair;
    let is_ours =
        old.words.get(old.subject().end).is_some_and(|it| it.is_among(&LEXICON.positions.speakers));
    is_ours
        && old.item.is_note()
        && new.item.is_note()
        && old.is_pending()
        && pair.announces_a_change()
        && old.common(old.all()) >= 2.0
        && pair.are_nearly_the_same()
}

/// For each place, whether it is about something that the other place and both statements leave out.
fn are_apart(Pair { old, new }: &Pair, [theirs, ours]: [&Scope; 2]) -> [bool; 2] {
    let mut said = Vec::from_iter([old, new].into_iter().flat_map(|it| terms(&tokens(&it.text))));
    let before = new.before.first().filter(|_| new.has_a_pronoun()).into_iter().flatten();
    said.extend(terms(&Vec::from_iter(before.map(|it| it.token.clone()))));
    [theirs.exceeds(ours, &said), ours.exceeds(theirs, &said)]
}

/// Whether a word of the old subject has another word before it in the new statement: "the optics
/// workshop" and "the acoustics workshop", or "a seat" and "a student seat".
fn is_qualified_otherwise(pair: &Pair) -> bool {
    let Pair { old, new } = pair;
    let subject = old.subject();
    let is_qualified = |at: usize| {
        let twin = pair.twin(at).filter(|it| subject.contains(it) && *it >= old.name.end)?;
        let qualifier = new.own_before(at)?;
        let start =
            (new.clause(at).start..=qualifier).rev().take_while(|&at| new.is_own(at)).last()?;
        let is_replaced = old.own_before(twin).is_some();
        // The last word of what is taken for a subject is often its verb.
        let is_a_verb = twin + 1 == subject.end && twin > old.name.end && !old.words[twin].is_cjk();
        let opens = start == new.clause(at).start
            || new.words[start - 1].is_among(&LEXICON.positions.articles);
        let follows_the_name = !new.name.is_empty()
            && start == new.name.end
            && twin == old.name.end
            && !new.is_chinese()
            && !LEXICON.positions.common_endings.has_ending_of(&new.words[qualifier].word);
        Some(is_replaced || (!is_a_verb && (opens || follows_the_name)))
    };
    new.all().any(|at| new.tells(at) && new.is_shared[at] && is_qualified(at) == Some(true))
}
