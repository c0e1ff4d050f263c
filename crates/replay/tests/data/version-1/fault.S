# Prints a line, shows a red picture, and stores into ROM with no trap handler.
        .globl _start
_start: li   t0, 0x10000000
        li   t1, '!'
        sw   t1, 0x000(t0)      # CONSOLE
        li   t1, 31
        sw   t1, 0x108(t0)      # BACKDROP
1:      lw   t1, 0x010(t0)      # FRAME
        beqz t1, 1b
        li   t2, 0x20000000
#ifdef BY_DMA
        sw   t2, 0x500(t0)      # DMA_SRC
        sw   t2, 0x504(t0)      # DMA_DST
        sw   t1, 0x508(t0)      # DMA_COUNT
        sw   t1, 0x50C(t0)      # DMA_GO
#endif
        sw   t1, 0(t2)
