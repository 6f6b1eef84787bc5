//! A claim is an identity and a state. Its words are in its evidence, one row for each item and
//! wording that has carried it.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Earlier, FindingId, ItemRef, Whereabouts};
use crate::base::{ClaimId, EvidenceId, Time};
use crate::text::{Field, Locus, Region, Statement, in_context, located};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[derive(strum::EnumString, strum::IntoStaticStr, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum ClaimState {
    Holds,
    Corrected,
    Withdrawn,
}

/// A claim in the words of one item.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(from = "StoredCited")]
pub struct Cited {
    pub claim: ClaimId,
    pub item: String,
    /// Where a web item can be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub link: Option<String>,
    /// The quote's page or row.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub at: Option<Locus>,
    /// `context › statement`, which reads on its own.
    pub text: String,
    /// The item's own characters.
    pub quote: String,
    /// The title, headings and keys above the statement.
    pub context: String,
    pub statement: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub field: Option<Field>,
    pub region: Region,
}

impl Cited {
    pub(crate) fn new(claim: ClaimId, item: &ItemRef, statement: &Statement) -> Self {
        let context = statement.context();
        Self {
            claim,
            item: item.key.clone(),
            link: item.link.clone(),
            at: statement.locus.clone(),
            text: in_context(&context, &statement.text),
            quote: statement.quote().into(),
            context,
            statement: statement.text.clone(),
            field: statement.field.clone(),
            region: statement.region,
        }
    }

    /// Where a reader can look it up.
    pub fn place(&self) -> String {
        located(self.link.as_ref().unwrap_or(&self.item), self.at.as_ref())
    }

    /// That of a finding in these words.
    pub(crate) fn id(&self) -> FindingId {
        FindingId::of(&self.item, &self.text)
    }

    pub(crate) fn is_technical(&self) -> bool {
        self.field.as_ref().is_some_and(|field| field.is_technical(&self.context))
    }
}

/// A [`Cited`] in a stored brief. One of format 1 has neither a field nor a region.
#[derive(Deserialize)]
struct StoredCited {
    claim: ClaimId,
    item: String,
    link: Option<String>,
    at: Option<Locus>,
    text: String,
    quote: String,
    context: String,
    statement: String,
    field: Option<Field>,
    region: Option<Region>,
}

impl From<StoredCited> for Cited {
    fn from(stored: StoredCited) -> Self {
        let StoredCited { claim, item, link, at, text, quote, context, statement, .. } = stored;
        let (field, region) = match stored.region {
            Some(region) => (stored.field, region),
            None => (Field::read(&statement, &quote), Region::Content),
        };
        Self { claim, item, link, at, text, quote, context, statement, field, region }
    }
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Claim {
    #[serde(flatten)]
    pub cited: Cited,
    pub state: ClaimState,
    pub since: Time,
    /// When it was corrected or withdrawn.
    pub until: Option<Time>,
    pub corrected_by: Option<ClaimId>,
    /// When the user said that a correction of it was wrong, unless they have undone that.
    pub restored_at: Option<Time>,
}

/// Which claims to list. The default is all of them.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(default)]
pub struct LedgerQuery {
    /// Words that must all occur.
    pub search: Option<String>,
    /// A local date: the ledger as it stood at the end of that day.
    pub on: Option<chrono::NaiveDate>,
    /// Only this many, the newest.
    pub limit: Option<u32>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ClaimHistory {
    pub watch: String,
    /// This claim and all that corrections connect it with, oldest first.
    pub timeline: Vec<Claim>,
    /// The corrections among those that have ended.
    pub restorations: Vec<Restoration>,
    pub evidence: Vec<Testimony>,
}

/// A correction that has ended, so that its claim held again.
#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct Restoration {
    pub claim: ClaimId,
    /// Data of an earlier format may not say.
    pub corrected_by: Option<ClaimId>,
    pub corrected_at: Time,
    pub restored_at: Time,
    /// The user reversed it. Otherwise no item made the correction any more.
    pub by_user: bool,
    /// When the user took that back.
    pub undone_at: Option<Time>,
}

/// A span of time over which an item carried a claim in certain words.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Testimony {
    pub source: String,
    pub item: String,
    pub at: Option<Locus>,
    pub quote: String,
    pub since: Time,
    pub until: Option<Time>,
}

/// A claim in a line of corrections.
pub struct PastValue {
    pub earlier: Earlier,
    pub gist: i64,
    /// The watch's count of runs when it was made.
    pub run: i64,
    pub was_a_correction: bool,
}

/// One item's statement in support of a claim.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Evidence {
    pub id: EvidenceId,
    pub claim: ClaimId,
    pub item: ItemRef,
    /// The statement's key within its item.
    pub key: i64,
    pub locus: Option<Locus>,
    pub context: String,
    pub text: String,
    pub quote: String,
    pub field: Option<Field>,
    pub region: Region,
}

impl Evidence {
    pub fn whereabouts(&self) -> Whereabouts<'_> {
        Whereabouts::new(&self.item, &self.context)
    }

    pub fn cite(&self) -> Cited {
        Cited {
            claim: self.claim,
            item: self.item.key.clone(),
            link: self.item.link.clone(),
            at: self.locus.clone(),
            text: in_context(&self.context, &self.text),
            quote: self.quote.clone(),
            context: self.context.clone(),
            statement: self.text.clone(),
            field: self.field.clone(),
            region: self.region,
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::text::statements;

    #[test]
    fn a_citation_reads_back_whole_even_from_format_1() {
        for source in [r#"{"id": 7}"#, "Owner: Maria", "Tea is served."] {
            let cited = Cited::new(ClaimId(1), &ItemRef::default(), &statements(source)[0]);
            let mut stored = json!(cited);
            assert_eq!(Cited::deserialize(&stored).unwrap(), cited);
            stored.as_object_mut().unwrap().retain(|name, _| name != "field" && name != "region");
            assert_eq!(Cited::deserialize(&stored).unwrap(), cited);
        }
    }
}
