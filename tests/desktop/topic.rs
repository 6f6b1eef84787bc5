//! A watch from a sentence, in the window.

use serde_json::json;

use crate::desktop::inside;
use crate::support::site::Site;
use crate::support::{Home, pluck};
use crate::window::Window;

#[test]
fn a_topic_is_enough_once_search_is_set_up_and_only_what_is_ticked_is_watched() {
    if !inside(&[]) {
        return;
    }
    let (home, site) = (Home::new(), Site::new());
    let result =
        json!({"url": site.url("/private"), "title": "Tides", "content": "A lagoon opens."});
    site.put("/search", json!({"results": [result]}).to_string());
    let window = Window::launch(&home);
    window.expect(".topic", "Set up search");

    home.ok(&format!("config set search.base-url {}", site.url("")));
    home.ok("config set search.provider searxng");
    window.fill("topic", "tidal power");
    window.click("#find");
    window.expect(".found", "Could not be read (1)");
    window.click("'Start watching'");
    assert_eq!(home.json("watch list")["watches"], json!([]));

    window.click(".found input");
    window.click("'Start watching'");
    window.expect("#started", "tidal power");
    let watch = &home.json("watch list")["watches"][0];
    assert_eq!(watch["intent"], "tidal power");
    assert_eq!(pluck(&watch["sources"], "/source"), ["search:tidal power"]);
    assert!(site.requests().iter().all(|it| it.path.starts_with("/search")));
}
