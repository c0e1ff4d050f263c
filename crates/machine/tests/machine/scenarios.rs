//! Seeded endless programs that aim every unit at the same few places, so that they collide.

use fastrand::Rng;
use slope7_regs::memory::{PALETTE, RAM, REGISTERS, ROM, SPRITES, TILES, VIDEO, VRAM};
use slope7_regs::{ONE, blit, display, hdma, hdma_channel, layer, system};

use crate::assembler::*;

const HANDLER: u32 = RAM.base + 0x1000;
const TABLES: u32 = ROM.base + 0x10_0000;
const RECORDS: u32 = ROM.base + 0x20_0000;
const LISTS: u32 = TILES.base + 0x2_0000;

struct Maker {
    random: Rng,
    program: Program,
    /// Where layers, sprites, blits and transfers meet.
    places: [u32; 4],
    /// One choice in this many breaks a rule.
    recklessness: u32,
}

/// Random use of the display, the blitter, DMA, HDMA and interrupts. One in four may fault.
pub fn collisions(seed: u64) -> Vec<u8> {
    let mut random = Rng::with_seed(seed);
    let places = [VRAM.base, VRAM.end() - 8 * random.u32(..64), TILES.base, TILES.end() - random.u32(1..300)];
    let mut maker = Maker {
        random,
        program: Program::default(),
        places,
        recklessness: if seed % 4 == 3 { 60 } else { u32::MAX },
    };
    maker.set_up();
    let (start, favourite) = (maker.program.here(), maker.random.u32(..16));
    for _ in 0..maker.random.u32(20..400) {
        let action = if maker.random.bool() { favourite } else { maker.random.u32(..16) };
        maker.act(action);
    }
    maker.program.jump(start).elf()
}

/// Random words as code in RAM, with a handler that skips what traps.
pub fn random_code(seed: u64) -> Vec<u8> {
    let (mut random, mut program) = (Rng::with_seed(seed), Program::default());
    let opcodes = [0x03, 0x03, 0x0F, 0x13, 0x13, 0x17, 0x23, 0x23, 0x33, 0x33, 0x37, 0x63, 0x67, 0x6F, 0x73];
    let csrs = slope7_machine::cpu::CSR_NAMES
        .iter()
        .map(|&(number, _)| u32::from(number))
        .filter(|&csr| csr != MTVEC && csr != MEPC);
    let csrs: Vec<_> = csrs.collect();
    let code: Vec<u32> = std::iter::repeat_with(|| {
        let (word, opcode) = (random.u32(..) & !0x7F, opcodes[random.usize(..opcodes.len())]);
        match opcode {
            _ if random.u32(..30) == 0 => random.u32(..),
            0x03 | 0x23 => word & !(0x1C << 15) | opcode,
            0x33 => word & [0x01FF_FFFF, 0x03FF_FFFF, 0x41FF_FFFF][random.usize(..3)] | opcode,
            0x63 => word & 0x01FF_FF00 | 1 << 10 | opcode,
            0x67 => word | 1 << 12 | opcode,
            0x6F => word & 0x01E0_0F80 | 1 << 22 | opcode,
            0x73 => word & 0xF_FFFF | csrs[random.usize(..csrs.len())] << 20 | opcode,
            _ => word | opcode,
        }
    })
    .take(300)
    .collect();
    program.set_csr(MTVEC, HANDLER).place(
        HANDLER,
        &[csr_read(31, MEPC), i_type(0x13, 0, 31, 31, 4), i_type(0x73, 1, 0, 31, MEPC), MRET],
    );
    let start = program.here();
    program
        .li(1, RAM.base + 0x4400)
        .li(2, REGISTERS.base + 0x800 * random.u32(..5))
        .li(3, VRAM.base)
        .jump(RAM.base + 0x4000);
    let back = Program::default().emit(&[NOP; 8]).jump(start).code.clone();
    program.place(RAM.base + 0x4000, &[code, back].concat()).elf()
}

impl Maker {
    fn one_in(&mut self, n: u32) -> bool {
        self.random.u32(..n) == 0
    }

    fn around(&mut self, n: u32) -> u32 {
        self.random.i32(-(n as i32)..=n as i32) as u32
    }

    fn pick<const N: usize>(&mut self, choices: [u32; N]) -> u32 {
        choices[self.random.usize(..N)]
    }

    fn point(&mut self, x: u32, y: u32, spread: u32) -> u32 {
        x.wrapping_add(self.around(spread)) & 0xFFFF | y.wrapping_add(self.around(spread)) << 16
    }

    fn or_bad(&mut self, address: u32) -> u32 {
        if self.one_in(self.recklessness) {
            self.pick([0, address + 1, ROM.base, REGISTERS.base, VIDEO.end() - 4])
        } else {
            address
        }
    }

    /// An address in video memory, at most `spread` past one of the places.
    fn place(&mut self, spread: u32) -> u32 {
        VIDEO.base | ((self.pick(self.places) + self.random.u32(..=spread)) % VIDEO.size)
    }

    fn noise(&mut self, words: u32, mask: u32) -> Vec<u32> {
        (0..words).map(|_| if self.one_in(3) { 0 } else { self.random.u32(..) & mask }).collect()
    }

    fn sprite_word(&mut self, is_position: bool) -> u32 {
        if is_position {
            self.point(110, 90, 160)
        } else {
            self.random.u32(..) & self.pick([!0, !0x1FF0, !0x1_5FF0])
        }
    }

    fn display_value(&mut self, offset: u32) -> u32 {
        let any = self.random.u32(..);
        match (offset, offset % 64) {
            (display::BRIGHTNESS, _) => self.pick([15, 15, any]),
            (display::MAIN | display::SUB, _) => self.pick([any, any, any & 17, 1]),
            (display::MAIN_HIDE | display::SUB_HIDE, _) => self.pick([0, any]),
            (display::BLEND, _) => self.pick([0, any, any & !0xFF_0000]),
            (..0x200, _) => any,
            _ if self.one_in(16) => any,
            (_, layer::CTRL) => {
                any & 0x3FF
                    | self.random.u32(..7) << 12
                    | self.random.u32(..7) << 16
                    | self.pick([0, 0, 0, any << 20])
            }
            (_, layer::MAP | layer::TILES) => self.pick(self.places) + self.pick([0, 0, 0, any % 64]),
            (_, layer::A..=layer::D) => self.around(2 * ONE),
            (_, layer::SCROLL_X..) => self.around(100 * ONE),
            _ => any,
        }
    }

    fn blit_value(&mut self, offset: u32) -> u32 {
        let (any, slope) = (self.random.u32(..), self.around(2 * ONE));
        match offset {
            blit::DST | blit::SRC => {
                let address = self.place(40);
                self.or_bad(address)
            }
            blit::ROWS => self.random.u32(..40),
            blit::START => self.around(20 * ONE),
            blit::END => self.random.u32(..150 * ONE),
            blit::SLOPE | blit::END_INC => self.pick([0, slope]),
            _ if self.one_in(20) => any,
            blit::DST_STRIDE | blit::SRC_STRIDE => self.pick([256, 256, 64, 8, 1, 0, !0, slope % 700]),
            blit::CLIP_MIN => self.point(0, 0, 20),
            blit::CLIP_MAX => self.point(240, 200, 40),
            blit::ORIGIN => self.pick([0, any & 0x001F_001F, any & 0x007F_00FF]),
            blit::OFFSET => self.point(0, 0, 3),
            blit::SRC_MASK => self.pick([!0, !0, 0x000F_000F, 0x003F_003F, any]),
            blit::U | blit::V => self.pick([0, any % (20 * ONE)]),
            blit::U_COL | blit::V_ROW => self.pick([ONE, ONE, ONE, slope]),
            blit::V_COL | blit::U_ROW => self.pick([0, 0, 0, slope]),
            _ => any,
        }
    }

    fn set_display(&mut self, offset: u32) {
        let value = self.display_value(offset);
        self.program.set(offset, value);
    }

    fn set_up(&mut self) {
        // Few tile numbers make it likely that a write lands on a tile that is being shown.
        let mask = self.pick([!0, 0xFC03_FC03]);
        let (mut maps, mut tiles) = (self.noise(VRAM.size / 4, mask), self.noise(TILES.size / 4, !0));
        // Nearly empty maps, as for text, have lines that are skipped.
        if maps[1] == 0 {
            maps.chunks_mut(97).for_each(|words| words[1..].fill(0));
        }
        for list in 0..8 {
            let mut words = Vec::new();
            for _ in 0..self.random.u32(..6) {
                let header =
                    self.random.u32(..) & self.random.u32(..) | self.pick([1 << 31, 1 << 31, 1 << 25]);
                words.push(header);
                words.extend(
                    (0..20).filter(|j| header >> j & 1 != 0).map(|j| self.blit_value(blit::CTRL + 4 * j)),
                );
            }
            words.push(0);
            tiles[((LISTS - TILES.base) / 4 + 256 * list) as usize..][..words.len()].copy_from_slice(&words);
        }
        let (colors, sprites) =
            (self.noise(512, !0), (0..256).map(|word| self.sprite_word(word % 2 == 0)).collect::<Vec<_>>());
        self.program
            .place(VRAM.base, &maps)
            .place(TILES.base, &tiles)
            .place(PALETTE.base, &colors)
            .place(SPRITES.base, &sprites);

        let io = |offset| REGISTERS.base + offset;
        let mut handler = Program::default();
        handler.emit(&[csr_read(29, TIME)]).li(28, io(system::CONSOLE)).emit(&[store(4, 28, 29)]);
        handler
            .load(29, io(system::IRQ_PENDING))
            .li(28, io(system::IRQ_PENDING))
            .emit(&[store(4, 28, 29), MRET]);
        let status = self.pick([0, 8]);
        self.program
            .place(HANDLER, &handler.code)
            .set_csr(MTVEC, HANDLER)
            .set_csr(MIE, 1 << 11)
            .set_csr(MSTATUS, status);
        (0x100..0x130).chain(0x200..0x300).step_by(4).for_each(|offset| self.set_display(offset));
        (0..8).for_each(|channel| self.set_up_channel(channel));
        self.program.set(blit::DST, VRAM.base).set(blit::SRC, TILES.base);
    }

    fn set_up_channel(&mut self, channel: u32) {
        let (table, length, any) =
            (TABLES + 0x1_0000 * channel, self.random.u32(..4) * self.random.u32(..6), self.random.u32(..));
        let target = self.pick([
            REGISTERS.base + 0x100,
            REGISTERS.base + 0x200 + any % 48 * 4,
            PALETTE.base + any % 400 * 4,
            SPRITES.base,
        ]);
        let (mut words, mut far) = (Vec::new(), Vec::new());
        for _ in 0..self.random.u32(..60) {
            let (lines, flags) = (self.random.u32(1..8), self.random.u32(..4));
            words.push(lines | flags << 16);
            words.extend((flags & 2 != 0).then_some(table + 0x8000 + 4 * far.len() as u32));
            for word in (0..if flags & 1 != 0 { lines } else { 1 }).flat_map(|_| 0..=length) {
                let value = if target < PALETTE.base {
                    self.display_value(target % 0x1000 + 4 * word)
                } else {
                    self.sprite_word(word % 2 == 0)
                };
                if flags & 2 != 0 { &mut far } else { &mut words }.push(value);
            }
        }
        let registers = [
            (hdma_channel::TABLE, self.or_bad(table)),
            (hdma_channel::DST, self.or_bad(target)),
            (hdma_channel::LENGTH, length),
        ];
        for (register, value) in registers {
            self.program.set(hdma_channel::at(channel, register), value);
        }
        self.program.place(table, &words).place(table + 0x8000, &far);
    }

    /// Writes a run of display registers, two cycles apart.
    fn transfer_to_registers(&mut self) {
        let (first, source) =
            (0x100 + 4 * self.random.u32(..128), RECORDS + 8 * (self.program.here() - ROM.base));
        let offsets = (first..0x300).step_by(4).take(self.random.usize(1..128));
        let words: Vec<_> = offsets.map(|offset| self.display_value(offset)).collect();
        self.program.place(source, &words).dma(source, REGISTERS.base + first, words.len() as u32, 2);
    }

    fn act(&mut self, action: u32) {
        let (any, bytes) = (self.random.u32(..), self.pick([1, 2, 4]));
        let (video, other_video) = (self.place(600) & !3, self.place(600) & !3);
        match action {
            0 => self.set_display(display::MAIN + 4 * (any % 12)),
            1 | 2 => self.set_display(layer::at(0, 4 * (any % 64))),
            3 => _ = self.program.poke(PALETTE.base + any % 2048 / bytes * bytes, bytes, any.swap_bytes()),
            4 => {
                let word = self.sprite_word(any.is_multiple_of(2));
                self.program.poke(SPRITES.base + 4 * (any % 256), 4, word);
            }
            5 => _ = self.program.poke(video + any % 4 / bytes * bytes, bytes, any),
            6..=8 => {
                for offset in (blit::CTRL..=blit::V_ROW).step_by(4).chain([blit::OFFSET]) {
                    if action == 6 || self.one_in(5) {
                        let value = self.blit_value(offset);
                        self.program.set(offset, value);
                    }
                }
                self.program.set(blit::GO, any);
            }
            9 => {
                let list = self.or_bad(LISTS + 1024 * (any % 8));
                self.program.set(blit::LIST, list);
            }
            10 if self.one_in(2) => self.transfer_to_registers(),
            10 | 11 => {
                let [from, to] = [
                    self.pick([other_video, TABLES, RAM.base + (any & 12), PALETTE.base]),
                    self.pick([video, video, video, RAM.base + 8, PALETTE.base, SPRITES.base]),
                ];
                let room = [from, to]
                    .map(|address| VIDEO.end().wrapping_sub(address) / 4)
                    .into_iter()
                    .fold(any % if to == SPRITES.base { SPRITES.size / 4 + 1 } else { 300 }, u32::min);
                let (from, to) = (self.or_bad(from), self.or_bad(to));
                self.program.dma(from, to, room, any >> 20);
            }
            12 => {
                let registers = [blit::BUSY, system::IRQ_PENDING, system::BEAM, (any % 0x700) & !3]
                    .map(|offset| REGISTERS.base + offset);
                let address = if any >> 30 == 0 { video } else { self.pick(registers) };
                self.program
                    .load(T1, address)
                    .li(T0, REGISTERS.base + system::CONSOLE)
                    .emit(&[store(4, T0, T1)]);
            }
            13 => {
                let (register, raster) = (
                    self.pick([system::IRQ_ENABLE, system::IRQ_PENDING, system::RASTER, hdma::ENABLE]),
                    self.point(170, 130, 175),
                );
                self.program.set(register, if register == system::RASTER { raster } else { any });
            }
            14 if self.one_in(4) => _ = self.program.sleep(any & 13 | 2),
            _ => _ = self.program.emit(&vec![NOP; any as usize % 8]),
        }
    }
}
