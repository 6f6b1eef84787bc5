//! The providers that Tidings knows by name, and where each is reached.

use std::time::Duration;

use serde::Serialize;
use ts_rs::TS;
use url::Url;

use crate::base::{Secret, http};

#[derive(Clone, Debug, Default)]
pub struct LlmSettings {
    pub provider: Option<Provider>,
    pub base_url: Option<Url>,
    pub model: String,
    pub api_key: Option<Secret>,
    pub timeout: Option<Duration>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[derive(strum::EnumString, strum::VariantNames, strum::VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Provider {
    /// Also any other server that speaks its API.
    Openai,
    Anthropic,
    Ollama,
    Deepseek,
    Glm,
    Openrouter,
    LlamaServer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    OpenAi,
    Anthropic,
    Ollama,
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct Preset {
    pub provider: Provider,
    pub name: &'static str,
    pub base_url: &'static str,
    /// It is a paid service, as opposed to a server of the user's own.
    pub needs_key: bool,
    #[serde(skip)]
    pub(crate) dialect: Dialect,
}

impl Provider {
    pub(crate) fn preset(self) -> Preset {
        let (name, base_url, needs_key, dialect) = match self {
            Self::Openai => {
                (t!("OpenAI or compatible"), "https://api.openai.com/v1", true, Dialect::OpenAi)
            }
            Self::Anthropic => ("Anthropic", "https://api.anthropic.com", true, Dialect::Anthropic),
            Self::Ollama => ("Ollama", "http://localhost:11434", false, Dialect::Ollama),
            Self::Deepseek => ("DeepSeek", "https://api.deepseek.com", true, Dialect::OpenAi),
            Self::Glm => ("GLM", "https://open.bigmodel.cn/api/paas/v4", true, Dialect::OpenAi),
            Self::Openrouter => {
                ("OpenRouter", "https://openrouter.ai/api/v1", true, Dialect::OpenAi)
            }
            Self::LlamaServer => {
                ("llama-server", "http://localhost:8080/v1", false, Dialect::OpenAi)
            }
        };
        Preset { provider: self, name, base_url, needs_key, dialect }
    }
}

impl Preset {
    pub(crate) fn timeout(self) -> Duration {
        Duration::from_mins(if self.needs_key { 2 } else { 10 })
    }
}

impl LlmSettings {
    pub fn is_set_up(&self) -> bool {
        self.endpoint().is_some() && !self.model.is_empty()
    }

    /// The other machine that is sent the text, if one is. Ollama passes its cloud models' calls on.
    pub fn remote_host(&self) -> Option<String> {
        let (preset, url) = self.endpoint()?;
        match http::is_this_machine(&url) {
            false => Some(http::link::host(&url)),
            true => {
                let is_relayed = [":cloud", "-cloud"].iter().any(|it| self.model.ends_with(it));
                (is_relayed && preset.provider != Provider::LlamaServer)
                    .then(|| "ollama.com".into())
            }
        }
    }

    /// The URL that calls go to. A base may be given with or without what follows it there.
    pub(crate) fn endpoint(&self) -> Option<(Preset, Url)> {
        let preset = self.provider.or(self.base_url.as_ref().map(|_| Provider::Openai))?.preset();
        let mut url = self.base_url.clone().or(preset.base_url.parse().ok())?;
        let base = url.path().trim_end_matches('/');
        let without =
            |endings: &[&str]| endings.iter().fold(base, |base, it| base.trim_end_matches(it));
        url.set_path(&match preset.dialect {
            // A base with a path of its own, as GLM's has, is taken as it is.
            Dialect::OpenAi if base.is_empty() => "/v1/chat/completions".into(),
            Dialect::OpenAi => format!("{}/chat/completions", without(&["/chat/completions"])),
            Dialect::Anthropic => format!("{}/v1/messages", without(&["/messages", "/v1"])),
            Dialect::Ollama => format!("{}/api/chat", without(&["/chat", "/api", "/v1"])),
        });
        Some((preset, url))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_base_url_leads_to_the_endpoint_however_much_of_that_it_has() {
        for (provider, base, endpoint) in [
            (Provider::Glm, None, "https://open.bigmodel.cn/api/paas/v4/chat/completions"),
            (Provider::Openai, Some("http://a:1"), "http://a:1/v1/chat/completions"),
            (
                Provider::Openai,
                Some("http://a:1/x/chat/completions"),
                "http://a:1/x/chat/completions",
            ),
            (Provider::Anthropic, Some("http://a:1/v1/"), "http://a:1/v1/messages"),
            (Provider::Ollama, Some("http://a:1/v1"), "http://a:1/api/chat"),
        ] {
            let base_url = base.map(|base| base.parse().unwrap());
            let settings =
                LlmSettings { provider: Some(provider), base_url, ..LlmSettings::default() };
            assert_eq!(settings.endpoint().unwrap().1.as_str(), endpoint);
        }
    }
}
