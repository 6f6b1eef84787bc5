//! A user's machine: a scratch folder with notes and data in it, and the real command line.

#![allow(dead_code, reason = "each test binary uses its own part")]

pub mod model;
pub mod pdf;
pub mod site;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::{Duration, Instant};

use serde_json::Value;

/// Reserved for documentation. Only the test's own proxy is ever asked for it.
pub const PUBLIC: &str = "http://203.0.113.7";

/// A home that has this file trusts the certificate in it.
pub const CERTIFICATE: &str = "certificate.pem";

pub struct Home(tempfile::TempDir);

/// A binary of this workspace. `cargo test --workspace` builds both before it runs any test.
pub fn binary(name: &str) -> PathBuf {
    let tests = std::env::current_exe().unwrap();
    let path = tests
        .ancestors()
        .nth(2)
        .unwrap()
        .join(name)
        .with_extension(std::env::consts::EXE_EXTENSION);
    assert!(path.exists(), "{name} is not built: run `cargo test --workspace`");
    path
}

/// The entailment model's folder in the machine's own cache. The first call may download it.
pub fn installed_model() -> &'static Path {
    Path::new(INSTALLED["path"].as_str().unwrap())
}

/// The same for the embedding model.
pub fn installed_embedding() -> &'static Path {
    Path::new(INSTALLED["embedding"]["path"].as_str().unwrap())
}

static INSTALLED: std::sync::LazyLock<Value> = std::sync::LazyLock::new(|| {
    let data = tempfile::tempdir().unwrap();
    let mut install = Command::new(binary("tidings"));
    let output = install
        .args(["--json", "model", "install", "--data-dir"])
        .arg(data.path())
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
});

/// A server's program: from the PATH, or else from conda-forge, kept in the user's cache.
pub fn program(name: &str, package: &str) -> PathBuf {
    let cache = std::env::var_os("XDG_CACHE_HOME")
        .map_or(std::env::home_dir().unwrap().join(".cache"), PathBuf::from);
    let (prefix, path) =
        (cache.join("tidings").join(name), std::env::var_os("PATH").unwrap_or_default());
    let folders = std::env::split_paths(&path).chain([prefix.join("bin")]);
    folders.map(|folder| folder.join(name)).find(|path| path.is_file()).unwrap_or_else(|| {
        _ = std::fs::remove_dir_all(&prefix);
        let mut install = Command::new("micromamba");
        install
            .args(["create", "--yes", "--quiet", "--channel", "conda-forge", package, "--prefix"])
            .arg(&prefix);
        let installed = install
            .output()
            .unwrap_or_else(|_| panic!("this test needs {name}, or micromamba to install it"));
        assert!(installed.status.success(), "{installed:?}");
        prefix.join("bin").join(name)
    })
}

/// A port on loopback for a server that cannot be told to pick one.
pub fn free_address() -> String {
    std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string()
}

impl Home {
    pub fn new() -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        std::fs::create_dir(home.path("notes")).unwrap();
        home
    }

    /// With a watch `w` on `notes/`, past its baseline.
    pub fn watching(notes: &[(&str, &str)]) -> Self {
        let home = Self::new();
        for (name, text) in notes {
            home.write(name, text);
        }
        home.ok("watch add w notes");
        assert_eq!(home.run()["sources"][0]["outcome"], "baseline");
        home
    }

    pub fn path(&self, relative: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(relative)
    }

    /// Makes the home's model cache the machine's, so that installing finds the files there.
    #[cfg(unix)]
    pub fn share_model(&self) {
        std::os::unix::fs::symlink(installed_model().ancestors().nth(3).unwrap(), self.path("hub"))
            .unwrap();
    }

    /// The same place as `installed`, but in the home's own cache.
    pub fn own_copy(&self, installed: &Path) -> PathBuf {
        self.path("hub")
            .join(installed.strip_prefix(installed.ancestors().nth(3).unwrap()).unwrap())
    }

    /// Gives the home's own cache the files of one installed model.
    #[cfg(unix)]
    pub fn link_model(&self, installed: &Path) {
        let folder = self.own_copy(installed);
        std::fs::create_dir_all(&folder).unwrap();
        for name in ["tokenizer.json", "model.safetensors"] {
            std::os::unix::fs::symlink(installed.join(name), folder.join(name)).unwrap();
        }
    }

    pub fn note(&self, name: &str) -> PathBuf {
        self.path("notes").join(name)
    }

    /// Saves a note in one step, as editors do.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.note(name).parent().unwrap()).unwrap();
        std::fs::write(self.path("unsaved"), content).unwrap();
        std::fs::rename(self.path("unsaved"), self.note(name)).unwrap();
    }

    pub fn rename(&self, from: &str, to: &str) {
        std::fs::create_dir_all(self.path(to).parent().unwrap()).unwrap();
        std::fs::rename(self.path(from), self.path(to)).unwrap();
    }

    /// The contents of the files in a folder, which need not exist.
    pub fn files(&self, folder: &str) -> Vec<String> {
        let files =
            self.path(folder).read_dir().into_iter().flatten().map(|file| file.unwrap().path());
        let visible =
            files.filter(|path| !path.file_name().unwrap().to_string_lossy().starts_with('.'));
        visible.map(|path| std::fs::read_to_string(path).unwrap()).collect()
    }

    /// `tidings` with arguments split at spaces. A `_` is a space within one.
    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(binary("tidings"));
        command.args(args.split(' ').map(|arg| arg.replace('_', " ")));
        command
            .current_dir(self.0.path())
            .env("TIDINGS_DATA_DIR", self.path("data"))
            .env("HF_HUB_CACHE", self.path("hub"))
            .env("LANGUAGE", "en")
            // The keychain of whoever runs the tests is not theirs to fill.
            .env("DBUS_SESSION_BUS_ADDRESS", "unix:path=/no/bus");
        if self.path(CERTIFICATE).exists() {
            command.env("SSL_CERT_FILE", self.path(CERTIFICATE));
        }
        for name in [
            "HTTP_PROXY",
            "http_proxy",
            "HTTPS_PROXY",
            "https_proxy",
            "ALL_PROXY",
            "all_proxy",
            "NO_PROXY",
            "no_proxy",
            "TIDINGS_SEARCH_API_KEY",
            "TIDINGS_LLM_API_KEY",
        ] {
            command.env_remove(name);
        }
        command
    }

    /// Like [`Self::ok`], for arguments that are to be taken as they are.
    pub fn succeeds(&self, args: &[&str]) -> String {
        let output = self.command(args[0]).args(&args[1..]).output().unwrap();
        assert!(output.status.success(), "{args:?}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn output(&self, args: &str) -> Output {
        self.command(args).output().unwrap()
    }

    pub fn ok(&self, args: &str) -> String {
        let output = self.output(args);
        assert!(output.status.success(), "{args}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// The message of a command that must exit with `status`.
    pub fn fails(&self, args: &str, status: i32) -> String {
        let output = self.output(args);
        assert_eq!(output.status.code(), Some(status), "{args}: {output:?}");
        String::from_utf8(output.stderr).unwrap()
    }

    pub fn json_with_status(&self, args: &str, status: i32) -> Value {
        let output = self.output(&format!("--json {args}"));
        assert_eq!(output.status.code(), Some(status), "{args}: {output:?}");
        serde_json::from_slice(&output.stdout).unwrap()
    }

    pub fn json(&self, args: &str) -> Value {
        self.json_with_status(args, 0)
    }

    /// The first watch's report.
    pub fn run(&self) -> Value {
        self.json("run")["runs"][0].take()
    }

    /// The first report of a command whose requests go to `proxy`, whatever its exit status.
    pub fn run_through(&self, args: &str, proxy: &site::Site) -> Value {
        let mut command = self.command(&format!("--json {args}"));
        command.envs(["HTTP_PROXY", "HTTPS_PROXY"].map(|name| (name, proxy.url(""))));
        let output = command.output().unwrap();
        serde_json::from_slice::<Value>(&output.stdout).unwrap()["runs"][0].take()
    }

    pub fn edit(&self, name: &str, content: impl AsRef<[u8]>) -> Value {
        self.write(name, content);
        self.run()
    }

    /// The database, behind the program's back.
    pub fn database(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.path("data/tidings.db")).unwrap()
    }

    pub fn entries(&self, channel: &str) -> Vec<Value> {
        let filter = if channel == "all" { String::new() } else { format!(" --channel {channel}") };
        self.json(&format!("inbox{filter}"))["entries"].as_array().unwrap().clone()
    }

    /// Each claim of `w` as "state: text".
    pub fn ledger(&self) -> Vec<String> {
        let claims = &self.json("ledger w")["claims"];
        pluck(claims, "/state")
            .iter()
            .zip(pluck(claims, "/text"))
            .map(|(state, text)| format!("{state}: {text}"))
            .collect()
    }
}

/// The string at `pointer` in each element of a list.
pub fn pluck<'a>(list: &'a Value, pointer: &str) -> Vec<&'a str> {
    list.as_array()
        .unwrap()
        .iter()
        .map(|it| it.pointer(pointer).unwrap().as_str().unwrap())
        .collect()
}

pub const NONE: [&str; 0] = [];

/// Waits for another process. The deadline only keeps a failing test from hanging.
#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !holds() {
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// A child process that does not outlive its test.
pub struct Running(pub std::process::Child);

impl Running {
    pub fn start(command: &mut Command) -> Self {
        Self(command.stdout(std::process::Stdio::null()).spawn().unwrap())
    }

    pub fn is_alive(&mut self) -> bool {
        self.0.try_wait().unwrap().is_none()
    }

    pub fn signal(&self, signal: &str) {
        let kill = format!("kill -{signal} {}", self.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}
