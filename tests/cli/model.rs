//! The on-device analyst, with the real models. The first run downloads them into the standard cache.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::process::Output;

use crate::support::site::{Reply, Site};
use crate::support::{Home, NONE, installed_embedding, installed_model, pluck};

fn with_model(notes: &[(&str, &str)]) -> Home {
    let home = Home::watching(notes);
    home.share_model();
    assert_eq!(home.json("model install")["analyst"], "on-device");
    home
}

#[test]
fn the_model_tells_a_rewording_from_a_reversal_and_sees_only_what_rules_leave() {
    let home = with_model(&[
        ("same-en.md", "Customers can purchase additional seats whenever they want."),
        ("same-zh.md", "用户可以随时购买额外的席位。"),
        ("reversed-en.md", "Customer data stays on the device."),
        ("reversed-zh.md", "这次迁移非常顺利。"),
        ("figure.md", "A locker costs $20."),
    ]);
    home.write("same-en.md", "Customers can buy extra seats whenever they like.");
    home.write("same-zh.md", "用户可以随时买更多的席位。");
    home.write("reversed-en.md", "Customer data is uploaded to the cloud.");
    home.write("reversed-zh.md", "这次迁移非常糟糕。");
    let run = home.edit("figure.md", "A locker costs $35.");
    assert_eq!(
        pluck(&run["brief"]["corrected"], "/item"),
        ["figure.md", "reversed-en.md", "reversed-zh.md"]
    );
    assert_eq!(
        (&run["brief"]["analyst"], &run["usage"]["calls"]),
        (&"on-device".into(), &4.into())
    );

    assert_eq!(home.run()["usage"]["calls"], 0);
    assert_eq!(home.edit("figure.md", "A locker costs $50.")["usage"]["calls"], 0);
}

#[test]
fn across_notes_the_model_finds_contradictions_and_code_checks_the_subject() {
    let home = with_model(&[
        ("a.md", "Harbor stores backups in Norway."),
        ("b.md", "The Oslo office is very quiet."),
        ("e.md", "# Tessaly\n\nTessaly has no debt. It sells dumplings."),
        ("f.md", "Tamarack 是开源软件。"),
    ]);
    home.write("c.md", "Harbor no longer stores any backups in Norway or elsewhere in Europe.");
    home.write("g.md", "Tessaly has borrowed £90 million.");
    home.write("h.md", "Tamarack is no longer open source.");
    let brief = &home.edit("d.md", "The Lima office is very noisy.")["brief"];
    assert_eq!(pluck(&brief["corrected"], "/was/item"), ["a.md", "e.md", "f.md"]);
    assert_eq!(pluck(&brief["conflicts"], ""), NONE);
}

#[test]
fn the_model_can_veto_a_correction_by_the_rules() {
    let (old, new) = ("Harbor supports plugins.", "Harbor does not merely support plugins.");
    let brief = &with_model(&[("a.md", old)]).edit("b.md", new)["brief"];
    assert_eq!(pluck(&brief["corrected"], ""), NONE);
    assert_eq!(pluck(&brief["conflicts"], "/rival/item"), ["a.md"]);
}

fn assert_the_rules_stand_in(home: &Home, cause: &str) {
    let run = home.edit("a.md", "The hall is tiny.");
    assert_eq!((&run["brief"]["analyst"], &run["pending"]), (&"rules".into(), &0.into()));
    assert_eq!(pluck(&run["brief"]["corrected"], "/item"), ["a.md"]);
    assert!(home.entries("digest")[1]["body"].as_str().unwrap().contains(cause), "{run}");
}

#[test]
fn without_its_model_the_rules_do_the_work_and_the_brief_says_so() {
    let home = Home::watching(&[("a.md", "The hall is large.")]);
    home.ok("config set analyst on-device");
    assert_the_rules_stand_in(&home, "model is missing");
}

#[test]
fn when_the_model_fails_the_rules_do_the_work_and_the_brief_says_so() {
    let home = Home::watching(&[("a.md", "The hall is large.")]);
    let folder = home.own_copy(installed_model());
    fs::create_dir_all(&folder).unwrap();
    for name in ["tokenizer.json", "model.safetensors"] {
        let size = installed_model().join(name).metadata().unwrap().len();
        fs::File::create(folder.join(name)).unwrap().set_len(size).unwrap();
    }
    home.ok("config set analyst on-device");
    assert_the_rules_stand_in(&home, "model failed");
}

#[test]
fn a_folder_with_the_wrong_files_is_refused_and_the_right_one_accepted() {
    let home = Home::new();
    home.write("tokenizer.json", "{}");
    assert!(home.fails("model install --from notes", 1).contains("checksum differs"));
    assert!(home.json("model status")["path"].is_null());

    let hub = Site::new();
    std::os::unix::fs::symlink(installed_model(), home.path("stick")).unwrap();
    assert!(with_hub(&home, &hub.url(""), "model install --from stick").status.success());
    let status = home.json("model status");
    assert_eq!(status["path"], home.own_copy(installed_model()).to_str().unwrap());
    assert!(status["embedding"]["path"].is_null());

    std::os::unix::fs::symlink(installed_embedding(), home.note("embedding")).unwrap();
    assert!(with_hub(&home, &hub.url(""), "model install --from notes").status.success());
    assert_eq!(
        home.json("model status")["embedding"]["path"],
        home.own_copy(installed_embedding()).to_str().unwrap()
    );
    assert!(hub.requests().is_empty());
}

fn with_hub(home: &Home, endpoint: &str, args: &str) -> Output {
    home.command(args).env("HF_ENDPOINT", endpoint).env("NO_PROXY", "127.0.0.1").output().unwrap()
}

#[test]
fn one_model_works_without_the_other_and_the_next_install_fetches_only_that() {
    let home = Home::watching(&[("a.md", "Customers can purchase additional seats.")]);
    home.link_model(installed_model());
    let hub = Site::new();
    let failed = with_hub(&home, &hub.url(""), "model install");
    let said = String::from_utf8(failed.stderr).unwrap();
    assert!(
        !failed.status.success() && said.contains("turned on") && said.contains("404"),
        "{said}"
    );
    assert_eq!(home.edit("a.md", "Customers can buy extra seats.")["usage"]["calls"], 1);
    assert_eq!(home.json("model status")["missing_bytes"], 220_191_240);
    for command in ["model status", "doctor"] {
        assert!(home.ok(command).contains("`tidings model install` gets it (220 MB)"));
    }

    let revision = installed_embedding().file_name().unwrap().display();
    for name in ["tokenizer.json", "model.safetensors"] {
        let path =
            format!("/ibm-granite/granite-embedding-97m-multilingual-r2/resolve/{revision}/{name}");
        hub.reply(&path, Reply::ok(fs::read(installed_embedding().join(name)).unwrap()));
    }
    assert!(with_hub(&home, &hub.url(""), "model install").status.success());
    assert_eq!(home.json("model status")["missing_bytes"], 0);
    assert_eq!(home.json("doctor")["checks"][1]["state"], "ok");
}

#[test]
fn a_broken_download_goes_on_from_where_it_stopped() {
    let home = Home::new();
    let folder = home.own_copy(installed_model());
    home.link_model(installed_model());
    home.link_model(installed_embedding());
    fs::remove_file(folder.join("tokenizer.json")).unwrap();
    let file = fs::read(installed_model().join("tokenizer.json")).unwrap();

    // A hub that breaks off, is down for a while, and then works.
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let endpoint = format!("http://{}", listener.local_addr().unwrap());
    let hub = std::thread::spawn(move || {
        [Some(1_000_000), None, None, None, Some(file.len())].map(|until| {
            let (mut stream, _) = listener.accept().unwrap();
            let request = Vec::from_iter(
                BufReader::new(&stream).lines().map(Result::unwrap).take_while(|it| !it.is_empty()),
            );
            let range = request.iter().find_map(|line| line.strip_prefix("range: bytes=")).unwrap();
            let start: usize = range.trim_end_matches('-').parse().unwrap();
            let status = if until.is_some() { 206 } else { 503 };
            write!(stream, "HTTP/1.1 {status} X\r\ncontent-length: {}\r\n\r\n", file.len() - start)
                .unwrap();
            stream.write_all(&file[start..until.unwrap_or(start)]).unwrap();
            start
        })
    });
    let install = || with_hub(&home, &endpoint, "model install");
    assert!(String::from_utf8(install().stderr).unwrap().contains("503"));
    assert!(install().status.success());
    assert_eq!(hub.join().unwrap(), [0, 1_000_000, 1_000_000, 1_000_000, 1_000_000]);
}
