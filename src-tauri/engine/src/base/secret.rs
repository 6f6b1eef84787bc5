//! Passwords, keys and tokens. The database only ever holds a [`Secret`], which says where one is.
//!
//! They are kept in the system's keychain. A server often has none, and then each is a file in the
//! data folder that only its owner can read.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::keychain::{self, Refusal};
use super::{Error, ErrorCode, Result};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kept_in", content = "name", rename_all = "kebab-case")]
pub enum Secret {
    Keychain(String),
    File(String),
}

impl Secret {
    pub(crate) fn keep(data_dir: &Path, value: &str) -> Result<Self> {
        let name = format!("{:016x}", RandomState::new().hash_one(std::process::id()));
        match keychain::keep(&name, value) {
            Ok(name) => return Ok(Self::Keychain(name)),
            // There is a keychain, so a file would be less safe than the user expects.
            Err(Refusal::Waiting) => {
                let message = t!(
                    "The keychain is waiting for an answer to its prompt. Answer that, and try again."
                );
                return Err(Error::new(ErrorCode::Io, message));
            }
            Err(Refusal::Failed(_)) => {}
        }
        let (folder, path) = (data_dir.join("secrets"), file(data_dir, &name));
        crate::base::file::make_private_folder(&folder)?;
        let write = || {
            // A temporary file is private to its owner from the start.
            let mut file = tempfile::NamedTempFile::new_in(&folder)?;
            file.write_all(value.as_bytes())?;
            file.persist(&path)?.sync_all()
        };
        write().map(|()| Self::File(name)).map_err(|cause| Error::io("write", &path, cause))
    }

    pub(crate) fn reveal(&self, data_dir: &Path) -> Result<String> {
        let found = match self {
            Self::Keychain(name) => keychain::reveal(name).map_err(|it| it.to_string()),
            Self::File(name) => std::fs::read_to_string(file(data_dir, name))
                .map_err(|cause| super::in_our_words(&cause)),
        };
        found.map_err(|cause| {
            let message = t!("A password or key cannot be read from {self}: {cause}. Unlock that, or enter it again.", self, cause);
            Error::new(ErrorCode::Io, message)
        })
    }

    /// The value of the environment's `variable`, which comes first, or else of `secret`.
    pub(crate) fn or_variable(
        secret: Option<&Self>,
        variable: &str,
        data_dir: &Path,
    ) -> Result<Option<String>> {
        match std::env::var(variable).ok().filter(|value| !value.trim().is_empty()) {
            Some(value) => Ok(Some(value.trim().to_owned())),
            None => secret.map(|secret| secret.reveal(data_dir)).transpose(),
        }
    }

    pub(crate) fn has_keychain() -> bool {
        keychain::is_there()
    }

    /// From a setting's stored value.
    pub(crate) fn parse(stored: &str) -> Option<Self> {
        serde_json::from_str(stored).ok()
    }

    /// A secret that stays behind is named by nothing and harms nothing, so this cannot fail.
    pub(crate) fn forget(&self, data_dir: &Path) {
        match self {
            Self::Keychain(name) => keychain::forget(name),
            Self::File(name) => _ = std::fs::remove_file(file(data_dir, name)),
        }
    }
}

impl std::fmt::Display for Secret {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(match self {
            Self::Keychain(_) => t!("the keychain"),
            Self::File(_) => t!("a private file in the data folder"),
        })
    }
}

fn file(data_dir: &Path, name: &str) -> PathBuf {
    data_dir.join("secrets").join(name)
}
