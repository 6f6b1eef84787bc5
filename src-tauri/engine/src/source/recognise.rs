//! From what the user typed to a source that can be stored.

use super::web::{self, Credentials};
use super::{folder, kinds};
use crate::base::file::{local_path, unquoted};
use crate::base::{Error, Result};
use crate::domain::{NewSource, SourceKind, SourceSpec};

/// A source that can be used, and has not been stored.
pub struct Recognised {
    pub name: String,
    pub spec: SourceSpec,
    /// What was taken out of the name and the spec.
    pub credentials: Option<Credentials>,
}

pub fn recognise(new: &NewSource) -> Result<Recognised> {
    if unquoted(&new.location) != new.location {
        return recognise(&NewSource { location: unquoted(&new.location).into(), ..new.clone() });
    }
    // As a Chinese keyboard types the colon of "search:" and "https://".
    let location = new.location.replacen('：', ":", 1);
    if !web::is_address(&new.location) && web::is_address(&location) {
        return recognise(&NewSource { location, ..new.clone() });
    }
    let is_folder = match &new.kind {
        Some(kind) => *kind == SourceKind::FOLDER,
        None => !web::is_address(&new.location),
    };
    if is_folder {
        return as_folder(new);
    }
    let (web, credentials) = web::recognise(new)?;
    Ok(Recognised { name: web.url.clone(), spec: SourceSpec::Web(Box::new(web)), credentials })
}

fn as_folder(new: &NewSource) -> Result<Recognised> {
    let path = local_path(&new.location)?;
    if new.kind.is_none() && !path.is_dir() {
        let problem = if path.exists() {
            t!("is a file; give the folder that holds it")
        } else {
            t!("does not exist; check the path, or start a web address with https://")
        };
        return Err(Error::not_found(t!("{} {}.", path.display(), problem)));
    }
    let folder = folder::checked(path, new.include.clone(), new.exclude.clone())?;
    Ok(Recognised {
        name: new.location.clone(),
        spec: SourceSpec::Folder(folder),
        credentials: None,
    })
}

/// Whether it has only the stand-in for a secret, as a source from an export does.
pub fn lacks_a_secret(new: &NewSource) -> bool {
    recognise(new).is_ok_and(|Recognised { spec, credentials, .. }| {
        spec.web().is_some()
            && credentials.unwrap_or_default().check_complete(&new.location).is_err()
    })
}

/// Whether `later` is the same source as `earlier` after an edit, and so has its history.
pub fn goes_on_as(earlier: &SourceSpec, later: &SourceSpec) -> bool {
    match (earlier, later) {
        (SourceSpec::Folder(_), SourceSpec::Folder(_)) => true,
        (SourceSpec::Web(earlier), SourceSpec::Web(later)) => {
            let can_move = earlier.kind.iter().flat_map(kinds::named).all(|it| it.about().can_move);
            let has_moved = can_move && web::shares_a_site(earlier, &later.url);
            (later.kind.is_none() || later.kind == earlier.kind)
                && (later.url == earlier.url || has_moved)
        }
        _ => false,
    }
}
