/* Made by `cargo xtask generate`. Do not edit.
   The Slope7 SDK for C and assembly. Link slope7.o with slope7.ld and --gc-sections. */
#ifndef SLOPE7_H
#define SLOPE7_H

#include "slope7_regs.h"

#ifndef __ASSEMBLER__
#include <stdbool.h>
#include <stddef.h>

/* A constant as a fixed-point number, a whole number as one, and an angle in degrees. */
#define S7_FX(value) ((S7Fixed)((value) * 65536.0 + ((value) < 0 ? -0.5 : 0.5)))
#define S7_INT(value) ((S7Fixed)((value) * 65536))
#define S7_DEGREES(value) ((S7Angle)((value) * 65536 / 360))

/* A piece of converted art, as in `&hero_art`. Its own header defines it. */
typedef struct S7Art S7Art;

/* The three kinds of paint: a palette index, or a pointer to an image. */
#define S7_COLOR(index) ((S7Paint){.tag = S7_PAINT_COLOR, .color = (index)})
#define S7_PATTERN(image) ((S7Paint){.tag = S7_PAINT_PATTERN, .pattern = (image)})
#define S7_TEXTURE(image) ((S7Paint){.tag = S7_PAINT_TEXTURE, .texture = (image)})

#define S7_TEXT_OF(token) #token
#define S7_LINE_TEXT(line) S7_TEXT_OF(line)
/* Panics, naming the place, unless the condition holds. */
#define S7_ASSERT(condition) \
  ((condition) ? (void)0 : s7_panic(__FILE__ ":" S7_LINE_TEXT(__LINE__) ": assertion failed: " #condition))

// The eight ways to lay a shape down. Each value is the blitter's flags for it.
enum S7Orientation
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // As it is.
  S7_ORIENTATION_NORMAL = 0,
  // Mirrored left to right.
  S7_ORIENTATION_FLIP_X = 4,
  // Mirrored top to bottom.
  S7_ORIENTATION_FLIP_Y = 8,
  // Turned by half.
  S7_ORIENTATION_TURN180 = 12,
  // Mirrored in the diagonal from the top left: rows become columns.
  S7_ORIENTATION_TRANSPOSE = 16,
  // Turned clockwise by a quarter.
  S7_ORIENTATION_TURN90 = 20,
  // Turned clockwise by three quarters.
  S7_ORIENTATION_TURN270 = 24,
  // Mirrored in the diagonal from the top right.
  S7_ORIENTATION_ANTI_TRANSPOSE = 28,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum S7Orientation S7Orientation;
#else
typedef uint32_t S7Orientation;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The colours of text.
enum S7Ink
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  S7_INK_WHITE,
  S7_INK_YELLOW,
  S7_INK_RED,
  S7_INK_GREEN,
  S7_INK_BLUE,
  S7_INK_ORANGE,
  S7_INK_PINK,
  S7_INK_GRAY,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum S7Ink S7Ink;
#else
typedef uint32_t S7Ink;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A half of video memory. The blitter reaches both.
enum S7Memory
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // For maps, and for bitmaps that a layer shows.
  S7_MEMORY_VRAM,
  // For tiles, sprites and whatever the blitter reads.
  S7_MEMORY_TILES,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum S7Memory S7Memory;
#else
typedef uint32_t S7Memory;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// An address, a stride and a clip rectangle: where the blitter draws.
typedef struct S7Target {
  // The address of pixel (0, 0).
  uint32_t address;
  // Bytes from row to row.
  int32_t stride;
  // The blitter's `CLIP_MIN`.
  uint32_t clip_min;
  // The blitter's `CLIP_MAX`.
  uint32_t clip_max;
} S7Target;

// A blit list. Draw shapes into it once, then [`run`](Self::run) it onto any target, at any offset,
// as often as you like. A shape takes 4 bytes, and 4 more for each register that differs from the
// shape before: 84 at most.
typedef struct S7BlitList {
  uint32_t address;
  uint32_t end;
  uint32_t limit;
  // The registers whose working copies will hold `values`, and those that the next shape loads.
  uint32_t known;
  uint32_t changed;
  uint32_t values[20];
} S7BlitList;

// Where shapes go: onto a target now, or into a list for later.
typedef struct S7Canvas {
  // The pixels that shapes land on, if there is no list.
  struct S7Target target;
  // The list that keeps them, or null.
  struct S7BlitList *list;
} S7Canvas;

// 8-bit pixels in video memory. As a pattern or a texture it repeats if its sides are powers of two.
typedef struct S7Image {
  // The address of the top left pixel.
  uint32_t address;
  // Bytes from row to row.
  int32_t stride;
  // Pixels in a row.
  int32_t width;
  // How many rows.
  int32_t height;
  // The blitter's `SRC_MASK` for it.
  uint32_t mask;
  // The blitter's `KEYED` and `COLOR` for it.
  uint32_t mode;
} S7Image;

// A corner between pixels: pixel (x, y) lies to its lower right. Shapes take ±8191.
typedef struct S7Point {
  // The column.
  int32_t x;
  // The row.
  int32_t y;
} S7Point;

// A signed 16.16 fixed-point number. Like the machine's own arithmetic, it wraps on overflow.
typedef int32_t S7Fixed;
// 0.
#define S7Fixed_ZERO 0
// 0.5.
#define S7Fixed_HALF (1 << 15)
// 1.
#define S7Fixed_ONE (1 << 16)
// The smallest step, 1/65536.
#define S7Fixed_EPSILON 1
// The greatest value, just under 32768.
#define S7Fixed_MAX INT32_MAX

// Rows of pixels between two straight edges, in the blitter's own terms: row i has the columns from
// ⌊start + i·slope⌋ up to, but not including, ⌊end + i·end_slope⌋.
typedef struct S7Trapezoid {
  // Where row 0 and column 0 meet. Flips mirror about this corner.
  struct S7Point origin;
  // How many rows; none if negative.
  int32_t rows;
  // The first edge in row 0.
  S7Fixed start;
  // Its step per row.
  S7Fixed slope;
  // The second edge in row 0.
  S7Fixed end;
  // Its step per row.
  S7Fixed end_slope;
  // Which way the rows and columns run.
  S7Orientation orientation;
} S7Trapezoid;

// What a shape is filled with.
enum S7Paint_Tag
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // One palette index.
  S7_PAINT_COLOR,
  // An image, with sides that are powers of two, repeated from the target's pixel (0, 0). It stays
  // put, so it runs on from one shape into the next.
  S7_PAINT_PATTERN,
  // An image that is fixed to the shape. Each shape says how.
  S7_PAINT_TEXTURE,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum S7Paint_Tag S7Paint_Tag;
#else
typedef uint32_t S7Paint_Tag;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

typedef struct S7Paint {
  S7Paint_Tag tag;
  union {
    struct {
      uint8_t color;
    };
    struct {
      const struct S7Image *pattern;
    };
    struct {
      const struct S7Image *texture;
    };
  };
} S7Paint;

// A position or direction with fractions, such as a place on a Mode 7 plane.
typedef struct S7Vec2 {
  // To the right.
  S7Fixed x;
  // Downward.
  S7Fixed y;
} S7Vec2;

// Which source pixel each pixel of a shape shows: first + column·per_column + row·per_row.
typedef struct S7Mapping {
  // The source position in row 0 and column 0.
  struct S7Vec2 first;
  // Its step per column.
  struct S7Vec2 per_column;
  // Its step per row.
  struct S7Vec2 per_row;
  // Columns count from the origin, so that the edges cut the shape out of the source. Otherwise
  // they count from the first edge, which shears the source.
  bool grid;
} S7Mapping;

// One end of a wall.
typedef struct S7Upright {
  // Its column.
  int32_t x;
  // Its upper corner's row.
  int32_t top;
  // Its lower corner's row.
  int32_t bottom;
} S7Upright;

// A corner of a textured polygon.
typedef struct S7Vertex {
  // Where it is on the target.
  struct S7Point at;
  // The corner of the texture that lies there.
  struct S7Point texel;
} S7Vertex;

// The parts of a piece of art, whose sizes are in its description.
typedef struct S7ArtParts {
  const uint32_t *info;
  const uint8_t *palette;
  const uint8_t *tiles;
  const uint8_t *map;
  const uint8_t *animated;
} S7ArtParts;

// A sheet's frames in tile memory.
typedef struct S7Sheet {
  struct S7ArtParts art;
  // Added to each frame's word: where the tiles and the colours are.
  uint32_t base;
} S7Sheet;

// Keeps the time of one actor's animation. All zeros is a new one.
typedef struct S7Animator {
  // The animation that is playing.
  uint32_t tag;
  // How long it has played. Set it to 0 to start again.
  uint32_t ticks;
  // Whether it has shown its last frame in full.
  bool is_over;
} S7Animator;

// A tile map or a bitmap, and how a layer is to show it. Each field is the register of its name.
typedef struct S7Plane {
  // The mode and the size.
  uint32_t ctrl;
  // The address of the map or bitmap, in VRAM.
  uint32_t map;
  // The address of tile 0, in tile memory.
  uint32_t tiles;
  // The first palette entry.
  uint32_t palette;
  // The depths of the two priorities.
  uint32_t depth;
} S7Plane;

// A rectangle of pixels. One with no positive width or height is empty.
typedef struct S7Rect {
  // The first column.
  int32_t x;
  // The first row.
  int32_t y;
  // How many columns.
  int32_t width;
  // How many rows.
  int32_t height;
} S7Rect;

// A picture or a map, ready for a layer.
typedef struct S7Level {
  // What the layer shows. Change its depth or its mode here.
  struct S7Plane plane;
  // The whole level's width in pixels.
  int32_t width;
  // Its height.
  int32_t height;
  struct S7ArtParts art;
  // The side of a streamed level's plane, in tiles.
  int32_t side;
  // The tiles that the plane holds.
  struct S7Rect loaded;
  // Added to a row of the level to give its row in the plane.
  int32_t row_offset;
  uint32_t ticks;
} S7Level;

// Random numbers that follow from a seed: PCG32, on the stream of its reference program. They are
// for games, not for secrets.
typedef struct S7Random {
  uint64_t state;
} S7Random;

// An angle in 65536ths of a turn, clockwise on the screen. Whole turns make no difference.
typedef int32_t S7Angle;
// 0°.
#define S7Angle_ZERO 0
// 90°.
#define S7Angle_QUARTER (1 << 14)
// 180°.
#define S7Angle_HALF (1 << 15)
// 360°.
#define S7Angle_TURN (1 << 16)

// Five bits each of red, green and blue, as the palette holds them.
typedef uint16_t S7Color;

// How far a step on the screen moves on the plane: (a, c) for a dot, and (b, d) for a line.
typedef struct S7Matrix {
  // The step in u for each dot.
  S7Fixed a;
  // The step in u for each line.
  S7Fixed b;
  // The step in v for each dot.
  S7Fixed c;
  // The step in v for each line.
  S7Fixed d;
} S7Matrix;
// Shows the plane as it is.
#define S7Matrix_IDENTITY (S7Matrix){ .a = S7Fixed_ONE, .b = S7Fixed_ZERO, .c = S7Fixed_ZERO, .d = S7Fixed_ONE }

// An eye above a plane, looking level. Lengths are in the plane's pixels.
typedef struct S7Camera {
  // The place on the plane under the eye.
  struct S7Vec2 position;
  // 0 looks up the map, and a quarter turn to the right.
  S7Angle heading;
  // The eye's height, within ±4095. From below, the plane is a ceiling.
  S7Fixed height;
  // The first line below the horizon. It may lie off the picture.
  int32_t horizon;
  // The angle between the picture's left and right edges, from 10° to 170°.
  S7Angle field_of_view;
} S7Camera;

// What a [`Camera`] sees.
typedef struct S7View {
  // The place on the plane under the eye.
  struct S7Vec2 position;
  // One step along the heading.
  struct S7Vec2 forward;
  // The eye's height.
  S7Fixed height;
  // The first line below the horizon.
  int32_t horizon;
  // The depth at which a pixel of the plane is as wide as a dot.
  S7Fixed focal;
} S7View;

// Where something in the world shows.
typedef struct S7Projected {
  // The place on the screen, which may lie off the picture.
  struct S7Vec2 screen;
  // Dots for each pixel of the plane, at this depth.
  S7Fixed scale;
  // The distance along the heading. Draw the greatest first.
  S7Fixed depth;
} S7Projected;

// Haze that thickens with depth.
typedef struct S7Fog {
  // What the distance fades to.
  S7Color color;
  // The depth up to which all is clear.
  S7Fixed near;
  // The depth from which nothing shows through.
  S7Fixed far;
} S7Fog;

// One entry of the sprite table. Make it once, then show a copy of it [`at`](Self::at) each place.
typedef struct S7Sprite {
  // The top left corner.
  uint32_t position;
  // The second word.
  uint32_t attributes;
} S7Sprite;

// 32 by 28 characters of ASCII with a drop shadow. A change shows at once. It takes the palette's
// last 32 entries, and works with `write!`.
typedef struct S7Text {
  uint32_t map;
  uint32_t tiles;
  uint32_t column;
  uint32_t row;
  uint32_t margin;
  S7Ink ink;
} S7Text;

// A position or direction in space.
typedef struct S7Vec3 {
  // To the right.
  S7Fixed x;
  // Downward.
  S7Fixed y;
  // Away from the eye.
  S7Fixed z;
} S7Vec3;

// Turns and scales vectors. In `a * b`, `b` acts first.
typedef struct S7Matrix3 {
  // Each gives one coordinate of the result.
  struct S7Vec3 rows[3];
} S7Matrix3;

// Where something is and which way it faces: a matrix, and then a move. In `a * b`, `b` acts first.
typedef struct S7Transform {
  // Turns and scales it about its own origin.
  struct S7Matrix3 matrix;
  // Where that origin goes.
  struct S7Vec3 position;
} S7Transform;

// An eye in space, which looks along its own z.
typedef struct S7Camera3 {
  // Where it is, and a rotation for the way that it looks.
  struct S7Transform transform;
  // Where on the screen it looks.
  struct S7Point center;
  // The depth at which a unit is as wide as a dot, from 64 to 1,024.
  S7Fixed focal;
  // Nothing nearer shows. At least 1/16.
  S7Fixed near;
  // The direction to the light in the world, at a length of 1.
  struct S7Vec3 light;
} S7Camera3;

// A triangle of a mesh.
typedef struct S7Face {
  // Places among the vertices, clockwise as seen from outside.
  uint16_t corners[3];
  // Its palette index; with shades, the darkest.
  uint8_t color;
  // How many indices from `color` on run from dark to light. 0 and 1 leave it unlit.
  uint8_t shades;
} S7Face;

// One pad's buttons in this frame.
typedef struct S7Pad {
  // The buttons that are down.
  uint32_t held;
  // Those that went down in this frame.
  uint32_t pressed;
} S7Pad;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The page of the screen's bitmap that the next frame will show.
struct S7Canvas s7_canvas(void);

// An image as something to draw into.
struct S7Canvas s7_image_canvas(const struct S7Image *image);

// Narrows what may be drawn.
void s7_clip(struct S7Canvas *canvas, int32_t x, int32_t y, int32_t width, int32_t height);

// An empty blit list with room for `bytes` of shapes, each of at most 84.
struct S7BlitList s7_list_new(uint32_t bytes);

// A list as something to draw into.
struct S7Canvas s7_list_canvas(struct S7BlitList *list);

// Empties a list, once the blitter is done with it.
void s7_list_reset(struct S7BlitList *list);

// Starts drawing a list onto a canvas that is not itself a list, moved by (x, y).
void s7_list_run(const struct S7BlitList *list, const struct S7Canvas *canvas, int32_t x, int32_t y);

// A trapezoid. A texture's rows start at the first edge.
void s7_trapezoid(struct S7Canvas *canvas, const struct S7Trapezoid *shape, struct S7Paint paint);

// A trapezoid with any affine mapping of an image.
void s7_mapped(struct S7Canvas *canvas,
               const struct S7Trapezoid *shape,
               const struct S7Image *image,
               const struct S7Mapping *mapping);

// A rectangle whose sides move right by `slope` in each row. A texture is stretched over it.
void s7_parallelogram(struct S7Canvas *canvas,
                      int32_t x,
                      int32_t y,
                      int32_t width,
                      int32_t height,
                      S7Fixed slope,
                      struct S7Paint paint);

// A rectangle. A texture repeats from its top left corner.
void s7_rectangle(struct S7Canvas *canvas,
                  int32_t x,
                  int32_t y,
                  int32_t width,
                  int32_t height,
                  struct S7Paint paint);

// A rectangle of one colour.
void s7_fill(struct S7Canvas *canvas, int32_t x, int32_t y, int32_t width, int32_t height, uint8_t color);

// Fills all that may be drawn.
void s7_clear(struct S7Canvas *canvas, uint8_t color);

// An image, with its top left corner at (x, y).
void s7_copy(struct S7Canvas *canvas, int32_t x, int32_t y, const struct S7Image *image);

// An image flipped or turned in place.
void s7_oriented(struct S7Canvas *canvas,
                 int32_t x,
                 int32_t y,
                 const struct S7Image *image,
                 S7Orientation orientation);

// An image stretched over a rectangle.
void s7_scale(struct S7Canvas *canvas,
              int32_t x,
              int32_t y,
              int32_t width,
              int32_t height,
              const struct S7Image *image);

// An image leaning right by `lean` for each row above its foot.
void s7_shear(struct S7Canvas *canvas, int32_t x, int32_t y, const struct S7Image *image, S7Fixed lean);

// The hexagon in a rectangle, with its level top and bottom `inset` shorter at each end.
void s7_hexagon(struct S7Canvas *canvas,
                int32_t x,
                int32_t y,
                int32_t width,
                int32_t height,
                int32_t inset,
                struct S7Paint paint);

// The diamond in a rectangle. A texture is cut out of the image's top left.
void s7_diamond(struct S7Canvas *canvas,
                int32_t x,
                int32_t y,
                int32_t width,
                int32_t height,
                struct S7Paint paint);

// The diamond in a rectangle, showing all of an image as a floor tile seen from a corner.
void s7_iso_floor(struct S7Canvas *canvas,
                  int32_t x,
                  int32_t y,
                  int32_t width,
                  int32_t height,
                  const struct S7Image *image);

// A rectangle whose top and bottom move down by `slope` in each column. A texture is stretched over it.
void s7_iso_wall(struct S7Canvas *canvas,
                 int32_t x,
                 int32_t y,
                 int32_t width,
                 int32_t height,
                 S7Fixed slope,
                 struct S7Paint paint);

// A wall of one colour in perspective, drawn only if `left` is left of `right`.
void s7_wall(struct S7Canvas *canvas,
             const struct S7Upright *left,
             const struct S7Upright *right,
             uint8_t color);

// Column `u` of an image, stretched from `top` to `bottom` in column `x`.
void s7_wall_column(struct S7Canvas *canvas,
                    int32_t x,
                    S7Fixed top,
                    S7Fixed bottom,
                    const struct S7Image *image,
                    int32_t u);

// A triangle of one colour.
void s7_triangle(struct S7Canvas *canvas,
                 struct S7Point a,
                 struct S7Point b,
                 struct S7Point c,
                 uint8_t color);

// A triangle with an image mapped evenly between its corners.
void s7_textured_triangle(struct S7Canvas *canvas,
                          const struct S7Vertex *a,
                          const struct S7Vertex *b,
                          const struct S7Vertex *c,
                          const struct S7Image *image);

// A convex quad of one colour, from four corners.
void s7_quad(struct S7Canvas *canvas, const struct S7Point *corners, uint8_t color);

// A convex textured quad, from four corners.
void s7_textured_quad(struct S7Canvas *canvas, const struct S7Vertex *corners, const struct S7Image *image);

// A convex quad that shows all of an image, from four corners clockwise from its top left.
void s7_image_quad(struct S7Canvas *canvas, const struct S7Point *corners, const struct S7Image *image);

// Draws the scene's triangles, the nearer over the further.
void s7_scene_draw(struct S7Canvas *canvas);

// Loads a sheet's frames, and its colours from `first_entry` on, which is a multiple of 16. It sets
// `SPRITE_PALETTE`, so sheets that show together start within the same 256 entries.
struct S7Sheet s7_sheet_load(const struct S7Art *art, uint32_t first_entry);

// Adds a frame of a sheet to the next picture, with its top left corner at (x, y), if any of it shows.
// `flags` are `SPRITE_` bits: the flips, which mirror it in place, `SPRITE_BLEND` and a priority.
void s7_screen_frame(const struct S7Sheet *sheet, uint32_t frame, int32_t x, int32_t y, uint32_t flags);

// Gives the frame to show now, and moves on by a tick. Another `tag` than last time starts afresh.
uint32_t s7_animate(struct S7Animator *animator, const struct S7Art *art, uint32_t tag);

// The frame that an animation shows `ticks` after its start, at 60 ticks a second.
uint32_t s7_animation_frame(const struct S7Art *art, uint32_t tag, uint32_t ticks);

// Loads a picture or map of any size, with its colours from `first_entry` on, at a depth from 0 to 15.
struct S7Level s7_level_load(const struct S7Art *art, uint32_t first_entry, uint32_t depth);

// The same, where a streamed level's plane has `window` pixels a side: 512, 1024 or 2048.
struct S7Level s7_level_load_with_window(const struct S7Art *art,
                                         uint32_t first_entry,
                                         uint32_t depth,
                                         uint32_t window);

// The camera that has (x, y) in the middle of the picture, as far as the level's edges allow.
struct S7Point s7_level_camera(const struct S7Level *level, int32_t x, int32_t y);

// Shows a level on a layer, with its pixel (x, y) at the top left. Call it for each frame: it streams
// what comes into view and moves the animated tiles on. A level that fits a plane repeats.
void s7_screen_level(uint32_t layer, struct S7Level *level, int32_t x, int32_t y);

// Makes a level's plane hold this area of it, for a program that sets up the layer itself.
void s7_level_stream(struct S7Level *level, int32_t x, int32_t y, int32_t width, int32_t height);

// Moves a level's animated tiles on by a tick, for a program that sets up the layer itself.
void s7_screen_animate(struct S7Level *level);

// Random numbers that follow from a seed.
struct S7Random s7_random_new(uint32_t seed);

// 32 random bits.
uint32_t s7_random_bits(struct S7Random *random);

// A whole or fixed-point number from `low` up to but not including `high`.
int32_t s7_random_range(struct S7Random *random, int32_t low, int32_t high);

// The product.
S7Fixed s7_mul(S7Fixed a, S7Fixed b);

// The quotient, which saturates.
S7Fixed s7_div(S7Fixed a, S7Fixed b);

// 1 / value.
S7Fixed s7_recip(S7Fixed value);

// The square root.
S7Fixed s7_sqrt(S7Fixed value);

// The sine.
S7Fixed s7_sin(S7Angle angle);

// The cosine.
S7Fixed s7_cos(S7Angle angle);

// A vector turned clockwise.
struct S7Vec2 s7_rotated(struct S7Vec2 vector, S7Angle angle);

// A colour from 0xRRGGBB.
S7Color s7_hex(uint32_t rgb);

// The colour share/256 of the way from one to another.
S7Color s7_mix(S7Color from, S7Color to, uint32_t share);

// The matrix that shows a plane turned clockwise and `zoom` times as large.
struct S7Matrix s7_rotate_zoom(S7Angle angle, S7Fixed zoom);

// A camera at the plane's corner, 32 high, with the horizon on line 80 and a 75-degree view.
struct S7Camera s7_camera(void);

// Moves a camera along its heading.
void s7_camera_advance(struct S7Camera *camera, S7Fixed distance);

// Works out, once for the frame, what the floor and the projection both need.
struct S7View s7_camera_view(const struct S7Camera *camera);

// Finds where the point `altitude` above `place` shows. False if it is behind the eye or far off the picture.
bool s7_project(const struct S7View *view, struct S7Vec2 place, S7Fixed altitude, struct S7Projected *result);

// How thick the fog is at a depth, from 0 to 16.
uint32_t s7_fog_weight(const struct S7Fog *fog, S7Fixed depth);

// Sleeps until the blitter is done and vblank starts, then shows together all that the
// `s7_screen_` and `s7_hdma_` functions were given. Sprites are given anew for each frame; all else stays.
void s7_present(void);

// Sets a display register, given by its `OFS_` offset.
void s7_screen_set(uint32_t offset, uint32_t value);

// Says which `SOURCE_` bits are on the main screen. Layers and sprites join it when they are set.
void s7_screen_show(uint32_t sources);

// Shows a plane on layer 0, 1, 2 or 3.
void s7_screen_layer(uint32_t layer, const struct S7Plane *plane);

// Puts (x, y) of a layer's plane at the top left of the picture.
void s7_screen_scroll(uint32_t layer, S7Fixed x, S7Fixed y);

// Shows a picture-sized bitmap of two pages on a layer, to draw in through `s7_canvas`.
void s7_screen_bitmap(uint32_t layer, uint32_t depth);

// Adds a sprite to the next frame, behind those added before it.
void s7_screen_sprite(struct S7Sprite sprite, int32_t x, int32_t y);

// Shows a Mode 7 layer flat through a matrix, with `pivot` of its plane at `on_screen`.
void s7_screen_transform(uint32_t layer,
                         const struct S7Matrix *matrix,
                         struct S7Vec2 pivot,
                         struct S7Point on_screen);

// Shows a Mode 7 layer in perspective, and hides it beyond the horizon.
void s7_screen_floor(uint32_t layer, const struct S7View *view);

// Shows a layer only above the floor's horizon.
void s7_screen_sky(uint32_t layer);

// Fades the `SOURCE_` bits into fog, by the depth of the floor on each line.
void s7_screen_fog(uint32_t sources, const struct S7View *view, const struct S7Fog *fog);

// Shades the backdrop through the stops over the first `lines` lines.
void s7_screen_gradient(int32_t lines, const S7Color *stops, uint32_t stop_count);

// Starts a new table for a display register's offset or an address, in place of any that it has.
void s7_hdma_begin(uint32_t target, uint32_t record_words);

// Adds a record that is written once and kept for `lines` lines.
void s7_hdma_hold(int32_t lines, const uint32_t *record);

// Adds a record for each of the next `lines` lines.
void s7_hdma_each_line(int32_t lines, const uint32_t *records);

// Drops the table for `target`.
void s7_hdma_stop(uint32_t target);

// Points a channel at a table of your own, from the next frame on. `target` is an address.
void s7_channel_start(uint32_t channel, uint32_t target, uint32_t record_words, const uint32_t *table);

// Shows a grid of 32 by 28 characters on layer 3, in front of everything.
struct S7Text s7_screen_text(void);

// Empties the grid.
void s7_text_clear(struct S7Text *text);

// Sets the colour of what is written next.
void s7_text_ink(struct S7Text *text, S7Ink ink);

// Writes from a place on.
void s7_text_print(struct S7Text *text, uint32_t column, uint32_t row, const char *characters);

// Writes a number at the cursor, padded on the left to `width`.
void s7_text_int(struct S7Text *text, int32_t value, uint8_t width);

// The sum.
struct S7Vec3 s7_vec3_add(struct S7Vec3 a, struct S7Vec3 b);

// The difference.
struct S7Vec3 s7_vec3_sub(struct S7Vec3 a, struct S7Vec3 b);

// A vector times a number.
struct S7Vec3 s7_vec3_scale(struct S7Vec3 vector, S7Fixed factor);

// The dot product.
S7Fixed s7_vec3_dot(struct S7Vec3 a, struct S7Vec3 b);

// The cross product.
struct S7Vec3 s7_vec3_cross(struct S7Vec3 a, struct S7Vec3 b);

// The length, which saturates.
S7Fixed s7_vec3_length(struct S7Vec3 vector);

// The same direction at a length of 1.
struct S7Vec3 s7_vec3_normalized(struct S7Vec3 vector);

// Rolls clockwise, then pitches up, then yaws to the right.
struct S7Matrix3 s7_matrix3_rotation(S7Angle yaw, S7Angle pitch, S7Angle roll);

// Makes everything `factor` times as large.
struct S7Matrix3 s7_matrix3_scaling(S7Fixed factor);

// The product, in which `b` acts first.
struct S7Matrix3 s7_matrix3_mul(const struct S7Matrix3 *a, const struct S7Matrix3 *b);

// A matrix times a vector.
struct S7Vec3 s7_matrix3_apply(const struct S7Matrix3 *matrix, struct S7Vec3 vector);

// The product, in which `b` acts first.
struct S7Transform s7_transform_mul(const struct S7Transform *a, const struct S7Transform *b);

// Where a transform takes a point.
struct S7Vec3 s7_transform_apply(const struct S7Transform *transform, struct S7Vec3 point);

// What undoes a transform whose matrix is a rotation.
struct S7Transform s7_transform_inverse(const struct S7Transform *transform);

// An eye at the origin, with a view of 65 degrees and the light above its left shoulder.
struct S7Camera3 s7_camera3(void);

// Finds where a point of the world shows. False if it is too near, or far off the picture.
bool s7_camera3_project(const struct S7Camera3 *camera, struct S7Vec3 point, struct S7Point *result);

// The direction that a face faces, at a length of 1. It is slow, so work it out once.
struct S7Vec3 s7_face_normal(const struct S7Face *face, const struct S7Vec3 *vertices);

// Empties the scene for a new picture. It has room for 1,024 triangles.
void s7_scene_begin(const struct S7Camera3 *camera);

// Adds those faces of a mesh of up to 1,024 vertices that are turned to the eye and on the picture.
// `normals` has one for each face, or is null for no light.
void s7_scene_add(const struct S7Vec3 *vertices,
                  uint32_t vertex_count,
                  const struct S7Face *faces,
                  uint32_t face_count,
                  const struct S7Vec3 *normals,
                  const struct S7Transform *placed);

// Prints to the console.
void s7_print(const char *text);

// Prints a whole number.
void s7_print_int(int32_t value);

// Prints eight hexadecimal digits.
void s7_print_hex(uint32_t value);

// Prints a fixed-point number with four decimals.
void s7_print_fixed(S7Fixed value);

// Stops the machine.
void s7_exit(uint8_t code) __attribute__((noreturn));

// Prints a line and exits with 101.
void s7_panic(const char *message) __attribute__((noreturn));

// Records and prints one result of a test ROM. The name must last.
void s7_check(const char *name, bool passed);

// Checks that two values are equal, and prints both if not.
void s7_check_equal(const char *name, int32_t actual, int32_t expected);

// Shows the results, and exits with the number of failures.
void s7_finish_checks(void) __attribute__((noreturn));

// The `BUTTON_` bits of pad 1 or 2.
struct S7Pad s7_pad(uint32_t number);

// How many vblanks have started.
uint32_t s7_frame(void);

// The low 32 bits of the cycle counter.
uint32_t s7_cycles(void);

// Sleeps until the next vblank starts.
void s7_wait_for_vblank(void);

// Sleeps until the blitter has drawn all that it was given.
void s7_wait_for_blitter(void);

// Calls an ordinary function for each of the `IRQ_` causes, which are already cleared.
void s7_set_handler(uint32_t causes, void (*handler)(uint32_t causes));

// Says where the beam raises `IRQ_RASTER`.
void s7_set_raster(uint32_t line, uint32_t dot);

// Holds interrupts back, and returns what `s7_restore_interrupts` needs.
uint32_t s7_mask_interrupts(void);

// Undoes `s7_mask_interrupts`.
void s7_restore_interrupts(uint32_t before);

// Reserves video memory and returns its address. It panics if there is no room.
uint32_t s7_alloc(S7Memory memory, uint32_t bytes);

// How many bytes are left.
uint32_t s7_available(S7Memory memory);

// Gives back an allocation and every later one in the same memory.
void s7_free_from(uint32_t address);

// Reserves room for data, copies it there and returns its address.
uint32_t s7_load(S7Memory memory, const void *data, uint32_t bytes);

// Copies into video memory, the palette or the sprite table by DMA.
void s7_upload(uint32_t address, const void *data, uint32_t bytes);

// Sets bytes of video memory, the palette or the sprite table by DMA.
void s7_video_fill(uint32_t address, uint32_t bytes, uint8_t value);

// Sets one palette entry.
void s7_palette_set(uint32_t entry, S7Color color);

// Sets `count` entries.
void s7_palette_load(uint32_t first, const S7Color *colors, uint32_t count);

// Fills `count` entries with a ramp through the stops.
void s7_palette_ramp(uint32_t first, uint32_t count, const S7Color *stops, uint32_t stop_count);

// Fills `count` entries with those from `source`, mixed share/256 of the way to a colour.
void s7_palette_shade(uint32_t first, uint32_t count, uint32_t source, S7Color toward, uint32_t share);

// Moves `count` colours from `first` up by one entry, and the last to the first.
void s7_palette_cycle(uint32_t first, uint32_t count);

// The 8-bit pixels that lie row after row from an address in video memory.
struct S7Image s7_image_at(uint32_t address, int32_t width, int32_t height);

// A new image of index 0.
struct S7Image s7_image_new(S7Memory memory, int32_t width, int32_t height);

// A new image with a copy of the pixels.
struct S7Image s7_image_load(S7Memory memory, int32_t width, int32_t height, const void *pixels);

// A piece of an image. It shares the pixels.
struct S7Image s7_image_part(const struct S7Image *image,
                             int32_t x,
                             int32_t y,
                             int32_t width,
                             int32_t height);

// The same pixels with index 0 transparent.
struct S7Image s7_image_keyed(const struct S7Image *image);

// The same pixels with `offset` added to each index as it is drawn.
struct S7Image s7_image_tinted(const struct S7Image *image, uint8_t offset);

// Loads a picture or map from `slope7 convert` into video memory, all but its palette.
struct S7Plane s7_plane_load(uint32_t ctrl,
                             const void *map,
                             uint32_t map_bytes,
                             const void *tiles,
                             uint32_t tile_bytes);

// A tile map of `columns` by `rows` entries, each a power of two. `bpp` is 1, 2, 4 or 8.
struct S7Plane s7_plane_tiled(uint32_t map, uint32_t tiles, uint32_t columns, uint32_t rows, uint32_t bpp);

// A bitmap whose sides are powers of two.
struct S7Plane s7_plane_bitmap(uint32_t address, uint32_t width, uint32_t height, uint32_t bpp);

// Sends a plane through the matrix. `outside` is a `LAYER_OUTSIDE_` value.
void s7_plane_mode7(struct S7Plane *plane, uint32_t outside);

// Puts a plane in front of all that has a smaller depth, from 0 to 15.
void s7_plane_depth(struct S7Plane *plane, uint32_t depth);

// Puts a plane on a layer at once, for programs that never call `s7_present`.
void s7_plane_apply(const struct S7Plane *plane, uint32_t layer);

// A sprite from tiles of 4 or 8 bits a pixel. Add `SPRITE_` bits to its attributes.
struct S7Sprite s7_sprite(uint32_t tiles, uint32_t width, uint32_t height, uint32_t bpp);

// A sprite that shows an image in tile memory.
struct S7Sprite s7_sprite_from_image(const struct S7Image *image);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

/* The compiler's own helpers, which slope7.o also has. */
#ifndef __cplusplus
void *memcpy(void *to, const void *from, size_t bytes);
void *memmove(void *to, const void *from, size_t bytes);
void *memset(void *to, int value, size_t bytes);
int memcmp(const void *a, const void *b, size_t bytes);
#endif

#endif /* __ASSEMBLER__ */
#endif
