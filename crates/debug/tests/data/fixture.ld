/* The loader puts .data straight into RAM, so the fixtures need no start-up code. */
MEMORY { ROM (rx) : ORIGIN = 0x20000000, LENGTH = 16M  RAM (rw) : ORIGIN = 0x80000000, LENGTH = 1M }
ENTRY(_start)
SECTIONS {
  .text : { *(.text.start) *(.text* .rodata* .srodata*) } > ROM
  .data : { *(.data* .sdata* .sbss* .bss* COMMON) } > RAM
  /DISCARD/ : { *(.comment .eh_frame*) }
}
