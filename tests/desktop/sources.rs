//! Web sources in the window.

use crate::desktop::inside;
use crate::support::Home;
use crate::support::site::Site;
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
    window.click("'Watch the feed'");
    window.expect(".preview .items", "A yard opens");
    window.click("'Start watching'");
    window.click("#done");
    window.expect(".row", "Now watching 1 item");

    let second =
        "<item><title>&lt;img src=x> sails</title><link>https://news.example/2</link></item>";
    site.put("/feed", feed(&format!("{second}{first}")));
    window.click("'Check now'");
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
    window.expect("#toast", "no longer watched");
    assert_eq!(home.json("watch list")["watches"][0]["sources"][0]["kind"], "json");
}
