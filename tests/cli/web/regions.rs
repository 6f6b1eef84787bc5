//! A page is narrowed by choosing among its regions.

use super::{Watching, page};
use crate::documents::findings;
use crate::support::{NONE, pluck};

fn flat(news: &str, price: u32) -> String {
    page(&format!(
        "<h1>Harbor</h1><p>We build boats.</p>{news}<h2>Prices</h2><p>A seat costs ${price}.</p><p>Tax is extra.</p>\
         <h2>Jobs</h2><p>We have {price} openings.</p>"
    ))
}

fn nested(news: &str, price: u32) -> String {
    let card = |title: &str, text: &str| {
        format!("<div class='css-{price}a7x9'><div><h2>{title}</h2></div><p>{text}</p></div>")
    };
    let (prices, jobs) = (
        card("Prices", &format!("A seat costs ${price}. Tax is extra.")),
        card("Jobs", &format!("We have {price} openings.")),
    );
    page(&format!(
        "<div><h1>Harbor</h1><p>We build boats.</p><div>{news}</div>{prices}{jobs}</div>"
    ))
}

#[test]
fn a_region_is_still_found_after_the_page_around_it_has_changed() {
    for shape in [flat, nested] {
        let it = Watching::new(shape("", 20));
        let (url, preview) = (it.site.url("/s"), |more: &str| {
            it.home.json(&format!("preview {}{more}", it.site.url("/s")))
        });
        let regions = preview("")["regions"].take();
        assert_eq!(pluck(&regions, "/label"), ["navigation", "Harbor", "Prices", "Jobs", "footer"]);
        assert_eq!(regions[2]["text"], "A seat costs $20. Tax is extra.");
        assert!(
            it.home.fails(&format!("source edit w {url} --region 9"), 2).contains("no region 9")
        );
        let narrowed = preview(" --region 3,5")["regions"].take();
        let kept = narrowed.as_array().unwrap().iter().map(|it| it["is_kept"] == true);
        assert_eq!(Vec::from_iter(kept), [false, false, true, false, true]);

        it.home.ok(&format!("source edit w {url} --region 3"));
        assert_eq!(findings(&it.home.run()), NONE);
        let run = it.serve(shape("<h2>News</h2><p>A yard opens.</p>", 35));
        assert_eq!(findings(&run), ["corrected: Prices › A seat costs $35."]);
    }
}
