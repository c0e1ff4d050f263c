//! The connection to one client.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use gdbstub::conn::Connection;

/// A client that takes no reply for this long is dropped.
const WRITE_TIMEOUT: Duration = Duration::from_secs(5);
const READ_BYTES: usize = 4096;
/// A client that sends faster than it is answered waits once this many reads are queued.
const QUEUED_READS: usize = 16;

/// A socket that sends whole packets, and is read by a thread of its own. The socket itself gets no
/// time limit for reading, because on Windows it is unusable once such a limit has run out.
pub struct Link {
    socket: TcpStream,
    received: Receiver<Vec<u8>>,
    unsent: Vec<u8>,
}

impl Link {
    pub fn new(socket: TcpStream) -> io::Result<Self> {
        // On some systems it inherits the listener's mode.
        socket.set_nonblocking(false)?;
        socket.set_nodelay(true)?;
        socket.set_write_timeout(Some(WRITE_TIMEOUT))?;
        let (mut reader, (sender, received)) = (socket.try_clone()?, mpsc::sync_channel(QUEUED_READS));
        std::thread::Builder::new().spawn(move || {
            let mut bytes = [0; READ_BYTES];
            loop {
                match reader.read(&mut bytes) {
                    Ok(count @ 1..) if sender.send(bytes[..count].to_vec()).is_ok() => {}
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                    _ => break,
                }
            }
        })?;
        Ok(Self { socket, received, unsent: Vec::new() })
    }

    /// The next bytes from the client, if they come within `patience`.
    pub fn receive(&self, patience: Duration) -> Result<Vec<u8>, RecvTimeoutError> {
        self.received.recv_timeout(patience)
    }
}

impl Connection for Link {
    type Error = io::Error;

    fn write(&mut self, byte: u8) -> io::Result<()> {
        self.unsent.push(byte);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Write::write_all(&mut self.socket, &std::mem::take(&mut self.unsent))
    }
}

impl Drop for Link {
    /// Ends the reading thread too.
    fn drop(&mut self) {
        _ = self.socket.shutdown(Shutdown::Both);
    }
}
