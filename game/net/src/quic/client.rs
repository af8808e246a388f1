//! A client's network thread: it connects to the host, and runs that one connection.

use super::{
    Identity, JoinCode,
    connection::Connection,
    handle::{Event, Game},
    handshake::{self, HandshakeError},
    link::{self, CLOSE_GRACE, Link},
    send_queue::PacketReceiver,
    silence,
};
use driftlands_rules::protocol::PeerId;
use std::{fmt::Display, time::Duration};
use tokio::time::{sleep, timeout};

/// The id of a client's only peer.
pub const HOST: PeerId = PeerId(0);
/// The time allowed for the DNS lookup, the connection and the handshake together.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(8);

/// One way of reaching a host. Its errors are messages for the player.
pub trait Dialer: Clone {
    async fn dial(&mut self) -> Result<Connection, String>;
    /// What to say when that has not ended in time.
    fn no_answer(&self) -> String;
    /// Closes all that it has opened, even for a dial that failed.
    async fn close(self);
}

/// What a client proves to its host.
#[derive(Clone)]
pub struct Credentials {
    pub code: JoinCode,
    pub identity: Identity,
}

/// Runs until the connection fails or ends, or the game closes it.
pub async fn run(
    mut dialer: impl Dialer,
    credentials: Credentials,
    packets: PacketReceiver,
    game: Game,
) {
    let unused_dialer = dialer.clone();
    let connected = tokio::select! {
        () = game.closed() => return,
        connected = timeout(CONNECT_TIMEOUT, connect(&mut dialer, &credentials)) => connected,
    };
    let event = match connected {
        Ok(Ok(link)) => run_link(link, packets, &game, &unused_dialer, &credentials.code).await,
        Ok(Err(failure)) => failure,
        Err(_timed_out) => Event::Lost(HOST, dialer.no_answer()),
    };
    _ = game.events.send(event).await;
    dialer.close().await;
}

/// Carries messages until the connection ends, and gives the event that says why.
async fn run_link(
    link: Link,
    packets: PacketReceiver,
    game: &Game,
    dialer: &impl Dialer,
    code: &JoinCode,
) -> Event {
    let connection = link.connection.clone();
    let stats = packets.stats().subscribe();
    let stopped = async {
        game.closed().await;
        sleep(CLOSE_GRACE).await;
    };
    let reason = tokio::select! {
        reason = link.run(HOST, packets, &game.events, None) => reason,
        () = silence::wait_until_forgotten(dialer, code, &connection, stats) => {
            "it has restarted, or has dropped this connection".into()
        }
        () = stopped => return Event::Lost(HOST, String::new()),
    };
    let message = if connection.was_closed_with(link::CLOSE_DROPPED) {
        format!("The host dropped this connection: {reason}.")
    } else {
        format!("The host is gone, or has given up on this game: {reason}.")
    };
    Event::Lost(HOST, message)
}

/// Connects and does the handshake. An error is the event that says why it could not.
async fn connect(
    dialer: &mut impl Dialer,
    Credentials { code, identity }: &Credentials,
) -> Result<Link, Event> {
    let connection = dialer.dial().await;
    let connection = connection.map_err(|reason| Event::Lost(HOST, reason))?;
    match handshake::as_client(connection, code, identity).await {
        Ok(link) => Ok(link),
        Err(HandshakeError::WrongCode) => Err(Event::Rejected(String::from(
            "The join code is wrong. The host may have made a new one; ask for it again.",
        ))),
        Err(HandshakeError::Interrupted) => {
            let reason =
                "Whatever answers there closed the connection before the join code was proved.";
            Err(Event::Lost(HOST, reason.into()))
        }
    }
}

/// What to tell a player whose own machine has no thread or socket to give.
pub fn cannot_start(cause: &impl Display) -> String {
    format!("This machine cannot open a connection: {cause}.")
}
