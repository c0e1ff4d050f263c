// Circles over art/floor.png. Left and right turn, and up and down move in and out.
#include "slope7.h"

// Each piece of art in slope7.toml has a header.
#include "floor.h"

namespace {

constexpr uint32_t SKY = 0x3868C8, HAZE = 0xD8E8F8;
constexpr int HORIZON = 56;
// Lengths follow the picture's size, so that any picture looks right.
constexpr S7Fixed SIZE = S7_INT((FLOOR_WIDTH + FLOOR_HEIGHT) / 2);

// -1 while `less` is held, 1 while `more` is.
int axis(uint32_t less, uint32_t more) {
  uint32_t held = s7_pad(1).held;
  return bool(held & more) - bool(held & less);
}

// A camera that looks at the middle of the picture.
class Orbit {
 public:
  Orbit() {
    camera.height = SIZE / 3;
    camera.horizon = HORIZON;
  }

  void steer(int turn, int retreat) {
    camera.heading = (camera.heading + 64 + 256 * turn) & 0xFFFF;
    distance += SIZE / 128 * retreat;
    camera.position = {S7_INT(FLOOR_WIDTH) / 2, S7_INT(FLOOR_HEIGHT) / 2};
    s7_camera_advance(&camera, -distance);
  }

  S7View view() const { return s7_camera_view(&camera); }

 private:
  S7Camera camera = s7_camera();
  S7Fixed distance = SIZE * 2 / 3;
};

Orbit orbit;

}  // namespace

int main() {
  s7_upload(PALETTE_BASE, floor_palette, 4 * FLOOR_PALETTE_WORDS);
  uint32_t ctrl = FLOOR_CTRL | LAYER_MATRIX;
  // A plane's sides are powers of two. Art of another size would repeat with gaps.
  if (FLOOR_WIDTH != FLOOR_PLANE_WIDTH || FLOOR_HEIGHT != FLOOR_PLANE_HEIGHT) ctrl |= LAYER_OUTSIDE_TRANSPARENT;
  S7Plane plane = s7_plane_load(ctrl, floor_map, 4 * FLOOR_MAP_WORDS, floor_tiles, 4 * FLOOR_TILES_WORDS);
  s7_screen_layer(0, &plane);
  const uint32_t sky = s7_hex(SKY), ground = FLOOR_BACKDROP;
  s7_hdma_begin(OFS_BACKDROP, 1);
  s7_hdma_hold(HORIZON, &sky);
  s7_hdma_hold(SCREEN_HEIGHT, &ground);
  const S7Fog fog = {.color = s7_hex(HAZE), .near = SIZE, .far = SIZE * 5};

  for (;;) {
    orbit.steer(axis(BUTTON_LEFT, BUTTON_RIGHT), axis(BUTTON_UP, BUTTON_DOWN));
    S7View view = orbit.view();
    s7_screen_floor(0, &view);
    s7_screen_fog(BLEND_LAYER0 | BLEND_BACKDROP, &view, &fog);
    s7_present();
  }
}
