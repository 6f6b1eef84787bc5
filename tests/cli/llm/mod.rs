//! The `llm` analyst: against a stand-in whose answers a test chooses, and against a real Ollama.

mod answers;
mod failures;
#[cfg(unix)]
mod ollama;
mod privacy;
mod providers;
mod recalibration;
mod research;

use serde_json::Value;

use crate::support::Home;
use crate::support::model::asked;
use crate::support::site::Site;

/// A watch `w` past its baseline, and a model that is set up since and agrees with the rules.
struct Researching {
    home: Home,
    model: Site,
}

impl Researching {
    fn new(notes: &[(&str, &str)]) -> Self {
        Self::with("openai", Home::watching(notes))
    }

    fn with(provider: &str, home: Home) -> Self {
        let model = Site::new();
        model.answering(|_, _, _| {});
        for (key, value) in [
            ("provider", provider),
            ("base-url", &model.url("")),
            ("model", "m"),
            ("api-key", "sk-hunter2"),
        ] {
            home.ok(&format!("config set llm.{key} {value}"));
        }
        home.ok("config set notify.daily-quota 99");
        Self { home, model }
    }

    fn calls(&self) -> usize {
        self.model.requests().len()
    }

    fn last_asked(&self) -> Value {
        asked(&self.model.last())
    }

    fn body_of(&self, run: &Value) -> String {
        self.home.json(&format!("show {}", run["entry"]))["entry"]["body"].as_str().unwrap().into()
    }
}

const PLANS: (&str, &str) =
    ("plans.md", "# Harbor\n\nThe Pro plan costs $20. Backups run nightly.");
const RAISED: &str = "# Harbor\n\nThe Pro plan costs $35. Backups run nightly.";
