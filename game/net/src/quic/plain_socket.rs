//! A UDP socket for quinn that sets no options, for systems on which quinn's own cannot be made.

use quinn::{
    AsyncUdpSocket, UdpPoller,
    udp::{RecvMeta, Transmit},
};
use std::{
    fmt,
    io::{self, ErrorKind, IoSliceMut},
    net::SocketAddr,
    pin::Pin,
    sync::Arc,
    task::{Context, Poll, ready},
};
use tokio::{io::ReadBuf, net::UdpSocket};

/// Sends and receives one datagram at a time, with no congestion marks.
#[derive(Debug)]
pub struct PlainSocket(UdpSocket);

impl PlainSocket {
    pub fn new(socket: std::net::UdpSocket) -> io::Result<Self> {
        socket.set_nonblocking(true)?;
        UdpSocket::from_std(socket).map(Self)
    }
}

impl AsyncUdpSocket for PlainSocket {
    fn create_io_poller(self: Arc<Self>) -> Pin<Box<dyn UdpPoller>> {
        Box::pin(WritePoller {
            socket: self,
            waiting: None,
        })
    }

    fn try_send(&self, transmit: &Transmit) -> io::Result<()> {
        match self.0.try_send_to(transmit.contents, transmit.destination) {
            Err(cause) if cause.kind() == ErrorKind::WouldBlock => Err(cause),
            // Any other error would end the connection. QUIC sends a lost datagram again.
            _ => Ok(()),
        }
    }

    fn poll_recv(
        &self,
        context: &mut Context,
        buffers: &mut [IoSliceMut<'_>],
        meta: &mut [RecvMeta],
    ) -> Poll<io::Result<usize>> {
        let mut buffer = ReadBuf::new(&mut buffers[0]);
        let Ok(sender) = ready!(self.0.poll_recv_from(context, &mut buffer)) else {
            // An error here is about one datagram, and passing it on could end every connection.
            // Windows gives `WSAECONNRESET` after a send to a port that has closed, `WSAENETRESET`
            // after one that expired on its way, and `WSAEMSGSIZE` for a datagram that is too long.
            context.waker().wake_by_ref();
            return Poll::Pending;
        };
        let length = buffer.filled().len();
        meta[0] = RecvMeta {
            addr: sender,
            len: length,
            stride: length,
            ecn: None,
            dst_ip: None,
        };
        Poll::Ready(Ok(1))
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.0.local_addr()
    }

    /// Nothing forbids it, so quinn must keep to 1200 bytes and not probe for a larger size.
    fn may_fragment(&self) -> bool {
        true
    }
}

type Writable = Pin<Box<dyn Future<Output = io::Result<()>> + Send + Sync>>;

/// Wakes one connection when the socket can be written. Each has a future of its own, because
/// tokio's `poll_send_ready` wakes only the last task that called it.
struct WritePoller {
    socket: Arc<PlainSocket>,
    waiting: Option<Writable>,
}

impl UdpPoller for WritePoller {
    fn poll_writable(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        let socket = self.socket.clone();
        let waiting = self
            .waiting
            .get_or_insert_with(|| Box::pin(async move { socket.0.writable().await }));
        let outcome = ready!(waiting.as_mut().poll(context));
        self.waiting = None;
        Poll::Ready(outcome)
    }
}

impl fmt::Debug for WritePoller {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WritePoller").finish_non_exhaustive()
    }
}
