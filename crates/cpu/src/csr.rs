//! The control and status registers.

use crate::execute::{Clock, Flow};
use crate::{Bus, Cause, Cpu, Instruction, Kind, cost};

macro_rules! csrs {
    ($($constant:ident $name:literal $number:literal,)*) => {
        $(pub(crate) const $constant: u16 = $number;)*
        /// The number and name of every CSR.
        pub const CSR_NAMES: &[(u16, &str)] = &[$(($number, $name)),*];
    };
}

csrs! {
    MSTATUS "mstatus" 0x300, MISA "misa" 0x301, MIE "mie" 0x304, MTVEC "mtvec" 0x305, MSTATUSH "mstatush" 0x310,
    MSCRATCH "mscratch" 0x340, MEPC "mepc" 0x341, MCAUSE "mcause" 0x342, MTVAL "mtval" 0x343, MIP "mip" 0x344,
    MCYCLE "mcycle" 0xB00, MINSTRET "minstret" 0xB02, MCYCLEH "mcycleh" 0xB80, MINSTRETH "minstreth" 0xB82,
    CYCLE "cycle" 0xC00, TIME "time" 0xC01, INSTRET "instret" 0xC02,
    CYCLEH "cycleh" 0xC80, TIMEH "timeh" 0xC81, INSTRETH "instreth" 0xC82,
    MVENDORID "mvendorid" 0xF11, MARCHID "marchid" 0xF12, MIMPID "mimpid" 0xF13, MHARTID "mhartid" 0xF14,
}

const STATUS_MIE: u32 = 3;
const STATUS_MPIE: u32 = 7;
const STATUS_MACHINE_MODE: u32 = 3 << 11;
const EXTERNAL: u32 = 11;
const RV32IM: u32 = 0x4000_1100;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Csrs {
    pub mstatus_mie: bool,
    pub mstatus_mpie: bool,
    pub mie_meie: bool,
    pub mtvec: u32,
    pub mscratch: u32,
    pub mepc: u32,
    pub mcause: u32,
    pub mtval: u32,
    /// `mcycle` minus `time`.
    pub cycle_offset: u64,
    pub instret: u64,
}

/// The counters' upper halves have this bit in their number.
fn half_shift(number: u16) -> u32 {
    if number & 0x80 == 0 { 0 } else { 32 }
}

impl Csrs {
    fn read(&self, number: u16, time: u64, irq: bool) -> Option<u32> {
        let half = |counter: u64| (counter >> half_shift(number)) as u32;
        Some(match number {
            MSTATUS => {
                STATUS_MACHINE_MODE
                    | u32::from(self.mstatus_mie) << STATUS_MIE
                    | u32::from(self.mstatus_mpie) << STATUS_MPIE
            }
            MISA => RV32IM,
            MIE => u32::from(self.mie_meie) << EXTERNAL,
            MIP => u32::from(irq) << EXTERNAL,
            MTVEC => self.mtvec,
            MSCRATCH => self.mscratch,
            MEPC => self.mepc,
            MCAUSE => self.mcause,
            MTVAL => self.mtval,
            MCYCLE | MCYCLEH | CYCLE | CYCLEH => half(time.wrapping_add(self.cycle_offset)),
            MINSTRET | MINSTRETH | INSTRET | INSTRETH => half(self.instret),
            TIME | TIMEH => half(time),
            MSTATUSH | MVENDORID | MARCHID | MIMPID | MHARTID => 0,
            _ => return None,
        })
    }

    /// Writes in cycle `time`. `step` is 1 for an instruction, whose own cycle and retirement are still to
    /// be counted, and 0 for an edit.
    fn write(&mut self, number: u16, value: u32, time: u64, step: u64) {
        let shift = half_shift(number);
        let with_half = |counter: u64| counter & !(0xFFFF_FFFF << shift) | u64::from(value) << shift;
        match number {
            MSTATUS => {
                (self.mstatus_mie, self.mstatus_mpie) =
                    (value >> STATUS_MIE & 1 != 0, value >> STATUS_MPIE & 1 != 0);
            }
            MIE => self.mie_meie = value >> EXTERNAL & 1 != 0,
            MTVEC => self.mtvec = value & !2,
            MSCRATCH => self.mscratch = value,
            MEPC => self.mepc = value & !3,
            MCAUSE => self.mcause = value,
            MTVAL => self.mtval = value,
            MCYCLE | MCYCLEH => {
                self.cycle_offset = with_half(time.wrapping_add(self.cycle_offset)).wrapping_sub(time + step);
            }
            MINSTRET | MINSTRETH => self.instret = with_half(self.instret).wrapping_sub(step),
            _ => {}
        }
    }
}

impl Cpu {
    /// The value of a CSR in cycle `time`, with the interrupt line at `irq`.
    pub fn csr(&self, number: u16, time: u64, irq: bool) -> Option<u32> {
        self.csr.read(number, time, irq)
    }

    /// Edits a CSR as cycle `time` is about to begin. Read-only ones stay as they are.
    pub fn set_csr(&mut self, number: u16, value: u32, time: u64) {
        self.csr.write(number, value, time, 0);
    }

    pub(crate) fn access_csr(
        &mut self,
        bus: &mut impl Bus,
        clock: &mut Clock,
        op: Instruction,
        irq: bool,
    ) -> Flow {
        let number = (op.imm >> 20) as u16;
        let writes = matches!(op.kind, Kind::Csrrw | Kind::Csrrwi) || op.rs1 != 0;
        let is_read_only = number >> 10 == 3;
        let old = self.csr.read(number, clock.last_cycle_of(cost::CSR), irq);
        let Some(old) = old.filter(|_| !(writes && is_read_only)) else {
            return self.trap(bus, clock, Cause::IllegalInstruction, op.imm);
        };
        let cycle = self.spend(clock, cost::CSR)?;
        let is_immediate = matches!(op.kind, Kind::Csrrwi | Kind::Csrrsi | Kind::Csrrci);
        let operand = if is_immediate { op.rs1.into() } else { self.x[op.rs1] };
        let new = match op.kind {
            Kind::Csrrs | Kind::Csrrsi => old | operand,
            Kind::Csrrc | Kind::Csrrci => old & !operand,
            _ => operand,
        };
        if writes {
            self.csr.write(number, new, cycle, 1);
        }
        self.x[op.rd] = old;
        self.retire(bus, self.pc.wrapping_add(4), cycle)
    }
}
