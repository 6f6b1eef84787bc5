use std::io::Write;
use std::sync::{Arc, Barrier};

use encoding_rs::{BIG5, GBK, SHIFT_JIS, WINDOWS_1252};
use serde_json::{Value, json};

use super::{Watching, item, page, rss};
use crate::support::site::{Reply, Site};
use crate::support::{Home, PUBLIC, Running, eventually, pluck};

fn priced(price: u32) -> String {
    page(&format!("<p>A seat costs ${price}.</p>"))
}

fn gzip(bytes: &[u8]) -> Reply {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    Reply::ok(encoder.finish().unwrap()).with("content-encoding", "gzip")
}

fn run_through(home: &Home, proxy: &Site) -> Value {
    home.run_through("run", proxy)["sources"].take()
}

#[test]
fn requests_are_honest_conditional_and_compressed() {
    let modified = "Thu, 02 Jan 2031 10:00:00 GMT";
    let it = Watching::with(
        &[],
        gzip(priced(20).as_bytes()).with("etag", "\"1\"").with("last-modified", modified),
    );
    it.site.reply("/s", Reply::new(304, ""));
    assert_eq!(it.home.run()["sources"][0]["outcome"], "unchanged");
    let headers = it.site.last().headers;
    assert_eq!([&headers["if-none-match"], &headers["if-modified-since"]], ["\"1\"", modified]);
    assert!(
        headers["user-agent"].starts_with("Tidings/")
            && headers["accept-encoding"].contains("gzip")
    );
}

#[test]
fn validators_are_saved_only_with_the_items_and_dropped_if_they_lie() {
    let it = Watching::with(&[], Reply::ok(priced(20)).with("etag", "\"1\""));
    it.refuses(Reply::ok("<html>Are you a robot?</html>").with("etag", "\"wall\""));
    it.site.reply("/s", Reply::ok(priced(35)).with("etag", "\"1\""));
    assert_eq!(it.home.run()["sources"][0]["outcome"], "changed");
    assert_eq!(it.site.last().headers["if-none-match"], "\"1\"");
    it.home.run();
    assert!(!it.site.last().headers.contains_key("if-none-match"));
}

#[test]
fn a_wait_holds_for_the_whole_host_and_for_later_processes() {
    let it = Watching::new(priced(20));
    assert!(it.refuses(Reply::new(429, "").with("retry-after", "3600")).contains("until 20"));
    let (asked, elsewhere) = (it.site.requests().len(), Site::new());
    elsewhere.put("/", priced(1));
    it.home.ok(&format!("watch add other {} {}", it.site.url("/other"), elsewhere.url("/")));

    let sources = &it.home.json_with_status("run other", 3)["runs"][0]["sources"];
    assert_eq!(pluck(sources, "/outcome"), ["unseen", "baseline"]);
    assert!(it.home.json_with_status("status", 3).to_string().contains("until 20"));
    assert_eq!(it.site.requests().len(), asked);
}

#[test]
fn a_redirect_is_followed_under_the_typed_url_and_carries_no_credentials_off() {
    let (home, site, other) = (Home::new(), Site::new(), Site::new());
    site.reply("/old", Reply::redirect("/moved"));
    site.reply("/moved", Reply::new(301, "").with("location", &other.url("/new")));
    other.put("/new", priced(20));
    let typed = site.url("/old").replace("//", "//li:p%40ss@");
    home.succeeds(&["watch", "add", "w", &typed, "--header", "X-Api-Key: hunter2"]);
    assert_eq!(pluck(&home.run()["sources"], "/source"), [site.url("/old")]);

    let sent = |site: &Site| {
        ["authorization", "x-api-key"].map(|name| site.last().headers.get(name).cloned())
    };
    assert_eq!(sent(&site), [Some("Basic bGk6cEBzcw==".into()), Some("hunter2".into())]);
    assert_eq!(sent(&other), [None, None]);
}

#[test]
fn a_public_source_cannot_lead_to_a_local_address() {
    let (home, proxy, local) = (Home::new(), Site::new(), Site::new());
    proxy.reply(&format!("{PUBLIC}/a"), Reply::redirect(&local.url("/")));
    proxy.reply(
        &format!("{PUBLIC}/b"),
        Reply::redirect(&local.url("/").replace("127.0.0.1", "localhost")),
    );
    proxy.reply(&format!("{PUBLIC}/c"), Reply::redirect("/fine"));
    proxy.put(&format!("{PUBLIC}/fine"), priced(20));
    let refresh = Reply::ok("").with("refresh", &format!("0; url={}", local.url("/")));
    proxy.reply(&format!("{PUBLIC}/d"), refresh);
    proxy.put(&format!("{PUBLIC}/e"), "<p>Fees</p><iframe src=/a></iframe>");
    home.ok(&format!("watch add w {PUBLIC}/a {PUBLIC}/b {PUBLIC}/c {PUBLIC}/d {PUBLIC}/e"));

    let sources = run_through(&home, &proxy);
    assert_eq!(pluck(&sources, "/outcome"), ["unseen", "unseen", "baseline", "unseen", "unseen"]);
    assert!(sources[1]["error"].as_str().unwrap().contains("to a local one"));
    assert!(local.requests().is_empty());
}

#[test]
fn being_offline_is_one_state_that_ends_by_itself() {
    let (home, mut proxy) = (Home::new(), Site::new());
    let urls = [format!("{PUBLIC}/a"), format!("{PUBLIC}:81/b"), format!("{PUBLIC}:82/c")];
    urls.iter().for_each(|url| proxy.put(url, priced(20)));
    home.ok(&format!("watch add w {}", urls.join(" ")));
    run_through(&home, &proxy);

    proxy.close();
    for _ in 0..2 {
        assert_eq!(pluck(&run_through(&home, &proxy), "/outcome"), ["unseen"; 3]);
    }
    assert_eq!(pluck(&json!(home.entries("alert")), "/title"), ["No web source can be reached"]);
    assert!(home.json_with_status("status", 3)["offline_since"].is_string());

    proxy.open();
    assert_eq!(pluck(&run_through(&home, &proxy), "/outcome"), ["unchanged"; 3]);
    let status = home.json("status");
    assert_eq!(
        (&status["offline_since"], &status["badge"], home.entries("all").len()),
        (&Value::Null, &json!(0), 2)
    );
}

#[test]
fn one_dead_server_among_live_ones_has_its_own_alert() {
    let (mut it, other) = (Watching::new(priced(20)), Site::new());
    other.put("/", priced(1));
    it.home.ok(&format!("watch add other {}", other.url("/")));
    it.site.close();
    it.home.json_with_status("run w", 3);
    assert_eq!(it.home.entries("alert")[0]["title"], format!("Cannot see {}", it.site.url("/s")));
}

#[test]
fn a_slow_source_holds_up_no_other() {
    let it = Watching::new(priced(20));
    let slow = 6;
    let release = Arc::new(Barrier::new(slow + 1));
    let gate = release.clone();
    it.site.on("/slow", move |_| (gate.wait(), Reply::ok(priced(1))).1);
    for n in 0..slow {
        let watch = if n == 0 { "source add w".into() } else { format!("watch add slow{n}") };
        it.home.ok(&format!("{watch} {}", it.site.url(&format!("/slow?{n}"))));
    }
    it.site.put("/s", priced(35));
    it.home.ok(&format!("watch add last {}", it.site.url("/s")));

    let mut running = Running::start(&mut it.home.command("run"));
    eventually("the others are done", || it.home.entries("all").len() == 3);
    assert!(running.is_alive() && it.home.entries("notify").len() == 1);
    release.wait();
    assert!(running.0.wait().unwrap().success());
}

#[test]
fn each_limit_gives_a_clear_refusal() {
    let it = Watching::new(priced(20));
    for (reply, cause) in [
        (gzip(&vec![b' '; 17 << 20]), "larger than the limit of 16 MiB"),
        (Reply::redirect("/s"), "redirects more than 10 times"),
        (Reply::redirect("file:///etc/passwd"), "not an http or https address"),
        (Reply::ok("<div>".repeat(1_000_000)), "nested more than 512 deep"),
        (
            Reply::ok("<template>".repeat(1_000_000)).with("content-type", "text/html"),
            "nested more than 512 deep",
        ),
        (Reply::ok(b"\x89PNG\0").with("content-type", "image/png"), "image/png"),
        (Reply::ok("not gzip").with("content-encoding", "gzip"), "garbled"),
        (Reply::new(304, ""), "304"),
        (Reply::hang_up(), "cut off"),
    ] {
        let error = it.refuses(reply);
        assert!(error.contains(cause), "{cause}: {error}");
    }
}

#[test]
fn an_encoding_is_taken_from_the_mark_the_header_or_the_document() {
    let (home, site) = (Home::new(), Site::new());
    let reads = |reply: Reply, words: &str| {
        site.reply("/", reply);
        let item = &home.json(&format!("preview {}", site.url("/")))["items"][0];
        assert!(item["title"] == words || item["text"] == format!("{words}\n"), "{item}");
    };
    for (encoding, words) in [
        (GBK, "专业版涨价"),
        (BIG5, "專業版漲價"),
        (SHIFT_JIS, "料金の改定"),
        (WINDOWS_1252, "Café à 5 €"),
    ] {
        let (name, bytes) = (encoding.name(), |text: String| encoding.encode(&text).0.into_owned());
        let feed = |label| {
            format!("<?xml version='1.0' encoding='{label}'?>{}", rss(&[item("1", "", words, "")]))
        };
        let html = |meta: &str| page(words).replace("<head>", &format!("<head>{meta}"));
        let labelled = format!("text/html; Charset=\"{name}\"");
        reads(Reply::ok(bytes(feed(name))), words);
        reads(Reply::ok(bytes(feed("utf-8"))).with("content-type", &labelled), words);
        reads(Reply::ok(bytes(html(&format!("<meta charset={name}>")))), words);
        reads(
            Reply::ok(bytes(html(&format!(
                "<META HTTP-EQUIV=Content-Type CONTENT='text/html; charset={name}'>"
            )))),
            words,
        );
        for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let utf16 = Vec::from_iter(
                format!("\u{feff}{}", feed("UTF-16")).encode_utf16().flat_map(to_bytes),
            );
            reads(Reply::ok(utf16).with("content-type", &labelled), words);
        }
        let undeclared = bytes(words.into());
        reads(Reply::ok(bytes(html(""))), &String::from_utf8_lossy(&undeclared));
    }
}

/// `text` with a byte that is not UTF-8 in the place of each `¤`.
fn with_stray_bytes(text: &str) -> Vec<u8> {
    Vec::from_iter(text.split('¤').map(str::as_bytes)).join(&0xe9)
}

#[test]
fn stray_bytes_are_read_as_a_browser_reads_them_and_noted() {
    let it = Watching::new(priced(20));
    let cafe = with_stray_bytes(&page("<p>A seat costs $35.</p><p>The caf¤ opens at 9.</p>"));
    let source = &it.serve(&cafe)["sources"][0];
    assert_eq!(source["outcome"], "changed");
    assert!(source["notes"][0].as_str().unwrap().contains("not valid in its encoding"), "{source}");
    assert!(it.home.ok("ledger w").contains("The caf\u{fffd} opens at 9."));

    // An edit has the stored body read again. If that were refused, the page would be news.
    it.home.ok(&format!("source edit w {} --drop .advert", it.site.url("/s")));
    it.is_unchanged_by(&cafe);

    let meant = page("<p>A seat costs $35.</p><p>The sign \u{fffd} is meant.</p>");
    assert_eq!(it.serve(meant)["sources"][0]["notes"], json!([]));
}

#[test]
fn stray_bytes_are_noted_in_every_kind_of_source() {
    let (home, site) = (Home::new(), Site::new());
    for (watch, path, body) in [
        ("a", "/feed", rss(&[item("1", "", "The caf¤ opens", "")]).as_str()),
        ("b", "/json", r#"[{"id": 1, "name": "Caf¤"}]"#),
        ("c", "/repos/o/r/releases", r#"[{"tag_name": "v1", "body": "Adds a caf¤."}]"#),
    ] {
        site.put(path, with_stray_bytes(body));
        home.ok(&format!("watch add {watch} {}", site.url(path)));
    }
    let runs = &home.json("run")["runs"];
    assert_eq!(pluck(runs, "/sources/0/outcome"), ["baseline"; 3]);
    assert!(
        pluck(runs, "/sources/0/notes/0").iter().all(|note| note.to_string().contains("encoding"))
    );
}

#[test]
fn what_is_not_text_is_refused_and_not_read_as_stray_bytes() {
    let it = Watching::new(priced(20));
    for (reply, cause) in [
        (Reply::ok(b"\xff\xd8\xff\xe0JFIF").with("content-type", "image/jpeg"), "is image/jpeg"),
        (
            Reply::ok(b"%PDF-1.7\n%\xe2\xe3").with("content-type", "application/pdf"),
            "is application/pdf",
        ),
        (Reply::ok(b"%PDF-1.7\n%\xe2\xe3").with("content-type", "text/html"), "is not text"),
        (Reply::ok(b"\x89PNG\r\n\x1a\n\0\0").with("content-type", "text/html"), "is not text"),
        (Reply::ok(Vec::from_iter(1..=255u8)).with("content-type", "text/html"), "is not text"),
    ] {
        let error = it.refuses(reply);
        assert!(error.contains(cause), "{cause}: {error}");
    }
}
