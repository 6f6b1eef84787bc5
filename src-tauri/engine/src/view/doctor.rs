//! Whether what Tidings relies on is there.

use serde::Serialize;

use crate::base::{Error, Result, Secret, desktop};
use crate::context::Context;
use crate::domain::AnalystKind;
use crate::domain::settings::unusable;
use crate::setup::{model, status};

#[derive(Clone, Debug, Serialize)]
pub struct Check {
    /// `database`, `model`, `keychain`, `tray` or `notifications`.
    pub name: &'static str,
    pub state: CheckState,
    /// What was found and, unless that is fine, what follows from it.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum CheckState {
    Ok,
    /// Tidings works without it.
    Missing,
    Broken,
}

type Found = (CheckState, String);

/// A data folder that could not be `opened` is one of the answers.
pub fn doctor(opened: Result<Context>) -> Vec<Check> {
    let broken = |error: &Error| (CheckState::Broken, error.to_string());
    let mut found = match opened {
        Ok(cx) => Vec::from(
            [("database", database(&cx)), ("model", model(&cx))]
                .map(|(name, found)| (name, found.unwrap_or_else(|error| broken(&error)))),
        ),
        Err(error) => vec![("database", broken(&error))],
    };
    let lacking = [
        (
            "keychain",
            Secret::has_keychain(),
            t!("No keychain answers, so secrets go to private files in the data folder."),
        ),
        (
            "tray",
            desktop::has_tray(),
            match cfg!(target_os = "linux") {
                true => t!(
                    "Nothing shows tray icons, so the app opens its window instead. GNOME needs the AppIndicator extension."
                ),
                false => t!("Nothing shows tray icons, so the app opens its window instead."),
            },
        ),
        (
            "notifications",
            desktop::has_notifications(),
            t!(
                "Nothing shows notifications. The inbox has everything, and `tidings forward` reaches your phone."
            ),
        ),
    ];
    found.extend(lacking.map(|(name, is_there, otherwise)| match is_there {
        true => (name, (CheckState::Ok, t!("It is there.").into())),
        false => (name, (CheckState::Missing, otherwise.into())),
    }));
    found.into_iter().map(|(name, (state, message))| Check { name, state, message }).collect()
}

fn database(cx: &Context) -> Result<Found> {
    cx.store().verify()?;
    let settings = cx.store().write(|db| db.stored_settings())?;
    if let Some((key, _)) = settings.iter().find(|it| unusable(it).is_some()) {
        let said = t!(
            "It is whole, but the stored setting {key} cannot be used and is passed over. `tidings config set {key} \"\"` removes it.",
            key,
            key
        );
        return Ok((CheckState::Missing, said));
    }
    Ok((CheckState::Ok, t!("It is whole and writable, in {}.", cx.data_dir().display())))
}

fn model(cx: &Context) -> Result<Found> {
    if let Some(fallback) = status::status(cx)?.fallbacks.pop() {
        return Ok((CheckState::Broken, fallback.cause));
    }
    let model = model::model(cx)?;
    Ok(match (model.analyst, model.entailment.path) {
        (_, Some(_)) if model.embedding.path.is_none() => (
            CheckState::Missing,
            t!(
                "The model that matches changes to your intent is still to be fetched. `tidings model install` gets it ({} MB).",
                model.embedding.megabytes()
            ),
        ),
        (AnalystKind::Llm, _) => {
            (CheckState::Ok, t!("A language model is set. `tidings model test` calls it.").into())
        }
        (_, Some(path)) => (CheckState::Ok, t!("The on-device model is in {}.", path.display())),
        _ => (
            CheckState::Missing,
            t!("Only the rules judge changes. `tidings model install` adds a model.").into(),
        ),
    })
}
