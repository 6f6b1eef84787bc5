//! Nothing acts without leave, and nothing acts twice.

mod audit;
mod folder;
mod ladder;
mod once;
mod outcomes;
mod services;

use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use crate::support::Home;
use crate::support::site::{Reply, Request, Site};

const HOOK: &str = "/hook/hunter2hunter2";
const ISSUES: &str = "/repos/acme/harbor/issues";

/// A watch `w` with one action, on a service that takes whatever is posted.
struct Acting {
    home: Home,
    site: Site,
}

impl Acting {
    fn new(path: &str, options: &str) -> Self {
        let it = Self { home: Home::watching(&[("a.md", "A seat costs $20.")]), site: Site::new() };
        it.site.put(path, "{}");
        it.home.ok(&format!("action add w {} {options}", it.site.url(path)));
        it
    }

    /// With a brief that has met the action.
    fn briefed(path: &str, options: &str) -> Self {
        let it = Self::new(path, options);
        it.raise(35);
        it
    }

    fn raise(&self, price: u32) {
        self.home.edit("a.md", format!("A seat costs ${price}."));
    }

    fn posts(&self) -> Vec<Value> {
        let posts = self.site.requests().into_iter().filter(|request| request.method == "POST");
        posts.map(|request| serde_json::from_slice(&request.body).unwrap()).collect()
    }

    fn pending(&self) -> Vec<Value> {
        self.home.entries("all").into_iter().filter(|entry| entry["state"] == "pending").collect()
    }

    /// The command for the first pending decision.
    fn on_pending(&self, verb: &str) -> String {
        format!("{verb} {}", self.pending()[0]["id"])
    }

    fn audit(&self) -> Vec<String> {
        let records = self.home.json("audit")["records"].take();
        let said = |it: &Value| {
            format!("{} {}", it["by"].as_str().unwrap(), it["event"].as_str().unwrap())
        };
        records.as_array().unwrap().iter().map(said).collect()
    }
}

/// A repository's issues, as GitHub's docs describe them.
#[derive(Clone, Default)]
struct Issues(Arc<Mutex<Vec<Value>>>);

impl Issues {
    fn answer(&self, request: &Request) -> Reply {
        let mut issues = self.0.lock().unwrap();
        if request.method == "GET" {
            return Reply::ok(json!(*issues).to_string());
        }
        let mut issue: Value = serde_json::from_slice(&request.body).unwrap();
        (issue["number"], issue["html_url"]) =
            (json!(issues.len() + 1), json!("https://git.example/1"));
        issues.push(issue.clone());
        Reply::new(201, issue.to_string())
    }

    fn count(&self) -> usize {
        self.0.lock().unwrap().len()
    }
}
