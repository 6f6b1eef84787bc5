use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Barrier};

use serde_json::{Value, json};

use super::{PLANS, RAISED, Researching};
use crate::support::model::{asked, completion, sound_reply};
use crate::support::site::{Reply, Site};
use crate::support::{Home, Running, eventually, pluck};

fn error(status: u16, error: Value) -> Reply {
    Reply::new(status, json!({"error": error}).to_string())
}

fn chose(choice: Value) -> Reply {
    Reply::ok(
        json!({"choices": [choice], "usage": {"prompt_tokens": 7, "completion_tokens": 3}})
            .to_string(),
    )
}

fn stopped(reason: &str) -> Reply {
    Reply::ok(
        json!({"content": [{"type": "text", "text": "{"}], "stop_reason": reason}).to_string(),
    )
}

#[test]
fn whatever_fails_the_change_is_told_now_and_enriched_later_without_being_told_again() {
    let soon = |reply: Reply| reply.with("retry-after-ms", "0");
    for (provider, reply, calls, cause) in [
        ("openai", soon(error(429, json!({"message": "slow down"}))), 3, "busy or failing"),
        ("anthropic", soon(error(529, json!({"type": "overloaded_error"}))), 3, "busy or failing"),
        ("openrouter", error(200, json!({"code": 402})), 1, "balance"),
        ("openai", error(429, json!({"code": "insufficient_quota"})), 1, "balance"),
        ("deepseek", error(402, json!({"message": "Insufficient Balance"})), 1, "balance"),
        ("glm", error(429, json!({"code": "1113"})), 1, "balance"),
        (
            "anthropic",
            error(400, json!({"message": "You have reached your specified API usage limits."})),
            1,
            "balance",
        ),
        ("openai", error(401, json!({"message": "Incorrect key: sk-hunter2"})), 1, "API key"),
        ("ollama", error(404, json!("model 'm' not found for sk-hunter2")), 1, "not found"),
        ("llama-server", error(400, json!({"type": "exceed_context_size_error"})), 1, "too long"),
        ("ollama", error(400, json!("the input length exceeds the context length")), 1, "too long"),
        (
            "openai",
            chose(json!({"message": {"content": "{"}, "finish_reason": "length"})),
            2,
            "cut off",
        ),
        ("anthropic", stopped("max_tokens"), 2, "cut off"),
        (
            "openai",
            chose(json!({"message": {"refusal": "No."}, "finish_reason": "stop"})),
            1,
            "refused",
        ),
        ("anthropic", stopped("refusal"), 1, "refused"),
        (
            "deepseek",
            chose(json!({"message": {"content": ""}, "finish_reason": "stop"})),
            2,
            "not in the form",
        ),
        ("openai", chose(json!({"message": {"content": r#"{"answers": []}"#}})), 2, "the checks"),
        ("openai", Reply::ok("<html>Welcome</html>"), 1, "not a model's answer"),
        ("openai", Reply::hang_up(), 1, "unavailable"),
    ] {
        let it = Researching::with(provider, Home::watching(&[PLANS]));
        it.model.as_model(move |_| reply.clone());
        let run = it.home.edit(PLANS.0, RAISED);
        let said = run["brief"]["fallback"].as_str().unwrap();
        assert!(
            said.contains(cause) && !said.contains("hunter2") && it.body_of(&run).contains(said),
            "{cause}: {said}"
        );
        assert_eq!((it.calls(), &run["usage"]["calls"]), (calls, &json!(calls)), "{said}");
        assert_eq!(it.home.json("spend")["spend"][0]["calls"], calls);
        assert_eq!(
            [&run["brief"]["analyst"], &run["delivery"], &run["pending"]],
            [&json!("rules"), &json!("notify"), &json!(1)]
        );
        assert!(it.home.fails("model test", 1).contains(cause) || cause == "no answer");

        it.model.answering(|_, _, _| {});
        let later = it.home.run();
        assert_eq!((&later["brief"], &later["pending"]), (&Value::Null, &json!(0)), "{said}");
        let body = it.body_of(&run);
        assert!(body.contains("Model: ") && !body.contains("fallback"), "{body}");
        assert_eq!(
            pluck(&json!(it.home.entries("all")), "/kind"),
            ["baseline", "brief", "fallback"]
        );
    }
}

#[test]
fn a_spell_has_one_alert_and_the_schedule_leaves_a_bad_key_alone() {
    let it = Researching::new(&[PLANS]);
    it.home.ok("config set folders.settle 0s");
    let tick = |text: &str| {
        it.home.write("a.md", text);
        it.home.ok(&format!("watch edit w --every {}h", text.len()));
        it.home.json("tick")["runs"][0]["pending"].take()
    };
    it.model.as_model(|_| error(401, json!("no")));
    assert_eq!([tick("Tea at 5."), tick("Tea at 16.")], [1, 2]);
    assert_eq!((it.calls(), it.home.entries("alert").len()), (1, 1));
    assert!(it.home.ok("status").contains("API key"));

    it.model.answering(|_, _, _| {});
    it.home.ok("config set llm.api-key sk-new");
    assert_eq!(tick("Tea at 17:30."), 0);
    it.model.as_model(|_| error(401, json!("no")));
    tick("Tea at seven or so.");
    assert_eq!(pluck(&json!(it.home.entries("alert")), "/state"), ["read", "unread"]);
}

#[test]
fn a_question_that_the_model_cannot_answer_stops_costing() {
    let it = Researching::new(&[PLANS]);
    it.model.as_model(|request| completion(request, "I like trains.", None));
    it.home.write(PLANS.0, RAISED);
    assert_eq!([(); 5].map(|()| it.home.run()["usage"]["calls"].take()), [2, 2, 2, 0, 0]);
    assert_eq!(it.home.run()["pending"], 0);
}

#[test]
fn what_is_too_long_is_asked_in_halves_and_a_servers_quirks_are_learned() {
    let it = Researching::new(&[PLANS]);
    it.model.as_model(|request| {
        let (body, asked) = (String::from_utf8_lossy(&request.body), asked(request));
        match asked["questions"].as_array().unwrap().len() {
            _ if body.contains("\"max_tokens\"") => {
                error(400, json!({"message": "Use max_completion_tokens."}))
            }
            _ if body.contains("json_schema") => {
                error(400, json!({"message": "Unknown response_format."}))
            }
            1 => completion(request, &sound_reply(&asked, |_, _, _| {}).to_string(), None),
            _ => error(400, json!({"code": "context_length_exceeded"})),
        }
    });
    it.home.write("a.md", "Tea is at five.");
    assert_eq!(
        (&it.home.edit(PLANS.0, RAISED)["brief"]["analyst"], it.calls()),
        (&json!("llm"), 5)
    );
}

#[test]
fn a_slow_model_a_long_wait_and_a_redirect_are_not_gone_along_with() {
    let (it, elsewhere, gate) =
        (Researching::new(&[PLANS]), Site::new(), Arc::new(Barrier::new(2)));
    let (to, held) = (elsewhere.url("/v1/chat/completions"), gate.clone());
    it.model.as_model(move |_| Reply::new(307, "").with("location", &to));
    assert!(it.home.fails("model test", 1).contains("307") && elsewhere.requests().is_empty());

    it.home.ok("config set llm.timeout 1s");
    it.model.as_model(move |_| (held.wait(), Reply::hang_up()).1);
    assert!(it.home.fails("model test", 1).contains("within 1 seconds"));
    gate.wait();

    it.model.as_model(|_| error(429, json!("later")).with("retry-after", "3600"));
    it.home.edit(PLANS.0, RAISED);
    let calls = it.calls();
    assert_eq!((&it.home.run()["pending"], it.calls()), (&json!(1), calls));
}

#[test]
fn the_budget_stops_calls_before_they_are_made() {
    let it = Researching::new(&[PLANS]);
    it.home.ok("config set budget.daily-tokens 4000");
    it.model.as_model(|request| {
        completion(
            request,
            &sound_reply(&asked(request), |_, _, _| {}).to_string(),
            Some((2000, 500)),
        )
    });
    (0..12).for_each(|n| it.home.write(&format!("{n}.md"), format!("Locker {n} is taken.")));
    let run = it.home.run();
    assert_eq!((it.calls(), &run["pending"]), (1, &json!(6)));
    assert!(
        it.body_of(&run).contains("budget") && run["brief"]["new"].as_array().unwrap().len() == 12
    );

    it.home.ok("config set budget.daily-tokens 9000");
    assert_eq!((&it.home.run()["pending"], it.calls()), (&json!(0), 2));
    let spend = &it.home.json("spend")["spend"][0];
    assert_eq!((&spend["watch"], &spend["input_tokens"]), (&json!("w"), &json!(4000)));
}

#[test]
fn research_beyond_the_runs_cap_waits_for_an_approval_while_other_work_goes_on() {
    for (verb, calls) in [("approve", 3), ("reject", 1)] {
        let it = Researching::new(&[PLANS]);
        it.home.ok("config set budget.run-tokens 3000");
        (0..12).for_each(|n| it.home.write(&format!("{n}.md"), format!("Locker {n} is taken.")));
        let run = it.home.run();
        assert_eq!(
            (it.calls(), &run["pending"], it.home.entries("alert").len()),
            (0, &json!(12), 0)
        );
        assert_eq!(it.home.edit(PLANS.0, RAISED)["brief"]["analyst"], "llm");

        let decide = format!("{verb} {}", it.home.entries("approval")[0]["id"]);
        assert_eq!([(); 2].map(|()| it.home.json(&decide)["already_done"].take()), [false, true]);
        assert_eq!((&it.home.run()["pending"], it.calls()), (&json!(0), calls));
        assert_eq!(it.body_of(&run).contains("Model: "), verb == "approve");
        assert_eq!(it.home.json("audit")["records"][0]["target"], "the language model");
    }
}

#[test]
fn a_restart_pays_for_nothing_twice() {
    let (it, gate) = (Researching::new(&[PLANS]), Arc::new(Barrier::new(2)));
    let (held, begun) = (gate.clone(), Arc::new(AtomicUsize::new(0)));
    it.model.as_model(move |request| {
        if begun.fetch_add(1, Ordering::SeqCst) == 1 {
            held.wait();
        }
        completion(
            request,
            &sound_reply(&asked(request), |_, _, _| {}).to_string(),
            Some((100, 10)),
        )
    });
    (0..12).for_each(|n| it.home.write(&format!("{n}.md"), format!("Locker {n} is taken.")));
    let running = Running::start(&mut it.home.command("run"));
    eventually("the second call is under way", || it.calls() == 2);
    drop(running);
    gate.wait();

    let run = it.home.run();
    assert_eq!(
        (it.calls(), &run["usage"]["calls"], &run["brief"]["analyst"]),
        (3, &json!(1), &json!("llm"))
    );
    assert_eq!(it.home.json("spend")["spend"][0]["calls"], 3);
}

#[test]
fn a_test_of_the_connection_names_what_is_missing() {
    let home = Home::new();
    for (missing, value) in [("llm.provider", "anthropic"), ("llm.model", "m")] {
        assert!(home.fails("model test", 1).contains(missing));
        home.ok(&format!("config set {missing} {value}"));
    }
    assert!(home.fails("model test", 1).contains("llm.api-key"));

    let mut it = Researching::with("anthropic", home);
    let output =
        it.home.command("model test").env("TIDINGS_LLM_API_KEY", "sk-env").output().unwrap();
    assert!(output.status.success() && it.model.last().headers["x-api-key"] == "sk-env");
    it.model.close();
    assert!(it.home.fails("model test", 1).contains("cannot be reached"));
}
