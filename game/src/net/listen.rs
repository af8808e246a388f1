//! A host's thread.

use super::{
    JoinCode, handshake,
    link::{self, Event, FAREWELL, Outbox},
    tls,
};
use driftlands_rules::protocol::PeerId;
use quinn::{Endpoint, EndpointConfig, TokioRuntime};
use std::{collections::VecDeque, net::UdpSocket, sync::Arc, time::Duration};
use tokio::{
    sync::{mpsc, oneshot},
    task::{AbortHandle, JoinSet},
    time::timeout,
};

/// Connections that have not proved the code. The game never hears of them, and the oldest gives way to a
/// new one, so that they can keep no one out.
const STRANGERS: usize = 128;
const PROOF_DEADLINE: Duration = Duration::from_secs(5);

pub async fn run(
    socket: UdpSocket,
    code: JoinCode,
    events: mpsc::Sender<Event>,
    mut stop: oneshot::Receiver<()>,
) {
    let endpoint = Endpoint::new(
        EndpointConfig::default(),
        Some(tls::server()),
        socket,
        Arc::new(TokioRuntime),
    );
    let endpoint = endpoint.expect("a socket that is bound can be polled");
    let (mut proofs, mut strangers, mut links, mut next_peer) = (
        JoinSet::new(),
        VecDeque::<AbortHandle>::new(),
        JoinSet::new(),
        0,
    );
    loop {
        tokio::select! {
            _ = &mut stop => break,
            Some(incoming) = endpoint.accept() => {
                strangers.retain(|stranger| !stranger.is_finished());
                // Under a crowd, only an address that can answer gets a place.
                if strangers.len() >= STRANGERS / 2 && !incoming.remote_address_validated() {
                    _ = incoming.retry();
                    continue;
                }
                strangers.drain(..(strangers.len() + 1).saturating_sub(STRANGERS)).for_each(|oldest| oldest.abort());
                let code = code.clone();
                let proof = async move { handshake::as_host(incoming.await.ok()?, &code).await };
                strangers.push_back(proofs.spawn(timeout(PROOF_DEADLINE, proof)));
            }
            Some(proved) = proofs.join_next() => {
                let Ok(Ok(Some((link, player)))) = proved else { continue };
                next_peer += 1;
                let (peer, events, (outbox, queue)) = (PeerId(next_peer), events.clone(), Outbox::new());
                links.spawn(async move {
                    _ = events.send(Event::Connected(peer, player, outbox)).await;
                    let reason = link.run(peer, queue, &events, true).await;
                    _ = events.send(Event::Lost(peer, reason)).await;
                });
            }
            Some(_) = links.join_next() => {}
        }
    }
    proofs.abort_all();
    _ = timeout(FAREWELL, async {
        while links.join_next().await.is_some() {}
    })
    .await;
    link::linger(&endpoint).await;
}
