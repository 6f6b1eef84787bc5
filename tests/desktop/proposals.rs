//! A watch that an assistant has proposed, in the inbox.

use serde_json::json;
use tidings_engine::api::{Engine, ProposedWatch};

use crate::desktop::inside;
use crate::support::site::Site;
use crate::support::{Home, eventually};
use crate::window::Window;

#[test]
fn a_proposed_watch_shows_its_sources_and_starts_when_it_is_approved() {
    if !inside(&[]) {
        return;
    }
    let (home, site) = (Home::new(), Site::new());
    site.put("/plans", "A seat costs $20.");
    let sources = vec![site.url("/plans")];
    let watch = ProposedWatch { name: "<b>Harbor".into(), sources, ..ProposedWatch::default() };
    let assistant = Engine::open(Some(&home.path("data"))).unwrap().assistant(&[]).unwrap();
    assistant.propose_watch(watch).unwrap();

    let window = Window::launch(&home);
    window.click("'Inbox'");
    window.expect(".row", "<b>Harbor");
    window.click(".row");
    window.expect("article", &site.url("/plans"));
    assert_eq!((&home.json("watch list")["watches"], site.requests().len()), (&json!([]), 0));

    window.click(".approve");
    window.expect("#toast", "Added “<b>Harbor”");
    eventually("the source is read", || !site.requests().is_empty());
}
