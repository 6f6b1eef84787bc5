//! A Dovecot of the test's own, with one account in a Maildir.

use std::net::TcpStream;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::PathBuf;
use std::process::Command;

use super::{PASSWORD, certify};
use crate::support::{CERTIFICATE, Home, Running, eventually, free_address};

pub struct Dovecot {
    /// Where it begins with TLS, and where it offers STARTTLS.
    pub secure: String,
    pub plain: String,
    server: Running,
    folder: tempfile::TempDir,
}

fn id(flag: &str) -> String {
    String::from_utf8(Command::new("id").arg(flag).output().unwrap().stdout).unwrap().trim().into()
}

impl Dovecot {
    pub fn start(home: &Home) -> Self {
        certify(home);
        let (folder, secure, plain) =
            (tempfile::tempdir().unwrap(), free_address(), free_address());
        std::fs::set_permissions(folder.path(), PermissionsExt::from_mode(0o777)).unwrap();
        // It does not read mail as root, and no other user can become anyone else.
        let (users, owner) = match folder.path().metadata().unwrap().uid() {
            0 => (String::new(), "uid=65534 gid=65534".to_owned()),
            _ => {
                let (user, group) = (id("-un"), id("-gn"));
                let users = format!(
                    "default_internal_user = {user}\ndefault_login_user = {user}\ndefault_internal_group = {group}"
                );
                (users, format!("uid={user} gid={group}"))
            }
        };
        let (root, port) =
            (folder.path().display(), |it: &str| it.rsplit(':').next().unwrap().to_owned());
        std::fs::write(
            folder.path().join("users"),
            format!("li@example.com:{{PLAIN}}{PASSWORD}\n"),
        )
        .unwrap();
        let config = format!(
            "{users}\nbase_dir = {root}/run\nstate_dir = {root}/state\nlog_path = {root}/log\nprotocols = imap\nlisten = 127.0.0.1
             ssl_cert = <{}\nssl_key = <{}\nauth_failure_delay = 0\nmail_location = maildir:{root}/mail
             passdb {{\ndriver = passwd-file\nargs = {root}/users\n}}\nuserdb {{\ndriver = static\nargs = {owner} home={root}/home\n}}
             service anvil {{\nchroot =\n}}\nservice imap-login {{\nchroot =
             inet_listener imap {{\nport = {}\n}}\ninet_listener imaps {{\nport = {}\n}}\n}}\n",
            home.path(CERTIFICATE).display(),
            home.path("key.pem").display(),
            port(&plain),
            port(&secure),
        );
        std::fs::write(folder.path().join("config"), config).unwrap();
        let server = Running::start(
            Command::new("/usr/sbin/dovecot").args(["-F", "-c"]).arg(folder.path().join("config")),
        );
        eventually("Dovecot listens", || TcpStream::connect(&secure).is_ok());
        let it = Self { secure, plain, server, folder };
        it.make_folder("");
        it
    }

    /// `name` is as Maildir has it: empty for the inbox, and else with a dot in front.
    pub fn make_folder(&self, name: &str) {
        for part in ["", "new", "cur", "tmp"] {
            std::fs::create_dir_all(self.path(name).join(part)).unwrap();
            std::fs::set_permissions(self.path(name).join(part), PermissionsExt::from_mode(0o777))
                .unwrap();
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join("mail").join(name)
    }

    /// `message` has the headers that it needs besides its sender and its id, and then its body.
    pub fn deliver(&self, folder: &str, id: u32, from: &str, message: &str) {
        let message = format!("From: {from}\nMessage-ID: <{id}@test.example>\n{message}\n");
        std::fs::write(self.path(folder).join("tmp/next"), message.replace('\n', "\r\n")).unwrap();
        std::fs::rename(
            self.path(folder).join("tmp/next"),
            self.path(folder).join(format!("new/{id}.test")),
        )
        .unwrap();
    }

    /// The names of the inbox's files, which end with their flags.
    pub fn files(&self) -> Vec<String> {
        let files = ["new", "cur"].into_iter().flat_map(|it| self.path(it).read_dir().unwrap());
        files.map(|it| it.unwrap().file_name().into_string().unwrap()).collect()
    }

    /// Makes it number the inbox anew, under another UIDVALIDITY.
    pub fn forget_numbers(&self) {
        for file in self.path("").read_dir().unwrap().map(|it| it.unwrap().path()) {
            if file.file_name().unwrap().to_string_lossy().starts_with("dovecot") {
                std::fs::remove_file(file).unwrap();
            }
        }
        std::fs::write(self.path("dovecot-uidlist"), "3 V7 N1\n").unwrap();
    }
}

impl Drop for Dovecot {
    /// Only so does it end its own processes.
    fn drop(&mut self) {
        self.server.signal("TERM");
        _ = self.server.0.wait();
    }
}
