//! What is remembered of each page of a site.

use serde::{Deserialize, Serialize};
use url::Url;

use super::Validators;
use crate::base::Time;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SitePage {
    pub url: Url,
    /// What the sitemap said of its last change when it was last asked for.
    pub lastmod: Option<String>,
    /// When it last answered.
    pub seen_at: Option<Time>,
    pub validators: Validators,
    /// Hashes of its bytes and of its content. `None` until it has been read.
    pub hashes: Option<[i64; 2]>,
    /// It was found after the baseline, so its first reading is told.
    pub is_news: bool,
    /// Why its last request failed, if that did.
    pub failure: Option<String>,
}

impl SitePage {
    pub fn found(url: Url, is_news: bool) -> Self {
        let validators = Validators::default();
        Self { url, lastmod: None, seen_at: None, validators, hashes: None, is_news, failure: None }
    }
}

/// A page's body, compressed. It is read again when the site's filters change.
pub struct PackedBody {
    pub content_type: Option<String>,
    pub bytes: Vec<u8>,
}
