//! The ways to start a session, as chosen on the command line or in the menu.

/// Which world to play in, and with whom.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StartMode {
    /// Play alone in the saved world, or in a new one if there is no save.
    Continue,
    /// Play alone in a new world.
    NewWorld,
    /// Host the saved world, or a new one, and listen for players at `address`.
    Host { address: String },
    /// Join the host at `address` with its join code.
    Join { address: String, code: String },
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
