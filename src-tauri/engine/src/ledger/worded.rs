//! A statement in its item, with all that the ledger files it under.

use super::Cited;
use crate::id::ClaimId;
use crate::scan::ItemRef;
use crate::text::{Scope, Statement, Token, gist, terms, tokens};

pub struct Worded<'a> {
    pub item: &'a ItemRef,
    pub statement: &'a Statement,
    pub context: String,
    pub scope: Scope,
    pub tokens: Vec<Token>,
    pub terms: Vec<String>,
    pub gist: i64,
}

impl<'a> Worded<'a> {
    pub fn new(item: &'a ItemRef, statement: &'a Statement) -> Self {
        let (context, tokens) = (statement.context(), tokens(&statement.text));
        let scope = item.scope(&context);
        Self { item, statement, context, scope, terms: terms(&tokens), gist: gist(&tokens), tokens }
    }

    pub fn cite(&self, claim: ClaimId) -> Cited {
        Cited::new(claim, self.item, &self.context, &self.statement.text, self.statement.quote())
    }

    /// The terms of the statement and its context, and each Chinese character by itself.
    pub fn search_terms(&self) -> Vec<String> {
        let context = tokens(&self.context);
        let characters =
            self.tokens.iter().chain(&context).filter(|token| token.is_cjk() && token.is_content());
        let mut all = [self.terms.clone(), terms(&context)].concat();
        all.extend(characters.map(|token| token.term.clone()));
        all.extend(self.scope.terms().map(str::to_owned));
        all
    }
}
