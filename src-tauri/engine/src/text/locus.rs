//! Where in a document a quote stands. Text that only moves to another page or row says nothing new.

use std::fmt;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Pages and rows count from 1, as the program that shows the document counts them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(untagged)]
pub enum Locus {
    Page { page: usize },
    Sheet { sheet: String, row: usize },
    Row { row: usize },
}

impl fmt::Display for Locus {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&match self {
            Self::Page { page } => t!("page {}", page),
            Self::Sheet { sheet, row } => t!("sheet {}, row {}", sheet, row),
            Self::Row { row } => t!("row {}", row),
        })
    }
}

/// `place`, followed by the page or the row if there is one.
pub fn located(place: &str, locus: Option<&Locus>) -> String {
    locus.map_or_else(|| place.into(), |locus| t!("{}, {}", place, locus))
}

/// Each locus with the byte of a document's text from which it holds, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Landmarks(Vec<(usize, Locus)>);

impl Landmarks {
    pub fn add(&mut self, from: usize, locus: Locus) {
        if self.0.last().is_none_or(|(_, last)| *last != locus) {
            self.0.push((from, locus));
        }
    }

    pub(super) fn at(&self, Offset(offset): Offset) -> Option<&Locus> {
        self.0[..self.0.partition_point(|&(from, _)| from <= offset)].last().map(|(_, it)| it)
    }

    /// After `bytes` have been put in front of the text.
    pub(super) fn shift(&mut self, bytes: usize) {
        self.0.iter_mut().for_each(|(from, _)| *from += bytes);
    }

    /// `None` for a document that has neither pages nor rows.
    pub fn digest(&self) -> Option<String> {
        (!self.0.is_empty()).then(|| serde_json::json!(self).to_string())
    }
}

/// The byte at which a quote begins. An edit above it does not change a statement, so any two are equal.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub(super) struct Offset(pub usize);

impl PartialEq for Offset {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
