//! A stand-in for a language model, which answers in the dialect of the path that it is asked at.

#![allow(dead_code, reason = "each test binary uses its own part")]

use serde_json::{Value, json};

use super::site::{Reply, Request, Site};

pub const PATHS: [&str; 3] = ["/v1/chat/completions", "/v1/messages", "/api/chat"];

/// What Tidings asked: the JSON of its first turn.
pub fn asked(request: &Request) -> Value {
    let body: Value = serde_json::from_slice(&request.body).unwrap();
    let turn = body["messages"].as_array().unwrap().iter().find(|it| it["role"] == "user").unwrap();
    serde_json::from_str(turn["content"].as_str().unwrap()).unwrap_or_default()
}

/// `text` as a whole answer. It states no usage unless `tokens` are given.
pub fn completion(request: &Request, text: &str, tokens: Option<(u32, u32)>) -> Reply {
    let (input, output) = tokens.unzip();
    let body = match request.path.as_str() {
        "/v1/messages" => {
            json!({"content": [{"type": "text", "text": text}], "stop_reason": "end_turn", "usage": {"input_tokens": input, "output_tokens": output}})
        }
        "/api/chat" => {
            json!({"message": {"content": text}, "done_reason": "stop", "prompt_eval_count": input, "eval_count": output})
        }
        _ => {
            json!({"choices": [{"message": {"content": text}, "finish_reason": "stop"}], "usage": {"prompt_tokens": input, "completion_tokens": output}})
        }
    };
    Reply::ok(body.to_string())
}

/// A sound reply of a usual length. Each answer agrees with the rules until `adjust`, which also
/// gets the question and all that was asked, has changed it.
pub fn sound_reply(asked: &Value, adjust: impl Fn(&mut Value, &Value, &Value)) -> Value {
    let sentence = "This is a sentence of about the length that a model would write here.";
    if let Some(questions) = asked["questions"].as_array() {
        let answer = |question: &Value| {
            let now = question.get("now").unwrap_or(&question["removed"]);
            let quote = now.get(0).unwrap_or(now).as_str().unwrap().rsplit(" › ").next().unwrap();
            let was = question["was"].as_object().and_then(|was| was.keys().next());
            let mut answer = json!({
                "question": question["id"], "quote": String::from_iter(quote.chars().take(60)),
                "finding": sentence, "impact": sentence, "reason": "it bears on the intent",
                "overturns": was.map_or("none", |id| id), "level": if was.is_some() { "major" } else { "minor" },
            });
            adjust(&mut answer, question, asked);
            answer
        };
        json!({"answers": Vec::from_iter(questions.iter().map(answer))})
    } else if asked["sample"].is_array() {
        let topics = ["prices", "dates", "support"];
        json!({"questions": topics.map(|it| format!("What is known of {it}?"))})
    } else if let Some(best) = asked["claims"]["K1"].as_str() {
        json!({"cites": ["K1"], "answer": format!("The sources say: {best}")})
    } else {
        json!({"ready": true})
    }
}

impl Site {
    /// Answers at every dialect's path.
    pub fn as_model(&self, handler: impl Fn(&Request) -> Reply + Clone + Send + Sync + 'static) {
        PATHS.iter().for_each(|path| self.on(path, handler.clone()));
    }

    /// Each call costs 100 tokens in and 10 out.
    pub fn answering(
        &self,
        adjust: impl Fn(&mut Value, &Value, &Value) + Clone + Send + Sync + 'static,
    ) {
        self.as_model(move |request| {
            completion(request, &sound_reply(&asked(request), &adjust).to_string(), Some((100, 10)))
        });
    }
}
