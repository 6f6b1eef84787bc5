//! The official TypeScript client, which `npm ci` installs.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Home, binary, pluck};

#[test]
fn the_official_client_calls_every_tool_with_and_without_a_handshake() {
    let home = Home::watching(&[("a.md", "A seat costs $20.")]);
    home.edit("a.md", "A seat costs $35.");
    let calls = json!({
        "ask": {"question": "What does a seat cost?"},
        "answers": {},
        "briefs": {},
        "upcoming": {"days": 30},
        "health": {},
        "propose_watch": {"name": "tides", "sources": ["search:tides"]},
    });
    for version in ["2025-11-25", "2026-07-28"] {
        let mut node = Command::new("node");
        node.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/cli/mcp/client.mjs"));
        node.arg(version).arg(binary("tidings")).arg(calls.to_string());
        let own = home.command("mcp");
        node.envs(own.get_envs().filter_map(|(name, value)| Some((name, value?))));
        let output = node.output().expect("this test needs Node.js");
        assert!(output.status.success(), "has `npm ci` been run? {output:?}");

        let got: Value = serde_json::from_slice(&output.stdout).unwrap();
        let results = got["results"].as_object().unwrap();
        assert_eq!(got["version"], version);
        assert_eq!(pluck(&got["tools"], "/name"), Vec::from_iter(results.keys()));
        assert!(results.values().all(|result| result["isError"] == false), "{got}");
        assert!(results["ask"]["content"][0]["text"].as_str().unwrap().contains("$35"));
    }
    assert_eq!(home.entries("proposal").len(), 1);
}
