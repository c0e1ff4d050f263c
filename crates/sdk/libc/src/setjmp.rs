//! `<setjmp.h>`

/// Stores or loads each register that a call must keep, at `a0`.
macro_rules! each_kept_register {
    ($operation:literal) => {
        concat!(
            ".set .Lslot, 0\n",
            ".irp register, ra, sp, s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11\n",
            $operation,
            " \\register, .Lslot(a0)\n",
            ".set .Lslot, .Lslot + 4\n",
            ".endr"
        )
    };
}

export! {
    #[unsafe(naked)]
    fn setjmp(_place: *mut u32) -> i32 {
        core::arch::naked_asm!(each_kept_register!("sw"), "li a0, 0", "ret")
    }

    /// `setjmp` returns `value`, or 1 for 0.
    #[unsafe(naked)]
    fn longjmp(_place: *const u32, _value: i32) -> ! {
        core::arch::naked_asm!(each_kept_register!("lw"), "seqz a0, a1", "add a0, a0, a1", "ret")
    }
}
