//! How a draft is spoken of, which depends on the form that it takes at its target.

use crate::base::Result;
use crate::domain::StoredDraft;
use crate::target::{self, Form};

/// The title of the entry that decides on `draft`.
pub fn question(StoredDraft { target, title, .. }: &StoredDraft) -> Result<String> {
    Ok(match target::form(target)? {
        Form::File => t!("Publish this brief? {title}", title),
        Form::Issue => t!("Open an issue in {}? {title}", target.location, title),
        Form::Message | Form::Data => t!("Send this brief to {kind}? {title}", target.kind, title),
    })
}

/// That entry's text: what would go where.
pub fn proposal(
    StoredDraft { target, payload, .. }: &StoredDraft,
    caution: &str,
) -> Result<String> {
    let name = match target::form(target)? {
        Form::File => String::new(),
        _ => format!("{}\n\n", payload.name),
    };
    let destination = target::destination(target, payload)?;
    Ok(t!(
        "Approving sends this to {}.{caution}\n\n{name}{}",
        destination,
        caution,
        name,
        payload.content
    ))
}

pub fn receipt_title(StoredDraft { target, title, .. }: &StoredDraft) -> Result<String> {
    let verb = if target::form(target)? == Form::File { t!("Published") } else { t!("Sent") };
    Ok(t!("{}: {}", verb, title))
}

pub fn done(StoredDraft { target, payload, receipt, .. }: &StoredDraft) -> Result<String> {
    let destination = target::destination(target, payload)?;
    let link = receipt.as_ref().and_then(|receipt| receipt.link.as_ref());
    Ok(match target::form(target)? {
        Form::File => t!("Wrote {}.", destination),
        Form::Issue => t!("Opened {}.", link.unwrap_or(&destination)),
        Form::Message | Form::Data => t!("Sent to {}.", destination),
    })
}

pub fn undone(StoredDraft { target, payload, .. }: &StoredDraft) -> Result<String> {
    let destination = target::destination(target, payload)?;
    Ok(match target::form(target)? {
        Form::Issue => t!("Closed {}.", destination),
        _ => t!("Removed {}.", destination),
    })
}
