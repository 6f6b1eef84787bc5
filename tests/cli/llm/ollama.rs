//! All three adapters against a real Ollama. Its model is too small to be right, so this checks that
//! calls are understood and counted, and that whatever it answers, the change is told.

use std::process::{Command, Stdio};

use super::{PLANS, RAISED};
use crate::support::{Home, Running, eventually, free_address, pluck, program};

#[test]
fn each_adapter_works_with_a_real_server() {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/ollama");
    let (address, program) = (free_address(), program("ollama", "ollama=0.24.0=cpu*"));
    let ollama = |what| {
        let mut command = Command::new(script);
        command
            .arg(what)
            .env("OLLAMA", &program)
            .env("OLLAMA_HOST", &address)
            .stdout(Stdio::null());
        command
    };
    assert!(ollama("download").status().unwrap().success());
    let mut server = Running::start(ollama("serve").stderr(Stdio::null()));
    eventually("Ollama listens", || std::net::TcpStream::connect(&address).is_ok());
    assert!(ollama("create").status().unwrap().success());

    for provider in ["ollama", "openai", "anthropic"] {
        let home = Home::watching(&[PLANS]);
        for (key, value) in [
            ("provider", provider),
            ("base-url", &format!("http://{address}")),
            ("timeout", "10m"),
            ("model", "missing"),
        ] {
            home.ok(&format!("config set llm.{key} {value}"));
        }
        assert!(home.fails("model test", 1).contains("not found"), "{provider}");
        home.ok("config set llm.model small");
        // Ollama does not hold a model to the schema when it is asked in Anthropic's dialect.
        if provider != "anthropic" {
            home.ok("model test");
        }

        // The budget has room for one call, which spares the repairs.
        let spent = home.json("status")["tokens_today"].as_u64().unwrap();
        home.ok(&format!("config set budget.daily-tokens {}", spent + 1400));
        let run = home.edit(PLANS.0, RAISED);
        assert_eq!(pluck(&run["brief"]["corrected"], "/quote"), ["The Pro plan costs $35."]);
        let spend = home.json("spend")["spend"].as_array().unwrap().last().unwrap().clone();
        assert!(
            spend["estimated"] == false
                && spend["input_tokens"].as_u64() > Some(200)
                && spend["output_tokens"] != 0,
            "{run}"
        );
        assert!(
            run["entry"].is_number() && (run["brief"]["analyst"] == "llm") == (run["pending"] == 0),
            "{run}"
        );
    }
    // Asked to stop, it takes its runner along.
    server.signal("TERM");
    eventually("Ollama has stopped", || !server.is_alive());
}
