//! The entries that a lexicon may have. The files say what each one is for.

mod calendar;
mod glosses;
mod intents;
mod keys;
mod layout;
mod mail;
mod noise;
mod notices;
mod pages;
mod questions;
mod subjects;
mod words;

use std::collections::BTreeMap;

use serde::Deserialize;

pub use self::intents::{Aspect, ValueType};
pub use self::questions::Sought;
use super::{Pattern, Words};
use crate::text::Gloss;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Lexicon {
    pub classes: words::Classes,
    pub grammar: words::Grammar,
    pub numbers: words::Numbers,
    pub dates: words::Dates,
    pub calendar: calendar::Calendar,
    pub roles: words::Roles,
    pub spelling: words::Spelling,
    pub subjects: subjects::Subjects,
    pub cues: subjects::Cues,
    pub series: subjects::Series,
    pub glosses: BTreeMap<Gloss, Words>,
    pub positions: glosses::Positions,
    pub kin: BTreeMap<String, Words>,
    pub opposites: BTreeMap<String, Words>,
    pub places: BTreeMap<String, Words>,
    pub stances: glosses::Stances,
    pub intents: intents::Intents,
    pub aspects: BTreeMap<String, Aspect>,
    pub topics: BTreeMap<String, Pattern>,
    pub weights: intents::Weights,
    pub pages: pages::Pages,
    pub walls: pages::Walls,
    pub noise: noise::Noise,
    pub notices: notices::Notices,
    pub layout: layout::Layout,
    pub mail: mail::Mail,
    pub keys: keys::Keys,
    pub questions: questions::Questions,
    pub abbreviations: BTreeMap<String, Words>,
    pub fields: BTreeMap<String, Words>,
    pub synonyms: BTreeMap<String, Words>,
}
