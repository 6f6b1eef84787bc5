//! Finds a folder's notes. This is all the work of a run in which nothing has changed, so each
//! level's folders are listed side by side, and each file is asked about through its open folder.

use std::fs::{DirEntry, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::file::{self, Note};
use super::names::{self, Filter, Name};
use super::{Survey, key};
use crate::base::file::is_same_place;
use crate::domain::Skipped;
use crate::source::readers;

enum Found {
    /// With the beginning of the keys of what is in it.
    Folder(PathBuf, String),
    Note(Note),
    Skipped(Skipped),
    /// A file that has no reader, by its extension.
    Other(String),
}

/// `root` has no link in it.
pub fn walk(root: &Path, filter: &Filter) -> io::Result<Survey> {
    let (walk, mut survey) =
        (Walk { root, filter }, Survey { root: root.into(), ..<_>::default() });
    let mut level = vec![walk.list(root, "")?];
    while !level.is_empty() {
        let mut folders = Vec::new();
        survey.notes.reserve(level.iter().map(Vec::len).sum());
        for found in level.into_iter().flatten() {
            match found {
                Found::Folder(path, prefix) => folders.push((path, prefix)),
                Found::Note(note) => survey.notes.push(note),
                Found::Skipped(skipped) => survey.skipped.push(skipped),
                Found::Other(kind) => *survey.not_read.0.entry(kind).or_default() += 1,
            }
        }
        let list = |(path, prefix): (PathBuf, String)| {
            walk.list(&path, &prefix).unwrap_or_else(|cause| {
                vec![Found::Skipped(file::unreadable(prefix.trim_end_matches('/').into(), &cause))]
            })
        };
        level = folders.into_par_iter().map(list).collect();
    }
    Ok(survey)
}

struct Walk<'a> {
    root: &'a Path,
    filter: &'a Filter,
}

impl Walk<'_> {
    fn list(&self, folder: &Path, prefix: &str) -> io::Result<Vec<Found>> {
        let entries = folder.read_dir()?.collect::<io::Result<Vec<_>>>()?;
        Ok(entries.par_iter().with_min_len(256).filter_map(|it| self.visit(it, prefix)).collect())
    }

    fn visit(&self, entry: &DirEntry, prefix: &str) -> Option<Found> {
        let key = key(prefix, entry.file_name().as_encoded_bytes());
        let is_shut = || names::is_out_of_bounds(&key) || self.filter.excludes(&key);
        let followed = entry.file_type().and_then(|kind| {
            let target = kind.is_symlink().then(|| entry.path().metadata()).transpose()?;
            Ok((target.as_ref().map_or(kind.is_dir(), Metadata::is_dir), target))
        });
        match followed {
            Ok((false, target)) => self.file(entry, key, prefix, target),
            _ if is_shut() => None,
            Ok((true, Some(_))) if self.leads_back(&entry.path()) => None,
            Ok((true, _)) => Some(Found::Folder(entry.path(), key + "/")),
            Err(cause) => Some(Found::Skipped(file::unreadable(key, &cause))),
        }
    }

    /// `target` is there if the entry is a link.
    fn file(
        &self,
        entry: &DirEntry,
        key: String,
        prefix: &str,
        target: Option<Metadata>,
    ) -> Option<Found> {
        let name = &key[prefix.len()..];
        match names::classify(name) {
            Name::Note if self.filter.admits(&key) => {
                let reader = readers::of(name)?;
                let metadata = target.map_or_else(|| entry.metadata(), Ok);
                Some(
                    file::inspect(entry, key, reader, metadata)
                        .map_or_else(Found::Skipped, Found::Note),
                )
            }
            Name::Note => None,
            Name::Placeholder(note) => {
                let key = Some([prefix, note].concat()).filter(|it| self.filter.admits(it));
                key.map(file::in_the_cloud).map(Found::Skipped)
            }
            Name::Other => {
                names::other_kind(name).filter(|_| self.filter.admits(&key)).map(Found::Other)
            }
        }
    }

    /// Whether the link is to a folder that the walk reaches anyway, that holds the root, or that
    /// the walk has come through.
    fn leads_back(&self, link: &Path) -> bool {
        link.canonicalize().is_ok_and(|to| to.starts_with(self.root) || self.root.starts_with(to))
            || link.ancestors().skip(1).any(|above| is_same_place(above, link))
    }
}
