//! Clients in memory, with no engine, for a host that has one.

use driftlands::{
    Arrival, Transport,
    rules::{
        Machine,
        protocol::{Packet, PeerId},
    },
};
use std::{cell::RefCell, collections::VecDeque, rc::Rc};

/// Stands in for a client's engine, by reporting all the work that is asked of it as done at once.
pub fn answer_effects(machine: &mut Machine) {
    while machine.driver().poll_without_engine().is_some() {}
}

/// The host's transport, as two queues. Clones share the queues.
#[derive(Clone, Default)]
pub struct MemoryTransport {
    arrivals: Rc<RefCell<VecDeque<Arrival>>>,
    pub sent: Rc<RefCell<Vec<(PeerId, Packet)>>>,
}

impl MemoryTransport {
    /// Queues `arrival` for the host's next tick.
    pub fn deliver(&self, arrival: Arrival) {
        self.arrivals.borrow_mut().push_back(arrival);
    }
}

impl Transport for MemoryTransport {
    fn poll(&mut self) -> Option<Arrival> {
        self.arrivals.borrow_mut().pop_front()
    }

    fn send(&mut self, peer: PeerId, packet: Packet) {
        self.sent.borrow_mut().push((peer, packet));
    }
}
