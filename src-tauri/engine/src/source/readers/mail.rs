//! A mail: its subject and its own words. What it quotes and what stands under every mail of its sender
//! go to the margins. Nothing that it refers to is loaded, and its attachments are only named.

use chrono::DateTime;
use mail_parser::{MessageParser, MimeHeaders, PartType};
use serde::{Deserialize, Serialize};

use super::{Reader, Unreadable};
use crate::base::Time;
use crate::source::web::html::{self, Extract};
use crate::text::{Block, Document, ItemKind, LEXICON, Margin, Region, clip, is_cjk};

/// A line of plain text with this many bytes has probably been wrapped.
const WRAPPED_FROM: usize = 55;

/// The most lines of a footer, and the most bytes of one that has none of a footer's words.
const FOOTER_LINES: usize = 15;
const FOOTER_WIDTH: usize = 100;

pub struct Mail;

#[derive(Default, Serialize, Deserialize)]
pub struct Message {
    /// The address, in lower case.
    pub sender: String,
    pub id: Option<String>,
    pub sent: Option<Time>,
    pub document: Document,
}

impl Reader for Mail {
    fn extensions(&self) -> &'static [&'static str] {
        &["eml"]
    }

    fn media_types(&self) -> &'static [&'static str] {
        &["message/rfc822"]
    }

    fn read(&self, bytes: &[u8]) -> Result<Document, Unreadable> {
        let Message { sender, document, .. } =
            message(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes));
        Some(document)
            .filter(|it| !sender.is_empty() || !it.title.is_empty())
            .ok_or(Unreadable::Damaged)
    }
}

/// As much of a message as can be made out.
pub fn message(bytes: &[u8]) -> Message {
    let Some(mail) = MessageParser::default().parse(bytes) else { return Message::default() };
    let sender = mail.from().and_then(|it| it.first()?.address()).unwrap_or_default();
    let (sender, subject) =
        (clip(&sender.to_lowercase(), 200), clip(mail.subject().unwrap_or_default(), 500));
    // A forward quotes too, but there the quote is the news.
    let says = |words: &crate::text::Pattern| words.is_match(&subject.to_lowercase());
    let is_a_reply = !says(&LEXICON.mail.forwards)
        && (says(&LEXICON.mail.replies) || !mail.in_reply_to().is_empty());

    let Extract { mut text, mut margins } = body(&mail, is_a_reply);
    let mut lines = Vec::from_iter(text.lines());
    let quoted = lines.split_off(quote_start(&lines).filter(|_| is_a_reply).unwrap_or(lines.len()));
    let footer = lines.split_off(footer_start(&lines));
    let aside =
        |region, place: &'static str| move |line| Margin::new(region, place, Block::of(line).1);
    margins.extend(footer.into_iter().map(aside(Region::Signature, "footer")));
    margins.extend(quoted.into_iter().map(aside(Region::Quoted, "quoted mail")));
    margins.push(Margin::new(Region::Metadata, "sender", &sender));
    text = lines.into_iter().flat_map(|line| [line, "\n"]).collect();
    let names = Vec::from_iter(
        mail.attachments()
            .filter(|it| it.content_id().is_none())
            .filter_map(|it| it.attachment_name()),
    );
    if !names.is_empty() {
        text += &Block::Paragraph.line(&clip(&format!("Attachment: {}", names.join(", ")), 500));
    }
    Message {
        id: mail.message_id().map(str::to_owned),
        sent: mail.date().and_then(|it| DateTime::from_timestamp(it.to_timestamp(), 0)),
        document: Document::new(ItemKind::Entry, subject, text).with_margins(margins),
        sender,
    }
}

/// Of two forms of one text, the HTML is taken, since it has the tables. A mail that is forwarded as an
/// attachment is part of the text.
fn body(mail: &mail_parser::Message, is_a_reply: bool) -> Extract {
    let enclosed = mail.attachments().filter_map(|it| it.message());
    let parts = mail.html_bodies().chain(enclosed.flat_map(mail_parser::Message::html_bodies));
    let mut whole = Extract::default();
    for part in parts {
        let Extract { text, margins } = match &part.body {
            PartType::Html(source) => html::mail(source, is_a_reply).unwrap_or_else(|_| {
                plain(&mail_parser::decoders::html::html_to_text(source), is_a_reply)
            }),
            PartType::Text(text) => plain(text, is_a_reply),
            _ => continue,
        };
        whole.text += &text;
        whole.margins.extend(margins);
    }
    whole
}

/// Plain text with its lines unwrapped.
fn plain(text: &str, is_a_reply: bool) -> Extract {
    let (mut paragraphs, mut margins, mut is_open) = (Vec::<String>::new(), Vec::new(), false);
    for line in text.lines() {
        let words = clip(line.trim_start_matches(['>', ' ']), usize::MAX);
        let is_quoted = is_a_reply && line.starts_with('>');
        let is_listed =
            words.starts_with(['-', '*', '•']) || crate::text::clause::unnumbered(&words) != words;
        let is_wrapped =
            !is_quoted && (words.len() >= WRAPPED_FROM || (line.ends_with(' ') && words != "--"));
        match paragraphs.last_mut().filter(|_| is_open && !is_listed) {
            _ if words.is_empty() => {}
            _ if is_quoted => margins.push(Margin::new(Region::Quoted, "quoted mail", &words)),
            Some(open) if open.ends_with(is_cjk) || words.starts_with(is_cjk) => *open += &words,
            Some(open) => *open += &format!(" {words}"),
            None => paragraphs.push(words.clone()),
        }
        is_open = is_wrapped && !words.is_empty();
    }
    // An answer may go on below what it quotes, so there only the line that leads in is set aside.
    let leads_in = |it: &mut String| LEXICON.mail.attributions.is_match(&it.to_lowercase());
    if !margins.is_empty() {
        margins.extend(
            paragraphs
                .extract_if(.., leads_in)
                .map(|it| Margin::new(Region::Quoted, "quoted mail", it)),
        );
    }
    let line = |text: &String| match text.split_once(' ') {
        Some(("-" | "*" | "•", item)) => Block::Item(1).line(item),
        _ => Block::Paragraph.line(text),
    };
    Extract { text: paragraphs.iter().map(line).collect(), margins }
}

/// Where the mail that is answered begins, if it is only appended.
fn quote_start(lines: &[&str]) -> Option<usize> {
    let (mail, lower) = (&LEXICON.mail, |line: &str| Block::of(line).1.to_lowercase());
    lines
        .iter()
        .map(|line| lower(line))
        .position(|it| mail.attributions.is_match(&it) || mail.originals.is_match(&it))
}

/// Where the signature begins, or the closing lines that have a footer's words.
fn footer_start(lines: &[&str]) -> usize {
    let is_boilerplate = |line: &str| LEXICON.mail.footers.is_match(&line.to_lowercase());
    // A name, a postal address or a row of links may stand among those.
    let may_be_among = |line: &str| {
        let is_a_label =
            Block::of(line).0 == Block::Paragraph && !line.ends_with(['.', '。', '!', '！']);
        is_boilerplate(line) || (is_a_label && line.len() <= FOOTER_WIDTH)
    };
    let last = || (1..lines.len()).rev().take(FOOTER_LINES);
    let signed = last().find(|&at| lines[at].trim() == "--");
    let closing = last()
        .take_while(|&at| may_be_among(lines[at]))
        .filter(|&at| is_boilerplate(lines[at]))
        .last();
    signed.into_iter().chain(closing).min().unwrap_or(lines.len())
}
