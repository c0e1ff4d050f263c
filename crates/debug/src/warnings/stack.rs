//! Spotting a stack that grows into the variables or the heap.
//!
//! It needs the symbols of the SDK's linker script. The heap ends where the SDK's allocator says, or
//! after the highest byte that the program has written there by itself.

use slope7_machine::cpu::{Instruction, Kind};
use slope7_machine::{Machine, Rom};
use slope7_regs::memory::RAM;

use super::Mistake;

/// The top of RAM that the linker script keeps for the stack alone.
const STACK_ROOM: u32 = 16 << 10;
/// The stack pointer may move this far unseen, as when a function aligns it.
const UNSEEN_STEP: u32 = 4096;
/// How many instructions may lie between working out the stack pointer for an array and setting it.
const LONGEST_ALLOCA: u32 = 6;

#[derive(Clone, Debug, Default)]
pub(crate) struct StackRule {
    /// Set once its symbols have been looked up.
    rom: Option<Rom>,
    heap_start: u32,
    heap_end: u32,
    /// The address of the allocator's `__heap_top`.
    top_variable: Option<u32>,
    /// The first byte that neither the variables nor the heap use.
    limit: u32,
    /// Where the program's first stack was last seen. Coroutines have others, further down.
    stack: u32,
}

impl StackRule {
    /// Looks at `machine` if this is the first run.
    pub fn prepare(&mut self, machine: &Machine) {
        if self.rom.is_some() {
            return;
        }
        let rom = self.rom.insert(machine.rom().clone());
        let find =
            |name: &str| rom.symbols().iter().find(|symbol| symbol.name == name).map(|symbol| symbol.address);
        if let Some(start) = find("__heap_start") {
            let end = RAM.end() - STACK_ROOM;
            (self.heap_start, self.heap_end, self.top_variable) = (start, end, find("__heap_top"));
            self.limit = self.top_variable.and_then(|top| machine.peek_word(top)).unwrap_or(0).max(start);
            // A save state may start deep in the stack.
            let stack = machine.cpu().registers()[2];
            self.stack = if (self.limit..end).contains(&stack) { stack } else { end };
        }
    }

    #[inline(always)]
    pub fn note_store(&mut self, address: u32, value: u32) {
        if Some(address) == self.top_variable {
            self.limit = value.max(self.heap_start);
        } else if address >= self.limit && address < self.heap_end.min(self.stack.saturating_sub(UNSEEN_STEP))
        {
            self.limit = address + 1;
        }
    }

    /// Whether a move to `to` needs checking. Nearly always, the stack stays in the room that it has to itself.
    #[inline(always)]
    pub fn watches(&self, to: u32) -> bool {
        to.min(self.stack) < self.heap_end
    }

    /// The instruction at `pc` changes the stack pointer, by adding to it if `is_relative`.
    pub fn check_move(&mut self, pc: u32, is_relative: bool, from: u32, to: u32) -> Option<Mistake> {
        if to >= self.heap_end {
            self.stack = self.heap_end;
            return None;
        }
        let is_first_stack = from.saturating_add(UNSEEN_STEP) >= self.stack;
        if !is_first_stack || (to < from && !is_relative && !self.follows_subtraction(pc)) {
            return None;
        }
        self.stack = to;
        let into_heap = self.limit > self.heap_start;
        (from >= self.limit && to < self.limit)
            .then(|| Mistake::StackOverflow { bytes: self.limit - to, into_heap })
    }

    /// Tells clang's `sub a0, sp, a0; mv sp, a0` for a variable-length array from a switch to another stack.
    fn follows_subtraction(&self, pc: u32) -> bool {
        let word = |address: u32| {
            let mut segments = self.rom.as_ref()?.segments();
            segments.find_map(|(start, bytes)| {
                bytes.get(address.checked_sub(start)? as usize..)?.first_chunk().copied()
            })
        };
        let mut earlier = (1..=LONGEST_ALLOCA).filter_map(|back| word(pc.wrapping_sub(4 * back)));
        earlier.any(|word| Instruction::decode(u32::from_le_bytes(word)).kind == Kind::Sub)
    }
}

#[test]
fn only_the_first_stack_overflows_and_only_into_what_is_in_use() {
    let (heap_start, heap_end, top) = (0x8001_0000, 0x800F_C000, 0x8000_0000);
    let fresh = StackRule {
        rom: None,
        heap_start,
        heap_end,
        top_variable: Some(top),
        limit: heap_start,
        stack: heap_end,
    };
    let overflow = |bytes, into_heap| Some(Mistake::StackOverflow { bytes, into_heap });

    let mut rule = fresh.clone();
    assert_eq!(rule.check_move(0, true, 0x8010_0000, heap_start), None);
    rule.note_store(heap_start + 8, 0);
    assert_eq!(rule.check_move(0, true, heap_start, heap_start - 16), overflow(16, false));

    for (address, value) in [(top, 0x8008_0000), (0x8007_FFFF, 0)] {
        let mut rule = fresh.clone();
        rule.note_store(address, value);
        assert_eq!(rule.check_move(0, false, 0x8010_0000, 0x8008_0010), None);
        assert_eq!(rule.check_move(0, true, 0x8008_0010, 0x8007_FFF0), None, "a coroutine's stack");
        assert_eq!(rule.check_move(0, true, 0x8010_0000, 0x8007_FFF0), overflow(16, true));
    }
}
