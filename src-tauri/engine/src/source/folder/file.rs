//! Reads one note, or says why not.

use std::collections::BTreeMap;
use std::fs::{DirEntry, File, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::stamp::stamp;
use crate::domain::Skipped;
use crate::source::Item;
use crate::source::readers::{self, Reader};

/// By key, the stamp that a file had when its reader refused it, and the reason.
pub type Refused = BTreeMap<String, (i64, String)>;

pub fn in_the_cloud(key: String) -> Skipped {
    Skipped::because(key, t!("It is only a placeholder for a file in the cloud. Download it."))
}

pub fn unreadable(key: String, cause: &io::Error) -> Skipped {
    const SHARING_OR_LOCK_VIOLATION: [Option<i32>; 2] = [Some(32), Some(33)];
    match cause.kind() {
        _ if cfg!(windows) && SHARING_OR_LOCK_VIOLATION.contains(&cause.raw_os_error()) => {
            Skipped {
                is_locked: true,
                ..Skipped::because(key, t!("Another program keeps it locked. Close it there."))
            }
        }
        io::ErrorKind::NotFound => Skipped {
            fleeting: true,
            ..Skipped::because(key, t!("It vanished during the scan, or is a link to nothing."))
        },
        _ => Skipped::because(
            key,
            t!("It cannot be read: {cause}.", crate::base::in_our_words(cause)),
        ),
    }
}

/// A note that has been found, and not yet read.
pub struct Note {
    pub key: String,
    pub stamp: Option<i64>,
    /// Only if the key does not spell it.
    path: Option<PathBuf>,
    reader: &'static dyn Reader,
}

pub fn inspect(
    entry: &DirEntry,
    key: String,
    reader: &'static dyn Reader,
    metadata: io::Result<Metadata>,
) -> Result<Note, Skipped> {
    let metadata = match metadata {
        Ok(metadata) => metadata,
        Err(cause) => return Err(unreadable(key, &cause)),
    };
    // Opening a pipe would wait for ever, and opening a placeholder would download it.
    if !metadata.is_file() {
        return Err(Skipped::because(key, t!("It is a pipe or a device, not a file.")));
    }
    if is_placeholder(&metadata) {
        return Err(in_the_cloud(key));
    }
    let limit = readers::size_limit(reader);
    if metadata.len() > limit as u64 {
        return Err(Skipped::because(key, t!("It is larger than {} MiB. Split it.", limit >> 20)));
    }
    let path = key.contains(char::REPLACEMENT_CHARACTER).then(|| entry.path());
    Ok(Note { key, stamp: stamp(entry, &metadata), path, reader })
}

pub fn read(
    root: &Path,
    Note { key, stamp, path, reader }: Note,
    last_stamp: Option<i64>,
    refused: &Refused,
) -> Result<Item, Skipped> {
    if stamp.is_some() && stamp == last_stamp {
        return Ok(Item { key, stamp, ..Item::default() });
    }
    if let Some((_, reason)) = refused.get(&key).filter(|(then, _)| stamp == Some(*then)) {
        return Err(Skipped { stamp, ..Skipped::because(key, reason) });
    }
    let path = path.unwrap_or_else(|| root.join(PathBuf::from_iter(key.split('/'))));
    let (mut bytes, limit) = (Vec::new(), readers::size_limit(reader) as u64);
    if let Err(cause) = File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes)) {
        return Err(unreadable(key, &cause));
    }
    match readers::read(reader, &bytes) {
        Ok(document) => Ok(Item { key, stamp, document: Some(document), ..Item::default() }),
        Err(cause) => {
            let stamp = stamp.filter(|_| cause.is_lasting());
            Err(Skipped { stamp, ..Skipped::because(key, cause.to_string()) })
        }
    }
}

#[cfg(target_os = "macos")]
fn is_placeholder(metadata: &Metadata) -> bool {
    const SF_DATALESS: u32 = 0x4000_0000;
    std::os::macos::fs::MetadataExt::st_flags(metadata) & SF_DATALESS != 0
}

#[cfg(windows)]
fn is_placeholder(metadata: &Metadata) -> bool {
    const OFFLINE_OR_RECALLED_ON_ACCESS: u32 = 0x1000 | 0x40_0000;
    std::os::windows::fs::MetadataExt::file_attributes(metadata) & OFFLINE_OR_RECALLED_ON_ACCESS
        != 0
}

#[cfg(not(any(target_os = "macos", windows)))]
fn is_placeholder(_: &Metadata) -> bool {
    false
}
