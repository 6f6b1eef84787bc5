//! A proxy on loopback for the browser that renders a public page. It connects to public addresses
//! only, whatever name a script asks for, and by way of the system's proxy if there is one.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;

use hyper_util::client::proxy::matcher::{Intercept, Matcher};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use tokio_socks::tcp::Socks5Stream;
use url::{Position, Url};

use super::{address, proxy_for};

/// The most bytes and headers of a request's head.
const HEAD_LIMIT: u64 = 256 << 10;
const HEADER_LIMIT: usize = 200;

/// It serves until it is dropped.
pub struct Relay {
    pub address: SocketAddr,
    _serving: JoinSet<()>,
}

impl Relay {
    pub async fn open() -> io::Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let (address, mut serving) = (listener.local_addr()?, JoinSet::new());
        serving.spawn(async move {
            let (proxies, mut connections) = (Arc::new(Matcher::from_system()), JoinSet::new());
            while let Ok((browser, _)) = listener.accept().await {
                connections.spawn(serve(BufReader::new(browser), proxies.clone()));
            }
        });
        Ok(Self { address, _serving: serving })
    }
}

/// One tunnel or one plain request, so that no further one goes unchecked. Closing the connection
/// is all the refusal that a browser needs.
async fn serve(mut browser: BufReader<TcpStream>, proxies: Arc<Matcher>) -> Option<()> {
    let request = Request::read(&mut browser).await?;
    let proxy = proxy_for(&proxies, &request.url);
    let mut server = connect(&request.url, proxy.as_ref()).await?;
    let http_proxy = proxy.as_ref().filter(|it| it.uri().scheme_str() == Some("http"));
    match request.is_tunnel() && http_proxy.is_none() {
        true => browser.write_all(b"HTTP/1.1 200 OK\r\n\r\n").await.ok()?,
        false => server.write_all(&request.head_for(http_proxy)).await.ok()?,
    }
    if request.is_tunnel() {
        return tokio::io::copy_bidirectional(&mut browser, &mut server).await.ok().map(drop);
    }
    tokio::io::copy(&mut (&mut browser).take(request.length), &mut server).await.ok()?;
    let (mut more, mut answer) = tokio::io::split(browser);
    tokio::select! {
        _ = tokio::io::copy(&mut server, &mut answer) => Some(()),
        _ = more.read_u8() => None,
    }
}

/// A connection that leads to `url`, or to the HTTP proxy that is to be asked for it.
async fn connect(url: &Url, proxy: Option<&Intercept>) -> Option<TcpStream> {
    let Some(proxy) = proxy else {
        return TcpStream::connect(&address::public_addresses(url).await[..]).await.ok();
    };
    // A proxy looks the name up itself, so this is as much as can be checked.
    if address::is_local(url).await {
        return None;
    }
    let at = |usual| {
        Some(format!("{}:{}", proxy.uri().host()?, proxy.uri().port_u16().unwrap_or(usual)))
    };
    let to = format!("{}:{}", url.host_str()?, url.port_or_known_default()?);
    let socks = match (proxy.uri().scheme_str()?, proxy.raw_auth()) {
        ("http", _) => return TcpStream::connect(at(80)?).await.ok(),
        ("socks5" | "socks5h", None) => Socks5Stream::connect(&*at(1080)?, to).await,
        ("socks5" | "socks5h", Some((user, password))) => {
            Socks5Stream::connect_with_password(&*at(1080)?, to, user, password).await
        }
        _ => return None,
    };
    socks.ok().map(Socks5Stream::into_inner)
}

struct Request {
    method: String,
    /// As a proxy is asked for it.
    target: String,
    url: Url,
    /// Without those that are about the connection.
    headers: Vec<u8>,
    /// Of the body.
    length: u64,
}

impl Request {
    async fn read(browser: &mut BufReader<TcpStream>) -> Option<Self> {
        let (mut head, mut limited) = (Vec::new(), browser.take(HEAD_LIMIT));
        while !head.ends_with(b"\r\n\r\n") {
            limited.read_until(b'\n', &mut head).await.ok().filter(|&length| length > 0)?;
        }
        let mut slots = [httparse::EMPTY_HEADER; HEADER_LIMIT];
        let mut parsed = httparse::Request::new(&mut slots);
        parsed.parse(&head).ok()?;
        let (method, target) = (parsed.method?.to_owned(), parsed.path?.to_owned());
        let url = if method == "CONNECT" { format!("https://{target}") } else { target.clone() };
        let (mut headers, mut length) = (Vec::new(), 0);
        for httparse::Header { name, value } in parsed.headers {
            match name.to_ascii_lowercase().as_str() {
                "connection" | "proxy-connection" => continue,
                "content-length" => length = str::from_utf8(value).ok()?.parse().ok()?,
                _ => {}
            }
            headers.extend([name.as_bytes(), b": ", value, b"\r\n"].concat());
        }
        Some(Self { method, target, url: url.parse().ok()?, headers, length })
    }

    fn is_tunnel(&self) -> bool {
        self.method == "CONNECT"
    }

    fn head_for(&self, proxy: Option<&Intercept>) -> Vec<u8> {
        let own = &self.url[Position::BeforePath..Position::AfterQuery];
        let line = format!("{} {} HTTP/1.1\r\n", self.method, proxy.map_or(own, |_| &self.target));
        let login = proxy
            .and_then(Intercept::basic_auth)
            .map(|login| [b"proxy-authorization: ", login.as_bytes(), b"\r\n"].concat());
        let end: &[u8] = if self.is_tunnel() { b"\r\n" } else { b"connection: close\r\n\r\n" };
        [line.as_bytes(), &self.headers, &login.unwrap_or_default(), end].concat()
    }
}
