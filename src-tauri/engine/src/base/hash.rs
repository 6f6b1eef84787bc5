//! A hash that is the same in every version, so that it can be stored.

/// A hash of `parts` that fits an SQLite integer.
pub fn short_hash<'a>(parts: impl IntoIterator<Item = &'a str>) -> i64 {
    let mut hasher = blake3::Hasher::new();
    for part in parts {
        hasher.update(part.as_bytes()).update(&[0]);
    }
    let mut bytes = [0; 8];
    hasher.finalize_xof().fill(&mut bytes);
    i64::from_le_bytes(bytes)
}
