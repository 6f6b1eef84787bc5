//! A statement in its item, with all that the ledger files it under.

use std::borrow::Cow;

use super::{Cited, Evidence, ItemRef, Whereabouts};
use crate::base::{ClaimId, EvidenceId};
use crate::text::{Form, Scope, Statement, Token, Written, gist, terms, tokens, words};

pub struct Worded<'a> {
    pub item: &'a ItemRef,
    pub statement: &'a Statement,
    pub filing: Cow<'a, Filing>,
}

/// Working this out takes longer than storing it, so a baseline does it ahead, on another thread.
#[derive(Clone, Debug)]
pub struct Filing {
    pub context: String,
    pub scope: Scope,
    pub key: i64,
    pub gist: i64,
    /// What it is about, if it is a sentence that says enough to stand alone.
    pub subject: Option<Vec<String>>,
    /// The terms of the statement and its context, and each Chinese character by itself.
    pub search_terms: String,
    /// Whether the calendar has to read it.
    pub may_have_a_date: bool,
}

/// What the statements under one heading of an item share.
pub struct Heading {
    context: String,
    scope: Scope,
    search_terms: String,
    may_have_a_date: bool,
}

impl Heading {
    pub fn new(item: &ItemRef, context: String) -> Self {
        let scope = item.scope(&context);
        let search_terms = format!("{} {}", search_terms(&tokens(&context)), scope.0);
        Self { may_have_a_date: Written::may_be_in(&context), context, scope, search_terms }
    }

    /// For a statement that is in this place.
    pub fn file(&self, statement: &Statement) -> Filing {
        let tokens = tokens(&statement.text);
        let stands_alone = statement.form == Form::Sentence && terms(&tokens).len() >= 3;
        Filing {
            context: self.context.clone(),
            scope: self.scope.clone(),
            key: statement.key(),
            gist: gist(&tokens),
            subject: stands_alone.then(|| words(&tokens)),
            search_terms: format!("{} {}", search_terms(&tokens), self.search_terms),
            may_have_a_date: self.may_have_a_date || Written::may_be_in(&statement.text),
        }
    }
}

pub fn search_terms(tokens: &[Token]) -> String {
    let characters = tokens.iter().filter(|token| token.is_cjk() && token.is_content());
    let mut all = terms(tokens);
    all.extend(characters.map(|token| token.term.clone()));
    all.join(" ")
}

impl<'a> Worded<'a> {
    pub fn new(item: &'a ItemRef, statement: &'a Statement) -> Self {
        let filing = Heading::new(item, statement.context()).file(statement);
        Self { item, statement, filing: Cow::Owned(filing) }
    }

    /// With `filing`, if that has been worked out.
    pub fn filed(item: &'a ItemRef, statement: &'a Statement, filing: Option<&'a Filing>) -> Self {
        filing.map_or_else(
            || Self::new(item, statement),
            |it| Self { item, statement, filing: Cow::Borrowed(it) },
        )
    }

    pub fn whereabouts(&self) -> Whereabouts<'a> {
        Whereabouts::new(self.item, &self.filing.context)
    }

    pub fn evidence(&self, id: EvidenceId, claim: ClaimId) -> Evidence {
        let Self { item, statement, filing } = self;
        Evidence {
            id,
            claim,
            item: (*item).clone(),
            key: filing.key,
            locus: statement.locus.clone(),
            context: filing.context.clone(),
            text: statement.text.clone(),
            quote: statement.quote().into(),
            field: statement.field.clone(),
            region: statement.region,
        }
    }

    pub fn cite(&self, claim: ClaimId) -> Cited {
        Cited::new(claim, self.item, self.statement)
    }
}
