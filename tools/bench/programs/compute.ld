ENTRY(_start)
SECTIONS {
  .text code : { *(.text.start) *(.text* .rodata* .srodata*) }
  .bss data (NOLOAD) : { *(.sbss* .bss* COMMON) . = ALIGN(16) + 0x10000; stack_top = .; }
  /DISCARD/ : { *(.eh_frame* .comment) }
}
