//! QUIC's settings. A host's certificate is made up on the spot and believed by no one: the join code's
//! proof, which is bound to the TLS session, is what tells a host from someone in the middle.

use driftlands_rules::limits;
use quinn::{
    ClientConfig, ServerConfig, TransportConfig,
    crypto::rustls::QuicClientConfig,
    rustls::{
        self, DigitallySignedStruct, SignatureScheme,
        client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
        crypto::WebPkiSupportedAlgorithms,
        pki_types::{CertificateDer, PrivatePkcs8KeyDer, ServerName, UnixTime},
    },
};
use std::{sync::Arc, time::Duration};

pub const SERVER_NAME: &str = "driftlands";
const KEEP_ALIVE: Duration = Duration::from_secs(2);
/// What a connection may have us hold for it, proved or not.
const STREAM_WINDOW_BYTES: u32 = 256 << 10;
const DATAGRAM_BYTES: usize = 64 << 10;

fn transport(streams: u32) -> Arc<TransportConfig> {
    let mut config = TransportConfig::default();
    config
        .keep_alive_interval(Some(KEEP_ALIVE))
        .max_idle_timeout(
            Duration::from_millis(limits::PEER_TIMEOUT_MS)
                .try_into()
                .ok(),
        );
    config
        .max_concurrent_bidi_streams(streams.into())
        .max_concurrent_uni_streams(0_u32.into());
    config
        .stream_receive_window(STREAM_WINDOW_BYTES.into())
        .datagram_receive_buffer_size(Some(DATAGRAM_BYTES))
        .datagram_send_buffer_size(DATAGRAM_BYTES);
    Arc::new(config)
}

pub fn server() -> ServerConfig {
    let made =
        rcgen::generate_simple_self_signed([SERVER_NAME.to_owned()]).expect("a key can be made");
    let key = PrivatePkcs8KeyDer::from(made.signing_key.serialize_der());
    let mut config = ServerConfig::with_single_cert(vec![made.cert.into()], key.into())
        .expect("the key is the certificate's");
    config.transport_config(transport(1)).max_incoming(256);
    config
}

pub fn client() -> ClientConfig {
    #[allow(
        deprecated,
        reason = "ring is the provider that quinn is built with here"
    )]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let verifier = Arc::new(AnyCertificate(provider.signature_verification_algorithms));
    let tls = rustls::ClientConfig::builder_with_provider(provider)
        .with_protocol_versions(&[&rustls::version::TLS13])
        .expect("ring has TLS 1.3");
    let tls = tls
        .dangerous()
        .with_custom_certificate_verifier(verifier)
        .with_no_client_auth();
    let mut config = ClientConfig::new(Arc::new(
        QuicClientConfig::try_from(tls).expect("ring has QUIC's first cipher"),
    ));
    config.transport_config(transport(0));
    config
}

#[derive(Debug)]
struct AnyCertificate(WebPkiSupportedAlgorithms);

type Signed = Result<HandshakeSignatureValid, rustls::Error>;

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
    ) -> Signed {
        rustls::crypto::verify_tls12_signature(message, certificate, signature, &self.0)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Signed {
        rustls::crypto::verify_tls13_signature(message, certificate, signature, &self.0)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.0.supported_schemes()
    }
}
