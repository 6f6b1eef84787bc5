//! The kinds of source and target. The command line lists them before it has opened an engine.

use serde::Serialize;
use ts_rs::TS;

use crate::domain::FilterGroup;
use crate::source::{About, kinds};
use crate::target::{self, AboutTarget};

/// A kind of source that the user can choose.
#[derive(Clone, Debug, Serialize, TS)]
pub struct AboutSource {
    pub name: &'static str,
    /// In the user's language.
    pub label: &'static str,
    /// The filters that apply to it.
    pub filters: Vec<FilterGroup>,
}

pub fn source_kinds() -> Vec<AboutSource> {
    let shown =
        |About { name, label, filters, .. }| AboutSource { name, label, filters: filters.into() };
    kinds::all().map(shown).collect()
}

/// In the order in which they are offered, with their labels in the user's language.
pub fn target_kinds() -> Vec<AboutTarget> {
    target::REGISTERED.iter().map(|target| target.about()).collect()
}
