//! Web sources in the window.

use crate::desktop::inside;
use crate::support::pdf::{Layout, typeset};
use crate::support::site::Site;
use crate::support::{Home, eventually};
use crate::window::Window;

#[test]
fn a_pasted_page_is_previewed_and_its_feed_is_watched_instead() {
    if !inside(&[]) {
        return;
    }
    let (home, site) = (Home::new(), Site::new());
    let feed = |items: &str| {
        format!("<rss version='2.0'><channel><title>Harbor news</title>{items}</channel></rss>")
    };
    let first = "<item><title>A yard opens</title></item>";
    site.put("/", "<html><link rel=alternate type=application/rss+xml href=/feed><nav>Menu</nav><p>We build boats.</html>");
    site.put("/feed", feed(first));
    site.put("/plans", r#"{"plans": [{"id": 1, "name": "Pro", "price": 20}], "visits": 5}"#);
    let window = Window::launch(&home);

    window.fill("location", &site.url("/"));
    window.click("'Preview'");
    window.expect(".preview .items", "We build boats.");
    assert!(!window.text(".preview").contains("Menu"));
    window.run("document.querySelector('[name=keep]').value = 'p'");
    window.click("'Watch the feed'");
    window.expect(".preview .items", "A yard opens");
    window.click("'Start watching'");
    window.click("#done");
    window.expect(".empty", "1 of 1 source seen");

    let second =
        "<item><title>&lt;img src=x> sails</title><link>https://news.example/2</link></item>";
    site.put("/feed", feed(&format!("{second}{first}")));
    window.click("'Check now'");
    window.expect("#toast", "There is news for the digest.");
    window.click("'Show the entries for the digest'");
    window.click("'<img src=x> sails'");
    window.expect("article summary", "<img src=x> sails news.example");
    let refusal =
        window.run("return __TAURI__.core.invoke('open_link', {url: 'file:///'}).catch(it => it)");
    assert_eq!(refusal, "Only http and https links are opened.");

    window.click("'Watches'");
    window.click("'Add a source'");
    window.fill("location", &site.url("/plans"));
    window.click("'Preview'");
    window.click("'Only these'");
    window.expect(".preview header", "1 item");
    window.click("#source .primary");
    window.expect(".finding", "JSON");
    assert_eq!(home.json("watch list")["watches"][0]["sources"][1]["records"], "$.plans[*]");

    window.click(".finding a");
    window.click("'Stop watching it'");
    window.click("#asking .primary");
    window.expect("#toast", "no longer watched");
    assert_eq!(home.json("watch list")["watches"][0]["sources"][0]["kind"], "json");
}

#[test]
fn a_page_is_narrowed_by_ticking_its_regions() {
    if !inside(&[]) {
        return;
    }
    let (home, site) = (Home::new(), Site::new());
    site.put(
        "/",
        "<html><h2>Prices</h2><p>A seat costs $20.</p><h2>Jobs</h2><p>We need a rigger.</p></html>",
    );
    let window = Window::launch(&home);
    window.fill("location", &site.url("/"));
    window.click("'Preview'");
    window.click("'Keep only some regions'");
    window.click(".regions label");
    eventually("the preview is narrowed", || !window.text(".preview .items").contains("rigger"));
    window.expect(".regions", "We need a rigger.");
    window.click("'Start watching'");
    window.click("#done");
    window.expect(".empty", "1 of 1 source seen");
    let watch = home.json("watch list")["watches"][0]["name"].take();
    let ledger = home.succeeds(&["ledger", watch.as_str().unwrap()]);
    assert!(ledger.contains("$20") && !ledger.contains("rigger"), "{ledger}");
}

#[test]
fn a_finding_in_a_pdf_shows_its_page_and_mail_asks_for_its_password() {
    if !inside(&[("TRAY", "0")]) {
        return;
    }
    let terms = |price: u32| {
        typeset(
            &["Tea is served.".into(), format!("A seat costs ${price}.")],
            Layout { width: 80, height: 2 },
        )
    };
    let home = Home::watching(&[]);
    home.edit("terms.pdf", terms(20));
    let entry = home.edit("terms.pdf", terms(35))["entry"].take();
    let window = Window::launch(&home);
    window.go(&format!("inbox?entry={entry}"));
    window.expect("article .locus", "page 2");

    window.go("watches?watch=w&source=new");
    window.fill("location", "imaps://li@example.com@127.0.0.1/INBOX");
    window.click("'Preview'");
    window.expect(".preview", "Enter the password");
    window.expect("[data-for=senders]", "app password");
}
