//! Pages are kept compressed, and sitemaps often come so.

use std::io::Read;

use flate2::Compression;
use flate2::read::{GzDecoder, GzEncoder};
use url::Url;

use crate::base::http::{Failure, SIZE_LIMIT};
use crate::domain::{Body, PackedBody, SourceError};

pub fn pack(body: &Body) -> Result<PackedBody, SourceError> {
    let mut bytes = Vec::new();
    GzEncoder::new(&body.bytes[..], Compression::fast())
        .read_to_end(&mut bytes)
        .map_err(SourceError::unreadable)?;
    bytes.shrink_to_fit();
    Ok(PackedBody { content_type: body.content_type.clone(), bytes })
}

pub fn unpack(
    url: Url,
    PackedBody { content_type, bytes }: PackedBody,
) -> Result<Body, SourceError> {
    Ok(Body { url, content_type, bytes: inflate(&bytes)? })
}

pub fn inflate(bytes: &[u8]) -> Result<Vec<u8>, SourceError> {
    let mut whole = Vec::new();
    match GzDecoder::new(bytes).take(SIZE_LIMIT as u64 + 1).read_to_end(&mut whole) {
        Ok(length) if length > SIZE_LIMIT => Err(Failure::TooLarge(SIZE_LIMIT).into()),
        Ok(_) => Ok(whole),
        Err(cause) => Err(Failure::BrokeOff(cause.to_string()).into()),
    }
}
