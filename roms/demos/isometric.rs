//! Floors and walls from sheared rectangular tiles in three projections, and walls at free angles.
#![no_std]
#![no_main]

use art::blocks;
use slope7_sdk::prelude::*;

/// Where a step east and a step south go on the screen, and how tall a storey is.
struct Projection {
    name: &'static str,
    east: Point,
    south: Point,
    storey: i32,
}

const PROJECTIONS: [Projection; 3] = [
    Projection { name: "2:1 isometric", east: Point::new(16, 8), south: Point::new(-16, 8), storey: 16 },
    Projection { name: "Military", east: Point::new(11, 11), south: Point::new(-11, 11), storey: 16 },
    Projection { name: "Cabinet", east: Point::new(22, 0), south: Point::new(-9, 9), storey: 22 },
];

/// Grass, paving, water, and buildings of one to three storeys.
const MAP: [&[u8; 7]; 7] =
    [b"3212123", b"2.:::.1", b"1:::::.", b"2::::::", b"1:::::~", b"2.:::~~", b"1..:~~~"];

/// The sheet's textures, in order.
#[derive(Clone, Copy)]
enum Texture {
    Grass,
    Paving,
    Water,
    Brick,
    Stone,
    Earth,
    Window,
    Banner,
}

/// Each 32 entries of the palette are a shade darker than those before.
const SHADE: u8 = 32;

entry!(main);

fn main() {
    let screen = Screen::take();
    palette::load(0, blocks::PALETTE);
    for shade in 1..8 {
        palette::shade(shade * u32::from(SHADE), SHADE.into(), 0, Color::hex(0x201848), shade * 22);
    }
    let sheet = Image::load(Memory::Tiles, 128, blocks::MAP);
    screen.gradient(HEIGHT, &[0x202858, 0x4870B0, 0xF0B8A0].map(Color::hex));
    screen.bitmap(0, 0);
    let mut text = screen.text();

    let (mut choice, mut angle, mut steered) = (0, Angle::ZERO, false);
    for frame in 0.. {
        let pad = Pad::one();
        steered |= pad.touched();
        let next = pad.pressed(Buttons::A | Buttons::DOWN) || (!steered && frame % 240 == 239);
        choice = (choice + usize::from(next) + 2 * usize::from(pad.pressed(Buttons::UP))) % 3;
        angle += Angle(160 + 600 * pad.x());

        let projection = &PROJECTIONS[choice];
        let origin = Point::new(WIDTH / 2, 126) - projection.place(Vec2::new(fx(3.5), fx(3.5)));
        let mut scene = Scene { canvas: screen.canvas(), sheet, projection, origin };
        scene.canvas.clear(0);
        for (row, cells) in (0..).zip(MAP) {
            (0..).zip(cells).for_each(|(column, &cell)| scene.block(column, row, cell));
        }
        scene.revolving_door(angle);
        screen.present();
        text.clear().print(1, 1, projection.name);
    }
}

impl Projection {
    fn place(&self, Vec2 { x, y }: Vec2) -> Point {
        Vec2::new(x * self.east.x + y * self.south.x, x * self.east.y + y * self.south.y).round()
    }
}

struct Scene<'a> {
    canvas: Target,
    sheet: Image,
    projection: &'a Projection,
    origin: Point,
}

impl Scene<'_> {
    fn image(&self, texture: Texture, shade: u8) -> Image {
        self.sheet.part(Rect::new(16 * texture as i32, 0, 16, 16)).tinted(shade * SHADE)
    }

    /// One cell of the map: its south and east walls, then its top.
    fn block(&mut self, column: i32, row: i32, cell: u8) {
        let &Projection { east, south, storey, .. } = self.projection;
        let (top, storeys) = match cell {
            b'.' => (Texture::Grass, 0),
            b':' => (Texture::Paving, 0),
            b'~' => (Texture::Water, 0),
            digit => (Texture::Stone, i32::from(digit - b'0')),
        };
        let corner = |level: i32| self.origin + east * column + south * row - Point::new(0, level * storey);
        let (roof, levels) = (corner(storeys), [0, 1, 2, 3].map(corner));
        // The ground's own sides show only at the map's edge.
        for level in i32::from(column < 6 && row < 6)..=storeys {
            let side = [Texture::Earth, Texture::Brick, Texture::Window, Texture::Window][level as usize];
            let near = levels[level as usize] + east + south;
            self.wall(near - east, near, storey, self.image(side, 2));
            self.wall(near, near - south, storey, self.image(side, 5));
        }
        let image = self.image(top, 0);
        if east.y == 0 {
            let area = Rect::new(roof.x, roof.y, east.x, south.y);
            self.canvas.parallelogram(area, Fixed::ratio(south.x, south.y), Paint::Texture(&image));
        } else {
            self.canvas.iso_floor(Rect::new(roof.x + south.x, roof.y, 2 * east.x, 2 * east.y), &image);
        }
    }

    /// A wall that hangs from the line between two points, whatever its slope.
    fn wall(&mut self, a: Point, b: Point, height: i32, image: Image) {
        let (left, run) = if a.x < b.x { (a, b - a) } else { (b, a - b) };
        let area = Rect::new(left.x, left.y, run.x, height);
        self.canvas.iso_wall(area, Fixed::ratio(run.y, run.x), Paint::Texture(&image));
    }

    fn revolving_door(&mut self, angle: Angle) {
        let height = 30;
        let hub = self.origin + self.projection.place(Vec2::new(fx(3.5), fx(3.5))) - Point::new(0, height);
        let mut wings = [0, 1, 2, 3].map(|wing| Vec2::toward(angle + Angle::QUARTER * wing) * fx(1.5));
        far_to_near(&mut wings, |&wing| Fixed::int(-self.projection.place(wing).y));
        for wing in wings {
            let shade = (wing.y.abs() * fx(2.5)).round() as u8;
            self.wall(hub, hub + self.projection.place(wing), height, self.image(Texture::Banner, shade));
        }
    }
}
