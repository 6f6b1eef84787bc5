//! Reading the user's files, and keeping Tidings' own private.

use std::path::{Path, PathBuf};

use super::{Error, Result, decode};

/// Elsewhere than on Unix, the user's data folder is private already.
pub fn make_private_folder(path: &Path) -> Result<()> {
    let mut folder = std::fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
    folder.recursive(true).create(path).map_err(|cause| Error::io("create", path, cause))
}

/// Leaves a file that exists unopened: closing it would free this process's SQLite locks on it.
pub fn make_private_file(path: &Path) -> Result<()> {
    let mut file = std::fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut file, 0o600);
    match path.exists() {
        true => Ok(()),
        false => file
            .create(true)
            .append(true)
            .open(path)
            .map(drop)
            .map_err(|cause| Error::io("create", path, cause)),
    }
}

/// A file that somebody may have written in an editor.
pub fn read_text(path: &Path) -> Result<String> {
    let bytes = std::fs::read(path).map_err(|cause| Error::io("read", path, cause))?;
    match decode(&bytes, None).intact() {
        Some(text) => Ok(text.replace("\r\n", "\n")),
        None => Err(Error::invalid(t!("{} is not UTF-8. Save it as that.", path.display()))),
    }
}

/// Without the quotes in which Explorer copies a path. In `cmd`, a path that ends with a backslash
/// keeps only its closing quote.
pub fn unquoted(typed: &str) -> &str {
    let inside = |quote| typed.trim().strip_prefix(quote)?.strip_suffix(quote);
    let bare = inside('"').or_else(|| inside('\'')).unwrap_or(typed);
    if cfg!(windows) { bare.trim_matches('"') } else { bare }
}

/// Whether two paths lead to one place, as they may by a link or in another letter case.
pub fn is_same_place(one: &Path, other: &Path) -> bool {
    one == other || same_file::is_same_file(one, other).unwrap_or(false)
}

/// The absolute path that `location` names. A leading `~` is the home folder.
pub fn local_path(location: &str) -> Result<PathBuf> {
    if location.trim().is_empty() || location.contains("://") {
        return Err(Error::invalid(t!(
            "That is not a folder. Give the path of a folder on this machine."
        )));
    }
    let at_home = Path::new(location).strip_prefix("~").ok().zip(std::env::home_dir());
    let path = at_home.map_or(PathBuf::from(location), |(rest, home)| home.join(rest));
    let path = std::path::absolute(&path).map_err(|cause| Error::io("find", &path, cause))?;
    Ok(path.components().collect())
}
