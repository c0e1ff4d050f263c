//! All that makes one picture: data, registers, HDMA tables and shapes.

use std::sync::Arc;

use slope7_machine::ppu::{DisplayRegisters, Ppu, Shape};
use slope7_regs::memory::REGISTERS;
use slope7_regs::timing::{FRAME_CYCLES, HEIGHT, LINE_CYCLES, VBLANK_START};
use slope7_regs::{HdmaHeader, blit, hdma, hdma_channel};

/// Data for the palette or for video memory. It is a whole number of words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Upload {
    pub name: &'static str,
    pub address: u32,
    pub bytes: Arc<[u8]>,
}

/// What HDMA writes before each picture line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    pub name: &'static str,
    /// What the records are, for a comment.
    pub about: &'static str,
    /// The offset of the first register that a record goes to.
    pub target: u32,
    /// One for each line, all of one length.
    pub records: Vec<Vec<u32>>,
}

impl Table {
    /// Its one entry's header, each line's record, and the header that ends it.
    pub fn rows(&self) -> impl Iterator<Item = Vec<u32>> {
        let header = HdmaHeader::EACH_LINE.with(HdmaHeader::LINES, self.records.len() as u32);
        [vec![header.bits()]].into_iter().chain(self.records.iter().cloned()).chain([vec![0]])
    }

    /// The registers of `channel` for this table, apart from `TABLE`.
    pub fn channel_registers(&self, channel: u32) -> [(u32, u32); 2] {
        let last_word = self.records.first().map_or(0, |record| record.len() as u32 - 1);
        [
            (hdma_channel::at(channel, hdma_channel::DST), REGISTERS.base + self.target),
            (hdma_channel::at(channel, hdma_channel::LENGTH), last_word),
        ]
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scene {
    /// What it shows, in a few words.
    pub title: &'static str,
    pub uploads: Vec<Upload>,
    /// Display registers by offset.
    pub registers: Vec<(u32, u32)>,
    /// One for each HDMA channel, from 0.
    pub tables: Vec<Table>,
    pub shapes: Vec<Shape>,
}

/// What the accelerator did with a scene.
pub struct Drawn {
    /// Changes with each drawing.
    pub revision: u64,
    /// The display registers as each picture line began.
    pub lines: Vec<DisplayRegisters>,
}

impl Scene {
    /// `HDMA_ENABLE`.
    pub fn channels(&self) -> u32 {
        (1 << self.tables.len()) - 1
    }

    /// Sets up a new accelerator in place of `ppu`, and runs it until a whole picture shows the scene.
    pub fn draw(&self, ppu: &mut Ppu, revision: u64) -> Drawn {
        *ppu = Ppu::new();
        self.uploads.iter().for_each(|upload| ppu.write_bytes(upload.address, &upload.bytes));
        for shape in &self.shapes {
            Shape::offsets().zip(shape.words()).for_each(|(offset, &word)| ppu.write_register(offset, word));
            ppu.write_register(blit::GO, 0);
            ppu.finish_blit();
        }
        let mut memory = Vec::new();
        for (channel, table) in (0..).zip(&self.tables) {
            ppu.write_register(hdma_channel::at(channel, hdma_channel::TABLE), 4 * memory.len() as u32);
            table
                .channel_registers(channel)
                .into_iter()
                .for_each(|(offset, value)| ppu.write_register(offset, value));
            memory.extend(table.rows().flatten());
        }
        ppu.write_register(hdma::ENABLE, self.channels());
        // HDMA starts with the pass for line 0, so the frame after the next vblank is the first whole one.
        ppu.run_frame();
        self.registers.iter().for_each(|&(offset, value)| ppu.write_register(offset, value));
        let frame_start = ppu.cycle().next_multiple_of(FRAME_CYCLES);
        let mut run_until = |cycle| {
            ppu.run_with_hdma(cycle, &memory).expect("the lab's tables and shapes cannot fault");
            ppu.display_registers().clone()
        };
        let lines = (0..HEIGHT as u64).map(|line| run_until(frame_start + line * LINE_CYCLES)).collect();
        run_until(frame_start + VBLANK_START);
        Drawn { revision, lines }
    }
}
