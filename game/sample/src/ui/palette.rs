//! The colours of the user interface.

use fyrox::core::color::Color;

pub const BACKDROP: Color = Color::opaque(14, 22, 44);
pub const PANEL: Color = Color::from_rgba(14, 22, 44, 222);
pub const TEXT: Color = Color::opaque(255, 244, 214);
pub const DIM_TEXT: Color = Color::opaque(168, 190, 220);

pub const BLUE: Color = Color::opaque(110, 205, 255);
pub const GREEN: Color = Color::opaque(130, 225, 120);
pub const AMBER: Color = Color::opaque(255, 190, 70);
pub const VIOLET: Color = Color::opaque(200, 160, 255);
