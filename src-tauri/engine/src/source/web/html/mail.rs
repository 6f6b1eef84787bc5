//! The HTML of a mail, in which each mail program marks what it quotes and signs in a way of its own.

use super::content::{Layout, Mark};
use super::write::extract;
use super::{Extract, parse};
use crate::domain::SourceError;
use crate::text::Region;

const QUOTES: &str = "blockquote[type=cite i], .gmail_quote, .yahoo_quoted, .protonmail_quote, \
    .moz-cite-prefix, #divRplyFwdMsg, #divRplyFwdMsg ~ *, #isReplyContent, .ntes-mailmaster-quote";

const SIGNATURES: &str = ".gmail_signature, .moz-signature, #Signature, .protonmail_signature_block, \
    footer, .footer, #footer, .email-footer, #templateFooter";

/// Newsletters hide a teaser for the list of mails.
const HIDDEN: &str = "[hidden], [style*='display:none' i], [style*='display: none' i]";

pub fn mail(source: &str, is_a_reply: bool) -> Result<Extract, SourceError> {
    let (dom, mut layout) = (parse(source)?, Layout::new());
    let quotes = is_a_reply.then_some((QUOTES, Region::Quoted, "quoted mail"));
    let others =
        [(SIGNATURES, Region::Signature, "footer"), (HIDDEN, Region::Hidden, "hidden text")];
    for (selector, region, place) in others.into_iter().chain(quotes) {
        let found = dom.select(selector);
        layout.extend(found.nodes().iter().map(|it| (it.id, Mark::Margin(region, place.into()))));
    }
    Ok(extract(&[dom.root()], &layout, &[]))
}
