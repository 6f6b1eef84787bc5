//! What was set aside, and the user's word on it, in the window.

use crate::desktop::inside;
use crate::support::Home;
use crate::support::site::Site;
use crate::window::Window;

#[test]
fn one_click_makes_a_place_matter_and_another_sets_it_aside() {
    if !inside(&[("TRAY", "0")]) {
        return;
    }
    let (home, site) = (Home::new(), Site::new());
    home.ok(&format!("watch add w {}", site.url("/s")));
    let footer = |text: &str| {
        site.put("/s", format!("<main><p>A seat costs $20.</p></main><footer>{text}</footer>"));
        home.run()
    };
    footer("Ships in 2 days");
    footer("Ships in 3 days &lt;img src=x&gt;");

    let window = Window::launch(&home);
    window.go("watches?watch=w&tab=aside");
    window.expect(".aside summary", "It is in the footer.");
    window.expect(".difference .now", "Ships in 3 days <img src=x>");
    window.click("'This matters'");
    window.expect(".chosen", "Matters");

    let entry = &footer("Ships in 9 days &lt;img src=x&gt;")["entry"];
    window.go(&format!("inbox?entry={entry}"));
    window.click("'Set this place aside'");
    window.expect("#toast", "are set aside");
    assert_eq!(footer("Ships in 4 days &lt;img src=x&gt;")["level"], "none");

    window.go("watches?watch=w&tab=aside");
    window.expect(".aside summary", "You said that this place does not matter.");
    window.click("'Take back'");
    crate::support::eventually("no place is listed", || window.text(".chosen").is_empty());
}
