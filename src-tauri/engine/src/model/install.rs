//! Puts a model in the Hugging Face cache, in the layout that other programs share.
//!
//! A file gets its name only once its hash is right, so one that is there can be trusted. Until
//! then it is `HASH.incomplete`, and the next attempt goes on from its end.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use reqwest::StatusCode;
use sha2::{Digest, Sha256};

use super::hub::{self, Model, Part};
use crate::base::{Error, ErrorCode, Result, http};

/// How often in a row a download may break off without getting further.
const ATTEMPTS: usize = 3;
const STALL: Duration = Duration::from_secs(120);

impl Model {
    /// Gets what is missing or damaged, from the folder `from` or else from the hub. `step` is told
    /// how many bytes are there, and ends the work by failing. Blocks, and needs a tokio runtime.
    pub fn install(
        &self,
        from: Option<&Path>,
        step: impl Fn(u64) -> Result<()>,
    ) -> Result<PathBuf> {
        let cache = hub::cache();
        let (blobs, folder) = (self.blobs(&cache), self.folder(&cache));
        for folder in [&blobs, &folder] {
            fs::create_dir_all(folder).map_err(|cause| Error::io("create", folder, cause))?;
        }
        // Told first, since another installer may keep this one waiting.
        step(0)?;
        let turn = blobs.join("tidings.lock");
        let _turn = File::create(&turn)
            .and_then(|file| file.lock().map(|()| file))
            .map_err(|cause| Error::io("lock", &turn, cause))?;

        let mut before = 0;
        for part in &self.parts {
            let (blob, named) = (blobs.join(part.sha256), folder.join(part.name));
            step(before)?;
            if !part.is_at(&named) {
                if !part.is_at(&blob) {
                    part.fetch(self, from, &blob, |bytes| step(before + bytes))?;
                }
                _ = fs::remove_file(&named);
                link(&blob, &named).map_err(|cause| Error::io("create", &named, cause))?;
            }
            before += part.size;
        }
        Ok(folder)
    }
}

#[cfg(unix)]
fn link(blob: &Path, named: &Path) -> std::io::Result<()> {
    std::os::unix::fs::symlink(
        Path::new("../../blobs").join(blob.file_name().unwrap_or_default()),
        named,
    )
}

#[cfg(not(unix))]
fn link(blob: &Path, named: &Path) -> std::io::Result<()> {
    fs::rename(blob, named)
}

impl Part {
    fn is_at(&self, path: &Path) -> bool {
        let mut hasher = Sha256::new();
        let hashed = File::open(path).and_then(|mut file| std::io::copy(&mut file, &mut hasher));
        hashed.is_ok() && format!("{:x}", hasher.finalize()) == self.sha256
    }

    fn fetch(
        &self,
        model: &Model,
        from: Option<&Path>,
        blob: &Path,
        step: impl Fn(u64) -> Result<()>,
    ) -> Result<()> {
        let path = blob.with_extension("incomplete");
        let cannot_write = |cause| Error::io("write", &path, cause);
        let mut file = File::options()
            .create(true)
            .truncate(false)
            .write(true)
            .open(&path)
            .map_err(cannot_write)?;
        let mut have = file.metadata().map_err(cannot_write)?.len();
        let mut fruitless = 0;
        while have < self.size {
            let start = have;
            let mut keep = |at: u64, bytes: &[u8]| {
                file.seek(SeekFrom::Start(at))
                    .and_then(|_| file.write_all(bytes))
                    .map_err(cannot_write)?;
                have = at + bytes.len() as u64;
                step(have)
            };
            let outcome = match from {
                Some(folder) => self.copy(&folder.join(self.name), &mut keep),
                None => tokio::runtime::Handle::current().block_on(self.download(
                    &model.url(self),
                    start,
                    &mut keep,
                )),
            };
            fruitless = if have > start { 0 } else { fruitless + 1 };
            match outcome {
                Ok(()) => break,
                Err(error) if error.code() == ErrorCode::Network && fruitless < ATTEMPTS => {}
                Err(error) => return Err(error),
            }
        }
        if !self.is_at(&path) {
            fs::remove_file(&path).map_err(cannot_write)?;
            let message = t!(
                "{} is not the file of {} at {}: its checksum differs. Get it again.",
                self.name,
                model.repository,
                model.revision
            );
            return Err(Error::new(ErrorCode::Model, message));
        }
        file.sync_all().and_then(|()| fs::rename(&path, blob)).map_err(cannot_write)
    }

    fn copy(&self, from: &Path, keep: &mut impl FnMut(u64, &[u8]) -> Result<()>) -> Result<()> {
        let cannot_read = |cause| Error::io("read", from, cause);
        let mut file = File::open(from).map_err(cannot_read)?.take(self.size);
        let (mut at, mut buffer) = (0, vec![0; 1 << 20]);
        while let length @ 1.. = file.read(&mut buffer).map_err(cannot_read)? {
            keep(at, &buffer[..length])?;
            at += length as u64;
        }
        Ok(())
    }

    async fn download(
        &self,
        url: &str,
        start: u64,
        keep: &mut impl FnMut(u64, &[u8]) -> Result<()>,
    ) -> Result<()> {
        let client = reqwest::Client::builder()
            .user_agent(http::USER_AGENT)
            .connect_timeout(STALL)
            .read_timeout(STALL)
            .build();
        let request = client.map_err(network)?.get(url).header("range", format!("bytes={start}-"));
        let mut response =
            request.send().await.and_then(|it| it.error_for_status()).map_err(network)?;
        let mut at = if response.status() == StatusCode::PARTIAL_CONTENT { start } else { 0 };
        while at < self.size
            && let Some(bytes) = response.chunk().await.map_err(network)?
        {
            keep(at, &bytes)?;
            at += bytes.len() as u64;
        }
        Ok(())
    }
}

fn network(cause: reqwest::Error) -> Error {
    let cause = cause.without_url();
    let message = t!(
        "The model could not be downloaded: {}. Try again, and it goes on from where it stopped; or install it from a folder.",
        http::root_cause(&cause)
    );
    Error::new(ErrorCode::Network, message).caused_by(cause)
}
