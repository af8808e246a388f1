//! The ways to start a session, as chosen on the command line or in the menu.

use driftlands::net::{Invitation, JoinCode};

/// Which world to play in, and with whom.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StartMode {
    /// Play alone in the saved world, or in a new one if there is no save.
    Continue,
    /// Play alone in a new world.
    NewWorld,
    /// Host the saved world, or a new one, and listen for players at `address`.
    Host { address: String },
    /// Join the host at `address` with its join code. With none, that is in `--code-file`.
    Join {
        address: String,
        code: Option<String>,
    },
}

impl StartMode {
    /// The value of `role` in `report.json`.
    pub fn role(&self) -> &'static str {
        match self {
            Self::Continue | Self::NewWorld => "solo",
            Self::Host { .. } => "host",
            Self::Join { .. } => "client",
        }
    }
}

/// The address and the join code in what a player has typed or pasted.
pub fn split_invitation(text: &str) -> (String, Option<String>) {
    if let Some(Invitation { address, code, .. }) = Invitation::find(text) {
        return (address, Some(code.to_string()));
    }
    // An address with no port, or a code with no hyphens, is known only by its place.
    match text.trim().split_once(char::is_whitespace) {
        Some((_, rest)) if !JoinCode::typed(rest).is_well_formed() && rest.trim().contains(' ') => {
            (text.trim().to_owned(), None)
        }
        Some((address, code)) => (address.to_owned(), Some(code.to_owned())),
        None => (text.trim().to_owned(), None),
    }
}
