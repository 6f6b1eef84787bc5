//! What goes with an installation: the doctor, completions, and private files.

use crate::support::{Home, pluck};

#[test]
fn the_doctor_names_what_is_missing_and_fails_only_for_what_is_broken() {
    let home = Home::watching(&[("a.md", "Tea at 5.")]);
    let checks = home.json("doctor")["checks"].take();
    assert_eq!(pluck(&checks, "/name"), ["database", "model", "keychain", "tray", "notifications"]);
    assert_eq!(pluck(&checks, "/state")[..2], ["ok", "missing"]);

    std::fs::write(home.path("data/tidings.db"), "A letter, and no database at all.").unwrap();
    let checks = home.json_with_status("doctor", 1)["checks"].take();
    assert!(checks[0]["state"] == "broken" && pluck(&checks, "/message")[0].contains("damaged"));
}

#[test]
fn completions_need_no_data_folder() {
    let home = Home::new();
    for shell in ["bash", "zsh", "fish"] {
        assert!(home.ok(&format!("completions {shell}")).contains("waive-approval"));
    }
    assert!(!home.path("data").exists());
}

#[cfg(unix)]
#[test]
fn nothing_in_a_shared_data_folder_can_be_read_by_others() {
    use std::os::unix::fs::PermissionsExt;

    let home = Home::new();
    std::fs::create_dir(home.path("data")).unwrap();
    for args in [
        "watch add w notes",
        "config set llm.api-key hunter2",
        "run",
        "backup copy",
        "restore copy",
    ] {
        home.ok(args);
    }
    let made = home.path("data").read_dir().unwrap().map(|entry| entry.unwrap().path());
    for path in made.chain([home.path("copy")]) {
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0, "{path:?}");
    }
}
