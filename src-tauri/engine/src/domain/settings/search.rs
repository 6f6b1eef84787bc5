//! Which search provider is asked, and where.

use url::Url;

use crate::base::Secret;

const BRAVE: &str = "https://api.search.brave.com";

#[derive(Clone, Debug, Default)]
pub struct SearchSettings {
    pub provider: SearchProvider,
    pub base_url: Option<Url>,
    pub api_key: Option<Secret>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum SearchProvider {
    #[default]
    Off,
    Searxng,
    Brave,
}

impl SearchSettings {
    pub fn base(&self) -> Option<Url> {
        match self.provider {
            SearchProvider::Off => None,
            SearchProvider::Searxng => self.base_url.clone(),
            SearchProvider::Brave => self.base_url.clone().or(BRAVE.parse().ok()),
        }
    }

    /// Where the key goes. Only Brave takes one.
    pub fn home_of_key(&self) -> Option<Url> {
        self.base().filter(|_| self.provider == SearchProvider::Brave).or(BRAVE.parse().ok())
    }
}
