//! A GDB server on the loopback address. It never blocks for long, so a window can serve it too.

mod arch;
mod monitor;
mod target;

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::path::Path;
use std::time::{Duration, Instant};

use gdbstub::common::Signal;
use gdbstub::conn::Connection;
use gdbstub::stub::state_machine::GdbStubStateMachine as Stub;
use gdbstub::stub::{DisconnectReason, GdbStub, SingleThreadStopReason as StopReason};

use crate::{Breakpoint, Halt, Session};

/// GDB follows one request with the next at once, so [`Server::poll`] waits this long for it, and
/// keeps answering for this long.
const LINGER: Duration = Duration::from_millis(2);
const LONGEST_POLL: Duration = Duration::from_millis(10);
/// A client that takes no reply for this long is dropped.
const WRITE_TIMEOUT: Duration = Duration::from_secs(5);

/// Writes the machine's picture, in RGBA bytes, as a PNG file, or says why not.
pub type SavePicture = fn(&Path, &[u8]) -> Result<(), String>;

/// What a [`Session`] holds for the GDB that drives it.
#[derive(Default)]
pub(crate) struct Remote {
    pub breakpoints: Vec<Breakpoint>,
    is_reversing: bool,
    save_picture: Option<SavePicture>,
}

/// A change in the connection.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// A client has connected, and the session is paused.
    Connected,
    /// GDB has detached or killed the program, or has been told that it exited.
    Finished,
    /// The connection broke, for this reason. Another may follow.
    Lost(String),
}

/// A socket that sends whole packets.
struct Link {
    socket: TcpStream,
    unsent: Vec<u8>,
}

impl Connection for Link {
    type Error = io::Error;

    fn write(&mut self, byte: u8) -> io::Result<()> {
        self.unsent.push(byte);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.socket.set_nonblocking(false)?;
        Write::write_all(&mut self.socket, &std::mem::take(&mut self.unsent))
    }
}

type Client = Stub<'static, Session, Link>;
type Failure = Box<dyn std::error::Error>;

fn link(client: &mut Client) -> &mut Link {
    match client {
        Stub::Idle(stub) => stub.borrow_conn(),
        Stub::Running(stub) => stub.borrow_conn(),
        Stub::CtrlCInterrupt(stub) => stub.borrow_conn(),
        Stub::Disconnected(stub) => stub.borrow_conn(),
    }
}

/// Serves one GDB at a time. GDB starts motions on the session; the caller carries them out with
/// [`Session::advance`], and passes on how they end with [`Server::halted`].
pub struct Server {
    listener: TcpListener,
    client: Option<Client>,
    save_picture: SavePicture,
    notice: Option<Notice>,
}

impl Server {
    /// Listens on `port` of 127.0.0.1, or on any free one for 0.
    pub fn bind(port: u16, save_picture: SavePicture) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        Ok(Self { listener, client: None, save_picture, notice: None })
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
            let client = match self.client.take() {
                Some(client) => converse(client, session, patience).map(Some),
                None => self.accept(session, patience),
            };
            self.keep(client, session);
        }
        self.notice.take()
    }

    /// Tells GDB, if it is waiting, how a motion has ended.
    pub fn halted(&mut self, session: &mut Session, halt: &Halt) {
        let client = self.client.take().map(|client| report(client, session, halt)).transpose();
        self.keep(client, session);
    }

    fn keep(&mut self, client: Result<Option<Client>, Failure>, session: &mut Session) {
        let notice = match client {
            Ok(Some(Stub::Disconnected(_))) => Notice::Finished,
            Ok(client) => return self.client = client,
            Err(error) => Notice::Lost(error.to_string()),
        };
        session.pause();
        (session.remote, self.notice) = (Remote::default(), Some(notice));
    }

    fn accept(&mut self, session: &mut Session, patience: Duration) -> Result<Option<Client>, Failure> {
        let Ok((socket, _)) = self.listener.accept() else {
            std::thread::sleep(patience.min(LONGEST_POLL));
            return Ok(None);
        };
        socket.set_nodelay(true)?;
        socket.set_write_timeout(Some(WRITE_TIMEOUT))?;
        session.pause();
        session.remote = Remote { save_picture: Some(self.save_picture), ..Remote::default() };
        self.notice = Some(Notice::Connected);
        Ok(Some(GdbStub::new(Link { socket, unsent: Vec::new() }).run_state_machine(session)?))
    }
}

fn report(client: Client, session: &mut Session, halt: &Halt) -> Result<Client, Failure> {
    let Stub::Running(stub) = client else { return Ok(client) };
    let reason = target::stop_reason(session, halt);
    Ok(stub.report_stop(session, reason)?)
}

fn converse(mut client: Client, session: &mut Session, mut patience: Duration) -> Result<Client, Failure> {
    let (start, mut bytes) = (Instant::now(), [0; 4096]);
    loop {
        client = match client {
            // Someone else has paused the session.
            Stub::Running(stub) if !session.is_moving() => {
                stub.report_stop(session, StopReason::Signal(Signal::SIGINT))?
            }
            Stub::Disconnected(mut stub) => {
                // `vKill` needs a reply, which gdbstub leaves out. After `k`, GDB may be gone already.
                if stub.get_reason() == DisconnectReason::Kill {
                    let link = stub.borrow_conn();
                    _ = link.write_all(b"$OK#9a").and_then(|()| link.flush());
                }
                return Ok(stub.into());
            }
            client => client,
        };
        let socket = &mut link(&mut client).socket;
        socket.set_nonblocking(patience.is_zero())?;
        socket.set_read_timeout(Some(patience).filter(|patience| !patience.is_zero()))?;
        let count = match socket.read(&mut bytes) {
            Ok(0) => return Err("GDB went away without detaching".into()),
            Ok(count) => count,
            Err(error)
                if matches!(
                    error.kind(),
                    ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted
                ) =>
            {
                return Ok(client);
            }
            Err(error) => return Err(error.into()),
        };
        for &byte in &bytes[..count] {
            client = take(client, session, byte)?;
        }
        link(&mut client).flush()?;
        // Most steps end in their first slice, and GDB makes many in a row.
        if matches!(client, Stub::Running(_))
            && let Some(halt) = session.advance()
        {
            client = report(client, session, &halt)?;
        }
        if session.is_moving() || start.elapsed() > LONGEST_POLL {
            return Ok(client);
        }
        patience = LINGER;
    }
}

fn take(client: Client, session: &mut Session, byte: u8) -> Result<Client, Failure> {
    let client = match client {
        Stub::Idle(stub) => stub.incoming_data(session, byte)?,
        Stub::Running(stub) => stub.incoming_data(session, byte)?,
        client => client,
    };
    let Stub::CtrlCInterrupt(stub) = client else { return Ok(client) };
    let reason = session.is_moving().then_some(StopReason::<u32>::Signal(Signal::SIGINT));
    session.pause();
    Ok(stub.interrupt_handled(session, reason)?)
}
