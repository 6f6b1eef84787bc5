//! The secrets of web sources, on their way into the keychain and out of it.

use crate::base::http::secrets::without_secrets;
use crate::base::{Error, Guarded, Result, Secret};
use crate::context::Context;
use crate::domain::{NewSource, SourceSpec, WatchedSource};
use crate::scan::request;
use crate::source::web::{Credentials, shares_a_site};
use crate::source::{Recognised, recognise};

/// As an edit of `old`, the source keeps the secrets that the user could not see to type again,
/// as long as it stays on the site that they were entered for.
pub fn recognise_as(
    cx: &Context,
    new: &NewSource,
    old: Option<&WatchedSource>,
) -> Result<Recognised> {
    let Some((old, secret)) = old.and_then(|it| it.spec.web().zip(it.spec.secret())) else {
        return recognise(new);
    };
    let needs_headers = new.headers.is_none() && !old.headers.is_empty();
    if !shares_a_site(old, &new.location) {
        let recognised = recognise(new)?;
        return match needs_headers && recognised.spec.web().is_some() {
            false => Ok(recognised),
            true => Err(Error::invalid(t!(
                "The source's headers ({}) were entered for another host. Enter them again for this one, or stop sending them.",
                old.headers.join(", ")
            ))),
        };
    }
    let kept = match request::credentials(cx, secret) {
        Err(error)
            if needs_headers
                || (new.headers.is_none() && new.password.is_none() && new.location == old.url) =>
        {
            return Err(error);
        }
        kept => kept.unwrap_or_default(),
    };
    let headers = new.headers.clone().or(Some(kept.header_lines()));
    let password = new.password.clone().or(kept.password.clone());
    recognise(&NewSource {
        location: kept.complete(&new.location),
        headers,
        password,
        ..new.clone()
    })
}

pub fn with_secret(
    cx: &Context,
    mut spec: SourceSpec,
    credentials: Option<Credentials>,
) -> Result<SourceSpec> {
    if let (SourceSpec::Web(web), Some(credentials)) = (&mut spec, credentials) {
        web.secret =
            Some(Secret::keep(cx.data_dir(), &serde_json::json!(credentials).to_string())?);
    }
    Ok(spec)
}

pub fn forget_secrets<'a>(cx: &Context, specs: impl IntoIterator<Item = &'a SourceSpec>) {
    specs.into_iter().filter_map(SourceSpec::secret).for_each(|it| it.forget(cx.data_dir()));
}

/// Format 1 knew fewer names of secret parameters, and stored the others as part of the address.
/// A source whose secret is locked away is left for the next start.
pub fn keep_exposed_secrets(cx: &Context) -> Result<()> {
    if !cx.store().read(|db| db.has_exposed_secrets())? {
        return Ok(());
    }
    let (_turn, mut is_done) = (Guarded::Schema.lock(cx.data_dir())?, true);
    for (source, is_removed) in cx.store().read(|db| db.all_sources())? {
        let Some(web) = source.spec.web().filter(|it| without_secrets(&it.url) != it.url) else {
            continue;
        };
        let secret = web.secret.as_ref().filter(|_| !is_removed);
        let Ok(mut kept) = secret.map_or(Ok(<_>::default()), |it| request::credentials(cx, it))
        else {
            is_done = false;
            continue;
        };
        kept.location.get_or_insert_with(|| web.url.clone());
        let spec = with_secret(cx, source.spec.clone(), Some(kept).filter(|_| !is_removed))?;
        cx.store().write(|db| db.blank_secrets(source.id, &web.url, &spec))?;
        forget_secrets(cx, [&source.spec]);
    }
    cx.store().write(|db| db.set_exposed_secrets(!is_done))
}
