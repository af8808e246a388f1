//! Makes an iroh endpoint that contacts the named relay and its peers, and nothing else.

use crate::quic::{
    connection::Connection,
    host::{Listener, Source},
    tls::{DATAGRAM_RECEIVE_BYTES, DATAGRAM_SEND_BYTES, KEEP_ALIVE, STREAM_WINDOW_BYTES},
};
use driftlands_rules::limits;
use iroh::{
    Endpoint, NetReportConfig, RelayMode, RelayUrl, SecretKey,
    dns::DnsResolver,
    endpoint::{Incoming, IncomingAddr, PortmapperConfig, QuicTransportConfig, presets},
    tls::CaTlsConfig,
};
use noq::rustls::pki_types::{CertificateDer, pem::PemObject};
use std::{
    env, io,
    net::{IpAddr, SocketAddr},
    time::Duration,
};
use tokio::time::timeout;

pub const ALPN: &[u8] = b"driftlands/1";
/// Names a PEM file of authorities to trust for the relay, besides the public ones.
const AUTHORITY_VARIABLE: &str = "DRIFTLANDS_RELAY_CA";
/// How long an endpoint stays open to tell its peers that it has closed.
const SHUTDOWN_GRACE: Duration = Duration::from_millis(500);

pub struct Relay {
    pub url: RelayUrl,
    authorities: Vec<CertificateDer<'static>>,
}

impl Relay {
    /// An error is a message for the player.
    pub fn new(url: &str) -> Result<Self, String> {
        let parsed = url.trim().parse::<RelayUrl>().ok();
        let Some(url) = parsed.filter(|url| matches!(url.scheme(), "http" | "https")) else {
            return Err(format!(
                "The relay `{url}` is not a URL such as https://relay.example.org."
            ));
        };
        let authorities = own_authorities()?;
        Ok(Self { url, authorities })
    }

    /// The relay's address, if that is on this machine alone.
    pub fn loopback_ip(&self) -> Option<IpAddr> {
        let name = self.url.host_str()?.trim_matches(['[', ']']);
        name.parse().ok().filter(IpAddr::is_loopback)
    }

    /// Opens an endpoint on a port of the system's choice, at `ip` alone if that is one address.
    pub async fn bind(&self, key: SecretKey, ip: Option<IpAddr>) -> io::Result<Endpoint> {
        // By default it would ask public name servers when the system's own fail.
        let resolver = DnsResolver::builder()
            .with_system_defaults()
            .disable_fallback();
        let mut probes = NetReportConfig::default();
        probes.captive_portal_check = false;
        // This preset has no relays, and publishes and looks up no addresses.
        let mut builder = Endpoint::builder(presets::Minimal)
            .secret_key(key)
            .alpns(vec![ALPN.to_vec()])
            .relay_mode(RelayMode::custom([self.url.clone()]))
            .portmapper_config(PortmapperConfig::Disabled)
            .dns_resolver(resolver.build())
            .net_report_config(probes)
            .ca_tls_config(CaTlsConfig::embedded().with_extra_roots(self.authorities.clone()))
            .transport_config(transport_config());
        if let Some(ip) = ip.filter(|ip| !ip.is_unspecified()) {
            builder = builder
                .clear_ip_transports()
                .bind_addr(SocketAddr::new(ip, 0))
                .map_err(io::Error::other)?;
        }
        builder.bind().await.map_err(io::Error::other)
    }
}

impl Listener for Endpoint {
    type Incoming = Incoming;

    async fn next_incoming(&self) -> Option<Incoming> {
        self.accept().await
    }

    fn source(incoming: &Incoming) -> Source {
        match incoming.remote_addr() {
            IncomingAddr::Ip(address) => Source::at(address),
            IncomingAddr::Relay { endpoint_id, .. } => Source::Relayed(endpoint_id),
            _ => Source::Unknown,
        }
    }

    fn validate(incoming: Incoming) -> Option<Incoming> {
        if incoming.remote_addr_validated() {
            return Some(incoming);
        }
        _ = incoming.retry();
        None
    }

    async fn connect(incoming: Incoming) -> Option<Connection> {
        incoming.await.ok().map(Connection::Iroh)
    }

    async fn shut_down(&self) {
        _ = timeout(SHUTDOWN_GRACE, self.close()).await;
    }
}

fn own_authorities() -> Result<Vec<CertificateDer<'static>>, String> {
    let Some(path) = env::var_os(AUTHORITY_VARIABLE) else {
        return Ok(Vec::new());
    };
    let read =
        CertificateDer::pem_file_iter(&path).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let cause = match read {
        Ok(authorities) if !authorities.is_empty() => return Ok(authorities),
        Ok(_) => "it holds no PEM certificate".to_owned(),
        Err(cause) => cause.to_string(),
    };
    let path = path.display();
    Err(format!(
        "{AUTHORITY_VARIABLE} names {path}, which cannot be used: {cause}."
    ))
}

fn transport_config() -> QuicTransportConfig {
    let idle_timeout = Duration::from_millis(limits::PEER_TIMEOUT_MS);
    QuicTransportConfig::builder()
        .keep_alive_interval(KEEP_ALIVE)
        .max_idle_timeout(idle_timeout.try_into().ok())
        .max_concurrent_bidi_streams(1_u32.into())
        .max_concurrent_uni_streams(0_u32.into())
        .stream_receive_window(STREAM_WINDOW_BYTES.into())
        .datagram_receive_buffer_size(Some(DATAGRAM_RECEIVE_BYTES))
        .datagram_send_buffer_size(DATAGRAM_SEND_BYTES)
        .build()
}
