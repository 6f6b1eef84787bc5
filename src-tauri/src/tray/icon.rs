//! The tray icon: a tile for the state, and a badge for what waits. `icons/render` draws the parts.

use tauri::image::Image;
use tauri::include_image;
use tauri::tray::TrayIcon;
use tidings_engine::api::{Language, Status};
use tidings_engine::t;

const BADGES: [Image<'static>; 10] = [
    include_image!("../icons/tray/badge-1.png"),
    include_image!("../icons/tray/badge-2.png"),
    include_image!("../icons/tray/badge-3.png"),
    include_image!("../icons/tray/badge-4.png"),
    include_image!("../icons/tray/badge-5.png"),
    include_image!("../icons/tray/badge-6.png"),
    include_image!("../icons/tray/badge-7.png"),
    include_image!("../icons/tray/badge-8.png"),
    include_image!("../icons/tray/badge-9.png"),
    include_image!("../icons/tray/badge-more.png"),
];

/// All that the icon shows of a [`Status`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Look {
    paused: bool,
    unseen: usize,
    waiting: usize,
    language: Language,
}

impl Look {
    /// The menu bar of macOS tints an icon by its alpha alone, and has the count as text beside it.
    const IS_TEMPLATE: bool = cfg!(target_os = "macos");

    pub fn of(status: &Status) -> Self {
        let Status { paused, sources_unseen: unseen, badge: waiting, language, .. } = *status;
        Self { paused, unseen, waiting, language }
    }

    pub fn icon(self) -> Image<'static> {
        let tile = match (Self::IS_TEMPLATE, self) {
            (true, Self { paused: true, .. }) => {
                include_image!("../icons/tray/paused-template.png")
            }
            (true, Self { unseen: 1.., .. }) => include_image!("../icons/tray/unseen-template.png"),
            (true, _) => include_image!("../icons/tray/watching-template.png"),
            (_, Self { paused: true, .. }) => include_image!("../icons/tray/paused.png"),
            (_, Self { unseen: 1.., .. }) => include_image!("../icons/tray/unseen.png"),
            _ => include_image!("../icons/tray/watching.png"),
        };
        match self.waiting.min(BADGES.len()).checked_sub(1).filter(|_| !Self::IS_TEMPLATE) {
            Some(at) => overlay(&tile, &BADGES[at]),
            None => tile,
        }
    }

    pub fn show_count(self, icon: &TrayIcon) -> tauri::Result<()> {
        match self.waiting {
            _ if !Self::IS_TEMPLATE => Ok(()),
            0 => icon.set_title(Some("")),
            1..=9 => icon.set_title(Some(self.waiting.to_string())),
            _ => icon.set_title(Some("9+")),
        }
    }

    pub fn tooltip(self) -> String {
        let parts = [
            Some(match self.waiting {
                0 => t!("nothing waiting").into(),
                waiting => t!("{} waiting", waiting),
            }),
            (self.unseen > 0).then(|| t!("{} unseen", self.unseen)),
            self.paused.then(|| t!("paused").into()),
        ];
        format!("Tidings: {}", Vec::from_iter(parts.into_iter().flatten()).join(t!(", ")))
    }
}

fn overlay(below: &Image, above: &Image) -> Image<'static> {
    let pixels = below.rgba().chunks_exact(4).zip(above.rgba().chunks_exact(4)).flat_map(
        |(below, above)| {
            let top = u32::from(above[3]) * 255;
            let bottom = u32::from(below[3]) * u32::from(255 - above[3]);
            let mix = |at: usize| {
                (u32::from(above[at]) * top + u32::from(below[at]) * bottom) / (top + bottom).max(1)
            };
            [mix(0), mix(1), mix(2), (top + bottom) / 255].map(|channel| channel as u8)
        },
    );
    Image::new_owned(pixels.collect(), below.width(), below.height())
}
