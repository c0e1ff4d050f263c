//! Functions that take `...`, which stable Rust cannot define.

use crate::scanf::vsscanf;
use crate::stdio::{vfprintf, vprintf, vsnprintf, vsprintf};

/// A `va_list`: on RISC-V, a pointer to the next argument.
#[repr(transparent)]
pub struct Arguments(*const u8);

impl Arguments {
    /// A type of more than four bytes is aligned to its size.
    pub unsafe fn next<T>(&mut self) -> T {
        let at = self.0.map_addr(|address| address.next_multiple_of(size_of::<T>()));
        self.0 = at.add(size_of::<T>());
        at.cast::<T>().read()
    }
}

/// Defines `$name`, whose `$fixed` arguments go on to `$target` with a `va_list` of the others. The
/// argument registers are stored just below the arguments that came on the stack, to make one array.
macro_rules! variadic {
    ($($name:ident($fixed:literal) => $target:ident;)*) => {
        export! { $(
            #[unsafe(naked)]
            fn $name() {
                core::arch::naked_asm!(
                    ".cfi_startproc",
                    "addi sp, sp, -48",
                    ".cfi_def_cfa_offset 48",
                    "sw ra, 12(sp)",
                    ".cfi_offset ra, -36",
                    ".irp number, 1, 2, 3, 4, 5, 6, 7",
                    "sw a\\number, 16 + 4 * \\number(sp)",
                    ".endr",
                    concat!("addi a", $fixed, ", sp, 16 + 4 * ", $fixed),
                    "call {target}",
                    "lw ra, 12(sp)",
                    "addi sp, sp, 48",
                    ".cfi_def_cfa_offset 0",
                    ".cfi_restore ra",
                    "ret",
                    ".cfi_endproc",
                    target = sym $target,
                )
            }
        )* }
    };
}

variadic! {
    printf(1) => vprintf;
    fprintf(2) => vfprintf;
    sprintf(2) => vsprintf;
    snprintf(3) => vsnprintf;
    sscanf(2) => vsscanf;
}
