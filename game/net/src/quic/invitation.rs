//! What a friend needs in order to join: an address and a join code, as one line of text.

use super::{Identity, JoinCode, Quic};
use crate::Transport;
use std::{
    fmt, io,
    net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket},
};

/// What a chat message may put around a word.
const PUNCTUATION: &[char] = &[
    ',', '.', '!', '?', ';', '(', ')', '<', '>', '"', '\'', '`', '*', '‹', '›', '«', '»', '“', '”',
    '‘', '’',
];

/// A host's address and join code. It displays as the line to send to a friend.
#[derive(Clone)]
#[non_exhaustive]
pub struct Invitation {
    /// A host name or an IP address, with a port. For a host behind a relay, it is `KEY@URL`, and
    /// the URL has the relay's token, if any. So show or log [`shown_address`](Self::shown_address).
    pub address: String,
    /// The code that proves the friend was invited.
    pub code: JoinCode,
}

impl Invitation {
    /// The invitation to the host at `address`, whose port may be left out.
    pub fn new(address: &str, code: JoinCode) -> Self {
        Self {
            address: address.trim().to_owned(),
            code,
        }
    }

    /// The address, without a relay's token.
    pub fn shown_address(&self) -> String {
        split_token(&self.address).0
    }

    /// Starts to connect, directly or through the relay that the address names. Pass the result to
    /// `Driftlands::join`.
    pub fn connect(&self, identity: &Identity) -> Box<dyn Transport> {
        #[cfg(feature = "iroh")]
        if names_relay(&self.address) {
            return Box::new(super::Iroh::connect(&self.address, &self.code, identity));
        }
        Box::new(Quic::connect(&self.address, &self.code, identity))
    }

    /// The invitation of a host that listens at `address`. One that listens on all interfaces gives
    /// its address on the local network.
    pub fn for_host(mut address: SocketAddr, code: JoinCode) -> Self {
        if address.ip().is_unspecified() {
            address.set_ip(local_network_ip().unwrap_or(Ipv4Addr::LOCALHOST.into()));
        }
        Self {
            address: address.to_string(),
            code,
        }
    }

    /// The address and the join code, wherever they are in `text`. It can be an invitation, a
    /// host's output, a chat message or a program's arguments.
    pub fn find(text: &str) -> Option<Self> {
        let words = text.split_whitespace();
        let words: Vec<&str> = words.map(|word| word.trim_matches(PUNCTUATION)).collect();
        let is_address = |word: &&str| names_relay(word) || ends_with_port(word);
        // A host's output has the address that it listens at too, but not next to the code.
        let mut pairs = words.windows(2);
        let pair = pairs.find(|pair| is_address(&pair[0]) && looks_like_join_code(pair[1]));
        let address = pair.unwrap_or(&words).iter().copied().find(is_address)?;
        let code = words.iter().find(|word| looks_like_join_code(word))?;
        Some(Self::new(address, JoinCode::typed(code)))
    }
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.address, self.code)
    }
}

impl fmt::Debug for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Invitation")
            .field("address", &self.shown_address())
            .finish_non_exhaustive()
    }
}

/// Takes the token out of a URL such as `https://TOKEN@relay.example.org`. The URL may be mistyped.
pub fn split_token(url: &str) -> (String, Option<&str>) {
    let (scheme, rest) = url.split_at(url.find("://").map_or(0, |index| index + "://".len()));
    match rest.rsplit_once('@') {
        Some((token, machine)) => (format!("{scheme}{machine}"), Some(token)),
        None => (url.to_owned(), None),
    }
}

fn local_network_ip() -> io::Result<IpAddr> {
    let socket = UdpSocket::bind("0.0.0.0:0")?;
    // Connecting a UDP socket sends nothing, and only picks a route. This address is reserved for
    // examples.
    socket.connect("192.0.2.1:9")?;
    Ok(socket.local_addr()?.ip())
}

fn names_relay(word: &str) -> bool {
    word.contains("@https://") || word.contains("@http://")
}

/// A time of day, such as 8:30, does not count.
fn ends_with_port(word: &str) -> bool {
    word.rsplit_once(':')
        .is_some_and(|(host, port)| port.parse::<u16>().is_ok() && host.parse::<u8>().is_err())
}

/// A join code is four groups of five characters, with hyphens between them.
fn looks_like_join_code(word: &str) -> bool {
    let groups: Vec<&str> = word.split('-').collect();
    groups.len() == 4 && groups.iter().all(|group| group.len() == 5)
}

#[cfg(test)]
mod tests {
    use super::Invitation;

    #[test]
    fn an_invitation_is_found_in_a_hosts_output() {
        let text = "at 8:30: listening on [::1]:47474\r\njoin code 7KQ2M-X0D4R-9TBNH-3WZ5E.";
        let found = Invitation::find(text).unwrap();
        assert_eq!(found.to_string(), "[::1]:47474 7KQ2M-X0D4R-9TBNH-3WZ5E");
        assert!(Invitation::find("see you at 8:30").is_none());

        let line = "abc@https://relay.example.org 7KQ2M-X0D4R-9TBNH-3WZ5E";
        let found = Invitation::find(&format!("{text}\ninvitation {line}")).unwrap();
        assert_eq!(found.to_string(), line);
        let found = Invitation::find(&format!("Join me: `{line}`!")).unwrap();
        assert_eq!(found.to_string(), line);

        let line = "192.168.1.20:5 7KQ2M-X0D4R-9TBNH-3WZ5E";
        let found = Invitation::find(&format!("listening on 0.0.0.0:5\ninvitation {line}"));
        assert_eq!(found.unwrap().to_string(), line);
    }

    #[test]
    fn a_relays_token_is_in_the_line_alone() {
        let line = "abc@https://s3cret@relay.example.org 7KQ2M-X0D4R-9TBNH-3WZ5E";
        let found = Invitation::find(line).unwrap();
        assert_eq!(found.to_string(), line);
        assert_eq!(found.shown_address(), "abc@https://relay.example.org");
        assert!(!format!("{found:?}").contains("s3cret"));
    }
}
