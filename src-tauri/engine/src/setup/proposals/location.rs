//! Where a proposed source is, told from its words alone and spelled so that it hides nothing.

use std::path::{Component, Path, PathBuf};

use url::Url;

use super::one_line;
use crate::base::file::local_path;
use crate::base::http::is_plainly_local;
use crate::base::{Error, Result};
use crate::domain::NewSource;
use crate::source::{lacks_a_secret, web};

const LENGTH_LIMIT: usize = 2000;

pub enum Location {
    Folder(PathBuf),
    Address(Url),
    Search(String),
}

impl Location {
    pub fn read(text: &str) -> Result<Self> {
        if text.chars().count() > LENGTH_LIMIT || one_line(text) != text.trim() {
            return Err(Error::invalid(t!(
                "Give each source as one plain line of up to {LENGTH_LIMIT} characters.",
                LENGTH_LIMIT
            )));
        }
        if !web::is_address(text) {
            return folder(text.trim());
        }
        let source = NewSource::at(text);
        let (web, credentials) = web::recognise(&source)?;
        if credentials.is_some() || lacks_a_secret(&source) {
            return Err(Error::invalid(t!(
                "A proposed source cannot have a password or a key. The user can add such a source."
            )));
        }
        match web::search::query(&web.url) {
            Some(query) => Ok(Self::Search(query.into())),
            None => {
                Url::parse(&web.url).map(Self::Address).map_err(|it| Error::invalid(it.to_string()))
            }
        }
    }

    /// As it is shown and then watched. A host that only looks like another is in punycode.
    pub fn exactly(&self) -> String {
        match self {
            Self::Folder(path) => path.display().to_string(),
            Self::Address(url) => url.to_string(),
            Self::Search(query) => format!("search:{query}"),
        }
    }

    pub fn described(&self) -> String {
        let what = match self {
            Self::Folder(_) => t!("All the notes in this folder and below it"),
            Self::Address(url) if is_plainly_local(url) => {
                t!("An address on this machine or its private network")
            }
            Self::Address(_) => t!("A web address"),
            Self::Search(_) => t!("A standing search, and the articles that it finds"),
        };
        t!("{}: {}", what, self.exactly())
    }
}

/// A relative path would mean another folder to the process that approves it.
fn folder(text: &str) -> Result<Location> {
    let path = local_path(text)?;
    // As it was given, since Windows resolves `..` when it makes a path absolute.
    let given = Path::new(text);
    let is_whole = given.is_absolute() || given.starts_with("~");
    match is_whole && !given.components().any(|step| step == Component::ParentDir) {
        true => Ok(Location::Folder(path)),
        false => Err(Error::invalid(t!(
            "Give a source as a URL, as search:WORDS, or as the whole path of a folder without “..”."
        ))),
    }
}
