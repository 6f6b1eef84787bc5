use serde_json::json;

use super::{Watching, page};
use crate::support::site::{Reply, Site};
use crate::support::{Home, NONE, pluck};

const PRICES: &str = "<h1>Plans</h1><table><tr><th>Plan<th>Price<th>SSO<tr><td>Pro<td>$20<td>\
    <img alt=No><tr><td>Team<td>$50<td><img alt=Yes></table><ul><li>Backups run nightly.</ul>";

fn terms(clauses: usize) -> String {
    page(&String::from_iter(
        (0..clauses).map(|n| format!("<p>Clause {n} binds each party to duty number {n}.</p>")),
    ))
}

#[test]
fn the_main_content_is_read_and_the_furniture_is_not() {
    let dressed = |noise: &str, content: &str| {
        format!(
            "<html><head><script>var t='{noise}'</script></head><body><header>Sale {noise}</header>\
             <div class='cookieBanner'>Cookies {noise}</div><ul><li><a href=/a>Home</a><li><a href=/b>Docs</a>\
             <li><a href=/c>{noise}</a></ul><div class='layout with-sidebar'>{content}<p hidden>{noise}</p>\
             <div class='plan most-popular'><h2>Solo</h2><p><s>$9</s> <span>$</span><span>7</span></p></div>\
             <section id=cookies><h2>Cookies</h2><p>We set a *single* [cookie] &lt;b&gt;.</p></section>\
             <p>Updated {} minutes ago</p><div id=sidebar>Ad {noise}</div></div><footer>{noise}</footer></body></html>",
            noise.len()
        )
    };
    let it = Watching::new(dressed("one", PRICES));
    assert_eq!(
        it.home.ledger(),
        [
            "holds: Plans › Pro › Price: $20",
            "holds: Plans › Pro › SSO: No",
            "holds: Plans › Team › Price: $50",
            "holds: Plans › Team › SSO: Yes",
            "holds: Plans › Backups run nightly.",
            "holds: Plans › Solo › $7",
            "holds: Plans › Cookies › We set a *single* [cookie] <b>.",
            "holds: Plans › Cookies › Updated …",
        ]
    );
    assert_eq!(it.home.json("ledger w")["claims"][6]["quote"], "We set a *single* [cookie] <b>.");
    it.is_unchanged_by(dressed("three", &PRICES.replace("<td>", "\n<td class=x>")));

    let run = it.serve(dressed("one", &PRICES.replace("$20", "$35")));
    assert_eq!(run["sources"][0]["changed"], json!([it.site.url("/s")]));
    assert_eq!(pluck(&run["brief"]["corrected"], "/was/text"), ["Plans › Pro › Price: $20"]);
    assert_eq!(run["delivery"], "notify");
}

#[test]
fn walls_portals_and_stumps_are_unseen_and_never_stored() {
    let whole = terms(20);
    let it = Watching::new(&whole);
    let before = it.home.ledger();
    for (body, cause) in [
        ("<html><title>Just a moment...</title><p>Checking your browser.</html>", "bot wall"),
        ("<html><body><p>请完成安全验证后继续访问</body></html>", "bot wall"),
        (
            "<html><h1>Welcome back</h1><form><input name=u><input type=password></form></html>",
            "login page",
        ),
        ("<html><h1>Station Wi-Fi</h1><p>Accept the terms to go on.</p></html>", "Wi-Fi portal"),
        ("<html><title>503 Service Unavailable</title><p>Sorry.</html>", "error or maintenance"),
        (
            "<html><body><div id=root></div><script src=a.js></script></body></html>",
            "needs JavaScript",
        ),
        ("<html><body> </body></html>", "blank"),
        (" \r\n", "blank"),
        (&whole[..whole.len() - 130], "cut off"),
        (&whole[..whole.rfind("<p>").unwrap()], "cut off"),
        (&page("<p>Something unforeseen.</p>"), "shrunk"),
    ] {
        let error = it.refuses(Reply::ok(body));
        assert!(error.contains(cause), "{body}: {error}");
    }
    assert!(
        it.refuses(Reply::ok(&whole[..200]).with("content-length", "9999")).contains("cut off")
    );
    assert_eq!((it.home.ledger(), it.home.entries("alert").len()), (before, 1));
    it.is_unchanged_by(&whole);
}

#[test]
fn a_long_page_about_walls_is_not_one() {
    let help = "<h1>Access denied</h1><p>Please verify you are human, then log in to continue.</p><input type=password>";
    let it = Watching::new(terms(60).replace("<main>", &format!("<main>{help}")));
    assert_eq!(it.home.ledger().len(), 61);
}

#[test]
fn a_page_that_really_shrank_can_be_accepted_but_a_wall_cannot() {
    let it = Watching::new(terms(20));
    it.refuses(Reply::ok("<html><p>Are you a robot?</html>"));
    it.home.json_with_status("watch accept w", 3);

    assert!(it.refuses(Reply::ok(terms(2))).contains("tidings watch accept"));
    let run = &it.home.json("watch accept w")["runs"][0];
    assert_eq!(run["brief"]["withdrawn"].as_array().unwrap().len(), 18);
    it.is_unchanged_by(terms(2));
}

#[test]
fn selectors_keep_drop_and_split_and_one_that_stops_matching_is_unseen() {
    let job = |id, title, pay| {
        format!(
            "<div class=job><h3><a href='/j/{id}?utm_source=x'>{title}</a></h3><p>Pay: ${pay}</p><i class=views>{pay}9</i><p>Ref {id}{pay}</p></div>"
        )
    };
    let board =
        |jobs: &[String]| page(&format!("<p>Intro</p><div id=jobs>{}</div>", jobs.concat()));
    let options =
        ["--keep", "#jobs", "--split", ".job", "--drop", ".views", "--ignore", "Ref [0-9]+"];
    let it = Watching::with(&options, Reply::ok(board(&[job(1, "Pilot", 70), job(2, "Cook", 70)])));

    let run = it.serve(board(&[job(3, "Diver", 50), job(1, "Pilot", 80)]));
    let keys = ["new", "changed", "gone"].map(|list| run["sources"][0][list][0].as_str().unwrap());
    assert_eq!(keys, ["/j/3", "/j/1", "/j/2"].map(|path| it.site.url(path)));
    assert_eq!(pluck(&run["brief"]["corrected"], "/text"), ["Pilot › Pay: $80"]);
    assert!(
        it.last_entry().contains("Cook is no longer listed")
            && it.last_entry().contains("Diver — Pay: $50")
    );

    assert!(
        it.refuses(Reply::ok(page("<p>A new design.</p>"))).contains("“#jobs” matches no text")
    );
    assert!(
        it.home
            .fails(&format!("preview {} --keep p[", it.site.url("/s")), 2)
            .contains("CSS selector")
    );
}

#[test]
fn new_filters_are_no_news_and_hide_none() {
    let body = |price| {
        page(&format!("<p id=a>A seat costs ${price}.</p><p id=b>Visitors today: 512.</p>"))
    };
    let it = Watching::new(body(20));
    it.home.ok(&format!("source edit w {} --drop #b", it.site.url("/s")));
    let run = it.serve(body(35));
    assert_eq!(pluck(&run["brief"]["corrected"], "/quote"), ["A seat costs $35."]);
    assert_eq!(pluck(&run["brief"]["withdrawn"], "/quote"), NONE);
}

#[test]
fn a_new_version_of_the_reader_is_no_news_and_hides_none() {
    let it = Watching::new(page("<p>A seat costs $20.</p><p>Backups run nightly.</p>"));
    // As if an earlier version had read the same body into other text.
    let db = rusqlite::Connection::open(it.home.path("data/tidings.db")).unwrap();
    db.execute_batch(
        "UPDATE body SET bytes = CAST(replace(CAST(bytes AS TEXT), 'Backups run nightly', 'Support is by mail') AS BLOB);
         UPDATE source SET memo = json_set(memo, '$.reader_version', 0)",
    )
    .unwrap();
    let brief = &it.serve(page("<p>A seat costs $35.</p><p>Support is by mail.</p>"))["brief"];
    assert_eq!(pluck(&brief["corrected"], "/quote"), ["A seat costs $35."]);
    assert_eq!((&brief["new"], &brief["withdrawn"]), (&json!([]), &json!([])));
}

#[test]
fn a_page_that_alternates_is_told_once_each_way_and_the_ledger_stays_current() {
    let body = |price| page(&format!("<p>A seat costs ${price}.</p>"));
    let it = Watching::new(body(20));
    let deliveries = [35, 20, 35, 20, 35].map(|price| it.serve(body(price))["delivery"].take());
    assert_eq!(deliveries, ["notify", "notify", "silent", "silent", "silent"]);
    let holding =
        Vec::from_iter(it.home.ledger().into_iter().filter(|claim| claim.starts_with("holds")));
    assert_eq!(holding, ["holds: A seat costs $35."]);
    assert!(it.home.ok("digest").contains("Flipped 3 times more. Last: A seat costs $20 → $35."));
    assert!(it.serve(body(50))["entry"].is_number());
}

#[test]
fn a_preview_offers_the_feed_and_saves_nothing() {
    let (home, site) = (Home::new(), Site::new());
    site.put(
        "/",
        page(PRICES).replace(
            "</head>",
            "<link rel=Alternate type='application/rss+xml' href=feed.xml></head>",
        ),
    );
    let preview = home.json(&format!("preview {}", site.url("/")));
    assert_eq!(
        (&preview["kind"], &preview["feeds"]),
        (&json!("page"), &json!([site.url("/feed.xml")]))
    );
    assert!(preview["items"][0]["text"].as_str().unwrap().contains("Pro\t$20"));
    assert_eq!(home.json("watch list")["watches"], json!([]));
    assert!(home.fails(&format!("preview {}", site.url("/nothing")), 3).contains("404"));
}

// Wine has no browser.
#[cfg(unix)]
#[test]
fn a_page_that_needs_javascript_says_so_and_can_be_rendered() {
    let (home, site) = (Home::new(), Site::new());
    site.put("/price", "20");
    let script =
        "fetch('/price').then(it => it.text()).then(it => app.innerText = `A seat costs $${it}.`)";
    let shell = format!("<html><body><div id=app></div><script>{script}</script></body></html>");
    site.reply("/", Reply::ok(shell).with("content-type", "text/html").with("etag", "\"same\""));
    home.ok(&format!("watch add w {}", site.url("/")));
    assert!(home.json_with_status("run", 3).to_string().contains("--render"));

    home.ok(&format!("source edit w {} --render", site.url("/")));
    assert_eq!(home.run()["sources"][0]["outcome"], "baseline");
    site.put("/price", "35");
    assert_eq!(pluck(&home.run()["brief"]["corrected"], "/quote"), ["A seat costs $35."]);

    home.ok("config set pages.browser /no/such/browser");
    assert!(home.json_with_status("run", 3).to_string().contains("cannot render"));
}

#[test]
fn a_change_is_found_wherever_a_design_puts_it() {
    let rows = |a, b| {
        format!("<div><div>API</div><div>{a}</div></div><div><div>Web</div><div>{b}</div></div>")
    };
    let cases = [
        ("<div class=card><b>Pro</b><div class=card-footer>$10</div></div>", "$10", "$12"),
        ("<section><h2>Pro</h2><footer>$10</footer></section>", "$10", "$12"),
        (
            "<table><tr><th>Has<th>Pro<tr><td>SSO<td><svg class='icon icon-check'/></table>",
            "check",
            "x",
        ),
        ("<p>API <span title=Operational></span></p>", "Operational", "Outage"),
        ("<div class=status-banner>All is well</div>", "All is well", "Major outage"),
        ("<select><option>Ten seats $10</select>", "$10", "$12"),
        ("<button>Add to cart</button>", "Add to cart", "Sold out"),
        ("</main><section><p>Pro costs $10.</p></section>", "$10", "$12"),
        (&rows("Down", "Fine"), &rows("Down", "Fine"), &rows("Fine", "Down")),
    ];
    for (html, was, now) in cases {
        let body = |html: &str| terms(6).replace("</main>", &format!("{html}</main>"));
        assert!(
            Watching::new(body(html)).serve(body(&html.replace(was, now)))["entry"].is_number(),
            "{html}"
        );
    }
}

#[test]
fn ages_clocks_and_counters_are_no_news() {
    let body = |age, n| {
        page(&format!(
            "<p>Pilot wanted</p><p>Posted {age}</p><p>Last checked: 10:00:0{n}</p><p>Views: {n}</p><p>阅读量：{n}</p>"
        ))
    };
    let it = Watching::new(body("today", 1));
    it.is_unchanged_by(body("30+ days ago", 2));
}
