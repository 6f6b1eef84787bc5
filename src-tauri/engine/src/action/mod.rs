//! What a watch may do with a brief, and how far it may go alone.
//!
//! A draft holds the exact payload and target. It is written with the brief, waits for permission
//! if it needs any, and is carried out by [`outbox`], never inside a transaction. Each step is
//! audited.

mod audit;
pub mod decide;
mod draft;
mod forward;
pub mod ladder;
pub mod outbox;
pub mod payload;
mod view;
mod wording;

pub use self::draft::draft;
pub use self::view::{Action, Draft};
use crate::domain::{Agency, StoredAction};
use crate::target;

/// `hosts`, and the other machines that `actions` may send to.
pub fn with_recipients<'a>(
    mut hosts: Vec<String>,
    actions: impl IntoIterator<Item = &'a StoredAction>,
) -> Vec<String> {
    let sending = actions.into_iter().filter(|action| action.permission.agency != Agency::Notify);
    for host in sending.filter_map(|action| target::host(&action.target)) {
        hosts.extend((!hosts.iter().any(|known| known == host)).then(|| host.to_owned()));
    }
    hosts
}
