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

    .init_array : ALIGN(4) {
        __init_array_start = .;
        KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*)))
        KEEP(*(.init_array))
        __init_array_end = .;
    } > RAM
    .data : ALIGN(4) { *(.data .data.* .sdata .sdata.*) } > RAM
    .bss (NOLOAD) : ALIGN(4) { *(.sbss .sbss.* .bss .bss.* COMMON) } > RAM
    __heap_start = ALIGN(16);
    __stack_top = ORIGIN(RAM) + LENGTH(RAM);
    __heap_end = __stack_top - 16K;
    ASSERT(__heap_start <= __heap_end, "variables leave under 16 KiB of RAM for the stack; make constant data const")

    /DISCARD/ : { *(.eh_frame .eh_frame_hdr) }
}
