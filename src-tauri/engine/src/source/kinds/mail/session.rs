//! A talk with an IMAP server. It is always over TLS, and it changes nothing there.

use std::io::ErrorKind;
use std::sync::Arc;
use std::time::Duration;

use async_imap::Client;
use async_imap::error::Error;
use async_imap::imap_proto::{MailboxDatum, Response, Status};
use futures_util::TryStreamExt;
use percent_encoding::percent_decode_str;
use rustls_platform_verifier::ConfigVerifierExt;
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use tokio_rustls::client::TlsStream;
use tokio_rustls::rustls::ClientConfig;
use url::{Host, Url};

use crate::base::http::Failure;
use crate::domain::SourceError;
use crate::source::web::Login;
use crate::text::clip;

/// For each step, from the command to the end of its answer.
const TIME_LIMIT: Duration = Duration::from_secs(30);

/// How many bytes of a message are fetched. Its text comes before its attachments.
const MESSAGE_LIMIT: usize = 4 << 20;

pub struct Session(async_imap::Session<TlsStream<TcpStream>>);

pub struct Folder {
    /// While this stays the same, so does each message's number.
    pub validity: u32,
    /// No message has a higher number.
    pub newest: u32,
}

impl Session {
    /// Logs in, and opens the folder at `url` for reading only.
    pub async fn open(
        url: &Url,
        Login { user, password }: &Login,
    ) -> Result<(Self, Folder), SourceError> {
        let client = timed(connect(url)).await??;
        let mut session = timed(client.login(user, password)).await?.map_err(|(cause, _)| match cause {
            Error::No(said) | Error::Bad(said) => SourceError::Unreadable(t!(
                "The server refused the login ({}). Most providers need an app password here, and Tidings cannot sign in with OAuth.",
                words_of(&said.replace(password, "…"))
            )),
            other => broke_off(other),
        })?;
        // NetEase opens no folder for a program that has not named itself.
        if timed(session.capabilities()).await?.map_err(broke_off)?.has_str("ID") {
            timed(session.id([("name", Some("Tidings"))])).await?.map_err(broke_off)?;
        }
        let name = percent_decode_str(url.path().trim_matches('/')).decode_utf8_lossy();
        let name = if name.is_empty() { "INBOX" } else { &name };
        let opened = timed(session.examine(utf7_imap::encode_utf7_imap(name.into()))).await?;
        let folder = opened.map_err(|cause| match cause {
            Error::No(said) => SourceError::Unreadable(t!(
                "The folder “{}” cannot be opened ({}).",
                name,
                words_of(&said)
            )),
            other => broke_off(other),
        })?;
        let (mut session, validity) = (Self(session), folder.uid_validity.unwrap_or_default());
        let newest = match folder.uid_next {
            Some(next) => next.saturating_sub(1),
            None => session.search("ALL").await?.pop().unwrap_or_default(),
        };
        Ok((session, Folder { validity, newest }))
    }

    /// The numbers of the messages that match, in order. The library's own search would take a refusal
    /// for no match.
    pub async fn search(&mut self, query: &str) -> Result<Vec<u32>, SourceError> {
        let ask = async {
            let (mut uids, sent) =
                (Vec::new(), self.0.run_command(format!("UID SEARCH {query}")).await?);
            loop {
                match self.0.read_response().await?.ok_or(Error::ConnectionLost)?.parsed() {
                    Response::MailboxData(MailboxDatum::Search(more)) => uids.extend(more),
                    Response::Done { tag, status: Status::Ok, .. } if *tag == sent => {
                        return Ok(uids);
                    }
                    Response::Done { tag, .. } if *tag == sent => {
                        return Err(Error::No("UID SEARCH".into()));
                    }
                    _ => {}
                }
            }
        };
        let mut uids: Vec<u32> = timed(ask).await?.map_err(broke_off)?;
        uids.sort_unstable();
        Ok(uids)
    }

    /// The message stays unseen.
    pub async fn fetch(&mut self, uid: u32) -> Result<Vec<u8>, SourceError> {
        let ask = async {
            let answers = self
                .0
                .uid_fetch(uid.to_string(), format!("BODY.PEEK[]<0.{MESSAGE_LIMIT}>"))
                .await?;
            answers.try_collect::<Vec<_>>().await
        };
        let answers = timed(ask).await?.map_err(broke_off)?;
        let body = answers.iter().find_map(|it| it.body()).map(Vec::from);
        body.ok_or_else(|| {
            SourceError::unreadable(t!("The server listed a message, and then did not send it."))
        })
    }

    pub async fn close(mut self) {
        _ = timed(self.0.logout()).await;
    }
}

async fn connect(url: &Url) -> Result<Client<TlsStream<TcpStream>>, SourceError> {
    let host = match url.host() {
        Some(Host::Ipv6(address)) => address.to_string(),
        _ => url.host_str().unwrap_or_default().into(),
    };
    let starts_plain = url.scheme() == "imap";
    let port = url.port().unwrap_or(if starts_plain { 143 } else { 993 });
    let mut stream =
        TcpStream::connect((host.as_str(), port)).await.map_err(|cause| Failure::Unreachable {
            silent: cause.kind() != ErrorKind::ConnectionRefused,
            cause: cause.to_string(),
        })?;
    if starts_plain {
        let mut client = Client::new(stream);
        client.read_response().await.map_err(|it| broke_off(it.into()))?;
        client.run_command_and_check_ok("STARTTLS", None).await.map_err(|_| {
            SourceError::unreadable(t!(
                "The server does not offer TLS, so the password was not sent."
            ))
        })?;
        stream = client.into_inner();
    }
    let insecure = |cause: &dyn std::fmt::Display| {
        SourceError::Unreadable(t!("No secure connection could be made: {cause}.", cause))
    };
    let config = ClientConfig::with_platform_verifier().map_err(|it| insecure(&it))?;
    let name = host.try_into().map_err(|it| insecure(&it))?;
    let stream = TlsConnector::from(Arc::new(config)).connect(name, stream).await;
    let mut client = Client::new(stream.map_err(|it| insecure(&it))?);
    if !starts_plain {
        client.read_response().await.map_err(|it| broke_off(it.into()))?;
    }
    Ok(client)
}

async fn timed<T>(step: impl Future<Output = T>) -> Result<T, Failure> {
    tokio::time::timeout(TIME_LIMIT, step).await.map_err(|_| Failure::TimedOut)
}

/// The library's words for an answer that it cannot parse have that answer in them, which is mail.
fn broke_off(cause: Error) -> SourceError {
    let cause = match cause {
        Error::Io(cause) => cause.kind().to_string(),
        Error::No(said) | Error::Bad(said) => words_of(&said),
        Error::ConnectionLost => t!("the connection was lost").into(),
        _ => t!("it is not IMAP").into(),
    };
    Failure::BrokeOff(cause).into()
}

/// What the server said, out of the library's dump of its answer.
fn words_of(said: &str) -> String {
    clip(said.split('"').nth(1).unwrap_or(said).trim_end_matches('.'), 200)
}
