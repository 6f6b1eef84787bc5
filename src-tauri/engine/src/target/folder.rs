//! The folder target: one new Markdown file for each brief. No file is ever overwritten.

use std::io::{ErrorKind, Write};
use std::path::Path;

use chrono::NaiveDate;

use crate::base::{BriefId, Error, Result};
use crate::domain::{PUBLISHED_ENDING, Payload};

pub fn file_name(day: NaiveDate, watch: &str, brief: BriefId) -> String {
    let watch: String =
        watch.chars().take(40).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
    format!("{day}-{}-{brief}{PUBLISHED_ENDING}", watch.trim_matches('-'))
}

pub fn publish(folder: &Path, payload: &Payload) -> Result<()> {
    let path = folder.join(&payload.name);
    match holds(&path, payload)? {
        Some(true) => Ok(()),
        Some(false) => Err(Error::conflict(t!(
            "{} exists already. Move it away, then approve again.",
            path.display()
        ))),
        None => write_whole(folder, &path, &payload.content)
            .map_err(|cause| Error::io("write", &path, cause)),
    }
}

pub fn unpublish(folder: &Path, payload: &Payload) -> Result<()> {
    let path = folder.join(&payload.name);
    match holds(&path, payload)? {
        Some(true) => {
            std::fs::remove_file(&path).map_err(|cause| Error::io("remove", &path, cause))
        }
        Some(false) => {
            Err(Error::conflict(t!("{} has been edited since, so it stays.", path.display())))
        }
        None => Err(Error::not_found(t!(
            "{} is not there, so nothing was removed. It may have been moved, or its drive may be away.",
            path.display()
        ))),
    }
}

pub fn is_published(folder: &Path, payload: &Payload) -> bool {
    matches!(holds(&folder.join(&payload.name), payload), Ok(Some(true)))
}

/// Whether the file at `path`, if there is one, is the payload.
fn holds(path: &Path, payload: &Payload) -> Result<Option<bool>> {
    match std::fs::read(path) {
        Ok(bytes) => Ok(Some(bytes == payload.content.as_bytes())),
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(Error::io("write", path, cause)),
    }
}

/// The file appears complete or not at all.
fn write_whole(folder: &Path, path: &Path, content: &str) -> std::io::Result<()> {
    std::fs::create_dir_all(folder)?;
    let create = |path: &Path| std::fs::File::create_new(path);
    let mut file = tempfile::Builder::new().prefix(".tidings").make_in(folder, create)?;
    file.write_all(content.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist_noclobber(path)?;
    Ok(())
}
