//! What stands between a host and a client in these tests, all on loopback.

use iroh_relay::server::{Access, AccessControl, ClientRequest, RelayConfig, Server, ServerConfig};
use std::{
    collections::{HashMap, hash_map::Entry},
    net::{Ipv4Addr, SocketAddr},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
    thread::{self, JoinHandle},
    time::Duration,
};
use tokio::{net::UdpSocket, runtime, sync::oneshot, time::sleep};

const ONE_WAY: Duration = Duration::from_millis(100);
pub const TOKEN: &str = "the-relays-t0ken";

#[derive(Debug)]
struct TokenAccess;

impl AccessControl for TokenAccess {
    async fn on_connect(&self, request: &ClientRequest) -> Access {
        if request.auth_token().as_deref() == Some(TOKEN) {
            Access::Allow
        } else {
            Access::Deny { reason: None }
        }
    }
}

/// A server on a thread of its own. Dropping it closes all of its sockets, with no goodbye.
pub struct Service {
    pub address: SocketAddr,
    stop: Option<oneshot::Sender<()>>,
    thread: Option<JoinHandle<()>>,
}

impl Service {
    /// `start` gives the address, and what must live for as long as the service.
    fn start<T>(start: impl AsyncFnOnce() -> (SocketAddr, T) + Send + 'static) -> Self {
        let (stop, stopped) = oneshot::channel::<()>();
        let (report, address) = mpsc::channel();
        let thread = thread::spawn(move || {
            let runtime = runtime::Builder::new_current_thread().enable_all().build();
            runtime.unwrap().block_on(async {
                let (address, _kept) = start().await;
                report.send(address).unwrap();
                _ = stopped.await;
            });
        });
        Self {
            address: address.recv().unwrap(),
            stop: Some(stop),
            thread: Some(thread),
        }
    }

    /// The stock relay, over plain HTTP. It admits only those who have [`TOKEN`].
    pub fn relay() -> Self {
        Self::start(async || {
            let mut config = ServerConfig::default();
            let mut relay = RelayConfig::new((Ipv4Addr::LOCALHOST, 0));
            relay.access = Arc::new(TokenAccess);
            config.relay = Some(relay);
            let server = Server::spawn(config).await.unwrap();
            (server.http_addr().unwrap(), server)
        })
    }

    /// A way to `host` with a round trip of 200 ms, which loses everything while `is_down`.
    pub fn slow_link(host: SocketAddr, is_down: Arc<AtomicBool>) -> Self {
        Self::start(async move || {
            let front = bind().await;
            let address = front.local_addr().unwrap();
            (address, tokio::spawn(forward(front, host, is_down)))
        })
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        self.stop = None;
        _ = self.thread.take().unwrap().join();
    }
}

async fn bind() -> Arc<UdpSocket> {
    Arc::new(UdpSocket::bind("127.0.0.1:0").await.unwrap())
}

/// Passes each client's datagrams on from a socket of its own, as a router does.
async fn forward(front: Arc<UdpSocket>, host: SocketAddr, is_down: Arc<AtomicBool>) {
    let mut backs = HashMap::new();
    let mut buffer = [0; 2_000];
    while let Ok((length, client)) = front.recv_from(&mut buffer).await {
        if let Entry::Vacant(entry) = backs.entry(client) {
            let back = bind().await;
            tokio::spawn(answer(back.clone(), front.clone(), client, is_down.clone()));
            entry.insert(back);
        }
        send_later(&backs[&client], &buffer[..length], host, &is_down);
    }
}

async fn answer(
    back: Arc<UdpSocket>,
    front: Arc<UdpSocket>,
    client: SocketAddr,
    is_down: Arc<AtomicBool>,
) {
    let mut buffer = [0; 2_000];
    while let Ok(length) = back.recv(&mut buffer).await {
        send_later(&front, &buffer[..length], client, &is_down);
    }
}

fn send_later(socket: &Arc<UdpSocket>, bytes: &[u8], to: SocketAddr, is_down: &AtomicBool) {
    if is_down.load(Ordering::Relaxed) {
        return;
    }
    let socket = socket.clone();
    let bytes = bytes.to_vec();
    tokio::spawn(async move {
        sleep(ONE_WAY).await;
        _ = socket.send_to(&bytes, to).await;
    });
}
