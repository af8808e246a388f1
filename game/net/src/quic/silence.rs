//! Tells a hiccup from a connection that is dead.
//!
//! A host that is killed says nothing, and the one that takes its place cannot read the old
//! connection's packets. So a client that hears nothing keeps that connection, and asks over a new
//! one whether the host still has it. Only the host's proof that it has not ends the old one early.

use super::{JoinCode, client::Dialer, connection::Connection, link::CLOSE_SHUTDOWN};
use crate::LinkStats;
use driftlands_rules::limits;
use noq::SendStream;
use std::{
    collections::HashSet,
    future::pending,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};
use tokio::{
    sync::watch,
    time::{Instant, sleep_until, timeout},
};

/// The silence after which a client asks. It is two keep-alives.
const ASK_AFTER_MS: u64 = 1_000;
/// The least time between the starts of two questions.
const ASK_INTERVAL: Duration = Duration::from_secs(1);
/// A question waits for as long as the connection does.
const ASK_TIMEOUT: Duration = Duration::from_millis(limits::PEER_TIMEOUT_MS);

/// The roles of the proofs: the question, the name of the connection that it is about, and the answer.
const QUESTION: &str = "question";
const NAME: &str = "connection";
const FORGOTTEN: &str = "forgotten";

/// The names of a host's open connections. Clones share them.
#[derive(Clone, Default)]
pub struct KnownConnections(Arc<Mutex<HashSet<blake3::Hash>>>);

/// Keeps a connection known until it is dropped.
pub struct Known {
    all: KnownConnections,
    name: blake3::Hash,
}

impl KnownConnections {
    pub fn add(&self, code: &JoinCode, secret: &[u8; 32]) -> Known {
        let name = code.proof(NAME, secret);
        self.names().insert(name);
        Known {
            all: self.clone(),
            name,
        }
    }

    /// Answers a question about the connection `name`. One that is known gets no answer.
    pub async fn answer(
        &self,
        name: [u8; 32],
        code: &JoinCode,
        secret: &[u8; 32],
        send: &mut SendStream,
    ) {
        if !self.names().contains(&blake3::Hash::from(name)) {
            _ = send
                .write_all(code.proof(FORGOTTEN, secret).as_bytes())
                .await;
        }
        _ = send.finish();
        // Dropping the connection before the client has the answer could lose it.
        _ = send.stopped().await;
    }

    fn names(&self) -> MutexGuard<'_, HashSet<blake3::Hash>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Known {
    fn drop(&mut self) {
        self.all.names().remove(&self.name);
    }
}

/// Whether `proof`, the first thing that a client sends, begins a question and not a join.
pub fn is_question(proof: [u8; 32], code: &JoinCode, secret: &[u8; 32]) -> bool {
    code.proof(QUESTION, secret) == proof
}

/// Runs until the host says that it does not have `connection`. Questions go by clones of `dialer`.
pub async fn wait_until_forgotten(
    dialer: &impl Dialer,
    code: &JoinCode,
    connection: &Connection,
    mut stats: watch::Receiver<Option<LinkStats>>,
) {
    let Some(secret) = connection.session_secret() else {
        return pending().await;
    };
    let name = code.proof(NAME, &secret);
    let is_silent =
        |stats: &Option<LinkStats>| stats.is_some_and(|it| it.silent_ms >= ASK_AFTER_MS);
    loop {
        _ = stats.wait_for(is_silent).await;
        let asked_at = Instant::now();
        let mut dialer = dialer.clone();
        let answer = timeout(ASK_TIMEOUT, ask(&mut dialer, code, name)).await;
        if answer == Ok(Some(true)) {
            // Closing would take a few round trips, and the player is waiting.
            return;
        }
        dialer.close().await;
        sleep_until(asked_at + ASK_INTERVAL).await;
    }
}

/// Whether the host proves that it lacks the connection `name`. It is `None` with no answer.
async fn ask(dialer: &mut impl Dialer, code: &JoinCode, name: blake3::Hash) -> Option<bool> {
    let connection = dialer.dial().await.ok()?;
    let secret = connection.session_secret()?;
    let (mut send, mut receive) = connection.open_stream().await?;
    let question = [*code.proof(QUESTION, &secret).as_bytes(), *name.as_bytes()];
    send.write_all(question.as_flattened()).await.ok()?;
    let mut answer = [0; 32];
    let read = receive.read_exact(&mut answer).await;
    connection.close_with(CLOSE_SHUTDOWN, b"");
    Some(read.is_ok() && code.proof(FORGOTTEN, &secret) == answer)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::quic::{Identity, Quic, direct::DirectDialer, handshake, link::Link};

    fn host(code: &JoinCode) -> (Quic, DirectDialer) {
        let (host, address) = Quic::listen("127.0.0.1:0", code).unwrap();
        (host, DirectDialer::new(&address.to_string()))
    }

    async fn join(dialer: &DirectDialer, code: &JoinCode) -> Link {
        let connection = dialer.clone().dial().await.unwrap();
        let joined = handshake::as_client(connection, code, &Identity::random()).await;
        joined.ok().unwrap()
    }

    /// What the host at `dialer` says of `link`.
    async fn is_forgotten(link: &Link, dialer: &DirectDialer, code: &JoinCode) -> bool {
        let name = code.proof(NAME, &link.connection.session_secret().unwrap());
        ask(&mut dialer.clone(), code, name).await.unwrap()
    }

    #[tokio::test]
    async fn a_host_that_still_has_a_connection_does_not_end_it() {
        let code = JoinCode::random();
        let (_host, dialer) = host(&code);
        let link = join(&dialer, &code).await;
        assert!(!is_forgotten(&link, &dialer, &code).await);
        link.connection.close_with(CLOSE_SHUTDOWN, b"");
        while !is_forgotten(&link, &dialer, &code).await {}
    }

    #[tokio::test]
    async fn only_a_host_with_the_code_is_believed() {
        let code = JoinCode::random();
        let (_first, dialer) = host(&code);
        let link = join(&dialer, &code).await;
        let (_stranger, to_stranger) = host(&JoinCode::random());
        let (_second, to_second) = host(&code);
        assert!(!is_forgotten(&link, &to_stranger, &code).await);
        assert!(is_forgotten(&link, &to_second, &code).await);
        link.connection.close_with(CLOSE_SHUTDOWN, b"");
        tokio::task::yield_now().await;
    }
}
