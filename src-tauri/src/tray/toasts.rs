//! Notifications on Windows. A click on one opens an address of the app's own scheme, so it still
//! works from the notification centre, after the toast has timed out or the app has quit.

use tauri::AppHandle;
use tidings_engine::api::{APP_ID, Entry};
use windows::Data::Xml::Dom::XmlDocument;
use windows::UI::Notifications::{ToastNotification, ToastNotificationManager};
use windows_registry::CURRENT_USER;

use crate::link::{SCHEME, address_of};
use crate::{Failure, login};

/// Windows keeps toasts only for an app that names an activator. One that is never called will do.
const STUB_ACTIVATOR: &str = "{6B0F5C1E-93A4-4D57-8E2B-7C41D9A35F68}";

/// Registers the app and its scheme for this user. The uninstaller removes both.
pub fn listen(app: &AppHandle) -> Result<(), Failure> {
    let icon = crate::engine(app).data_dir().join("icon.png");
    std::fs::write(&icon, include_bytes!("../../../icons/128x128.png"))?;
    let classes = CURRENT_USER.create(r"Software\Classes")?;
    let sender = classes.create(format!(r"AppUserModelId\{APP_ID}"))?;
    sender.set_string("DisplayName", "Tidings")?;
    sender.set_string("IconUri", icon.to_string_lossy())?;
    sender.set_string("CustomActivator", STUB_ACTIVATOR)?;

    let scheme = classes.create(SCHEME)?;
    scheme.set_string("", "URL:Tidings")?;
    scheme.set_string("URL Protocol", "")?;
    // Any page may link to the scheme. After `--`, no part of an address is taken for an option.
    let command = format!("{} -- \"%1\"", login::command_line(crate::args(app))?.join(" "));
    Ok(scheme.create(r"shell\open\command")?.set_string("", command)?)
}

pub fn show(_: &AppHandle, entry: &Entry) -> Result<(), Failure> {
    let content = XmlDocument::new()?;
    let template = format!(
        "<toast activationType='protocol' launch='{}'><visual>\
         <binding template='ToastGeneric'><text/><text/></binding></visual></toast>",
        address_of(entry.id)
    );
    content.LoadXml(&template.into())?;
    let lines = content.GetElementsByTagName(&"text".into())?;
    lines.Item(0)?.SetInnerText(&entry.watch.as_deref().unwrap_or("Tidings").into())?;
    lines.Item(1)?.SetInnerText(&entry.title.as_str().into())?;
    let notifier = ToastNotificationManager::CreateToastNotifierWithId(&APP_ID.into())?;
    Ok(notifier.Show(&ToastNotification::CreateToastNotification(&content)?)?)
}
