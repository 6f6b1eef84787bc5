//! Coming dates in the window.

use crate::desktop::inside;
use crate::support::Home;
use crate::window::Window;

#[test]
fn dates_are_listed_as_written_and_one_is_turned_off() {
    if !inside(&[("TRAY", "0")]) {
        return;
    }
    let note = "The lease of `<b>Hall</b>` ends on 1 March 2090.\n\nThe permit is due 03/04/2090.";
    let home = Home::watching(&[("a.md", note)]);
    let window = Window::launch(&home);
    window.click("'Dates'");
    for shown in ["March 2090", "<b>Hall</b>", "03/04/2090"] {
        window.expect(".dates", shown);
    }
    window.click("'Turn off'");
    window.expect(".coming", "Reminders are off");
    assert_eq!(home.json("upcoming")["dates"][0]["reminders"], "off");
}
