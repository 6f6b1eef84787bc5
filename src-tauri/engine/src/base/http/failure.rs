//! Why a request got no usable answer. No message has a URL in it, since one may be a credential.

use std::error::Error;
use std::io::ErrorKind;

use super::address::LocalAddress;
use super::redirect::{FILE_TIME_LIMIT, REDIRECT_LIMIT, TIME_LIMIT};
use crate::base::{Time, in_our_words};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// No connection was made, so nothing was sent. `silent` means that no machine answered at all.
    #[error("{}", t!("The server cannot be reached: {cause}.", cause))]
    Unreachable { cause: String, silent: bool },
    #[error("{}", t!("The server gave no complete answer within {} seconds.", TIME_LIMIT.as_secs()))]
    TimedOut,
    #[error("{}", t!("The answer was cut off or garbled: {}.", _0))]
    BrokeOff(String),
    #[error("{}", t!("The answer is larger than the limit of {} MiB.", _0 >> 20))]
    TooLarge(usize),
    #[error("{}", t!("The file did not arrive within {} minutes.", FILE_TIME_LIMIT.as_secs() / 60))]
    FileTimedOut,
    #[error("{}", t!("It redirects more than {REDIRECT_LIMIT} times, probably in a loop.", REDIRECT_LIMIT))]
    RedirectLoop,
    #[error("{}", t!("It redirects to something that is not an http or https address."))]
    BadRedirect,
    #[error("{}", t!("It leads from a public address to a local one, which Tidings does not follow. A Wi-Fi \
         portal does that. If you mean the local address, watch that itself."))]
    LeadsToLocal,
    /// `shown` is `until` as people read it.
    #[error("{}", t!("{host} limits the rate of requests, so Tidings leaves it alone until {shown}.", host, shown))]
    Limited { host: String, until: Time, shown: String },
}

impl Failure {
    pub(super) fn broke_off(cause: reqwest::Error) -> Self {
        Self::BrokeOff(root_cause(&cause.without_url()))
    }
}

impl From<reqwest::Error> for Failure {
    fn from(error: reqwest::Error) -> Self {
        let error = error.without_url();
        let is_silence = |cause: &(dyn Error + 'static)| {
            use ErrorKind::{AddrNotAvailable, HostUnreachable, NetworkDown, NetworkUnreachable};
            let kind = cause.downcast_ref().map(std::io::Error::kind);
            matches!(
                kind,
                Some(AddrNotAvailable | HostUnreachable | NetworkDown | NetworkUnreachable)
            ) || cause.to_string().starts_with("dns error")
        };
        if causes(&error).any(|cause| cause.is::<LocalAddress>()) {
            Self::LeadsToLocal
        } else if error.is_connect() || error.is_builder() {
            let silent = error.is_timeout() || causes(&error).any(is_silence);
            Self::Unreachable { cause: root_cause(&error), silent }
        } else {
            Self::broke_off(error)
        }
    }
}

fn causes<'a>(error: &'a (dyn Error + 'static)) -> impl Iterator<Item = &'a (dyn Error + 'static)> {
    std::iter::successors(Some(error), |&cause| cause.source())
}

pub fn root_cause(error: &(dyn Error + 'static)) -> String {
    let root = causes(error).last().unwrap_or(error);
    match root.downcast_ref() {
        _ if causes(error).any(|it| it.to_string().starts_with("dns error")) => {
            t!("its name could not be looked up").into()
        }
        Some(cause) => in_our_words(cause),
        None => root.to_string(),
    }
}
