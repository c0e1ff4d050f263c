/* A fox runs to the shrine at the far end of a Tiled map. docs/platformer.md walks through this file. */
#include <stdlib.h>

#include "slope7.h"

#include "forest.h"
#include "hero.h"
#include "sky.h"
#include "things.h"
#include "world.h"

/* Where each piece of art has its colours. */
enum { WORLD_COLORS = 0, FOREST_COLORS = 64, SKY_COLORS = 80, HERO_COLORS = 256, THINGS_COLORS = 272 };
/* The two runs of eight entries in tiles.png that cycle. */
enum { WATERFALL_COLORS = WORLD_COLORS + 33, CRYSTAL_COLORS = WORLD_COLORS + 49 };

/* The fox's box, from the point between its feet. */
enum { HALF_WIDTH = 5, TALLNESS = 15 };
/* In pixels a frame. */
#define TOP_SPEED S7_FX(2.25)
#define ACCELERATION S7_FX(0.1875)
#define GRAVITY S7_FX(0.28)
#define JUMP S7_FX(5.6)
#define BOUNCE S7_FX(8.25)

static S7Level world, forest, sky;
static S7Sheet hero_sheet, things_sheet;
static S7Text text;

static struct Fox {
  S7Fixed x, y, speed_x, speed_y;
  /* Frames since it last stood. A jump still counts just after it has run off an edge. */
  int airborne;
  bool faces_left, is_hurt, is_bouncing;
  S7Animator animator;
} fox;

static struct Game {
  const WorldObject *checkpoint;
  int frames, gems;
  bool has_started, is_won;
  /* The frame in which the fox last set off each of the map's objects, or 0. */
  int touched[WORLD_OBJECT_COUNT];
} game;

static int pixels(S7Fixed value) { return value >> 16; }

static void respawn(void) {
  fox = (struct Fox){.x = S7_INT(game.checkpoint->x), .y = S7_INT(game.checkpoint->y)};
}

static void restart(void) {
  game = (struct Game){.checkpoint = &world_objects[WORLD_OBJECT_START]};
  respawn();
  s7_text_clear(&text);
  s7_text_ink(&text, S7_INK_YELLOW);
  s7_text_print(&text, 9, 1, world_properties.title);
}

static const WorldTileProperties *ground(int x, int y) {
  return &world_tile_at(WORLD_LAYER_GROUND, x, y)->properties;
}

static bool is_wall(int x, int y) { return x < 0 || x >= WORLD_WIDTH || ground(x, y)->solid; }

/* Moves the fox along one axis at a time, and stops it at the edge of the cell that it runs into. */
static void move(void) {
  int x = pixels(fox.x + fox.speed_x), y = pixels(fox.y);
  int side = x + (fox.speed_x < 0 ? -HALF_WIDTH : HALF_WIDTH);
  if (is_wall(side, y - 1) || is_wall(side, y - TALLNESS)) fox.speed_x = 0;
  fox.x += fox.speed_x;

  x = pixels(fox.x);
  int to = pixels(fox.y + fox.speed_y), cell_top = to & -WORLD_CELL_HEIGHT;
  const WorldTileProperties *left = ground(x - HALF_WIDTH, to), *right = ground(x + HALF_WIDTH, to);
  /* A platform holds only what comes from above. */
  bool lands = left->solid || right->solid || ((left->platform || right->platform) && y <= cell_top);
  if (fox.speed_y >= 0 && lands) {
    fox.y = S7_INT(cell_top);
    fox.speed_y = fox.airborne = 0;
  } else if (fox.speed_y < 0 && (is_wall(x - HALF_WIDTH, to - TALLNESS) || is_wall(x + HALF_WIDTH, to - TALLNESS))) {
    fox.speed_y = 0;
  }
  fox.y += fox.speed_y;
  fox.is_hurt = ground(x, pixels(fox.y) - 8)->hurts;
}

static void steer(S7Pad pad) {
  int direction = !!(pad.held & BUTTON_RIGHT) - !!(pad.held & BUTTON_LEFT);
  S7Fixed wanted = direction * TOP_SPEED;
  fox.speed_x += ACCELERATION * ((wanted > fox.speed_x) - (wanted < fox.speed_x));
  if (direction) fox.faces_left = direction < 0;

  if (pad.pressed & BUTTON_A && fox.airborne < 5) {
    fox.speed_y = -JUMP;
    fox.airborne = 5;
    fox.is_bouncing = false;
  }
  /* Letting go of the button cuts a jump short. */
  bool is_cut_short = fox.speed_y < 0 && !(pad.held & BUTTON_A) && !fox.is_bouncing;
  if (fox.speed_y < S7_INT(6)) fox.speed_y += is_cut_short ? 3 * GRAVITY : GRAVITY;
  fox.airborne++;
}

static void bounce(S7Fixed speed, int *touched) {
  fox.speed_y = -speed;
  fox.is_bouncing = true;
  *touched = game.frames;
}

/* Shows an animation of things.aseprite, standing on (x, y) of the screen. */
static void show(int tag, int ticks, int x, int y, uint32_t flags) {
  int frame = s7_animation_frame(&things_art, tag, ticks);
  s7_screen_frame(&things_sheet, frame, x - THINGS_FRAME_WIDTH / 2, y - THINGS_FRAME_HEIGHT, flags);
}

static void show_fireworks(int x, int y) {
  for (int burst = 0; burst < 5; burst++) {
    /* A burst lasts 20 frames, and the one after it has another seed. */
    int time = game.frames + 4 * burst;
    S7Random place = s7_random_new(time / 20 * 5 + burst);
    show(THINGS_TAG_SPARKLE, time % 20, x + s7_random_range(&place, -56, 56), y - s7_random_range(&place, 16, 96), 0);
  }
}

/* Lets one of the map's objects act on the fox, and shows it. */
static void update_object(const WorldObject *object, int *touched, S7Point camera) {
  /* A gem that is taken and a slime that is stamped on end in a sparkle. */
  int x = object->x, y = object->y, tag = THINGS_TAG_SPARKLE;
  uint32_t flags = 0;
  if (object->class_id == WORLD_CLASS_SLIME) {
    int range = object->properties.range;
    int walked = s7_mul(*touched ? *touched : game.frames, object->properties.speed) % (4 * range);
    x += abs(walked - 2 * range) - range;
    flags = walked < 2 * range ? SPRITE_FLIP_X : 0;
  }
  int above = y - pixels(fox.y);
  bool touches = abs(x - pixels(fox.x)) < 12 && above > -TALLNESS && above < 13 && !fox.is_hurt;

  switch (object->class_id) {
  case WORLD_CLASS_GEM:
    if (*touched) break;
    tag = THINGS_TAG_GEM;
    if (touches) {
      game.gems++;
      *touched = game.frames;
    }
    break;
  case WORLD_CLASS_SLIME:
    if (*touched) break;
    tag = THINGS_TAG_SLIME;
    if (touches && fox.speed_y > 0) bounce(JUMP * 3 / 4, touched);
    else if (touches) fox.is_hurt = true;
    break;
  case WORLD_CLASS_SPRING:
    if (touches && fox.speed_y >= 0) bounce(BOUNCE, touched);
    tag = *touched ? THINGS_TAG_BOUNCE : THINGS_TAG_SPRING;
    break;
  case WORLD_CLASS_LANTERN:
    if (abs(x - pixels(fox.x)) < 8) game.checkpoint = object;
    tag = game.checkpoint == object ? THINGS_TAG_LIT : THINGS_TAG_LANTERN;
    break;
  case WORLD_CLASS_GOAL:
    game.is_won |= pixels(fox.x) >= x;
    if (game.is_won) show_fireworks(x - camera.x, y - camera.y);
    return;
  default:
    return;
  }
  show(tag, game.frames - *touched, x - camera.x, y - camera.y, flags);
}

/* Fireflies drift through the picture, and wrap round its edges. */
static void show_fireflies(S7Point camera) {
  /* The same seed in each frame gives each fly the same place and pace. */
  S7Random flies = s7_random_new(7);
  for (int fly = 0; fly < 10; fly++) {
    int time = s7_frame() + s7_random_range(&flies, 0, 4096), pace = s7_random_range(&flies, 100, 300);
    int x = s7_random_range(&flies, 0, 512) + time / 8 + pixels(12 * s7_sin(pace * time)) - camera.x;
    int y = s7_random_range(&flies, 150, 260) + pixels(8 * s7_cos(pace * time / 2)) - camera.y;
    show(THINGS_TAG_FIREFLY, time, x & 255, y, 0);
  }
}

static void show_fox(S7Point camera) {
  int tag = fox.is_hurt    ? HERO_TAG_HURT
            : fox.airborne ? (fox.speed_y < 0 ? HERO_TAG_JUMP : HERO_TAG_FALL)
            : fox.speed_x  ? HERO_TAG_RUN
            : game.is_won  ? HERO_TAG_CHEER
                           : HERO_TAG_IDLE;
  int x = pixels(fox.x) - camera.x, y = pixels(fox.y) - camera.y;
  s7_screen_frame(&hero_sheet, s7_animate(&fox.animator, &hero_art, tag), x - HERO_FRAME_WIDTH / 2,
                  y - HERO_FRAME_HEIGHT, fox.faces_left ? SPRITE_FLIP_X : 0);
}

static void show_status(void) {
  if (fox.speed_x && !game.has_started) s7_text_clear(&text);
  game.has_started |= fox.speed_x != 0;
  s7_text_ink(&text, S7_INK_WHITE);
  s7_text_print(&text, 3, 1, "");
  s7_text_int(&text, game.gems, 2);
  if (game.is_won) {
    s7_text_print(&text, 10, 3, "YOU ARE HOME!");
    s7_text_print(&text, 8, 5, "Start plays again");
  }
}

int main(void) {
  world = s7_level_load(&world_art, WORLD_COLORS, 3);
  forest = s7_level_load(&forest_art, FOREST_COLORS, 2);
  sky = s7_level_load(&sky_art, SKY_COLORS, 1);
  hero_sheet = s7_sheet_load(&hero_art, HERO_COLORS);
  things_sheet = s7_sheet_load(&things_art, THINGS_COLORS);
  S7Color dusk[] = {s7_hex(0x282868), s7_hex(0x7850A0), s7_hex(0xE87898), s7_hex(0xFFB880), s7_hex(0xFFE8B0)};
  s7_screen_gradient(140, dusk, 5);
  text = s7_screen_text();
  restart();

  for (;;) {
    S7Pad pad = game.is_won ? (S7Pad){0} : s7_pad(1);
    game.frames++;
    if (!fox.is_hurt) {
      steer(pad);
      move();
    } else if (fox.animator.is_over) {
      respawn();
    }

    S7Point camera = s7_level_camera(&world, pixels(fox.x) + 24, pixels(fox.y) - 24);
    s7_screen_level(0, &world, camera.x, camera.y);
    s7_screen_level(1, &forest, camera.x / 4, camera.y / 3);
    s7_screen_level(2, &sky, camera.x / 16, camera.y / 8);
    /* Sprites that are added first are in front. */
    show(THINGS_TAG_GEM, 0, 14, 19, 0);
    show_fox(camera);
    for (int n = 0; n < WORLD_OBJECT_COUNT; n++) {
      bool is_near = abs(world_objects[n].x - pixels(fox.x)) < SCREEN_WIDTH + 64;
      if (is_near) update_object(&world_objects[n], &game.touched[n], camera);
    }
    show_fireflies(camera);
    s7_present();

    /* Text and colours change at once, so they change here, in vblank. */
    if (game.frames % 3 == 0) s7_palette_cycle(WATERFALL_COLORS, 8);
    if (game.frames % 8 == 0) s7_palette_cycle(CRYSTAL_COLORS, 8);
    show_status();
    if (s7_pad(1).pressed & BUTTON_START) restart();
  }
}
