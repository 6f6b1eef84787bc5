use chrono::NaiveDate;

use super::read::Statement;
use super::subject::Subject;
use crate::base::ItemId;
use crate::domain::{Evidence, ItemRef};
use crate::text::{Field, Region, SEPARATOR, Written};

/// From "context › statement".
fn evidence(line: &str, item: i64) -> Evidence {
    let (context, text) = line.rsplit_once(SEPARATOR).unwrap_or(("", line));
    Evidence {
        id: <_>::default(),
        claim: <_>::default(),
        item: ItemRef { id: ItemId(item), ..ItemRef::default() },
        key: 0,
        locus: None,
        context: context.into(),
        text: text.into(),
        quote: text.into(),
        field: Field::read(text, text),
        region: Region::Content,
    }
}

/// The dates of a line that was first seen on 10 January 2027, each as "day" or "day..last".
fn coming(line: &str) -> String {
    let (evidence, seen) = (&evidence(line, 1), NaiveDate::from_ymd_opt(2027, 1, 10).unwrap());
    let coming = Statement { evidence, next: None, seen, published: None }.read().coming;
    assert!(coming.is_empty() || Written::may_be_in(line), "{line}");
    let shown = coming.iter().map(|it| match it.day == it.last {
        true => it.day.to_string(),
        false => format!("{}..{}", it.day, it.last),
    });
    Vec::from_iter(shown).join(" ")
}

fn check<'a>(cases: impl IntoIterator<Item = (&'a str, &'a str)>) {
    let read = cases.into_iter().map(|(line, expected)| (line, coming(line), expected));
    let wrong = Vec::from_iter(read.filter(|(_, found, expected)| found != expected));
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_day_is_read_however_it_is_written() {
    let lines = [
        "eol: 2027-03-31",
        "expires_at: 2027-03-31T23:59:00Z",
        "Support ends on 31 March 2027.",
        "Support ends on the 31st of March, 2027.",
        "Support ends Mar. 31st, 2027.",
        "Node 18 March 31, 2027",
        "Ends 2027/3/31",
        "Frist 31.03.2027",
        "Pay by 3/31/2027.",
        "Pay by 31/03/27.",
        "Renewal 31-Mar-2027",
        "Entries are due 3/31.",
        "The fair is on March 31.",
        "Plans › 31 March 2027 › The hall closes.",
        "服务于2027年3月31日停止。",
        "服务于 2027 年 3 月 31 日停止。",
        "本办法自二〇二七年三月三十一日起施行。",
        "截止日期：２０２７年３月３１日",
        "截止日期：２０２７／３／３１",
        "将于 2027.3.31 下线。",
        "报名3月31号截止。",
        "The plan ends at the end of March 2027.",
        "服务将于2027年3月底停止。",
    ];
    check(lines.map(|line| (line, "2027-03-31")));
}

#[test]
fn what_is_no_single_day_keeps_its_first_and_its_last() {
    check([
        ("The form is due 03/04.", "2027-03-04..2027-04-03"),
        ("Renewal: 04/03/2027", "2027-03-04..2027-04-03"),
        ("Python 3.9 October 2027", "2027-10-01..2027-10-31"),
        ("A region opens in March.", "2027-03-01..2027-03-31"),
        ("eol: 2028-10", "2028-10-01..2028-10-31"),
        ("It ships in Q3 2027.", "2027-07-01..2027-09-30"),
        ("预计2027年第二季度上线。", "2027-04-01..2027-06-30"),
        ("将于明年3月上线。", "2028-03-01..2028-03-31"),
        ("The fair runs 3–5 March 2027.", "2027-03-03..2027-03-05"),
        ("The fair runs March 3-5, 2027.", "2027-03-03..2027-03-05"),
        ("It runs from December 30 to January 2, 2028.", "2027-12-30..2028-01-02"),
        ("会议于2027年3月3日至5日举行。", "2027-03-03..2027-03-05"),
        ("会议于2027年9月29日至10月2日举行。", "2027-09-29..2027-10-02"),
        ("Valid 2027/3/1-2027/6/30", "2027-03-01 2027-06-30"),
        ("Valid from 2026-01-01 to 2027-06-30.", "2027-06-30"),
    ]);
}

#[test]
fn what_only_looks_like_a_coming_date_is_none() {
    let lines = [
        "latest: 2027.1.2",
        "Use API version 2027-03-31.",
        "The model is orca-2027-03-31.",
        "See https://example.com/2027/03/31/post for more.",
        "See plan-2027-03-31.pdf.",
        "The host is 10.3.2027.4.",
        "Add 3/4 cup, and cut the rest by 1/2.",
        "It runs on 2/3 of the nodes.",
        "Support is open 24/7, and scored 10/10.",
        "Regulation 12/2027 applies.",
        "Up to 5 may attend.",
        "Jan will send it to Mar.",
        "In May 5,000 people came.",
        "updated_at: 2027-03-31T10:00:00Z",
        "2027-01-10 The job finished.",
        "expires: 2099-12-31",
        "It ends on 2027-02-30.",
        "It ended on 2026-03-31.",
        "We met on March 3.",
        "The sale will end on December 20.",
        "2024-02-01 › The launch is on March 3.",
        "去年3月3日发布。",
        "试用期为3个月。",
    ];
    check(lines.map(|line| (line, "")));
}

#[test]
fn only_a_date_that_its_sentence_vouches_for_is_coming() {
    let day = "2027-05-05";
    check([
        ("The launch is postponed from 3 March 2027 to 5 May 2027.", day),
        ("The launch has moved to 5 May 2027 from 3 March 2027.", day),
        ("The March 3 launch has been delayed until May 5.", day),
        ("Originally set for March 3, 2027, it is now on May 5, 2027.", day),
        ("It ends on 5 May 2027, not 3 March 2027.", day),
        ("发布会从2027年3月3日推迟到2027年5月5日。", day),
        ("原定于3月3日的发布会改为5月5日举行。", day),
        ("Version 1 will not be supported after 5 May 2027.", day),
        ("The site will not be available on 5 May 2027.", day),
        ("If you do not migrate by 5 May 2027, your data will be deleted.", day),
        ("Customers should upgrade before 5 May 2027.", day),
        ("Unpaid accounts will be cancelled on 5 May 2027.", day),
        ("2027年5月5日起不再支持旧版。", day),
        ("Accounts that are not in use will be deleted on 5 May 2027.", day),
        ("The shutdown on 5 May 2027 will not go ahead.", ""),
        ("Does support end on 5 May 2027?", ""),
        ("Support will not end on 5 May 2027.", ""),
        ("Support will reportedly end on 5 May 2027.", ""),
        ("Harbor denied that it will close on 5 May 2027.", ""),
        ("The fair on 5 May 2027 has been cancelled.", ""),
        ("Rumours › Harbor closes on 5 May 2027.", ""),
        ("据传服务将于2027年5月5日停止。", ""),
        ("服务不会在2027年5月5日停止。", ""),
        ("2027年5月5日的会议已取消。", ""),
    ]);
}

#[test]
fn statements_of_one_day_are_one_event_unless_they_differ_in_their_subject() {
    let cases = [
        (
            "Harbor to shut down Relay API on May 5",
            "The Relay API will be retired on 5 May 2027.",
            true,
        ),
        (
            "The Relay API shuts down on May 5.",
            "The Relay API shutdown is postponed from May 5 to June 1.",
            true,
        ),
        ("港湾将于5月5日关停中继服务。", "港湾宣布，中继服务将于2027年5月5日停止。", true),
        ("The Pro plan ends on May 5.", "The Team plan ends on May 5.", false),
        ("Harbor ends phone support on May 5.", "Harbor ends its free plan on May 5.", false),
        ("Harbor opens in Osaka on May 5.", "Harbor raises prices on May 5.", false),
        ("The library closes on May 5.", "The gym closes on May 5.", false),
        ("Node › 22 › eol: 2027-05-05", "Django › 5.2 › eol: 2027-05-05", false),
        ("Node 22 › Support ends on May 5.", "Node 24 › Support ends on May 5.", false),
        ("图书馆5月5日关闭。", "体育馆5月5日关闭。", false),
    ];
    let is_one = |a, b| Subject::of(&evidence(a, 1)).is_that_of(&Subject::of(&evidence(b, 2)));
    let wrong = Vec::from_iter(cases.iter().filter(|(a, b, same)| is_one(a, b) != *same));
    assert!(wrong.is_empty(), "{wrong:#?}");
}
