//! From a function's registers to its caller's, by the call frame information.

use std::ops::Range;

use object::{Object, ObjectSection};
use slope7_machine::Machine;

use super::gimli::{self, CfaRule, LittleEndian, RegisterRule, SectionId, UnwindSection};
use super::prologue::unwind_by_prologue;
use super::{Reader, Sections};

const MAX_FUNCTIONS: usize = 1 << 20;
pub(super) const RA: usize = 1;
pub(super) const SP: usize = 2;

/// A register's value in some frame, and where it is kept now.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Saved {
    /// The CPU's register of this number still has it.
    InRegister { number: u8, value: u32 },
    /// A callee has put it at this address.
    InMemory { address: u32, value: u32 },
    /// It follows from others.
    Computed(u32),
}

impl Saved {
    pub(super) fn at(address: u32, machine: &Machine) -> Option<Self> {
        machine.peek_word(address).map(|value| Self::InMemory { address, value })
    }

    pub fn value(self) -> u32 {
        let (Self::InRegister { value, .. } | Self::InMemory { value, .. } | Self::Computed(value)) = self;
        value
    }
}

/// x0 to x31 in one frame, as far as they are known.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Registers(pub [Option<Saved>; 32]);

impl Registers {
    pub fn of(machine: &Machine) -> Self {
        let values = machine.cpu().registers();
        Self(std::array::from_fn(|number| {
            Some(Saved::InRegister { number: number as u8, value: values[number] })
        }))
    }

    /// Whether a function leaves this register as it found it: `ra`, `gp`, `tp`, and `s0` to `s11`.
    pub(super) fn is_kept(number: usize) -> bool {
        matches!(number, 0 | RA | 3 | 4 | 8 | 9 | 18..=27)
    }

    /// The caller's registers, if the function with this frame address has saved none of them.
    pub(super) fn kept_by_a_call(&self, frame_address: u32) -> Self {
        let mut caller = Self(std::array::from_fn(|number| self.0[number].filter(|_| Self::is_kept(number))));
        caller.0[SP] = Some(Saved::Computed(frame_address));
        caller
    }

    pub fn get(&self, register: gimli::Register) -> Option<Saved> {
        *self.0.get(usize::from(register.0))?
    }

    /// Where the function that these were unwound from returns to.
    pub fn return_address(&self) -> Option<u32> {
        self.0[RA].map(Saved::value)
    }

    /// The stack pointer, which is the canonical frame address of the function that they were unwound from.
    pub fn stack_pointer(&self) -> Option<u32> {
        self.0[SP].map(Saved::value)
    }
}

/// A ROM's call frame information.
#[derive(Default)]
pub(crate) struct CallFrames {
    debug_frame: Table,
    eh_frame: Table,
}

#[derive(Default)]
struct Table {
    bytes: Box<[u8]>,
    bases: gimli::BaseAddresses,
    /// Each function's code and the offset of its description, by address.
    functions: Vec<(Range<u64>, usize)>,
}

fn debug_frame(bytes: &[u8]) -> gimli::DebugFrame<Reader<'_>> {
    let mut section = gimli::DebugFrame::new(bytes, LittleEndian);
    section.set_address_size(4);
    section
}

fn eh_frame(bytes: &[u8]) -> gimli::EhFrame<Reader<'_>> {
    let mut section = gimli::EhFrame::new(bytes, LittleEndian);
    section.set_address_size(4);
    section
}

impl CallFrames {
    pub fn read(elf: &[u8]) -> Self {
        let Some(sections) = Sections::of(elf) else { return Self::default() };
        let [debug, eh] = [SectionId::DebugFrame, SectionId::EhFrame].map(|id| sections.bytes(id));
        let eh_address = sections.elf.section_by_name(".eh_frame").map_or(0, |section| section.address());
        let bases = gimli::BaseAddresses::default().set_eh_frame(eh_address);
        Self {
            debug_frame: Table::index(&debug, debug_frame(&debug), bases.clone()),
            eh_frame: Table::index(&eh, eh_frame(&eh), bases),
        }
    }

    /// The registers of the caller of the function that has `registers` at `pc`.
    pub fn unwind(&self, pc: u32, registers: &Registers, machine: &Machine) -> Option<Registers> {
        let (debug, eh) = (&self.debug_frame, &self.eh_frame);
        debug
            .unwind(debug_frame(&debug.bytes), pc, registers, machine)
            .or_else(|| eh.unwind(eh_frame(&eh.bytes), pc, registers, machine))
            .or_else(|| unwind_by_prologue(pc, registers, machine))
    }
}

impl Table {
    fn index<'a, S: UnwindSection<Reader<'a>>>(
        bytes: &[u8],
        section: S,
        bases: gimli::BaseAddresses,
    ) -> Self {
        let (mut entries, mut functions) = (section.entries(&bases), Vec::new());
        while let Ok(Some(entry)) = entries.next()
            && functions.len() < MAX_FUNCTIONS
        {
            if let gimli::CieOrFde::Fde(partial) = entry
                && let Ok(function) = partial.parse(S::cie_from_offset)
            {
                functions.push((function.initial_address()..function.end_address(), function.offset()));
            }
        }
        functions.sort_by_key(|(code, _)| code.start);
        Self { bytes: bytes.into(), bases, functions }
    }

    fn unwind<'a, S: UnwindSection<Reader<'a>>>(
        &self,
        section: S,
        pc: u32,
        registers: &Registers,
        machine: &Machine,
    ) -> Option<Registers> {
        let pc = u64::from(pc);
        let &(_, offset) =
            self.functions[..self.functions.partition_point(|(code, _)| code.start <= pc)].last()?;
        let function = section.fde_from_offset(&self.bases, offset.into(), S::cie_from_offset).ok()?;
        let mut context = gimli::UnwindContext::new();
        let row = function.unwind_info_for_address(&section, &self.bases, &mut context, pc).ok()?;
        let CfaRule::RegisterAndOffset { register, offset } = *row.cfa() else { return None };
        let frame_address = registers.get(register)?.value().wrapping_add(offset as u32);

        let mut caller = registers.kept_by_a_call(frame_address);
        for (register, rule) in row.registers() {
            let Some(saved) = caller.0.get_mut(usize::from(register.0)) else { continue };
            *saved = match *rule {
                RegisterRule::SameValue => registers.get(*register),
                RegisterRule::Register(other) => registers.get(other),
                RegisterRule::Offset(offset) => Saved::at(frame_address.wrapping_add(offset as u32), machine),
                RegisterRule::ValOffset(offset) => {
                    Some(Saved::Computed(frame_address.wrapping_add(offset as u32)))
                }
                _ => None,
            };
        }
        Some(caller)
    }
}
