//! What goes along with a request on its way.

use std::io::{Read, Write};
use std::net::TcpListener;

use super::{Watching, item, page, rss};
use crate::support::site::{Reply, Site};
use crate::support::{Home, PUBLIC, pluck};

#[test]
fn validators_are_not_offered_to_another_resource() {
    let (home, site) = (Home::new(), Site::new());
    for (path, price) in [("/v1", 20), ("/v2", 35)] {
        site.on(path, move |request| match request.headers.contains_key("if-modified-since") {
            true => Reply::new(304, ""),
            false => Reply::ok(page(&format!("<p>A seat costs ${price}.</p>")))
                .with("last-modified", "Wed, 01 Jan 2031 00:00:00 GMT"),
        });
    }
    site.reply("/current", Reply::redirect("/v1"));
    home.ok(&format!("watch add w {}", site.url("/current")));
    home.run();
    home.run();
    assert!(site.last().headers.contains_key("if-modified-since"));

    site.reply("/current", Reply::redirect("/v2"));
    assert_eq!(pluck(&home.run()["brief"]["corrected"], "/quote"), ["A seat costs $35."]);
}

#[test]
fn a_cookie_that_a_redirect_sets_comes_back_within_that_request() {
    let (home, site) = (Home::new(), Site::new());
    site.on("/", |request| match request.headers["cookie"].contains("visit=1") {
        true => Reply::ok(page("<p>A seat costs $20.</p>")),
        false => Reply::redirect("/").with("set-cookie", "visit=1; Path=/; HttpOnly"),
    });
    home.succeeds(&["watch", "add", "w", &site.url("/"), "--header", "Cookie: lang=en; visit=0"]);
    home.run();
    home.run();
    let cookies = site.requests().into_iter().map(|request| request.headers["cookie"].clone());
    assert_eq!(Vec::from_iter(cookies), ["lang=en; visit=0", "lang=en; visit=1"].repeat(2));
}

#[test]
fn a_socks_proxy_is_used() {
    let (home, proxy) = (Home::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let address = format!("socks5h://{}", proxy.local_addr().unwrap());
    // It answers in the server's place, and connects to nothing.
    std::thread::spawn(move || {
        let (mut client, _) = proxy.accept().unwrap();
        let page = b"HTTP/1.1 200 OK\r\ncontent-length: 12\r\n\r\nTea is at 5.";
        for answer in [&[5, 0][..], &[5, 0, 0, 1, 0, 0, 0, 0, 0, 0], page] {
            assert!(client.read(&mut [0; 4096]).unwrap() > 0);
            client.write_all(answer).unwrap();
        }
    });
    let output =
        home.command(&format!("preview {PUBLIC}/")).env("ALL_PROXY", address).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("Tea is at 5."), "{output:?}");
}

#[test]
fn a_feeds_people_may_be_named_in_any_script() {
    let it = Watching::new(rss(&[]));
    for (id, person) in ["zhang@example.com（张三）", "张三的长长的名字：z@a.cn"].iter().enumerate()
    {
        let people = format!(
            "<author>{person}</author><dc:creator xmlns:dc='http://purl.org/dc/elements/1.1/'><![CDATA[{person}]]></dc:creator>"
        );
        let entry = item(&id.to_string(), "", &format!("第{id}区开放"), &people);
        let run = it.serve(rss(&[format!("<webMaster>{person}</webMaster>"), entry]));
        assert_eq!(pluck(&run["sources"][0]["new"], ""), [id.to_string()]);
    }
    let json = r#"{"version": "https://jsonfeed.org/version/1.1", "items": [{"id": "9", "title": "Maps",
        "content_text": "New.", "authors": [{"name": "zhang@example.com（张三）"}]}]}"#;
    assert_eq!(pluck(&it.serve(json)["sources"][0]["new"], ""), ["9"]);
}
