//! Coming dates as iCalendar (RFC 5545). Nothing in it depends on when it is made.

use std::collections::HashSet;

use chrono::Days;

use crate::domain::{ComingDate, Precision};
use crate::text::inert;

/// The most bytes in a line.
const LINE: usize = 75;

pub fn calendar(dates: &[ComingDate]) -> String {
    let head = [
        "BEGIN:VCALENDAR",
        "VERSION:2.0",
        "PRODID:-//Tidings//Coming dates//EN",
        "X-WR-CALNAME:Tidings",
    ];
    let mut lines = Vec::from(head.map(String::from));
    // Where the user has restored an event's former date, the present one keeps the id.
    let (mut dates, mut taken) = (Vec::from_iter(dates), HashSet::new());
    dates.sort_by_key(|it| (it.id, std::cmp::Reverse(it.filed.slot.moves)));
    for date in dates {
        let twin =
            if taken.insert(date.id) { String::new() } else { format!("-{}", date.filed.day) };
        lines.extend(event(date, &format!("{:016x}-{}{twin}@tidings", date.filed.key, date.id)));
    }
    lines.push("END:VCALENDAR".into());
    lines.iter().map(|line| folded(line)).collect()
}

fn event(date: &ComingDate, uid: &str) -> [String; 11] {
    let ComingDate { cited, filed, .. } = date;
    let (first, last) = match date.precision {
        Precision::Range => (filed.day, date.last),
        _ => (date.date, date.date),
    };
    let title = match date.precision {
        Precision::Day | Precision::Range => date.title(),
        _ => format!("({}) {}", date.written, date.title()),
    };
    let place = cited.link.as_ref().unwrap_or(&cited.item);
    [
        "BEGIN:VEVENT".into(),
        format!("UID:{uid}"),
        format!("DTSTAMP:{}", filed.since.format("%Y%m%dT%H%M%SZ")),
        format!("SEQUENCE:{}", filed.slot.moves),
        format!("DTSTART;VALUE=DATE:{}", first.format("%Y%m%d")),
        format!("DTEND;VALUE=DATE:{}", (last + Days::new(1)).format("%Y%m%d")),
        format!("SUMMARY:{}", escaped(&title)),
        format!("DESCRIPTION:{}", escaped(&format!("{}\n\n{}: {place}", cited.quote, date.watch))),
        format!("CATEGORIES:{}", escaped(&date.watch)),
        "TRANSP:TRANSPARENT".into(),
        "END:VEVENT".into(),
    ]
}

fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for c in inert(text).chars() {
        match c {
            '\\' | ';' | ',' => escaped.extend(['\\', c]),
            '\n' | '\u{2028}' | '\u{2029}' => escaped += "\\n",
            _ if c.is_control() => escaped.push(' '),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// Breaks a line between characters, and ends it.
fn folded(mut line: &str) -> String {
    let (mut folded, mut room) = (String::new(), LINE);
    while line.len() > room {
        let (start, rest) = line.split_at(line.floor_char_boundary(room));
        folded.extend([start, "\r\n "]);
        (line, room) = (rest, LINE - 1);
    }
    folded + line + "\r\n"
}
