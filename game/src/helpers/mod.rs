//! Small things that most games need around Driftlands. Each is optional.
//!
//! To read an invitation, see `net::Invitation`.

mod snap_fade;
mod true_colours;

pub use snap_fade::SnapFade;
pub use true_colours::{disable_effects, use_true_colours};

use fyrox::event::{Event, WindowEvent};

/// Whether no frame will come after `event`, because the window has been closed or the user has
/// pressed Cmd-Q. [`Driftlands::on_os_event`](crate::Driftlands::on_os_event) ends the session then.
pub fn is_last_event(event: &Event<()>) -> bool {
    matches!(
        event,
        Event::LoopExiting
            | Event::WindowEvent {
                event: WindowEvent::CloseRequested,
                ..
            }
    )
}
