//! Makes an iroh endpoint that contacts the named relay and its peers, and nothing else.

use crate::quic::{
    JoinCode,
    connection::Connection,
    host::{Listener, Source},
    invitation::split_token,
    tls::{DATAGRAM_RECEIVE_BYTES, DATAGRAM_SEND_BYTES, KEEP_ALIVE, STREAM_WINDOW_BYTES},
};
use driftlands_rules::limits;
use iroh::{
    Endpoint, EndpointId, NetReportConfig, RelayConfig, RelayMode, RelayUrl, SecretKey,
    dns::DnsResolver,
    endpoint::{
        Incoming, IncomingAddr, PortmapperConfig, QuicTransportConfig, RelayStatus, presets,
    },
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
/// Gives a host its relay's token, and keeps that off its command line.
const TOKEN_VARIABLE: &str = "DRIFTLANDS_RELAY_TOKEN";
/// The silence after which a direct path gives way to the relay. It is four keep-alives.
const PATH_TIMEOUT: Duration = Duration::from_secs(2);
/// How long an endpoint stays open to tell its peers that it has closed.
const SHUTDOWN_GRACE: Duration = Duration::from_millis(500);

pub struct Relay {
    /// It has no token, so it may be shown.
    pub url: RelayUrl,
    token: Option<String>,
    authorities: Vec<CertificateDer<'static>>,
}

impl Relay {
    /// An error is a message for the player.
    pub fn new(url: &str) -> Result<Self, String> {
        let (url, token) = split_token(url.trim());
        let parsed = url.parse::<RelayUrl>().ok();
        let Some(url) = parsed.filter(|url| matches!(url.scheme(), "http" | "https")) else {
            return Err(format!(
                "The relay `{url}` is not a URL such as https://relay.example.org."
            ));
        };
        Ok(Self {
            url,
            token: token.map(checked_token).transpose()?,
            authorities: own_authorities()?,
        })
    }

    /// As [`new`](Self::new), with the environment's token if `url` has none. A client never takes
    /// that one, or it would show it to whichever relay an invitation names.
    pub fn for_host(url: &str) -> Result<Self, String> {
        let mut relay = Self::new(url)?;
        if relay.token.is_none()
            && let Some(token) = env::var_os(TOKEN_VARIABLE).filter(|token| !token.is_empty())
        {
            relay.token = Some(checked_token(token.to_string_lossy().trim())?);
        }
        Ok(relay)
    }

    /// The URL as an invitation has it.
    pub fn url_with_token(&self) -> String {
        let url = self.url.as_str().trim_end_matches('/');
        match &self.token {
            Some(token) => url.replacen("://", &format!("://{token}@"), 1),
            None => url.to_owned(),
        }
    }

    pub fn config(&self) -> RelayConfig {
        let mut config = RelayConfig::from(self.url.clone());
        config.auth_token = self.token.clone();
        config
    }

    /// What to say when the relay has turned this machine away.
    pub fn refusal(&self) -> String {
        let cause = match self.token {
            Some(_) => "refuses the token",
            None => "refuses those who have no token",
        };
        format!("The relay {} {cause}.", self.url)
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
            .relay_mode(RelayMode::Custom(self.config().into()))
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

    fn source(incoming: &Incoming, code: &JoinCode) -> Source {
        match incoming.remote_addr() {
            IncomingAddr::Ip(address) => Source::at(address),
            IncomingAddr::Relay { endpoint_id, .. }
                if has_pass(incoming, pass(code, endpoint_id)) =>
            {
                Source::Invited(endpoint_id)
            }
            _ => Source::Stranger,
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

pub fn is_refused(status: &RelayStatus) -> bool {
    status.auth_denied_reason().is_some()
}

/// Shows that the holder of `key` knows the join code. A client offers it as the name of a protocol,
/// so it is in the first packet. The relay vouches for the key, so no one else can use it.
pub fn pass(code: &JoinCode, key: EndpointId) -> blake3::Hash {
    code.proof("relay pass", key.as_bytes())
}

pub fn has_pass(incoming: &Incoming, pass: blake3::Hash) -> bool {
    let protocols = incoming.decrypt().and_then(|packet| packet.alpns());
    protocols.is_some_and(|names| names.map_while(Result::ok).any(|name| pass == *name))
}

/// Other characters would not survive in a URL, or in a chat message.
fn checked_token(token: &str) -> Result<String, String> {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
    if token.is_empty() || !token.bytes().all(is_plain) {
        return Err("A relay's token must be made of Latin letters, digits, - and _.".into());
    }
    Ok(token.to_owned())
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
        .default_path_keep_alive_interval(KEEP_ALIVE)
        .default_path_max_idle_timeout(PATH_TIMEOUT)
        .max_idle_timeout(idle_timeout.try_into().ok())
        .max_concurrent_bidi_streams(1_u32.into())
        .max_concurrent_uni_streams(0_u32.into())
        .stream_receive_window(STREAM_WINDOW_BYTES.into())
        .datagram_receive_buffer_size(Some(DATAGRAM_RECEIVE_BYTES))
        .datagram_send_buffer_size(DATAGRAM_SEND_BYTES)
        .build()
}
