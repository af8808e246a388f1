//! Hosting with whichever built-in transport fits: the counterpart of [`Invitation::connect`].

use super::{Identity, Invitation, JoinCode, Quic};
use crate::Transport;
use driftlands_rules::Finding;
use std::net::SocketAddr;

/// A host's open transport, and what friends need in order to reach it.
#[non_exhaustive]
pub struct Listening {
    /// Pass it to `Driftlands::serve`.
    pub transport: Box<dyn Transport>,
    /// The address that was bound for direct connections.
    pub address: SocketAddr,
    /// The line to send to friends.
    pub invitation: Invitation,
}

/// Starts to host at `address` with [`Quic`] or, if there is a `relay`, with `Iroh`.
///
/// `owner` is the host's own stored identity. Without it, an invitation through a relay lasts only
/// until the host stops, so give it if you have one.
///
/// # Errors
/// If `code` is [weak](JoinCode::check_strength), `address` cannot be bound, or `relay` cannot be used.
pub fn listen(
    address: &str,
    relay: Option<&str>,
    code: &JoinCode,
    owner: Option<&Identity>,
) -> Result<Listening, Box<Finding>> {
    if let Some(relay) = relay {
        return listen_through(address, relay, code, owner);
    }
    let (transport, address) = Quic::listen(address, code)?;
    Ok(Listening {
        transport: Box::new(transport),
        address,
        invitation: Invitation::for_host(address, code.clone()),
    })
}

#[cfg(feature = "iroh")]
fn listen_through(
    address: &str,
    relay: &str,
    code: &JoinCode,
    owner: Option<&Identity>,
) -> Result<Listening, Box<Finding>> {
    let (transport, address, invitation) = super::Iroh::listen(address, relay, code, owner)?;
    Ok(Listening {
        transport: Box::new(transport),
        address,
        invitation,
    })
}

#[cfg(not(feature = "iroh"))]
fn listen_through(
    _: &str,
    relay: &str,
    _: &JoinCode,
    _: Option<&Identity>,
) -> Result<Listening, Box<Finding>> {
    let (relay, _) = super::invitation::split_token(relay);
    let message = format!("The relay {relay} cannot be used: this game is built without `iroh`.");
    Err(Box::new(Finding::error("net.relay", message)))
}
