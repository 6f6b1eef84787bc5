use tracing_appender::rolling::{RollingFileAppender, Rotation};

use super::{Engine, Error, ErrorCode, Result};

const DAYS_KEPT: usize = 7;

impl Engine {
    /// Sends this process's log to `logs/` in the data folder: a file a day, kept for a week.
    pub fn start_log(&self) -> Result<()> {
        let folder = self.data_dir().join("logs");
        crate::base::file::make_private_folder(&folder)?;
        let files = RollingFileAppender::builder()
            .rotation(Rotation::DAILY)
            .filename_suffix("log")
            .max_log_files(DAYS_KEPT)
            .build(&folder)
            .map_err(|cause| {
                Error::new(
                    ErrorCode::Io,
                    t!("Cannot write a log in {}: {cause}.", folder.display(), cause),
                )
            })?;
        // A program that has a log of its own keeps it.
        _ = tracing_subscriber::fmt()
            .with_writer(files)
            .with_target(false)
            .log_internal_errors(false)
            .try_init();
        Ok(())
    }
}
