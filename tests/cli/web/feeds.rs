use serde_json::json;

use super::{Watching, item, rss};
use crate::support::site::{Reply, Site};
use crate::support::{Home, NONE, pluck};

const TITLES: [&str; 4] =
    ["Harbor opens a second yard", "Quay hires pilots", "Tides peak on Friday", "Ferry fares stay"];

/// The entries at `listed`, with ids and links made from their number and their place.
fn feed(
    listed: &[usize],
    id: impl Fn(usize, usize) -> String,
    link: impl Fn(usize) -> String,
) -> String {
    rss(&Vec::from_iter(
        listed.iter().enumerate().map(|(at, &n)| item(&id(n, at), &link(n), TITLES[n], "")),
    ))
}

fn plain(listed: &[usize]) -> String {
    feed(listed, |n, _| format!("id{n}"), |n| format!("https://news.example/{n}"))
}

#[test]
fn every_format_is_recognised_whatever_it_is_labelled() {
    let (home, site) = (Home::new(), Site::new());
    let rdf = |ns| {
        format!(
            "<r:RDF xmlns:r='http://www.w3.org/1999/02/22-rdf-syntax-ns#' xmlns='{ns}'><channel/><item><title>Vec&lt;T> &amp; co</title><link>/a</link><description>Body.</description></item></r:RDF>"
        )
    };
    let atom = |ns, kind| {
        format!(
            "<feed xmlns='{ns}'><title/><entry><id>1</id><title>Vec&lt;T> &amp; co</title><summary type='html'></summary><content type='{kind}'><div xmlns='http://www.w3.org/1999/xhtml'><p>Body.</p></div></content></entry></feed>"
        )
    };
    let rss = rss(&[item(
        "",
        "/a?x=1&y=2",
        "Vec&lt;T> & co",
        "<description><![CDATA[<p>Body.</p><script>x</script>]]></description>",
    )]);
    for body in [
        format!("\u{feff}\r\n<?xml version='1.0'?>\r\n<!-- cached -->{rss}<!-- 3 ms -->"),
        rss.replace("2.0", "0.94"),
        rss.replace(" version='2.0'", ""),
        rdf("http://purl.org/rss/1.0/"),
        rdf("http://my.netscape.com/rdf/simple/0.9/"),
        atom("http://www.w3.org/2005/Atom", "xhtml"),
        atom("http://purl.org/atom/ns#", "application/xhtml+xml"),
        json!({"version": "http://jsonfeed.org/version/1", "items": [{"id": 1, "title": "Vec<T> & co", "content_text": "Body."}]}).to_string(),
    ] {
        site.reply("/", Reply::ok(&body).with("content-type", "text/html"));
        let preview = home.json(&format!("preview {}", site.url("/")));
        let seen = [&preview["kind"], &preview["items"][0]["title"], &preview["items"][0]["text"]];
        assert_eq!(seen, ["feed", "Vec<T> & co", "Body.\n"], "{body}");
    }
}

#[test]
fn unsteady_ids_dates_and_tracking_are_no_news_and_lose_no_entry() {
    type Id = fn(usize, usize, usize) -> String;
    let ids: [Id; 5] = [
        |n, _, _| format!("id{n}"),
        |n, _, poll| format!("{poll}-{n}"),
        |_, at, _| at.to_string(),
        |_, _, _| "same".into(),
        |_, _, _| String::new(),
    ];
    let links: [fn(usize, usize) -> String; 3] = [
        |n, poll| format!("https://news.example/{n}?utm_campaign={poll}"),
        |_, _| "https://news.example/".into(),
        |_, _| String::new(),
    ];
    for (id, link) in ids.into_iter().flat_map(|id| links.map(|link| (id, link))) {
        let poll = |poll, listed: &[usize]| {
            let dated = format!("<pubDate>0{poll} Jan 2099 10:00:00 GMT</pubDate></item>");
            feed(listed, |n, at| id(n, at, poll), |n| link(n, poll)).replace("</item>", &dated)
        };
        let it = Watching::new(poll(1, &[1, 0]));
        it.is_unchanged_by(poll(2, &[0, 1]));
        let run = it.serve(poll(3, &[3, 2, 1]));
        assert_eq!(
            pluck(&run["brief"]["new"], "/quote"),
            [TITLES[3], TITLES[2]],
            "{}",
            poll(3, &[3])
        );
        assert_eq!(run["sources"][0]["changed"], json!([]));
        it.is_unchanged_by(poll(4, &[0, 1, 2, 3, 3]));
    }
}

#[test]
fn an_entry_edited_in_place_is_a_correction_and_a_rewritten_headline_is_minor() {
    let entry = |id, title, days| {
        let text = format!("<description>Backups are kept for {days} days.</description>");
        rss(&[item(id, "https://news.example/a", title, &text)])
    };
    let it = Watching::new(entry("a", "Harbor adds three backup sites", 30));
    let run = it.serve(entry("regenerated", "Harbor adds three backup sites", 7));
    assert_eq!(run["sources"][0]["changed"], json!(["a"]));
    assert_eq!(pluck(&run["brief"]["corrected"], "/was/quote"), ["Backups are kept for 30 days."]);
    assert_eq!(run["level"], "major");

    let run = it.serve(entry("regenerated", "Your data, safer than ever", 7));
    assert_eq!(pluck(&run["brief"]["corrected"], "/quote"), ["Your data, safer than ever"]);
    assert_eq!(run["level"], "minor");
}

#[test]
fn entries_that_roll_out_or_return_are_neither_gone_nor_new() {
    let it = Watching::new(plain(&[1, 0]));
    it.is_unchanged_by(plain(&[1]));
    it.is_unchanged_by(plain(&[]));
    it.is_unchanged_by(plain(&[0]));
    assert!(it.home.ledger().iter().all(|claim| claim.starts_with("holds")));
}

#[test]
fn the_same_words_under_a_new_id_and_link_are_another_event() {
    let outage = |n| {
        item(&format!("i{n}"), &format!("https://status.example/{n}"), "The API is down again", "")
    };
    let other = item("x", "https://status.example/x", TITLES[0], "");
    let it = Watching::new(rss(&[other.clone(), outage(1)]));
    assert_eq!(pluck(&it.serve(rss(&[outage(2), other]))["brief"]["new"], "/item"), ["i2"]);
}

#[test]
fn old_backfill_overturns_nothing_and_interrupts_only_for_a_forced_keyword() {
    let entry = |id, year, price| {
        let more = format!(
            "<description>A Harbor seat costs ${price}.</description><pubDate>01 Jan {year} 10:00:00 GMT</pubDate>"
        );
        item(id, "", &format!("Seats in {id}"), &more)
    };
    let options = ["--policy", "all", "--critical", "--force", "ferry"];
    let it = Watching::with(&options, Reply::ok(rss(&[entry("now", 2020, 20)])));
    let run = it.serve(rss(&[entry("now", 2020, 20), entry("old", 2011, 5)]));
    assert_eq!((&run["delivery"], &run["brief"]["corrected"]), (&json!("digest"), &json!([])));

    let run = it.serve(rss(&[entry("next", 2021, 35), entry("now", 2020, 20)]));
    assert_eq!(run["delivery"], "notify");

    let run = it.serve(rss(&[entry("next", 2021, 35), entry("ferry", 2012, 6)]));
    assert_eq!((&run["level"], &run["delivery"]), (&json!("major"), &json!("notify")));
}

#[test]
fn two_polls_with_no_entry_in_common_say_that_some_may_have_been_missed() {
    let it = Watching::new(plain(&[0]));
    assert_eq!(it.serve(plain(&[1, 0]))["sources"][0]["notes"], json!([]));
    assert!(
        it.serve(plain(&[3, 2]))["sources"][0]["notes"][0].as_str().unwrap().contains("missed")
    );
    assert!(it.home.ok("digest").contains("may have been missed"));
}

#[test]
fn the_same_story_from_a_second_feed_is_evidence_and_a_later_one_corrects_it() {
    let story = |id, title, price| {
        rss(&[item(
            id,
            "",
            title,
            &format!("<description>The Harbor Pro plan costs ${price} a month.</description>"),
        )])
    };
    let it = Watching::new(rss(&[]));
    it.site.put("/other", rss(&[]));
    it.home.ok(&format!("source add w {}", it.site.url("/other")));
    it.serve(story("a1", "Harbor launches a paid plan", 20));

    it.site.put("/other", story("zz-9", "Harbor launches a paid plan", 20));
    assert_eq!(it.home.run()["delivery"], "silent");
    let run = it.serve(story("a2", "Harbor changes its mind", 35));
    assert_eq!(
        pluck(&run["brief"]["corrected"], "/was/quote"),
        ["The Harbor Pro plan costs $20 a month."]
    );
}

#[test]
fn a_feed_that_is_cut_off_or_replaced_by_a_wall_is_unseen() {
    let whole = plain(&[1, 0]);
    let it = Watching::new(&whole);
    assert!(it.refuses(Reply::ok(&whole[..whole.rfind("<item>").unwrap()])).contains("cut off"));
    let error = it.refuses(Reply::ok("<html><h1>Verify you are human</h1></html>"));
    assert!(error.contains("in place of a feed") && error.contains("bot wall"), "{error}");
    assert!(it.refuses(Reply::ok(rss(&["<a>".repeat(9999)]))).contains("nested more than"));
}

#[test]
fn opml_keeps_titles_and_names_what_is_unusable_and_a_mended_feed_leaves_the_badge() {
    let (home, site) = (Home::new(), Site::new());
    let (late, dead) = (site.url("/late"), site.url("/dead"));
    let opml = format!(
        "<opml><body><outline text='Harbor &amp; Co' xmlUrl='{late}'/><outline xmlUrl='{dead}'/>
         <outline type='rss' text='Quay blog'/><outline text='An empty folder'/></body></opml>"
    );
    std::fs::write(home.path("in.opml"), opml).unwrap();
    let refused = home.json("opml import in.opml")["refused"].take();
    assert_eq!(refused, json!(["Feed “Quay blog” of “Feeds”: The file gives no address for it."]));
    home.fails("run", 3);
    assert_eq!(home.json_with_status("status", 3)["badge"], 2);

    site.put(
        "/late",
        "<rss><channel><title>News</title><item><title>Hello</title></item></channel></rss>",
    );
    home.ok(&format!("source remove Feeds {dead}"));
    home.ok("run");
    assert_eq!(home.json("status")["badge"], 0);
    assert!(
        home.ok("opml export").contains(&format!("text=\"Harbor &amp; Co\" xmlUrl=\"{late}\""))
    );
}

#[test]
fn opml_goes_in_and_comes_out_again() {
    let home = Home::new();
    let feed = |url: &str| format!("<outline text='x' xmlUrl='{url}'/>");
    let (a, b) = (feed("https://a.example/?a=1&amp;b=2"), feed("feed://b.example/rss?x=1&y"));
    let opml = format!(
        "\u{feff}<opml><body><outline title='R&amp;D'><outline text='Deep'>{a}{a}</outline></outline>\r\n{b}{}</body></opml>",
        feed("file:///etc/passwd")
    );
    std::fs::write(home.path("in.opml"), opml).unwrap();
    let imported = home.json("opml import in.opml");
    assert_eq!((&imported["watches"], &imported["added"]), (&json!(["R&D", "Feeds"]), &json!(2)));
    assert!(imported["refused"][0].as_str().unwrap().contains("not file"));
    assert_eq!(home.json("opml import in.opml")["added"], 0);

    let other = Home::new();
    std::fs::write(other.path("out.opml"), home.ok("opml export")).unwrap();
    other.ok("opml import out.opml");
    let watches = &other.json("watch list")["watches"];
    assert_eq!(
        pluck(watches, "/sources/0/source"),
        ["https://a.example/?a=1&b=2", "https://b.example/rss?x=1&y"]
    );
    assert_eq!(pluck(watches, "/name"), ["R&D", "Feeds"]);
    assert!(other.fails("opml import data/tidings.db", 2).contains("tidings.db is not"));
}

#[test]
fn a_removed_source_takes_its_claims_along_without_a_word() {
    let it = Watching::new(plain(&[0]));
    assert!(
        it.home.fails(&format!("source remove w {}", it.site.url("/s")), 1).contains("only source")
    );
    it.home.write("a.md", "Tea at 5.");
    it.home.ok("source add w notes");
    it.home.ok(&format!("source remove w {}", it.site.url("/s")));
    assert_eq!(pluck(&it.home.run()["sources"], "/source"), ["notes"]);
    assert_eq!(it.home.ledger(), [format!("withdrawn: {}", TITLES[0]), "holds: Tea at 5.".into()]);

    it.home.write("b.md", "Lunch at 1.");
    it.home.run();
    it.home.ok("source edit w ./notes/ --exclude b.md");
    assert_eq!(pluck(&it.home.run()["sources"][0]["gone"], ""), NONE);
}

#[test]
fn an_entry_that_returns_after_an_edit_of_the_filters_is_no_news() {
    let entry = |id| item(id, "", id, "<description>Ticket 4711 is open.</description>");
    let it = Watching::new(rss(&[entry("a"), entry("b")]));
    it.is_unchanged_by(rss(&[entry("b")]));
    it.home.ok(&format!("source edit w {} --ignore [0-9]+", it.site.url("/s")));
    it.is_unchanged_by(rss(&[entry("a"), entry("b")]));
}
