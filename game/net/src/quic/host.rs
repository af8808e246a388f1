//! A host's network thread: it accepts connections, and runs those that pass the handshake.

use super::{
    Event, JoinCode,
    handshake::{self, VerifiedClient},
    link::{self, CLOSE_GRACE},
    rate_limit::RateLimiter,
    send_queue,
    socket::{self, OpenSocket},
    tls,
};
use driftlands_rules::protocol::PeerId;
use quinn::{Endpoint, Incoming};
use std::{collections::VecDeque, io, net::ToSocketAddrs, time::Duration};
use tokio::{
    sync::{mpsc, oneshot},
    task::{AbortHandle, JoinSet},
    time::timeout,
};

/// How many handshakes may run at once. One more aborts the oldest, so that connections which
/// never finish theirs cannot keep a player out.
const MAX_HANDSHAKES: usize = 128;
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(5);

/// Starts an endpoint at the first of the addresses that `address` names which can be bound.
pub fn listen(open_socket: OpenSocket, address: &str) -> io::Result<Endpoint> {
    let mut failure = io::Error::new(io::ErrorKind::InvalidInput, "it names no machine");
    for candidate in address.to_socket_addrs()? {
        match open_socket(candidate) {
            Ok(socket) => return socket::endpoint(socket, Some(tls::server_config()?)),
            Err(cause) => failure = cause,
        }
    }
    Err(failure)
}

/// Runs until the sender of `stop` is dropped.
pub async fn run(
    endpoint: Endpoint,
    code: JoinCode,
    events: mpsc::Sender<Event>,
    mut stop: oneshot::Receiver<()>,
) {
    let mut handshakes = Handshakes::default();
    let mut clients = JoinSet::new();
    let mut last_peer_id = 0;
    loop {
        tokio::select! {
            _ = &mut stop => break,
            Some(incoming) = endpoint.accept() => handshakes.start(incoming, code.clone()),
            Some(outcome) = handshakes.tasks.join_next() => {
                if let Ok(Some(client)) = outcome {
                    last_peer_id += 1;
                    clients.spawn(run_client(client, PeerId(last_peer_id), events.clone()));
                }
            }
            // This frees the task of a client that has left.
            Some(_) = clients.join_next() => {}
        }
    }

    handshakes.tasks.abort_all();
    let all_clients_closed = async { while clients.join_next().await.is_some() {} };
    _ = timeout(CLOSE_GRACE, all_clients_closed).await;
    link::close_endpoint(&endpoint).await;
}

/// The connections that have not proved the join code yet. The game never hears of them.
#[derive(Default)]
struct Handshakes {
    /// Each gives `None` if its handshake fails or times out.
    tasks: JoinSet<Option<VerifiedClient>>,
    oldest_first: VecDeque<AbortHandle>,
}

impl Handshakes {
    fn start(&mut self, incoming: Incoming, code: JoinCode) {
        self.oldest_first.retain(|task| !task.is_finished());

        // Under load, make the client show that it receives at its address, which may be forged.
        let under_load = self.oldest_first.len() >= MAX_HANDSHAKES / 2;
        if under_load && !incoming.remote_address_validated() {
            _ = incoming.retry();
            return;
        }
        if self.oldest_first.len() >= MAX_HANDSHAKES
            && let Some(oldest) = self.oldest_first.pop_front()
        {
            oldest.abort();
        }

        let handshake = timeout(HANDSHAKE_TIMEOUT, async move {
            let connection = incoming.await.ok()?;
            handshake::as_host(connection, &code).await
        });
        let task = self.tasks.spawn(async { handshake.await.unwrap_or(None) });
        self.oldest_first.push_back(task);
    }
}

/// Tells the game of a client, carries its messages, and tells the game when it is gone.
async fn run_client(client: VerifiedClient, peer: PeerId, events: mpsc::Sender<Event>) {
    let VerifiedClient { link, player } = client;
    let (sender, packets) = send_queue::new();
    _ = events.send(Event::Connected(peer, player, sender)).await;
    let limiter = RateLimiter::new();
    let reason = link.run(peer, packets, &events, Some(&limiter)).await;
    _ = events.send(Event::Lost(peer, reason)).await;
}
