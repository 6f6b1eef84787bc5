//! How much of an answer is taken in.

use reqwest::header::CONTENT_TYPE;
use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

use super::{Failure, Response, SIZE_LIMIT};

/// The most bytes of a file that is read, and of one that is only hashed.
pub const FILE_LIMIT: usize = 64 << 20;
const DIGEST_LIMIT: usize = 2000 << 20;

/// An answer that is labelled as text is always taken as that.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Intake {
    Text,
    /// It may be larger, and take longer.
    File,
    /// The same, and only its digest is kept.
    Digest,
}

#[derive(Serialize, Deserialize)]
pub struct Digest {
    pub length: usize,
    pub sha256: String,
}

impl Digest {
    pub fn of(bytes: &[u8]) -> Self {
        Self { length: bytes.len(), sha256: format!("{:x}", Sha256::digest(bytes)) }
    }
}

/// Whether a media type is one of text. Those of office files have "xml" in their middle.
pub fn is_for_text(media: &str) -> bool {
    media.starts_with("text/") || ["xml", "json", "jsonl"].iter().any(|it| media.ends_with(it))
}

impl Intake {
    pub(super) fn of(self, response: &reqwest::Response) -> Self {
        let media = response
            .headers()
            .get(CONTENT_TYPE)
            .and_then(|it| it.to_str().ok()?.parse::<mime::Mime>().ok());
        let is_text = media.is_some_and(|it| is_for_text(it.essence_str()));
        if is_text || !response.status().is_success() { Self::Text } else { self }
    }

    pub(super) async fn read(self, mut response: reqwest::Response) -> Result<Response, Failure> {
        let limit = match self {
            Self::Text => SIZE_LIMIT,
            Self::File => FILE_LIMIT,
            Self::Digest => DIGEST_LIMIT,
        };
        let (mut bytes, mut length, mut hasher) = (Vec::new(), 0, Sha256::new());
        let announced = response.content_length().unwrap_or_default();
        while let Some(chunk) = response.chunk().await.map_err(Failure::broke_off)? {
            length += chunk.len();
            match self {
                _ if length > limit || announced > limit as u64 => {
                    return Err(Failure::TooLarge(limit));
                }
                Self::Digest => hasher.update(&chunk),
                Self::Text | Self::File => bytes.extend_from_slice(&chunk),
            }
        }
        let digest = (self == Self::Digest)
            .then(|| Digest { length, sha256: format!("{:x}", hasher.finalize()) });
        let headers = std::mem::take(response.headers_mut());
        Ok(Response {
            url: response.url().clone(),
            status: response.status(),
            headers,
            bytes,
            digest,
        })
    }
}
