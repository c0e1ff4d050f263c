//! DMA: copies that take the bus from the CPU.
//!
//! The manual: each unit takes one cycle to read and one to write, plus any wait for slots. That is
//! [`Bus::transfer`]. From ROM or RAM, a *stream* moves many units at once and works out their cycles,
//! when nothing can tell the difference.

use slope7_cpu::{Bus as _, DecodeCache, Width};
use slope7_ppu::{Agent, BusFault, Rule};
use slope7_regs::memory::{DISPLAY_REGISTERS, PALETTE, RAM, REGISTERS, SPRITES};
use slope7_regs::{DmaMode, DmaUnit, dma};
use slope7_state::{DmaTransfer, InvalidState, Registers};

use crate::Probe;
use crate::bus::{Bus, Device};

/// The most bytes in one stream.
const LONGEST_STREAM: usize = 512;
/// After a stream was not possible, the transfer goes unit by unit for this many cycles.
const STREAM_RETRY: u64 = 64;
/// A read and a write.
const UNIT_CYCLES: u64 = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Dma {
    source: u32,
    target: u32,
    count: u32,
    /// What `GO` was given, while the transfer runs.
    mode: Option<u32>,
    /// A unit that has been read and not yet written.
    held: Option<u32>,
}

impl Dma {
    pub fn register(&self, offset: u32) -> u32 {
        match offset {
            dma::SRC => self.source,
            dma::DST => self.target,
            dma::COUNT => self.count,
            _ => 0,
        }
    }

    pub fn set_register(&mut self, offset: u32, value: u32) {
        match offset {
            dma::SRC => self.source = value,
            dma::DST => self.target = value,
            dma::COUNT => self.count = value,
            dma::GO if self.count != 0 => self.mode = Some(value & DmaMode::LAYOUT.mask()),
            _ => {}
        }
    }

    #[inline]
    pub fn has_work(&self) -> bool {
        self.mode.is_some()
    }

    pub fn state(&self) -> Option<DmaTransfer> {
        self.mode.map(|go| DmaTransfer { go, unit_read: self.held })
    }

    pub fn from_state(registers: &Registers, transfer: Option<DmaTransfer>) -> Result<Self, InvalidState> {
        let [source, target, count] = [dma::SRC, dma::DST, dma::COUNT].map(|offset| registers.get(offset));
        let mode = transfer.map(|transfer| transfer.go);
        InvalidState::check(mode.is_none_or(|mode| DmaMode::LAYOUT.mask() & mode == mode), "DMA")?;
        Ok(Self { source, target, count, mode, held: transfer.and_then(|transfer| transfer.unit_read) })
    }
}

/// What DMA reaches at `address`, or the rule that forbids it.
#[inline(always)]
fn device_at(address: u32, width: Width, is_store: bool) -> Result<Device, Rule> {
    if !width.aligns(address) {
        return Err(if is_store { Rule::AlignedWrite(width as u8) } else { Rule::AlignedRead(width as u8) });
    }
    let is_allowed = |device: &Device| {
        !matches!(device, Device::Register | Device::BlitStart)
            || is_store && DISPLAY_REGISTERS.contains(&(address - REGISTERS.base))
    };
    Device::of(address, width, is_store).filter(is_allowed).ok_or(if is_store {
        Rule::DmaTarget
    } else {
        Rule::DmaSource
    })
}

impl<P: Probe> Bus<'_, P> {
    /// Runs the transfer from cycle `now` until it ends, or until `limit` at most. Returns the
    /// first cycle that it did not use.
    #[inline(never)]
    pub fn run_dma(&mut self, cache: &DecodeCache, now: u64, limit: u64) -> Result<u64, BusFault> {
        let mut dma = self.system.dma;
        let mode = DmaMode::from_bits_retain(dma.mode.unwrap_or(0));
        let advances = !mode.contains(DmaMode::FILL);
        let end = match DmaUnit::from_field(mode.get(DmaMode::UNIT)) {
            DmaUnit::Byte => self.transfer(&mut dma, Width::Byte, advances, cache, now, limit),
            DmaUnit::Half => self.transfer(&mut dma, Width::Half, advances, cache, now, limit),
            DmaUnit::Word | DmaUnit::AlsoWord => {
                self.transfer(&mut dma, Width::Word, advances, cache, now, limit)
            }
        };
        if dma.count == 0 {
            dma.mode = None;
        }
        self.system.dma = dma;
        end
    }

    #[inline(always)]
    fn transfer(
        &mut self,
        dma: &mut Dma,
        width: Width,
        advances: bool,
        cache: &DecodeCache,
        mut now: u64,
        limit: u64,
    ) -> Result<u64, BusFault> {
        let fault = |cycle, address| move |rule| BusFault { cycle, agent: Agent::Dma, address, rule };
        let mut next_stream = if P::WANTS_TRANSFERS { u64::MAX } else { now };
        while dma.count != 0 && now < limit {
            if now >= next_stream && dma.held.is_none() {
                match self.stream(dma, width, advances, cache, now, limit) {
                    end if end > now => now = end,
                    _ => next_stream = now + STREAM_RETRY,
                }
                continue;
            }
            let value = match dma.held {
                Some(value) => value,
                None => {
                    let source = device_at(dma.source, width, false).map_err(fault(now, dma.source))?;
                    let Some(cycle) = self.wait_until_ready(source, now, limit) else { return Ok(limit) };
                    let value = self.load(source, dma.source, width, cycle);
                    dma.source += if advances { width as u32 } else { 0 };
                    (dma.held, now) = (Some(value), cycle + 1);
                    if now == limit {
                        break;
                    }
                    value
                }
            };
            let device = device_at(dma.target, width, true).map_err(fault(now, dma.target))?;
            let Some(cycle) = self.wait_until_ready(device, now, limit) else { return Ok(limit) };
            let must_pause = self.store(device, dma.target, width, value, cycle);
            if device == Device::Memory {
                cache.invalidate(dma.target);
            }
            (dma.held, dma.target, dma.count, now) =
                (None, dma.target + width as u32, dma.count - 1, cycle + 1);
            if must_pause {
                break;
            }
        }
        Ok(now)
    }

    /// Moves many units at once from ROM or RAM, if it can. Returns the cycle after.
    #[inline(never)]
    fn stream(
        &mut self,
        dma: &mut Dma,
        width: Width,
        advances: bool,
        cache: &DecodeCache,
        now: u64,
        limit: u64,
    ) -> u64 {
        let (source, size) = (self.system.memory.tail(dma.source), width as usize);
        let Ok(device) = device_at(dma.target, width, true) else { return now };
        if !width.aligns(dma.source) || source.is_empty() {
            return now;
        }
        let mut buffer = [0; LONGEST_STREAM];
        let mut length = LONGEST_STREAM.min((dma.count as usize).saturating_mul(size));
        if advances {
            // A unit reads what an earlier one wrote, so a stream must end before it reaches its own target.
            let gap = dma.target.wrapping_sub(dma.source) as usize;
            length = length.min(source.len()).min(gap);
            buffer[..length].copy_from_slice(&source[..length]);
        } else {
            buffer.as_chunks_mut::<4>().0.fill(std::array::from_fn(|i| source[i % size]));
        }
        let (units, end) = if device == Device::Video {
            self.ppu.stream_video(dma.target, &buffer[..length], size, now, limit, self.probe)
        } else {
            let bytes = &buffer[..length.min(((limit - now) / UNIT_CYCLES) as usize * size)];
            let units = self.stream_without_waiting(device, dma.target, bytes, width, cache, now);
            (units, now + UNIT_CYCLES * units as u64)
        };
        let moved = (units * size) as u32;
        dma.source += if advances { moved } else { 0 };
        (dma.target, dma.count) = (dma.target + moved, dma.count - units as u32);
        end
    }

    /// Writes the start of `bytes` to a target that needs no slots. Returns how many units that was.
    #[inline(always)]
    fn stream_without_waiting(
        &mut self,
        device: Device,
        address: u32,
        bytes: &[u8],
        width: Width,
        cache: &DecodeCache,
        now: u64,
    ) -> usize {
        let up_to = |end: u32| &bytes[..bytes.len().min((end - address) as usize)];
        match device {
            Device::Memory => {
                let bytes = up_to(RAM.end());
                self.system.memory.ram[(address - RAM.base) as usize..][..bytes.len()].copy_from_slice(bytes);
                let words = (address & !3..address + bytes.len() as u32).step_by(4);
                words.take_while(|&word| cache.may_hold(word)).for_each(|word| cache.invalidate(word));
                bytes.len() / width as usize
            }
            Device::Table => {
                let bytes = up_to(if PALETTE.contains(address) { PALETTE.end() } else { SPRITES.end() });
                // Words get a loop of their own, in which the width is a constant.
                match width {
                    Width::Word => self.store_each(Device::Table, address, bytes, Width::Word, now),
                    _ => self.store_each(Device::Table, address, bytes, width, now),
                }
            }
            // During a blit, a write that frees slots may move the blit deadline, so those go unit by unit.
            Device::Register if !self.ppu.is_blitting() => {
                let bytes = up_to(REGISTERS.base + DISPLAY_REGISTERS.end);
                self.store_each(Device::Register, address, bytes, Width::Word, now)
            }
            _ => 0,
        }
    }

    /// Stores the units of `bytes`, none of which makes the bus pause. Returns how many there are.
    #[inline(always)]
    fn store_each(&mut self, device: Device, address: u32, bytes: &[u8], width: Width, now: u64) -> usize {
        for (i, unit) in bytes.chunks_exact(width as usize).enumerate() {
            let value = unit.iter().rfold(0, |value, &byte| value << 8 | u32::from(byte));
            self.store(
                device,
                address + i as u32 * width as u32,
                width,
                value,
                now + 1 + UNIT_CYCLES * i as u64,
            );
        }
        bytes.len() / width as usize
    }

    /// The cycle in which `device` is reached, if that is before `limit`.
    #[inline(always)]
    fn wait_until_ready(&mut self, device: Device, now: u64, limit: u64) -> Option<u64> {
        self.wait_for(device, now, limit, false).filter(|&cycle| cycle < limit)
    }
}
