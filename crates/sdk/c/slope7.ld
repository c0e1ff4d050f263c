/* Lays out a Slope7 program, for GNU ld and lld.
   The machine loads .data straight into RAM, and RAM starts as 0, so start-up copies and clears nothing. */
OUTPUT_ARCH(riscv)
ENTRY(_start)

MEMORY {
    ROM (rx)  : ORIGIN = 0x20000000, LENGTH = 16M
    RAM (rwx) : ORIGIN = 0x80000000, LENGTH = 1M
}

SECTIONS {
    .text : { *(.text.start) *(.text .text.*) } > ROM
    .rodata : ALIGN(4) { *(.rodata .rodata.* .srodata .srodata.*) } > ROM

    /* Start-up points tp here. With one thread, the first copy of these variables is the only one. */
    .tdata : { *(.tdata .tdata.*) } > RAM
    .tbss : { *(.tbss .tbss.* .tcommon) } > RAM
    .init_array : {
        /* A linker gives .tbss no room of its own. */
        . = ALIGN(. + (SIZEOF(.tbss) ? ALIGNOF(.tbss) + SIZEOF(.tbss) : 0), 4);
        __init_array_start = .;
        KEEP(*(.preinit_array))
        KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*)))
        KEEP(*(.init_array))
        __init_array_end = .;
        __fini_array_start = .;
        KEEP(*(SORT_BY_INIT_PRIORITY(.fini_array.*)))
        KEEP(*(.fini_array))
        __fini_array_end = .;
    } > RAM
    .data : ALIGN(4) { *(.data .data.* .sdata .sdata.*) } > RAM
    .bss (NOLOAD) : ALIGN(4) { *(.sbss .sbss.* .bss .bss.* COMMON) } > RAM

    /* The linker puts a program's own sections after the ones above that are like them, and so before this. */
    .heap (NOLOAD) : ALIGN(16) { __heap_start = .; } > RAM
    __stack_top = ORIGIN(RAM) + LENGTH(RAM);
    __heap_end = __stack_top - 16K;
    ASSERT(__heap_start <= __heap_end, "variables leave under 16 KiB of RAM for the stack; make constant data const")

    /* With no section after the heap, lld would put them at the very end. */
    .comment 0 : { *(.comment) }
    /DISCARD/ : { *(.eh_frame .eh_frame_hdr) }
}
