//! The CPU's timing, arithmetic and traps, with values from the manual and the RISC-V specification.

use slope7_machine::cpu::disassemble;
use slope7_regs::memory::{RAM, REGISTERS, ROM, VRAM};

use crate::assembler::*;

/// `a0 = t0 op t1`.
const fn r_type(funct7: u32, funct3: u32) -> u32 {
    i_type(0x33, funct3, A0, T0, funct7 << 5 | T1)
}

#[test]
fn instructions_take_the_cycles_in_the_table() {
    let (beq_next, bne_next, jal_next) = (0x0000_0263, 0x0000_1263, 0x0040_006F);
    let table = [
        (NOP, 3),
        (0x37, 3),
        (0x17, 3),
        (0x0F, 3),
        (0x100F, 3),
        (jal_next, 3),
        (bne_next, 3),
        (r_type(0, 1), 3),
        (csr_read(0, MSTATUS), 4),
        (beq_next, 5),
        (i_type(0x03, 2, 0, T0, 0), 5),
        (store(1, T0, 0), 5),
        (i_type(0x67, 0, 0, T1, 0), 6),
        (r_type(1, 0), 6),
        (r_type(1, 3), 6),
        (r_type(1, 4), 40),
        (r_type(1, 7), 40),
    ];
    for (word, cycles) in table {
        let mut program = Program::default();
        let time = program.li(T0, RAM.base).li(T1, ROM.base + 20).emit(&[word, csr_read(A0, TIME)]).result();
        assert_eq!(time, 12 + cycles + 3, "{}", disassemble(word, 0));
    }
}

#[test]
fn multiplying_and_dividing_handle_the_corner_cases() {
    const MIN: u32 = 1 << 31;
    let table = [
        (0, MIN, !0, MIN),
        (1, MIN, MIN, 1 << 30),
        (2, !0, !0, !0),
        (3, !0, !0, !1),
        (4, 7, 0, !0),
        (4, MIN, !0, MIN),
        (4, -7_i32 as u32, 2, -3_i32 as u32),
        (5, 7, 0, !0),
        (6, 7, 0, 7),
        (6, MIN, !0, 0),
        (6, -7_i32 as u32, 2, !0),
        (7, 7, 0, 7),
    ];
    for (funct3, a, b, expected) in table {
        assert_eq!(
            Program::default().li(T0, a).li(T1, b).emit(&[r_type(1, funct3)]).result(),
            expected,
            "{funct3}: {a}, {b}"
        );
    }
}

#[test]
fn an_exception_takes_four_cycles_and_sets_its_csrs() {
    let (lw, lb, at) = (i_type(0x03, 2, 0, T0, 0), i_type(0x03, 0, 0, T0, 0), ROM.base + 20);
    let table = [
        (lw, RAM.base + 2, 4, RAM.base + 2),
        (lw, 0, 5, 0),
        (lb, REGISTERS.base, 5, REGISTERS.base),
        (store(2, T0, 0), VRAM.base + 1, 6, VRAM.base + 1),
        (store(4, T0, 0), ROM.base, 7, ROM.base),
        (i_type(0x67, 0, 0, T0, 0), ROM.base + 2, 0, ROM.base + 2),
        (!0, 0, 2, !0),
        (0x73, 0, 11, 0),
        (0x10_0073, 0, 3, at),
    ];
    for (word, address, cause, value) in table {
        let mut program = Program::default();
        program.set_csr(MTVEC, at + 8).li(T0, address).emit(&[word, 0]);
        let machine = program.emit(&[csr_read(A0, TIME), csr_read(A0 + 1, 0xB02)]).halt().run();
        assert_eq!(
            [0x342, 0x343, 0x341].map(|csr| machine.csr(csr).unwrap()),
            [cause, value, at],
            "{word:#x}"
        );
        assert_eq!(
            machine.cpu().registers()[A0 as usize..][..2],
            [16 + 4 + 3, 6],
            "time and instructions after {word:#x}"
        );
    }
}

#[test]
fn code_that_is_stored_or_copied_runs_at_once() {
    let (returns, add) = (i_type(0x67, 0, 0, 1, 0), |n| i_type(0x13, 0, A0, A0, n));
    let call = |program: &mut Program| _ = program.li(T0, RAM.base).emit(&[i_type(0x67, 0, 1, T0, 0)]);
    let mut program = Program::default();
    call(program.place(RAM.base, &[add(1), returns]).place(RAM.base + 64, &[add(100)]));
    call(program.poke(RAM.base + 2, 2, add(10) >> 16));
    call(program.dma(RAM.base + 64, RAM.base, 1, 2));
    assert_eq!(program.result(), 111);
}

#[test]
fn disassembly_reads_like_the_gnu_assembler() {
    let table = [
        (0xFFC5_8513, "addi a0, a1, -4"),
        (0xFEA1_2E23, "sw a0, -4(sp)"),
        (0x0085_4283, "lbu t0, 8(a0)"),
        (0x1000_02B7, "lui t0, 0x10000"),
        (0xFE05_1EE3, "bnez a0, 0xfc"),
        (0x0080_00EF, "jal ra, 0x108"),
        (0x0000_8067, "ret"),
        (0x4035_D513, "srai a0, a1, 3"),
        (0x02C5_A533, "mulhsu a0, a1, a2"),
        (0x3420_2573, "csrr a0, mcause"),
        (0x3004_6073, "csrrsi zero, mstatus, 8"),
        (0x0000_100F, "fence.i"),
        (WFI, "wfi"),
        (0, ".word 0x00000000"),
    ];
    for (word, text) in table {
        assert_eq!(disassemble(word, 0x100).to_string(), text);
    }
}
