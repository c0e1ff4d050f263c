//! Spotting mistakes in writes, lists and lines.

use std::sync::LazyLock;

use slope7_machine::ppu::{Access, Agent, DisplayRegisters};
use slope7_regs::memory::{DISPLAY_REGISTERS, REGISTERS, VIDEO};
use slope7_regs::timing::{FRAME_CYCLES, HEIGHT};
use slope7_regs::{LayerCtrl, Sources, layer, lookup};

use super::Mistake;
use super::shapes::ShapeRules;
use super::stack::StackRule;
use crate::Blit;
use crate::tracker::{Context, Sink};

/// A list that is still going after this long, or has read all of video memory, is taken to be endless.
const LONGEST_LIST: u64 = 30 * FRAME_CYCLES;

/// What a write to an offset is checked for.
#[derive(Clone, Copy)]
enum Check {
    Nothing,
    NoRegister,
    ReadOnly,
    IgnoredMatrix,
    /// A layer's fixed-point register, and the values that are taken for whole numbers.
    Fixed {
        least: u8,
        most: u8,
    },
}

static CHECKS: LazyLock<[Check; REGISTERS.size as usize / 4]> = LazyLock::new(|| {
    std::array::from_fn(|index| {
        let Some(found) = lookup(4 * index as u32) else { return Check::NoRegister };
        let (is_layer, offset) = (found.block.name == layer::BLOCK.name, found.register.offset);
        match offset {
            _ if found.register.access == slope7_regs::Access::ReadOnly => Check::ReadOnly,
            _ if !is_layer => Check::Nothing,
            layer::CTRL if !DisplayRegisters::has_matrix(found.unit as usize) => Check::IgnoredMatrix,
            // Programs often add 1/65536 on purpose, so that a position does not round down.
            layer::SCROLL_X | layer::SCROLL_Y | layer::CENTER_X | layer::CENTER_Y => {
                Check::Fixed { least: 2, most: 255 }
            }
            layer::A | layer::D => Check::Fixed { least: 1, most: 16 },
            _ => Check::Nothing,
        }
    })
});

/// A bit of its own for each display register, and none for any other offset.
#[inline(always)]
fn display_bit(register: u32) -> u128 {
    1u128.unbounded_shl(register.wrapping_sub(DISPLAY_REGISTERS.start) / 4)
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Rules {
    pub shapes: ShapeRules,
    pub stack: StackRule,
    /// A bit for each display register for which no value is a mistake. One that has been given a fraction is
    /// among them: the program knows that it is fixed-point, so its small values are meant.
    settled: u128,
    shows_sprites: bool,
    /// The next HDMA pass is for line 0. Every channel writes a record then, so any overlap shows in it.
    is_first_pass: bool,
    /// The addresses written in that pass, each with its channel.
    first_pass: Vec<(u32, u8)>,
    /// The cycle in which the running list began, and the words that it has read.
    list: Option<(u64, u32)>,
}

impl Rules {
    #[inline]
    pub fn start_line(&mut self, line: u8, registers: &DisplayRegisters) {
        self.shows_sprites = registers.shown().contains(Sources::SPRITES);
        self.is_first_pass = usize::from(line) == HEIGHT - 1;
        self.first_pass.clear();
    }

    pub fn check_dropped_sprites(
        &self,
        cycle: u64,
        line: u8,
        first: u8,
        context: &Context,
        sink: &mut impl Sink,
    ) {
        if self.shows_sprites {
            sink.mistake(cycle, Mistake::SpritesDropped { line, first }, context.sprites);
        }
    }

    /// False if [`Rules::check_write`] would do nothing.
    #[inline(always)]
    pub fn may_be_mistake(&self, access: Access) -> bool {
        self.is_first_pass || self.settled & display_bit(access.address - REGISTERS.base) == 0
    }

    #[inline]
    pub fn check_write(&mut self, access: Access, context: &Context, sink: &mut impl Sink) {
        let Access { cycle, agent, address, value, .. } = access;
        if let Agent::Hdma(channel) = agent
            && self.is_first_pass
        {
            self.check_overlap(channel, address, cycle, context, sink);
        }
        let register = address - REGISTERS.base;
        let Some(&check) = CHECKS.get(register as usize / 4) else { return };
        let mistake = match check {
            Check::Nothing => return self.settled |= display_bit(register),
            // A table that spans the gaps between registers pads them with 0.
            Check::NoRegister if value == 0 && agent != Agent::Cpu => return,
            Check::NoRegister => Mistake::NoRegister { register, agent },
            Check::ReadOnly => Mistake::ReadOnly { register },
            Check::IgnoredMatrix if value & LayerCtrl::MATRIX.bits() == 0 => return,
            Check::IgnoredMatrix => {
                Mistake::MatrixIgnored { layer: ((register - layer::BLOCK.base) / layer::BLOCK.stride) as u8 }
            }
            // Tables often hold 1/65536 in place of 0, so that a position does not round down.
            Check::Fixed { .. } if value == 1 && agent != Agent::Cpu => return,
            Check::Fixed { least, most } => {
                let (size, bit) = ((value as i32).unsigned_abs(), display_bit(register));
                if size > most.into() && value as u16 != 0 {
                    self.settled |= bit;
                }
                if self.settled & bit != 0 || !(least.into()..=most.into()).contains(&size) {
                    return;
                }
                Mistake::NotFixedPoint { register, value: value as i32 }
            }
        };
        let site = match agent {
            Agent::Hdma(channel) if matches!(check, Check::NoRegister) => {
                context.hdma_targets[usize::from(channel)]
            }
            _ => context.site(agent, context.store_pc),
        };
        sink.mistake(cycle, mistake, site);
    }

    #[inline(never)]
    fn check_overlap(
        &mut self,
        channel: u8,
        address: u32,
        cycle: u64,
        context: &Context,
        sink: &mut impl Sink,
    ) {
        if let Some(&(_, earlier)) = self.first_pass.iter().find(|(written, _)| *written == address) {
            let mistake = Mistake::HdmaOverlap { channels: [earlier, channel], address };
            sink.mistake(cycle, mistake, context.hdma_targets[usize::from(channel)]);
        }
        self.first_pass.push((address, channel));
    }

    #[inline]
    pub fn check_list_word(&mut self, cycle: u64, context: &Context, sink: &mut impl Sink) {
        const REPORTED: u32 = u32::MAX;
        let (start, words) = self.list.get_or_insert((cycle, 0));
        *words = words.saturating_add(1);
        if *words != REPORTED && (*words > VIDEO.size / 4 || cycle - *start > LONGEST_LIST) {
            *words = REPORTED;
            sink.mistake(cycle, Mistake::EndlessList, context.blit_store.0);
        }
    }

    #[inline]
    pub fn end_list(&mut self) {
        self.list = None;
    }

    #[inline]
    pub fn check_shape(&mut self, blit: &Blit, sink: &mut impl Sink) {
        self.shapes.check(blit, &mut |mistake, site| sink.mistake(blit.start, mistake, site));
    }
}
