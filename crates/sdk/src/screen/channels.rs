//! The HDMA channels, each with a table on show and one being built.

use crate::hdma::{self, Builder};
use crate::regs::{hdma_channel, memory::REGISTERS};
use crate::{HEIGHT, hw};

/// Eight words and a header on every line, and the end marker.
const TABLE_WORDS: usize = HEIGHT as usize * 9 + 1;

pub(super) struct Channels([Channel; hdma_channel::BLOCK.count as usize]);

struct Channel {
    /// A bus address; 0 if the channel is free.
    target: u32,
    record_words: usize,
    changed: bool,
    /// Which table is not on show.
    hidden: bool,
    tables: [[u32; TABLE_WORDS]; 2],
}

impl Channels {
    #[track_caller]
    pub(super) fn rebuild(&mut self, target: u32, record_words: usize) -> Builder<'_> {
        let target = bus_address(target);
        let number =
            self.serving(target).or_else(|| self.serving(0)).expect("all eight HDMA channels are in use");
        let channel = &mut self.0[number];
        (channel.target, channel.record_words, channel.changed) = (target, record_words, true);
        Builder::new(&mut channel.tables[usize::from(channel.hidden)], record_words)
    }

    pub(super) fn stop(&mut self, target: u32) {
        if let Some(number) = self.serving(bus_address(target)) {
            (self.0[number].target, self.0[number].changed) = (0, true);
        }
    }

    fn serving(&self, target: u32) -> Option<usize> {
        self.0.iter().position(|channel| channel.target == target)
    }

    pub(super) fn present(&mut self) {
        for (number, channel) in (0..).zip(&mut self.0).filter(|(_, channel)| channel.changed) {
            if channel.target == 0 {
                hdma::stop(number);
            } else {
                let table = &channel.tables[usize::from(channel.hidden)];
                hdma::start(number, channel.target, channel.record_words as u32, table);
            }
            (channel.hidden, channel.changed) = (!channel.hidden, false);
        }
    }
}

fn bus_address(target: u32) -> u32 {
    if target < REGISTERS.size { hw::address(target) } else { target }
}
