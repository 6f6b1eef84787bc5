//! The window keeps what the user has set up, and does nothing that they have not asked for.

use serde_json::json;

use crate::desktop::{choose_file, inside};
use crate::support::site::Site;
use crate::support::{Home, eventually, pluck};
use crate::window::Window;

#[test]
fn saving_keeps_phrases_and_headers_and_runs_no_paused_watch() {
    if !inside(&[("TRAY", "0")]) {
        return;
    }
    let (home, site) = (Home::watching(&[("a.md", "A seat costs $20.")]), Site::new());
    ["/old", "/new"].iter().for_each(|path| site.put(path, "<html><p>Tea is at 5.</html>"));
    home.ok("watch edit w --mute terms,_conditions");
    home.ok(&format!("source add w {} --header X-Key:_k", site.url("/old")));
    home.run();
    home.ok("pause w");
    home.write("a.md", "A seat costs $35.");
    let watch = |at: usize| home.json("watch list")["watches"][at].take();
    let window = Window::launch(&home);

    window.go("watches?tab=settings");
    window.click("#edit-watch .primary");
    window.expect("#toast", "Saved");
    assert_eq!(watch(0)["mute"], json!(["terms, conditions"]));

    window.go("watches?source=2");
    window.fill("location", &site.url("/new"));
    window.click("#source .primary");
    window.expect(".finding", "/new");
    assert_eq!(watch(0)["sources"][1]["headers"], json!(["X-Key"]));

    window.go("watches?source=new");
    window.fill("location", &site.url("/old"));
    window.click("#source .primary");
    window.expect(".finding", "/old");
    window.expect("#toast", "pause");
    assert_eq!(home.json("why --watch w")["runs"].as_array().unwrap().len(), 2);

    window.go("new");
    window.fill("location", home.path("notes").to_str().unwrap());
    window.click("'Preview'");
    window.expect(".preview", "a.md");
    window.click("[value=digest-only]");
    window.fill("location", &site.url("/new"));
    window.click("'Start watching'");
    window.expect("#toast", "Added");
    assert_eq!(watch(1)["policy"], "threshold");
}

#[test]
fn what_is_set_up_inside_the_example_is_the_users_own() {
    if !inside(&[]) {
        return;
    }
    let (home, site) = (Home::new(), Site::new());
    let opml = format!(r#"<opml><body><outline xmlUrl="{}"/></body></opml>"#, site.url("/feed"));
    std::fs::write(home.path("feeds.opml"), opml).unwrap();
    let names = || pluck(&home.json("watch list")["watches"], "/name").join(" ");
    let window = Window::launch(&home);
    window.click("#example");
    window.expect(".example b", "1");
    window.go("watches?example=1&tab=health");
    window.click("'Import OPML'");
    choose_file("Import OPML", &home.path("feeds.opml"));
    eventually("the feed is the user's", || names() == "Feeds");

    window.go("watches?example=1&tab=settings");
    window.click("'Remove this watch'");
    window.click("'Remove for good'");
    window.fill("location", home.path("notes").to_str().unwrap());
    window.click("'Start watching'");
    eventually("the watch is the user's", || names() == "Feeds notes");
}
