//! The conversation with one client, as `gdbstub`'s state machine.

use std::convert::Infallible;
use std::io;
use std::net::TcpStream;
use std::sync::Arc;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use gdbstub::common::Signal;
use gdbstub::conn::Connection;
use gdbstub::stub::state_machine::GdbStubStateMachine;
use gdbstub::stub::{DisconnectReason, GdbStub, GdbStubError, SingleThreadStopReason as StopReason};
use slope7_debug::{Halt, Session};
use slope7_machine::Rom;

use crate::Host;
use crate::link::Link;
use crate::target::Debuggee;

/// GDB follows one request with the next at once, so a poll waits this long for it, and keeps
/// answering for this long.
const LINGER: Duration = Duration::from_millis(2);
pub const LONGEST_POLL: Duration = Duration::from_millis(10);

type Stub = GdbStubStateMachine<'static, Debuggee, Link>;

/// Why a conversation is over.
#[derive(Debug, thiserror::Error)]
pub enum Closed {
    #[error("GDB has finished")]
    Finished,
    #[error("GDB went away without detaching")]
    WentAway,
    #[error(transparent)]
    Socket(#[from] io::Error),
    #[error(transparent)]
    Protocol(#[from] GdbStubError<Infallible, io::Error>),
}

pub struct Client {
    stub: Stub,
    debuggee: Box<Debuggee>,
}

impl Client {
    pub fn new(socket: TcpStream, rom: &Rom, host: Arc<Host>) -> Result<Self, Closed> {
        let mut debuggee = Box::new(Debuggee::new(Session::new(rom), host));
        let stub = GdbStub::new(Link::new(socket)?).run_state_machine(&mut *debuggee)?;
        Ok(Self { stub, debuggee })
    }

    /// Answers the requests that come within `patience`, and those that follow them at once.
    pub fn answer(self, session: &mut Session, patience: Duration) -> Result<Self, Closed> {
        self.with(session, |stub, debuggee| answer(stub, debuggee, patience))
    }

    pub fn report(self, session: &mut Session, halt: &Halt) -> Result<Self, Closed> {
        self.with(session, |stub, debuggee| report(stub, debuggee, halt))
    }

    /// `gdbstub`'s target cannot borrow between calls, so the session is moved into it and back.
    fn with(
        self,
        session: &mut Session,
        work: impl FnOnce(Stub, &mut Debuggee) -> Result<Stub, Closed>,
    ) -> Result<Self, Closed> {
        let Self { stub, mut debuggee } = self;
        std::mem::swap(session, &mut debuggee.session);
        let stub = work(stub, &mut debuggee);
        std::mem::swap(session, &mut debuggee.session);
        match stub {
            Err(Closed::WentAway | Closed::Socket(_)) if debuggee.has_ended => Err(Closed::Finished),
            stub => Ok(Self { stub: stub?, debuggee }),
        }
    }
}

fn link(stub: &mut Stub) -> &mut Link {
    match stub {
        Stub::Idle(stub) => stub.borrow_conn(),
        Stub::Running(stub) => stub.borrow_conn(),
        Stub::CtrlCInterrupt(stub) => stub.borrow_conn(),
        Stub::Disconnected(stub) => stub.borrow_conn(),
    }
}

fn report(stub: Stub, debuggee: &mut Debuggee, halt: &Halt) -> Result<Stub, Closed> {
    let Stub::Running(stub) = stub else { return Ok(stub) };
    let reason = debuggee.stop_reason(halt);
    check_for_end(stub.report_stop(debuggee, reason)?, debuggee)
}

/// Sends what is left to send, and ends the conversation if GDB has no more use for it.
fn check_for_end(mut stub: Stub, debuggee: &mut Debuggee) -> Result<Stub, Closed> {
    link(&mut stub).flush()?;
    if let Stub::Disconnected(disconnected) = stub {
        if disconnected.get_reason() == DisconnectReason::Disconnect {
            return Err(Closed::Finished);
        }
        (stub, debuggee.has_ended) = (disconnected.return_to_idle(), true);
    }
    if debuggee.has_ended && !debuggee.is_extended { Err(Closed::Finished) } else { Ok(stub) }
}

fn answer(mut stub: Stub, debuggee: &mut Debuggee, mut patience: Duration) -> Result<Stub, Closed> {
    let start = Instant::now();
    loop {
        stub = match stub {
            // Someone else has paused the session.
            Stub::Running(stub) if !debuggee.session.is_moving() => {
                stub.report_stop(debuggee, StopReason::Signal(Signal::SIGINT))?
            }
            stub => stub,
        };
        let bytes = match link(&mut stub).receive(patience) {
            Ok(bytes) => without_checksum_requests(bytes),
            Err(RecvTimeoutError::Timeout) => return Ok(stub),
            Err(RecvTimeoutError::Disconnected) => return Err(Closed::WentAway),
        };
        for byte in bytes {
            stub = take(stub, debuggee, byte)?;
        }
        stub = check_for_end(stub, debuggee)?;
        // Most steps end in their first slice, and GDB makes many in a row.
        if matches!(stub, Stub::Running(_))
            && let Some(halt) = debuggee.session.advance()
        {
            stub = report(stub, debuggee, &halt)?;
        }
        if debuggee.session.is_moving() || start.elapsed() > LONGEST_POLL {
            return Ok(stub);
        }
        patience = LINGER;
    }
}

/// `gdbstub` takes the `qCRC` of GDB's `compare-sections` for a malformed `qC`, and gives up. With two
/// letters swapped it is an unknown packet with the same checksum, and GDB reads the memory instead.
fn without_checksum_requests(mut bytes: Vec<u8>) -> Vec<u8> {
    if let Some(at) = bytes.windows(5).position(|start| start == b"$qCRC") {
        bytes.swap(at + 2, at + 3);
    }
    bytes
}

fn take(stub: Stub, debuggee: &mut Debuggee, byte: u8) -> Result<Stub, Closed> {
    let stub = match stub {
        Stub::Idle(stub) => stub.incoming_data(debuggee, byte)?,
        Stub::Running(stub) => stub.incoming_data(debuggee, byte)?,
        stub => stub,
    };
    let Stub::CtrlCInterrupt(stub) = stub else { return Ok(stub) };
    let reason = debuggee.session.is_moving().then_some(StopReason::<u32>::Signal(Signal::SIGINT));
    debuggee.session.pause();
    Ok(stub.interrupt_handled(debuggee, reason)?)
}
