//! The language model in the window.

use crate::desktop::inside;
use crate::support::Home;
use crate::support::site::{Reply, Site};
use crate::window::Window;

#[test]
fn a_language_model_is_set_up_tested_and_read() {
    if !inside(&[("TRAY", "0")]) {
        return;
    }
    let (home, model) = (Home::watching(&[("a.md", "A seat costs $20.")]), Site::new());
    model.as_model(|_| Reply::new(401, ""));
    let window = Window::launch(&home);
    window.click("'Settings'");
    window.click("'Research'");
    window.fill("llm.base-url", &model.url(""));
    window.fill("llm.model", "tiny");
    window.fill("llm.api-key", "sk-hunter2");
    window.click("'Test connection'");
    window.expect("#toast", "does not accept the API key");
    model.answering(|answer, _, _| answer["impact"] = "<img src=x> Your bill rises.".into());
    window.click("'Test connection'");
    window.expect("#toast", "tiny answered");
    window.expect("#analyst", "In use: Language model. Text stays on this machine.");
    assert!(
        model.last().headers["authorization"].ends_with("hunter2")
            && window.value("llm.api-key") == ""
    );

    home.edit("a.md", "A seat costs $35.");
    window.expect("#llm .figures", "110");
    window.click("'Inbox'");
    window.click(".row.notify a");
    window.expect(".opinion", "<img src=x> Your bill rises.");

    window.click("'Watches'");
    window.click("'Write a report'");
    window.click("'This is a sentence'");
    window.expect(".cited", "A seat costs $35.");

    home.ok("config set llm.base-url https://models.example");
    window.click("'Watches'");
    window.expect("#research", "sent to models.example");
}
