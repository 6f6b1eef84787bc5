//! Briefs and digests by mail.

use std::net::TcpStream;
use std::process::Command;

use serde_json::Value;

use super::{PASSWORD, assert_keeps_the_secret, certify};
use crate::support::{CERTIFICATE, Home, Running, eventually, free_address, pluck, program};

struct Mailpit {
    smtp: String,
    api: String,
    _server: Running,
}

impl Mailpit {
    /// With `tls`, which is one of its options, it also wants the password.
    fn start(home: &Home, tls: Option<&str>) -> Self {
        let (smtp, api) = (free_address(), free_address());
        let mut command = Command::new(program("mailpit", "mailpit"));
        command.args([
            "--smtp",
            &smtp,
            "--listen",
            &api,
            "--smtp-disable-rdns",
            "--disable-version-check",
        ]);
        if let Some(tls) = tls {
            certify(home);
            command.args([tls, "--smtp-tls-cert", CERTIFICATE, "--smtp-tls-key", "key.pem"]);
            command.env("MP_SMTP_AUTH", format!("li@example.com:{PASSWORD}"));
        }
        let server =
            Running::start(command.args(["--database", "mailpit.db"]).current_dir(home.path("")));
        eventually("Mailpit listens", || {
            [&smtp, &api].iter().all(|it| TcpStream::connect(it).is_ok())
        });
        Self { smtp, api, _server: server }
    }

    fn get(&self, path: &str) -> Value {
        let url = format!("http://{}/api/v1/{path}", self.api);
        serde_json::from_slice(
            &Command::new("curl")
                .args(["--silent", "--noproxy", "*", &url])
                .output()
                .unwrap()
                .stdout,
        )
        .unwrap()
    }
}

#[test]
fn a_digest_arrives_in_both_forms_and_a_sources_text_stays_text() {
    let home = Home::watching(&[("a.md", "Tea.")]);
    let server = Mailpit::start(&home, Some("--smtp-require-starttls"));
    let address = format!(
        "smtp://li@example.com@{}?to=li+tidings@example.org,maria@example.org",
        server.smtp
    );
    home.succeeds(&["forward", "add", &address, "--token", PASSWORD]);
    home.edit("b.md", "`<img src=x> 港湾 <a href=\"http://x.example\">pay</a>` is on the wall");
    home.ok("digest");
    home.run();

    let mail = server.get("message/latest");
    assert_eq!(pluck(&mail["To"], "/Address"), ["li+tidings@example.org", "maria@example.org"]);
    let [text, html] = ["Text", "HTML"].map(|it| mail[it].as_str().unwrap());
    assert!(text.contains("<img src=x> 港湾"), "{text}");
    assert!(
        html.contains("<li")
            && html.contains("&lt;img src=x&gt; 港湾")
            && !html.contains("<img")
            && !html.contains("<a "),
        "{html}"
    );
    assert_keeps_the_secret(&home);
}

#[test]
fn an_approved_brief_is_sent_once_and_its_title_adds_no_header() {
    let home = Home::watching(&[("a.md", "A seat costs $20.")]);
    let server = Mailpit::start(&home, Some("--smtp-require-tls"));
    let address = format!("smtps://li@example.com@{}", server.smtp);
    home.succeeds(&[
        "action",
        "add",
        "w",
        &address,
        "--agency",
        "propose",
        "--token",
        "hunter2-wrong",
    ]);
    assert!(home.fails(&format!("action test w {address}"), 1).contains("app password"));
    home.succeeds(&["action", "add", "w", &address, "--agency", "propose", "--token", PASSWORD]);
    home.edit("a.md", "A seat costs $35.");
    assert_eq!(server.get("messages")["total"], 0);

    let id = home.entries("proposal").pop().unwrap()["id"].to_string();
    home.succeeds(&["approve", &id, "--title", "涨价\r\nBcc: x@example.net"]);
    home.run();
    let mail = server.get("message/latest");
    assert_eq!(
        [&server.get("messages")["total"], &mail["Bcc"]],
        [&Value::from(1), &Value::Array(vec![])]
    );
    assert_eq!(mail["Subject"], "涨价 Bcc: x@example.net");
    assert_keeps_the_secret(&home);
}

#[test]
fn a_relay_on_this_machine_needs_no_tls_but_no_password_goes_without() {
    let home = Home::watching(&[("a.md", "Tea.")]);
    let server = Mailpit::start(&home, None);
    let address = format!("smtp://{}?from=li@example.com&to=li@example.com", server.smtp);
    home.ok(&format!("forward add {address}"));
    home.ok(&format!("forward test {address}"));
    home.succeeds(&["forward", "add", &address, "--token", PASSWORD]);
    assert!(home.fails(&format!("forward test {address}"), 1).contains("No secure connection"));
    assert_eq!(server.get("messages")["total"], 1);
    assert!(home.fails("forward add smtps://smtp.example.com", 2).contains("Give the account"));
}
