//! The tray icon and its menu.

use tauri::menu::{MenuBuilder, MenuEvent, MenuItem};
use tauri::tray::{MouseButton, MouseButtonState, TrayIcon, TrayIconBuilder, TrayIconEvent};
use tauri::{AppHandle, Wry};
use tidings_engine::api::Status;

use crate::icon::Look;
use crate::window;

pub struct Tray {
    icon: TrayIcon,
    pause: MenuItem<Wry>,
    shown: Look,
}

impl Tray {
    pub fn new(app: &AppHandle) -> tauri::Result<Self> {
        let pause = MenuItem::with_id(app, "pause", "Pause", true, None::<&str>)?;
        let menu = MenuBuilder::new(app)
            .text("open", "Open Tidings")
            .text("check", "Check now")
            .item(&pause);
        let shown = Look::default();
        let icon = TrayIconBuilder::new()
            .icon(shown.icon())
            .tooltip(shown.tooltip())
            .menu(&menu.separator().text("quit", "Quit").build()?)
            .show_menu_on_left_click(cfg!(target_os = "macos"))
            .on_menu_event(on_menu)
            .on_tray_icon_event(on_click)
            .build(app)?;
        Ok(Self { icon, pause, shown })
    }

    pub fn show(&mut self, status: &Status) -> tauri::Result<()> {
        let look = Look::of(status);
        if look != self.shown {
            self.pause.set_text(if look.paused { "Resume" } else { "Pause" })?;
            self.icon.set_icon(Some(look.icon()))?;
            self.icon.set_tooltip(Some(look.tooltip()))?;
            self.shown = look;
        }
        Ok(())
    }
}

fn on_click(icon: &TrayIcon, event: TrayIconEvent) {
    let clicked = matches!(
        event,
        TrayIconEvent::Click { button: MouseButton::Left, button_state: MouseButtonState::Up, .. }
    );
    if clicked && !cfg!(target_os = "macos") {
        window::open(icon.app_handle(), None);
    }
}

fn on_menu(app: &AppHandle, event: MenuEvent) {
    let (app, engine) = (app.clone(), crate::engine(app));
    tauri::async_runtime::spawn(async move {
        let mut done = Ok(());
        match event.id().as_ref() {
            "open" => window::open(&app, None),
            "check" => done = engine.run(None).await.map(drop),
            "pause" => {
                done = engine.status().and_then(|status| engine.set_paused(None, !status.paused))
            }
            "quit" => engine.stop(),
            _ => {}
        }
        if let Err(error) = done {
            tracing::error!("{error}");
        }
    });
}

/// Whether anything will show the icon. On stock GNOME it builds without error, and nothing does.
#[cfg(target_os = "linux")]
pub fn has_host() -> bool {
    let ask = || -> zbus::Result<bool> {
        let bus = zbus::blocking::Connection::session()?;
        Ok(zbus::blocking::fdo::DBusProxy::new(&bus)?
            .name_has_owner("org.kde.StatusNotifierWatcher".try_into()?)?)
    };
    ask().unwrap_or(false)
}

#[cfg(not(target_os = "linux"))]
pub fn has_host() -> bool {
    true
}
