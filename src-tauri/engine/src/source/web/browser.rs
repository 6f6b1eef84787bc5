//! Has the user's own Chromium run a page's JavaScript, in a profile that is thrown away.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use tempfile::NamedTempFile;
use tokio::io::AsyncReadExt;
use tokio::process::Command;
use tokio::sync::Semaphore;
use url::Url;

use super::download::body_of;
use crate::base::http::secrets::without_secrets;
use crate::base::http::{Failure, Reach, Relay, Response, SIZE_LIMIT, USER_AGENT};
use crate::domain::{Body, Settings, SourceError};

const TIME_LIMIT: Duration = Duration::from_secs(45);

const ON_THE_PATH: [&str; 5] =
    ["chromium", "chromium-browser", "google-chrome", "microsoft-edge", "brave-browser"];

const MACOS_APPS: [&str; 4] = ["Chromium", "Google Chrome", "Microsoft Edge", "Brave Browser"];

const WINDOWS_PROGRAMS: [&str; 4] = [
    "Chromium/Application/chrome.exe",
    "Google/Chrome/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
    "BraveSoftware/Brave-Browser/Application/brave.exe",
];

/// The budget lets timers and requests run for ten seconds of the page's own time.
const FLAGS: &str = "--headless --dump-dom --virtual-time-budget=10000 --disable-gpu --disable-quic \
    --no-first-run --disable-background-networking --disable-component-update --disable-sync \
    --disable-extensions --mute-audio --password-store=basic --use-mock-keychain \
    --blink-settings=imagesEnabled=false";

/// These leave a public page no way around the [`Relay`]: no exception for loopback, no name that the
/// browser looks up itself, and no datagrams.
const RELAY_FLAGS: [&str; 4] = [
    "--proxy-bypass-list=<-loopback>",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
];

pub struct Browser {
    program: PathBuf,
    /// The source's address has a secret, and so may any that it redirects to.
    is_secret: bool,
}

impl Browser {
    pub fn find(settings: &Settings, is_secret: bool) -> Result<Self, SourceError> {
        let program = settings.browser.clone().or_else(|| installed(|it| std::env::var_os(it)));
        program.map(|program| Self { program, is_secret }).ok_or_else(|| {
            SourceError::unreadable(t!(
                "Rendering needs Chromium, Chrome, Edge or Brave, and none was found. Install one, or name it \
                 in the setting pages.browser."
            ))
        })
    }

    /// Renders the page at which `response` ended, so its redirects and status have been checked.
    pub async fn render(&self, response: Response) -> Result<Body, SourceError> {
        static BROWSERS: Semaphore = Semaphore::const_new(2);
        let _turn = BROWSERS.acquire().await;
        let dumped = tokio::time::timeout(TIME_LIMIT, self.dump(&response.url)).await;
        let bytes = dumped.unwrap_or_else(|late| Err(late.into())).map_err(|cause| {
            let program = self.program.display();
            SourceError::Unreadable(t!("{} cannot render the page: {cause}.", program, cause))
        })?;
        if bytes.len() > SIZE_LIMIT {
            return Err(Failure::TooLarge(SIZE_LIMIT).into());
        }
        Ok(Body {
            content_type: Some("text/html; charset=utf-8".into()),
            bytes,
            ..body_of(response)
        })
    }

    async fn dump(&self, url: &Url) -> std::io::Result<Vec<u8>> {
        let (profile, mut command) = (tempfile::tempdir()?, Command::new(&self.program));
        command
            .args(FLAGS.split_whitespace())
            .arg(format!("--user-agent={USER_AGENT}"))
            .arg(format!("--user-data-dir={}", profile.path().display()))
            // Chromium does not start as root with its sandbox.
            .args(is_roots(profile.path()).then_some("--no-sandbox"));
        let relay = match Reach::from(url).await {
            Reach::Public => Some(Relay::open().await?),
            Reach::Anywhere => None,
        };
        if let Some(Relay { address, .. }) = &relay {
            command.arg(format!("--proxy-server=http://{address}")).args(RELAY_FLAGS);
        }
        // Every user of the machine can read a command line.
        let is_secret = self.is_secret || without_secrets(url.as_str()) != url.as_str();
        let signpost = is_secret.then(|| signpost(profile.path(), url)).transpose()?;
        command.arg(signpost.as_ref().map_or(url.as_str().as_ref(), |it| it.path().as_os_str()));

        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
        crate::base::child::keep_from_the_console(command.as_std_mut());
        let (mut child, mut bytes) = (command.kill_on_drop(true).spawn()?, Vec::new());
        if let Some(output) = child.stdout.take() {
            output.take(SIZE_LIMIT as u64 + 1).read_to_end(&mut bytes).await?;
        }
        match child.wait().await? {
            status if status.success() || bytes.len() > SIZE_LIMIT => Ok(bytes),
            status => Err(std::io::Error::other(status.to_string())),
        }
    }
}

/// The first browser that is installed, for all users or for this one, as `variable` locates them.
fn installed(variable: impl Fn(&str) -> Option<OsString>) -> Option<PathBuf> {
    let first = |folders: Vec<PathBuf>, programs: &[String]| {
        let paths =
            programs.iter().flat_map(|it| folders.iter().map(move |folder| folder.join(it)));
        paths.into_iter().find(|path| path.is_file())
    };
    let path = std::env::split_paths(&variable("PATH").unwrap_or_default()).collect();
    let macos = [Some("/".into()), variable("HOME")].into_iter().flatten();
    let windows =
        ["ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA"].into_iter().flat_map(&variable);
    let app = |name| format!("Applications/{name}.app/Contents/MacOS/{name}");
    first(path, &ON_THE_PATH.map(String::from))
        .or_else(|| first(macos.map(PathBuf::from).collect(), &MACOS_APPS.map(app)))
        .or_else(|| {
            first(windows.map(PathBuf::from).collect(), &WINDOWS_PROGRAMS.map(String::from))
        })
}

/// A private file that sends the browser on to `url`.
fn signpost(folder: &Path, url: &Url) -> std::io::Result<NamedTempFile> {
    let mut file = NamedTempFile::with_suffix_in(".html", folder)?;
    let url = quick_xml::escape::escape(url.as_str());
    write!(file, r#"<meta http-equiv="refresh" content="0;url={url}">"#).map(|()| file)
}

#[cfg(unix)]
fn is_roots(own: &Path) -> bool {
    own.metadata().is_ok_and(|it| std::os::unix::fs::MetadataExt::uid(&it) == 0)
}

#[cfg(not(unix))]
fn is_roots(_: &Path) -> bool {
    false
}

// On a Mac, a browser in /Applications would be found first.
#[cfg(all(test, not(target_os = "macos")))]
mod tests {
    use super::*;

    #[test]
    fn a_browser_that_is_installed_for_one_user_is_found() {
        for (variable, program) in [
            ("HOME", "Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge"),
            ("HOME", "Applications/Brave Browser.app/Contents/MacOS/Brave Browser"),
            ("LOCALAPPDATA", "BraveSoftware/Brave-Browser/Application/brave.exe"),
        ] {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join(program);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(&path, "").unwrap();
            assert_eq!(installed(|it| (it == variable).then(|| folder.path().into())), Some(path));
        }
    }
}
