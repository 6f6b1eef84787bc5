//! The desktop around the app, as its tray, notification daemon and window manager see it.

use std::collections::HashMap;
use std::process::Command;

use zbus::blocking::{Connection, Proxy, proxy::Builder};
use zbus::zvariant::{OwnedValue, Value as Variant};

use crate::support::{Home, Running, binary, installed_model};

/// Runs the calling test again in a desktop of its own. It goes on only there, where this is true.
pub fn inside(environment: &[(&str, &str)]) -> bool {
    static ONE_AT_A_TIME: std::sync::Mutex<()> = std::sync::Mutex::new(());
    if std::env::var_os("IN_VIRTUAL_DESKTOP").is_some() {
        return true;
    }
    let _turn = ONE_AT_A_TIME.lock();
    let log = tempfile::NamedTempFile::new().unwrap();
    let status = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/virtual-desktop"))
        .arg(std::env::current_exe().unwrap())
        .args(["--exact", std::thread::current().name().unwrap()])
        .envs(environment.iter().copied())
        // The desktop has a home of its own, but shares the model cache.
        .env("HF_HUB_CACHE", installed_model().ancestors().nth(3).unwrap())
        .env_remove("WAYLAND_DISPLAY")
        .stdout(log.as_file().try_clone().unwrap())
        .stderr(log.as_file().try_clone().unwrap())
        .status();
    let log = std::fs::read_to_string(log.path()).unwrap();
    assert!(status.unwrap().success() && log.contains("1 passed"), "{log}");
    false
}

pub fn launch(home: &Home) -> Running {
    Running::start(
        Command::new(binary("tidings-desktop")).env("TIDINGS_DATA_DIR", home.path("data")),
    )
}

pub fn shell(command: &str) -> String {
    String::from_utf8(Command::new("sh").args(["-c", command]).output().unwrap().stdout).unwrap()
}

pub fn has_window(title: &str) -> bool {
    !shell(&format!("xdotool search --onlyvisible --name '^{title}$'")).is_empty()
}

/// Answers the native file dialog with this title.
pub fn choose_file(title: &str, path: &std::path::Path) {
    crate::support::eventually("the dialog is open", || has_window(title));
    shell(&format!("xdotool search --name '^{title}$' windowactivate --sync"));
    shell(&format!("xdotool key ctrl+l ctrl+a type '{}'", path.display()));
    crate::support::eventually("the dialog has closed", || {
        shell("xdotool key Return; sleep 1");
        !has_window(title)
    });
}

/// Closes the window as a user does. A key is lost if the window manager is not ready for it.
pub fn close_window() {
    let press = "xdotool search --onlyvisible --name '^Tidings$' windowactivate --sync && xdotool key alt+F4";
    crate::support::eventually("the window is open", || has_window("Tidings"));
    crate::support::eventually("the window is closed", || {
        shell(&format!("timeout 5 {press}; sleep 0.5"));
        !has_window("Tidings")
    });
}

/// Each notification so far as summary and body, newest first. This takes them off the screen.
pub fn notifications() -> Vec<[String; 2]> {
    shell("dunstctl close-all");
    let bus = Connection::session().unwrap();
    let dunst = proxy(
        &bus,
        "org.freedesktop.Notifications",
        "/org/freedesktop/Notifications",
        "org.dunstproject.cmd0",
    );
    let history: Vec<HashMap<String, OwnedValue>> =
        dunst.call("NotificationListHistory", &()).unwrap();
    history
        .iter()
        .map(|it| ["summary", "body"].map(|part| it[part].downcast_ref().unwrap()))
        .collect()
}

/// The app's icon in the tray.
pub struct Tray {
    bus: Connection,
    service: String,
    path: String,
}

type Pixmaps = Vec<(i32, i32, Vec<u8>)>;
type MenuNode = (i32, HashMap<String, OwnedValue>, Vec<OwnedValue>);

impl Tray {
    pub fn find() -> Self {
        let bus = Connection::session().unwrap();
        let name = "org.kde.StatusNotifierWatcher";
        let mut items: Vec<String> = Vec::new();
        crate::support::eventually("the icon is in the tray", || {
            items = proxy(&bus, name, "/StatusNotifierWatcher", name)
                .get_property("RegisteredStatusNotifierItems")
                .unwrap();
            !items.is_empty()
        });
        let (service, path) = items[0].split_once('/').unwrap();
        Self { bus, service: service.into(), path: format!("/{path}") }
    }

    fn item(&self) -> Proxy<'_> {
        proxy(&self.bus, &self.service, &self.path, "org.kde.StatusNotifierItem")
    }

    pub fn tooltip(&self) -> String {
        let (_, _, title, text): (String, Pixmaps, String, String) =
            self.item().get_property("ToolTip").unwrap();
        title + &text
    }

    /// Whether each opaque pixel of `image` is in the icon that the tray was given.
    pub fn shows(&self, image: &tauri::image::Image) -> bool {
        let icons: Pixmaps = self.item().get_property("IconPixmap").unwrap();
        let mut pixels = icons[0].2.chunks(4).zip(image.rgba().chunks(4));
        pixels.all(|(argb, rgba)| rgba[3] < 255 || argb[1..] == rgba[..3])
    }

    /// Clicks the menu item with this label, once there is one.
    pub fn choose(&self, label: &str) {
        let path: zbus::zvariant::OwnedObjectPath = self.item().get_property("Menu").unwrap();
        let menu = proxy(&self.bus, &self.service, &path, "com.canonical.dbusmenu");
        let mut id = None;
        crate::support::eventually(label, || {
            let (_, root): (u32, MenuNode) =
                menu.call("GetLayout", &(0, -1, ["label"].as_slice())).unwrap();
            id = find(root, label);
            id.is_some()
        });
        let id = id.unwrap();
        // Quit may end the app before it answers.
        menu.call_noreply("Event", &(id, "clicked", Variant::from(0), 0_u32)).unwrap();
    }
}

fn find((id, properties, children): MenuNode, label: &str) -> Option<i32> {
    let is_it = properties.get("label").is_some_and(|it| **it == Variant::from(label));
    is_it
        .then_some(id)
        .or_else(|| children.into_iter().find_map(|it| find(it.try_into().unwrap(), label)))
}

fn proxy<'a>(bus: &Connection, service: &'a str, path: &'a str, interface: &'a str) -> Proxy<'a> {
    let builder = Builder::new(bus)
        .destination(service)
        .unwrap()
        .path(path)
        .unwrap()
        .interface(interface)
        .unwrap();
    builder.cache_properties(zbus::proxy::CacheProperties::No).build().unwrap()
}
