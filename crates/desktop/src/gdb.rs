//! Lets GDB drive the window's machine.

use std::time::Duration;

use slope7_gdb::{Notice, Server};
use slope7_viewer::Viewer;

/// How long to wait before looking again for GDB's requests, or for a GDB that wants to connect.
pub fn poll_interval(server: &Server) -> Duration {
    Duration::from_millis(if server.is_connected() { 10 } else { 100 })
}

/// Answers GDB's requests, and tells it of a halt. Returns whether the window has changed.
pub fn serve(server: &mut Server, viewer: &mut Viewer) -> bool {
    let Some(transport) = viewer.transport() else { return false };
    if let Some(halt) = transport.halt().cloned() {
        server.halted(&mut transport.session, &halt);
    }
    let before = (transport.revision(), transport.is_paused());
    let notice = transport.lend(|session| server.poll(session, Duration::ZERO));
    let has_changed = before != (transport.revision(), transport.is_paused());
    match notice {
        Some(Notice::Connected) => viewer.tell("GDB has connected"),
        Some(Notice::Finished) => viewer.tell("GDB has left"),
        Some(Notice::Lost(cause)) => viewer.tell(&cause.to_string()),
        None => {}
    }
    has_changed
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};
    use std::net::TcpStream;
    use std::rc::Rc;

    use slope7_gdb::Host;
    use slope7_machine::{Rom, rom::write_elf};
    use slope7_viewer::{Launch, RomInfo};

    use super::*;
    use crate::platform::Desktop;

    #[test]
    fn gdb_drives_the_windows_machine() {
        let host =
            Host { save_picture: slope7_headless::picture::save_screen, reread_rom: Box::new(|| None) };
        let mut server = Server::bind(0, host).unwrap();
        let mut gdb = TcpStream::connect(server.address().unwrap()).unwrap();
        gdb.set_read_timeout(Some(Duration::from_millis(5))).unwrap();
        // nop; j -4
        let code = [0x13_u32, 0xFFDF_F06F].map(u32::to_le_bytes);
        let rom = Rom::parse(&write_elf(0x2000_0000, &[(0x2000_0000, code.as_flattened())])).unwrap();
        let rom = Some(RomInfo::named("loop".as_ref(), rom).into());
        let context = egui::Context::default();
        let platform = Rc::new(Desktop::new(&context, None));
        let mut viewer =
            Viewer::new(context, platform, Launch { rom, serves_gdb: true, ..Launch::default() });
        let mut ask = |viewer: &mut Viewer, request: Option<&str>, wanted: &str| {
            if let Some(request) = request {
                write!(gdb, "${request}#{:02x}", request.bytes().fold(0, u8::wrapping_add)).unwrap();
            }
            let mut reply = Vec::new();
            let is_answered = (0..2000).any(|_| {
                _ = serve(&mut server, viewer) | viewer.tick();
                _ = gdb.read_to_end(&mut reply);
                String::from_utf8_lossy(&reply).contains(wanted)
            });
            assert!(is_answered, "{request:?} got {reply:?}");
        };
        ask(&mut viewer, Some("Z0,20000004,4"), "$OK");
        ask(&mut viewer, Some("c"), "05");
        assert_eq!(viewer.transport().unwrap().session.machine().cpu().pc(), 0x2000_0004);
        ask(&mut viewer, Some("z0,20000004,4"), "$OK");
        ask(&mut viewer, Some("c"), "+");
        assert!(viewer.transport().unwrap().is_playing());
        viewer.transport().unwrap().set_paused(true);
        ask(&mut viewer, None, "$");
    }
}
