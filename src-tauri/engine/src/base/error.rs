//! The one error type. Its code is for programs, its message for people.

use rusqlite::ErrorCode as Sqlite;
use serde::Serialize;
use ts_rs::TS;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The kind of an [`Error`]. The names are stable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum ErrorCode {
    /// An argument or setting cannot be used.
    Invalid,
    NotFound,
    /// The request does not fit the current state, such as approving what was rejected.
    Conflict,
    DiskFull,
    DatabaseBusy,
    DatabaseDamaged,
    DatabaseTooNew,
    /// The file was deleted or replaced while this process had it open.
    DatabaseGone,
    Io,
    Network,
    /// An action was not carried out, or may not have been.
    Action,
    /// A source could not be read.
    Unseen,
    /// A model is damaged, or failed.
    Model,
    /// The engine was told to stop. Work in hand is parked for the next start.
    Stopped,
    Internal,
}

/// A failure, with a message that names the cause and, where there is one, the remedy.
#[derive(Debug, thiserror::Error, Serialize, TS)]
#[error("{message}")]
#[ts(rename = "Failure")]
pub struct Error {
    code: ErrorCode,
    message: String,
    /// The key of the setting that was refused.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    setting: Option<String>,
    #[serde(skip)]
    source: Option<Box<dyn std::error::Error + Send + Sync>>,
}

impl Error {
    pub fn code(&self) -> ErrorCode {
        self.code
    }

    pub(crate) fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), setting: None, source: None }
    }

    pub(crate) fn of_setting(self, key: &str) -> Self {
        Self { setting: Some(key.into()), ..self }
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::Invalid, message)
    }

    pub(crate) fn not_found(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::NotFound, message)
    }

    pub(crate) fn conflict(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::Conflict, message)
    }

    pub(crate) fn stopped() -> Self {
        Self::new(ErrorCode::Stopped, t!("Stopped. The next start goes on from here."))
    }

    pub(crate) fn busy() -> Self {
        Self::new(
            ErrorCode::DatabaseBusy,
            t!("Another program keeps the database locked. Close it and try again."),
        )
    }

    /// A failure to `verb` the file or folder at `path`.
    pub(crate) fn io(verb: &'static str, path: &std::path::Path, cause: std::io::Error) -> Self {
        let (code, remedy) = match cause.kind() {
            std::io::ErrorKind::StorageFull => (ErrorCode::DiskFull, t!("Free some space")),
            _ => (
                ErrorCode::Io,
                privacy_remedy(&cause).unwrap_or(t!("Check the path and its permissions")),
            ),
        };
        let message = t!(
            "Cannot {verb} {}: {cause}. {remedy}.",
            crate::base::language::translate(verb),
            path.display(),
            in_our_words(&cause),
            remedy
        );
        Self::new(code, message).caused_by(cause)
    }

    pub(crate) fn damaged(detail: impl std::fmt::Display) -> Self {
        let message = t!(
            "The database is damaged ({detail}) and was left as it is. \
             Put a backup in its place, or move tidings.db away to start afresh. `tidings restore FILE` restores one.",
            detail
        );
        Self::new(ErrorCode::DatabaseDamaged, message)
    }

    /// Does `work`, and makes an error of a panic in it.
    pub(crate) fn contain<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(work))
            .unwrap_or_else(|panic| Err(Self::panicked(&*panic)))
    }

    fn panicked(panic: &(dyn std::any::Any + Send)) -> Self {
        let said = panic
            .downcast_ref::<&str>()
            .copied()
            .or(panic.downcast_ref::<String>().map(String::as_str));
        Self::new(
            ErrorCode::Internal,
            t!("Tidings hit a bug ({}). Please report it.", said.unwrap_or("a panic")),
        )
    }

    pub(crate) fn caused_by(
        mut self,
        cause: impl std::error::Error + Send + Sync + 'static,
    ) -> Self {
        self.source = Some(Box::new(cause));
        self
    }
}

/// macOS answers `EPERM` where its privacy settings deny a folder, and `EACCES` where permissions do.
pub fn privacy_remedy(cause: &std::io::Error) -> Option<&'static str> {
    const EPERM: i32 = 1;
    (cfg!(target_os = "macos") && cause.raw_os_error() == Some(EPERM))
        .then(|| t!("Allow it in System Settings, under Privacy & Security, Files and Folders"))
}

/// What the system has reported, as part of a sentence and without its number.
pub fn in_our_words(cause: &std::io::Error) -> String {
    use std::io::ErrorKind::*;
    let said = cause.to_string();
    String::from(match cause.kind() {
        NotFound => t!("it does not exist"),
        PermissionDenied => t!("permission is denied"),
        AlreadyExists => t!("it exists already"),
        IsADirectory => t!("it is a folder"),
        NotADirectory => t!("part of its path is no folder"),
        ReadOnlyFilesystem => t!("its disk is read-only"),
        StorageFull | QuotaExceeded => t!("its disk is full"),
        ConnectionRefused => t!("the connection was refused"),
        ConnectionReset | ConnectionAborted | BrokenPipe => t!("the connection was lost"),
        HostUnreachable | NetworkUnreachable | NetworkDown => t!("there is no route to it"),
        TimedOut => t!("it took too long"),
        _ => said.split(" (os error").next().unwrap_or_default(),
    })
}

impl From<rusqlite::Error> for Error {
    fn from(cause: rusqlite::Error) -> Self {
        let error = match cause.sqlite_error_code() {
            Some(Sqlite::DiskFull) => Self::new(
                ErrorCode::DiskFull,
                t!(
                    "The disk that holds the data folder is full. Nothing was lost: free some space and try again."
                ),
            ),
            Some(Sqlite::DatabaseCorrupt | Sqlite::NotADatabase) => Self::damaged(&cause),
            Some(Sqlite::DatabaseBusy | Sqlite::DatabaseLocked) => Self::busy(),
            Some(Sqlite::SystemIoFailure | Sqlite::CannotOpen | Sqlite::ReadOnly) => Self::new(
                ErrorCode::Io,
                t!(
                    "The database cannot be written ({cause}). \
                     Check that the disk is not full and that the data folder is writable.",
                    cause
                ),
            ),
            _ => Self::new(ErrorCode::Internal, t!("A database query failed: {cause}.", cause)),
        };
        error.caused_by(cause)
    }
}

impl From<tokio::task::JoinError> for Error {
    fn from(cause: tokio::task::JoinError) -> Self {
        Self::panicked(
            &*cause.try_into_panic().unwrap_or_else(|_| Box::new(t!("a task was cancelled"))),
        )
    }
}
