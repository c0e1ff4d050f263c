/* Circles over art/floor.png. Left and right turn, and up and down move in and out. */
#include "slope7.h"

/* Each piece of art in slope7.toml has a header. */
#include "floor.h"

#define SKY 0x3868C8
#define HAZE 0xD8E8F8
#define HORIZON 56

/* -1 while `less` is held, 1 while `more` is. */
static int axis(uint32_t less, uint32_t more) {
  uint32_t held = s7_pad(1).held;
  return !!(held & more) - !!(held & less);
}

int main(void) {
  s7_upload(PALETTE_BASE, floor_palette, 4 * FLOOR_PALETTE_WORDS);
  uint32_t ctrl = FLOOR_CTRL | LAYER_MATRIX;
  /* A plane's sides are powers of two. Art of another size would repeat with gaps. */
  if (FLOOR_WIDTH != FLOOR_PLANE_WIDTH || FLOOR_HEIGHT != FLOOR_PLANE_HEIGHT) ctrl |= LAYER_OUTSIDE_TRANSPARENT;
  S7Plane plane = s7_plane_load(ctrl, floor_map, 4 * FLOOR_MAP_WORDS, floor_tiles, 4 * FLOOR_TILES_WORDS);
  s7_screen_layer(0, &plane);
  s7_hdma_begin(OFS_BACKDROP, 1);
  s7_hdma_hold(HORIZON, (uint32_t[]){s7_hex(SKY)});
  s7_hdma_hold(SCREEN_HEIGHT, (uint32_t[]){FLOOR_BACKDROP});

  /* Lengths follow the picture's size, so that any picture looks right. */
  S7Fixed size = S7_INT((FLOOR_WIDTH + FLOOR_HEIGHT) / 2);
  S7Vec2 middle = {S7_INT(FLOOR_WIDTH) / 2, S7_INT(FLOOR_HEIGHT) / 2};
  S7Fog fog = {.color = s7_hex(HAZE), .near = size, .far = size * 5};
  S7Camera camera = s7_camera();
  camera.height = size / 3;
  camera.horizon = HORIZON;
  S7Fixed distance = size * 2 / 3;

  for (;;) {
    camera.heading = (camera.heading + 64 + 256 * axis(BUTTON_LEFT, BUTTON_RIGHT)) & 0xFFFF;
    distance += size / 128 * axis(BUTTON_UP, BUTTON_DOWN);
    camera.position = middle;
    s7_camera_advance(&camera, -distance);

    S7View view = s7_camera_view(&camera);
    s7_screen_floor(0, &view);
    s7_screen_fog(BLEND_LAYER0 | BLEND_BACKDROP, &view, &fog);
    s7_present();
  }
}
