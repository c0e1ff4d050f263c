//! The ROM's console on its way out.

use std::io::{self, IsTerminal, Write};

use slope7_files::printable;

use crate::Error;

/// Passes a ROM's console on: byte for byte to a file or a pipe, and as harmless text to a terminal.
pub struct Console<W = io::Stdout> {
    out: W,
    to_terminal: bool,
    /// The start of a character whose other bytes are still to come.
    partial: Vec<u8>,
    mid_line: bool,
}

impl Console {
    /// The console on standard output.
    pub fn stdout() -> Self {
        Self::new(io::stdout(), io::stdout().is_terminal())
    }
}

impl<W: Write> Console<W> {
    /// The console on `out`.
    pub fn new(out: W, to_terminal: bool) -> Self {
        Self { out, to_terminal, partial: Vec::new(), mid_line: false }
    }

    /// Whether a terminal's cursor stands after some of the ROM's text.
    pub fn is_mid_line(&self) -> bool {
        self.mid_line
    }

    /// Passes on what the ROM has printed since the last call.
    pub fn print(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let Some(&last) = bytes.last() else { return Ok(()) };
        if !self.to_terminal {
            return send(&mut self.out, bytes);
        }
        self.mid_line = last != b'\n';
        self.partial.extend_from_slice(bytes);
        let cut_off = self.partial.utf8_chunks().last().map_or(0, |chunk| chunk.invalid().len());
        self.show(self.partial.len() - cut_off)
    }

    /// Ends the last line on a terminal, so that the tool's own words start on a new one.
    pub fn finish(&mut self) -> Result<(), Error> {
        if self.mid_line { self.print(b"\n") } else { Ok(()) }
    }

    fn show(&mut self, count: usize) -> Result<(), Error> {
        let whole: Vec<u8> = self.partial.drain(..count).collect();
        send(&mut self.out, printable(&String::from_utf8_lossy(&whole)).as_bytes())
    }
}

fn send(out: &mut impl Write, bytes: &[u8]) -> Result<(), Error> {
    out.write_all(bytes).and_then(|()| out.flush()).map_err(Error::Output)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn byte_by_byte(bytes: &[u8], to_terminal: bool) -> Vec<u8> {
        let mut console = Console::new(Vec::new(), to_terminal);
        bytes.chunks(1).for_each(|byte| console.print(byte).unwrap());
        console.finish().unwrap();
        console.out
    }

    #[test]
    fn a_terminal_gets_whole_characters_and_no_escapes() {
        let shown = byte_by_byte(b"\xE6\x97\xA5\x1b[2J\xC2\x9B\x9B\xE6", true);
        assert_eq!(String::from_utf8(shown).unwrap(), "日\\u{1b}[2J\\u{9b}\u{FFFD}\u{FFFD}\n");
    }

    #[test]
    fn a_file_gets_every_byte() {
        let bytes: Vec<u8> = (0..=255).collect();
        assert_eq!(byte_by_byte(&bytes, false), bytes);
    }
}
