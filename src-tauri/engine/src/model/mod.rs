//! The two on-device models: getting them, and asking them. One says whether a sentence follows
//! from another, and one what a text is about.
//!
//! Each runs in a child process that lives for one batch of work. The tray stays small, and a
//! model that crashes or runs out of memory takes nothing with it.

mod child;
mod deberta;
mod embedding;
mod entailment;
mod hub;
mod install;
mod modernbert;
mod neighbours;
mod vocabulary;
mod weights;
mod worker;

pub use embedding::{Embedding, embed};
pub use entailment::{Answer, Question, ask};
pub use hub::{EMBEDDING, ENTAILMENT, Model};
pub use neighbours::{Neighbour, neighbours};
pub use worker::run_if_worker;

/// What goes wrong inside the child process. The parent gets it as text.
type Failure = Box<dyn std::error::Error + Send + Sync>;
