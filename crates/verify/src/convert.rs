//! The engine's state in the reference's terms.

use slope7_machine::state::{self, Accelerator, BlitStep, HdmaStep, Rule};
use slope7_machine::{Machine, Start};
use slope7_reference::blitter::{Blitter, Task};
use slope7_reference::cpu::{Cpu, Csrs, Trap};
use slope7_reference::display::Display;
use slope7_reference::dma::Dma;
use slope7_reference::hdma::{Channel, Hdma, Step};
use slope7_reference::memory::Memory;
use slope7_reference::sprites::SpritePixel;
use slope7_reference::{Access, Fault, Machine as Reference, Stop, Unit};
use slope7_regs::memory::REGISTERS;
use slope7_regs::{DmaMode, blit, instances};

/// The reference at the start of a run. At power-on it takes only the ROM's segments from the engine.
pub fn reference_at(start: &Start) -> Reference {
    let mut reference = Reference::new(start.rom().entry(), start.rom().segments());
    if start.state().is_some() {
        let rom = std::mem::take(&mut reference.memory.rom);
        reference = without_rom(&start.machine());
        reference.memory.rom = rom;
    }
    reference
}

/// A reference in the state that `engine` is in, with an empty ROM.
pub(crate) fn without_rom(engine: &Machine) -> Reference {
    let chips = engine.chips();
    let mut reference = Reference {
        cycle: chips.cycle,
        memory: Memory {
            palette: chips.accelerator.palette.iter().flat_map(|color| color.to_le_bytes()).collect(),
            sprite_table: chips.accelerator.sprite_table.iter().flat_map(|word| word.to_le_bytes()).collect(),
            rom: Vec::new(),
            video: engine.ppu().video().into(),
            ram: engine.ram().into(),
        },
        cpu: cpu(&chips.cpu, chips.cycle),
        dma: Dma {
            mode: chips.dma.map(|dma| DmaMode::from_bits_truncate(dma.go)),
            unit: chips.dma.and_then(|dma| dma.unit_read),
        },
        hdma: hdma(&chips.accelerator),
        blitter: blitter(&chips.accelerator),
        display: display(engine, &chips.accelerator),
        buttons: chips.next_pad,
        stop: chips.stop.map(stop),
        ..Reference::default()
    };
    // The reference works `BUSY` out when it is read.
    for offset in instances().map(|register| register.offset()).filter(|&offset| offset != blit::BUSY) {
        reference.registers[offset] = engine.peek_word(REGISTERS.base + offset).unwrap_or(0);
    }
    reference
}

fn cpu(cpu: &state::Cpu, cycle: u64) -> Cpu {
    let csrs = Csrs {
        mstatus_mie: cpu.mstatus >> 3 & 1 == 1,
        mstatus_mpie: cpu.mstatus >> 7 & 1 == 1,
        mie_meie: cpu.mie >> 11 & 1 == 1,
        mtvec: cpu.mtvec,
        mscratch: cpu.mscratch,
        mepc: cpu.mepc,
        mcause: cpu.mcause,
        mtval: cpu.mtval,
        mcycle_offset: cpu.mcycle.wrapping_sub(cycle),
        minstret: cpu.minstret,
    };
    Cpu {
        pc: cpu.pc,
        x: cpu.x,
        csrs,
        cycles_spent: cpu.cycles_spent.into(),
        is_interrupted: cpu.taking_interrupt,
    }
}

fn hdma(accelerator: &Accelerator) -> Hdma {
    let channel = |state::HdmaChannel { table, dst, length, lines_left, each_line, records }| Channel {
        is_active: true,
        table,
        dst,
        length,
        lines: lines_left.into(),
        each_line,
        records,
    };
    let step = |step| match step {
        HdmaStep::Idle => Step::Idle,
        HdmaStep::ReadHeader => Step::ReadHeader,
        HdmaStep::ReadAddress => Step::ReadAddress,
        HdmaStep::ReadWord { word } => Step::Read { word: word.into() },
        HdmaStep::WriteWord { word, value } => Step::Write { word: word.into(), value },
    };
    Hdma {
        channels: accelerator.hdma_channels.map(|state| state.map(channel).unwrap_or_default()),
        turn: accelerator.hdma_turn.map(|turn| (turn.channel.into(), step(turn.step))),
    }
}

fn blitter(accelerator: &Accelerator) -> Blitter {
    let mut blitter = Blitter::default();
    if let Some(blit) = &accelerator.blit {
        blit.working_set.iter().for_each(|(offset, value)| blitter.working[offset] = value);
        blitter.list = blit.list.map(|list| list.next_word);
        blitter.task = Some(match blit.step {
            BlitStep::ReadHeader => Task::ReadHeader,
            BlitStep::LoadRegister { header } => Task::Load { header },
            BlitStep::SetUp { slots_spent } => Task::SetUp { slots_spent },
            BlitStep::Row { row, slots_spent } => Task::Row { row, slots_spent },
        });
    }
    blitter
}

fn display(engine: &Machine, accelerator: &Accelerator) -> Display {
    let mut sprite_line = [None; _];
    for &state::SpritePixel { x, entry, priority, blend } in &accelerator.sprite_pixels {
        sprite_line[usize::from(x)] =
            Some(SpritePixel { color: entry.into(), priority: priority.into(), blend });
    }
    let [picture, drawn] =
        [engine.picture(), engine.ppu().partial_picture()].map(|bytes| bytes.as_chunks().0.to_vec());
    Display { picture, drawn, sprite_line }
}

fn stop(stop: state::Stop) -> Stop {
    let (unit, address, rule) = match stop {
        state::Stop::Exit { code } => return Stop::Exit(code),
        state::Stop::Trap { mcause, mtval, .. } => return Stop::Fault(Fault::Trap(Trap { mcause, mtval })),
        state::Stop::Fault { unit, address, rule, .. } => (unit, address, rule),
    };
    let unit = match unit {
        state::Unit::Dma => Unit::Dma,
        state::Unit::Hdma { channel } => Unit::Hdma { channel: channel.into() },
        state::Unit::Cpu | state::Unit::Blitter => Unit::Cpu,
    };
    Stop::Fault(match rule {
        Rule::AlignedRead { .. } => Fault::Misaligned(unit, Access::Read, address),
        Rule::AlignedWrite { .. } => Fault::Misaligned(unit, Access::Write, address),
        Rule::DmaSource | Rule::HdmaSource => Fault::NotAllowed(unit, Access::Read, address),
        Rule::DmaTarget | Rule::HdmaTarget => Fault::NotAllowed(unit, Access::Write, address),
        Rule::BlitList => Fault::BlitList(address),
        Rule::BlitTarget => Fault::BlitDst(address),
        Rule::BlitSource => Fault::BlitSrc(address),
    })
}
