use std::path::Path;

use super::page;
use crate::support::Home;
use crate::support::site::Site;

/// The files under `folder` that have `secret` in them.
fn holders(folder: &Path, secret: &str) -> Vec<String> {
    let inside = |path: std::path::PathBuf| match std::fs::read(&path) {
        Ok(bytes) => Vec::from_iter(
            String::from_utf8_lossy(&bytes).contains(secret).then(|| path.display().to_string()),
        ),
        Err(_) => holders(&path, secret),
    };
    folder.read_dir().unwrap().flat_map(|entry| inside(entry.unwrap().path())).collect()
}

#[cfg(windows)]
#[test]
fn a_secret_longer_than_one_credential_is_kept_in_the_keychain_all_the_same() {
    let (home, site, cookie) = (Home::new(), Site::new(), "hunter2".repeat(600));
    site.put("/", page("<p>A seat costs $20.</p>"));
    home.succeeds(&["watch", "add", "w", &site.url("/"), "--header", &format!("Cookie: {cookie}")]);
    home.run();
    assert_eq!(site.last().headers["cookie"], cookie);
    assert_eq!(holders(&home.path("data"), "hunter2"), [""; 0]);
    home.ok("watch remove w");
}

#[cfg(target_os = "linux")]
#[test]
fn without_a_keychain_a_secret_is_in_one_private_file_and_is_never_shown() {
    let (home, site) = (Home::new(), Site::new());
    site.put("/", page("<p>Your token is hunter2hunter2.</p>"));
    let added = home.succeeds(&[
        "watch",
        "add",
        "w",
        &site.url("/?token=hunter2hunter2"),
        "--header",
        "Cookie: id=hunter2hunter2",
    ]);
    assert!(added.contains("No keychain"));
    home.run();
    home.ok(&format!("source edit w {} --drop aside", site.url("/?token=…")));
    home.run();
    assert_eq!(
        (site.last().path.as_str(), site.last().headers["cookie"].as_str()),
        ("/?token=hunter2hunter2", "id=hunter2hunter2")
    );

    drop(site);
    for command in ["run", "status", "watch list", "inbox", "ledger w", "digest", "opml export"] {
        assert!(
            !format!("{:?}", home.output(&format!("--json {command}"))).contains("hunter2"),
            "{command}"
        );
    }
    let [file] = &holders(&home.path("data"), "hunter2")[..] else {
        panic!("not in just one file")
    };
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&std::fs::metadata(file).unwrap()) & 0o077, 0);
    home.ok("watch remove w");
    assert!(!Path::new(file).exists());
}

#[cfg(target_os = "linux")]
#[test]
fn with_a_keychain_no_secret_is_in_the_data_folder() {
    let (home, site) = (Home::new(), Site::new());
    site.put("/", page("<p>A seat costs $20.</p>"));
    let script = r#"echo -n password | gnome-keyring-daemon --unlock --components=secrets >/dev/null
        "$0" watch add w "$1" --header 'Authorization: Bearer hunter2' && "$0" run"#;
    let mut session = std::process::Command::new("dbus-run-session");
    session
        .args(["--", "sh", "-c", script])
        .arg(crate::support::binary("tidings"))
        .arg(site.url("/"));
    session
        .env("TIDINGS_DATA_DIR", home.path("data"))
        .env("HOME", home.path(""))
        .env_remove("XDG_DATA_HOME");
    let output = session.env("XDG_RUNTIME_DIR", home.path("")).output().unwrap();
    assert!(output.status.success(), "{output:?}");

    assert_eq!(site.last().headers["authorization"], "Bearer hunter2");
    assert!(holders(&home.path("data"), "hunter2").is_empty());
    assert!(
        home.json_with_status("run", 3).to_string().contains("cannot be read from the keychain")
    );
}
