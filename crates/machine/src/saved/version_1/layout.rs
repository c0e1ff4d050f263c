//! What a state of version 1 holds. postcard stores fields and variants by position, so the order and
//! the types here are the format, and must never change.

use serde::Deserialize;

#[derive(Deserialize)]
pub struct Contents<'a> {
    pub cpu: Cpu,
    pub dma: Dma,
    pub interrupts: Interrupts,
    pub pads: Pads,
    pub cycle: u64,
    /// The words at offsets `0x100` to `0x2FC`.
    pub display_registers: Vec<u32>,
    pub palette: Vec<u16>,
    pub sprite_table: Vec<u32>,
    /// For each dot, or none: the entry in bits 0–9, `BLEND` in bit 10 and `PRIORITY` in bits 11–12.
    pub sprite_line: Vec<u16>,
    pub blitter: Blitter,
    pub hdma: Hdma,
    pub stop: Option<Stop>,
    pub ram: &'a [u8],
    pub video_memory: &'a [u8],
    pub picture: &'a [u8],
    pub partial_picture: &'a [u8],
    pub console: &'a [u8],
}

#[derive(Deserialize)]
pub struct Cpu {
    pub pc: u32,
    pub x: [u32; 32],
    pub mstatus_mie: bool,
    pub mstatus_mpie: bool,
    pub mie_meie: bool,
    pub mtvec: u32,
    pub mscratch: u32,
    pub mepc: u32,
    pub mcause: u32,
    pub mtval: u32,
    pub mcycle_minus_time: u64,
    pub minstret: u64,
    pub cycles_spent: u8,
    pub taking_interrupt: bool,
}

#[derive(Deserialize)]
pub struct Dma {
    pub src: u32,
    pub dst: u32,
    pub count: u32,
    pub go: Option<u32>,
    pub unit_read: Option<u32>,
}

#[derive(Deserialize)]
pub struct Interrupts {
    pub enable: u32,
    pub raster: u32,
    /// The cycle from which each bit of `IRQ_PENDING` is set.
    pub pending_from: [u64; 4],
}

#[derive(Deserialize)]
pub struct Pads {
    pub before: u32,
    pub after: u32,
    pub changes_at: u64,
}

/// The registers `CTRL` to `V_ROW`, then `OFFSET`. postcard encodes signed numbers differently.
#[derive(Deserialize)]
pub struct Shape {
    pub ctrl_and_dst: [u32; 2],
    pub dst_stride: i32,
    pub clip_min_to_rows: [u32; 4],
    pub start_to_end_inc: [i32; 4],
    pub src: u32,
    pub src_stride: i32,
    pub src_mask: u32,
    pub u_to_v_row: [i32; 6],
    pub offset: u32,
}

#[derive(Deserialize)]
pub struct Blitter {
    pub registers: Shape,
    pub working_set: Shape,
    /// The addresses of the command and of the next word.
    pub list: Option<(u32, u32)>,
    pub phase: BlitPhase,
    /// Blit done has been raised, but is not in `pending_from` yet.
    pub is_done: bool,
}

#[derive(Deserialize)]
pub enum BlitPhase {
    Idle,
    Faulted { _fault: BusFault },
    ReadHeader,
    LoadRegister { header: u32 },
    SetUp { slots_spent: u32 },
    Row { row: u32, slots_spent: u32 },
}

#[derive(Deserialize)]
pub struct Hdma {
    /// Each channel's `TABLE`, `DST` and `LENGTH`.
    pub registers: [[u32; 3]; 8],
    pub enable: u8,
    pub active: u8,
    pub channels: [HdmaChannel; 8],
    /// The channels whose turn in this pass is not over.
    pub waiting: u8,
    pub step: HdmaStep,
    pub _next_pass: u64,
}

#[derive(Deserialize)]
pub struct HdmaChannel {
    pub table: u32,
    pub dst: u32,
    pub length: u32,
    pub records: Option<u32>,
    pub lines_left: u16,
    pub each_line: bool,
}

#[derive(Deserialize)]
pub enum HdmaStep {
    Idle,
    ReadHeader,
    ReadAddress,
    Record { word: u8, value_read: Option<u32> },
}

#[derive(Deserialize)]
pub enum Stop {
    Exit(u8),
    Fault { _cycle: u64, pc: u32, cause: FaultCause },
}

#[derive(Deserialize)]
pub enum FaultCause {
    Bus(BusFault),
    /// `cause` is an index into [`MCAUSES`].
    Trap {
        cause: u32,
        mepc: u32,
        mtval: u32,
    },
}

pub const MCAUSES: [u32; 10] = [0, 1, 2, 3, 4, 5, 6, 7, 11, 0x8000_000B];

/// The variants of today's `Unit` and `Rule` are in version 1's order, and a test keeps them so.
#[derive(Deserialize)]
pub struct BusFault {
    pub _cycle: u64,
    pub unit: slope7_state::Unit,
    pub address: u32,
    pub rule: slope7_state::Rule,
}

#[test]
fn units_and_rules_keep_their_positions() {
    use slope7_state::{Rule::*, Unit};

    let units = [Unit::Cpu, Unit::Dma, Unit::Hdma { channel: 4 }, Unit::Blitter];
    for (position, unit) in (0..).zip(units) {
        assert_eq!(postcard::from_bytes(&[position, 4]), Ok(unit));
    }
    let aligned = [AlignedRead { bytes: 4 }, AlignedWrite { bytes: 4 }];
    let others = [DmaSource, DmaTarget, HdmaSource, HdmaTarget, BlitList, BlitTarget, BlitSource];
    for (position, rule) in (0..).zip(aligned.into_iter().chain(others)) {
        assert_eq!(postcard::from_bytes(&[position, 4]), Ok(rule));
    }
}
