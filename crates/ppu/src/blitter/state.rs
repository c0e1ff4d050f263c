//! Saving and restoring the blitter.

use slope7_regs::ListHeader;
use slope7_state::{Accelerator, Blit, BlitList, BlitStep, InvalidState, Registers};

use super::geometry::Geometry;
use super::shape::{ROW_SETUP, SHAPE_SETUP};
use super::{Blitter, List, Phase, Shape};

fn shape_from(registers: &Registers) -> Shape {
    let mut shape: Shape = bytemuck::Zeroable::zeroed();
    shape
        .words_mut()
        .iter_mut()
        .zip(Shape::offsets())
        .for_each(|(word, offset)| *word = registers.get(offset));
    shape
}

impl Blitter {
    /// What it is doing. After a fault that is nothing, since the machine has stopped.
    pub fn state(&self) -> Option<Blit> {
        let step = match self.phase {
            Phase::Idle | Phase::Faulted(_) => return None,
            Phase::Header => BlitStep::ReadHeader,
            Phase::Load(header) => BlitStep::LoadRegister { header },
            Phase::Setup { spent } => BlitStep::SetUp { slots_spent: spent },
            Phase::Row { row, spent } => BlitStep::Row { row, slots_spent: spent },
        };
        Some(Blit {
            working_set: Shape::offsets().zip(*self.working.words()).collect(),
            list: self.list.map(|list| BlitList { command: list.command, next_word: list.next }),
            step,
        })
    }

    pub fn from_state(state: &Accelerator) -> Result<Self, InvalidState> {
        let idle = Self { registers: shape_from(&state.registers), ..Self::new() };
        let Some(Blit { working_set, list, step }) = &state.blit else { return Ok(idle) };
        let working = shape_from(working_set);
        let geometry = Geometry::new(&working);
        let (phase, is_reachable) = match *step {
            BlitStep::ReadHeader => (Phase::Header, list.is_some()),
            BlitStep::LoadRegister { header } => {
                (Phase::Load(header), list.is_some() && ListHeader::LOAD.get(header) != 0)
            }
            BlitStep::SetUp { slots_spent: spent } => (Phase::Setup { spent }, spent < SHAPE_SETUP),
            BlitStep::Row { row, slots_spent: spent } => (
                Phase::Row { row, spent },
                row < geometry.rows && spent < ROW_SETUP + geometry.slots(geometry.row(row)),
            ),
        };
        let is_aligned = list.is_none_or(|list| list.next_word.is_multiple_of(4));
        InvalidState::check(is_reachable && is_aligned, "blitter")?;
        let list = list.map(|list| List { command: list.command, next: list.next_word });
        Ok(Self { working, list, phase, ..idle })
    }
}
