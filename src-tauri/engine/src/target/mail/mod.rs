//! A mailbox, through an SMTP server.

mod letter;

use std::time::Duration;

use lettre::message::{Mailbox, MultiPart};
use lettre::transport::smtp;
use lettre::transport::smtp::authentication::{Credentials, Mechanism};
use lettre::transport::smtp::client::{SmtpConnection, TlsParameters};
use lettre::transport::smtp::extension::ClientId;
use lettre::{Address, Message};
use percent_encoding::percent_decode_str;
use serde_json::{Value, json};
use url::{Host, Url};

use super::{AboutTarget, Access, Form, Place, SendError, Target};
use crate::base::http::{is_this_machine, link, root_cause};
use crate::base::{Error, Result};
use crate::domain::{Payload, Receipt};
use crate::text::clip;

/// For each step of the talk with the server.
const TIME_LIMIT: Duration = Duration::from_secs(30);

/// The most bytes of a mail's text.
const LONGEST: usize = 200_000;

pub struct Mail;

impl Target for Mail {
    fn about(&self) -> AboutTarget {
        AboutTarget {
            name: "mail",
            label: t!("Mail"),
            form: Form::Message,
            can_be_undone: false,
            token: Some("the account's password"),
        }
    }

    fn schemes(&self) -> &'static [&'static str] {
        &["smtps", "smtp"]
    }

    fn is_at(&self, url: &Url) -> bool {
        self.schemes().contains(&url.scheme())
    }

    fn locate(&self, url: Url) -> Result<(String, Url)> {
        let to = Vec::from_iter(Parties::of(&url)?.to.iter().map(Address::to_string));
        Ok((format!("{}://{}/{}", url.scheme(), link::host(&url), to.join(",")), url))
    }

    fn body(&self, payload: &Payload) -> Value {
        json!({"subject": payload.name, "text": payload.content, "html": letter::html(payload)})
    }

    fn fits(&self, payload: &Payload) -> bool {
        payload.content.len() <= LONGEST
    }

    fn send(&self, to: &Place, payload: &Payload) -> Result<Receipt, SendError> {
        let (hook, refused) = (to.hook()?, |cause: String| SendError::Failed(cause));
        let message = Parties::of(hook.url())?
            .message(payload, hook.http.now().into())
            .map_err(|it| refused(it.to_string()))?;
        let password = password(&hook.access);
        let complaint = |cause: &smtp::Error| {
            let said = root_cause(cause);
            let said = password.iter().fold(said, |said, password| said.replace(password, "…"));
            let status = cause.status().map_or(String::new(), |code| format!("{code} "));
            clip(&format!("{status}{}", said.trim_end_matches('.')), 300)
        };
        let mut server = connect(hook.url(), password.is_some()).map_err(|it| {
            refused(t!(
                "No secure connection to the mail server could be made: {}.",
                complaint(&it)
            ))
        })?;
        if let Some(password) = password.clone() {
            let login = Credentials::new(decoded(hook.url().username()), password);
            server.auth(&[Mechanism::Plain, Mechanism::Login], &login).map_err(|it| {
                refused(t!(
                    "The server refused the login ({}). Most providers need an app password here, and Tidings cannot sign in with OAuth.",
                    complaint(&it)
                ))
            })?;
        }
        match server.send(message.envelope(), &message.formatted()) {
            Ok(_) => {
                _ = server.quit();
                Ok(Receipt::default())
            }
            Err(it) if it.status().is_some() || it.is_client() => {
                Err(refused(t!("The mail server refused the mail: {}.", complaint(&it))))
            }
            Err(it) => Err(SendError::Unknown(t!(
                "The mail server did not say whether it took the mail: {}.",
                complaint(&it)
            ))),
        }
    }
}

struct Parties {
    from: Address,
    to: Vec<Address>,
}

impl Parties {
    /// Either is the account's own address unless `url` names it. A plus in there is no space.
    fn of(url: &Url) -> Result<Self> {
        let named = |name: &str| {
            let pairs =
                url.query().unwrap_or_default().split('&').filter_map(|it| it.split_once('='));
            let values = Vec::from_iter(pairs.filter(|it| it.0 == name).map(|it| it.1)).join(",");
            decoded(if values.is_empty() { url.username() } else { &values })
        };
        let to = named("to").split(',').map(|it| it.trim().parse()).collect::<Result<_, _>>();
        match (named("from").parse(), to) {
            (Ok(from), Ok(to)) if url.has_host() && url.path().len() <= 1 => Ok(Self { from, to }),
            _ => Err(Error::invalid(t!(
                "Give the account and the server, as in smtps://li@example.com@smtp.example.com. For other addresses, add ?to=ADDRESS&from=ADDRESS."
            ))),
        }
    }

    /// A mail that is sent again has the same id, by which a mailbox can drop it.
    fn message(
        self,
        payload: &Payload,
        now: std::time::SystemTime,
    ) -> Result<Message, lettre::error::Error> {
        let id = format!("<{}@{}>", payload.key, self.from.domain());
        let head = Message::builder().from(Mailbox::new(Some("Tidings".into()), self.from));
        let head = self.to.into_iter().fold(head, |head, to| head.to(to.into()));
        let forms =
            MultiPart::alternative_plain_html(payload.content.clone(), letter::html(payload));
        head.subject(clip(&payload.name, 200)).date(now).message_id(Some(id)).multipart(forms)
    }
}

fn password(Access { url, token }: &Access) -> Option<String> {
    token.clone().or(url.password().map(decoded))
}

fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

/// Only a relay on this machine that needs no password is spoken to without TLS.
fn connect(url: &Url, has_a_password: bool) -> Result<SmtpConnection, smtp::Error> {
    let host = match url.host() {
        Some(Host::Ipv6(address)) => address.to_string(),
        _ => url.host_str().unwrap_or_default().into(),
    };
    // In an address of this scheme, a host is only a name.
    let is_local =
        Url::parse(&format!("http://{}", link::host(url))).is_ok_and(|it| is_this_machine(&it));
    let (starts_plain, name) = (url.scheme() == "smtp", ClientId::default());
    let server = (host.as_str(), url.port().unwrap_or(if starts_plain { 587 } else { 465 }));
    let tls = TlsParameters::new(host.clone())?;
    let mut connection = SmtpConnection::connect(
        server,
        Some(TIME_LIMIT),
        &name,
        (!starts_plain).then_some(&tls),
        None,
    )?;
    if starts_plain && (has_a_password || !is_local) {
        connection.starttls(&tls, &name)?;
    }
    Ok(connection)
}
