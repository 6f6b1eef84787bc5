//! Things that list items. A source never touches the store and draws no conclusions.

mod folder;
#[cfg(test)]
mod fuzz;
mod listing;
pub mod opml;
pub mod web;

use crate::base::file::local_path;
use crate::base::{Error, Result};
use crate::domain::{Folder, NewSource, SourceKind, SourceSpec, Web, WebKind};

pub use listing::{Item, Listing};

/// A source that can be used, and has not been stored.
pub struct Recognised {
    pub name: String,
    pub spec: SourceSpec,
    /// What was taken out of the name and the spec.
    pub credentials: Option<web::Credentials>,
}

impl NewSource {
    /// Whether it has only the stand-in for a secret, as a source from an export does.
    pub(crate) fn lacks_a_secret(&self) -> bool {
        let credentials =
            self.recognise().ok().map(|it| (it.credentials.unwrap_or_default(), it.spec));
        credentials.is_some_and(|(it, spec)| {
            spec.web().is_some() && it.check_complete(&self.location).is_err()
        })
    }

    pub(crate) fn recognise(&self) -> Result<Recognised> {
        let kind = match self.kind {
            None if web::is_address(&self.location) => None,
            None | Some(SourceKind::Folder) => return self.folder(),
            Some(SourceKind::Feed) => Some(WebKind::Feed),
            Some(SourceKind::Page) => Some(WebKind::Page),
            Some(SourceKind::Json) => Some(WebKind::Json),
            Some(SourceKind::Releases) => Some(WebKind::Releases),
            Some(SourceKind::Search) => Some(WebKind::Search),
        };
        let headers = self.headers.as_deref().unwrap_or_default();
        let (web, credentials) = Web::new(&self.location, kind, self.filters.clone(), headers)?;
        Ok(Recognised { name: web.url.clone(), spec: SourceSpec::Web(Box::new(web)), credentials })
    }

    fn folder(&self) -> Result<Recognised> {
        let path = local_path(&self.location)?;
        if self.kind.is_none() && !path.is_dir() {
            let problem = if path.exists() {
                t!("is a file; give the folder that holds it")
            } else {
                t!("does not exist; check the path, or start a web address with https://")
            };
            return Err(Error::not_found(t!("{} {}.", path.display(), problem)));
        }
        let folder = Folder::new(path, self.include.clone(), self.exclude.clone())?;
        Ok(Recognised {
            name: self.location.clone(),
            spec: SourceSpec::Folder(folder),
            credentials: None,
        })
    }
}
