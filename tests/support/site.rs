//! A real HTTP server on loopback, which says whatever a test tells it to.

#![allow(dead_code, reason = "each test binary uses its own part")]

use std::collections::HashMap;
use std::io::{Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

type Handler = Arc<dyn Fn(&Request) -> Reply + Send + Sync>;

pub struct Site {
    address: SocketAddr,
    shared: Arc<Shared>,
    listener: Option<JoinHandle<()>>,
}

#[derive(Default)]
struct Shared {
    handlers: Mutex<HashMap<String, Handler>>,
    requests: Mutex<Vec<Request>>,
    closed: AtomicBool,
}

#[derive(Clone, Debug)]
pub struct Request {
    pub method: String,
    /// With its query. A request to a proxy has the whole URL here.
    pub path: String,
    /// By their names in lower case.
    pub headers: HashMap<String, String>,
    pub body: Vec<u8>,
}

#[derive(Clone)]
pub struct Reply {
    status: u16,
    headers: Vec<(String, String)>,
    body: Vec<u8>,
}

impl Reply {
    pub fn new(status: u16, body: impl AsRef<[u8]>) -> Self {
        Self { status, headers: Vec::new(), body: body.as_ref().to_vec() }
    }

    pub fn ok(body: impl AsRef<[u8]>) -> Self {
        Self::new(200, body)
    }

    pub fn redirect(to: &str) -> Self {
        Self::new(302, "").with("location", to)
    }

    /// Closes the connection without a word.
    pub fn hang_up() -> Self {
        Self::new(0, "")
    }

    pub fn with(mut self, name: &str, value: &str) -> Self {
        self.headers.push((name.into(), value.into()));
        self
    }
}

impl Site {
    pub fn new() -> Self {
        let mut site =
            Self { address: ([127, 0, 0, 1], 0).into(), shared: Arc::default(), listener: None };
        site.open();
        site
    }

    /// Listens, on the same port as before if it has been closed.
    pub fn open(&mut self) {
        let (listener, shared) = (TcpListener::bind(self.address).unwrap(), self.shared.clone());
        self.address = listener.local_addr().unwrap();
        shared.closed.store(false, Ordering::SeqCst);
        self.listener = Some(std::thread::spawn(move || {
            for stream in
                listener.incoming().flatten().take_while(|_| !shared.closed.load(Ordering::SeqCst))
            {
                let shared = shared.clone();
                std::thread::spawn(move || answer(stream, &shared));
            }
        }));
    }

    /// Connections are refused from now on.
    pub fn close(&mut self) {
        if let Some(listener) = self.listener.take() {
            self.shared.closed.store(true, Ordering::SeqCst);
            _ = TcpStream::connect(self.address);
            listener.join().unwrap();
        }
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://{}{path}", self.address)
    }

    /// Answers requests for `path`, whatever their query.
    pub fn on(&self, path: &str, handler: impl Fn(&Request) -> Reply + Send + Sync + 'static) {
        let path = path.split('?').next().unwrap_or(path);
        self.shared.handlers.lock().unwrap().insert(path.into(), Arc::new(handler));
    }

    pub fn reply(&self, path: &str, reply: Reply) {
        self.on(path, move |_| reply.clone());
    }

    pub fn put(&self, path: &str, body: impl AsRef<[u8]>) {
        self.reply(path, Reply::ok(body));
    }

    pub fn requests(&self) -> Vec<Request> {
        self.shared.requests.lock().unwrap().clone()
    }

    pub fn forget_requests(&self) {
        self.shared.requests.lock().unwrap().clear();
    }

    pub fn last(&self) -> Request {
        self.requests().pop().unwrap()
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        self.close();
    }
}

fn answer(mut stream: TcpStream, shared: &Shared) -> Option<()> {
    let request = read(&mut stream)?;
    shared.requests.lock().unwrap().push(request.clone());
    let handler = shared.handlers.lock().unwrap().get(request.path.split('?').next()?).cloned();
    let Reply { status, mut headers, body } =
        handler.map_or(Reply::new(404, ""), |it| it(&request));
    if headers.iter().all(|(name, _)| name != "content-length") {
        headers.push(("content-length".into(), body.len().to_string()));
    }
    let headers: String =
        headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
    let head = format!("HTTP/1.1 {status} -\r\nconnection: close\r\n{headers}\r\n");
    (status > 0).then(|| stream.write_all(&[head.as_bytes(), &body].concat()))?.ok()
}

fn read(stream: &mut TcpStream) -> Option<Request> {
    let (mut bytes, mut chunk) = (Vec::new(), [0; 16384]);
    loop {
        let length = stream.read(&mut chunk).ok().filter(|&length| length > 0)?;
        bytes.extend(&chunk[..length]);
        let mut slots = [httparse::EMPTY_HEADER; 64];
        let mut head = httparse::Request::new(&mut slots);
        let httparse::Status::Complete(start) = head.parse(&bytes).ok()? else { continue };
        let pair = |it: &httparse::Header| {
            (it.name.to_lowercase(), String::from_utf8_lossy(it.value).into_owned())
        };
        let headers: HashMap<_, _> = head.headers.iter().map(pair).collect();
        if bytes.len() - start >= headers.get("content-length").map_or(0, |it| it.parse().unwrap())
        {
            let (method, path) = (head.method?.into(), head.path?.into());
            return Some(Request { method, path, headers, body: bytes[start..].to_vec() });
        }
    }
}
