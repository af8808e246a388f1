//! The exchange that admits a client, before any game message:
//!
//! 1. The client proves that it knows the join code.
//! 2. The host proves that it knows the code too.
//! 3. The client sends its public key and a signature, which prove who the player is.
//!
//! Each proof covers a secret that only the two ends of this TLS session share, so none can be
//! relayed to another connection or replayed later.
//!
//! In place of step 1, a client can ask about another connection: see the `silence` module.

use super::{
    Identity, JoinCode,
    connection::Connection,
    link::{CLOSE_WRONG_CODE, Link},
    silence::{self, Known, KnownConnections},
};
use driftlands_rules::PlayerId;
use noq::RecvStream;
use ring::signature::{ED25519, KeyPair, UnparsedPublicKey};

const PROOF_BYTES: usize = 32;
const PUBLIC_KEY_BYTES: usize = 32;
const SIGNATURE_BYTES: usize = 64;

/// A client that has proved the join code and its identity.
pub struct VerifiedClient {
    pub link: Link,
    pub player: PlayerId,
    pub known: Known,
}

/// Why a client's handshake failed.
pub enum HandshakeError {
    /// The client's code is not the host's.
    WrongCode,
    /// The connection ended before the handshake did.
    Interrupted,
}

/// Does the host's part. Returns `None` if a proof is wrong, the connection ends, or the client
/// only had a question.
pub async fn as_host(
    connection: Connection,
    code: &JoinCode,
    all_known: &KnownConnections,
) -> Option<VerifiedClient> {
    let secret = connection.session_secret()?;
    let (mut send, mut receive) = connection.accept_stream().await?;

    let client_proof = read::<PROOF_BYTES>(&mut receive).await?;
    if silence::is_question(client_proof, code, &secret) {
        let name = read(&mut receive).await?;
        all_known.answer(name, code, &secret, &mut send).await;
        return None;
    }
    // A `blake3::Hash` compares in constant time.
    if code.proof("client", &secret) != client_proof {
        connection.close_with(CLOSE_WRONG_CODE, b"");
        return None;
    }

    // Once the client has the host's proof, it may ask about this connection.
    let known = all_known.add(code, &secret);
    let host_proof = code.proof("host", &secret);
    send.write_all(host_proof.as_bytes()).await.ok()?;

    let public_key = read::<PUBLIC_KEY_BYTES>(&mut receive).await?;
    let signature = read::<SIGNATURE_BYTES>(&mut receive).await?;
    let verifier = UnparsedPublicKey::new(&ED25519, public_key);
    verifier.verify(&secret, &signature).ok()?;

    let link = Link {
        connection,
        send,
        receive,
    };
    let player = Identity::player_of(&public_key);
    Some(VerifiedClient {
        link,
        player,
        known,
    })
}

/// Does the client's part. The player's key is shown only to a host that has proved the code.
pub async fn as_client(
    connection: Connection,
    code: &JoinCode,
    identity: &Identity,
) -> Result<Link, HandshakeError> {
    use HandshakeError::{Interrupted, WrongCode};

    let secret = connection.session_secret().ok_or(Interrupted)?;
    let (mut send, mut receive) = connection.open_stream().await.ok_or(Interrupted)?;

    let client_proof = code.proof("client", &secret);
    send.write_all(client_proof.as_bytes())
        .await
        .map_err(|_| Interrupted)?;

    let Some(host_proof) = read::<PROOF_BYTES>(&mut receive).await else {
        if connection.was_closed_with(CLOSE_WRONG_CODE) {
            return Err(WrongCode);
        }
        return Err(Interrupted);
    };
    if code.proof("host", &secret) != host_proof {
        return Err(WrongCode);
    }

    let key_pair = identity.key_pair();
    let signature = key_pair.sign(&secret);
    let identity_proof = [key_pair.public_key().as_ref(), signature.as_ref()].concat();
    send.write_all(&identity_proof)
        .await
        .map_err(|_| Interrupted)?;

    Ok(Link {
        connection,
        send,
        receive,
    })
}

/// Reads exactly `N` bytes, or returns `None` if the stream ends first.
async fn read<const N: usize>(stream: &mut RecvStream) -> Option<[u8; N]> {
    let mut bytes = [0; N];
    stream.read_exact(&mut bytes).await.ok()?;
    Some(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::quic::{direct, socket, tls};

    /// Both ends of a new connection on loopback, before any handshake of ours.
    struct Ends {
        host: Connection,
        client: Connection,
    }

    async fn connect() -> Ends {
        let any_port = "127.0.0.1:0".parse().unwrap();
        let host = direct::listen("127.0.0.1:0").unwrap().remove(0);
        let client = socket::client_endpoint(any_port).unwrap();
        let address = host.local_addr().unwrap();
        let connecting = client
            .connect_with(tls::client_config(), address, tls::SERVER_NAME)
            .unwrap();
        let incoming = host.accept().await.unwrap();
        Ends {
            host: Connection::Direct(incoming.await.unwrap()),
            client: Connection::Direct(connecting.await.unwrap()),
        }
    }

    #[tokio::test]
    async fn a_proof_from_another_connection_is_worthless() {
        let Ends { host, client } = connect().await;
        let other = connect().await;
        let code = JoinCode::random();
        let proof = code.proof("client", &other.client.session_secret().unwrap());

        let (mut send, mut receive) = client.open_stream().await.unwrap();
        send.write_all(proof.as_bytes()).await.unwrap();

        assert!(
            as_host(host, &code, &KnownConnections::default())
                .await
                .is_none()
        );
        assert_eq!(
            read::<1>(&mut receive).await,
            None,
            "the host said something"
        );
    }

    #[tokio::test]
    async fn a_holder_of_the_code_cannot_claim_anothers_id() {
        let code = JoinCode::random();
        let victim = Identity::random();
        for (signer, admitted) in [(victim.clone(), true), (Identity::random(), false)] {
            let Ends { host, client } = connect().await;
            let secret = client.session_secret().unwrap();
            let proof = code.proof("client", &secret);
            let public_key = *victim.key_pair().public_key();
            let signature = signer.key_pair().sign(&secret);

            let (mut send, _receive) = client.open_stream().await.unwrap();
            send.write_all(proof.as_bytes()).await.unwrap();
            send.write_all(public_key.as_ref()).await.unwrap();
            send.write_all(signature.as_ref()).await.unwrap();

            assert_eq!(
                as_host(host, &code, &KnownConnections::default())
                    .await
                    .map(|client| client.player),
                admitted.then(|| victim.player())
            );
        }
    }

    #[tokio::test]
    async fn a_host_that_lacks_the_code_is_not_believed() {
        let Ends { host, client } = connect().await;
        let code = JoinCode::random();
        let identity = Identity::random();
        let echo = async {
            let (mut send, mut receive) = host.accept_stream().await.unwrap();
            let proof = read::<PROOF_BYTES>(&mut receive).await.unwrap();
            send.write_all(&proof).await.unwrap();
            // Dropping the stream would close it.
            (send, receive)
        };
        assert!(matches!(
            tokio::join!(as_client(client, &code, &identity), echo).0,
            Err(HandshakeError::WrongCode)
        ));
    }
}
