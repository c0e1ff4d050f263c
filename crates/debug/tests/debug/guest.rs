//! Programs for the tests, and ways to compare machines.

use std::path::Path;

use slope7_debug::{Direction, Halt, Motion, Session, Step};
use slope7_machine::{Machine, Rom, rom::write_elf};
use slope7_regs::memory::{REGISTERS, ROM, VRAM};
use slope7_regs::{
    BlitCtrl, Bpp, Irq, LayerCtrl, ONE, Sources, blit, display, hdma, hdma_channel, layer, system,
};

pub const EBREAK: u32 = 0x0010_0073;
/// Where [`Guest::data`] usually goes.
pub const TABLES: u32 = ROM.base + 0x8000;

/// Instructions being assembled. They use x6 for addresses and x7 for values.
#[derive(Clone, Default)]
pub struct Guest {
    code: Vec<u32>,
    data: Vec<(u32, Vec<u8>)>,
}

impl Guest {
    /// The address of the next instruction.
    pub fn here(&self) -> u32 {
        ROM.base + 4 * self.code.len() as u32
    }

    pub fn then(&mut self, instruction: u32) -> &mut Self {
        self.code.push(instruction);
        self
    }

    /// Takes 6 cycles.
    pub fn load(&mut self, register: u32, value: u32) -> &mut Self {
        self.then(value.wrapping_add(0x800) & !0xFFF | register << 7 | 0x37)
            .then(value << 20 | register << 15 | register << 7 | 0x13)
    }

    /// Writes a word in the last of its 17 cycles, by its fifth instruction.
    pub fn store(&mut self, address: u32, value: u32) -> &mut Self {
        self.load(6, address).load(7, value).then(0x0073_2023)
    }

    /// Stores a word that it loads.
    pub fn copy(&mut self, from: u32, to: u32) -> &mut Self {
        self.load(6, from).then(0x0003_2383).load(6, to).then(0x0073_2023)
    }

    pub fn set(&mut self, registers: &[(u32, u32)]) -> &mut Self {
        registers.iter().fold(self, |guest, &(offset, value)| guest.store(REGISTERS.base + offset, value))
    }

    /// The address of the instruction that was added last.
    pub fn last(&self) -> u32 {
        self.here() - 4
    }

    pub fn data(&mut self, address: u32, words: &[u32]) -> &mut Self {
        self.data.push((address, words.iter().flat_map(|word| word.to_le_bytes()).collect()));
        self
    }

    pub fn jump(&mut self, target: u32) -> &mut Self {
        self.load(6, target).then(0x0003_0067)
    }

    /// Sleeps until the next vblank.
    pub fn wait(&mut self) -> &mut Self {
        let vblank = Irq::VBLANK.bits();
        self.set(&[(system::IRQ_ENABLE, vblank), (system::IRQ_PENDING, vblank)])
            .load(7, 1 << 11)
            .then(0x3043_A073)
            .then(0x1050_0073)
    }

    /// Shows a 256×256 bitmap at the start of VRAM on layer 0.
    pub fn show_bitmap(&mut self) -> &mut Self {
        let ctrl = LayerCtrl::BITMAP
            .with(LayerCtrl::BPP, Bpp::Eight as u32)
            .with(LayerCtrl::WIDTH, 5)
            .with(LayerCtrl::HEIGHT, 5);
        self.set(&[(layer::at(0, layer::CTRL), ctrl.bits()), (display::MAIN, Sources::LAYER0.bits())])
    }

    /// Draws a square on that bitmap.
    pub fn square(&mut self, ctrl: BlitCtrl, (x, y): (u32, u32), side: u32) -> &mut Self {
        let place = [
            (blit::DST, VRAM.base),
            (blit::ORIGIN, y << 16 | x),
            (blit::ROWS, side),
            (blit::END, side * ONE),
        ];
        self.set(&place).set(&[(blit::CTRL, ctrl.bits()), (blit::GO, 0)])
    }

    /// Points a channel at a table, with records of `words` words.
    pub fn channel(&mut self, number: u32, table: u32, register: u32, words: u32) -> &mut Self {
        let at = |offset| hdma_channel::at(number, offset);
        self.set(&[
            (at(hdma_channel::DST), REGISTERS.base + register),
            (at(hdma_channel::LENGTH), words - 1),
        ]);
        self.set(&[(at(hdma_channel::TABLE), table), (hdma::ENABLE, (2 << number) - 1)])
    }

    /// The program, which ends by sleeping for ever.
    pub fn rom(&self) -> Rom {
        let mut whole = self.clone();
        whole.then(0x3040_1073).then(0x1050_0073);
        let code: Vec<u8> = whole.code.iter().flat_map(|word| word.to_le_bytes()).collect();
        let data = self.data.iter().map(|(address, bytes)| (*address, &bytes[..]));
        Rom::parse(&write_elf(ROM.base, &Vec::from_iter([(ROM.base, &code[..])].into_iter().chain(data))))
            .unwrap()
    }

    pub fn session(&self) -> Session {
        Session::new(&self.rom())
    }
}

pub fn fill(color: u32) -> BlitCtrl {
    BlitCtrl::FILL.with(BlitCtrl::COLOR, color)
}

/// Shows `PAD` as the backdrop and prints it, every frame.
pub fn echo() -> Guest {
    let (mut guest, pad) = (Guest::default(), REGISTERS.base + system::PAD);
    guest
        .wait()
        .copy(pad, REGISTERS.base + display::BACKDROP)
        .copy(pad, REGISTERS.base + system::CONSOLE)
        .jump(ROM.base);
    guest
}

/// One of the machine's conformance cases, which use every unit at random.
pub fn random_rom(name: &str) -> Rom {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../machine/tests/conformance/random");
    Rom::parse(&std::fs::read(folder.join(name).with_extension("elf")).unwrap()).unwrap()
}

pub const RANDOM_ROMS: [&str; 7] = ["chaos-1", "chaos-2", "blit-1", "bus-1", "race-1", "cpu-1", "midline-1"];

pub fn steps() -> Session {
    Session::new(&Rom::parse(include_bytes!("../data/steps.elf")).unwrap())
}

/// The number of the line of steps.c that has this comment.
pub fn line_of(comment: &str) -> u32 {
    1 + include_str!("../data/steps.c").lines().position(|line| line.contains(comment)).unwrap() as u32
}

pub fn run(session: &mut Session, direction: Direction) -> Option<Halt> {
    session.travel(Motion::Run, direction, 6)
}

#[track_caller]
pub fn step(session: &mut Session, step: Step, direction: Direction) {
    assert_eq!(session.travel(Motion::Step(step), direction, 100), Some(Halt::Stepped));
}

/// Checks a session against a machine that has run straight to the same cycle, unobserved.
#[track_caller]
pub fn assert_is_plain_run(session: &Session) {
    let mut plain = Machine::new(session.machine().rom());
    plain.run_until(session.cycle());
    assert_same(session.machine(), &plain);
    assert!(session.console() == plain.take_console(), "console in cycle {}", plain.cycle());
}

#[track_caller]
pub fn assert_same(a: &Machine, b: &Machine) {
    let cycle = a.cycle();
    assert!(a.chips() == b.chips(), "chips in cycle {cycle}");
    assert!(a.ram() == b.ram() && a.ppu().video() == b.ppu().video(), "memory in cycle {cycle}");
    assert!(a.picture() == b.picture(), "picture in cycle {cycle}");
    assert!(a.ppu().partial_picture() == b.ppu().partial_picture(), "partial picture in cycle {cycle}");
}
