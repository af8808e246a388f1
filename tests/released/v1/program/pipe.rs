//! A `Transport` of the game's own: a host and one guest in the same process.

use driftlands::{
    Arrival, Transport,
    rules::{
        PlayerId,
        protocol::{Channel, Packet, PeerId},
    },
};
use std::sync::mpsc::{self, Receiver, Sender};

const PEER: PeerId = PeerId(7);

pub struct Pipe {
    inbox: Receiver<Arrival>,
    outbox: Sender<Arrival>,
}

/// The host's end, then the guest's.
pub fn connect(guest: PlayerId) -> (Pipe, Pipe) {
    let (to_host, host_inbox) = mpsc::channel();
    let (to_guest, guest_inbox) = mpsc::channel();
    to_host.send(Arrival::Connected(PEER, guest)).unwrap();
    let host_end = Pipe {
        inbox: host_inbox,
        outbox: to_guest,
    };
    let guest_end = Pipe {
        inbox: guest_inbox,
        outbox: to_host,
    };
    (host_end, guest_end)
}

impl Transport for Pipe {
    fn poll(&mut self) -> Option<Arrival> {
        self.inbox.try_recv().ok()
    }

    fn send(&mut self, _: PeerId, packet: Packet) {
        // The other end may have gone.
        _ = self.outbox.send(Arrival::Message(PEER, packet.bytes, 0));
        match packet.channel {
            Channel::Reliable | Channel::Unreliable => {}
            Channel::Last => _ = self.outbox.send(Arrival::Lost(PEER, "closed".into())),
        }
    }
}
