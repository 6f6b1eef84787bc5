//! This program started again as a worker, for what must not take the engine down with it, or keep
//! its memory afterwards.

use std::ffi::{OsStr, OsString};
use std::io::{self, Seek, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};

/// Whether this program looks for a worker's arguments when it starts.
static AVAILABLE: AtomicBool = AtomicBool::new(false);

/// The worker that `flag` names, with `input` to read and a pipe to answer on.
pub fn command(flag: &str, argument: impl AsRef<OsStr>, input: &[u8]) -> io::Result<Command> {
    if !AVAILABLE.load(Ordering::Relaxed) {
        return Err(io::Error::other("this program does not call run_if_worker"));
    }
    // A file, unlike a pipe, cannot block this side while the worker hangs.
    let mut file = tempfile::tempfile()?;
    file.write_all(input)?;
    file.rewind()?;
    let mut command = Command::new(own_program()?);
    command.arg(flag).arg(argument).env("RUST_BACKTRACE", "0");
    keep_from_the_console(command.stdin(file).stdout(Stdio::piped()).stderr(Stdio::piped()));
    Ok(command)
}

/// Ctrl-C is for the parent, which parks the run. It must not look like a failure of the child.
pub fn keep_from_the_console(command: &mut Command) {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    #[cfg(windows)]
    {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        let flags = CREATE_NEW_PROCESS_GROUP | CREATE_NO_WINDOW;
        std::os::windows::process::CommandExt::creation_flags(command, flags);
    }
}

/// The worker's argument, if this process is the one that `flag` names.
pub fn started_as(flag: &str) -> Option<OsString> {
    AVAILABLE.store(true, Ordering::Relaxed);
    let mut args = std::env::args_os().skip(1);
    args.next().filter(|first| first == flag).and(args.next())
}

/// On Linux, this name still works after an upgrade has replaced the file.
pub fn own_program() -> io::Result<PathBuf> {
    if cfg!(target_os = "linux") { Ok("/proc/self/exe".into()) } else { std::env::current_exe() }
}
