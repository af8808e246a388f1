//! How the menu looks.

use fyrox::{
    asset::untyped::ResourceKind,
    core::{Uuid, color::Color, log::Log},
    gui::font::{BUILT_IN_FONT, Font, FontResource, FontStyles},
};

/// The words, font and colours of a [`Menu`](super::Menu). Name what you change, and take the rest
/// from [`Style::titled`].
#[derive(Clone, Debug)]
pub struct Style {
    /// Your game's name.
    pub title: String,
    /// A line under it.
    pub tagline: String,
    /// A TrueType or OpenType file, from `include_bytes!`. It is in the program, so it can also say
    /// that the game's files are missing.
    ///
    /// Fyrox's own font has only Latin letters.
    pub font: Option<&'static [u8]>,
    /// What covers the scene while no world is being played. Make it transparent to show home.
    pub backdrop: Color,
    /// What is behind the words of a page, a notice and F3.
    pub panel: Color,
    /// Titles, and the words on buttons.
    pub text: Color,
    /// Explanations.
    pub dim_text: Color,
    /// A button. It is lighter under the mouse.
    pub button: Color,
    /// News, and trouble with the connection.
    pub warning: Color,
    /// What has gone wrong.
    pub error: Color,
}

impl Default for Style {
    fn default() -> Self {
        Self::titled("Driftlands")
    }
}

impl Style {
    /// The default look, for the game of this name.
    pub fn titled(title: &str) -> Self {
        Self {
            title: title.to_owned(),
            tagline: String::new(),
            font: None,
            backdrop: Color::opaque(24, 58, 110),
            panel: Color::from_rgba(14, 22, 44, 238),
            text: Color::opaque(255, 244, 214),
            dim_text: Color::opaque(168, 190, 220),
            button: Color::opaque(40, 92, 156),
            warning: Color::opaque(255, 190, 70),
            error: Color::opaque(255, 125, 110),
        }
    }

    /// The game's font, which borrows from Fyrox's any letter that it lacks.
    pub(super) fn load_font(&self) -> FontResource {
        let built_in = BUILT_IN_FONT.resource();
        let Some(bytes) = self.font else {
            return built_in;
        };
        let fallbacks = vec![Some(built_in.clone())];
        match Font::from_memory(bytes, 1024, FontStyles::default(), fallbacks) {
            Ok(font) => FontResource::new_ok(Uuid::new_v4(), ResourceKind::Embedded, font),
            Err(cause) => {
                Log::err(format!(
                    "The font of the menu's style cannot be read: {cause}"
                ));
                built_in
            }
        }
    }
}
