//! A folder of notes: one item for each Markdown or text file. The folder is only ever read.

mod file;
mod names;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use walkdir::{DirEntry, WalkDir};

use self::names::{Filter, Name};
use super::{Listing, SourceError};
use crate::error::{Error, Result};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[non_exhaustive]
pub struct Folder {
    pub path: PathBuf,
    pub include: Vec<String>,
    pub exclude: Vec<String>,
}

impl Folder {
    pub(super) fn new(
        path: PathBuf,
        mut include: Vec<String>,
        mut exclude: Vec<String>,
    ) -> Result<Self> {
        [&mut include, &mut exclude]
            .into_iter()
            .for_each(|globs| globs.retain(|it| !it.trim().is_empty()));
        Filter::new(&include, &exclude).map_err(Error::invalid)?;
        Ok(Self { path, include, exclude })
    }

    /// Whether a file event at `path` may have changed a note.
    pub(crate) fn is_touched_by(&self, path: &Path) -> bool {
        let Ok(relative) = path.strip_prefix(&self.path) else { return false };
        let key = key(relative);
        let name = key.rsplit('/').next().unwrap_or_default();
        !key.split('/').any(names::is_private)
            && (names::classify(name) == Name::Note || !name.contains('.') || path.is_dir())
    }

    pub(crate) fn list(
        &self,
        stamp_of: &dyn Fn(&str) -> Option<i64>,
    ) -> Result<Listing, SourceError> {
        let filter = Filter::new(&self.include, &self.exclude).map_err(SourceError::Unreadable)?;
        let root = self.open()?;
        let key_of = |path: &Path| key(path.strip_prefix(&root).unwrap_or(path));
        let wanted = |entry: &DirEntry| {
            let shut = || {
                names::is_private(&entry.file_name().to_string_lossy())
                    || filter.excludes(&key_of(entry.path()))
            };
            entry.depth() == 0
                || !(entry.file_type().is_dir() && shut() || leads_back(entry, &root))
        };

        let mut listing = Listing { complete: true, ..Listing::default() };
        for entry in WalkDir::new(&root).follow_links(true).into_iter().filter_entry(wanted) {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) => {
                    visit(entry.path(), key_of(entry.path()), &filter, stamp_of, &mut listing)
                }
                Err(error) => match error.path().map(key_of).zip(error.io_error()) {
                    // A symlink loop: what it leads to is listed under its own name.
                    None if error.loop_ancestor().is_some() => {}
                    Some((key, _))
                        if key.split('/').any(names::is_private) || filter.excludes(&key) => {}
                    Some((key, cause)) if !key.is_empty() => {
                        listing.skipped.push(file::unreadable(key, cause))
                    }
                    _ => {
                        return Err(SourceError::Unreadable(t!(
                            "The folder cannot be read: {error}.",
                            error
                        )));
                    }
                },
            }
        }
        // A drive that left during the walk must not look like many deleted notes.
        self.open()?;
        listing.items.sort_unstable_by(|a, b| a.key.cmp(&b.key));
        listing.skipped.sort_unstable_by(|a, b| a.item.cmp(&b.item));
        Ok(listing)
    }

    fn open(&self) -> Result<PathBuf, SourceError> {
        let path = self.path.display();
        let root = self.path.read_dir().and_then(|_| self.path.canonicalize());
        root.map_err(|cause| {
            SourceError::Unreadable(match cause.kind() {
                ErrorKind::NotFound => {
                    t!("The folder {path} is missing. Reconnect its drive, or move it back.", path)
                }
                _ => t!(
                    "The folder {path} cannot be read: {cause}. Check its permissions.",
                    path,
                    cause
                ),
            })
        })
    }
}

fn visit(
    path: &Path,
    key: String,
    filter: &Filter,
    stamp_of: &dyn Fn(&str) -> Option<i64>,
    listing: &mut Listing,
) {
    let (folder, name) = key.split_at(key.rfind('/').map_or(0, |at| at + 1));
    match names::classify(name) {
        Name::Note if filter.admits(&key) => {
            let stamp = stamp_of(&key);
            match file::read(path, key, stamp) {
                Ok(item) => listing.items.push(item),
                Err(skipped) => listing.skipped.push(skipped),
            }
        }
        Name::Placeholder(note) if filter.admits(&format!("{folder}{note}")) => {
            listing.skipped.push(file::in_the_cloud(format!("{folder}{note}")));
        }
        _ => {}
    }
}

/// Whether `entry` is a link to a folder that the walk reaches anyway, or that holds the root.
fn leads_back(entry: &DirEntry, root: &Path) -> bool {
    entry.path_is_symlink()
        && entry.file_type().is_dir()
        && entry
            .path()
            .canonicalize()
            .is_ok_and(|target| target.starts_with(root) || root.starts_with(target))
}

fn key(relative: &Path) -> String {
    relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
