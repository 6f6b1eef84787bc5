//! A folder of mail as a source.

use super::dovecot::Dovecot;
use super::{PASSWORD, assert_keeps_the_secret};
use crate::documents::findings;
use crate::support::site::Site;
use crate::support::{CERTIFICATE, Home, NONE, pluck};

const VENDOR: &str = "Harbor <news@mail.harbor.example>";

/// With a watch `w` on the inbox, which has one message, past its baseline.
fn watching(options: &[&str]) -> (Home, Dovecot) {
    let home = Home::new();
    let server = Dovecot::start(&home);
    server.deliver("", 1, VENDOR, "Subject: Welcome\n\nThe Harbor Pro plan costs $20 a month.");
    let address = format!("imaps://li@example.com@{}/INBOX", server.secure);
    home.succeeds(&[&["watch", "add", "w", &address, "--password", PASSWORD], options].concat());
    let run = home.run();
    assert_eq!(run["sources"][0]["items"], 1, "{run}");
    (home, server)
}

fn error(home: &Home) -> String {
    home.json_with_status("run", 3)["runs"][0]["sources"][0]["error"].as_str().unwrap().into()
}

#[test]
fn a_senders_mail_overturns_a_claim_and_nothing_is_marked_or_loaded() {
    let ((home, server), remote) = (watching(&["--from", "harbor.example"]), Site::new());
    server.deliver(
        "",
        2,
        "harbor.example <a@elsewhere.example>",
        "Subject: Lunch\n\nSoup is at noon.",
    );
    let html = format!(
        "<img src='{}'><p>The Harbor Pro plan now costs $35 a month.</p><p>You are receiving this as a customer. <a href='{0}'>Unsubscribe</a></p>",
        remote.url("/pixel")
    );
    server.deliver(
        "",
        3,
        VENDOR,
        &format!("Subject: =?utf-8?q?Caf=C3=A9?= news\nContent-Type: text/html\n\n{html}"),
    );
    let run = home.run();
    assert_eq!(
        findings(&run),
        ["corrected: Café news › The Harbor Pro plan now costs $35 a month.", "new: Café news"]
    );
    assert!(pluck(&run["sources"][0]["set_aside"], "/now").contains(&"Unsubscribe"), "{run}");
    assert_eq!(home.run()["sources"][0]["outcome"], "unchanged");
    assert!(remote.requests().is_empty() && server.files().iter().all(|name| !name.ends_with('S')));
    assert_keeps_the_secret(&home);
}

#[test]
fn what_an_answer_quotes_is_set_aside_and_what_is_forwarded_is_not() {
    let (home, server) = watching(&[]);
    let quote = "On Monday, 5 May 2031, Harbor wrote:\n> We are shutting down on 3 June.";
    let (answer, signature) = (
        "We will move the archive to another host before\nthe end of May.",
        "-- \nMaria, Quay Ltd",
    );
    server.deliver(
        "",
        2,
        "maria@quay.example",
        &format!("Subject: Re: Hosting\n\n{quote}\n\nThanks for that. {answer}\n\n{signature}"),
    );
    let run = home.run();
    let told = findings(&run).join("\n");
    assert!(
        told.contains("before the end of May.")
            && !told.contains("shutting")
            && !told.contains("Maria"),
        "{told}"
    );
    assert!(
        pluck(&run["sources"][0]["set_aside"], "/now").contains(&"We are shutting down on 3 June.")
    );

    server.deliver("", 3, "maria@quay.example", &format!("Subject: Fwd: Hosting\n\n{quote}"));
    assert!(findings(&home.run()).join("\n").contains("shutting down"));
}

#[test]
fn new_numbers_repeat_nothing_and_lose_nothing_and_deleted_mail_has_still_been_said() {
    let (home, server) = watching(&[]);
    let dated = |subject: &str| {
        format!("Date: {}\nSubject: {subject}\n\n", chrono::Utc::now().to_rfc2822())
    };
    server.deliver("", 2, VENDOR, &dated("A yard opens in Osaka"));
    assert_eq!(findings(&home.run()).len(), 1);

    server.forget_numbers();
    server.deliver("", 0, VENDOR, &dated("Backups are now kept for a week"));
    assert_eq!(findings(&home.run()), ["new: Backups are now kept for a week"]);
    let validity: u32 = home
        .database()
        .query_row("SELECT memo ->> '$.cursor.validity' FROM source", [], |it| it.get(0))
        .unwrap();
    assert_eq!(validity, 7);

    server.files().iter().for_each(|name| {
        _ = ["new", "cur"].map(|it| std::fs::remove_file(server.path(it).join(name)))
    });
    assert_eq!(findings(&home.run()), NONE);
    assert!(home.ledger().iter().all(|claim| claim.starts_with("holds")));
}

#[test]
fn a_chinese_folder_is_read_after_starttls() {
    let home = Home::new();
    let (server, folder) = (Dovecot::start(&home), ".&kBp35Q-");
    server.make_folder(folder);
    server.deliver(folder, 1, VENDOR, "Subject: =?gbk?b?zajWqg==?=\nContent-Type: text/plain; charset=utf-8\n\n专业版每月68元。\n\n本邮件由系统自动发送，请勿回复。");
    let address = format!("imap://li@example.com@{}/通知", server.plain);
    let preview: serde_json::Value =
        home.succeeds(&["--json", "preview", &address, "--password", PASSWORD]).parse().unwrap();
    assert_eq!(
        [&preview["source"], &preview["items"][0]["title"], &preview["items"][0]["text"]],
        [&address, "通知", "专业版每月68元。\n"]
    );
}

#[test]
fn a_wrong_password_an_unknown_folder_and_an_untrusted_certificate_are_named() {
    let (home, server) = watching(&[]);
    let address = format!("imaps://li@example.com@{}/INBOX", server.secure);
    home.ok(&format!("source edit w {address} --location {address}.none"));
    assert!(error(&home).contains("“INBOX.none” cannot be opened"));
    home.ok(&format!("source edit w {address}.none --password hunter2-wrong"));
    assert!(error(&home).contains("app password"));
    std::fs::remove_file(home.path(CERTIFICATE)).unwrap();
    assert!(error(&home).contains("No secure connection"));
    assert_keeps_the_secret(&home);

    let (other, export) = (Home::new(), home.ok("watch export"));
    std::fs::write(other.path("watches.json"), export).unwrap();
    assert_eq!(pluck(&other.json("watch import watches.json")["needs_secret"], "").len(), 1);
    assert!(error(&other).contains("needs its password"));
}

#[test]
fn mail_goes_to_no_model_on_another_machine_unless_the_watch_says_so() {
    let home = Home::new();
    home.ok("watch add w imaps://li@127.0.0.1/INBOX");
    for setting in
        ["llm.provider ollama", "llm.model m", &format!("llm.base-url {}", crate::support::PUBLIC)]
    {
        home.ok(&format!("config set {setting}"));
    }
    let recipients = || home.json("watch list")["watches"][0]["sends_to"].clone();
    assert_eq!(pluck(&recipients(), ""), NONE);
    home.ok("watch edit w --analyst llm");
    assert_eq!(pluck(&recipients(), ""), ["203.0.113.7"]);
}
