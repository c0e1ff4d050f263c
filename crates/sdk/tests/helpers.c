/* Calls the SDK from C on the machine, and checks the results. `cargo xtask roms --check` builds this
   with each compiler, and compares its output with the committed slope7.o and with a fresh one. */
#include "slope7.h"

#define CHECK(condition) s7_check(#condition, condition)
#define PIXEL(image, x, y) (((volatile uint8_t *)(image).address)[(y) * (image).stride + (x)])

static const uint8_t texels[16] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 0};
static S7Image texture;
static volatile int constructed, initialised = 42, rasters;

__attribute__((constructor)) static void construct(void) { constructed = 1; }

static void start_up_and_builtins(void) {
    volatile int64_t large = -1234567890123;
    volatile float third = 1.0f / 3;
    volatile double tenth = 0.1;
    volatile size_t size = 9;
    char text[12];
    memset(text, 'x', size + 3);
    memcpy(text, "abcdefghi", size);
    memmove(text + 1, text, size);
    CHECK(constructed && initialised == 42);
    CHECK(memcmp(text, "aabcdefghixx", size + 3) == 0);
    CHECK(large / 1000003 == -1234564 && large % 1000 == -123);
    CHECK((int)(third * 300.5f) == 100 && (int)(7 / tenth + third) == 70);
}

static void arithmetic(void) {
    CHECK(s7_mul(S7_FX(-1.5), S7_INT(3)) == S7_FX(-4.5) && s7_div(S7_INT(3), S7_FX(-1.5)) == S7_INT(-2));
    CHECK(s7_recip(S7_INT(8)) == S7_FX(0.125) && s7_sqrt(S7_FX(6.25)) == S7_FX(2.5));
    CHECK(s7_sin(S7_DEGREES(90)) == FIXED_ONE && s7_cos(S7_DEGREES(180)) == -FIXED_ONE);
    CHECK(s7_rotated((S7Vec2){S7_INT(2), 0}, S7_DEGREES(90)).y == S7_INT(2));
    CHECK(s7_mix(s7_hex(0xF00000), s7_hex(0x0000F0), 128) == (COLOR_RED(15) | COLOR_BLUE(15)));
}

static void video_memory(void) {
    uint32_t before = s7_available(S7_MEMORY_VRAM), first = s7_alloc(S7_MEMORY_VRAM, 5);
    volatile uint8_t *bytes = (volatile uint8_t *)s7_load(S7_MEMORY_VRAM, texels + 1, 7);
    CHECK(first == VRAM_BASE && (uint32_t)bytes == first + 32 && bytes[6] == 8 && bytes[7] == 0);
    s7_video_fill(first + 33, 3, 99);
    s7_upload(first + 34, texels, 1);
    CHECK(bytes[0] == 2 && bytes[1] == 99 && bytes[2] == 1 && bytes[3] == 99 && bytes[4] == 6);
    s7_free_from(first);
    CHECK(s7_available(S7_MEMORY_VRAM) == before);

    volatile S7Color *palette = (volatile S7Color *)PALETTE_BASE;
    S7Color stops[] = {COLOR_BLUE(30), COLOR_RED(30) | COLOR_GREEN(30)};
    s7_palette_ramp(1, 16, stops, 2);
    s7_palette_shade(17, 16, 1, 0, 128);
    s7_palette_load(40, stops, 2);
    s7_palette_set(42, 77);
    CHECK(palette[2] == (COLOR_RED(2) | COLOR_GREEN(2) | COLOR_BLUE(28)) && palette[17] == COLOR_BLUE(15));
    CHECK(palette[41] == stops[1] && palette[42] == 77);
}

static void every_shape(S7Canvas *canvas) {
    S7Image part = s7_image_part(&texture, 1, 1, 3, 3), keyed = s7_image_keyed(&part);
    S7Image tinted = s7_image_tinted(&keyed, 16);
    S7Trapezoid shape = {{30, 0}, 12, 0, S7_FX(-0.5), S7_INT(6), S7_FX(0.75), S7_ORIENTATION_NORMAL};
    S7Mapping zoom = {{0, 0}, {S7_FX(0.25), 0}, {0, S7_FX(0.25)}, false};
    S7Vertex textured[] = {{{0, 80}, {0, 0}}, {{20, 84}, {4, 0}}, {{24, 99}, {4, 4}}, {{2, 96}, {0, 4}}};
    s7_fill(canvas, 1, 1, 4, 2, 9);
    s7_copy(canvas, 8, 0, &tinted);
    s7_oriented(canvas, 14, 0, &texture, S7_ORIENTATION_TURN90);
    s7_trapezoid(canvas, &shape, S7_PATTERN(&texture));
    shape.origin.x = 60;
    s7_mapped(canvas, &shape, &texture, &zoom);
    s7_parallelogram(canvas, 0, 16, 12, 12, S7_FX(0.5), S7_TEXTURE(&texture));
    s7_rectangle(canvas, 21, 16, 9, 12, S7_PATTERN(&texture));
    s7_scale(canvas, 34, 16, 16, 12, &texture);
    s7_shear(canvas, 54, 16, &texture, FIXED_ONE);
    s7_hexagon(canvas, 0, 32, 16, 14, 4, S7_COLOR(12));
    s7_diamond(canvas, 20, 32, 16, 14, S7_TEXTURE(&texture));
    s7_iso_floor(canvas, 40, 32, 24, 12, &texture);
    s7_iso_wall(canvas, 66, 32, 12, 12, S7_FX(0.5), S7_TEXTURE(&texture));
    s7_wall(canvas, &(S7Upright){0, 50, 70}, &(S7Upright){14, 55, 65}, 14);
    s7_wall_column(canvas, 18, S7_INT(50), S7_INT(70), &texture, 1);
    s7_triangle(canvas, (S7Point){22, 50}, (S7Point){40, 56}, (S7Point){26, 70}, 15);
    s7_quad(canvas, (S7Point[]){{44, 50}, {60, 52}, {58, 70}, {46, 66}}, 16);
    s7_image_quad(canvas, (S7Point[]){{64, 50}, {80, 52}, {78, 70}, {66, 66}}, &texture);
    s7_textured_quad(canvas, textured, &texture);
    s7_textured_triangle(canvas, &textured[1], &(S7Vertex){{50, 90}, {8, 2}}, &textured[2], &texture);
}

static void shapes_and_lists(void) {
    texture = s7_image_load(S7_MEMORY_TILES, 4, 4, texels);
    S7Image direct = s7_image_new(S7_MEMORY_TILES, 128, 128), listed = s7_image_new(S7_MEMORY_TILES, 128, 128);
    S7Canvas canvas = s7_image_canvas(&direct);
    every_shape(&canvas);
    s7_clip(&canvas, 100, 100, 2, 500);
    s7_clear(&canvas, 5);
    s7_wait_for_blitter();
    CHECK(PIXEL(direct, 4, 2) == 9 && PIXEL(direct, 5, 2) == 0 && PIXEL(direct, 8, 0) == 22);
    CHECK(PIXEL(direct, 10, 2) == 0 && PIXEL(direct, 14, 0) == 13 && PIXEL(direct, 21, 16) == 2);
    CHECK(PIXEL(direct, 101, 127) == 5 && PIXEL(direct, 102, 127) == 0 && PIXEL(direct, 30, 58) == 15);

    S7BlitList list = s7_list_new(4096);
    S7Canvas recorder = s7_list_canvas(&list);
    s7_clear(&recorder, 1);
    s7_list_reset(&list);
    every_shape(&recorder);
    canvas = s7_image_canvas(&listed);
    s7_list_run(&list, &canvas, 3, 7);
    s7_wait_for_blitter();
    int differences = 0;
    for (int y = 0; y < 100; y++)
        for (int x = 0; x < 100; x++) differences += PIXEL(direct, x, y) != PIXEL(listed, x + 3, y + 7);
    s7_check_equal("a list draws the same", differences, 0);
}

/* The mesh of roms/checks/test-triangles.rs. */
static void triangle_cycles(void) {
    enum { SIDE = 13, TRIANGLES = 2 * (SIDE - 1) * (SIDE - 1) };
    static S7Vertex mesh[SIDE][SIDE];
    S7Image picture = s7_image_new(S7_MEMORY_TILES, 256, 224);
    S7Canvas canvas = s7_image_canvas(&picture);
    for (int textured = 0; textured < 2; textured++) {
        uint32_t start = s7_cycles();
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++) {
                S7Point wobble = {s7_sin(9000 * x + 23000 * y) * 5 >> 16, s7_sin(21000 * x + 7000 * y) * 5 >> 16};
                mesh[y][x] = (S7Vertex){{21 * x + wobble.x, 19 * y + wobble.y}, {16 * x, 16 * y}};
            }
        for (int y = 1; y < SIDE; y++)
            for (S7Vertex *low = mesh[y], *high = mesh[y - 1]; low < &mesh[y][SIDE - 1]; low++, high++)
                if (textured) {
                    s7_textured_triangle(&canvas, high, high + 1, low, &texture);
                    s7_textured_triangle(&canvas, high + 1, low + 1, low, &texture);
                } else {
                    s7_triangle(&canvas, high[0].at, high[1].at, low[0].at, 1);
                    s7_triangle(&canvas, high[1].at, low[1].at, low[0].at, 2);
                }
        s7_wait_for_blitter();
        int cycles = (s7_cycles() - start) / TRIANGLES;
        s7_check(textured ? "textured, under 980" : "flat, under 660", cycles < (textured ? 980 : 660));
        s7_print("     "), s7_print_int(cycles), s7_print(" cycles\n");
    }
}

static void on_raster(uint32_t causes) { rasters += causes == IRQ_RASTER; }

static void wait_for_line(uint32_t line) {
    while (REG_BEAM >> BEAM_LINE_SHIFT != line) {}
}

static void screen(void) {
    S7Plane floor = s7_plane_bitmap(s7_alloc(S7_MEMORY_VRAM, 64), 8, 8, 8);
    S7Image pixels = s7_image_at(floor.map, 8, 8), sprite = s7_image_new(S7_MEMORY_TILES, 8, 8);
    S7Canvas canvas = s7_image_canvas(&pixels);
    s7_scale(&canvas, 0, 0, 8, 8, &texture);
    s7_plane_mode7(&floor, LAYER_OUTSIDE_WRAP);
    s7_plane_depth(&floor, 1);
    S7Camera camera = s7_camera();
    camera.field_of_view = S7_DEGREES(90);
    s7_camera_advance(&camera, S7_INT(10));
    S7View view = s7_camera_view(&camera);
    S7Fog fog = {s7_hex(0x8090A0), S7_INT(32), S7_INT(96)};
    S7Projected seen;
    CHECK(s7_project(&view, (S7Vec2){S7_INT(16), S7_INT(-74)}, 0, &seen));
    CHECK(seen.screen.x == S7_INT(160) && seen.screen.y == S7_INT(144) && s7_fog_weight(&fog, seen.depth) == 8);

    s7_screen_layer(0, &floor);
    s7_screen_floor(0, &view);
    s7_screen_fog(SOURCE_LAYER0, &view, &fog);
    s7_screen_gradient(80, (S7Color[]){0, fog.color}, 2);
    s7_screen_bitmap(1, 2);
    s7_screen_sprite(s7_sprite_from_image(&sprite), -3, 5);
    s7_hdma_begin(OFS_BRIGHTNESS, 1);
    s7_hdma_each_line(2, (uint32_t[]){5, 10});
    s7_hdma_hold(1, (uint32_t[]){15});
    S7Text text = s7_screen_text();
    s7_text_ink(&text, S7_INK_GREEN);
    s7_text_print(&text, 14, 2, "Text");
    s7_text_int(&text, -7, 4);
    canvas = s7_canvas();
    every_shape(&canvas);
    s7_set_raster(100, 0);
    s7_set_handler(IRQ_RASTER, on_raster);
    CHECK(REG_MAIN == 0 && REG_HDMA_ENABLE == 0);
    s7_present();

    volatile S7Sprite *table = (volatile S7Sprite *)SPRITES_BASE;
    bool swapped = REG_LAYER1_MAP == canvas.target.address && s7_canvas().target.address != REG_LAYER1_MAP;
    CHECK(swapped && table[0].position == (POINT_X(-3) | POINT_Y(5)));
    wait_for_line(1);
    CHECK(REG_BRIGHTNESS == 10 && REG_MAIN == (SOURCE_LAYER1 | SOURCE_LAYER3 | SOURCE_SPRITES));
    wait_for_line(144);
    CHECK((REG_BLEND & BLEND_WEIGHT_MASK) == BLEND_WEIGHT(8) && REG_MAIN & SOURCE_LAYER0);

    S7Matrix turned = s7_rotate_zoom(S7_DEGREES(90), S7_INT(2));
    s7_screen_transform(0, &turned, (S7Vec2){0, 0}, (S7Point){128, 112});
    s7_hdma_stop(OFS_BRIGHTNESS);
    s7_present();
    uint32_t first = s7_frame(), start = s7_cycles();
    rasters = 0;
    for (int frame = 0; frame < 3; frame++) s7_wait_for_vblank();
    CHECK(rasters == 3 && s7_frame() == first + 3 && (s7_cycles() - start + 9999) / FRAME_CYCLES == 3);
    CHECK(table[0].attributes == 0 && REG_LAYER0_B == S7_FX(0.5) && REG_MAIN & SOURCE_LAYER0);
}

static void random_numbers_and_meshes(void) {
    /* The first numbers of PCG's reference program. */
    S7Random random = s7_random_new(42);
    CHECK(s7_random_bits(&random) == 0xA15C02B7 && s7_random_range(&random, -5, 5) == -1);

    S7Vec3 ahead = {0, 0, S7_INT(2)};
    S7Transform placed = {s7_matrix3_rotation(S7_DEGREES(90), 0, 0), {0, 0, S7_INT(10)}};
    S7Vec3 moved = s7_transform_apply(&placed, ahead);
    CHECK(moved.x == S7_INT(2) && moved.z == S7_INT(10) && s7_vec3_length((S7Vec3){S7_INT(3), S7_INT(4), 0}) == S7_INT(5));

    /* Two triangles that face the eye once they are turned, the nearer first, and one that does not. */
    const S7Fixed one = S7_INT(1);
    const S7Vec3 vertices[] = {{one, 0, 0}, {one, 0, one}, {one, one, 0}, {0, 0, 0}, {0, 0, 2 * one}, {0, 2 * one, 0}};
    const S7Face faces[] = {{{0, 1, 2}, 5, 0}, {{3, 4, 5}, 6, 0}, {{0, 2, 1}, 7, 0}};
    CHECK(s7_face_normal(&faces[0], vertices).x == one);
    S7Image image = s7_image_new(S7_MEMORY_VRAM, 64, 64);
    S7Canvas canvas = s7_image_canvas(&image);
    S7Camera3 camera = s7_camera3();
    camera.center = (S7Point){0, 0};
    s7_scene_begin(&camera);
    s7_scene_add(vertices, 6, faces, 3, NULL, &placed);
    s7_scene_draw(&canvas);
    s7_wait_for_blitter();
    CHECK(PIXEL(image, 2, 2) == 5 && PIXEL(image, 30, 2) == 6 && PIXEL(image, 42, 2) == 0);
    s7_free_from(image.address);
}

int main(void) {
    start_up_and_builtins();
    arithmetic();
    video_memory();
    shapes_and_lists();
    triangle_cycles();
    random_numbers_and_meshes();
    screen();
    s7_finish_checks();
}
