//! What a file in `languages/` holds.

use std::collections::HashMap;

use icu_locale_core::Locale;
use icu_plurals::{PluralCategory, PluralRules};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Language;

/// One language's words.
#[derive(Debug, Deserialize, Serialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Catalogue {
    /// In the language itself, for the settings.
    pub name: String,
    /// For a language model, which is told to write in it.
    pub english_name: String,
    /// Decides the plural rules, and how the window writes numbers and dates.
    pub locale: String,
    /// Whether numbers and dates follow the system's region instead, if it has this language.
    #[serde(default)]
    pub follows_region: bool,
    /// By English noun, then by CLDR plural category: "note", "other", "{} notes".
    pub counts: HashMap<String, HashMap<String, String>>,
    /// By English text.
    pub texts: HashMap<String, String>,
}

impl Catalogue {
    /// Catalogues are compiled in and a test reads them all, so a bad one is a bug.
    pub(super) fn parse(tag: &str, json: &str) -> Self {
        serde_json::from_str(json).unwrap_or_else(|cause| panic!("languages/{tag}.json: {cause}"))
    }

    pub(super) fn text<'a>(&'a self, english: &'a str) -> &'a str {
        self.texts.get(english).map_or(english, String::as_str)
    }

    pub(super) fn count(&self, n: usize, noun: &str) -> String {
        match self.form(n, noun).or_else(|| Language::ENGLISH.catalogue().form(n, noun)) {
            Some(form) => form.replace("{}", &n.to_string()),
            None => format!("{n} {noun}"),
        }
    }

    fn form(&self, n: usize, noun: &str) -> Option<&String> {
        let category = plural_rules(&self.locale)?.category_for(n);
        self.counts.get(noun)?.get(name_of(category))
    }
}

/// The forms that a counted noun needs in `locale`, or `None` if that is no locale.
pub fn plural_categories(locale: &str) -> Option<Vec<&'static str>> {
    Some(plural_rules(locale)?.categories().map(name_of).collect())
}

fn plural_rules(locale: &str) -> Option<PluralRules> {
    PluralRules::try_new_cardinal(locale.parse::<Locale>().ok()?.into()).ok()
}

/// As CLDR and the window's `Intl.PluralRules` spell it.
fn name_of(category: PluralCategory) -> &'static str {
    match category {
        PluralCategory::Zero => "zero",
        PluralCategory::One => "one",
        PluralCategory::Two => "two",
        PluralCategory::Few => "few",
        PluralCategory::Many => "many",
        PluralCategory::Other => "other",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const POLISH: &str = r#"{
        "name": "Polski",
        "english_name": "Polish",
        "locale": "pl-PL",
        "counts": {
            "change": {"one": "{} zmiana", "few": "{} zmiany", "many": "{} zmian", "other": "{} zmiany"}
        },
        "texts": {"Save": "Zapisz"}
    }"#;

    #[test]
    fn a_count_takes_the_form_that_the_language_has_for_its_number() {
        let polish = Catalogue::parse("pl", POLISH);
        assert_eq!(
            [0, 1, 2, 5, 12, 22].map(|n| polish.count(n, "change")),
            ["0 zmian", "1 zmiana", "2 zmiany", "5 zmian", "12 zmian", "22 zmiany"]
        );
        assert_eq!(plural_categories(&polish.locale).unwrap(), ["one", "few", "many", "other"]);
    }

    #[test]
    fn what_a_catalogue_lacks_is_said_in_english() {
        let polish = Catalogue::parse("pl", POLISH);
        assert_eq!([polish.text("Save"), polish.text("Cancel")], ["Zapisz", "Cancel"]);
        assert_eq!([1, 2].map(|n| polish.count(n, "watch")), ["1 watch", "2 watches"]);
    }
}
