//! The TLS and QUIC settings of hosts and clients.
//!
//! A host makes a self-signed certificate when it starts, and a client accepts any certificate. TLS
//! therefore encrypts, but does not say who the host is. The `handshake` module does that: its
//! proof of the join code is bound to the TLS session, so someone in the middle cannot relay it.

use driftlands_rules::limits;
use noq::{
    ClientConfig, ServerConfig, TransportConfig,
    crypto::rustls::QuicClientConfig,
    rustls::{
        self, DigitallySignedStruct, SignatureScheme,
        client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
        crypto::WebPkiSupportedAlgorithms,
        pki_types::{CertificateDer, PrivatePkcs8KeyDer, ServerName, UnixTime},
    },
};
use std::{io, sync::Arc, time::Duration};

/// The name in every host's certificate. TLS needs one, but nothing checks it.
pub const SERVER_NAME: &str = "driftlands";
pub const KEEP_ALIVE: Duration = Duration::from_millis(500);
/// The most unread stream data that is buffered for a connection, even before its handshake.
pub const STREAM_WINDOW_BYTES: u32 = 256 << 10;
pub const DATAGRAM_RECEIVE_BYTES: usize = 64 << 10;
/// It holds the largest round of positions. With more, a slow link would deliver stale ones.
pub const DATAGRAM_SEND_BYTES: usize = 20 << 10;
/// The most connection attempts that may wait for the host to accept them.
const MAX_INCOMING: usize = 256;

/// The settings that both ends share. `peer_streams` is how many streams the other end may open.
fn transport_config(peer_streams: u32) -> Arc<TransportConfig> {
    let idle_timeout = Duration::from_millis(limits::PEER_TIMEOUT_MS);
    let mut config = TransportConfig::default();
    config.keep_alive_interval(Some(KEEP_ALIVE));
    config.max_idle_timeout(idle_timeout.try_into().ok());
    config.max_concurrent_bidi_streams(peer_streams.into());
    config.max_concurrent_uni_streams(0_u32.into());
    config.stream_receive_window(STREAM_WINDOW_BYTES.into());
    config.datagram_receive_buffer_size(Some(DATAGRAM_RECEIVE_BYTES));
    config.datagram_send_buffer_size(DATAGRAM_SEND_BYTES);
    Arc::new(config)
}

/// A host's settings, with a new certificate. Each client may open one stream.
pub fn server_config() -> io::Result<ServerConfig> {
    let certified =
        rcgen::generate_simple_self_signed([SERVER_NAME.to_owned()]).map_err(io::Error::other)?;
    let key = PrivatePkcs8KeyDer::from(certified.signing_key.serialize_der());
    let mut config = ServerConfig::with_single_cert(vec![certified.cert.into()], key.into())
        .map_err(io::Error::other)?;
    config.transport_config(transport_config(1));
    config.max_incoming(MAX_INCOMING);
    Ok(config)
}

/// A client's settings. The host may open no stream.
pub fn client_config() -> ClientConfig {
    #[allow(
        deprecated,
        reason = "ring is the provider that noq is built with here"
    )]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let verifier = Arc::new(AnyCertificate(provider.signature_verification_algorithms));
    let tls = rustls::ClientConfig::builder_with_provider(provider)
        .with_protocol_versions(&[&rustls::version::TLS13])
        .expect("ring has TLS 1.3")
        .dangerous()
        .with_custom_certificate_verifier(verifier)
        .with_no_client_auth();
    let crypto = QuicClientConfig::try_from(tls).expect("ring has QUIC's first cipher");
    let mut config = ClientConfig::new(Arc::new(crypto));
    config.transport_config(transport_config(0));
    config
}

/// Accepts any certificate, but still checks that the host holds that certificate's key.
#[derive(Debug)]
struct AnyCertificate(WebPkiSupportedAlgorithms);

impl ServerCertVerifier for AnyCertificate {
    fn verify_server_cert(
        &self,
        _: &CertificateDer,
        _: &[CertificateDer],
        _: &ServerName,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        rustls::crypto::verify_tls12_signature(message, certificate, signature, &self.0)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        rustls::crypto::verify_tls13_signature(message, certificate, signature, &self.0)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.0.supported_schemes()
    }
}
