//! The secrets of web sources, on their way into the keychain and out of it.

use super::{Engine, Error, NewSource, Result, Source, SourceSpec};
use crate::lock::Guarded;
use crate::secret::Secret;
use crate::source::web::{Credentials, Request, Web, without_secrets};
use crate::source::{Recognised, SourceError};

impl Engine {
    /// As an edit of `old`, the source keeps the secrets that the user could not see to type again,
    /// as long as it stays on the site that they were entered for.
    pub(super) fn recognise_as(&self, new: &NewSource, old: Option<&Source>) -> Result<Recognised> {
        let Some((old, secret)) = old.and_then(|it| it.spec.web().zip(it.spec.secret())) else {
            return new.recognise();
        };
        let needs_headers = new.headers.is_none() && !old.headers.is_empty();
        if !old.shares_a_site_with(&new.location) {
            let recognised = new.recognise()?;
            return match needs_headers && recognised.spec.web().is_some() {
                false => Ok(recognised),
                true => Err(Error::invalid(t!(
                    "The source's headers ({}) were entered for another host. Enter them again for this one, or stop sending them.",
                    old.headers.join(", ")
                ))),
            };
        }
        let kept = match self.credentials(secret) {
            Err(error) if needs_headers || (new.headers.is_none() && new.location == old.url) => {
                return Err(error);
            }
            kept => kept.unwrap_or_default(),
        };
        let headers = new.headers.clone().or(Some(kept.header_lines()));
        NewSource { location: kept.complete(&new.location), headers, ..new.clone() }.recognise()
    }

    /// The request for a web source, or why there can be none. `given` stands in for its secret.
    pub(crate) fn request(
        &self,
        web: &Web,
        given: Option<Credentials>,
    ) -> Result<Result<Request, SourceError>> {
        let settings = self.store().read(|db| db.settings())?;
        let credentials =
            web.secret.as_ref().map_or(Ok(given.unwrap_or_default()), |it| self.credentials(it));
        let request = |credentials| web.request(&credentials, &settings, self.data_dir());
        Ok(credentials.map_err(SourceError::unreadable).and_then(request))
    }

    pub(super) fn with_secret(
        &self,
        mut spec: SourceSpec,
        credentials: Option<Credentials>,
    ) -> Result<SourceSpec> {
        if let (SourceSpec::Web(web), Some(credentials)) = (&mut spec, credentials) {
            web.secret =
                Some(Secret::keep(self.data_dir(), &serde_json::json!(credentials).to_string())?);
        }
        Ok(spec)
    }

    pub(super) fn forget_secrets<'a>(&self, specs: impl IntoIterator<Item = &'a SourceSpec>) {
        specs.into_iter().filter_map(SourceSpec::secret).for_each(|it| it.forget(self.data_dir()));
    }

    /// Format 1 knew fewer names of secret parameters, and stored the others as part of the address.
    /// A source whose secret is locked away is left for the next start.
    pub(super) fn keep_exposed_secrets(&self) -> Result<()> {
        if !self.store().read(|db| db.has_exposed_secrets())? {
            return Ok(());
        }
        let (_turn, mut is_done) = (Guarded::Schema.lock(self.data_dir())?, true);
        for (source, is_removed) in self.store().read(|db| db.all_sources())? {
            let Some(web) = source.spec.web().filter(|it| without_secrets(&it.url) != it.url)
            else {
                continue;
            };
            let secret = web.secret.as_ref().filter(|_| !is_removed);
            let Ok(mut kept) = secret.map_or(Ok(<_>::default()), |it| self.credentials(it)) else {
                is_done = false;
                continue;
            };
            kept.location.get_or_insert_with(|| web.url.clone());
            let spec = self.with_secret(source.spec.clone(), Some(kept).filter(|_| !is_removed))?;
            self.store().write(|db| db.blank_secrets(source.id, &web.url, &spec))?;
            self.forget_secrets([&source.spec]);
        }
        self.store().write(|db| db.set_exposed_secrets(!is_done))
    }

    fn credentials(&self, secret: &Secret) -> Result<Credentials> {
        serde_json::from_str(&secret.reveal(self.data_dir())?).map_err(|_| {
            Error::invalid(t!("The source's password or headers are damaged. Enter them again."))
        })
    }
}
