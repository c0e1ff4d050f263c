//! The calls behind Python's `Ppu`.

use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use slope7_debug::{Blit, Site};
use slope7_machine::ppu::{self, BusFault, Shape, TableMemory};
use slope7_regs::memory::{PALETTE, RAM, REGISTERS, SPRITES, VIDEO};
use slope7_regs::timing::{FRAME_CYCLES, next_vblank};

use crate::error::{Error, Result};
use crate::picture::to_rgb;
use crate::records;
use crate::waiting::{claim, repeat};

/// The accelerator with no CPU.
#[pyclass(frozen, module = "slope7._native")]
pub struct Ppu(Mutex<Board>);

struct Board {
    ppu: ppu::Ppu,
    ram: Ram,
}

/// Where HDMA finds its tables.
struct Ram(Vec<u8>);

impl TableMemory for Ram {
    fn word(&self, address: u32) -> Option<u32> {
        let bytes = self.0.get(address.checked_sub(RAM.base)? as usize..)?;
        bytes.first_chunk().copied().map(u32::from_le_bytes)
    }
}

impl Board {
    /// Runs toward `end` for a frame at most, and has a result once it is there.
    fn run_slice(&mut self, end: u64) -> Option<std::result::Result<(), BusFault>> {
        let until = next_vblank(self.ppu.cycle()).min(end);
        let result = self.ppu.run_with_hdma(until, &self.ram);
        (result.is_err() || until == end).then_some(result)
    }

    /// Runs toward the blitter's last slot, and has a result once it is past that. HDMA goes on
    /// meanwhile, since what it writes can change how many slots the display leaves.
    fn blit_slice(&mut self) -> Option<std::result::Result<(), BusFault>> {
        let start = self.ppu.cycle();
        if let Some(fault) = self.ppu.blit_fault() {
            return Some(Err(fault));
        } else if !self.ppu.is_blitting() {
            return Some(Ok(()));
        }
        self.ppu.run_scheduled(&mut (), |core, probe| match core.next_hdma(start) {
            pass if pass > start => core.wait_for_blitter(pass.min(start + FRAME_CYCLES), probe),
            _ => start,
        });
        let is_hdmas_turn = self.ppu.cycle() == start;
        is_hdmas_turn.then(|| self.ppu.run_with_hdma(start + 1, &self.ram)).filter(|result| result.is_err())
    }
}

#[pymethods]
impl Ppu {
    #[new]
    fn new() -> Self {
        Self(Board { ppu: ppu::Ppu::new(), ram: Ram(vec![0; RAM.size as usize]) }.into())
    }

    fn cycle(&self) -> Result<u64> {
        Ok(claim(&self.0)?.ppu.cycle())
    }

    fn picture<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyByteArray>> {
        to_rgb(py, claim(&self.0)?.ppu.picture())
    }

    fn partial_picture<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyByteArray>> {
        to_rgb(py, claim(&self.0)?.ppu.partial_picture())
    }

    fn run(&self, py: Python<'_>, cycles: u64) -> Result<()> {
        let board = &mut *claim(&self.0)?;
        let end = board.ppu.cycle().saturating_add(cycles);
        Ok(repeat(py, || board.run_slice(end))??)
    }

    /// The cycles until the next picture is complete.
    fn cycles_to_vblank(&self) -> Result<u64> {
        self.cycle().map(|now| next_vblank(now) - now)
    }

    fn finish_blit(&self, py: Python<'_>) -> Result<()> {
        let board = &mut *claim(&self.0)?;
        Ok(repeat(py, || board.blit_slice())??)
    }

    /// The shape that the registers describe, as drawn from `start` until now.
    fn shape(&self, start: u64) -> Result<records::Blit> {
        let ppu = &claim(&self.0)?.ppu;
        let words = Vec::from_iter(Shape::offsets().map(|offset| ppu.register(offset)));
        let shape = bytemuck::pod_read_unaligned(bytemuck::cast_slice(&words));
        let blit =
            Blit { shape, command: None, start, end: Some(ppu.cycle()), site: Site::at(0), ordered: start };
        Ok((&blit).into())
    }

    fn read(&self, address: u32, length: usize) -> Result<Vec<u8>> {
        let Board { ppu, ram } = &*claim(&self.0)?;
        let outside = Error::Address { address, length, verb: "read" };
        let (region, offset) = locate(address, length).ok_or(outside)?;
        let whole: &[u8] = match region {
            RAM => &ram.0,
            VIDEO => ppu.video(),
            PALETTE => bytemuck::cast_slice(ppu.palette()),
            SPRITES => bytemuck::cast_slice(ppu.sprite_table()),
            _ => {
                let byte = |offset: usize| ppu.register(offset as u32 & !3).to_le_bytes()[offset % 4];
                return Ok((offset..offset + length).map(byte).collect());
            }
        };
        Ok(whole[offset..][..length].into())
    }

    fn write(&self, address: u32, data: &[u8]) -> Result<()> {
        let Board { ppu, ram } = &mut *claim(&self.0)?;
        match (locate(address, data.len()), data.as_chunks()) {
            (Some((RAM, offset)), _) => ram.0[offset..][..data.len()].copy_from_slice(data),
            (Some((REGISTERS, offset)), (words, [])) if offset.is_multiple_of(4) => {
                for (offset, &word) in (offset as u32..).step_by(4).zip(words) {
                    ppu.write_register(offset, u32::from_le_bytes(word));
                }
            }
            (Some((VIDEO | PALETTE | SPRITES, _)), _) => ppu.write_bytes(address, data),
            _ => return Err(Error::Address { address, length: data.len(), verb: "written" }),
        }
        Ok(())
    }
}

/// The memory that holds all of `length` bytes at `address`, and where in it they start.
fn locate(address: u32, length: usize) -> Option<(slope7_regs::memory::Region, usize)> {
    let region = [RAM, VIDEO, PALETTE, SPRITES, REGISTERS].into_iter().find(|it| it.contains(address))?;
    (length <= (region.end() - address) as usize).then_some((region, (address - region.base) as usize))
}
