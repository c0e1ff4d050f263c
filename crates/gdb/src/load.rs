//! GDB's `load`. The memory map calls ROM flash memory, so GDB writes it only as a whole program.

use gdbstub::target::ext::flash::Flash;
use gdbstub::target::ext::memory_map::MemoryMap;
use gdbstub::target::{TargetError, TargetResult};
use slope7_machine::rom::write_elf;
use slope7_machine::{Machine, Rom};
use slope7_regs::memory::{PALETTE, RAM, REGISTERS, ROM, SPRITES, VIDEO};

use crate::target::Debuggee;

/// An ELF file has room for more, and no linker makes as many.
const MOST_SEGMENTS: usize = 1024;

/// What GDB has written since the program last ran. `load` writes the sections outside ROM first.
#[derive(Default)]
pub struct Download {
    segments: Vec<(u32, Vec<u8>)>,
    is_complete: bool,
}

impl Download {
    pub fn add(&mut self, address: u32, bytes: &[u8]) {
        if REGISTERS.contains(address) || self.segments.len() == MOST_SEGMENTS {
            return;
        }
        let end = |start: u32, bytes: &[u8]| u64::from(start) + bytes.len() as u64;
        self.segments.retain(|(start, old)| {
            end(*start, old) <= u64::from(address) || end(address, bytes) <= u64::from(*start)
        });
        match self.segments.last_mut() {
            Some((start, last)) if end(*start, last) == u64::from(address) => last.extend(bytes),
            _ => self.segments.push((address, bytes.into())),
        }
    }

    /// Whether ROM has been written, so that a write of the pc gives the entry point.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// Whether `rom` has the same bytes in ROM.
    fn matches(&self, rom: &Rom) -> bool {
        let machine = Machine::new(rom);
        self.segments.iter().filter(|(start, _)| ROM.contains(*start)).all(|(start, bytes)| {
            (*start..).zip(bytes).all(|(address, &byte)| machine.peek(address) == Some(byte))
        })
    }

    fn to_rom(&self, entry: u32) -> Option<Rom> {
        let segments = Vec::from_iter(self.segments.iter().map(|(start, bytes)| (*start, &bytes[..])));
        Rom::parse(&write_elf(entry, &segments)).ok()
    }
}

impl Debuggee {
    /// Powers on with what GDB has sent. A file with the same bytes is preferred, since it has the
    /// symbols and source lines too.
    pub fn start_download(&mut self, entry: u32) -> TargetResult<(), Self> {
        let current = self.session.machine().rom().clone();
        let with_symbols = (self.host.reread_rom)().into_iter().chain([current]);
        let known =
            with_symbols.filter(|rom| !rom.symbols().is_empty()).find(|rom| self.download.matches(rom));
        self.restart(&known.or_else(|| self.download.to_rom(entry)).ok_or(TargetError::NonFatal)?);
        Ok(())
    }
}

impl Flash for Debuggee {
    fn flash_erase(&mut self, _: u32, _: u32) -> TargetResult<(), Self> {
        Ok(())
    }

    fn flash_write(&mut self, address: u32, bytes: &[u8]) -> TargetResult<(), Self> {
        let fits = ROM.contains(address) && bytes.len() <= (ROM.end() - address) as usize;
        fits.then(|| self.download.add(address, bytes)).ok_or(TargetError::NonFatal)
    }

    /// GDB sets the pc next, unless it is at the entry point already.
    fn flash_done(&mut self) -> TargetResult<(), Self> {
        self.download.is_complete = true;
        self.start_download(self.session.machine().cpu().pc())
    }
}

impl MemoryMap for Debuggee {
    fn memory_map_xml(&self, offset: u64, length: usize, buffer: &mut [u8]) -> TargetResult<usize, Self> {
        let regions = [REGISTERS, PALETTE, SPRITES, ROM, VIDEO, RAM].map(|region| {
            let (kind, block) = if region == ROM {
                ("flash", r#"<property name="blocksize">1</property>"#)
            } else {
                ("ram", "")
            };
            format!(
                r#"<memory type="{kind}" start="{:#x}" length="{:#x}">{block}</memory>"#,
                region.base, region.size
            )
        });
        let xml = format!(r#"<?xml version="1.0"?><memory-map>{}</memory-map>"#, regions.concat());
        let rest =
            usize::try_from(offset).ok().and_then(|offset| xml.as_bytes().get(offset..)).unwrap_or(&[]);
        let count = rest.len().min(length).min(buffer.len());
        buffer[..count].copy_from_slice(&rest[..count]);
        Ok(count)
    }
}
