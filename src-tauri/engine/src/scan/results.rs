//! Reads what a search lists, side by side. Its addresses are a stranger's text, so they lead only
//! to the public web, wherever the search server itself runs.

use std::time::Duration;

use tokio::time::timeout;
use url::Url;

use crate::base::Result;
use crate::base::http::{Failure, Get, Reach};
use crate::context::Context;
use crate::domain::{SourceError, SourceKind};
use crate::source::{Reading, web};

/// For one address with all its redirects and frames, and so for all of them together.
const TIME_LIMIT: Duration = Duration::from_secs(30);

pub type Looked = Result<(SourceKind, Reading), SourceError>;

/// What is at each of `links`, in their order. Without a `kind`, each body has to show its own.
pub async fn read_each(
    cx: &Context,
    links: &[String],
    kind: Option<SourceKind>,
) -> Result<Vec<Looked>> {
    let start = |link: &String| tokio::spawn(read(cx.clone(), link.clone(), kind.clone()));
    let mut looked = Vec::new();
    for task in Vec::from_iter(links.iter().map(start)) {
        looked.push(task.await.unwrap_or_else(|_| Err(SourceError::bug())));
    }
    if looked.iter().any(Result::is_err) {
        cx.store().write(|db| db.add_waits(&cx.http().waits()))?;
    }
    Ok(looked)
}

async fn read(cx: Context, link: String, kind: Option<SourceKind>) -> Looked {
    let url = Url::parse(&link).map_err(SourceError::unreadable)?;
    let get = Get { reach: Reach::Public, ..Get::new(url) };
    tokio::select! {
        looked = timeout(TIME_LIMIT, web::look_once(cx.http(), get, kind)) => {
            looked.unwrap_or(Err(Failure::TimedOut.into()))
        }
        () = cx.stopped() => Err(Failure::TimedOut.into()),
    }
}
