//! A host's network thread: it accepts connections, and runs those that pass the handshake.

use super::{
    JoinCode,
    connection::Connection,
    direct,
    handle::{Event, Game},
    handshake::{self, VerifiedClient},
    link::CLOSE_GRACE,
    rate_limit::RateLimiter,
    send_queue,
    silence::KnownConnections,
};
use driftlands_rules::protocol::PeerId;
use std::{
    collections::HashMap,
    io,
    net::{IpAddr, Ipv6Addr, SocketAddr},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};
use tokio::{
    task::{AbortHandle, JoinSet},
    time::timeout,
};

/// How many handshakes may run at once. One more aborts the oldest of the source that has the
/// most, so that connections which never finish theirs push out only each other.
const MAX_HANDSHAKES: usize = 128;
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(5);

/// Who a connection comes from, as far as a host can tell before its handshake.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Source {
    Network(IpAddr),
    /// A relay does not tell a client's address, but only its key. This one came with a pass, which
    /// only a holder of the join code can make.
    #[cfg(feature = "iroh")]
    Invited(iroh::EndpointId),
    /// Anyone else who comes through the relay.
    #[cfg(feature = "iroh")]
    Stranger,
}

impl Source {
    pub fn at(address: SocketAddr) -> Self {
        Self::Network(match address.ip().to_canonical() {
            // One machine can use any address of its /64.
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() & (u128::MAX << 64)).into(),
            ip @ IpAddr::V4(_) => ip,
        })
    }

    fn is_address(self) -> bool {
        matches!(self, Self::Network(_))
    }

    fn is_stranger(self) -> bool {
        #[cfg(feature = "iroh")]
        return self == Self::Stranger;
        #[cfg(not(feature = "iroh"))]
        false
    }
}

/// An endpoint at which clients arrive.
pub trait Listener: Send + Sync + 'static {
    type Incoming: Send + 'static;

    fn next_incoming(&self) -> impl Future<Output = Option<Self::Incoming>> + Send;
    fn source(incoming: &Self::Incoming, code: &JoinCode) -> Source;
    /// Gives `incoming` back if it is known to receive at its address, which may be forged.
    /// Otherwise it asks for proof of that, with which an honest client comes again.
    fn validate(incoming: Self::Incoming) -> Option<Self::Incoming>;
    fn connect(incoming: Self::Incoming) -> impl Future<Output = Option<Connection>> + Send;
    /// Closes every connection, and waits briefly so that the peers hear of it.
    fn shut_down(&self) -> impl Future<Output = ()> + Send;
}

/// All of one host's listeners.
pub struct Server {
    code: JoinCode,
    game: Game,
    last_peer_id: Arc<AtomicU64>,
    known: KnownConnections,
    listeners: JoinSet<()>,
}

impl Server {
    pub fn new(code: JoinCode, game: Game) -> Self {
        Self {
            code,
            game,
            last_peer_id: Arc::default(),
            known: KnownConnections::default(),
            listeners: JoinSet::new(),
        }
    }

    /// Starts to accept direct connections at `address`, and gives the address that was bound.
    pub fn listen(&mut self, address: &str) -> io::Result<SocketAddr> {
        let endpoints = direct::listen(address)?;
        let bound_address = endpoints[0].local_addr()?;
        for endpoint in endpoints {
            self.add(endpoint);
        }
        Ok(bound_address)
    }

    /// Starts to accept clients at `listener`. Call it on the network thread.
    pub fn add(&mut self, listener: impl Listener) {
        let last_peer_id = self.last_peer_id.clone();
        let handshakes = Handshakes::new(self.code.clone(), self.known.clone());
        let task = serve(listener, handshakes, self.game.clone(), last_peer_id);
        self.listeners.spawn(task);
    }

    /// Runs until the game has closed its transport, and every listener has shut down.
    pub async fn run(mut self) {
        while self.listeners.join_next().await.is_some() {}
    }
}

async fn serve<L: Listener>(
    listener: L,
    mut handshakes: Handshakes,
    game: Game,
    last_peer_id: Arc<AtomicU64>,
) {
    let mut clients = JoinSet::new();
    loop {
        tokio::select! {
            () = game.closed() => break,
            Some(incoming) = listener.next_incoming() => handshakes.start::<L>(incoming),
            Some(outcome) = handshakes.tasks.join_next() => {
                if let Ok(Some(client)) = outcome {
                    let peer = PeerId(last_peer_id.fetch_add(1, Ordering::Relaxed) + 1);
                    clients.spawn(run_client(client, peer, game.clone()));
                }
            }
            // This frees the task of a client that has left.
            Some(_) = clients.join_next() => {}
        }
    }

    handshakes.tasks.abort_all();
    let all_clients_closed = async { while clients.join_next().await.is_some() {} };
    _ = timeout(CLOSE_GRACE, all_clients_closed).await;
    listener.shut_down().await;
}

/// The connections that have not proved the join code yet. The game never hears of them.
struct Handshakes {
    code: JoinCode,
    known: KnownConnections,
    /// Each gives `None` if its handshake fails or times out.
    tasks: JoinSet<Option<VerifiedClient>>,
    oldest_first: Vec<(Source, AbortHandle)>,
}

impl Handshakes {
    fn new(code: JoinCode, known: KnownConnections) -> Self {
        Self {
            code,
            known,
            tasks: JoinSet::new(),
            oldest_first: Vec::new(),
        }
    }

    fn start<L: Listener>(&mut self, mut incoming: L::Incoming) {
        self.oldest_first.retain(|(_, task)| !task.is_finished());

        let under_load = self.oldest_first.len() >= MAX_HANDSHAKES / 2;
        if under_load {
            let Some(validated) = L::validate(incoming) else {
                return;
            };
            incoming = validated;
        }

        let source = L::source(&incoming, &self.code);
        let code = self.code.clone();
        let known = self.known.clone();
        let handshake = timeout(HANDSHAKE_TIMEOUT, async move {
            let connection = L::connect(incoming).await?;
            handshake::as_host(connection, &code, &known).await
        });
        let task = self.tasks.spawn(async { handshake.await.unwrap_or(None) });
        self.oldest_first.push((source, task));
        if self.oldest_first.len() > MAX_HANDSHAKES {
            self.abort_one_of_the_busiest_source();
        }
    }

    fn abort_one_of_the_busiest_source(&mut self) {
        let mut counts: HashMap<Source, usize> = HashMap::new();
        let mut relayed_count = 0;
        for (source, _) in &self.oldest_first {
            *counts.entry(*source).or_default() += 1;
            relayed_count += usize::from(!source.is_address());
        }
        // Keys cost nothing, so against an address all that comes through the relay counts as one.
        // Within the relay, strangers give way first.
        let load = |source: &Source| {
            let count = counts[source];
            let shared_count = if source.is_address() {
                count
            } else {
                relayed_count
            };
            (shared_count, source.is_stranger(), count)
        };
        let most = counts.keys().map(load).max();
        let mut handshakes = self.oldest_first.iter();
        if let Some(index) = handshakes.position(|(source, _)| Some(load(source)) == most) {
            let (_, task) = self.oldest_first.remove(index);
            task.abort();
        }
    }
}

/// Tells the game of a client, carries its messages, and tells the game when it is gone.
async fn run_client(client: VerifiedClient, peer: PeerId, game: Game) {
    let VerifiedClient {
        link,
        player,
        known,
    } = client;
    let events = &game.events;
    let (sender, packets) = send_queue::new();
    _ = events.send(Event::Connected(peer, player, sender)).await;
    let limiter = RateLimiter::new();
    let reason = link.run(peer, packets, events, Some(&limiter)).await;
    drop(known);
    _ = events.send(Event::Lost(peer, reason)).await;
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::future::pending;

    /// Its connections, which are only sources, never finish their handshakes.
    struct Stalling;

    impl Listener for Stalling {
        type Incoming = Source;

        async fn next_incoming(&self) -> Option<Source> {
            None
        }

        fn source(incoming: &Source, _: &JoinCode) -> Source {
            *incoming
        }

        fn validate(incoming: Source) -> Option<Source> {
            Some(incoming)
        }

        async fn connect(_: Source) -> Option<Connection> {
            pending().await
        }

        async fn shut_down(&self) {}
    }

    fn at(address: &str) -> Source {
        Source::at(address.parse().unwrap())
    }

    /// Whether the handshake of `friend` still runs after 300 later ones, each from `source_of` it.
    fn outlasts(friend: Source, source_of: impl Fn(usize) -> Source) -> bool {
        let mut handshakes = Handshakes::new(JoinCode::random(), KnownConnections::default());
        handshakes.start::<Stalling>(friend);
        let friends_task = handshakes.oldest_first[0].1.id();
        for index in 0..300 {
            handshakes.start::<Stalling>(source_of(index));
        }
        assert_eq!(handshakes.oldest_first.len(), MAX_HANDSHAKES);
        handshakes.oldest_first[0].1.id() == friends_task
    }

    fn friend_outlasts(address_of: fn(usize) -> String) -> bool {
        outlasts(at("[::ffff:192.0.2.1]:5"), |index| at(&address_of(index)))
    }

    #[tokio::test]
    async fn one_address_aborts_only_its_own_handshakes() {
        assert!(friend_outlasts(|port| format!("192.0.2.2:{port}")));
        assert!(friend_outlasts(|port| format!("[::ffff:192.0.2.2]:{port}")));
        assert!(friend_outlasts(|last| format!("[2001:db8::{last}]:5")));
    }

    #[tokio::test]
    async fn among_equal_sources_the_oldest_handshake_gives_way() {
        assert!(!friend_outlasts(|net| format!("[2001:db8:{net}::1]:5")));
    }

    #[cfg(feature = "iroh")]
    fn new_invited_key() -> Source {
        Source::Invited(iroh::SecretKey::generate().public())
    }

    #[cfg(feature = "iroh")]
    #[tokio::test]
    async fn the_relay_counts_as_one_address() {
        assert!(outlasts(at("192.0.2.1:5"), |_| new_invited_key()));
        assert!(outlasts(at("192.0.2.1:5"), |_| Source::Stranger));
    }

    #[cfg(feature = "iroh")]
    #[tokio::test]
    async fn strangers_at_the_relay_abort_no_invited_handshake() {
        assert!(outlasts(new_invited_key(), |_| Source::Stranger));
    }
}
