//! A GDB server on the loopback address. It never blocks for long, so a window can serve it too.

mod arch;
mod client;
mod extended;
mod link;
mod load;
mod monitor;
mod target;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use slope7_debug::{Halt, Session};
use slope7_files::FileError;
use slope7_machine::Rom;

use client::{Client, Closed, LONGEST_POLL};

/// What the server needs from the program that runs it.
pub struct Host {
    /// Writes the machine's picture, in RGBA bytes, as a PNG file.
    pub save_picture: fn(&Path, &[u8]) -> Result<(), FileError>,
    /// Reads or builds the ROM again, to find the symbols of a program that GDB loads.
    pub reread_rom: Box<dyn Fn() -> Option<Rom> + Send + Sync>,
}

/// A change in the connection.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// A client has connected, and the session is paused.
    Connected,
    /// GDB has detached, or has left after the program exited or was killed.
    Finished,
    /// The connection broke, for this reason. Another may follow.
    Lost(String),
}

/// Serves one GDB at a time. GDB starts motions on the session; the caller carries them out with
/// [`Session::advance`], and passes on how they end with [`Server::halted`].
pub struct Server {
    listener: TcpListener,
    client: Option<Client>,
    host: Arc<Host>,
    notice: Option<Notice>,
}

impl Server {
    /// Listens on `port` of 127.0.0.1, or on any free one for 0.
    pub fn bind(port: u16, host: Host) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        Ok(Self { listener, client: None, host: host.into(), notice: None })
    }

    /// Where it listens.
    pub fn address(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// Whether GDB is connected.
    pub fn is_connected(&self) -> bool {
        self.client.is_some()
    }

    /// Answers what GDB has sent. Unless the session is moving, waits up to `patience` for it.
    pub fn poll(&mut self, session: &mut Session, patience: Duration) -> Option<Notice> {
        if self.notice.is_none() {
            let patience = if session.is_moving() { Duration::ZERO } else { patience };
            match self.client.take() {
                Some(client) => self.keep(client.answer(session, patience), session),
                None => self.accept(session, patience),
            }
        }
        self.notice.take()
    }

    /// Tells GDB, if it is waiting, how a motion has ended.
    pub fn halted(&mut self, session: &mut Session, halt: &Halt) {
        if let Some(client) = self.client.take() {
            self.keep(client.report(session, halt), session);
        }
    }

    fn accept(&mut self, session: &mut Session, patience: Duration) {
        let Ok((socket, _)) = self.listener.accept() else {
            return std::thread::sleep(patience.min(LONGEST_POLL));
        };
        session.pause();
        self.notice = Some(Notice::Connected);
        self.keep(Client::new(socket, session.machine().rom(), self.host.clone()), session);
    }

    fn keep(&mut self, client: Result<Client, Closed>, session: &mut Session) {
        self.notice = Some(match client {
            Ok(client) => return self.client = Some(client),
            Err(Closed::Finished) => Notice::Finished,
            Err(cause) => Notice::Lost(cause.to_string()),
        });
        session.pause();
    }
}
