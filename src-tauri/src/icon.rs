//! The tray icon: a tile for the state, and a badge for what waits. `icons/render` draws the parts.

use tauri::image::Image;
use tauri::include_image;
use tidings_engine::api::Status;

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

/// All that the tray shows of a [`Status`].
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Look {
    pub paused: bool,
    unseen: usize,
    waiting: usize,
}

impl Look {
    pub fn of(status: &Status) -> Self {
        Self { paused: status.paused, unseen: status.sources_unseen, waiting: status.badge }
    }

    pub fn icon(self) -> Image<'static> {
        let tile = match self {
            Self { paused: true, .. } => include_image!("../icons/tray/paused.png"),
            Self { unseen: 1.., .. } => include_image!("../icons/tray/unseen.png"),
            _ => include_image!("../icons/tray/watching.png"),
        };
        match self.waiting.min(BADGES.len()).checked_sub(1) {
            Some(at) => overlay(&tile, &BADGES[at]),
            None => tile,
        }
    }

    pub fn tooltip(self) -> String {
        let waiting = if self.waiting == 0 {
            "nothing waiting".into()
        } else {
            format!("{} waiting", self.waiting)
        };
        let unseen =
            if self.unseen == 0 { String::new() } else { format!(", {} unseen", self.unseen) };
        format!("Tidings: {waiting}{unseen}{}", if self.paused { ", paused" } else { "" })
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
