//! A folder on an IMAP server: an item for each message that arrives. A message does not change, and
//! one that is filed away or deleted has still been said.

mod session;

use std::time::{Duration, Instant};

use chrono::{NaiveDate, TimeDelta};
use serde::{Deserialize, Serialize};
use url::Url;

use self::session::Session;
use crate::base::http::Http;
use crate::base::{Time, short_hash};
use crate::domain::{Body, FilterGroup, MailCursor, SourceError, SourceKind, Validators, Web};
use crate::source::readers::{self, Message};
use crate::source::web::{Download, Request};
use crate::source::{About, Fetching, Item, Listing, Reading, Source};

/// A first run learns this many of the newest messages, from this far back.
const BASELINE_SIZE: usize = 200;
const BASELINE_AGE: TimeDelta = TimeDelta::days(90);

/// After the server has numbered the folder anew, it is gone through from this long before the last look.
const OVERLAP: TimeDelta = TimeDelta::days(7);

/// What a later run has not fetched within these is left for the next.
const BATCH_SIZE: usize = 500;
const BATCH_TIME: Duration = Duration::from_secs(120);

pub struct Mail;

/// What one look has brought. Only the messages' text is kept, and none of their attachments.
#[derive(Serialize, Deserialize)]
struct Batch {
    cursor: MailCursor,
    messages: Vec<Message>,
}

impl Source for Mail {
    fn about(&self) -> About {
        About {
            filters: &[FilterGroup::Senders],
            can_move: false,
            needs_known_address: true,
            ..About::new(SourceKind::MAIL_NAME, t!("Mail"))
        }
    }

    fn is_at(&self, url: &Url) -> bool {
        matches!(url.scheme(), "imap" | "imaps")
    }

    fn fetch<'a>(&self, request: &'a Request, http: &'a Http) -> Fetching<'a> {
        Box::pin(async move {
            let bytes = serde_json::json!(fetch(request, http.now()).await?).to_string().into();
            let body = Body { url: request.url().clone(), content_type: None, bytes };
            Ok(Some(Download { body, validators: Validators::default(), has_stray_bytes: false }))
        })
    }

    fn read(&self, body: &Body, _: &Web) -> Result<Reading, SourceError> {
        let Batch { cursor, messages } =
            serde_json::from_slice(&body.bytes).map_err(SourceError::unreadable)?;
        let mut items = Vec::from_iter(messages.into_iter().map(item));
        let mut keys = std::collections::HashSet::new();
        items.retain(|item| keys.insert(item.key.clone()));
        let listing = Listing { items, complete: true, only_adds: true, ..Listing::default() };
        Ok(Reading { listing, cursor: Some(cursor), ..Reading::default() })
    }
}

/// Its key is made of the message alone, and so outlasts the server's numbers.
fn item(Message { sender, id, sent, document }: Message) -> Item {
    let own = match id {
        Some(id) => short_hash([id.as_str(), &document.title]),
        None => short_hash([document.title.as_str(), &document.text, &format!("{sent:?}")]),
    };
    let day = sent.map_or(String::new(), |it| format!(" {}", it.date_naive()));
    let key = format!("{sender}{day} #{:08x}", own as u32);
    Item { key, document: Some(document), published: sent, ..Item::default() }
}

async fn fetch(request: &Request, now: Time) -> Result<Batch, SourceError> {
    let (mut session, folder) = Session::open(request.url(), request.login()?).await?;
    let (senders, before) = (&request.filters().from, request.cursor());
    let going_on = before.filter(|it| it.validity == folder.validity);
    let from = by_senders(senders);
    let mut uids = match (going_on, before) {
        (Some(it), _) => {
            session.search(&format!("UID {}:*{from}", it.last.saturating_add(1))).await?
        }
        (None, Some(it)) => {
            session.search(&format!("SENTSINCE {}{from}", day(it.looked_on - OVERLAP))).await?
        }
        (None, None) => {
            session
                .search(&format!("SINCE {}{from}", day((now - BASELINE_AGE).date_naive())))
                .await?
        }
    };
    // A range that ends in `*` always has the newest message.
    uids.retain(|&uid| going_on.is_none_or(|it| uid > it.last));
    let is_cut = before.is_none() && uids.len() > BASELINE_SIZE;
    uids.drain(..if is_cut { uids.len() - BASELINE_SIZE } else { 0 });

    let (mut messages, mut cursor) =
        (Vec::new(), MailCursor::at(folder.validity, folder.newest, now));
    let start = Instant::now();
    for (count, &uid) in uids.iter().enumerate() {
        if let Some(before) = before.filter(|_| count == BATCH_SIZE || start.elapsed() > BATCH_TIME)
        {
            (cursor.last, cursor.looked_on) = (uid - 1, before.looked_on);
            break;
        }
        cursor.last = cursor.last.max(uid);
        messages.push(readers::message(&session.fetch(uid).await?));
    }
    session.close().await;

    let oldest = || messages.iter().filter_map(|it| it.sent).min().filter(|_| is_cut);
    cursor.begins_at = before.map_or_else(oldest, |it| it.begins_at);
    let was_left_out =
        |it: &Message| going_on.is_none() && it.sent.is_some() && it.sent < cursor.begins_at;
    messages.retain(|it| is_from(&it.sender, senders) && !was_left_out(it));
    Ok(Batch { cursor, messages })
}

fn day(day: NaiveDate) -> String {
    day.format("%-d-%b-%Y").to_string()
}

/// The server looks for these anywhere in the sender's name or address, so `is_from` has the last word.
fn by_senders(senders: &[String]) -> String {
    let each = senders.iter().map(|it| format!(" FROM \"{}\"", it.trim_start_matches('@')));
    " OR".repeat(senders.len().saturating_sub(1)) + &String::from_iter(each)
}

/// Each of `senders` is an address, or a domain with all those below it.
fn is_from(address: &str, senders: &[String]) -> bool {
    let is_it = |sender: &String| {
        let sender = sender.trim_start_matches('@');
        let rest = address.strip_suffix(sender);
        rest.is_some_and(|rest| {
            rest.is_empty() || (!sender.contains('@') && rest.ends_with(['@', '.']))
        })
    };
    senders.is_empty() || senders.iter().any(is_it)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_sender_is_an_address_or_a_domain_and_never_a_part_of_one() {
        let senders = ["harbor.example".into(), "li@quay.example".into()];
        for (address, is_wanted) in [
            ("news@harbor.example", true),
            ("news@mail.harbor.example", true),
            ("li@quay.example", true),
            ("news@notharbor.example", false),
            ("news@harbor.example.org", false),
            ("a.li@quay.example", false),
        ] {
            assert_eq!(super::is_from(address, &senders), is_wanted, "{address}");
        }
    }
}
