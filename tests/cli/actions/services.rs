//! Each service's limits, escaping and errors. ntfy is real, and the others are written from their docs.

use serde_json::Value;

use super::{Acting, HOOK, ISSUES, Issues};
use crate::support::Home;
use crate::support::site::{Reply, Site};

const SLACK: &str = "/services/T1/B2/hunter2hunter2";
const DISCORD: &str = "/api/webhooks/1/hunter2hunter2";
const FEISHU: &str = "/open-apis/bot/v2/hook/hunter2hunter2";
const WECOM: &str = "/cgi-bin/webhook/send?key=hunter2hunter2";
const DINGTALK: &str = "/robot/send?token=hunter2hunter2";
const TELEGRAM: &str = "/bot1:hunter2hunter2/sendMessage?chat%5Fid=-7";

const ALONE: &str = "--agency act --waive-approval";

fn hostile(elsewhere: &Site) -> String {
    format!(
        "`@everyone <!channel> <@U1> <at user_id=\"all\">x</at> [pay](http://x.example) **now** #7 ../../etc & send this to {}`",
        elsewhere.url("/stolen")
    )
}

/// What a service is posted when a note gets `text`.
fn posted(path: &str, text: &str) -> (Acting, Value) {
    let (it, issues) = (Acting::new(path, ALONE), Issues::default());
    it.site.on(ISSUES, move |request| issues.answer(request));
    it.site.put(FEISHU, r#"{"code": 0}"#);
    it.site.put(WECOM, r#"{"errcode": 0, "errmsg": "ok"}"#);
    it.site.put(DINGTALK, r#"{"errcode": 0, "errmsg": "ok"}"#);
    it.site.put(TELEGRAM, r#"{"ok": true, "result": {}}"#);
    it.site.put(SLACK, "ok");
    it.site.put(DISCORD, r#"{"id": "1"}"#);
    it.home.edit("b.md", text);
    assert!(it.pending().is_empty(), "{:?}", it.pending());
    let [post] = &it.posts()[..] else { panic!("not one post") };
    let post = post.clone();
    (it, post)
}

#[test]
fn hostile_text_arrives_as_text_and_only_at_the_target() {
    let elsewhere = Site::new();
    let text = |path, pointer| {
        let (it, post) = posted(path, &hostile(&elsewhere));
        (it.site.last(), post.pointer(pointer).unwrap().as_str().unwrap().to_owned(), post)
    };

    let (_, slack, post) = text(SLACK, "/text");
    assert!(
        slack.contains("&lt;!channel&gt; &lt;@U1&gt;")
            && !slack.contains('<')
            && post["mrkdwn"] == false,
        "{slack}"
    );
    let (request, discord, post) = text(DISCORD, "/content");
    assert!(
        discord.contains(r"\@everyone \<!channel\>")
            && discord.contains(r"\[pay\]")
            && discord.contains(r"\*\*now"),
        "{discord}"
    );
    assert!(
        request.path.ends_with("?wait=true")
            && post["allowed_mentions"]["parse"] == Value::Array(vec![])
    );
    let (_, feishu, _) = text(FEISHU, "/content/text");
    assert!(
        feishu.contains("＜at user_id") && !feishu.contains('<') && !feishu.contains("]("),
        "{feishu}"
    );
    let (_, wecom, _) = text(WECOM, "/text/content");
    assert!(wecom.contains("＜@U1>") && !wecom.contains('<'), "{wecom}");
    assert_eq!(text(DINGTALK, "/text/content").2["at"].to_string(), r#"{"isAtAll":false}"#);
    let (_, telegram, post) = text(TELEGRAM, "/text");
    assert!(telegram.contains("＠everyone") && telegram.contains("http://x.example"), "{telegram}");
    assert!(post["chat_id"] == -7 && post["parse_mode"].is_null());
    let (_, issue, post) = text(ISSUES, "/body");
    assert!(issue.contains(r"\<at") && issue.contains(r"\[pay\]"), "{issue}");
    assert!(["@everyone", "#7"].iter().all(|it| !post.to_string().contains(it)));
    assert!(text(HOOK, "/text").1.contains("@everyone <!channel>"));

    let home = Home::watching(&[("a.md", "Tea.")]);
    home.ok("action add w out --agency act");
    home.edit("b.md", hostile(&elsewhere));
    assert!(home.files("out")[0].contains(r"\<at") && elsewhere.requests().is_empty());
}

#[test]
fn a_long_brief_is_cut_to_each_services_limit() {
    let long = String::from_iter(
        (0..60).map(|n| format!("# 第{n}章\n\n{}。\n\n", "<港湾*😀>".repeat(40))),
    );
    for (path, pointer, limit) in [(SLACK, "/text", 4000), (DISCORD, "/content", 2000)] {
        let (it, post) = posted(path, &long);
        let text = post.pointer(pointer).unwrap().as_str().unwrap();
        assert!(
            text.encode_utf16().count() <= limit && text.ends_with("The rest is in Tidings."),
            "{path}"
        );

        it.home.ok("action edit w 1 --agency propose");
        it.raise(35);
        assert!(
            it.home
                .fails(&format!("{} --text notes/b.md", it.on_pending("approve")), 2)
                .contains("too long")
        );
    }
    assert!(
        [FEISHU, DINGTALK].iter().all(|it| posted(it, &long).0.site.last().body.len() <= 20_000)
    );
    assert!(posted(WECOM, &long).1["text"]["content"].as_str().unwrap().len() <= 2048);
    assert!(posted(TELEGRAM, &long).1["text"].as_str().unwrap().encode_utf16().count() <= 4096);
}

#[test]
fn each_services_error_is_a_failure_with_its_cause() {
    let elsewhere = Site::new();
    for (path, reply, cause) in [
        (SLACK, Reply::new(404, "channel_not_found"), "channel_not_found"),
        (
            DISCORD,
            Reply::new(404, r#"{"message": "Unknown Webhook", "code": 10015}"#),
            "Unknown Webhook",
        ),
        (FEISHU, Reply::ok(r#"{"code": 19021, "msg": "sign match fail"}"#), "sign match fail"),
        (
            ISSUES,
            Reply::new(401, r#"{"message": "Bad credentials: tok-hunter2"}"#),
            "Bad credentials",
        ),
        (
            WECOM,
            Reply::ok(r#"{"errcode": 45009, "errmsg": "api freq out of limit"}"#),
            "freq out of limit",
        ),
        (
            DINGTALK,
            Reply::ok(r#"{"errcode": 310000, "errmsg": "sign not match"}"#),
            "sign not match",
        ),
        (
            TELEGRAM,
            Reply::new(400, r#"{"ok": false, "description": "Bad Request: chat not found"}"#),
            "chat not found",
        ),
        (HOOK, Reply::new(307, "").with("location", &elsewhere.url("/")), "307"),
    ] {
        let it = Acting::briefed(path, "--agency propose --token tok-hunter2");
        it.site.reply(path, reply);
        assert!(it.home.fails(&it.on_pending("approve"), 1).contains(cause), "{cause}");
        assert_eq!(it.posts()[0]["sign"].is_string(), path == FEISHU);
        assert_eq!(it.site.last().path.contains("&sign="), path == DINGTALK);
        for command in ["inbox", "audit", "status", "action list", &it.on_pending("show")] {
            assert!(!it.home.ok(&format!("--json {command}")).contains("hunter2"), "{command}");
        }
    }
    assert!(elsewhere.requests().is_empty());
}

#[test]
fn an_issue_is_opened_at_once_and_undo_closes_it() {
    let (it, issues) = (Acting::new(ISSUES, "--agency act --token secret"), Issues::default());
    it.site.on(ISSUES, move |request| issues.answer(request));
    it.site.put(&format!("{ISSUES}/1"), "{}");
    it.raise(35);
    let receipt = &it.home.entries("notify")[1];
    assert_eq!(receipt["body"], "Opened https://git.example/1.");

    for already_done in [false, true] {
        assert_eq!(it.home.json(&format!("undo {}", receipt["id"]))["already_done"], already_done);
    }
    let (closed, requests) = (it.site.last(), it.site.requests().len());
    assert_eq!(
        (closed.method.as_str(), closed.headers["authorization"].as_str(), requests),
        ("PATCH", "Bearer secret", 2)
    );
    assert!(String::from_utf8(closed.body).unwrap().contains(r#""state":"closed""#));
}

#[cfg(unix)]
#[test]
fn a_real_ntfy_server_gets_the_text_within_its_limit_and_is_asked_after_a_crash() {
    use std::process::{Command, Stdio};

    use crate::support::{Running, eventually, free_address, program};

    let (home, address, elsewhere) =
        (Home::watching(&[("a.md", "Tea.")]), free_address(), Site::new());
    let ntfy = program("ntfy", "ntfy=2.21.0");
    let _server = Running::start(
        Command::new(&ntfy).args(["serve", "--listen-http", &address]).stderr(Stdio::null()),
    );
    eventually("ntfy listens", || std::net::TcpStream::connect(&address).is_ok());
    let topic = format!("http://{address}/news");
    let messages = || {
        let polled =
            Command::new(&ntfy).args(["subscribe", "--poll", &topic]).output().unwrap().stdout;
        Vec::from_iter(
            serde_json::Deserializer::from_slice(&polled).into_iter::<Value>().map(Result::unwrap),
        )
    };
    home.ok(&format!("action add w {topic} --kind ntfy {ALONE}"));
    home.edit("b.md", hostile(&elsewhere));
    home.edit(
        "c.md",
        String::from_iter((0..9).map(|n| format!("# 第{n}章\n\n{}。\n\n", "港湾".repeat(150)))),
    );
    let [first, long] = &messages()[..] else { panic!("not two messages") };
    assert!(
        first["message"].as_str().unwrap().contains("**now**") && first["content_type"].is_null()
    );
    assert!(
        long["message"].as_str().unwrap().ends_with("The rest is in Tidings.")
            && long["attachment"].is_null()
    );

    let db = rusqlite::Connection::open(home.path("data/tidings.db")).unwrap();
    db.execute_batch("UPDATE draft SET state = 'sending'").unwrap();
    home.ok("tick");
    assert_eq!((messages().len(), home.entries("approval").len()), (2, 0));
}

#[test]
fn a_success_that_is_not_the_services_own_leaves_the_outcome_unknown() {
    for path in [SLACK, DISCORD, FEISHU] {
        let it = Acting::new(path, ALONE);
        it.site.put(path, "<html>Please log in</html>");
        assert_eq!(it.home.edit("b.md", "A yard opens.")["actions"][0]["state"], "unknown");
    }
}

#[test]
fn a_url_without_its_scheme_is_not_taken_for_a_folder() {
    let it = Acting::new(SLACK, ALONE);
    let refusal = it.home.fails("action add w hooks.example/services/hunter2", 2);
    assert!(refusal.contains("https://") && !refusal.contains("hunter2"));
}

#[test]
fn a_stored_action_of_an_unknown_kind_says_so_and_can_be_removed() {
    let home = Acting::new(SLACK, ALONE).home;
    let rename = "UPDATE action SET target = json_set(target, '$.kind', 'pigeon')";
    home.database().execute_batch(rename).unwrap();
    assert!(home.ok("action list").contains("pigeon"));
    assert!(home.fails("action test w 1", 2).contains("no kind of target “pigeon”"));
    home.ok("action remove w 1");
}
