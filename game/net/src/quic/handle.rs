//! The game's side of a network thread. Both built-in transports are one of these.

use super::{
    Identity, JoinCode,
    client::{self, Credentials, Dialer, HOST},
    network_thread,
    send_queue::{self, PacketReceiver, PacketSender},
};
use crate::{Arrival, LinkStats, Transport};
use driftlands_rules::{
    PlayerId,
    protocol::{Packet, PeerId},
};
use std::{
    collections::HashMap,
    fmt, io, mem,
    sync::Arc,
    task::{Context, Poll, Waker},
    thread::JoinHandle,
    time::Instant,
};
use tokio::sync::{mpsc, watch};

/// How many events may wait for the game to poll them. When that many wait, reliable messages are
/// held back and unreliable ones are dropped.
pub const MAX_WAITING_EVENTS: usize = 4096;

/// What the network thread tells the game's thread.
pub enum Event {
    Connected(PeerId, PlayerId, PacketSender),
    /// A message, and when it arrived.
    Message(PeerId, Vec<u8>, Instant),
    Lost(PeerId, String),
    /// A client's connection has failed, and a new one would fail in the same way.
    Rejected(String),
    #[cfg(feature = "iroh")]
    Notice(String),
}

/// The network thread's ends of a handle's channels.
#[derive(Clone)]
pub struct Game {
    pub events: mpsc::Sender<Event>,
    stop: watch::Receiver<()>,
}

impl Game {
    /// Waits until the game has closed its transport.
    pub async fn closed(&self) {
        // Nothing is ever sent, so this ends only when the sender is dropped.
        _ = self.stop.clone().changed().await;
    }
}

/// Starts the thread of one of a client's connections.
type Dial = Arc<dyn Fn(PacketReceiver, Game) -> io::Result<JoinHandle<()>> + Send + Sync>;

pub struct Handle {
    pub events: mpsc::Receiver<Event>,
    peers: HashMap<PeerId, PacketSender>,
    /// Dropping it tells the network thread to end, once its connections have.
    stop_on_drop: Option<watch::Sender<()>>,
    /// With those of a client's earlier connections, until they have ended.
    threads: Vec<JoinHandle<()>>,
    /// It is `None` on a host.
    dial: Option<Dial>,
    is_rejected: bool,
    waker: Option<Waker>,
}

impl Handle {
    /// Starts a host's thread. `start` binds, and gives a value for the caller and the task to run.
    pub fn host<T: Send + 'static, F: Future<Output = ()>>(
        start: impl AsyncFnOnce(Game) -> io::Result<(T, F)> + Send + 'static,
    ) -> io::Result<(Self, T)> {
        let (mut handle, game) = Self::new();
        let (value, thread) = network_thread::spawn(async move || start(game).await)?;
        handle.threads.push(thread);
        Ok((handle, value))
    }

    /// Starts a client's thread. Each connection is made with a new clone of `dialer`.
    pub fn client(
        dialer: impl Dialer + Send + Sync + 'static,
        code: &JoinCode,
        identity: &Identity,
    ) -> Self {
        let credentials = Credentials {
            code: code.clone(),
            identity: identity.clone(),
        };
        Self::dial(Arc::new(move |packets, game| {
            let dialer = dialer.clone();
            let credentials = credentials.clone();
            let ((), thread) = network_thread::spawn(async move || {
                Ok(((), client::run(dialer, credentials, packets, game)))
            })?;
            Ok(thread)
        }))
    }

    fn dial(dial: Dial) -> Self {
        let (mut handle, game) = Self::new();
        let (sender, packets) = send_queue::new();
        handle.peers.insert(HOST, sender);
        match dial(packets, game.clone()) {
            Ok(thread) => handle.threads.push(thread),
            Err(cause) => {
                let reason = client::cannot_start(&cause);
                _ = game.events.try_send(Event::Lost(HOST, reason));
            }
        }
        handle.dial = Some(dial);
        handle
    }

    fn new() -> (Self, Game) {
        let (event_sender, event_receiver) = mpsc::channel(MAX_WAITING_EVENTS);
        let (stop_sender, stop_receiver) = watch::channel(());
        let handle = Self {
            events: event_receiver,
            peers: HashMap::new(),
            stop_on_drop: Some(stop_sender),
            threads: Vec::new(),
            dial: None,
            is_rejected: false,
            waker: None,
        };
        let game = Game {
            events: event_sender,
            stop: stop_receiver,
        };
        (handle, game)
    }

    fn next_event(&mut self) -> Option<Event> {
        let Some(waker) = &self.waker else {
            return self.events.try_recv().ok();
        };
        match self.events.poll_recv(&mut Context::from_waker(waker)) {
            Poll::Ready(event) => event,
            Poll::Pending => None,
        }
    }

    /// A client's one peer is the host, whatever id it is given.
    fn sender(&self, peer: PeerId) -> Option<&PacketSender> {
        let peer = if self.dial.is_some() { HOST } else { peer };
        self.peers.get(&peer)
    }
}

impl Transport for Handle {
    fn poll(&mut self) -> Option<Arrival> {
        Some(match self.next_event()? {
            Event::Connected(peer, player, sender) => {
                self.peers.insert(peer, sender);
                Arrival::Connected(peer, player)
            }
            Event::Message(peer, bytes, arrived_at) => {
                let waited_ms = arrived_at.elapsed().as_millis() as u64;
                Arrival::Message(peer, bytes, waited_ms)
            }
            Event::Lost(peer, reason) => {
                self.peers.remove(&peer);
                Arrival::Lost(peer, reason)
            }
            Event::Rejected(reason) => {
                self.peers.clear();
                self.is_rejected = true;
                Arrival::Lost(HOST, reason)
            }
            #[cfg(feature = "iroh")]
            Event::Notice(line) => Arrival::Notice(line),
        })
    }

    fn send(&mut self, peer: PeerId, packet: Packet) {
        if let Some(sender) = self.sender(peer) {
            sender.send(packet);
        }
    }

    fn close(&mut self) -> bool {
        self.peers.clear();
        self.stop_on_drop = None;
        // The thread must not wait for room in a queue that the game may never poll again.
        self.events.close();
        self.threads.iter().all(JoinHandle::is_finished)
    }

    fn reconnect(&mut self) -> bool {
        let Some(dial) = self.dial.clone().filter(|_| !self.is_rejected) else {
            return false;
        };
        // The old thread is taken along, because dropping its handle would wait for it.
        let mut old_threads = mem::take(&mut self.threads);
        old_threads.retain(|thread| !thread.is_finished());
        let waker = self.waker.take();
        *self = Self::dial(dial);
        self.waker = waker;
        self.threads.append(&mut old_threads);
        true
    }

    fn link_stats(&self, peer: PeerId) -> Option<LinkStats> {
        self.sender(peer)?.stats()
    }

    fn wake_on_arrival(&mut self, waker: &Waker) {
        self.waker = Some(waker.clone());
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        self.close();
        // After `close`, each of a thread's waits has a time limit.
        for thread in self.threads.drain(..) {
            _ = thread.join();
        }
    }
}

impl fmt::Debug for Handle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Handle")
            .field("peers", &self.peers.len())
            .finish_non_exhaustive()
    }
}
