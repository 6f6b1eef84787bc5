//! Recalibration.

use serde_json::json;

use crate::support::{Home, pluck};

#[test]
fn a_recalibration_tells_only_the_differences() {
    let home = Home::watching(&[(
        "a.md",
        "Backups are kept for 30 days. Tea is at five. The gate is blue.",
    )]);
    let recalibrate = || home.json("recalibrate w")["runs"][0].take();
    assert_eq!((&recalibrate()["recalibrated"], home.entries("all").len()), (&json!(true), 1));

    // One claim has lost its footing, and one was cut from the same words in another way.
    let drift = "UPDATE evidence SET key = 1, text = 'Tea is at nine.', quote = 'Tea is at nine.' WHERE text LIKE 'Tea%';
                 UPDATE evidence SET key = 2 WHERE text LIKE 'The gate%'";
    rusqlite::Connection::open(home.path("data/tidings.db")).unwrap().execute_batch(drift).unwrap();

    let brief = &recalibrate()["brief"];
    assert_eq!(pluck(&brief["new"], "/quote"), ["Tea is at five."]);
    assert_eq!(pluck(&brief["withdrawn"], "/quote"), ["Tea is at nine."]);
    assert_eq!(home.ledger().iter().filter(|claim| claim.starts_with("holds")).count(), 3);
    assert!(recalibrate()["brief"].is_null());
}
