//! Announcements that matter wherever on a page they stand.

use super::{LEXICON, Region};

/// Whether a line tells of a shutdown, an outage, or new prices or terms.
pub fn is_notice(region: Region, text: &str) -> bool {
    let (notices, said) = (&LEXICON.notices, text.to_lowercase());
    // Menus have "Deprecations", and sidebars have headlines about other people's shutdowns.
    let is_addressed = || notices.sentence.is_match(&said) || notices.own_affair.is_match(&said);
    // Offers and cookies have their dates too.
    let is_dated = || {
        !matches!(region, Region::Advertisement | Region::Consent)
            && notices.future.is_match(&said)
            && notices.date.is_match(&said)
    };
    // A teaser or a comment may well say that something no longer works, or that prices rise.
    let is_hinted = || {
        notices.hints.is_match(&said)
            && (region != Region::Sidebar
                || notices.own_affair.is_match(&said)
                || said.contains(char::is_numeric))
    };
    let is_event = || notices.events.is_match(&said) || is_hinted() || is_dated();
    match region {
        Region::Ignored
        | Region::Struck
        | Region::Quoted
        | Region::Clock
        | Region::Counter
        | Region::Markup => false,
        _ => {
            notices.standing.is_match(&said)
                || (is_addressed() && is_event() && !notices.routine.is_match(&said))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_notice_is_told_from_a_menu_a_headline_and_an_offer() {
        for (region, text, expected) in [
            (Region::Navigation, "We are winding Harbor down", true),
            (Region::Footer, "Harbor closes for good on 3 May.", true),
            (Region::Hidden, "Harbor will no longer take uploads after 2031-05-03.", true),
            (Region::Advertisement, "Our prices go up in May.", true),
            (Region::Navigation, "Harbor is shutting down on 3 May", true),
            (Region::Sidebar, "We have updated our terms of service.", true),
            (Region::Navigation, "港湾云将于5月3日停止运营", true),
            (Region::Footer, "部分用户无法登录，我们正在排查故障。", true),
            (Region::Navigation, "Deprecations", false),
            (Region::Sidebar, "Quay shuts down its maps", false),
            (Region::Advertisement, "Our sale will end on 3 May.", false),
            (
                Region::Consent,
                "We share data with 14 partners. You can stop that at any time.",
                false,
            ),
            (Region::Footer, "© 2031 Harbor. All rights reserved. Prices include VAT.", false),
            (Region::Sidebar, "My old pump no longer works.", false),
            (Region::Hidden, "Some features are unavailable without JavaScript.", false),
            (Region::Ignored, "We are shutting down.", false),
        ] {
            assert_eq!(is_notice(region, text), expected, "{text}");
        }
    }
}
