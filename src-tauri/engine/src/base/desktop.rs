//! What the desktop offers. On Linux both are optional, and using one that is absent shows no error.

pub fn has_tray() -> bool {
    offers("org.kde.StatusNotifierWatcher")
}

pub fn has_notifications() -> bool {
    offers("org.freedesktop.Notifications")
}

/// Whether the service runs, or would be started on demand.
#[cfg(target_os = "linux")]
fn offers(service: &'static str) -> bool {
    let ask = move || -> zbus::Result<bool> {
        let bus = zbus::blocking::Connection::session()?;
        let bus = zbus::blocking::fdo::DBusProxy::new(&bus)?;
        Ok(bus
            .list_names()?
            .into_iter()
            .chain(bus.list_activatable_names()?)
            .any(|it| it == service))
    };
    // The client may start a runtime, which it cannot do within one.
    matches!(std::thread::spawn(ask).join(), Ok(Ok(true)))
}

#[cfg(not(target_os = "linux"))]
fn offers(_: &'static str) -> bool {
    true
}
