//! The HUD, and the look that the sample gives to the library's menu.

mod format;
mod hud;
mod icon;
mod palette;

pub use hud::Hud;

use driftlands::menu::{Style, widgets};

pub fn menu_style() -> Style {
    Style {
        tagline: "The tide brings islands, and takes them away.".to_owned(),
        // Home lies behind the main menu.
        backdrop: palette::BACKDROP.with_new_alpha(0),
        ..Style::titled("Driftlands")
    }
}
