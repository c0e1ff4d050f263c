//! The CPU, which decodes its instruction anew in every cycle.

use std::collections::BTreeMap;

use super::{IO, Model, RAM, bit, bits, inside, is_rom_or_ram, is_table, is_video};

#[derive(Default)]
pub struct Cpu {
    pub pc: u32,
    pub x: [u32; 32],
    csrs: BTreeMap<u32, u32>,
    /// `mcycle` minus `time`, and `minstret`.
    counters: [u64; 2],
    spent: u32,
    is_interrupted: bool,
}

enum Action {
    Set(u32),
    Jump(u32, bool),
    Load(u32, u32),
    Store(u32, u32),
    Csr,
    Mret,
    Wfi,
    Nothing,
}

/// A cause and a value for `mtval`.
type Trap = (u32, u32);

impl Model {
    fn csr(&self, number: u32) -> Option<u32> {
        let half = |counter: u64| (counter >> (32 * bits(number, 7, 1))) as u32;
        let stored = self.cpu.csrs.get(&number).copied().unwrap_or(0);
        Some(match number {
            0x300 => stored | 0x1800,
            0x301 => 0x4000_1100,
            0x304 | 0x305 | 0x310 | 0x340..=0x343 | 0xF11..=0xF14 => stored,
            0x344 => u32::from(self.get(0x014) & self.get(0x018) != 0) << 11,
            0xB00 | 0xB80 | 0xC00 | 0xC80 => half(self.cycle.wrapping_add(self.cpu.counters[0])),
            0xB02 | 0xB82 | 0xC02 | 0xC82 => half(self.cpu.counters[1]),
            0xC01 | 0xC81 => half(self.cycle),
            _ => return None,
        })
    }

    fn set_csr(&mut self, number: u32, value: u32) {
        let merge = |old: u64| {
            if bit(number, 7) {
                u64::from(value) << 32 | old & 0xFFFF_FFFF
            } else {
                old >> 32 << 32 | u64::from(value)
            }
        };
        let [offset, retired] = &mut self.cpu.counters;
        match number {
            0xB00 | 0xB80 => *offset = merge(self.cycle.wrapping_add(*offset)).wrapping_sub(self.cycle + 1),
            0xB02 | 0xB82 => *retired = merge(*retired).wrapping_sub(1),
            0x300 => _ = self.cpu.csrs.insert(number, value & 0x88),
            0x304 => _ = self.cpu.csrs.insert(number, value & 0x800),
            0x305 => _ = self.cpu.csrs.insert(number, value & !2),
            0x341 => _ = self.cpu.csrs.insert(number, value & !3),
            0x340 | 0x342 | 0x343 => _ = self.cpu.csrs.insert(number, value),
            _ => {}
        }
    }

    fn plan(&self, word: u32) -> Result<(u32, Action), Trap> {
        let (pc, f3, f7) = (self.cpu.pc, bits(word, 12, 3), word >> 25);
        let (a, b, imm) = (
            self.cpu.x[bits(word, 15, 5) as usize],
            self.cpu.x[bits(word, 20, 5) as usize],
            (word as i32 >> 20) as u32,
        );
        let jump = |cost, to: u32, links| {
            if bit(to, 1) { Err((0, to)) } else { Ok((cost, Action::Jump(to, links))) }
        };
        let check = |address: u32, is_store: bool| {
            let (size, cause) = (1 << (f3 & 3), if is_store { 6 } else { 4 });
            let is_memory = if is_store { inside(address, RAM, 1 << 20) } else { is_rom_or_ram(address) };
            match is_memory
                || is_video(address)
                || is_table(address)
                || size == 4 && inside(address, IO, 4096)
            {
                _ if !address.is_multiple_of(size) => Err((cause, address)),
                false => Err((cause + 1, address)),
                true => {
                    Ok((5, if is_store { Action::Store(address, size) } else { Action::Load(address, size) }))
                }
            }
        };
        let arithmetic = |b: u32, is_other: bool| match f3 {
            0 if is_other => a.wrapping_sub(b),
            0 => a.wrapping_add(b),
            1 => a << (b & 31),
            2 => u32::from((a as i32) < b as i32),
            3 => u32::from(a < b),
            4 => a ^ b,
            5 if is_other => (a as i32 >> (b & 31)) as u32,
            5 => a >> (b & 31),
            6 => a | b,
            _ => a & b,
        };
        let (sa, sb, ua, ub) = (i128::from(a as i32), i128::from(b as i32), i128::from(a), i128::from(b));
        Ok(match (word & 127, f3, f7) {
            (0x37, ..) => (3, Action::Set(word & !0xFFF)),
            (0x17, ..) => (3, Action::Set(pc.wrapping_add(word & !0xFFF))),
            (0x6F, ..) => {
                jump(3, pc.wrapping_add(imm & 0xFFF0_07FE | word & 0xF_F000 | bits(word, 20, 1) << 11), true)?
            }
            (0x67, 0, _) => jump(6, a.wrapping_add(imm) & !1, true)?,
            (0x63, 0 | 1 | 4..=7, _) if [a == b, false, sa < sb, a < b][f3 as usize / 2] == bit(f3, 0) => {
                (3, Action::Nothing)
            }
            (0x63, 0 | 1 | 4..=7, _) => jump(
                5,
                pc.wrapping_add(imm & 0xFFFF_F7E0 | bits(word, 8, 4) << 1 | bits(word, 7, 1) << 11),
                false,
            )?,
            (0x03, 0..=2 | 4 | 5, _) => check(a.wrapping_add(imm), false)?,
            (0x23, 0..=2, _) => check(a.wrapping_add(imm & !31 | bits(word, 7, 5)), true)?,
            (0x13, 0 | 2..=4 | 6 | 7, _) | (0x13, _, 0) | (0x13, 5, 32) => {
                (3, Action::Set(arithmetic(imm, f3 == 5 && f7 == 32)))
            }
            (0x33, _, 0) | (0x33, 0 | 5, 32) => (3, Action::Set(arithmetic(b, f7 == 32))),
            (0x33, 0..=3, 1) => (
                6,
                Action::Set([sa * sb, (sa * sb) >> 32, (sa * ub) >> 32, (ua * ub) >> 32][f3 as usize] as u32),
            ),
            (0x33, _, 1) if b == 0 => (40, Action::Set(if f3 < 6 { !0 } else { a })),
            (0x33, _, 1) => (40, Action::Set([sa / sb, ua / ub, sa % sb, ua % ub][f3 as usize - 4] as u32)),
            (0x0F, 0 | 1, _) => (3, Action::Nothing),
            _ if word == 0x73 => return Err((11, 0)),
            _ if word == 0x10_0073 => return Err((3, pc)),
            _ if word == 0x3020_0073 => (6, Action::Mret),
            _ if word == 0x1050_0073 => (3, Action::Wfi),
            (0x73, 1..=3 | 5..=7, _)
                if self.csr(word >> 20).is_some() && !(word >> 30 == 3 && writes_csr(word)) =>
            {
                (4, Action::Csr)
            }
            _ => return Err((2, word)),
        })
    }

    pub(super) fn cpu_cycle(&mut self) {
        let [status, enabled, pending, vector] =
            [0x300, 0x304, 0x344, 0x305].map(|number| self.csr(number).unwrap());
        let (pc, can_interrupt) = (self.cpu.pc, bit(status, 3) && enabled & pending != 0);
        self.cpu.is_interrupted |= self.cpu.spent == 0 && can_interrupt;
        self.cpu.spent += 1;
        let word = if is_rom_or_ram(pc) { Ok(self.read(pc, 4)) } else { Err((1, pc)) };
        let plan = if self.cpu.is_interrupted {
            Err((0x8000_000B, 0))
        } else {
            word.and_then(|word| self.plan(word))
        };
        let (word, mut next) = (word.unwrap_or(0), pc.wrapping_add(4));
        let result = match plan {
            Err(_) if self.cpu.spent < 4 => return,
            Err(_) if vector == 0 => return self.fault(),
            Err((cause, value)) => {
                self.cpu.csrs.extend([
                    (0x341, pc),
                    (0x342, cause),
                    (0x343, value),
                    (0x300, (status & 8) << 4),
                ]);
                self.cpu.pc = (vector & !3).wrapping_add(if bit(vector, 0) && self.cpu.is_interrupted {
                    44
                } else {
                    0
                });
                (self.cpu.spent, self.cpu.is_interrupted) = (0, false);
                return;
            }
            Ok((cost, _)) if self.cpu.spent < cost => return,
            Ok((_, Action::Wfi)) if enabled & pending == 0 => return,
            Ok((_, Action::Store(0x1000_0450 | 0x1000_0454, _))) if self.blitter.is_busy => {
                self.cpu.spent *= u32::from(!can_interrupt);
                return;
            }
            Ok((_, Action::Load(address, _) | Action::Store(address, _))) if !self.reaches(address) => return,
            Ok((_, action)) => self.act(action, word, &mut next),
        };
        if let Some(result) = result.filter(|_| bits(word, 7, 5) != 0) {
            self.cpu.x[bits(word, 7, 5) as usize] = result;
        }
        (self.cpu.pc, self.cpu.spent, self.cpu.counters[1]) = (next, 0, self.cpu.counters[1].wrapping_add(1));
    }

    /// Does an instruction's work, and returns what goes to rd.
    fn act(&mut self, action: Action, word: u32, next: &mut u32) -> Option<u32> {
        match action {
            Action::Set(value) => return Some(value),
            Action::Jump(to, links) => return Some(std::mem::replace(next, to)).filter(|_| links),
            Action::Load(address, size) => {
                let (value, unused) = (self.read(address, size), 32 - 8 * size);
                return Some(if bit(word, 14) { value } else { ((value << unused) as i32 >> unused) as u32 });
            }
            Action::Store(address, size) => self.write(address, size, self.cpu.x[bits(word, 20, 5) as usize]),
            Action::Csr => {
                let old = self.csr(word >> 20)?;
                let operand =
                    if bit(word, 14) { bits(word, 15, 5) } else { self.cpu.x[bits(word, 15, 5) as usize] };
                if writes_csr(word) {
                    self.set_csr(
                        word >> 20,
                        [operand, old | operand, old & !operand][bits(word, 12, 2) as usize - 1],
                    );
                }
                return Some(old);
            }
            Action::Mret => {
                *next = self.csr(0x341)?;
                self.set_csr(0x300, 0x80 | self.csr(0x300)? >> 4 & 8);
            }
            Action::Wfi | Action::Nothing => {}
        }
        None
    }
}

fn writes_csr(word: u32) -> bool {
    bits(word, 12, 2) == 1 || bits(word, 15, 5) != 0
}
