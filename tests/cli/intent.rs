//! What the intent decides. `tests/cases/intents.json` has the rules' side of that.

use crate::support::Home;

const TERMS: &str = "# Tarn\n\n## Support\n\nWe answer mail within 3 days.\n\n## Parking\n\nA parking space costs $4 a day.\n\n## Canteen\n\nLunch costs $9.\n";

#[test]
fn a_finding_says_what_its_level_rests_on() {
    let home = Home::watching(&[("a.md", TERMS)]);
    home.ok("watch edit w --intent What_does_parking_cost?");
    let run = home.edit("a.md", TERMS.replace("$4", "$6").replace("$9", "$11"));
    let grounds = |at: usize| {
        let finding = &run["brief"]["corrected"][at];
        ["/level", "/weight", "/relevance/code", "/reason/code"]
            .map(|it| finding.pointer(it).unwrap().as_str().unwrap())
    };
    assert_eq!(grounds(0), ["major", "heavy", "matches", "value-corrected"]);
    assert_eq!(grounds(1), ["minor", "heavy", "beside", "beside"]);
}

#[cfg(unix)]
#[test]
fn the_on_device_analyst_understands_an_intent_in_a_language_without_a_lexicon() {
    let home = Home::watching(&[("a.md", TERMS)]);
    home.share_model();
    home.ok("model install");
    home.ok("watch edit w --intent Combien_coûte_le_stationnement_de_ma_voiture_?");
    assert_eq!(home.edit("a.md", TERMS.replace("3 days", "5 days"))["level"], "minor");
    let run = home.edit("a.md", TERMS.replace("3 days", "5 days").replace("$4", "$6"));
    assert_eq!(run["level"], "major");
    assert_eq!(run["brief"]["corrected"][0]["relevance"]["code"], "near");
}
