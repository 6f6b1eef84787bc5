//! The language model in the window.

use crate::desktop::inside;
use crate::support::site::{Reply, Site};
use crate::support::{Home, eventually};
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
    window.click("'Answers'");
    window.fill("question", "What does a seat cost?");
    window.click("'Add question'");
    window.expect(".conclusion", "The sources say");
    window.expect(".support", "A seat costs $35.");
    window.click("'Remove'");
    window.click("#asking .primary");

    home.ok("config set llm.base-url https://models.example");
    window.click("'Watches'");
    window.expect("#research", "Rules. Text stays on this machine.");
    home.ok("watch edit w --analyst llm");
    window.expect("#research", "sent to models.example");
}

#[test]
fn the_window_asks_before_notes_go_to_another_machine_and_saves_a_provider_only_on_save() {
    if !inside(&[("TRAY", "0")]) {
        return;
    }
    let home = Home::watching(&[("a.md", "A seat costs $20.")]);
    for setting in ["provider openai", "base-url https://models.example", "model m", "api-key k"] {
        home.ok(&format!("config set llm.{setting}"));
    }
    let settings = || home.json("config list")["settings"].take();
    let (before, window) = (settings(), Window::launch(&home));
    window.go("settings?tab=research");
    window.choose("llm.provider", "anthropic");
    assert_eq!(window.value("llm.base-url"), "");
    window.choose("llm.provider", "openai");
    assert_eq!(window.value("llm.base-url"), "https://models.example");

    window.choose("analyst", "llm");
    window.expect("#asking", "notes to models.example");
    window.click("#asking .end");
    eventually("the choice is taken back", || window.value("analyst") == "auto");
    assert_eq!(settings(), before);

    window.go("watches?tab=settings");
    window.choose("own_analyst", "llm");
    window.click("#edit-watch .primary");
    window.click("#asking .primary");
    window.expect("#research", "sent to models.example");

    window.go("settings?tab=research");
    window.choose("llm.provider", "anthropic");
    window.click("#llm .primary");
    window.expect("#asking", "notes to api.anthropic.com");
    window.click("#asking .primary");
    window.expect("#toast", "Saved");
    assert_eq!(
        ["provider", "base-url", "api-key"].map(|it| settings()[format!("llm.{it}")].take()),
        ["anthropic", "", ""]
    );
}
