//! Events as lines of text or of JSON.

use std::collections::HashMap;
use std::io::{self, Write};

use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};
use slope7_machine::Machine;
use slope7_machine::cpu::disassemble;
use slope7_machine::ppu::{Agent, Shape};
use slope7_regs::memory::{REGISTERS, ROM};
use slope7_regs::timing::Beam;

use super::Units;
use crate::events::cause_name;
use crate::views::{address_name, shape_registers, shape_summary};
use crate::{Blit, Event, FrameRecord, Program, Site, What};

/// The places in words are kept for this many sites, and then looked up afresh.
const MAX_PLACES: usize = 1 << 14;

pub(super) struct Lines {
    units: Units,
    is_json: bool,
    names: Vec<String>,
    places: HashMap<Site, String>,
}

/// An event with all that is written of it.
struct Line<'a> {
    event: &'a Event,
    unit: &'a str,
    blit: Option<&'a Blit>,
    /// An instruction's disassembly.
    code: Option<String>,
    place: &'a str,
}

impl Lines {
    pub fn new(units: Units, is_json: bool) -> Self {
        let names = Units::all().iter_names().map(|(name, _)| name.to_ascii_lowercase()).collect();
        Self { units, is_json, names, places: HashMap::new() }
    }

    pub fn write(
        &mut self,
        record: &FrameRecord,
        machine: &Machine,
        program: &Program,
        out: &mut impl Write,
    ) -> io::Result<()> {
        for event in &record.events {
            let unit = Units::of(&event.what);
            if !self.units.contains(unit) {
                continue;
            }
            if self.places.len() == MAX_PLACES {
                self.places.clear();
            }
            let place = self.places.entry(event.site).or_insert_with(|| {
                Some(program.place(event.site))
                    .filter(|place| place.pc.is_some())
                    .map(|place| place.to_string())
                    .unwrap_or_default()
            });
            let (mut blit, mut code) = (None, None);
            match event.what {
                What::ShapeStarted => {
                    blit = record.blits.get(record.blits.partition_point(|blit| blit.start < event.cycle))
                }
                // Code in RAM may have changed since it ran.
                What::Instruction { pc, .. } if ROM.contains(pc) => {
                    code = machine.peek_word(pc).map(|word| disassemble(word, pc).to_string())
                }
                _ => {}
            }
            let line =
                Line { event, unit: &self.names[unit.bits().trailing_zeros() as usize], blit, code, place };
            if self.is_json {
                serde_json::to_writer(&mut *out, &line)?
            } else {
                line.write_text(out)?
            }
            out.write_all(b"\n")?;
        }
        Ok(())
    }
}

impl Line<'_> {
    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let (Event { cycle, what, .. }, Beam { frame, line, dot }) = (self.event, Beam::at(self.event.cycle));
        write!(out, "{cycle:>10} {frame:>4}:{line:03}:{dot:03} {:8} {what}", self.unit)?;
        if let Some(code) = &self.code {
            write!(out, ": {code}")?;
        }
        if let Some(blit) = self.blit {
            write!(out, ": {}", shape_summary(&blit.shape))?;
        }
        if self.place.is_empty() { Ok(()) } else { write!(out, "  [{}]", self.place) }
    }
}

struct Registers<'a>(&'a Shape);

impl Serialize for Registers<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(
            shape_registers(self.0).map(|register| (register.instance.register.name, register.value)),
        )
    }
}

impl Serialize for Line<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut map, beam) = (serializer.serialize_map(None)?, Beam::at(self.event.cycle));
        macro_rules! put {
            ($($key:literal: $value:expr),*) => {{ $(map.serialize_entry($key, &$value)?;)* }};
        }
        macro_rules! put_some {
            ($($key:literal: $value:expr),*) => {{ $(if let Some(value) = $value { put!($key: value) })* }};
        }
        put!("cycle": self.event.cycle, "frame": beam.frame, "line": beam.line, "dot": beam.dot, "unit": self.unit);
        match self.event.what {
            What::Access { access, from } => {
                let (agent, channel) = match access.agent {
                    Agent::Cpu => ("cpu", None),
                    Agent::Dma => ("dma", None),
                    Agent::Hdma(channel) => ("hdma", Some(channel)),
                    Agent::Blitter => ("blitter", None),
                };
                put!("event": if access.is_write { "write" } else { "read" }, "by": agent);
                put!("address": access.address, "bytes": access.bytes, "value": access.value);
                let register = REGISTERS.contains(access.address).then(|| address_name(access.address));
                put_some!("register": register, "channel": channel, "from": from);
            }
            What::Instruction { .. } => {
                put!("event": "instruction");
                put_some!("text": &self.code);
            }
            What::Trap { trap, handler, .. } => {
                put!("event": "trap", "mcause": trap.cause as u32, "mtval": trap.value, "handler": handler)
            }
            What::Interrupt(cause) => put!("event": "interrupt", "cause": cause_name(cause)),
            What::PictureDone => put!("event": "picture"),
            What::Transfer(transfer) => {
                put!("event": "transfer", "from": transfer.source, "address": transfer.target, "bytes": transfer.bytes())
            }
            What::ShapeStarted => {
                put!("event": "shape");
                put_some!("registers": self.blit.map(|blit| Registers(&blit.shape)), "slots": self.blit.map(Blit::slots));
                put_some!("command": self.blit.and_then(|blit| blit.command));
            }
            What::ShapeFinished => put!("event": "shape_end"),
            What::BlitDone => put!("event": "blit_done"),
            What::Mistake(mistake) => {
                put!("event": "warning", "kind": mistake.kind(), "text": mistake.to_string())
            }
        }
        put_some!("pc": self.event.site.addresses().next(), "place": Some(self.place).filter(|place| !place.is_empty()));
        map.end()
    }
}
