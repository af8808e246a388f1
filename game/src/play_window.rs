//! Under `lands play`, titles this player's window and gives it a part of the screen of its own.

use fyrox::{
    dpi::{PhysicalPosition, PhysicalSize},
    window::Window,
};
use std::{env, sync::Once};

/// The environment variable by which `lands play` says which of its windows this is, such as `2/3`.
#[doc(hidden)]
pub const PLAY_WINDOW_VARIABLE: &str = "DRIFTLANDS_PLAY_WINDOW";

/// The pixels that are left for the title bar, at a scale of 1.
const TITLE_BAR_PIXELS: f64 = 40.0;

/// Only the first call does anything, so the user can move the window afterwards.
pub fn place(window: &Window) {
    static PLACED: Once = Once::new();
    PLACED.call_once(|| {
        let Some((number, count)) = read_variable() else {
            return;
        };
        let role = if number == 1 { "host" } else { "guest" };
        window.set_title(&format!("Player {number} ({role})"));
        let Some(monitor) = window.current_monitor().filter(|_| count > 1) else {
            return;
        };
        let columns = f64::from(count).sqrt().ceil() as u32;
        let width = monitor.size().width / columns;
        let height = monitor.size().height / count.div_ceil(columns);
        let corner = monitor.position();
        // Wayland lets no program place its window, and ignores this.
        window.set_outer_position(PhysicalPosition::new(
            corner.x + ((number - 1) % columns * width) as i32,
            corner.y + ((number - 1) / columns * height) as i32,
        ));
        let title_bar = (TITLE_BAR_PIXELS * window.scale_factor()) as u32;
        let height = height.saturating_sub(title_bar).min(width * 3 / 4);
        _ = window.request_inner_size(PhysicalSize::new(width, height));
    });
}

/// This window's number, from 1, and how many there are.
fn read_variable() -> Option<(u32, u32)> {
    let text = env::var(PLAY_WINDOW_VARIABLE).ok()?;
    let (number, count) = text.split_once('/')?;
    let number = number.parse().ok()?;
    let count = count.parse().ok()?;
    (1..=count).contains(&number).then_some((number, count))
}
