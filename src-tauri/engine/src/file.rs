//! Files that the user names.

use std::path::Path;

use crate::error::{Error, Result};

/// A file that somebody may have written in an editor.
pub fn read_text(path: &Path) -> Result<String> {
    let bytes = std::fs::read(path).map_err(|cause| Error::io("read", path, cause))?;
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.replace("\r\n", "\n")),
        _ => Err(Error::invalid(t!("{} is not UTF-8. Save it as that.", path.display()))),
    }
}
