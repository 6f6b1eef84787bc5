//! The user's word on a place beats every filter.

use serde_json::json;

use super::{Shop, set_aside};
use crate::support::{Home, NONE, pluck};

#[test]
fn a_place_that_matters_is_content_until_that_is_taken_back() {
    let shop = Shop::with(&[]);
    let run = shop.footer("Made in Bergen");
    let place = shop.home.json(&format!("place matters {}", set_aside(&run)[0]["id"]));

    let run = shop.footer("Made in Lima");
    assert_eq!(pluck(&run["brief"]["corrected"], "/was/statement"), ["Made in Bergen"]);
    assert_eq!((&run["sources"][0]["outcome"], set_aside(&run)), (&json!("changed"), &json!([])));

    shop.home.ok(&format!("place clear {}", place["id"]));
    assert_eq!(pluck(set_aside(&shop.footer("Made in Quito")), "/now"), ["Made in Quito"]);
    assert!(shop.home.ledger().iter().all(|it| !it.starts_with("holds: footer")));
    assert!(shop.home.fails(&format!("place clear {}", place["id"]), 1).contains("no place"));
    assert!(shop.home.fails("place matters 99", 1).contains("no difference 99"));
}

#[test]
fn a_value_that_is_set_aside_takes_no_neighbour_along_and_the_ledger_follows_it() {
    let note = |interns, seat| {
        format!("# Plans\n\n## Team\n\nWe have {interns} interns. A seat costs ${seat}.")
    };
    let home = Home::watching(&[("a.md", &note(5, 20))]);
    let claim = &home.edit("a.md", note(6, 20))["brief"]["corrected"][0]["claim"];
    home.ok(&format!("place set-aside {claim}"));

    let run = home.edit("a.md", note(7, 35));
    assert_eq!(pluck(&run["brief"]["corrected"], "/statement"), ["A seat costs $35."]);
    assert_eq!(pluck(set_aside(&run), "/reason"), ["You said that this place does not matter."]);
    assert!(home.ledger().contains(&"holds: Plans › Team › We have 7 interns.".into()));

    home.ok(&format!("place matters {}", set_aside(&run)[0]["id"]));
    assert_eq!(
        pluck(&home.edit("a.md", note(8, 35))["brief"]["corrected"], "/statement"),
        ["We have 8 interns."]
    );
}

#[test]
fn a_section_that_is_set_aside_still_gives_its_notices() {
    let note = |motto| format!("# Harbor\n\nA seat costs $20.\n\n## Motto\n\n{motto}");
    let home = Home::watching(&[("a.md", &note("Haste makes waste."))]);
    let claim = &home.edit("a.md", note("Fortune favours the bold."))["brief"]["new"][0]["claim"];
    home.ok(&format!("place set-aside {claim}"));

    assert_eq!(home.edit("a.md", note("Still waters run deep."))["level"], "none");
    let run = home.edit("a.md", note("We are shutting down in May."));
    assert_eq!(pluck(&run["brief"]["new"], "/statement"), ["We are shutting down in May."]);
    assert_eq!(pluck(&run["brief"]["withdrawn"], "/statement"), NONE);
}

#[test]
fn a_counter_that_matters_is_told() {
    let shop = Shop::with(&[]);
    let serve =
        |views| shop.serve(&format!("A seat costs $20.</p><p>Posted by Ann · {views} views"), "");
    serve(1204);
    shop.home.ok(&format!("place matters {}", set_aside(&serve(1377))[0]["id"]));
    assert!(pluck(&serve(1391)["brief"]["corrected"], "/statement")[0].contains("1391"));
}
