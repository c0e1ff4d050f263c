//! The system registers, interrupts, the bus, DMA and HDMA, with values from the manual.

use slope7_machine::Stop;
use slope7_regs::memory::{PALETTE, RAM, REGISTERS, VRAM};
use slope7_regs::{Access, Irq, blit, display, dma, hdma, hdma_channel, instances, layer, system};

use crate::assembler::*;

/// How many cycles `work` takes after `program`, beyond `usual`.
fn extra_cycles(program: &Program, usual: u32, work: impl Fn(&mut Program) -> &mut Program) -> u32 {
    let time = |program: &mut Program| program.emit(&[csr_read(A0, TIME)]).result();
    time(work(&mut program.clone())) - time(&mut program.clone()) - usual
}

#[test]
fn registers_have_the_declared_resets_and_bits() {
    let is_plain = |offset| offset != system::IRQ_PENDING;
    for register in instances().filter(|it| it.register.access == Access::ReadWrite && is_plain(it.offset()))
    {
        let address = REGISTERS.base + register.offset();
        assert_eq!(Program::default().load(A0, address).result(), register.register.reset, "{register}");
        assert_eq!(
            Program::default().poke(address, 4, !0).load(A0, address).result(),
            register.register.mask(),
            "{register}"
        );
    }
    for offset in [0x020, 0x130, 0x214, 0x460, 0x60C, 0xFFC, system::FRAME, system::CONSOLE, dma::GO] {
        assert_eq!(
            Program::default().set(offset, !0).load(A0, REGISTERS.base + offset).result(),
            0,
            "{offset:#x}"
        );
    }
}

#[test]
fn exit_stops_after_its_cycle_with_the_low_byte() {
    let mut machine = Program::default().set(system::CONSOLE, 0x141).set(system::EXIT, 0x207).run();
    assert_eq!(
        (machine.stop(), machine.cycle(), machine.take_console()),
        (Some(Stop::Exit(7)), 34, b"A".to_vec())
    );
    assert_eq!((machine.run_frame(), machine.cycle()), (Some(Stop::Exit(7)), 34));
    assert_eq!(machine.picture(), [0, 0, 0, 255].repeat(256 * 224));
}

#[test]
fn each_beam_interrupt_ends_a_wfi_in_its_first_cycle() {
    for (cause, cycle) in [(Irq::VBLANK, 224 * 1364), (Irq::HBLANK, 1024), (Irq::RASTER, 10 * 1364 + 4 * 340)]
    {
        let time = Program::default()
            .set(system::RASTER, 10 << 16 | 340)
            .sleep(cause.bits())
            .emit(&[csr_read(A0, TIME)])
            .result();
        assert_eq!(time, cycle + 4, "{cause:?}");
    }
}

#[test]
fn pads_change_only_as_vblank_starts() {
    let mut machine = Program::default().halt().machine();
    let mut read_at = |cycle, buttons| {
        machine.run_until(cycle);
        machine.set_pads(buttons);
        machine.peek_word(REGISTERS.base + system::PAD).unwrap()
    };
    assert_eq!([read_at(0, 1), read_at(305_535, 1), read_at(305_537, 2), read_at(662_903, 2)], [0, 0, 1, 1]);
    assert_eq!(read_at(662_904, !0), 0x0FFF_0FFF);
}

#[test]
fn dma_takes_two_cycles_a_unit_and_waits_for_slots() {
    let copy = |program: &Program, to, count| {
        extra_cycles(program, 4 * 17, |program| program.dma(RAM.base, to, count, 2))
    };
    let mut program = Program::default();
    assert_eq!(
        [copy(&program, RAM.base, 0), copy(&program, RAM.base, 50), copy(&program, VRAM.base, 50)],
        [0, 100, 100]
    );
    // Two matrices leave only the last cycle of each dot. The first write is ready in cycle 120.
    program.set(layer::at(0, layer::CTRL), 2).set(layer::at(1, layer::CTRL), 2).set(display::SUB, 3);
    assert_eq!(copy(&program, VRAM.base, 50), 5 + 49 * 4);
}

#[test]
fn dma_reads_what_it_has_written_and_advances_its_registers() {
    let mut program = Program::default();
    let machine = program
        .place(RAM.base, &[0x0403_0201, 0])
        .dma(RAM.base, RAM.base + 2, 5, 0)
        .dma(RAM.base, PALETTE.base, 3, 5)
        .halt()
        .run();
    assert_eq!(
        (&machine.ram()[..8], &machine.ppu().palette()[..4]),
        (&[1, 2, 1, 2, 1, 2, 1, 0][..], &[0x201, 0x201, 0x201, 0][..])
    );
    let registers =
        [dma::SRC, dma::DST, dma::COUNT].map(|offset| machine.peek_word(REGISTERS.base + offset).unwrap());
    assert_eq!(registers, [RAM.base, PALETTE.base + 6, 0]);
}

#[test]
fn hdma_holds_the_cpu_for_its_idle_header_address_and_record_cycles() {
    for (header, cycles) in [(0, 2), (5, 2 + 2 * 3), (5 | 1 << 17, 3 + 2 * 3)] {
        let mut program = Program::default();
        program.place(RAM.base, &[header, RAM.base]).set(hdma_channel::at(3, hdma_channel::TABLE), RAM.base);
        program
            .set(hdma_channel::at(3, hdma_channel::DST), PALETTE.base)
            .set(hdma_channel::at(3, hdma_channel::LENGTH), 2);
        program.set(hdma::ENABLE, 8).set(system::RASTER, 261 << 16 | 250).sleep(Irq::RASTER.bits());
        assert_eq!(extra_cycles(&program, 60, |program| program.emit(&[NOP; 20])), cycles);
    }
}

#[test]
fn a_store_to_go_waits_for_the_blitter() {
    let mut program = Program::default();
    program.set(blit::DST, VRAM.base).set(blit::CTRL, 1).set(blit::ROWS, 100).set(blit::GO, 0);
    assert_eq!(extra_cycles(&program, 0, |program| program.set(blit::GO, 0)), 4 + 2 * 100 + 1);
}

#[test]
fn edits_take_effect_and_refuse_what_cannot_be_written() {
    let mut machine = Program::default().place(RAM.base, &[0x6F]).jump(RAM.base).run();
    let exit = Program::default().set(system::EXIT, 9).code.clone();
    assert!(
        !machine.poke(machine.rom().entry(), &[0])
            && !machine.poke(RAM.end() - 1, &[0, 0])
            && !machine.poke(REGISTERS.base, &[0])
    );
    assert!(machine.poke(REGISTERS.base + display::BACKDROP, &[31, 0, 0, 0]));
    machine.run_frame();
    assert_eq!(machine.picture()[..4], [255, 0, 0, 255]);
    assert!(machine.poke(RAM.base, bytemuck::cast_slice(&exit)));
    assert_eq!(machine.run_frame(), Some(Stop::Exit(9)));
}
