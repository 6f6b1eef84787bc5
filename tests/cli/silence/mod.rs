//! Silence is true: each difference is a finding, or is set aside with its reason.

mod places;
mod random_edits;

use serde_json::{Value, json};

use crate::support::site::Site;
use crate::support::{Home, NONE, pluck};

/// A watch `w` on a page that has one fact and a footer.
struct Shop {
    home: Home,
    site: Site,
}

impl Shop {
    fn with(options: &[&str]) -> Self {
        let it = Self { home: Home::new(), site: Site::new() };
        it.home.succeeds(&[&["watch", "add", "w", &it.site.url("/s")], options].concat());
        it.home.ok("config set notify.daily-quota 99");
        it.serve("A seat costs $20.", "Made in Oslo");
        it
    }

    fn serve(&self, fact: &str, footer: &str) -> Value {
        let page =
            format!("<main><h1>Shop</h1><p>{fact}</p></main><footer><p>{footer}</p></footer>");
        self.site.put("/s", page);
        self.home.run()
    }

    fn footer(&self, footer: &str) -> Value {
        self.serve("A seat costs $20.", footer)
    }
}

fn set_aside(run: &Value) -> &Value {
    &run["sources"][0]["set_aside"]
}

#[test]
fn a_difference_in_the_footer_is_set_aside_and_makes_no_entry() {
    let shop = Shop::with(&[]);
    let entries = shop.home.entries("all").len();
    let run = shop.footer("Made in Bergen");
    let Value::Object(difference) = &set_aside(&run)[0] else { panic!("{run}") };
    assert_eq!(
        json!(["item", "was", "now", "reason"].map(|key| &difference[key])),
        json!([shop.site.url("/s"), "Made in Oslo", "Made in Bergen", "It is in the footer."])
    );
    assert_eq!((&run["sources"][0]["outcome"], &run["brief"]), (&json!("unchanged"), &Value::Null));
    assert_eq!(shop.home.entries("all").len(), entries);
    assert_eq!(shop.home.ledger(), ["holds: Shop › A seat costs $20."]);
    assert_eq!(pluck(set_aside(&shop.footer("Made in Bergen")), "/now"), NONE);

    let why = shop.home.ok("why --watch w");
    assert!(why.contains("It is in the footer.") && why.contains("Oslo → Made in Bergen"), "{why}");
    assert!(why.contains("set aside 1 difference."), "{why}");
    assert!(shop.home.ok("digest").contains("1 difference set aside"));
}

#[test]
fn what_is_set_aside_costs_no_model_call() {
    let (shop, model) = (Shop::with(&[]), Site::new());
    model.answering(|_, _, _| {});
    shop.home.ok(&format!("config set llm.base-url {}", model.url("")));
    shop.home.ok("config set llm.model tiny");
    shop.home.ok("config set analyst llm");
    let run = shop.serve("The seat costs $20.", "Made in Bergen");
    assert_eq!(pluck(set_aside(&run), "/now"), ["The seat costs $20.", "Made in Bergen"]);
    assert!(model.requests().is_empty());
    shop.serve("The seat costs $35.", "Made in Bergen");
    assert!(!model.requests().is_empty());
}

#[test]
fn a_notice_in_the_footer_is_a_claim_like_any_other() {
    let shop = Shop::with(&[]);
    let run = shop.footer("We are closing the shop on 3 May 2031.");
    assert_eq!(
        pluck(&run["brief"]["new"], "/statement"),
        ["We are closing the shop on 3 May 2031."]
    );
    let run = shop.footer("We are closing the shop on 9 June 2031.");
    assert_eq!(
        (&run["level"], pluck(&run["brief"]["corrected"], "/was/quote").len()),
        (&json!("major"), 1)
    );
}

#[test]
fn a_forced_keyword_sees_the_footer_and_what_a_filter_drops() {
    for options in [&["--force", "Bergen"][..], &["--force", "Bergen", "--drop", "footer"]] {
        let shop = Shop::with(options);
        assert_eq!(shop.footer("Made in Lima")["level"], "none");
        let run = shop.footer("Made in Bergen");
        assert_eq!(
            (&run["level"], &run["sources"][0]["outcome"]),
            (&json!("major"), &json!("changed"))
        );
        assert_eq!(shop.home.json("recalibrate w")["runs"][0]["brief"], Value::Null);
    }
}

#[test]
fn what_is_muted_known_or_only_markup_has_its_reason() {
    let home = Home::watching(&[
        ("a.md", "Lunch is at 12. See [the map](v1)."),
        ("b.md", "Harbor keeps logs for 30 days."),
    ]);
    home.ok("watch edit w --mute lunch");
    let run = home
        .edit("a.md", "Lunch is at 13.\n\nSee [the map](v2).\n\nHarbor keeps logs for 30 days.");
    assert_eq!(run["level"], "none");
    assert_eq!(
        pluck(set_aside(&run), "/reason"),
        [
            "It mentions a keyword that you muted.",
            "The ledger has this from another place.",
            "It is in the markup, as a link's target or a comment is."
        ]
    );
}

#[test]
fn an_entry_that_rolls_out_of_a_feed_is_set_aside_once() {
    let (home, site) = (Home::new(), Site::new());
    home.ok(&format!("watch add w {}", site.url("/s")));
    let serve = |titles: [&str; 2]| {
        let items = titles.map(|it| format!("<item><guid>{it}</guid><title>{it}</title></item>"));
        site.put("/s", format!("<rss><channel>{}</channel></rss>", items.concat()));
        home.run()
    };
    serve(["Tea", "Milk"]);
    assert_eq!(pluck(set_aside(&serve(["Rum", "Tea"])), "/was"), ["Milk"]);
    assert_eq!(pluck(set_aside(&serve(["Gin", "Rum"])), "/was"), ["Tea"]);
}

#[test]
fn beyond_the_bound_differences_are_counted() {
    let shop = Shop::with(&[]);
    let lines = String::from_iter((0..250).map(|n| format!("</p><p>Partner {n}")));
    let run = shop.footer(&format!("Made in Oslo{lines}"));
    assert_eq!(
        (pluck(set_aside(&run), "/now").len(), &run["sources"][0]["set_aside_count"]),
        (200, &json!(250))
    );
    let list = &shop.home.json("why --watch w --limit 3")["set_aside"];
    assert_eq!(pluck(&list["groups"][0]["differences"], "/now").len(), 3);
    assert_eq!((&list["groups"][0]["count"], &list["unlisted"]), (&json!(200), &json!(50)));
}

#[test]
fn claims_that_an_earlier_version_filed_otherwise_keep_their_ids_and_make_no_entry() {
    let note = |size| format!("Fernmail offers:\n\n- {size} GB per mailbox\n- Support by phone");
    let home = Home::watching(&[("a.md", &note(20))]);
    let earlier = "UPDATE watch SET statements_version = 1;
        UPDATE evidence SET key = key / 2, gist = gist / 2, context = '';
        DELETE FROM claim WHERE id = 3; DELETE FROM evidence WHERE claim_id = 3";
    home.database().execute_batch(earlier).unwrap();

    assert_eq!(home.run()["brief"], Value::Null);
    assert_eq!(home.json("recalibrate w")["runs"][0]["brief"], Value::Null);
    assert_eq!(home.edit("a.md", note(5))["brief"]["corrected"][0]["was"]["claim"], 2);
    assert_eq!(home.ledger().iter().filter(|it| it.starts_with("holds")).count(), 3);
}
