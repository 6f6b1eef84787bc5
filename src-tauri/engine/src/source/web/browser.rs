//! Has the user's own Chromium run a page's JavaScript, in a profile that is thrown away.

use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use tokio::io::AsyncReadExt;
use tokio::process::Command;
use tokio::sync::Semaphore;

use super::Body;
use crate::http::{self, Failure, Http, Response, SIZE_LIMIT, USER_AGENT};
use crate::settings::Settings;
use crate::source::SourceError;

const TIME_LIMIT: Duration = Duration::from_secs(45);

const PROGRAMS: [&str; 9] = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "microsoft-edge",
    "brave-browser",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
];

/// The budget lets timers and requests run for ten seconds of the page's own time.
const FLAGS: &str = "--headless --dump-dom --virtual-time-budget=10000 --disable-gpu --disable-quic \
    --no-first-run --disable-background-networking --disable-component-update --disable-sync \
    --disable-extensions --mute-audio --password-store=basic --use-mock-keychain \
    --blink-settings=imagesEnabled=false";

/// What a public page's scripts may not reach. Chromium matches these against the host as written.
const LOCAL_HOSTS: &str = "localhost *.localhost *.local *.internal *.lan 0.* 10.*.*.* 127.*.*.* \
    169.254.* 172.16.* 172.17.* 172.18.* 172.19.* 172.2?.*.* 172.30.* 172.31.* 192.168.* ::* fc*:*:* \
    fd*:*:* fe8*:*:*";

pub fn find(settings: &Settings) -> Result<PathBuf, SourceError> {
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let installed = |name: &&str| {
        std::env::split_paths(&folders).map(|folder| folder.join(name)).find(|path| path.is_file())
    };
    settings.browser.clone().or_else(|| PROGRAMS.iter().find_map(installed)).ok_or_else(|| {
        SourceError::unreadable(t!(
            "Rendering needs Chromium, Chrome or Edge, and none was found. Install one, or name it \
             in the setting pages.browser."
        ))
    })
}

/// Renders the page at which `response` ended, so its redirects and status have been checked.
pub async fn render(http: &Http, program: &Path, response: Response) -> Result<Body, SourceError> {
    static BROWSERS: Semaphore = Semaphore::const_new(2);
    let failed = |cause: std::io::Error| {
        SourceError::Unreadable(t!("{} cannot render the page: {cause}.", program.display(), cause))
    };
    let _turn = BROWSERS.acquire().await;
    let profile = tempfile::tempdir().map_err(failed)?;
    let mut command = Command::new(program);
    command
        .args(FLAGS.split_whitespace())
        .arg(format!("--user-agent={USER_AGENT}"))
        .arg(format!("--user-data-dir={}", profile.path().display()))
        // Chromium does not start as root with its sandbox.
        .args(is_roots(profile.path()).then_some("--no-sandbox"));
    if !http::is_local(&response.url).await {
        let proxy = http.proxy_for(&response.url).map(|proxy| format!("MAP {proxy} {proxy}"));
        let local = LOCAL_HOSTS.split_whitespace().map(|host| format!("MAP {host} ~NOTFOUND"));
        let rules = Vec::from_iter(proxy.into_iter().chain(local));
        command.arg(format!("--host-resolver-rules={}", rules.join(",")));
    }
    command.arg(response.url.as_str()).stdin(Stdio::null()).stderr(Stdio::null());

    let mut child = command.stdout(Stdio::piped()).kill_on_drop(true).spawn().map_err(failed)?;
    let mut bytes = Vec::new();
    let dump = async {
        if let Some(output) = child.stdout.take() {
            output.take(SIZE_LIMIT as u64 + 1).read_to_end(&mut bytes).await?;
        }
        child.wait().await
    };
    let ended = tokio::time::timeout(TIME_LIMIT, dump).await;
    match ended.unwrap_or_else(|late| Err(late.into())).map_err(failed)? {
        _ if bytes.len() > SIZE_LIMIT => Err(Failure::TooLarge.into()),
        status if !status.success() => Err(failed(std::io::Error::other(status.to_string()))),
        _ => Ok(Body {
            content_type: Some("text/html; charset=utf-8".into()),
            bytes,
            ..response.into()
        }),
    }
}

#[cfg(unix)]
fn is_roots(own: &Path) -> bool {
    own.metadata().is_ok_and(|it| std::os::unix::fs::MetadataExt::uid(&it) == 0)
}

#[cfg(not(unix))]
fn is_roots(_: &Path) -> bool {
    false
}
