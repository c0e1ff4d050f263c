//! Waveforms, as IEEE 1364's value change dump.

use std::io::{self, Write};

use slope7_machine::ppu::{DisplayRegisters, Shape};
use slope7_regs::memory::REGISTERS;
use slope7_regs::timing::{Beam, CLOCK_HZ, DOT_CYCLES, FRAME_CYCLES, HEIGHT, WIDTH};
use slope7_regs::{blit, layer};

use super::Units;
use crate::{BusOwner, FrameRecord, PortOwner, What};

const LEGEND: &str = "A cycle lasts 1/21477270 s. \
    bus.owner: 0 CPU, 1 CPU asleep, 2 CPU waiting for the blitter, 3 DMA, 4 HDMA. \
    port.owner: 0 nobody, 1 display, 2 CPU, 3 DMA, 4 blitter.";

/// A signal's number is its place in the order of these tables, and then of each layer's `MATRIX`.
const WIRES: [(&str, &str, u32, Units); 13] = [
    ("beam", "frame", 32, Units::all()),
    ("beam", "line", 9, Units::all()),
    ("beam", "dot", 9, Units::all()),
    ("beam", "hblank", 1, Units::all()),
    ("beam", "vblank", 1, Units::all()),
    ("bus", "owner", 3, ON_BUS),
    ("bus", "hdma_channel", 3, Units::HDMA),
    ("port", "owner", 3, Units::CPU.union(Units::DMA).union(Units::BLITTER)),
    ("cpu", "pc", 32, Units::INSTRUCTIONS),
    ("irq", "raised", 4, Units::IRQ),
    ("blitter", "busy", 1, Units::BLITTER),
    ("blitter", "drawing", 1, Units::BLITTER),
    ("blitter", "row", 16, Units::BLITTER),
];
const EDGES: [&str; 2] = ["start_edge", "end_edge"];
const MATRIX: [(&str, u32); 8] = [
    ("a", layer::A),
    ("b", layer::B),
    ("c", layer::C),
    ("d", layer::D),
    ("scroll_x", layer::SCROLL_X),
    ("scroll_y", layer::SCROLL_Y),
    ("center_x", layer::CENTER_X),
    ("center_y", layer::CENTER_Y),
];
const ON_BUS: Units = Units::CPU.union(Units::DMA).union(Units::HDMA);

#[derive(Clone, Copy)]
enum Id {
    Frame,
    Line,
    Dot,
    Hblank,
    Vblank,
    Bus,
    Channel,
    Port,
    Pc,
    Raised,
    Busy,
    Drawing,
    Row,
    StartEdge,
    EndEdge,
    Matrix,
}

struct Signal {
    scope: &'static str,
    name: &'static str,
    /// None for a fixed-point value, which is written as a real number.
    width: Option<u32>,
    is_traced: bool,
    value: Option<u32>,
}

/// How far the blitter is into a shape.
struct Drawing {
    shape: Shape,
    row_slots: std::iter::Enumerate<std::vec::IntoIter<u32>>,
    slots_left: u32,
}

pub(super) struct Waves {
    signals: Vec<Signal>,
    drawing: Option<Drawing>,
    /// The changes of the cycle at hand.
    changes: Vec<u8>,
    has_begun: bool,
}

/// The printable character that stands for a signal.
fn code(number: usize) -> char {
    char::from(b'A' + number as u8)
}

fn nanoseconds(cycle: u64) -> u64 {
    cycle / CLOCK_HZ * 1_000_000_000 + cycle % CLOCK_HZ * 1_000_000_000 / CLOCK_HZ
}

fn matrix_registers() -> impl Iterator<Item = (usize, u32)> {
    (Id::Matrix as usize..)
        .zip((0..2).flat_map(|number| MATRIX.map(|(_, register)| layer::at(number, register))))
}

impl Waves {
    pub fn new(units: Units) -> Self {
        let wires = WIRES.map(|(scope, name, width, owners)| (scope, name, Some(width), owners));
        let edges = EDGES.map(|name| ("blitter", name, None, Units::BLITTER));
        let layers = ["layer0", "layer1"]
            .into_iter()
            .flat_map(|scope| MATRIX.map(|(name, _)| (scope, name, None, Units::DISPLAY.union(Units::HDMA))));
        let all = wires.into_iter().chain(edges).chain(layers);
        let signals = all.map(|(scope, name, width, owners)| Signal {
            scope,
            name,
            width,
            is_traced: units.intersects(owners),
            value: None,
        });
        Self { signals: signals.collect(), drawing: None, changes: Vec::new(), has_begun: false }
    }

    fn write_header(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "$version Slope7 {} $end\n$comment {LEGEND} $end", env!("CARGO_PKG_VERSION"))?;
        writeln!(out, "$timescale 1 ns $end\n$scope module slope7 $end")?;
        let traced: Vec<_> = self.signals.iter().enumerate().filter(|(_, signal)| signal.is_traced).collect();
        for scope in traced.chunk_by(|(_, a), (_, b)| a.scope == b.scope) {
            writeln!(out, "$scope module {} $end", scope[0].1.scope)?;
            for &(number, Signal { name, width, .. }) in scope {
                match width {
                    None => writeln!(out, "$var real 64 {} {name} $end", code(number))?,
                    Some(1) => writeln!(out, "$var wire 1 {} {name} $end", code(number))?,
                    Some(width) => {
                        writeln!(out, "$var wire {width} {} {name} [{}:0] $end", code(number), width - 1)?
                    }
                }
            }
            writeln!(out, "$upscope $end")?;
        }
        writeln!(out, "$upscope $end\n$enddefinitions $end")
    }

    #[inline]
    fn set(&mut self, id: Id, value: impl Into<u32>) {
        self.set_number(id as usize, value.into());
    }

    #[inline]
    fn set_number(&mut self, number: usize, value: u32) {
        let (signal, text) = (&mut self.signals[number], &mut self.changes);
        if !signal.is_traced || signal.value.replace(value) == Some(value) {
            return;
        }
        match signal.width {
            None => text.extend(format!("r{} ", f64::from(value as i32) / 65536.0).bytes()),
            Some(1) => text.push(b'0' + value as u8),
            Some(_) => {
                text.push(b'b');
                text.extend((0..=(value | 1).ilog2()).rev().map(|bit| b'0' + (value >> bit & 1) as u8));
                text.push(b' ');
            }
        }
        text.extend([code(number) as u8, b'\n']);
    }

    /// Follows the blitter through one of its slots.
    fn use_slot(&mut self) {
        let Some(Drawing { shape, row_slots, slots_left }) = &mut self.drawing else { return };
        *slots_left = slots_left.saturating_sub(1);
        if *slots_left == 0
            && let Some((row, slots)) = row_slots.next()
        {
            *slots_left = slots;
            let edge = |first: i32, step: i32| first.wrapping_add(step.wrapping_mul(row as i32)) as u32;
            let (start, end) = (edge(shape.start, shape.slope), edge(shape.end, shape.end_inc));
            self.set(Id::Row, row as u32);
            self.set(Id::StartEdge, start);
            self.set(Id::EndEdge, end);
        }
    }

    /// Shows what `what`, which happened in the cycle before, has changed.
    fn follow(&mut self, what: What) {
        match what {
            What::Instruction { next: pc, .. } | What::Trap { handler: pc, .. } => self.set(Id::Pc, pc),
            What::ShapeFinished => self.set(Id::Drawing, false),
            What::BlitDone => self.set(Id::Busy, false),
            What::Access { access, .. } if access.is_write => {
                match access.address.wrapping_sub(REGISTERS.base) {
                    blit::GO | blit::LIST => self.set(Id::Busy, true),
                    offset => matrix_registers()
                        .filter(|&(_, register)| register == offset)
                        .for_each(|(number, _)| self.set_number(number, access.value)),
                }
            }
            _ => {}
        }
    }

    /// `registers` are those at the record's start.
    pub fn write(
        &mut self,
        record: &FrameRecord,
        registers: &DisplayRegisters,
        out: &mut impl Write,
    ) -> io::Result<()> {
        if !self.has_begun {
            self.write_header(out)?;
            matrix_registers()
                .for_each(|(number, register)| self.set_number(number, registers.get(register)));
            self.set(
                Id::Busy,
                record.blitter_busy().first().is_some_and(|busy| busy.start == record.cycles.start),
            );
            self.set(Id::Drawing, record.blits.first().is_some_and(|blit| blit.start < record.cycles.start));
            self.set(Id::Channel, 0_u8);
        }
        let (bus, port, mut events) = (record.bus_owners(), record.port_owners(), &record.events[..]);
        let mut blits = record.blits.iter().skip_while(|blit| blit.start < record.cycles.start).peekable();
        for cycle in record.cycles.clone() {
            if cycle % DOT_CYCLES == 0 {
                let beam = Beam::at(cycle);
                self.set(Id::Frame, beam.frame as u32);
                self.set(Id::Line, beam.line);
                self.set(Id::Dot, beam.dot);
                self.set(Id::Hblank, beam.dot as usize >= WIDTH);
                self.set(Id::Vblank, beam.line as usize >= HEIGHT);
            }
            let index = (cycle % FRAME_CYCLES) as usize;
            let owners = [BusOwner::Cpu, BusOwner::Asleep, BusOwner::WaitingForBlitter, BusOwner::Dma];
            self.set(
                Id::Bus,
                owners.iter().position(|&owner| owner == bus[index]).unwrap_or(owners.len()) as u32,
            );
            if let BusOwner::Hdma(channel) = bus[index] {
                self.set(Id::Channel, channel);
            }
            self.set(Id::Port, port[index] as u32);
            if let Some(blit) = blits.next_if(|blit| blit.start == cycle) {
                let row_slots =
                    blit.shape.drawn_rows().map(|row| row.slots).collect::<Vec<_>>().into_iter().enumerate();
                self.drawing =
                    Some(Drawing { shape: blit.shape, row_slots, slots_left: Shape::SETUP_SLOTS + 1 });
                self.set(Id::Drawing, true);
            }
            if port[index] == PortOwner::Blitter {
                self.use_slot();
            }
            let due = events
                .split_off(..events.iter().take_while(|event| event.cycle <= cycle).count())
                .unwrap_or_default();
            let raised = due
                .iter()
                .map(|event| if let What::Interrupt(cause) = event.what { cause.bits() } else { 0 });
            self.set(Id::Raised, raised.fold(0, |all, cause| all | cause));
            self.write_changes(cycle, out)?;
            due.iter().for_each(|event| self.follow(event.what));
        }
        Ok(())
    }

    #[inline]
    fn write_changes(&mut self, cycle: u64, out: &mut impl Write) -> io::Result<()> {
        if self.changes.is_empty() {
            return Ok(());
        }
        writeln!(out, "#{}", nanoseconds(cycle))?;
        if std::mem::replace(&mut self.has_begun, true) {
            out.write_all(&self.changes)?;
        } else {
            out.write_all(&[b"$dumpvars\n", &self.changes[..], b"$end\n"].concat())?;
        }
        self.changes.clear();
        Ok(())
    }

    /// The last time gives the last cycle its length.
    pub fn finish(&self, cycle: u64, out: &mut impl Write) -> io::Result<()> {
        if !self.has_begun {
            self.write_header(out)?;
        }
        writeln!(out, "#{}", nanoseconds(cycle))
    }
}
