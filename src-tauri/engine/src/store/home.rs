//! Where the data folder is, unless the user names one.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use walkdir::WalkDir;

use super::open::path_in;
use crate::base::{Error, Result};

pub fn usual_folder() -> Result<PathBuf> {
    let platform = etcetera::base_strategy::choose_native_strategy()
        .map_err(|_| Error::invalid(t!("There is no home folder. Set TIDINGS_DATA_DIR.")))?;
    let [data, local] = [platform.data_dir(), platform.cache_dir()].map(|it| it.join("tidings"));
    // A roaming profile is copied at each logoff or lies on a server, and SQLite stands neither.
    if cfg!(windows) { move_out(&data, &local) } else { Ok(data) }
}

/// Returns `new`, and first moves there any data that is at `old`. While that cannot be done, it
/// returns `old`. It may be cut off at any step, and the next call goes on.
fn move_out(old: &Path, new: &Path) -> Result<PathBuf> {
    let leaving = old.with_extension("leaving");
    let is_settled = || path_in(new).exists() || !(path_in(old).exists() || leaving.exists());
    if is_settled() && !leaving.exists() {
        return Ok(new.into());
    }
    let lock = new.with_extension("lock");
    let _turn = File::create(&lock)
        .and_then(|file| file.lock().map(|()| file))
        .map_err(|cause| Error::io("lock", &lock, cause))?;
    if !is_settled() {
        // Windows renames no folder in which a file is open, so nobody can be writing after this.
        if !leaving.exists() && fs::rename(old, &leaving).is_err() {
            return Ok(old.into());
        }
        if fs::rename(&leaving, new).or_else(|_| copy(&leaving, new)).is_err() {
            let back = fs::rename(&leaving, old).map_err(|it| Error::io("write", old, it));
            return back.map(|()| old.into());
        }
    }
    _ = fs::remove_dir_all(leaving);
    Ok(new.into())
}

/// To another drive. `to` appears only once all of it is on the disk.
fn copy(from: &Path, to: &Path) -> io::Result<()> {
    let arriving = to.with_extension("arriving");
    _ = fs::remove_dir_all(&arriving);
    let copied = WalkDir::new(from).into_iter().try_for_each(|entry| {
        let entry = entry?;
        let path = arriving.join(entry.path().strip_prefix(from).map_err(io::Error::other)?);
        if entry.file_type().is_dir() {
            return fs::create_dir_all(path);
        }
        fs::copy(entry.path(), &path)?;
        File::options().write(true).open(path)?.sync_all()
    });
    copied
        .and_then(|()| fs::rename(&arriving, to))
        .inspect_err(|_| _ = fs::remove_dir_all(&arriving))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A profile in which each of these folders has a database and a secret that say its name.
    fn profile(folders: &[&str]) -> (tempfile::TempDir, PathBuf, PathBuf) {
        let root = tempfile::tempdir().unwrap();
        fs::create_dir(root.path().join("local")).unwrap();
        for name in folders {
            let folder = root.path().join(name);
            fs::create_dir_all(folder.join("secrets")).unwrap();
            fs::write(path_in(&folder), name).unwrap();
            fs::write(folder.join("secrets/a"), name).unwrap();
        }
        let [old, new] = ["roaming/tidings", "local/tidings"].map(|it| root.path().join(it));
        (root, old, new)
    }

    fn contents(folder: &Path) -> [String; 2] {
        [path_in(folder), folder.join("secrets/a")].map(|it| fs::read_to_string(it).unwrap())
    }

    #[test]
    fn data_arrives_whole_from_wherever_a_move_was_cut_off() {
        for folders in [
            &["roaming/tidings"][..],
            &["roaming/tidings.leaving"],
            &["roaming/tidings.leaving", "local/tidings.arriving"],
            &["local/tidings", "roaming/tidings.leaving"],
        ] {
            let (root, old, new) = profile(folders);
            assert_eq!(move_out(&old, &new).unwrap(), new);
            assert_eq!(contents(&new), [folders[0]; 2]);
            assert_eq!(root.path().join("roaming").read_dir().unwrap().count(), 0);
        }
    }

    #[test]
    fn a_copy_has_all_of_the_folder_and_nothing_of_an_earlier_attempt() {
        let (_root, old, new) = profile(&["roaming/tidings", "local/tidings.arriving/stale"]);
        copy(&old, &new).unwrap();
        assert_eq!(contents(&new), ["roaming/tidings"; 2]);
        assert!(!new.join("stale").exists());
    }

    #[test]
    fn data_that_is_in_the_way_is_never_replaced() {
        let (_root, old, new) = profile(&["roaming/tidings", "local/tidings"]);
        assert_eq!(move_out(&old, &new).unwrap(), new);
        assert_eq!([&contents(&old)[0], &contents(&new)[0]], ["roaming/tidings", "local/tidings"]);

        let (_root, old, new) = profile(&["roaming/tidings", "local/tidings/other"]);
        assert_eq!(move_out(&old, &new).unwrap(), old);
        assert_eq!(contents(&old), ["roaming/tidings"; 2]);
    }
}
