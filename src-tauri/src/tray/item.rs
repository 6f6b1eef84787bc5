//! The tray icon.

use tauri::AppHandle;
use tauri::tray::{MouseButton, MouseButtonState, TrayIcon, TrayIconBuilder, TrayIconEvent};

use super::icon::Look;
use super::menu::{self, Content};
use super::window;
use crate::Failure;

pub struct Tray {
    icon: TrayIcon,
    look: Look,
    content: Content,
}

impl Tray {
    pub fn new(app: &AppHandle) -> Result<Self, Failure> {
        let (look, content) = current(app)?;
        let icon = TrayIconBuilder::new()
            .icon_templated(look.icon())
            .tooltip(look.tooltip())
            .menu(&content.build(app)?)
            .show_menu_on_left_click(cfg!(target_os = "macos"))
            .on_menu_event(menu::on_choice)
            .on_tray_icon_event(on_click)
            .build(app)?;
        look.show_count(&icon)?;
        Ok(Self { icon, look, content })
    }

    pub fn update(&mut self) -> Result<(), Failure> {
        let app = self.icon.app_handle();
        let (look, content) = current(app)?;
        if look != self.look {
            self.icon.set_icon_templated(Some(look.icon()))?;
            self.icon.set_tooltip(Some(look.tooltip()))?;
            look.show_count(&self.icon)?;
        }
        if content != self.content {
            self.icon.set_menu(Some(content.build(app)?))?;
        }
        (self.look, self.content) = (look, content);
        Ok(())
    }
}

fn current(app: &AppHandle) -> Result<(Look, Content), Failure> {
    let engine = crate::engine(app);
    let status = engine.status()?;
    Ok((Look::of(&status), Content::of(&engine, &status)?))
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
