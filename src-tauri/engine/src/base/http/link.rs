//! URLs as the names of things.

use url::Url;

/// Query parameters that say who clicked, not what on. One that ends in `_` is a prefix.
const TRACKING: &str = "utm_ at_ mc_ mtm_ pk_ ns_ hsa_ _hsenc _hsmi _ga _gl fbclid gclid dclid \
    gbraid wbraid msclkid yclid twclid igshid mkt_tok srsltid ref_src cmpid \
    ocid ncid smid xtor spm wt_mc wt.mc_id share_source phpsessid jsessionid";

/// Those that mostly do the same, but on some sites name a job, a branch or a data set.
const DOUBTFUL: &str = "ref referrer source cmp campaign";

/// The http or https URL that `link` names, as found at `base`.
pub fn resolve(base: &Url, link: &str) -> Option<Url> {
    base.join(link.trim()).ok().filter(is_web)
}

pub fn is_web(url: &Url) -> bool {
    matches!(url.scheme(), "http" | "https")
}

/// What rate limits are kept by: the name, and the port unless it is the usual one.
pub fn host(url: &Url) -> String {
    url[url::Position::BeforeHost..url::Position::AfterPort].to_owned()
}

/// Tells a resource from others without keeping its URL, which may have a secret in it.
pub fn hash(url: &Url) -> i64 {
    crate::base::short_hash([&url[..url::Position::AfterQuery]])
}

/// `url` without a password or anything that looks like tracking.
pub fn clean(url: Url) -> String {
    without(url, |pair| is_among(pair, TRACKING) || is_among(pair, DOUBTFUL))
}

/// `url` without a password or what is sure to be tracking. It still leads to the same page.
pub fn clean_cautiously(url: Url) -> String {
    without(url, |pair| is_among(pair, TRACKING))
}

fn without(mut url: Url, is_tracking: fn(&str) -> bool) -> String {
    let kept = url.query().unwrap_or_default().split('&').filter(|pair| !is_tracking(pair));
    let query = Vec::from_iter(kept).join("&");
    url.set_query(Some(query.as_str()).filter(|query| !query.is_empty()));
    if url.fragment().is_some_and(is_tracking) {
        url.set_fragment(None);
    }
    _ = (url.set_username(""), url.set_password(None));
    url.into()
}

fn is_among(pair: &str, names: &str) -> bool {
    let name = pair.split_once('=').map_or(String::new(), |(name, _)| name.to_ascii_lowercase());
    let matches = |known: &str| name == known || (known.ends_with('_') && name.starts_with(known));
    pair.is_empty() || names.split_whitespace().any(matches)
}

/// Equal for cleaned links that differ only in scheme, `www.`, a last slash or parameter order.
pub fn identity(link: &str) -> String {
    let rest = link.split_once("://").map_or(link, |(_, rest)| rest).trim_start_matches("www.");
    let (rest, fragment) = rest.split_once('#').unwrap_or((rest, ""));
    let (path, query) = rest.split_once('?').unwrap_or((rest, ""));
    let mut pairs = Vec::from_iter(query.split('&'));
    pairs.sort_unstable();
    format!("{}?{}#{fragment}", path.trim_end_matches('/'), pairs.join("&"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_are_the_same_unless_they_name_something_else() {
        let identity = |link: &str| identity(&clean(link.parse().unwrap()));
        let known = identity("https://a.example/post?id=7&page=2");
        for same in [
            "http://www.A.example/post/?page=2&id=7",
            "https://a.example/post?UTM_source=x&id=7&fbclid=1&page=2#xtor=RSS-1",
        ] {
            assert_eq!(identity(same), known, "{same}");
        }
        for other in ["https://a.example/post?id=8&page=2", "https://a.example/post?id=7&page=2#v2"]
        {
            assert_ne!(identity(other), known, "{other}");
        }
    }
}
