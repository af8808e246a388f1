//! What comes before any message: the client proves the code, the host proves it, and the client proves who it is.
//! Each proof is of a secret that only the two ends of this TLS session share, so none can be relayed or replayed.

use super::{Identity, JoinCode, identity::player_of, link::Link};
use driftlands_rules::PlayerId;
use quinn::{Connection, ConnectionError, RecvStream};
use ring::signature::{ED25519, KeyPair, UnparsedPublicKey};

/// The code with which a host closes a connection that does not know the join code.
const WRONG_CODE: u32 = 1;

pub enum Refused {
    WrongCode,
    /// It ended before the proofs did.
    Broken,
}

fn binding(connection: &Connection) -> Option<[u8; 32]> {
    let mut secret = [0; 32];
    connection
        .export_keying_material(&mut secret, b"driftlands join 1", b"")
        .ok()
        .map(|()| secret)
}

async fn read<const N: usize>(stream: &mut RecvStream) -> Option<[u8; N]> {
    let mut bytes = [0; N];
    stream.read_exact(&mut bytes).await.ok().map(|()| bytes)
}

pub async fn as_host(connection: Connection, code: &JoinCode) -> Option<(Link, PlayerId)> {
    let (binding, (mut send, mut receive)) =
        (binding(&connection)?, connection.accept_bi().await.ok()?);
    // A `Hash` compares in constant time.
    if code.proof("client", &binding) != read::<32>(&mut receive).await? {
        connection.close(WRONG_CODE.into(), b"");
        return None;
    }
    send.write_all(code.proof("host", &binding).as_bytes())
        .await
        .ok()?;
    let (key, signature) = (
        read::<32>(&mut receive).await?,
        read::<64>(&mut receive).await?,
    );
    UnparsedPublicKey::new(&ED25519, key)
        .verify(&binding, &signature)
        .ok()?;
    Some((
        Link {
            connection,
            send,
            receive,
        },
        player_of(&key),
    ))
}

pub async fn as_client(
    connection: Connection,
    code: &JoinCode,
    identity: &Identity,
) -> Result<Link, Refused> {
    let binding = binding(&connection).ok_or(Refused::Broken)?;
    let (mut send, mut receive) = connection.open_bi().await.map_err(|_| Refused::Broken)?;
    send.write_all(code.proof("client", &binding).as_bytes())
        .await
        .map_err(|_| Refused::Broken)?;
    match (read::<32>(&mut receive).await, connection.close_reason()) {
        (Some(proof), _) if code.proof("host", &binding) == proof => {}
        (Some(_), _) => return Err(Refused::WrongCode),
        (None, Some(ConnectionError::ApplicationClosed(close)))
            if close.error_code == WRONG_CODE.into() =>
        {
            return Err(Refused::WrongCode);
        }
        (None, _) => return Err(Refused::Broken),
    }
    let keys = identity.keys();
    send.write_all(&[keys.public_key().as_ref(), keys.sign(&binding).as_ref()].concat())
        .await
        .map_err(|_| Refused::Broken)?;
    Ok(Link {
        connection,
        send,
        receive,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::net::tls;
    use quinn::Endpoint;

    /// Runs `test` on both ends of two fresh connections on loopback.
    fn connected(test: impl AsyncFnOnce([(Connection, Connection); 2])) {
        tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
            .unwrap()
            .block_on(async {
                let here = "127.0.0.1:0".parse().unwrap();
                let (host, client) = (
                    Endpoint::server(tls::server(), here).unwrap(),
                    Endpoint::client(here).unwrap(),
                );
                let pair = async || {
                    let connecting = client
                        .connect_with(tls::client(), host.local_addr().unwrap(), tls::SERVER_NAME)
                        .unwrap();
                    (
                        host.accept().await.unwrap().await.unwrap(),
                        connecting.await.unwrap(),
                    )
                };
                test([pair().await, pair().await]).await;
            });
    }

    #[test]
    fn a_proof_from_another_connection_is_worthless() {
        connected(async |[(host, client), (_, other)]| {
            let (code, (mut send, mut receive)) =
                (JoinCode::random(), client.open_bi().await.unwrap());
            send.write_all(code.proof("client", &binding(&other).unwrap()).as_bytes())
                .await
                .unwrap();
            assert!(as_host(host, &code).await.is_none());
            assert_eq!(
                read::<1>(&mut receive).await,
                None,
                "the host said something"
            );
        });
    }

    #[test]
    fn a_holder_of_the_code_cannot_claim_anothers_id() {
        connected(async |pairs| {
            let (code, victim) = (JoinCode::random(), Identity::random());
            for ((host, client), signer, admitted) in pairs
                .into_iter()
                .zip([victim.clone(), Identity::random()])
                .zip([true, false])
                .map(|((a, b), c)| (a, b, c))
            {
                let (binding, (mut send, _receive)) =
                    (binding(&client).unwrap(), client.open_bi().await.unwrap());
                let (keys, signature) = (victim.keys(), signer.keys().sign(&binding));
                send.write_all(
                    &[
                        &code.proof("client", &binding).as_bytes()[..],
                        keys.public_key().as_ref(),
                        signature.as_ref(),
                    ]
                    .concat(),
                )
                .await
                .unwrap();
                assert_eq!(
                    as_host(host, &code).await.map(|(_, player)| player),
                    admitted.then(|| victim.player())
                );
            }
        });
    }

    #[test]
    fn a_host_that_lacks_the_code_is_not_believed() {
        connected(async |[(host, client), _]| {
            let echo = async {
                let (mut send, mut receive) = host.accept_bi().await.unwrap();
                send.write_all(&read::<32>(&mut receive).await.unwrap())
                    .await
                    .unwrap();
                (send, receive)
            };
            let (code, identity) = (JoinCode::random(), Identity::random());
            assert!(matches!(
                tokio::join!(as_client(client, &code, &identity), echo).0,
                Err(Refused::WrongCode)
            ));
        });
    }
}
