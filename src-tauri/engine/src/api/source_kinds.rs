//! The kinds of source, for the command line and the window to offer.

use serde::Serialize;
use ts_rs::TS;

use crate::domain::FilterGroup;
use crate::source::{About, kinds};

/// A kind of source that the user can choose.
#[derive(Clone, Debug, Serialize, TS)]
pub struct AboutSource {
    pub name: &'static str,
    /// In the user's language.
    pub label: &'static str,
    /// The filters that apply to it.
    pub filters: Vec<FilterGroup>,
}

/// It needs no engine, because the command line lists the kinds before it opens one.
pub fn source_kinds() -> Vec<AboutSource> {
    let shown =
        |About { name, label, filters, .. }| AboutSource { name, label, filters: filters.into() };
    kinds::all().map(shown).collect()
}
