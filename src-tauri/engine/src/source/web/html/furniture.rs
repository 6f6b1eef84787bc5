//! What stands around a page's content, as its markup and its names show.

use dom_query::NodeRef;

use super::element::{Names, attribute, is, short_text};
use super::has_price;
use super::weight::Weight;
use crate::text::{LEXICON, Region, clip};

/// A region, and the plain word for a place in it.
pub type Landmark = (Region, &'static str);

pub const NAVIGATION: Landmark = (Region::Navigation, "navigation");
const HEADER: Landmark = (Region::Navigation, "header");
const FOOTER: Landmark = (Region::Footer, "footer");
const SIDEBAR: Landmark = (Region::Sidebar, "sidebar");
const DIALOG: Landmark = (Region::Sidebar, "dialog");
const CONSENT: Landmark = (Region::Consent, "cookie notice");
const ADVERTISEMENT: Landmark = (Region::Advertisement, "advertisement");
const RELATED: Landmark = (Region::Sidebar, "related links");

/// Words of a class or id that mark furniture.
const SURE: [(&str, Landmark); 8] = [
    ("gdpr onetrust cookiebot", CONSENT),
    ("footer", FOOTER),
    ("topbar masthead", HEADER),
    (
        "nav navbar navigation subnav topnav breadcrumb breadcrumbs toc pagination pager skip \
         editsection navbox",
        NAVIGATION,
    ),
    ("sidebar", SIDEBAR),
    ("modal popup", DIALOG),
    ("comments disqus", (Region::Sidebar, "comments")),
    ("banner", (Region::Sidebar, "banner")),
];

/// Words that also occur on plans ("most-popular") and on the clauses of a policy ("cookies").
const LIKELY: [(&str, Landmark); 6] = [
    ("cookie cookies consent", CONSENT),
    (ADVERTISING, ADVERTISEMENT),
    ("related recommended recommendations popular trending", RELATED),
    ("share sharing social newsletter subscribe feedback", SIDEBAR),
    ("menu", NAVIGATION),
    ("announcement", (Region::Sidebar, "banner")),
];

pub const ADVERTISING: &str = "ad ads advert advertisement sponsor sponsored promo";

/// Words that outweigh [`SURE`] ones, as in "card-footer" and "status-banner".
const CONTENT: &str = "card plan pricing price status alert";

/// Words for a box in which a site tells its visitors something.
const NOTICES: &str = "alert notice announcement announce announcements warning notification \
    status outage incident maintenance deprecated deprecation emergency";

/// The most characters of such a box.
const NOTICE_LIMIT: usize = 800;

/// The most characters of an advertisement, or of what goes with one link to another page.
const TEASER_LIMIT: usize = 160;

/// A sentence with fewer bytes than this is a slogan.
const SLOGAN_LIMIT: usize = 20;

/// The longest label or heading that is part of a place, in bytes.
const LABEL_LIMIT: usize = 48;

/// What the element is by the page's own markup.
pub fn by_markup(node: NodeRef) -> Option<Landmark> {
    let landmark = match () {
        () if is!(node, "footer, [role=contentinfo]") => FOOTER,
        () if is!(node, "dialog, [role=dialog], [role=alertdialog], [role=tooltip]") => DIALOG,
        () if is!(
            node,
            "nav, search, menu, [role=navigation], [role=search], [role=menu], [role=menubar], \
             [role=toolbar]"
        ) =>
        {
            NAVIGATION
        }
        () if is!(
            node,
            "header:not(main *, article *, section *, [role=main] *), #header, #site-header, \
             .site-header, [role=banner]"
        ) =>
        {
            HEADER
        }
        () if is!(
            node,
            "aside:not([role=note], .note, .warning, .callout, .admonition), [role=complementary]"
        ) =>
        {
            SIDEBAR
        }
        () if is!(node, "ins.adsbygoogle, a[rel~=sponsored]:has(img)") => ADVERTISEMENT,
        () => return None,
    };
    let named = among(&LIKELY[..3], &Names::of(node, &["class", "id"]));
    Some(named.unwrap_or(landmark))
}

/// What the element is by its class or id.
pub fn by_name(node: NodeRef, weight: Weight) -> Option<Landmark> {
    let (class, id) = (Names::of(node, &["class"]), Names::of(node, &["id"]));
    let (likely, likely_id) = (among(&LIKELY, &class), among(&LIKELY, &id));
    let is_content = class.have(CONTENT) || is!(node, "[role=alert], [role=status]");
    if (is_content && likely.is_none())
        || is!(node, "h1, h2, h3, h4, h5, h6, tr, th, thead, code *, pre *")
    {
        return None;
    }
    let is_priced = || weight.has_table || has_price(&node.text());
    let asks = || node.descendants_it().any(|it| is!(it, "button, input"));
    let sure = among(&SURE, &class).or(among(&SURE, &id).filter(|_| id.count() <= 3));
    match sure {
        Some(sure) => likely.or(Some(sure)),
        None => likely
            .or(likely_id.filter(|_| weight.linked * 2 > weight.characters || asks()))
            .filter(|_| !is_priced()),
    }
}

/// What a box is by the label that it opens with, as "Sponsored" or "You may also like".
pub fn by_label(node: NodeRef, weight: Weight) -> Option<Landmark> {
    let is_small = weight.characters <= TEASER_LIMIT;
    let is_links = weight.prose() <= weight.links * TEASER_LIMIT;
    if !(is_small || is_links) || !is!(node, "div, section") {
        return None;
    }
    let label = short_text(node.first_element_child()?, LABEL_LIMIT)?;
    match () {
        () if is_small && LEXICON.pages.sponsored.is_match(&label) => Some(ADVERTISEMENT),
        () if is_links && LEXICON.pages.related.is_match(&label) => Some(RELATED),
        () => None,
    }
}

fn among(table: &[(&str, Landmark)], names: &Names) -> Option<Landmark> {
    table.iter().find(|(words, _)| names.have(words)).map(|&(_, landmark)| landmark)
}

/// Whether the element is a box in which the site tells its visitors something. One that is not
/// named so has to be `prominent`, and to have a sentence or a table.
pub fn is_notice_box(node: NodeRef, weight: Weight, prominent: bool) -> bool {
    if !(1..=NOTICE_LIMIT).contains(&weight.characters) {
        return false;
    }
    let names = Names::of(node, &["class", "id", "aria-label"]);
    let is_named = names.have(NOTICES) || is!(node, "[role=alert], [role=status], marquee");
    let stands_out =
        prominent || names.have("banner topbar") || is!(node, "aside, [role=complementary]");
    if !is_named && (!stands_out || names.have("sidebar")) {
        return false;
    }
    let is_other = |it: NodeRef| {
        let names = Names::of(it, &["class", "id"]);
        among(&LIKELY[..5], &names).or(among(&SURE[..2], &names)).is_some()
            || is!(
                it,
                "nav, footer, dialog, [role=dialog], blockquote, textarea, input:not([type=hidden])"
            )
    };
    let text = short_text(node, NOTICE_LIMIT * 4).unwrap_or_default();
    let has_sentence =
        text.contains(['。', '！']) || text.contains(". ") || text.ends_with(['.', '!']);
    let states = weight.has_table || (has_sentence && text.len() >= SLOGAN_LIMIT);
    let is_prose = weight.linked * 2 < weight.characters;
    (if is_named { is_prose || weight.links == 1 } else { is_prose && states })
        && !LEXICON.pages.asides.is_match(&text)
        && ![node].into_iter().chain(node.descendants_it()).any(is_other)
}

/// The landmark's word, with the label or the opening heading that tells it from others.
pub fn place(node: NodeRef, word: &str) -> String {
    let heading = || {
        let mut nodes = node.descendants_it().take(12);
        let first = nodes.find(|it| it.is_nonempty_text() || is!(it, "h2, h3, h4, h5, h6"))?;
        short_text(first, LABEL_LIMIT)
    };
    let is_lasting = |label: &String| {
        (1..=LABEL_LIMIT).contains(&label.len())
            && !label.contains(char::is_numeric)
            && !label.eq_ignore_ascii_case(word)
    };
    match attribute(node, "aria-label").or_else(heading).filter(is_lasting) {
        Some(label) => format!("{word} “{}”", clip(&label, LABEL_LIMIT)),
        None => word.to_owned(),
    }
}
