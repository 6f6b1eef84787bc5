//! Carries a payload to one target, and tells what became of it.

use std::path::Path;

use super::hook::{self, Access, Hook};
use super::{Form, Target};
use crate::base::http::Http;
use crate::base::{Error, Result};
use crate::domain::{Payload, Receipt, TargetSpec};

/// Why an attempt has no receipt.
#[derive(Debug, thiserror::Error)]
pub enum SendError {
    /// The payload has certainly not arrived.
    #[error("{0}")]
    Failed(String),
    /// It may have.
    #[error("{0}")]
    Unknown(String),
}

/// For what goes wrong before anything has been sent.
impl From<Error> for SendError {
    fn from(error: Error) -> Self {
        Self::Failed(error.to_string())
    }
}

/// What a target has to say about an earlier attempt.
pub enum Trace {
    Found(Receipt),
    Absent,
    CannotTell,
}

/// One folder, channel or repository, with what it takes to reach it.
pub struct Place<'a> {
    pub location: &'a str,
    /// `None` for a folder.
    hook: Option<Hook<'a>>,
}

impl Place<'_> {
    pub fn hook(&self) -> Result<&Hook<'_>> {
        self.hook.as_ref().ok_or_else(hook::lost_address)
    }
}

/// Its methods block, and need a tokio runtime.
pub struct Courier<'a> {
    target: &'static dyn Target,
    place: Place<'a>,
}

impl<'a> Courier<'a> {
    pub fn new(spec: &'a TargetSpec, http: &'a Http, data_dir: &Path) -> Result<Self> {
        let target = super::of(&spec.kind)?;
        let hook = match target.about().form {
            Form::File => None,
            _ => Some(Hook { http, access: Access::of(spec, data_dir)? }),
        };
        Ok(Self { target, place: Place { location: &spec.location, hook } })
    }

    pub fn send(&self, payload: &Payload) -> Result<Receipt, SendError> {
        self.target.send(&self.place, payload)
    }

    pub fn trace(&self, payload: &Payload) -> Trace {
        self.target.trace(&self.place, payload).unwrap_or(Trace::CannotTell)
    }

    pub fn take_back(&self, payload: &Payload, receipt: &Receipt) -> Result<()> {
        self.target.take_back(&self.place, payload, receipt)
    }
}
