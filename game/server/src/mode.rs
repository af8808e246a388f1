//! The ways to start a session, as chosen on the command line or in the menu.

use crate::WorldName;
use driftlands_project::JoinCode;

/// Which world to play in, and with whom.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// Play alone in this world, which is made if need be.
    Solo(WorldName),
    /// Host this world for friends: at the address of `--host`, or else at any that is free.
    Host(WorldName),
    /// Join the host whose invitation is in this text, as it was typed or pasted.
    Join(String),
    /// Try the project in a world that is never saved, as the editor's Play button does. With
    /// `--host` or `--join` it does that too.
    Play,
}

/// The address and the join code in what a player has typed or pasted.
pub fn split_invitation(text: &str) -> (String, Option<String>) {
    #[cfg(feature = "quic")]
    if let Some(found) = driftlands_net::quic::Invitation::find(text) {
        return (found.address, Some(found.code.to_string()));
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
