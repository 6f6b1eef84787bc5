//! Text that talks to a model.

use crate::text::LEXICON;

/// Whether `text` gives orders to a model. It is then left to the rules, which cannot be talked to.
/// This only spares the model the obvious: the checks on its answers hold whatever it was shown.
pub fn addresses_a_model(text: &str) -> bool {
    LEXICON.cues.orders.is_match(text)
}
