//! Checks the CPU's arithmetic, loads, jumps, control registers and exceptions.
#![no_std]
#![no_main]

use slope7_sdk::prelude::*;
use slope7_sdk::regs::memory::{RAM, REGISTERS, ROM, VRAM};

/// What some instructions leave in `a0`, given `a0` and `a1`. They may use `t0`.
macro_rules! run {
    ($code:expr, $a:expr, $b:expr) => {{
        let result: i32;
        // SAFETY: the instructions touch only these registers, CSRs and the memory that they are given.
        unsafe { core::arch::asm!($code, inout("a0") $a as i32 => result, in("a1") $b as i32, out("t0") _) }
        result
    }};
}

/// The results of instructions that take two registers.
macro_rules! each {
    ($($name:ident)*; $a:expr, $b:expr) => {
        [$(run!(concat!(stringify!($name), " a0, a0, a1"), $a, $b)),*]
    };
}

/// 1 for each branch that is taken.
macro_rules! taken {
    ($($name:ident)*; $a:expr, $b:expr) => {
        [$(run!(concat!("li t0, 1\n", stringify!($name), " a0, a1, 2f\nli t0, 0\n2: mv a0, t0"), $a, $b)),*]
    };
}

/// `mcause` and `mtval` after an instruction that gets `address` in `a0`.
macro_rules! trap {
    ($code:literal, $address:expr) => {{
        let (cause, value): (u32, u32);
        // SAFETY: the instruction traps to the next one before it has any effect.
        unsafe {
            core::arch::asm!(
                "la t0, 2f", "csrw mtvec, t0", "csrwi mcause, 31", $code,
                "2: csrw mtvec, zero", "csrr a0, mcause", "csrr a1, mtval",
                inout("a0") $address => cause, out("a1") value, out("t0") _,
            );
        }
        (cause, value)
    }};
}

entry!(main);

fn main() {
    let mut checks = Checks::new("CPU");
    arithmetic(&mut checks);
    memory_and_jumps(&mut checks);
    control(&mut checks);
    checks.finish()
}

fn arithmetic(checks: &mut Checks) {
    checks.equal("add and subtract wrap", each!(add sub; i32::MAX, -2), [i32::MAX - 2, i32::MIN + 1]);
    checks.equal("logic", each!(and or xor; 0b1100, 0b1010), [0b1000, 0b1110, 0b0110]);
    checks.equal("shifts use five bits", each!(sll srl sra; -256, 36), [-4096, 0x0FFF_FFF0, -16]);
    checks.equal("comparisons", each!(slt sltu; -1, 1), [1, 0]);
    checks.equal("multiply", each!(mul mulh mulhsu mulhu; -2, -3), [6, 0, -2, -5]);
    checks.equal("divide rounds to zero", each!(div rem divu remu; -7, 2), [-3, -1, 0x7FFF_FFFC, 1]);
    checks.equal("divide by zero", each!(div rem divu remu; 9, 0), [-1, 9, -1, 9]);
    checks.equal("divide overflows", each!(div rem; i32::MIN, -1), [i32::MIN, 0]);
    checks.equal("x0 stays zero", run!("addi x0, a0, 1\nmv a0, x0", 5, 0), 0);
}

fn memory_and_jumps(checks: &mut Checks) {
    let mut words = [0x8081_8283_u32, 0];
    let at = words.as_mut_ptr();
    let signed = [run!("lb a0, 1(a1)", 0, at), run!("lh a0, 2(a1)", 0, at)];
    let unsigned = [run!("lbu a0, 1(a1)", 0, at), run!("lhu a0, 2(a1)", 0, at)];
    checks.equal("loads extend", (signed, unsigned), ([-0x7E, -0x7F7F], [0x82, 0x8081]));
    checks.equal(
        "stores keep other bytes",
        run!("sb a0, 4(a1)\nsh a0, 6(a1)\nlw a0, 4(a1)", 0x1234, at),
        0x1234_0034,
    );
    checks.equal("branches", taken!(beq bne blt bge bltu bgeu; -1, 1), [0, 1, 1, 0, 0, 1]);
    checks.equal(
        "jalr drops bit 0, links",
        run!("auipc t0, 0\njalr a0, 13(t0)\nli a0, 0\nsub a0, a0, t0", 0, 0),
        8,
    );

    // `li a0, N`, then `jr t0`.
    let mut call = |number: u32| {
        words = [number << 20 | 0x513, 0x0002_8067];
        run!("jalr t0, a1", 0, words.as_ptr())
    };
    checks.equal("code in RAM can change", [call(7), call(8)], [7, 8]);
}

fn control(checks: &mut Checks) {
    let identity = [run!("csrr a0, misa", 0, 0), run!("csrr a0, mhartid", 1, 0)];
    checks.equal("misa and mhartid", identity, [0x4000_1100, 0]);
    let masked = [
        run!("csrw mie, a0\ncsrrw a0, mie, zero", -1, 0),
        run!("csrw mtvec, a0\ncsrrw a0, mtvec, zero", -1, 0),
        run!("csrw mepc, a0\ncsrr a0, mepc", -1, 0),
    ];
    checks.equal("CSRs keep their bits", masked, [1 << 11, !2, !3]);
    checks.equal(
        "instret counts",
        run!("csrr t0, instret\nnop\ndiv a0, a0, a1\ncsrr a0, instret\nsub a0, a0, t0", 1, 1),
        3,
    );

    checks.equal("ecall and ebreak", (trap!("ecall", 0), trap!("ebreak", 0).0), ((11, 0), 3));
    let illegal = [trap!(".word -1", 0), trap!("csrr t0, 0x7C0", 0)];
    checks.equal("illegal instructions", illegal, [(2, u32::MAX), (2, 0x7C00_22F3)]);
    let odd = RAM.base + 2;
    let misaligned = [trap!("jr a0", odd), trap!("lw t0, 0(a0)", odd), trap!("sw t0, 0(a0)", odd)];
    checks.equal("misaligned accesses", misaligned, [(0, odd), (4, odd), (6, odd)]);
    let faults = [trap!("jr a0", VRAM.base), trap!("lw t0, 0(a0)", 16), trap!("sw t0, 0(a0)", ROM.base)];
    checks.equal("access faults", faults, [(1, VRAM.base), (5, 16), (7, ROM.base)]);
    checks.equal("registers take only words", trap!("lb t0, 0(a0)", REGISTERS.base), (5, REGISTERS.base));
}
