//! DMA and HDMA.

use std::collections::VecDeque;

use super::{IO, Model, RAM, bit, bits, inside, is_rom_or_ram, is_table, is_video};

#[derive(Clone, Copy, Default)]
struct Channel {
    is_active: bool,
    table: u32,
    dst: u32,
    words: u32,
    header: u32,
    lines: u32,
    records: u32,
}

enum Step {
    Idle,
    Header,
    Address,
    Read,
    Write(u32),
}

#[derive(Default)]
pub struct Transfers {
    pub dma_mode: Option<u32>,
    dma_unit: Option<u32>,
    channels: [Channel; 8],
    steps: VecDeque<(usize, Step)>,
    hdma_word: u32,
}

fn is_display_register(address: u32) -> bool {
    inside(address, IO + 0x100, 0x200)
}

impl Model {
    /// Returns whether DMA had the bus.
    pub(super) fn dma_cycle(&mut self) -> bool {
        self.transfers.dma_mode = self.transfers.dma_mode.filter(|_| self.get(0x508) != 0);
        let Some(mode) = self.transfers.dma_mode else { return false };
        let (size, unit) = ([1, 2, 4, 4][mode as usize & 3], self.transfers.dma_unit);
        let address = self.get(if unit.is_none() { 0x500 } else { 0x504 });
        let is_writable = inside(address, RAM, 1 << 20) || size == 4 && is_display_register(address);
        let is_allowed = is_video(address)
            || is_table(address)
            || if unit.is_none() { is_rom_or_ram(address) } else { is_writable };
        if !address.is_multiple_of(size) || !is_allowed {
            self.fault();
        } else if self.reaches(address) {
            if let Some(unit) = self.transfers.dma_unit.take() {
                self.write(address, size, unit);
                *self.register(0x504) += size;
                *self.register(0x508) -= 1;
            } else {
                self.transfers.dma_unit = Some(self.read(address, size));
                *self.register(0x500) += if bit(mode, 2) { 0 } else { size };
            }
        }
        true
    }

    fn table_word(&mut self, cursor: &mut u32) -> u32 {
        let address = std::mem::replace(cursor, cursor.wrapping_add(4));
        if address.is_multiple_of(4) && is_rom_or_ram(address) {
            return self.read(address, 4);
        }
        self.fault();
        0
    }

    /// Returns whether HDMA had the bus.
    pub(super) fn hdma_cycle(&mut self) -> bool {
        if self.cycle % 1364 == 1024 && (self.line() < 223 || self.line() == 261) {
            for n in 0..8 {
                if self.line() == 261 {
                    let [table, dst, length] =
                        [0, 4, 8].map(|offset| self.get(0x600 + 16 * n as u32 + offset));
                    self.transfers.channels[n] =
                        Channel { is_active: true, table, dst, words: length + 1, ..Channel::default() };
                }
                self.transfers.channels[n].is_active &= bit(self.get(0x520), n as u32);
                self.transfers.steps.extend(self.transfers.channels[n].is_active.then_some((n, Step::Idle)));
            }
        }
        let Some((n, step)) = self.transfers.steps.pop_front() else { return false };
        let mut channel = self.transfers.channels[n];
        let record = (0..channel.words).flat_map(|word| [Step::Read, Step::Write(word)]);
        let mut next = Vec::new();
        match step {
            Step::Idle if channel.lines == 0 => next.push(Step::Header),
            Step::Idle => {
                channel.lines -= 1;
                next.extend(record.filter(|_| bit(channel.header, 16)));
            }
            Step::Header => {
                channel.header = self.table_word(&mut channel.table);
                channel.is_active = bits(channel.header, 0, 16) != 0;
                if channel.is_active {
                    channel.lines = bits(channel.header, 0, 16) - 1;
                    next.extend(bit(channel.header, 17).then_some(Step::Address).into_iter().chain(record));
                }
            }
            Step::Address => channel.records = self.table_word(&mut channel.table),
            Step::Read => {
                let cursor = if bit(channel.header, 17) { &mut channel.records } else { &mut channel.table };
                self.transfers.hdma_word = self.table_word(cursor);
            }
            Step::Write(word) => match channel.dst.wrapping_add(4 * word) {
                to if to.is_multiple_of(4) && (is_display_register(to) || is_table(to)) => {
                    self.write(to, 4, self.transfers.hdma_word)
                }
                _ => self.fault(),
            },
        }
        next.into_iter().rev().for_each(|step| self.transfers.steps.push_front((n, step)));
        self.transfers.channels[n] = channel;
        true
    }
}
