//! A standing query reads the articles that it finds.

use super::{Searching, page};
use crate::support::site::{Reply, Site};
use crate::support::{PUBLIC, pluck};

fn watching() -> Searching {
    let it = Searching::new();
    it.home.ok("watch add w search:tidal_power");
    it
}

fn holds(it: &Searching, words: &str) -> bool {
    it.home.ledger().iter().any(|claim| claim.starts_with("holds") && claim.contains(words))
}

#[test]
fn a_new_result_is_told_with_its_article_which_is_read_once_and_outlasts_its_site() {
    let it = watching();
    it.lists(&[]);
    it.run();
    let url = it.publish("/lagoon", page("<p>A lagoon opens.</p><p>It makes 320 MW.</p>"));
    it.lists(&[(&url, "A lagoon opens …")]);
    let run = it.run();
    assert!(run["brief"].to_string().contains("It makes 320 MW."), "{run}");

    it.web.reply(&url, Reply::new(500, ""));
    for results in [&[(url.as_str(), "Other words")][..], &[], &[(&url, "Back again")]] {
        it.lists(results);
        let run = it.run();
        assert_eq!(run["sources"][0]["outcome"], "unchanged", "{run}");
        assert!(holds(&it, "320 MW"));
    }
    it.home.ok("source edit w search:tidal_power --ignore nothing");
    it.run();
    it.home.run_through("recalibrate w", &it.web);
    assert!(holds(&it, "320 MW"));
    assert_eq!(it.web.requests().len(), 1);
}

#[test]
fn an_article_that_cannot_be_read_leaves_its_snippet_and_is_news_when_it_can() {
    let it = watching();
    it.lists(&[]);
    it.run();
    let (late, never) = (format!("{PUBLIC}/late"), format!("{PUBLIC}/never"));
    it.lists(&[(&late, "A barrage is planned."), (&never, "Turbines arrive.")]);
    let run = it.run();
    assert_eq!(run["sources"][0]["outcome"], "changed");
    assert!(run["sources"][0]["notes"].to_string().contains("Only the snippet"), "{run}");

    it.publish("/late", page("<p>Work starts in 2031.</p>"));
    let run = it.run();
    assert!(pluck(&run["brief"]["new"], "/text").concat().contains("2031"), "{run}");
    for _ in 0..3 {
        assert_eq!(it.run()["sources"][0]["outcome"], "unchanged");
    }
    for words in ["A barrage is planned", "2031", "Turbines arrive"] {
        assert!(holds(&it, words), "{words}");
    }
    assert_eq!(it.web.requests().iter().filter(|it| it.path == never).count(), 3);
}

#[test]
fn a_scan_reads_ten_articles_and_the_rest_of_a_baseline_is_no_news() {
    let it = watching();
    let article =
        |n| it.publish(&format!("/{n}"), page(&format!("<p>Site {n} has a turbine.</p>")));
    let urls = Vec::from_iter((1..=12).map(article));
    it.lists(&Vec::from_iter(urls.iter().map(|url| (url.as_str(), "Tides"))));
    it.run();
    assert_eq!((it.web.requests().len(), holds(&it, "Site 12")), (10, false));

    let run = it.run();
    assert!(run["brief"].is_null() && run["sources"][0]["outcome"] == "unchanged", "{run}");
    it.run();
    assert_eq!((it.web.requests().len(), holds(&it, "Site 12")), (12, true));
    assert_eq!(it.home.entries("all").len(), 1);
}

#[test]
fn a_long_article_is_kept_up_to_its_limit() {
    let it = watching();
    let lines = (1..=2000).map(|n| format!("<p>Berth {n} is open.</p>"));
    it.lists(&[(&it.publish("/long", page(&String::from_iter(lines))), "Berths")]);
    it.run();
    assert!(holds(&it, "Berth 500 ") && !holds(&it, "Berth 2000 "));
}

#[test]
fn a_result_does_not_lead_to_a_local_address() {
    let (it, private) = (watching(), Site::new());
    let onward = format!("{PUBLIC}/onward");
    it.web.reply(&onward, Reply::redirect(&private.url("/")));
    it.lists(&[(&private.url("/"), "One"), (&onward, "Two")]);
    assert_eq!(it.run()["sources"][0]["notes"].as_array().unwrap().len(), 2);
    assert!(private.requests().is_empty());
}
