//! What providers and their models really do, and an answer that comes late.

use serde_json::{Value, json};

use super::{PLANS, RAISED, Researching};
use crate::support::model::{asked, completion, sound_reply};
use crate::support::site::Reply;

fn error(status: u16, message: &str) -> Reply {
    Reply::new(status, json!({"error": {"message": message}}).to_string())
}

#[test]
fn a_reset_time_in_milliseconds_is_a_short_wait() {
    let it = Researching::new(&[PLANS]);
    let reset = (chrono::Utc::now().timestamp_millis() + 1000).to_string();
    let limited = error(429, "Slow down")
        .with("x-ratelimit-remaining", "0")
        .with("x-ratelimit-reset", &reset);
    it.model.as_model(move |_| limited.clone());
    it.home.edit(PLANS.0, RAISED);
    it.model.answering(|_, _, _| {});
    assert_eq!(it.home.run()["pending"], 0);
}

#[test]
fn a_refusal_of_the_region_or_the_model_keeps_its_reason() {
    let it = Researching::new(&[PLANS]);
    it.model.as_model(|_| error(403, "Country, region, or territory not supported"));
    let said = it.home.fails("model test", 1);
    assert!(said.contains("region") && !said.contains("API key"), "{said}");
}

#[test]
fn a_model_that_reasons_at_length_gets_room_within_the_budget_and_the_servers_limit() {
    for (reasoning, most, budget) in [
        (4000, 99_999, 60_000),
        (12_000, 99_999, 60_000),
        (4000, 8192, 60_000),
        (4000, 99_999, 9000),
    ] {
        let it = Researching::new(&[PLANS]);
        it.home.ok(&format!("config set budget.run-tokens {budget}"));
        it.model.as_model(move |request| {
            let body: Value = serde_json::from_slice(&request.body).unwrap();
            let allowed = body["max_tokens"].as_u64().unwrap() as u32;
            let cut_off =
                json!({"choices": [{"message": {"content": ""}, "finish_reason": "length"}]});
            match allowed {
                _ if allowed > most => error(400, "The limit is out of range."),
                _ if allowed < reasoning + 200 => Reply::ok(cut_off.to_string()),
                _ => completion(
                    request,
                    &sound_reply(&asked(request), |_, _, _| {}).to_string(),
                    Some((100, reasoning)),
                ),
            }
        });
        assert_eq!(
            it.home.edit(PLANS.0, RAISED)["brief"]["analyst"],
            "llm",
            "{reasoning} of {most}"
        );
    }
}

#[test]
fn a_correction_that_the_model_finds_late_is_told() {
    let it = Researching::new(&[PLANS]);
    it.model.as_model(|_| Reply::hang_up());
    it.home.edit("call.md", "Harbor has stopped making backups.");
    it.home.ok("read --all");

    it.model.answering(|answer, _, asked| {
        let mut known = asked["known"].as_object().unwrap().iter();
        let (id, _) = known.find(|(_, text)| text.to_string().contains("nightly")).unwrap();
        (answer["overturns"], answer["level"]) = (json!(id), json!("major"));
    });
    assert_eq!(it.home.run()["delivery"], "notify");
    let [entry] = &it.home.entries("notify")[..] else { panic!("not told once") };
    assert!(
        entry["state"] == "unread" && entry["title"].to_string().contains("Backups run nightly")
    );
    assert!(it.home.run()["brief"].is_null());
}
