use super::*;
use crate::domain::Body;
use crate::text::Document;

fn reading(text: &str) -> Result<Reading, SourceError> {
    let url = "https://a.example/feed".parse().unwrap();
    read(&BodyText::of(&Body { url, content_type: None, bytes: text.into() })?, &Filters::default())
}

fn rss(entry: &str) -> String {
    format!("<rss version='2.0'><channel><title>News</title><item>{entry}</item></channel></rss>")
}

fn documents(text: &str) -> Vec<Document> {
    let Reading { listing, surroundings, .. } = reading(text).unwrap();
    let entries = listing.items.into_iter().flat_map(|item| item.document);
    entries.chain([Document::surroundings(surroundings)]).collect()
}

#[test]
fn a_text_is_read_as_its_author_meant_it() {
    for (written, read) in [
        ("The <b>Pro</b> plan<br>is <i>free", "The Pro plan\nis free\n"),
        ("R&D for <5 seats, if a<b", "R&D for <5 seats, if a<b\n"),
        ("Use Vec&lt;T&gt; or ask <zoe@a.example>", "Use Vec<T> or ask <zoe@a.example>\n"),
        ("Set the <title> tag", "Set the <title> tag\n"),
        ("Caf&eacute;&nbsp;&#150; 5&#x20AC; &nosuch;", "Café – 5€ &nosuch;\n"),
        ("St\0art&#0;up&#11;is\u{1b} fine", "Startup is fine\n"),
        ("<![CDATA[<p>One</p>]]> &lt;p>Two", "One\nTwo\n"),
    ] {
        let entry = format!("<description>{written}</description><link>/a</link>");
        assert_eq!(documents(&rss(&entry))[0].text, read);
    }
}

#[test]
fn no_word_is_left_out() {
    let xml = "@ <rss><channel><title>@</title><image><url>@</url></image><!-- @ --><item x='@'>@\
        <title>@</title><author>Zoe <@></author><guid>@</guid><pubDate>@</pubDate><x:a><x:b c='@'>@</x:b></x:a>\
        <description>The same words begin both. @</description><category domain='@'>@</category>\
        <c:encoded>The same words begin both. <a href='/@'>@</a><!-- @ --></c:encoded>\
        <enclosure url='/@/@.mp3?@' length='@'></item></channel></rss> @";
    let json = r#"@ {"version": "https://jsonfeed.org/version/1", "title": "@", "items": [{"id": "@",
        "content_html": "@", "content_text": "@", "tags": ["@"], "authors": [{"name": "@"}],
        "_x": {"y": {"z": ["@"]}}, "attachments": [{"url": "/@", "title": "@"}]}]} @"#;
    for form in [xml, json] {
        let words = Vec::from_iter((0..form.matches('@').count()).map(|at| format!("w{at}q")));
        let feed = words.iter().fold(form.to_owned(), |feed, word| feed.replacen('@', word, 1));
        let all = String::from_iter(documents(&feed).iter().map(Document::squeezed));
        assert_eq!(Vec::from_iter(words.iter().filter(|it| !all.contains(*it))), [""; 0], "{all}");
    }
}

#[test]
fn only_a_whole_feed_at_the_top_of_a_body_is_read() {
    let feed = rss("<title>Tides</title>");
    for (body, problem) in [
        (format!("<br><b>Warning</b>: oops\n<?xml version='1.0'?>{feed}<script></script>"), ""),
        (format!("<html><body>Oops</body></html>{}", feed.replace("</channel>", "")), ""),
        (format!("<html><body><?xml version='1.0'?>\n{feed}</body></html>"), ""),
        (format!("<html><body>{feed}</body></html>"), "in place of a feed"),
        (format!("Warning: oops\n{}", feed.replace("</rss>", "")), "cut off"),
        (feed.replace("Tides", "<![CDATA[Tides"), "cut off"),
        (feed.replace("</item>", ""), "cannot read"),
        (format!("<html><body><pre>{feed}</pre></body></html>"), "in place of a feed"),
        (format!("An example:\n```\n{feed}\n```"), "in place of a feed"),
        ("Atom opens with <feed> and so on.".into(), "in place of a feed"),
    ] {
        match reading(&body) {
            Ok(reading) => assert_eq!((reading.listing.items.len(), problem), (1, ""), "{body}"),
            Err(error) => {
                assert!(!problem.is_empty() && error.to_string().contains(problem), "{error}")
            }
        }
    }
}
