/* Reads the headers that level.tmx and tiles.png become. `cargo xtask roms --check` builds it as C and as C++. */
#include "level.h"
#include "slope7.h"

#include "sheet.h"

#define CHECK(condition) s7_check(#condition, condition)

static bool same(const char *a, const char *b) {
  while (*a && *a == *b) a++, b++;
  return *a == *b;
}

#ifdef __cplusplus
extern "C"
#endif
int main(void) {
  CHECK(same(level_properties.title, "Fish & \"chips\"?\?/\n*/ é\\n") && level_properties.gravity == S7_FX(0.25));
  CHECK(level_tile_at(LEVEL_LAYER_GROUND, 8, 7)->properties.solid && !level_tile_at(LEVEL_LAYER_GROUND, 7, 7)->gid);
  CHECK(level_tile_at(LEVEL_LAYER_WALLS, 8, 0)->properties.solid && !level_tile_at(LEVEL_LAYER_WALLS, 7, 0)->gid);
  const LevelTile *flipped = level_tile(LEVEL_LAYER_GROUND, 0, 1);
  CHECK(flipped->gid == 5 && flipped->flip_x && flipped->class_id == LEVEL_CLASS_ROCK);
  CHECK(flipped->shape_count == 1 && flipped->shapes[0].shape == LEVEL_SHAPE_ELLIPSE);
  CHECK(level_tileset[6].frames[1].tile == 7 && level_tileset[6].frames[1].milliseconds == 50);
  const LevelObject *things = level_layers[LEVEL_LAYER_THINGS].objects;
  CHECK(things[0].y == 5 && same(things[0].properties.type_, "knight") && things[0].properties.goal == LEVEL_OBJECT_PATH);
  CHECK(things[1].class_id == LEVEL_CLASS_CRATE && things[1].properties.coins == 5 && things[2].corners[1].y == -2);

  /* A frame of 7 by 5 lies at (0, 1) in its sprite of 8 by 8, and at (1, 2) once it is flipped. */
  S7Level level = s7_level_load(&level_art, 0, 1);
  S7Sheet sheet = s7_sheet_load(&sheet_art, 256 + 32);
  s7_screen_level(0, &level, 0, 0);
  s7_screen_frame(&sheet, 0, 65536 + 20, 30, 0);
  s7_screen_frame(&sheet, 0, 20, 30, 0);
  s7_screen_frame(&sheet, 0, 20, 30, SPRITE_FLIP_X | SPRITE_FLIP_Y);
  s7_present();
  volatile uint32_t *table = (volatile uint32_t *)SPRITES_BASE;
  uint32_t first = sheet_frames[0] + LEVEL_TILES_WORDS / 8 + SPRITE_PALETTE(2);
  CHECK(table[0] == (29 << 16 | 20) && table[1] == first && REG_SPRITE_PALETTE == 256);
  CHECK(table[2] == (28 << 16 | 19) && table[3] == (first | SPRITE_FLIP_X | SPRITE_FLIP_Y) && table[5] == 0);
  s7_finish_checks();
}
