//! Mail, with real servers on loopback: Dovecot for what comes in, and Mailpit for what goes out.

mod dovecot;
mod inbound;
mod outbound;

use std::process::Command;

use crate::support::{CERTIFICATE, Home};

const PASSWORD: &str = "hunter2\"hunter2";

/// Gives the home a certificate for 127.0.0.1, which it then trusts, and its `key.pem`.
fn certify(home: &Home) {
    let mut openssl = Command::new("openssl");
    openssl.args("req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -keyout key.pem".split(' '));
    openssl.args([
        "-addext",
        "basicConstraints=critical,CA:FALSE",
        "-addext",
        "subjectAltName=IP:127.0.0.1",
    ]);
    let made = openssl.args(["-out", CERTIFICATE]).current_dir(home.path("")).output().unwrap();
    assert!(made.status.success(), "{made:?}");
}

/// Nothing that the user can see or export has the password.
fn assert_keeps_the_secret(home: &Home) {
    for command in ["status", "watch list", "watch export", "inbox", "audit", "action list"] {
        let shown = String::from_utf8(home.output(&format!("--json {command}")).stdout).unwrap();
        assert!(!shown.is_empty() && !shown.contains("hunter2"), "{command}");
    }
}
