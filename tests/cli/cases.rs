//! Plays the cases in `tests/cases`, whose README has the format.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

use crate::support::Home;
use crate::support::site::{Reply, Site};

#[test]
fn each_case_has_the_result_that_a_user_expects() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/cases");
    let files = folder.read_dir().unwrap().map(|file| file.unwrap().path());
    let read = |path| serde_json::from_slice::<Vec<Value>>(&std::fs::read(path).unwrap()).unwrap();
    let cases = files.filter(|path| path.extension().unwrap() == "json").flat_map(read);
    let cases = Vec::from_iter(cases);
    assert!(!cases.is_empty());

    let play_all = |cases: &[Value]| {
        let named = |case: &Value, fault| format!("{}/{}: {fault}", case["kind"], case["name"]);
        let faults = cases.iter().flat_map(|case| play(case).into_iter().map(|it| named(case, it)));
        faults.collect::<Vec<_>>()
    };
    let faults: Vec<String> = std::thread::scope(|scope| {
        let shares = cases.chunks(cases.len().div_ceil(2));
        let players = Vec::from_iter(shares.map(|share| scope.spawn(|| play_all(share))));
        players.into_iter().flat_map(|player| player.join().unwrap()).collect()
    });
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// What is wrong with the case's last step.
fn play(case: &Value) -> Vec<String> {
    let (home, site, pages) = (Home::new(), Site::new(), Pages::default());
    let place = |source| if source == "notes" { "notes".into() } else { site.url(source) };
    let sources = Vec::from_iter(texts(&case["sources"]).map(place));
    let options = sources.iter().map(String::as_str).chain(texts(&case["flags"]));
    home.succeeds(&Vec::from_iter(["watch", "add", "w"].into_iter().chain(options)));

    let mut run = Value::Null;
    for step in list(&case["steps"]) {
        for (name, text) in fields(&step["files"]) {
            match text {
                Value::Null => std::fs::remove_file(home.note(name)).unwrap(),
                text => home.write(name, bytes(text, &site)),
            }
        }
        fields(&step["pages"]).for_each(|(path, page)| pages.put(&site, path, page));
        run = serde_json::from_slice::<Value>(&home.output("--json run").stdout).unwrap()["runs"]
            [0]
        .take();
    }
    let entry = run["entry"].as_i64().filter(|_| !case["expect"]["title"].is_null());
    let title = entry.map_or(Value::Null, |id| home.json(&format!("show {id}"))["entry"].take());
    faults(&case["expect"], &run, &title)
}

fn faults(expect: &Value, run: &Value, entry: &Value) -> Vec<String> {
    let found = |kind| list(&run["brief"][kind]);
    let earlier = || found("corrected").map(|it| &it["was"]).chain(found("withdrawn"));
    let told =
        words(found("new").chain(found("corrected")).chain(earlier()), &["item", "text", "quote"]);
    let overturned = words(earlier(), &["text", "quote"]);
    let set_aside =
        words(list(&run["sources"]).flat_map(|it| list(&it["set_aside"])), &["was", "now"]);
    let title = words([entry].into_iter(), &["title"]);

    let mut faults = Vec::new();
    if list(&run["sources"]).any(|it| it["outcome"] == "unseen") != (expect["unseen"] == true) {
        faults.push(format!("the sources are {}", run["sources"]));
    }
    if !expect["level"].is_null() && list(&expect["level"]).all(|it| *it != run["level"]) {
        faults.push(format!("the level is {}", run["level"]));
    }
    for (key, text, is_wanted) in [
        ("mentions", &told, true),
        ("omits", &told, false),
        ("overturns", &overturned, true),
        ("keeps", &overturned, false),
        ("set_aside", &set_aside, true),
        ("title", &title, true),
    ] {
        let wrong = texts(&expect[key]).filter(|it| text.contains(&it.to_lowercase()) != is_wanted);
        faults.extend(wrong.map(|part| format!("{key} fails for “{part}” in “{text}”")));
    }
    faults
}

/// The site's answers by path, which may have a query.
#[derive(Clone, Default)]
struct Pages(Arc<Mutex<HashMap<String, Reply>>>);

impl Pages {
    fn put(&self, site: &Site, path: &str, page: &Value) {
        let status = page["status"].as_u64().map_or(200, |it| it as u16);
        let mut reply = Reply::new(status, bytes(&page["body"], site))
            .with("content-type", page["type"].as_str().unwrap_or("text/html; charset=utf-8"));
        for (name, value) in fields(&page["headers"]) {
            reply = reply.with(name, &String::from_utf8(bytes(value, site)).unwrap());
        }
        self.0.lock().unwrap().insert(path.into(), reply);

        let (pages, bare) = (self.clone(), path.split('?').next().unwrap().to_owned());
        site.on(&bare.clone(), move |request| {
            let pages = pages.0.lock().unwrap();
            pages.get(&request.path).or(pages.get(&bare)).cloned().unwrap_or(Reply::new(404, ""))
        });
    }
}

fn bytes(content: &Value, site: &Site) -> Vec<u8> {
    match content["base64"].as_str() {
        Some(encoded) => BASE64_STANDARD.decode(encoded).unwrap(),
        None => content.as_str().unwrap_or_default().replace("{site}", &site.url("")).into(),
    }
}

fn words<'a>(objects: impl Iterator<Item = &'a Value>, keys: &[&str]) -> String {
    let texts = objects.flat_map(|it| keys.iter().filter_map(|key| it[key].as_str()));
    Vec::from_iter(texts).join(" ").to_lowercase()
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn texts(value: &Value) -> impl Iterator<Item = &str> {
    list(value).map(|it| it.as_str().unwrap())
}

fn fields(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}
