//! Nothing hangs for good, and a data folder in trouble can be put right.

use std::time::Duration;

use serde_json::json;

use crate::support::site::{Reply, Site};
use crate::support::{Home, Running, eventually, pluck};

fn backed_up() -> Home {
    let home = Home::watching(&[("a.md", "A seat costs $20.")]);
    home.ok("backup copy");
    home
}

#[test]
fn runs_that_wait_for_another_process_do_not_hold_up_one_that_it_may_be_waiting_for() {
    let (home, site) = (Home::new(), Site::new());
    site.on("/", |_| (std::thread::sleep(Duration::from_secs(2)), Reply::ok("Tea is at 5.")).1);
    (1..=5).for_each(|n| _ = home.ok(&format!("watch add w{n} {}", site.url("/"))));
    // They stand in for that process, and are as many as there are workers.
    let locks = [2, 3, 4, 5].map(|n| {
        let file = std::fs::File::create(home.path(format!("data/locks/watch-{n}"))).unwrap();
        file.lock().map(|()| file).unwrap()
    });
    let mut run = Running::start(&mut home.command("run"));
    eventually("the first watch has run", || home.entries("all").len() == 1);
    drop(locks);
    assert!(run.0.wait().unwrap().success());
}

#[test]
fn a_run_that_hangs_fails_the_watchdogs_check() {
    let home = backed_up();
    let lock = std::fs::File::open(home.path("data/locks/watch-1")).unwrap();
    lock.lock().unwrap();
    let running = |since| {
        let sql = "UPDATE run SET state = 'running', started_at = datetime('now', ?) || '+00:00'";
        home.database().execute(sql, [since]).unwrap();
    };
    running("-5 minutes");
    home.ok("status --check");
    running("-12 hours");
    assert_eq!(home.json_with_status("status --check", 1)["watches"][0]["overdue"], true);
}

#[test]
fn a_backup_is_restored_over_a_damaged_database_which_is_kept() {
    let home = backed_up();
    let whole = std::fs::read(home.path("data/tidings.db")).unwrap();
    let scratched = [&whole[..4096], &vec![7; whole.len() - 4096]].concat();
    for (damaged, kept) in [(&b"A letter."[..], "unreadable"), (&scratched, "unreadable-2")] {
        std::fs::write(home.path("data/tidings.db"), damaged).unwrap();
        assert!(home.fails("status", 1).contains("tidings restore"));
        home.ok("restore copy");
        assert_eq!(home.ledger(), ["holds: A seat costs $20."]);
        assert_eq!(std::fs::read(home.path(format!("data/tidings.{kept}.db"))).unwrap(), damaged);
    }
}

#[test]
fn a_second_restore_keeps_the_first_safety_copy() {
    let home = backed_up();
    home.edit("a.md", "A seat costs $35.");
    home.ok("restore copy");
    home.ok("restore copy");
    home.ok("restore data/tidings.before-restore.backup");
    assert_eq!(home.ledger()[1], "holds: A seat costs $35.");
}

#[cfg(unix)]
#[test]
fn a_backup_copied_in_after_a_crash_opens_without_the_log_that_the_crash_left() {
    let home = backed_up();
    let daemon = Running::start(&mut home.command("daemon"));
    eventually("the daemon schedules", || home.json("status")["scheduling"] == true);
    (0..40).for_each(|n| home.write(&format!("{n}.md"), format!("Shelf {n} has {n} jars.")));
    home.run();
    drop(daemon);
    assert!(home.path("data/tidings.db-wal").metadata().unwrap().len() > 0);

    std::fs::copy(home.path("copy"), home.path("data/tidings.db")).unwrap();
    assert_eq!(home.ledger(), ["holds: A seat costs $20."]);
}

#[cfg(unix)]
#[test]
fn a_daemon_whose_database_is_deleted_stops_and_says_so() {
    let home = backed_up();
    let mut daemon = Running::start(home.command("daemon").stderr(std::process::Stdio::piped()));
    eventually("the daemon schedules", || home.json("status")["scheduling"] == true);
    std::fs::remove_file(home.path("data/tidings.db")).unwrap();
    eventually("it has stopped", || !daemon.is_alive());
    let said = std::io::read_to_string(daemon.0.stderr.take().unwrap()).unwrap();
    assert!(daemon.0.wait().unwrap().code() == Some(1) && said.contains("deleted"), "{said}");
    assert_eq!(home.json("status")["scheduling"], false);
}

#[test]
fn a_stored_setting_that_cannot_be_used_stops_nothing() {
    let home = backed_up();
    let stray = "INSERT INTO setting VALUES ('future.thing', 'on'), ('digest.time', 'noon')";
    home.database().execute(stray, []).unwrap();
    home.ok("backup copy");
    assert_eq!(home.edit("a.md", "A seat costs $35.")["level"], "major");
    assert_eq!(home.json("config list")["settings"]["digest.time"], "08:00");

    assert!(home.ok("doctor").contains("passed over"));
    home.succeeds(&["config", "set", "future.thing", ""]);
    home.ok("config set digest.time 12:00");
    assert_eq!(home.json("doctor")["checks"][0]["state"], "ok");
}

#[test]
fn one_server_that_refuses_is_not_this_machine_being_offline() {
    let (home, mut site) = (Home::new(), Site::new());
    ["/a", "/b"].iter().for_each(|path| site.put(path, "Tea is at 5."));
    home.ok(&format!("watch add w {} {}", site.url("/a"), site.url("/b")));
    home.run();
    site.close();
    assert!(!home.json_with_status("run", 3).to_string().contains("offline"));
    assert_eq!(pluck(&json!(home.entries("alert")), "/kind"), ["outage", "outage"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_daemon_finds_a_keychain_that_starts_after_it() {
    let (home, site) = (Home::new(), Site::new());
    site.put("/", "A seat costs $20.");
    // No service directory, so the keychain is there only while the script has it running.
    let bus = r#"<busconfig><type>session</type><listen>unix:tmpdir=/tmp</listen><policy context="default">
        <allow send_destination="*" eavesdrop="true"/><allow eavesdrop="true"/><allow own="*"/></policy></busconfig>"#;
    std::fs::write(home.path("bus.conf"), bus).unwrap();
    let script = r#"
        start() { echo -n password | gnome-keyring-daemon --foreground --unlock --components=secrets & keychain=$!
            gdbus wait --session --timeout 30 org.freedesktop.secrets; }
        await() { for _ in $(seq 150); do "$0" why --watch w | grep -q "$1" && return; sleep 0.2; done; false; }
        start; "$0" watch add w "$1" --every 1s --header 'Authorization: Bearer hunter2' | grep -v 'No keychain' || exit
        kill $keychain; wait $keychain
        "$0" daemon & daemon=$!
        await 'could not be read' && start && await 'first run'; found=$?
        kill $daemon $keychain; exit $found"#;
    let mut session = std::process::Command::new("dbus-run-session");
    session.arg("--config-file").arg(home.path("bus.conf")).args(["--", "sh", "-c", script]);
    session.arg(crate::support::binary("tidings")).arg(site.url("/")).env_remove("XDG_DATA_HOME");
    session
        .envs(["HOME", "XDG_RUNTIME_DIR"].map(|name| (name, home.path(""))))
        .env("LANGUAGE", "en");
    let output = session.env("TIDINGS_DATA_DIR", home.path("data")).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    assert_eq!(site.last().headers["authorization"], "Bearer hunter2");
}
