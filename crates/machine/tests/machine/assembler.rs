//! Just enough of an assembler to make ROMs in tests.

use slope7_machine::rom::write_elf;
use slope7_machine::{Machine, Rom};
use slope7_regs::memory::{REGISTERS, ROM};
use slope7_regs::timing::FRAME_CYCLES;
use slope7_regs::{dma, system};

pub const T0: u32 = 5;
pub const T1: u32 = 6;
pub const A0: u32 = 10;
pub const NOP: u32 = 0x13;
pub const WFI: u32 = 0x1050_0073;
pub const MRET: u32 = 0x3020_0073;
pub const MSTATUS: u32 = 0x300;
pub const MIE: u32 = 0x304;
pub const MTVEC: u32 = 0x305;
pub const MEPC: u32 = 0x341;
pub const TIME: u32 = 0xC01;

pub const fn i_type(opcode: u32, funct3: u32, rd: u32, rs1: u32, imm: u32) -> u32 {
    imm << 20 | rs1 << 15 | funct3 << 12 | rd << 7 | opcode
}

pub const fn csr_read(rd: u32, csr: u32) -> u32 {
    i_type(0x73, 2, rd, 0, csr)
}

/// `sb`, `sh` or `sw` of `rs2` at the address in `rs1`.
pub const fn store(bytes: u32, rs1: u32, rs2: u32) -> u32 {
    i_type(0x23, bytes.ilog2(), 0, rs1, rs2)
}

/// Code from the start of ROM on, and data elsewhere.
#[derive(Clone, Default)]
pub struct Program {
    pub code: Vec<u32>,
    data: Vec<(u32, Vec<u8>)>,
}

impl Program {
    pub fn here(&self) -> u32 {
        ROM.base + 4 * self.code.len() as u32
    }

    pub fn emit(&mut self, words: &[u32]) -> &mut Self {
        self.code.extend(words);
        self
    }

    /// Always two instructions, so 6 cycles.
    pub fn li(&mut self, rd: u32, value: u32) -> &mut Self {
        self.emit(&[value.wrapping_add(0x800) & !0xFFF | rd << 7 | 0x37, i_type(0x13, 0, rd, rd, value)])
    }

    /// 17 cycles unless it waits.
    pub fn poke(&mut self, address: u32, bytes: u32, value: u32) -> &mut Self {
        self.li(T0, address).li(T1, value).emit(&[store(bytes, T0, T1)])
    }

    pub fn set(&mut self, register: u32, value: u32) -> &mut Self {
        self.poke(REGISTERS.base + register, 4, value)
    }

    /// 11 cycles unless it waits.
    pub fn load(&mut self, rd: u32, address: u32) -> &mut Self {
        self.li(rd, address).emit(&[i_type(0x03, 2, rd, rd, 0)])
    }

    pub fn set_csr(&mut self, csr: u32, value: u32) -> &mut Self {
        self.li(T1, value).emit(&[i_type(0x73, 1, 0, T1, csr)])
    }

    pub fn dma(&mut self, from: u32, to: u32, count: u32, mode: u32) -> &mut Self {
        self.set(dma::SRC, from).set(dma::DST, to).set(dma::COUNT, count).set(dma::GO, mode)
    }

    /// Sleeps until one of `causes` occurs anew.
    pub fn sleep(&mut self, causes: u32) -> &mut Self {
        self.set(system::IRQ_ENABLE, causes)
            .set(system::IRQ_PENDING, causes)
            .set_csr(MIE, 1 << 11)
            .emit(&[WFI])
    }

    pub fn jump(&mut self, to: u32) -> &mut Self {
        self.li(T0, to).emit(&[i_type(0x67, 0, 0, T0, 0)])
    }

    pub fn halt(&mut self) -> &mut Self {
        self.emit(&[0x6F])
    }

    pub fn place(&mut self, address: u32, words: &[u32]) -> &mut Self {
        self.data.push((address, bytemuck::cast_slice(words).to_vec()));
        self
    }

    pub fn elf(&self) -> Vec<u8> {
        let data = self.data.iter().map(|(address, bytes)| (*address, &bytes[..]));
        write_elf(ROM.base, &data.chain([(ROM.base, bytemuck::cast_slice(&self.code))]).collect::<Vec<_>>())
    }

    pub fn machine(&self) -> Machine {
        Machine::new(&Rom::parse(&self.elf()).unwrap())
    }

    /// Runs until the program stops, or for three frames.
    pub fn run(&self) -> Machine {
        let mut machine = self.machine();
        machine.run_until(3 * FRAME_CYCLES);
        machine
    }

    /// Exits, and returns a0.
    pub fn result(&mut self) -> u32 {
        let machine = self.set(system::EXIT, 0).run();
        assert_eq!(machine.stop(), Some(slope7_machine::Stop::Exit(0)));
        machine.cpu().registers()[A0 as usize]
    }
}
