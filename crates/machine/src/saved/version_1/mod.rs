//! Migrating a save state of version 1.
//!
//! After the header it has its ROM's SHA-256, and an LZ4 block with [`Contents`] in postcard's encoding.

mod layout;

use slope7_regs::memory::DISPLAY_REGISTERS;
use slope7_regs::{Irq, blit, dma, hdma, hdma_channel, system};
use slope7_state::{
    Accelerator, Blit, BlitList, BlitStep, Chips, Cpu, DmaTransfer, HdmaChannel, HdmaStep, HdmaTurn,
    Registers, SpritePixel, State, Stop,
};

use super::StateError;
use crate::Rom;
use crate::rom::Fingerprint;
use layout::{BlitPhase, Contents, FaultCause};

/// Twice what such a state holds unpacked.
const MOST_BYTES: usize = 4 << 20;

pub fn decode(body: &[u8], find_rom: impl FnOnce(Fingerprint) -> Option<Rom>) -> Result<State, StateError> {
    let (&hash, packed) = body.split_first_chunk().ok_or(StateError::Damaged)?;
    let wanted = Fingerprint(hash);
    let rom =
        find_rom(wanted).filter(|rom| rom.fingerprint() == wanted).ok_or(StateError::NeedsRom(wanted))?;
    let plain = lz4_flex::block::decompress(packed, MOST_BYTES).map_err(|_| StateError::Damaged)?;
    let old: Contents = postcard::from_bytes(&plain).map_err(|_| StateError::Damaged)?;
    Ok(State {
        rom: rom.bytes().into(),
        chips: Chips {
            cycle: old.cycle,
            cpu: cpu(&old.cpu, old.cycle),
            registers: system_registers(&old),
            next_pad: old.pads.after,
            dma: old.dma.go.map(|go| DmaTransfer { go, unit_read: old.dma.unit_read }),
            accelerator: accelerator(&old),
            stop: old.stop.as_ref().map(stop).transpose()?,
        },
        ram: old.ram.into(),
        video_memory: old.video_memory.into(),
        picture: old.picture.into(),
        partial_picture: old.partial_picture.into(),
        console: old.console.into(),
    })
}

fn cpu(old: &layout::Cpu, cycle: u64) -> Cpu {
    Cpu {
        pc: old.pc,
        x: old.x,
        mstatus: u32::from(old.mstatus_mie) << 3 | u32::from(old.mstatus_mpie) << 7 | 3 << 11,
        mie: u32::from(old.mie_meie) << 11,
        mtvec: old.mtvec,
        mscratch: old.mscratch,
        mepc: old.mepc,
        mcause: old.mcause,
        mtval: old.mtval,
        mcycle: cycle.wrapping_add(old.mcycle_minus_time),
        minstret: old.minstret,
        cycles_spent: old.cycles_spent,
        taking_interrupt: old.taking_interrupt,
    }
}

fn system_registers(old: &Contents) -> Registers {
    let pending =
        (0..).zip(old.interrupts.pending_from).map(|(bit, from)| u32::from(from <= old.cycle) << bit);
    let blit_done = if old.blitter.is_done { Irq::BLIT.bits() } else { 0 };
    Registers::from_iter([
        (system::PAD, if old.cycle < old.pads.changes_at { old.pads.before } else { old.pads.after }),
        (system::IRQ_ENABLE, old.interrupts.enable),
        (system::IRQ_PENDING, pending.sum::<u32>() | blit_done),
        (system::RASTER, old.interrupts.raster),
        (dma::SRC, old.dma.src),
        (dma::DST, old.dma.dst),
        (dma::COUNT, old.dma.count),
    ])
}

fn accelerator(old: &Contents) -> Accelerator {
    let display = DISPLAY_REGISTERS.step_by(4).zip(old.display_registers.iter().copied());
    let channels = (0..).zip(old.hdma.registers).flat_map(|(channel, values)| {
        (hdma_channel::at(channel, hdma_channel::TABLE)..).step_by(4).zip(values)
    });
    let others = shape_registers(&old.blitter.registers).chain([(hdma::ENABLE, old.hdma.enable.into())]);
    let opaque = (0..=u8::MAX).zip(old.sprite_line.iter().copied()).filter(|&(_, pixel)| pixel != 0);
    let sprite_pixel = |(x, pixel): (u8, u16)| SpritePixel {
        x,
        entry: pixel & 0x3FF,
        blend: pixel >> 10 & 1 != 0,
        priority: (pixel >> 11) as u8,
    };
    Accelerator {
        registers: display.chain(channels).chain(others).collect(),
        palette: old.palette.clone(),
        sprite_table: old.sprite_table.clone(),
        sprite_pixels: opaque.map(sprite_pixel).collect(),
        hdma_channels: std::array::from_fn(|number| {
            let layout::HdmaChannel { table, dst, length, records, lines_left, each_line } =
                old.hdma.channels[number];
            let channel = HdmaChannel { table, dst, length, lines_left, each_line, records };
            (old.hdma.active >> number & 1 != 0).then_some(channel)
        }),
        hdma_turn: hdma_turn(&old.hdma),
        blit: blit(&old.blitter),
    }
}

fn shape_registers(old: &layout::Shape) -> impl Iterator<Item = (u32, u32)> {
    let words = [
        &old.ctrl_and_dst[..],
        &[old.dst_stride as u32],
        &old.clip_min_to_rows,
        &old.start_to_end_inc.map(i32::cast_unsigned),
        &[old.src, old.src_stride as u32, old.src_mask],
        &old.u_to_v_row.map(i32::cast_unsigned),
    ];
    (blit::CTRL..).step_by(4).zip(words.concat()).chain([(blit::OFFSET, old.offset)])
}

fn hdma_turn(old: &layout::Hdma) -> Option<HdmaTurn> {
    let step = match old.step {
        layout::HdmaStep::Idle => HdmaStep::Idle,
        layout::HdmaStep::ReadHeader => HdmaStep::ReadHeader,
        layout::HdmaStep::ReadAddress => HdmaStep::ReadAddress,
        layout::HdmaStep::Record { word, value_read: None } => HdmaStep::ReadWord { word },
        layout::HdmaStep::Record { word, value_read: Some(value) } => HdmaStep::WriteWord { word, value },
    };
    (old.waiting != 0).then(|| HdmaTurn { channel: old.waiting.trailing_zeros() as u8, step })
}

fn blit(old: &layout::Blitter) -> Option<Blit> {
    let step = match old.phase {
        BlitPhase::Idle | BlitPhase::Faulted { .. } => return None,
        BlitPhase::ReadHeader => BlitStep::ReadHeader,
        BlitPhase::LoadRegister { header } => BlitStep::LoadRegister { header },
        BlitPhase::SetUp { slots_spent } => BlitStep::SetUp { slots_spent },
        BlitPhase::Row { row, slots_spent } => BlitStep::Row { row, slots_spent },
    };
    let list = old.list.map(|(command, next_word)| BlitList { command, next_word });
    Some(Blit { working_set: shape_registers(&old.working_set).collect(), list, step })
}

fn stop(old: &layout::Stop) -> Result<Stop, StateError> {
    Ok(match *old {
        layout::Stop::Exit(code) => Stop::Exit { code },
        layout::Stop::Fault { cause: FaultCause::Bus(ref fault), pc, .. } => {
            Stop::Fault { unit: fault.unit, address: fault.address, rule: fault.rule, pc }
        }
        layout::Stop::Fault { cause: FaultCause::Trap { cause, mepc, mtval }, .. } => Stop::Trap {
            mepc,
            mcause: *layout::MCAUSES.get(cause as usize).ok_or(StateError::Damaged)?,
            mtval,
        },
    })
}
