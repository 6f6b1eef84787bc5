//! The system's keychain, which may be absent, and may wait for a user who is away.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use keyring_core::Entry;
use keyring_core::api::CredentialStoreApi;

#[cfg(target_os = "macos")]
use apple_native_keyring_store::keychain::Store;
#[cfg(windows)]
use windows_native_keyring_store::Store;
#[cfg(all(unix, not(target_os = "macos")))]
use zbus_secret_service_keyring_store::Store;

const SERVICE: &str = "tidings";

/// Long enough to answer a prompt for the keychain's password.
const TIME_LIMIT: Duration = Duration::from_secs(60);

/// In characters. Windows takes 2,560 bytes for a credential, and a character may need four.
const PART_LIMIT: usize = if cfg!(windows) { 640 } else { usize::MAX };

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("{}", t!("it is waiting for an answer to its prompt"))]
    Waiting,
    #[error("{0}")]
    Failed(String),
}

/// Returns the name under which it is kept. That of a value in several parts ends with their number.
pub fn keep(stem: &str, value: &str) -> Result<String, Refusal> {
    let characters = Vec::from_iter(value.chars());
    let (name, parts) = match characters.len().div_ceil(PART_LIMIT) {
        0 | 1 => (stem.into(), vec![value.into()]),
        count => {
            let parts = characters.chunks(PART_LIMIT).map(String::from_iter);
            (format!("{stem}+{count}"), parts.collect())
        }
    };
    let kept = entries(&name)
        .into_iter()
        .zip(parts)
        .try_for_each(|(entry, part)| call(entry, move |it| it.set_password(&part)));
    kept.inspect_err(|_| forget(&name)).map(|()| name)
}

pub fn reveal(name: &str) -> Result<String, Refusal> {
    entries(name).into_iter().map(|entry| call(entry, Entry::get_password)).collect()
}

pub fn forget(name: &str) {
    entries(name).into_iter().for_each(|entry| _ = call(entry, Entry::delete_credential));
}

pub fn is_there() -> bool {
    let look = |entry: &Entry| match entry.get_password() {
        Err(keyring_core::Error::NoEntry) => Ok(()),
        answer => answer.map(drop),
    };
    call("nothing".into(), look).is_ok()
}

fn entries(name: &str) -> Vec<String> {
    match name.split_once('+').and_then(|(stem, count)| Some((stem, count.parse().ok()?))) {
        Some((stem, count)) => (1..=count).map(|part: usize| format!("{stem}.{part}")).collect(),
        None => vec![name.into()],
    }
}

/// It connects anew each time: at login, the keychain may start after Tidings.
fn call<T: Send + 'static>(
    entry: String,
    work: impl FnOnce(&Entry) -> keyring_core::Result<T> + Send + 'static,
) -> Result<T, Refusal> {
    static OVERDUE: AtomicUsize = AtomicUsize::new(0);
    let call = move || work(&Store::new()?.build(SERVICE, &entry, None)?);
    within(TIME_LIMIT, &OVERDUE, call)?.map_err(|cause| Refusal::Failed(cause.to_string()))
}

/// Does `work` on a thread of its own, where the keychain's client may also start a runtime. While
/// earlier work is `overdue`, it refuses at once, so that prompts and waits do not pile up.
fn within<T: Send + 'static>(
    limit: Duration,
    overdue: &'static AtomicUsize,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Refusal> {
    if overdue.load(Ordering::Relaxed) > 0 {
        return Err(Refusal::Waiting);
    }
    let (sender, answer) = mpsc::channel();
    std::thread::spawn(move || sender.send(work()).ok());
    match answer.recv_timeout(limit) {
        Ok(value) => Ok(value),
        Err(RecvTimeoutError::Disconnected) => Err(Refusal::Failed(t!("its client failed").into())),
        Err(RecvTimeoutError::Timeout) => {
            overdue.fetch_add(1, Ordering::Relaxed);
            std::thread::spawn(move || {
                (answer.recv().is_ok(), overdue.fetch_sub(1, Ordering::Relaxed))
            });
            Err(Refusal::Waiting)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prompt_that_nobody_answers_is_given_up_and_bars_others_until_it_is_answered() {
        static OVERDUE: AtomicUsize = AtomicUsize::new(0);
        let (answer, prompt) = mpsc::channel::<()>();
        assert_eq!(within(Duration::ZERO, &OVERDUE, move || prompt.recv()), Err(Refusal::Waiting));
        assert_eq!(within(TIME_LIMIT, &OVERDUE, || 7), Err(Refusal::Waiting));

        drop(answer);
        while OVERDUE.load(Ordering::Relaxed) > 0 {
            std::thread::yield_now();
        }
        assert_eq!(within(TIME_LIMIT, &OVERDUE, || 7), Ok(7));
    }
}
