//! Takes out of what another program is shown whatever may be a key in an address.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::Value;

use crate::base::Result;
use crate::base::http::Queries;
use crate::base::http::secrets::{LEFT_OUT, without_secrets};
use crate::context::Context;
use crate::source::web::is_random;
use crate::text::rewrite_strings;

/// Any address loses its password and the parameters that are named like secrets. A source's own
/// also loses its whole query, and the steps of its path that look random, as a private feed's do.
pub fn screened(cx: &Context, mut shown: Value) -> Result<Value> {
    static ADDRESS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?i)https?://\S+").expect("the pattern is valid"));
    let addresses = cx.store().read(|db| db.addresses(None))?;
    let steps = addresses.iter().flat_map(|it| it.split(['/', '?', '#']).skip(3));
    let keys = HashSet::<&str>::from_iter(steps.filter(|step| is_random(step)));
    let queries = Queries::of(&addresses);
    let screen = |found: &Captures| {
        let address = without_secrets(&queries.take_out_of(&found[0]));
        keys.iter().fold(address, |address, key| address.replace(key, LEFT_OUT))
    };
    rewrite_strings(&mut shown, &|text| ADDRESS.replace_all(text, screen).into_owned());
    Ok(shown)
}
