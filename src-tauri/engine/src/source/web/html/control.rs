//! Buttons, lists of choices and fields. Most say what can be had; some only work the page.

use dom_query::NodeRef;

use super::element::{Names, attribute, is, short_text};
use super::has_price;
use crate::text::LEXICON;

/// What follows the words of a control that cannot be used.
pub const DISABLED: &str = " (disabled)";

/// Words of a list's name that show it to arrange the page, or to fill in a form.
const SETTINGS: &str = "sort sorting order orderby lang language locale currency theme country \
    timezone perpage pagesize limit qty quantity archive";

/// A list with more choices than this is a directory, unless it has prices.
const CHOICES_LIMIT: usize = 100;

/// Whether it is a control that says nothing of the page's subject.
pub fn works_the_page(node: NodeRef) -> bool {
    if is!(node, "button, [role=button], input:is([type=submit i], [type=button i])") {
        let label = value(node).or_else(|| short_text(node, 80));
        let is_switch = is!(node, "[role=tab], [aria-haspopup]:not([aria-haspopup=dialog])");
        return label.is_some_and(|label| {
            !label.contains(char::is_alphanumeric)
                || LEXICON.pages.controls.is_match(&label)
                || (is_switch && !label.contains(char::is_numeric))
        });
    }
    if node.has_name("select") {
        let is_setting = Names::of(node, &["name", "id", "class", "aria-label"]).have(SETTINGS)
            || node
                .descendants_it()
                .filter(|it| it.has_name("option"))
                .nth(CHOICES_LIMIT)
                .is_some();
        return is_setting && !has_price(&node.text());
    }
    is!(node, "textarea, datalist, input:not([type=radio i], [type=checkbox i], [readonly])")
}

/// The words that a control shows without having them as its text.
pub fn value(node: NodeRef) -> Option<String> {
    if is!(node, "optgroup, option:empty") {
        return attribute(node, "label");
    }
    if is!(node, "input[type=checkbox i]:is(td *, [disabled]):not(label *, [id], [name])") {
        return Some(if node.has_attr("checked") { "☑" } else { "☐" }.into());
    }
    let shows = is!(
        node,
        "input:not([type=hidden i], [type=password i], [type=radio i], [type=checkbox i])"
    );
    attribute(node, "value").filter(|_| shows)
}

/// A choice that has a label leaves it to that to say so.
pub fn is_disabled(node: NodeRef) -> bool {
    is!(
        node,
        "[aria-disabled=true]:not(input), \
         :is(button, option, optgroup, a, input:is([type=submit i], [type=button i]), \
             input:is([type=radio i], [type=checkbox i])[name]:not(label *, [id])):is([disabled], .disabled), \
         :is(fieldset[disabled], select[disabled]) :is(button, option, input[type=submit i])"
    )
}
