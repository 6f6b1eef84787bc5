//! The box that takes a question.

use crate::desktop::inside;
use crate::support::Home;
use crate::window::Window;

#[test]
fn an_answer_shows_its_source_and_earlier_value_and_follows_the_ledger() {
    if !inside(&[("TRAY", "0")]) {
        return;
    }
    let note = |staff: &str| format!("# Fentek\n\nIt employs {staff} people.");
    let home = Home::watching(&[("<b>fentek.md", &note("2,000"))]);
    let window = Window::launch(&home);
    window.go("ask");
    window.fill("question", "How big is Fentek's workforce?\u{e007}");
    window.expect(".best", "It employs 2,000 people.");

    home.edit("<b>fentek.md", note("3,000"));
    for shown in ["It employs 3,000 people.", "It employs 2,000 people.", "<b>fentek.md"] {
        window.expect(".best", shown);
    }

    window.fill("question", "Who founded Orbis?\u{e007}");
    window.expect(".reply", "Tidings does not know");
}
