//! What the desktop offers. Each is optional, and using one that is absent often shows no error.

pub use self::platform::{has_notifications, has_tray};

/// The name under which the system knows the app. `tauri.conf.json` has it too.
pub const APP_ID: &str = "app.tidings.desktop";

#[cfg(target_os = "linux")]
mod platform {
    pub fn has_tray() -> bool {
        offers("org.kde.StatusNotifierWatcher")
    }

    pub fn has_notifications() -> bool {
        offers("org.freedesktop.Notifications")
    }

    /// Whether the service runs, or would be started on demand.
    fn offers(service: &'static str) -> bool {
        let ask = move || -> zbus::Result<bool> {
            let bus = zbus::blocking::Connection::session()?;
            let bus = zbus::blocking::fdo::DBusProxy::new(&bus)?;
            let mut names = bus.list_names()?.into_iter().chain(bus.list_activatable_names()?);
            Ok(names.any(|it| it == service))
        };
        // The client may start a runtime, which it cannot do within one.
        matches!(std::thread::spawn(ask).join(), Ok(Ok(true)))
    }
}

#[cfg(windows)]
mod platform {
    use windows::UI::Notifications::{NotificationSetting, ToastNotificationManager};
    use windows::Win32::UI::WindowsAndMessaging::FindWindowW;
    use windows::core::w;

    /// Whether there is a taskbar, as there is not for a service or over SSH.
    #[expect(unsafe_code, reason = "no safe call finds a window")]
    pub fn has_tray() -> bool {
        // SAFETY: The class's name is a constant that ends with a null.
        unsafe { FindWindowW(w!("Shell_TrayWnd"), None) }.is_ok()
    }

    /// Windows has no setting for an app until that has shown its first notification.
    pub fn has_notifications() -> bool {
        ToastNotificationManager::CreateToastNotifierWithId(&super::APP_ID.into())
            .is_ok_and(|it| it.Setting().ok().is_none_or(|it| it == NotificationSetting::Enabled))
    }
}

#[cfg(not(any(target_os = "linux", windows)))]
mod platform {
    /// Whether this is a login at the screen of a Mac, and not one over SSH.
    pub fn has_tray() -> bool {
        let session = std::process::Command::new("/bin/launchctl").arg("managername").output();
        session.is_ok_and(|it| it.stdout.trim_ascii() == b"Aqua")
    }

    /// Whether the user has turned them off, macOS tells only the app's own bundle.
    pub fn has_notifications() -> bool {
        has_tray()
    }
}
