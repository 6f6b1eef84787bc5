//! Edits to the content that behave like noise.

use crate::domain::{AsideReason, Edit};
use crate::text::Statement;

/// For each of the `edits` from `old` to `new`, the reason to set it aside, if there is one.
pub fn reasons(_old: &[Statement], _new: &[Statement], edits: &[Edit]) -> Vec<Option<AsideReason>> {
    vec![None; edits.len()]
}
