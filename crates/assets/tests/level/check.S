/* Reads the file that level.tmx becomes, and exits with 0 if all is there. `cargo xtask roms --check` builds it. */
#include "level.inc"

.macro expect register, value
    li   t2, \value
    xor  t2, t2, \register
    or   a0, a0, t2
.endm

    .text
    .globl main
main:
    li   a0, 0
    la   t0, level_layers + LEVEL_LAYER_THINGS * LEVEL_SIZEOF_LAYER
    lw   t0, LEVEL_OFS_LAYER_OBJECTS(t0)
    lw   t1, LEVEL_SIZEOF_OBJECT + LEVEL_OFS_OBJECT_PROPERTIES_COINS(t0)
    expect t1, 5
    lw   t1, LEVEL_OFS_OBJECT_CLASS_ID(t0)
    expect t1, LEVEL_CLASS_PLAYER
    lw   t1, LEVEL_OFS_OBJECT_NAME(t0)
    lbu  t1, 0(t1)
    expect t1, 0x73 /* the s of "start" */

    la   t0, level_cells
    lhu  t1, 2 * LEVEL_COLUMNS(t0)
    li   t0, LEVEL_SIZEOF_TILE
    mul  t1, t1, t0
    la   t0, level_tileset
    add  t0, t0, t1
    lw   t1, LEVEL_OFS_TILE_PROPERTIES_SOLID(t0)
    expect t1, 1
    lw   t0, LEVEL_OFS_TILE_SHAPES(t0)
    lw   t1, LEVEL_OFS_OBJECT_WIDTH(t0)
    expect t1, 6
    snez a0, a0
    ret
