/* Variables run in RAM but are loaded into ROM, as on a microcontroller. */
ENTRY(_start)

MEMORY {
    ROM (rx) : ORIGIN = 0x20000000, LENGTH = 16M
    RAM (rw) : ORIGIN = 0x80000000, LENGTH = 1M
}

SECTIONS {
    .text : { KEEP(*(.text.start)) *(.text*) *(.rodata* .srodata*) } > ROM
    .data : ALIGN(4) { data_start = .; *(.data* .sdata*) data_end = .; } > RAM AT > ROM
    .bss (NOLOAD) : { *(.bss* .sbss*) } > RAM
    data_in_rom = LOADADDR(.data);
    /DISCARD/ : { *(.eh_frame*) }
}
