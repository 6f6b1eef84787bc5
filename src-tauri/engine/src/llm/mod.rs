//! One call to a language model, in any of three dialects. Nothing here knows what is asked.
//!
//! A model gets text and a schema, and gives text. It has no tools.

mod anthropic;
mod failure;
mod ollama;
mod openai;

use std::sync::atomic::{AtomicU8, Ordering};

use serde_json::Value;
use url::Url;

use crate::base::http::{Failure, Http, Response};
use crate::base::short_hash;
use crate::domain::{Dialect, LlmFailure, LlmSettings, Preset};
use crate::text::is_cjk;

#[derive(Clone, Debug)]
pub struct Prompt {
    pub system: String,
    /// The user's turn, then the model's, and so on.
    pub turns: Vec<String>,
    /// Portable: an object at its root, every field required, no others, and no `oneOf`.
    pub schema: Value,
    pub max_output: usize,
}

impl Prompt {
    /// A guess that errs on the high side for English and is about right for Chinese.
    pub fn tokens(&self) -> usize {
        self.turns.iter().chain([&self.system]).map(|text| estimate_tokens(text)).sum()
    }

    fn messages(&self) -> impl Iterator<Item = Value> {
        let roles = ["user", "assistant"].into_iter().cycle();
        roles
            .zip(&self.turns)
            .map(|(role, content)| serde_json::json!({"role": role, "content": content}))
    }

    fn messages_with(&self, system: &str) -> Vec<Value> {
        [serde_json::json!({"role": "system", "content": system})]
            .into_iter()
            .chain(self.messages())
            .collect()
    }
}

pub fn estimate_tokens(text: &str) -> usize {
    text.chars().map(|c| if is_cjk(c) { 7 } else { 2 * c.len_utf8() }).sum::<usize>().div_ceil(7)
}

/// What a call gave, and what it cost.
pub struct Completion {
    pub text: Result<String, LlmFailure>,
    /// Input and output tokens. `None` is unknown, not zero.
    pub tokens: Option<(usize, usize)>,
}

/// A model that can be called. It has no `Debug`, because it has the key.
pub struct Llm {
    settings: LlmSettings,
    preset: Preset,
    url: Url,
    key: Option<String>,
    /// What the server has turned out not to accept.
    quirks: AtomicU8,
}

impl Llm {
    pub fn new(settings: &LlmSettings, key: Option<String>) -> Result<Self, LlmFailure> {
        let (preset, url) = settings.endpoint().ok_or(LlmFailure::NotSetUp("llm.provider"))?;
        if settings.model.is_empty() {
            return Err(LlmFailure::NotSetUp("llm.model"));
        }
        if key.is_none() && settings.base_url.is_none() && preset.needs_key {
            return Err(LlmFailure::NotSetUp("llm.api-key"));
        }
        let quirks = AtomicU8::new(openai::known_quirks(preset.provider, &url));
        Ok(Self { settings: settings.clone(), preset, url, key, quirks })
    }

    /// Changes with anything that could mend a refusal for good.
    pub fn fingerprint(&self) -> i64 {
        short_hash([
            self.url.as_str(),
            &self.settings.model,
            self.key.as_deref().unwrap_or_default(),
        ])
    }

    /// Names the reply to `prompt`.
    pub fn checkpoint(&self, prompt: &Prompt) -> i64 {
        let setup = [self.url.as_str(), &self.settings.model, &prompt.system];
        short_hash(setup.into_iter().chain(prompt.turns.iter().map(String::as_str)))
    }

    /// Makes no call for so long.
    pub fn rest(&self, http: &Http, span: std::time::Duration) {
        http.rest(&self.url, self.key.as_deref(), span);
    }

    /// Whether the server answers one call at a time, so that others would only wait in it.
    pub fn is_serial(&self) -> bool {
        !self.preset.needs_key
    }

    pub async fn complete(&self, http: &Http, prompt: &Prompt) -> Completion {
        let quirks = self.quirks.load(Ordering::Relaxed);
        let (model, key) = (self.settings.model.as_str(), self.key.as_deref());
        let request = http
            .check_wait(&self.url, key)
            .and_then(|()| http.client(&self.url))
            .map(|client| client.post(self.url.clone()));
        let request = request.map(|request| match self.preset.dialect {
            Dialect::OpenAi => openai::request(request, model, key, prompt, quirks),
            Dialect::Anthropic => anthropic::request(request, model, key, prompt),
            Dialect::Ollama => ollama::request(request, model, key, prompt),
        });
        let send = async { Response::read(request?.send().await?).await };
        let limit = self.settings.timeout.unwrap_or(self.preset.timeout());
        let failed = |failure, tokens| Completion { text: Err(failure), tokens };
        let response = match tokio::time::timeout(limit, send).await {
            Ok(Ok(response)) => response,
            Ok(Err(failure @ (Failure::Unreachable { .. } | Failure::Limited { .. }))) => {
                return failed(LlmFailure::down(failure), Some((0, 0)));
            }
            Ok(Err(failure)) => return failed(LlmFailure::down(failure), None),
            Err(_) => {
                return failed(
                    LlmFailure::down(t!("No answer came within {} seconds.", limit.as_secs())),
                    None,
                );
            }
        };

        let body = serde_json::from_slice(&response.bytes).unwrap_or(Value::Null);
        if !response.status.is_success() || !body["error"].is_null() {
            let mut failure = failure::of(&response, &body, key, http.wait_asked_by(&response));
            if let (LlmFailure::Rejected(said), Dialect::OpenAi) = (&failure, self.preset.dialect)
                && let Some(quirk) = openai::quirk_in(said, quirks)
            {
                self.quirks.fetch_or(quirk, Ordering::Relaxed);
                failure =
                    LlmFailure::Busy { said: said.clone(), wait: Some(std::time::Duration::ZERO) };
            }
            return failed(failure, Some((0, 0)));
        }
        let (text, [input, output]) = match self.preset.dialect {
            Dialect::OpenAi => openai::reply(&body),
            Dialect::Anthropic => anthropic::reply(&body),
            Dialect::Ollama => ollama::reply(&body),
        };
        let not_an_answer = || {
            LlmFailure::down(t!(
                "What came is not a model's answer. Check llm.base-url and llm.provider."
            ))
        };
        let tokens = input.zip(output).map(|(input, output)| (input as usize, output as usize));
        Completion { text: text.unwrap_or_else(|| Err(not_an_answer())), tokens }
    }
}

/// The text, unless the body is not this dialect's, and the input and output tokens.
type Reply = (Option<Result<String, LlmFailure>>, [Option<u64>; 2]);

/// The object in a reply, which may have thoughts before it and a code fence around it.
pub fn object_in(text: &str) -> Option<Value> {
    let text = text
        .trim_start()
        .strip_prefix("<think>")
        .map_or(Some(text), |it| Some(it.split_once("</think>")?.1))?;
    serde_json::Deserializer::from_str(&text[text.find('{')?..]).into_iter().next()?.ok()
}
