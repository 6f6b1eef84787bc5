//! libFuzzer around the reader that `READER` names. `tests/fuzz/run` builds and starts it.

#![no_main]

use std::sync::LazyLock;

use tidings_engine::api::fuzz::Reader;

static READER: LazyLock<Reader> = LazyLock::new(|| {
    std::env::var("READER").ok().and_then(|it| it.parse().ok()).expect("READER names a reader")
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| READER.exercise(input));
