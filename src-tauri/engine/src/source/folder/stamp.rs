//! What shows a file to be the same without reading it. That is its change time, which editors and
//! sync tools do not set back as they do the time of modification.

use std::fs::{DirEntry, Metadata};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::UNIX_EPOCH;

/// `None` if only reading the file can tell.
#[cfg(unix)]
pub fn stamp(_: &DirEntry, file: &Metadata) -> Option<i64> {
    use std::os::unix::fs::MetadataExt;

    settled(file.ctime(), (file.ino(), file.len(), file.mtime(), file.ctime(), file.ctime_nsec()))
}

/// `None` if only reading the file can tell, as on FAT, which keeps no change time.
#[cfg(windows)]
pub fn stamp(entry: &DirEntry, file: &Metadata) -> Option<i64> {
    use std::os::windows::fs::OpenOptionsExt;
    use std::os::windows::io::AsRawHandle;

    use windows::Win32::Foundation::HANDLE;
    use windows::Win32::Storage::FileSystem::{
        FILE_BASIC_INFO, FILE_READ_ATTRIBUTES, FileBasicInfo, GetFileInformationByHandleEx,
    };

    const TICKS_A_SECOND: i64 = 10_000_000;
    const SECONDS_FROM_1601_TO_1970: i64 = 11_644_473_600;

    // With no access to its data, this neither meets another program's lock nor is in its way.
    let open =
        std::fs::File::options().access_mode(FILE_READ_ATTRIBUTES.0).open(entry.path()).ok()?;
    let (handle, mut times) = (HANDLE(open.as_raw_handle()), FILE_BASIC_INFO::default());
    let size = size_of::<FILE_BASIC_INFO>() as u32;
    // SAFETY: The handle is open, and `times` has the type and the size that this class is written as.
    #[expect(unsafe_code, reason = "the standard library's `change_time` is not stable")]
    unsafe { GetFileInformationByHandleEx(handle, FileBasicInfo, (&raw mut times).cast(), size) }
        .ok()?;
    let changed = Some(times.ChangeTime).filter(|&ticks| ticks > 0)?;
    let marks = (file.len(), times.CreationTime, times.LastWriteTime, changed);
    settled(changed / TICKS_A_SECOND - SECONDS_FROM_1601_TO_1970, marks)
}

/// File times are as coarse as two seconds: a file that fresh could change again unnoticed.
fn settled(changed_at: i64, marks: impl Hash) -> Option<i64> {
    let mut hasher = DefaultHasher::new();
    marks.hash(&mut hasher);
    let now = UNIX_EPOCH.elapsed().ok()?.as_secs().cast_signed();
    (changed_at.abs_diff(now) > 2).then(|| hasher.finish().cast_signed())
}
