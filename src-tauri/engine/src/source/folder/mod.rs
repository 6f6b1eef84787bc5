//! A folder of notes: one item for each file that has a reader. The folder is only ever read.

mod file;
mod names;
mod settle;
mod stamp;
mod walk;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use rayon::iter::Either;
use rayon::prelude::*;

use self::file::{Note, Refused};
use self::names::{Filter, Name};
pub use self::settle::time_to_settle;
use super::{About, Listing};
use crate::base::{Error, Result};
use crate::domain::{FilterGroup, Folder, NotRead, Skipped, SourceError};

pub(super) fn about() -> About {
    About { filters: &[FilterGroup::Globs], ..About::new("folder", t!("Folder")) }
}

/// The folder without its blank globs, if the rest can be used.
pub(super) fn checked(
    path: PathBuf,
    mut include: Vec<String>,
    mut exclude: Vec<String>,
) -> Result<Folder> {
    [&mut include, &mut exclude]
        .into_iter()
        .for_each(|globs| globs.retain(|it| !it.trim().is_empty()));
    let folder = Folder { path, include, exclude };
    Filter::of(&folder).map_err(Error::invalid).map(|_| folder)
}

/// Whether a file event at `path` may have changed a note.
pub fn is_touched_by(folder: &Folder, path: &Path) -> bool {
    let Ok(relative) = path.strip_prefix(&folder.path) else { return false };
    let key = key("", relative.as_os_str().as_encoded_bytes());
    let name = key.rsplit('/').next().unwrap_or_default();
    !names::is_out_of_bounds(&key)
        && (names::classify(name) == Name::Note || !name.contains('.') || path.is_dir())
}

/// Whether the folder takes in the note with some key, by its name and by the globs.
pub fn admission(folder: &Folder) -> impl Fn(&str) -> bool + use<> {
    let filter = Filter::of(folder).ok();
    move |key| names::is_note(key) && filter.as_ref().is_none_or(|filter| filter.admits(key))
}

/// Whether there is nothing at all in the folder, as in the place where a drive is mounted.
pub fn is_bare(folder: &Folder) -> bool {
    folder.path.read_dir().is_ok_and(|mut entries| entries.next().is_none())
}

/// Where the note with this key is, or was.
pub fn path_of(folder: &Folder, note: &str) -> PathBuf {
    note.split('/').fold(folder.path.clone(), |parent, step| {
        let entries = step.contains(char::REPLACEMENT_CHARACTER).then(|| parent.read_dir());
        let mut names = entries.into_iter().flatten().flatten().flatten().map(|it| it.file_name());
        parent.join(
            names.find(|name| key("", name.as_encoded_bytes()) == step).unwrap_or(step.into()),
        )
    })
}

/// Finds the notes, and reads none.
pub fn survey(folder: &Folder) -> Result<Survey, SourceError> {
    let filter = Filter::of(folder).map_err(SourceError::Unreadable)?;
    let survey = walk::walk(&open(folder)?, &filter).map_err(|cause| {
        let error = crate::base::in_our_words(&cause);
        SourceError::Unreadable(t!("The folder cannot be read: {error}.", error))
    })?;
    // A drive that left during the walk must not look like many deleted notes.
    open(folder).map(|_| survey)
}

fn open(folder: &Folder) -> Result<PathBuf, SourceError> {
    let path = folder.path.display();
    let root = folder.path.read_dir().and_then(|_| folder.path.canonicalize());
    root.map_err(|cause| {
        SourceError::Unreadable(match cause.kind() {
            ErrorKind::NotFound => {
                t!("The folder {path} is missing. Reconnect its drive, or move it back.", path)
            }
            _ => t!(
                "The folder {path} cannot be read: {cause}. {remedy}.",
                path,
                crate::base::in_our_words(&cause),
                crate::base::privacy_remedy(&cause).unwrap_or(t!("Check its permissions"))
            ),
        })
    })
}

#[derive(Default)]
pub struct Survey {
    root: PathBuf,
    notes: Vec<Note>,
    skipped: Vec<Skipped>,
    not_read: NotRead,
}

impl Survey {
    /// A stamp for the whole folder, if each note has one: it changes with any name or any note.
    pub fn stamp(&self) -> Option<i64> {
        let of = |note: &Note| {
            Some(BuildHasherDefault::<DefaultHasher>::new().hash_one((&note.key, note.stamp?)))
        };
        let sum = self
            .notes
            .par_iter()
            .map(of)
            .try_reduce(|| 0, |sum, more| Some(more.wrapping_add(sum)));
        sum.filter(|_| self.skipped.is_empty()).map(u64::cast_signed)
    }

    /// Reads the notes whose stamp is neither the one that `stamp_of` knows nor one that was `refused`.
    pub fn read(self, stamp_of: impl Fn(&str) -> Option<i64> + Sync, refused: &Refused) -> Listing {
        let read = self.notes.into_par_iter().map(|note| {
            let stamp = stamp_of(&note.key);
            file::read(&self.root, note, stamp, refused)
        });
        let (mut skipped, mut items): (Vec<_>, Vec<_>) = read.partition_map(Either::from);
        skipped.extend(self.skipped);
        items.sort_unstable_by(|a, b| a.key.cmp(&b.key));
        skipped.sort_unstable_by(|a, b| a.item.cmp(&b.item));
        Listing { items, skipped, complete: true, not_read: self.not_read, ..Listing::default() }
    }
}

/// A byte that is not UTF-8 is spelled out, so that two such names stay two.
fn key(prefix: &str, relative: &[u8]) -> String {
    let mut key = String::with_capacity(prefix.len() + relative.len()) + prefix;
    for chunk in relative.utf8_chunks() {
        key += chunk.valid();
        key.extend(chunk.invalid().iter().map(|byte| format!("\u{fffd}{byte:02X}")));
    }
    if cfg!(windows) { key.replace('\\', "/") } else { key }
}
