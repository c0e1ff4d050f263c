//! The manual restated one cycle at a time, sharing no code with the emulator. Slow and plain.

mod blitter;
mod cpu;
mod display;
mod transfers;

const IO: u32 = 0x1000_0000;
const PALETTE: u32 = 0x1000_1000;
const SPRITES: u32 = 0x1000_2000;
const ROM: u32 = 0x2000_0000;
const VIDEO: u32 = 0x4000_0000;
const RAM: u32 = 0x8000_0000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Exit(u8),
    Fault,
}

#[derive(Default)]
pub struct Model {
    pub cycle: u64,
    pub end: Option<End>,
    pub console: Vec<u8>,
    pub picture: Vec<u8>,
    pub video: Vec<u8>,
    pub ram: Vec<u8>,
    pub cpu: cpu::Cpu,
    rom: Vec<u8>,
    /// The palette, a gap, and the sprite table.
    tables: Vec<u8>,
    registers: Vec<u32>,
    drawing: Vec<u8>,
    sprite_line: Vec<Option<display::SpritePixel>>,
    blitter: blitter::Blitter,
    transfers: transfers::Transfers,
    /// Whether the current cycle is a slot that nobody has used.
    has_slot: bool,
}

fn bits(word: u32, low: u32, count: u32) -> u32 {
    word >> low & ((1 << count) - 1)
}

fn bit(word: u32, number: u32) -> bool {
    bits(word, number, 1) == 1
}

fn inside(address: u32, base: u32, size: u32) -> bool {
    address.wrapping_sub(base) < size
}

fn is_video(address: u32) -> bool {
    inside(address, VIDEO, 0x8_0000)
}

fn is_table(address: u32) -> bool {
    inside(address, PALETTE, 2048) || inside(address, SPRITES, 1024)
}

fn is_rom_or_ram(address: u32) -> bool {
    inside(address, ROM, 16 << 20) || inside(address, RAM, 1 << 20)
}

/// The bits that a readable and writable register keeps.
fn kept_bits(offset: u32) -> u32 {
    match offset {
        0x014 | 0x114 => 0xF,
        0x01C => 0x01FF_01FF,
        0x100 | 0x104 => 0x1F,
        0x108 | 0x10C => 0x7FFF,
        0x110 => 0x1FFF_0F3F,
        0x118 | 0x11C | 0x128 | 0x418 => 0xFFFF,
        0x120 | 0x124 => 0xF_FFFF,
        0x12C => 0x3FF,
        0x200..0x300 => [0xFF_F3FF, !0, !0, 0x3FF, 0xFF, 0, !0, !0, !0, !0, !0, !0, !0, !0, 0, 0]
            [offset as usize / 4 % 16],
        0x400 => 0xFF3F,
        0x404..0x450 | 0x45C | 0x500..=0x508 => !0,
        0x520 => 0xFF,
        0x600..0x680 => [!0, !0, 0xF, 0][offset as usize / 4 % 4],
        _ => 0,
    }
}

impl Model {
    pub fn new(elf: &[u8]) -> Self {
        let mut model = Self { picture: [0, 0, 0, 255].repeat(256 * 224), ..Self::default() };
        (model.video, model.ram, model.rom) = (vec![0; 0x8_0000], vec![0; 1 << 20], vec![0; 16 << 20]);
        (model.tables, model.registers) = (vec![0; 0x1400], vec![0; 1024]);
        let identity = (0..4)
            .flat_map(|n| [0x220 + 0x40 * n, 0x22C + 0x40 * n])
            .chain([0x440, 0x44C])
            .map(|at| (at, 1 << 16));
        let others = [
            (0x01C, 0x01FF_01FF),
            (0x114, 15),
            (0x128, 0xFFFF),
            (0x408, 256),
            (0x410, 224 << 16 | 256),
            (0x430, 256),
            (0x434, !0),
        ];
        identity.chain(others).for_each(|(offset, value)| *model.register(offset) = value);

        let word = |at: usize| u32::from_le_bytes(elf[at..at + 4].try_into().unwrap());
        for header in
            (0..bits(word(44), 0, 16)).map(|n| (word(28) + 32 * n) as usize).filter(|&at| word(at) == 1)
        {
            for i in 0..word(header + 16) {
                *model.byte(word(header + 12) + i) = elf[(word(header + 4) + i) as usize];
            }
        }
        model.cpu.pc = word(24);
        model
    }

    pub fn run_until(&mut self, cycle: u64) {
        while self.cycle < cycle && self.end.is_none() {
            self.tick();
        }
    }

    fn line(&self) -> u32 {
        (self.cycle / 1364 % 262) as u32
    }

    fn tick(&mut self) {
        let (line, in_line) = (self.line(), (self.cycle % 1364) as u32);
        let is_raster = in_line % 4 == 0 && self.get(0x01C) == line << 16 | (in_line / 4);
        *self.register(0x018) |= u32::from((line, in_line) == (224, 0))
            | u32::from(line < 224 && in_line == 1024) << 1
            | u32::from(is_raster) << 2;
        *self.register(0x010) += u32::from((line, in_line) == (224, 0));
        *self.register(0x00C) = line << 16 | (in_line / 4);
        if line < 224 && in_line == 0 {
            self.read_sprites(line as i32);
        }
        if line < 224 && in_line < 1024 && in_line % 4 == 0 {
            let dot = self.dot(in_line / 4, line);
            self.drawing.extend(dot);
        }

        let shown = self.get(0x100) | self.get(0x104);
        let matrices = (0..2).filter(|&n| bit(shown, n) && bit(self.get(0x200 + 0x40 * n), 1)).count() as u32;
        self.has_slot = line >= 224 || shown == 0 || in_line % 4 > matrices;
        let was_busy = self.blitter.is_busy;
        *self.register(0x458) = was_busy.into();
        if !self.hdma_cycle() && !self.dma_cycle() {
            self.cpu_cycle();
        }
        if was_busy && self.has_slot {
            self.blitter_slot();
        }
        self.cycle += 1;
        if self.cycle % (1364 * 262) == 1364 * 224 {
            self.picture = std::mem::take(&mut self.drawing);
        }
    }

    fn get(&self, offset: u32) -> u32 {
        self.registers[offset as usize / 4]
    }

    fn register(&mut self, offset: u32) -> &mut u32 {
        &mut self.registers[offset as usize / 4]
    }

    fn byte(&mut self, address: u32) -> &mut u8 {
        match address {
            RAM.. => &mut self.ram[(address - RAM) as usize],
            VIDEO.. => &mut self.video[(address - VIDEO) as usize],
            ROM.. => &mut self.rom[(address - ROM) as usize],
            _ => &mut self.tables[(address - PALETTE) as usize],
        }
    }

    /// Whether an access to `address` can go ahead in this cycle. It takes the slot if it needs one.
    fn reaches(&mut self, address: u32) -> bool {
        !is_video(address) || std::mem::take(&mut self.has_slot)
    }

    fn read(&mut self, address: u32, size: u32) -> u32 {
        if inside(address, IO, 4096) {
            return self.get(address - IO);
        }
        (0..size).map(|i| u32::from(*self.byte(address + i)) << (8 * i)).sum()
    }

    fn write(&mut self, address: u32, size: u32, value: u32) {
        match address.wrapping_sub(IO) {
            0x000 => self.console.push(value as u8),
            0x004 => self.end = Some(End::Exit(value as u8)),
            0x018 => *self.register(0x018) &= !value,
            0x450 => self.start_blit(None),
            0x454 => self.start_blit(Some(value & !3)),
            0x50C => self.transfers.dma_mode = Some(value),
            offset @ 0..4096 if kept_bits(offset) == 0 => {}
            offset @ 0..4096 => *self.register(offset) = value & kept_bits(offset),
            _ => (0..size).for_each(|i| *self.byte(address + i) = (value >> (8 * i)) as u8),
        }
    }

    fn fault(&mut self) {
        self.end.get_or_insert(End::Fault);
    }
}
