//! Finding the load that a CPU store took its value from.

use std::collections::HashMap;

use slope7_machine::Machine;
use slope7_machine::cpu::Instruction;
use slope7_machine::ppu::{Access, Agent, BlitPixel, Shape};

use crate::events::Log;
use crate::tracker::{Context, Sink};
use crate::{Mistake, Site, What};

/// A copy is seen if no more loads than this come between its load and its store.
const REMEMBERED_LOADS: usize = 16;

#[derive(Clone, Copy, Default)]
struct Load {
    pc: u32,
    address: u32,
    value: u32,
    cycle: u64,
}

/// A log that also keeps, for each of the CPU's logged stores, the recent loads of the same value.
pub(super) struct CopyLog<'a> {
    pub log: Log<'a>,
    /// The instruction in progress.
    pc: u32,
    loads: [Load; REMEMBERED_LOADS],
    load_count: usize,
    /// By the store's cycle: its pc, and the loads from the latest.
    candidates: HashMap<u64, (u32, Vec<Load>)>,
}

impl<'a> CopyLog<'a> {
    pub fn new(log: Log<'a>, pc: u32) -> Self {
        Self { log, pc, loads: Default::default(), load_count: 0, candidates: HashMap::new() }
    }

    /// The address and the cycle of the load that put the stored value in the store's register.
    pub fn source_of(&self, store: Access, machine: &Machine) -> Option<(u32, u64)> {
        let decode = |pc: u32| machine.peek_word(pc).map(Instruction::decode);
        let (pc, loads) = self.candidates.get(&store.cycle)?;
        let register = decode(*pc)?.rs2;
        let load = loads.iter().find(|load| decode(load.pc).is_some_and(|op| op.rd() == register))?;
        (register != 0).then_some((load.address, load.cycle))
    }

    #[cold]
    fn note_store(&mut self, store: Access) {
        let recent = (self.load_count.saturating_sub(REMEMBERED_LOADS)..self.load_count).rev();
        let mask = u32::MAX >> (32 - 8 * u32::from(store.bytes));
        let loads = recent.map(|index| self.loads[index % REMEMBERED_LOADS]);
        let alike = loads.filter(|load| load.value & mask == store.value);
        self.candidates.insert(store.cycle, (self.pc, alike.collect()));
    }
}

impl Sink for CopyLog<'_> {
    const WANTS_PIXELS: bool = true;

    fn mistake(&mut self, _: u64, _: Mistake, _: Site) {}

    fn event(&mut self, cycle: u64, what: What, context: &Context) {
        if let What::Trap { handler, .. } = what {
            self.pc = handler;
        }
        self.log.event(cycle, what, context);
    }

    #[inline(always)]
    fn access(&mut self, access: Access, context: &Context) {
        self.log.access(access, context);
        let Access { cycle, agent: Agent::Cpu, is_write, address, value, .. } = access else { return };
        if !is_write {
            self.loads[self.load_count % REMEMBERED_LOADS] = Load { pc: self.pc, address, value, cycle };
            self.load_count += 1;
        } else if self.log.takes(access) {
            self.note_store(access);
        }
    }

    #[inline(always)]
    fn retired(&mut self, pc: u32, next: u32, cycle: u64, context: &Context) {
        self.pc = next;
        self.log.retired(pc, next, cycle, context);
    }

    #[inline(always)]
    fn wants_pixels_of(&self, shape: &Shape) -> bool {
        self.log.wants_pixels_of(shape)
    }

    #[inline(always)]
    fn blit_pixel(&mut self, pixel: BlitPixel, context: &Context) {
        self.log.blit_pixel(pixel, context);
    }
}
