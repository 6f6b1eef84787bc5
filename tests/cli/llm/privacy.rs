//! Where keys and notes go. A model on another machine is the test's own proxy.

use serde_json::json;

use super::{PLANS, RAISED, Researching};
use crate::support::model::{asked, completion, sound_reply};
use crate::support::site::Site;
use crate::support::{Home, NONE, PUBLIC, pluck};

#[test]
fn a_key_does_not_follow_a_new_address() {
    let (it, other) = (Researching::new(&[PLANS]), Site::new());
    other.answering(|_, _, _| {});
    it.home.ok(&format!("config set llm.base-url {}", it.model.url("/v1")));
    it.home.ok("model test");
    assert!(it.model.last().headers.contains_key("authorization"));

    let said = it.home.ok(&format!("config set llm.base-url {}", other.url("")));
    it.home.ok("model test");
    assert!(!other.last().headers.contains_key("authorization") && said.contains("llm.api-key"));
    assert_eq!(it.home.files("data/secrets"), NONE);
}

#[test]
fn a_new_provider_does_not_inherit_the_old_ones_address() {
    let it = Researching::new(&[PLANS]);
    it.home.ok("config set search.provider searxng");
    it.home.ok(&format!("config set search.base-url {}", it.model.url("")));
    it.home.ok("config set search.api-key for-brave");
    for change in [
        "llm.provider anthropic",
        "llm.api-key for-anthropic",
        "search.provider off",
        "search.provider brave",
    ] {
        it.home.ok(&format!("config set {change}"));
    }
    let settings = it.home.json("config list")["settings"].take();
    assert_eq!((&settings["llm.base-url"], &settings["search.base-url"]), (&json!(""), &json!("")));
    // Only there can the tests go without a keychain.
    if !cfg!(target_os = "linux") {
        return;
    }
    assert_eq!(it.home.files("data/secrets").len(), 2);

    it.home.ok(&format!("config set search.base-url {}", it.model.url("")));
    assert_eq!(it.home.files("data/secrets"), ["for-anthropic"]);
}

#[test]
fn notes_go_to_another_machine_only_once_the_language_model_is_chosen() {
    let (home, proxy) = (Home::watching(&[PLANS]), Site::new());
    proxy.on(&format!("{PUBLIC}/v1/chat/completions"), |request| {
        completion(request, &sound_reply(&asked(request), |_, _, _| {}).to_string(), None)
    });
    home.ok("question add w Price?");
    home.ok(&format!("config set llm.base-url {PUBLIC}"));
    home.ok("config set llm.model m");
    home.write(PLANS.0, RAISED);
    assert_eq!(home.run_through("run", &proxy)["brief"]["analyst"], "rules");
    home.run_through("report w", &proxy);
    assert!(proxy.requests().is_empty());

    home.ok("watch edit w --analyst llm");
    home.write(PLANS.0, PLANS.1);
    assert_eq!(home.run_through("run", &proxy)["brief"]["analyst"], "llm");
}

#[test]
fn a_cloud_model_behind_ollama_is_on_another_machine() {
    let it = Researching::with("ollama", Home::watching(&[PLANS]));
    it.home.ok("config set llm.model large:120b-cloud");
    assert_eq!(
        (&it.home.edit(PLANS.0, RAISED)["brief"]["analyst"], it.calls()),
        (&json!("rules"), 0)
    );
}

#[test]
fn a_note_becomes_a_search_only_if_its_watch_allows_that() {
    let (it, search) = (Researching::new(&[PLANS]), Site::new());
    it.home.ok("config set search.provider searxng");
    it.home.ok(&format!("config set search.base-url {}", search.url("")));
    it.home.edit(PLANS.0, RAISED);
    it.home.ok("report w");
    assert!(search.requests().is_empty());
    assert_eq!(it.home.json("status")["watches"][0]["sends_to"], json!([]));

    it.home.ok("watch edit w --search-notes");
    it.home.edit(PLANS.0, PLANS.1);
    assert!(search.last().path.contains("Pro+plan"));
    assert_eq!(
        pluck(&it.home.json("status")["watches"][0]["sends_to"], ""),
        [&search.url("")[7..]]
    );
}

#[test]
fn a_prompt_has_none_of_a_sources_query() {
    let (home, site) = (Home::new(), Site::new());
    site.put("/", "<html><p>A seat costs $20.</html>");
    home.ok(&format!("watch add w {}", site.url("/?t=hunter2")));
    home.run();
    let it = Researching::with("openai", home);
    site.put("/", "<html><p>A seat costs $35.</html>");
    it.home.ok("report w");
    let prompts = String::from_iter(it.model.requests().iter().map(|it| asked(it).to_string()));
    assert!(prompts.contains("$35") && !prompts.contains("hunter2"), "{prompts}");
}

#[test]
fn text_that_is_forwarded_is_not_said_to_stay() {
    let home = Home::watching(&[PLANS]);
    assert!(home.ok("model status").contains("stays on this machine"));
    home.ok("forward add https://ntfy.example/topic");
    home.ok("action add w https://hooks.example/x --agency propose");
    assert_eq!(
        home.json("status")["watches"][0]["sends_to"],
        json!(["hooks.example", "ntfy.example"])
    );
    assert!(!home.ok("model status").contains("stays on this machine"));
}

#[test]
fn a_question_reaches_the_model_only_on_request_and_only_with_claims_that_it_may_see() {
    let it = Researching::new(&[PLANS]);
    let question = "What_does_the_Pro_plan_cost?";
    assert!(it.home.json(&format!("ask {question}"))["model"].is_null());
    assert_eq!(it.calls(), 0);

    let reply = it.home.json(&format!("ask {question} --conclude"));
    assert_eq!(reply["answer"], "The sources say: Harbor › The Pro plan costs $20.");
    assert_eq!([&reply["model"], &reply["claims"][0]["item"]], ["m", PLANS.0]);

    it.home.ok("watch edit w --analyst rules");
    assert!(it.home.fails(&format!("ask {question} --conclude"), 2).contains("not the analyst"));
    assert_eq!(it.calls(), 1);
}
