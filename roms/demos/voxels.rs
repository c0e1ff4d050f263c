//! A voxel model in perspective, from flat-filled trapezoids. The eye looks level, so upright edges
//! stay upright, and each side of a voxel is a single blit.
#![no_std]
#![no_main]

use art::pond;
use slope7_sdk::prelude::*;

const SIDE: usize = 11;
const LEVELS: usize = 10;
/// A voxel's edge, in the pond's pixels.
const EDGE: i32 = 6;
const SHADOW: Color = Color::hex(0x802818);
const COLORS: [u32; 6] = [0xFFD820, 0xFFA818, 0xFF5818, 0x202038, 0x3060E0, 0xFFFFFF];
const SIDE_SHADES: [u8; 4] = [5, 8, 4, 7];
/// The duck: a colour, then the first and last voxel across, along and up, of each of its boxes.
#[rustfmt::skip]
const BOXES: [(u8, [usize; 6]); 14] = [
    (0, [2, 8, 2, 7, 0, 2]), (0, [3, 7, 1, 8, 0, 3]), (0, [4, 6, 0, 1, 2, 4]), (0, [5, 5, 0, 0, 5, 5]), // body
    (1, [1, 1, 3, 6, 1, 2]), (1, [9, 9, 3, 6, 1, 2]),                                                   // wings
    (0, [3, 7, 5, 8, 4, 7]), (2, [4, 6, 9, 10, 5, 5]),                                                  // head
    (3, [3, 3, 8, 8, 6, 6]), (3, [7, 7, 8, 8, 6, 6]),                                                   // eyes
    (4, [4, 6, 5, 8, 8, 8]), (5, [4, 6, 5, 7, 9, 9]), (4, [3, 7, 5, 8, 3, 3]), (4, [7, 7, 4, 4, 3, 3]), // cap, scarf
];
/// It pauses this many frames in each of the eight fixed views, and then turns freely.
const PAUSE: i32 = 45;

/// The voxels above one square.
#[derive(Clone, Copy, Default)]
struct Stack {
    /// A bit for each level that is filled.
    filled: u32,
    /// The first of each one's 16 shades.
    colors: [u8; LEVELS],
}
type Model = [[Stack; SIDE + 2]; SIDE + 2];

entry!(main);

fn main() {
    let screen = Screen::take();
    for (first, color) in (16..).step_by(16).zip(COLORS.map(Color::hex)) {
        palette::ramp(
            first,
            16,
            &[color.mix(SHADOW, 170), color.mix(SHADOW, 70), color, color.mix(Color::WHITE, 150)],
        );
    }
    screen.layer(0, Level::load(pond::ART, 256).plane.mode7());
    screen.bitmap(1, 1);
    let fog = Fog { color: Color::hex(0xD8F0F8), near: fx(150.0), far: fx(900.0) };
    screen.gradient(24, &[Color::hex(0x88C0F8), fog.color]);
    let mut text = screen.text();

    // An empty rim saves asking whether a neighbour exists.
    let mut model: Model = Default::default();
    for (color, [west, east, north, south, low, high]) in BOXES {
        for stack in model[north + 1..south + 2].iter_mut().flat_map(|row| &mut row[west + 1..east + 2]) {
            stack.colors[low..=high].fill(16 * (color + 1));
            stack.filled |= (2 << high) - (1 << low);
        }
    }

    let mut camera = Camera { height: fx(84.0), horizon: 24, ..Camera::default() };
    let mut steered = false;
    for frame in 0.. {
        let pad = Pad::one();
        steered |= pad.touched();
        let eighth = Angle::TURN / 8;
        camera.heading = match frame % (24 * PAUSE) / PAUSE {
            _ if pad.pressed(Buttons::A) => eighth * (camera.heading.0.div_euclid(eighth.0) + 1),
            _ if steered => camera.heading + Angle(256) * pad.x(),
            view @ 0..8 => eighth * view,
            _ => camera.heading + Angle::TURN / (16 * PAUSE) + eighth / (16 * PAUSE),
        };
        camera.height = (camera.height - Fixed::int(pad.y())).clamp(fx(64.0), fx(90.0));
        camera.position = Vec2::toward(camera.heading) * fx(-116.0);

        let view = camera.view();
        screen.floor(0, &view);
        screen.fog(Sources::LAYER0, &view, &fog);
        let mut canvas = screen.canvas();
        canvas.clear(0);
        draw(&mut canvas, &view, &model);
        screen.present();
        text.center(
            26,
            match camera.heading.0.rem_euclid(Angle::QUARTER.0) {
                0 => "Face on",
                0x2000 => "Corner on",
                _ => "Turning freely",
            },
        );
    }
}

/// A vertical line of the grid on the screen: its column, where it meets the water, and a level's height.
#[derive(Clone, Copy, Default)]
struct Post {
    x: i32,
    foot: Fixed,
    level: Fixed,
}

impl Post {
    fn at(&self, level: usize) -> Point {
        Point::new(self.x, (self.foot - self.level * level as i32).round())
    }
}

fn draw(canvas: &mut Target, view: &View, model: &Model) {
    let place = |index: usize| Fixed::int(EDGE) * (2 * index as i32 - SIDE as i32) / 2;
    let mut posts = [[Post::default(); SIDE + 1]; SIDE + 1];
    for (y, row) in posts.iter_mut().enumerate() {
        let mut seen = view.relative(Vec2::new(place(0), place(y)));
        let step = view.relative(Vec2::new(place(1), place(y))) - seen;
        for post in row {
            let Vec2 { x: side, y: depth } = seen;
            seen += step;
            let scale = view.focal * 16 / (depth * 16).round();
            let foot = Fixed::int(view.horizon) + view.height * scale;
            *post = Post { x: WIDTH / 2 + (side * scale).round(), foot, level: scale * EDGE };
        }
    }
    // From both ends toward the eye, so that nearer voxels cover farther ones.
    let toward = |eye: Fixed| {
        let passed = (1..SIDE).filter(|&index| place(index) < eye).count();
        (0..passed).chain((passed..SIDE).rev())
    };
    for y in toward(view.position.y) {
        for x in toward(view.position.x).filter(|x| model[y + 1][x + 1].filled != 0) {
            let corners = [&posts[y][x], &posts[y + 1][x], &posts[y + 1][x + 1], &posts[y][x + 1]];
            let neighbours = [&model[y + 1][x], &model[y + 2][x + 1], &model[y + 1][x + 2], &model[y][x + 1]];
            draw_stack(canvas, &model[y + 1][x + 1], corners, neighbours.map(|stack| stack.filled), x + y);
        }
    }
}

/// The numbers of the bits that are set.
fn levels(mut bits: u32) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let level = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(level)
    })
}

/// Draws the faces that are bare and turned to the eye. Tops go first, as no side lies behind one.
fn draw_stack(canvas: &mut Target, stack: &Stack, corners: [&Post; 4], neighbours: [u32; 4], parity: usize) {
    // Neighbours differ by a shade, so that each voxel can be told from the next.
    let color = |level: usize, shade: u8| stack.colors[level] + shade + ((parity + level) % 2) as u8;
    for level in levels(stack.filled & !(stack.filled >> 1)) {
        let top = |corner: usize| corners[corner].at(level + 1);
        canvas.quad([top(0), top(1), top(2), top(3)], color(level, 12));
    }
    for side in 0..4 {
        let (left, right) = (corners[side], corners[(side + 1) % 4]);
        for level in levels(if left.x < right.x { stack.filled & !neighbours[side] } else { 0 }) {
            let upright =
                |post: &Post| Upright { x: post.x, top: post.at(level + 1).y, bottom: post.at(level).y };
            canvas.wall(upright(left), upright(right), color(level, SIDE_SHADES[side]));
        }
    }
}
