//! From words to a request for the search provider that the user has set.

use std::path::Path;

use url::Url;

use super::credentials;
use crate::base::http::Get;
use crate::base::{Error, Result, Secret};
use crate::domain::{SearchProvider, SearchSettings};

const BRAVE_PATH: &str = "/res/v1/web/search";

/// The request for `query`. It may ask the keychain, and so block.
pub fn get(settings: &SearchSettings, data_dir: &Path, query: &str) -> Result<Get> {
    let (base, path) = match (settings.provider, settings.base()) {
        (SearchProvider::Searxng, Some(base)) => (base, "/search"),
        (SearchProvider::Brave, Some(base)) => (base, BRAVE_PATH),
        _ => {
            return Err(Error::invalid(t!(
                "Search needs a server or a key. Set search.provider to searxng with \
                 search.base-url, or to brave with search.api-key."
            )));
        }
    };
    let url = format!("{}{path}", base.as_str().trim_end_matches('/').trim_end_matches(path));
    let url = Url::parse_with_params(&url, [("q", query)]);
    let mut get =
        Get::new(url.map_err(|cause| {
            Error::invalid(t!("search.base-url cannot be used: {cause}.", cause))
        })?);
    if settings.provider == SearchProvider::Brave {
        let key =
            Secret::or_variable(settings.api_key.as_ref(), "TIDINGS_SEARCH_API_KEY", data_dir)?;
        let key = key.and_then(|key| credentials::header("x-subscription-token", &key));
        get.credentials.extend([
            key.ok_or_else(|| Error::invalid(t!("Brave needs a key. Set search.api-key.")))?
        ]);
    }
    Ok(get)
}

/// The words of a location such as `search:tidal power`.
pub fn query(location: &str) -> Option<&str> {
    let (scheme, query) = location.trim().split_once(':')?;
    scheme.eq_ignore_ascii_case("search").then_some(query.trim())
}

pub fn is_brave(url: &Url) -> bool {
    url.path().ends_with(BRAVE_PATH)
}
