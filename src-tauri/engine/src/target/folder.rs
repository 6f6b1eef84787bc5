//! One new Markdown file for each brief. No file is ever overwritten.

use std::io::{ErrorKind, Write};
use std::path::Path;

use super::{AboutTarget, Form, Place, SendError, Target, Trace};
use crate::base::{Error, Result};
use crate::domain::{Payload, Receipt};

/// The name of this kind.
pub const FOLDER: &str = "folder";

pub struct Folder;

impl Target for Folder {
    fn about(&self) -> AboutTarget {
        AboutTarget {
            name: FOLDER,
            label: t!("Folder"),
            form: Form::File,
            can_be_undone: true,
            token: None,
        }
    }

    fn fits(&self, _payload: &Payload) -> bool {
        true
    }

    fn send(&self, to: &Place, payload: &Payload) -> Result<Receipt, SendError> {
        publish(Path::new(to.location), payload)?;
        Ok(Receipt::default())
    }

    fn trace(&self, at: &Place, payload: &Payload) -> Result<Trace, SendError> {
        Ok(match holds(&Path::new(at.location).join(&payload.name), payload) {
            Ok(Some(true)) => Trace::Found(Receipt::default()),
            _ => Trace::Absent,
        })
    }

    fn take_back(&self, from: &Place, payload: &Payload, _receipt: &Receipt) -> Result<()> {
        let path = Path::new(from.location).join(&payload.name);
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
}

fn publish(folder: &Path, payload: &Payload) -> Result<()> {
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
