//! A kart race: a Tiled map in perspective under a scrolling sky, with fog, and with rivals and trees
//! that the blitter scales. It drives itself until a button is pressed.
#![no_std]
#![no_main]

mod race;

use art::{alps, karts, scenery, track};
use race::{COURSE, Kart, LAPS, is_grass, leg};
use slope7_sdk::prelude::*;

const HORIZON: i32 = 78;
const FOG: Fog = Fog { color: Color::hex(0xC8E0E0), near: fx(110.0), far: fx(760.0) };
const LIVERIES: [u32; 6] = [0xF03030, 0x3070F0, 0x30C050, 0xF8C020, 0xB050F0, 0xF87818];
/// The bitmap's palette: four ever foggier copies of the scenery's 32 colours, then 16 for each kart.
const KART_COLORS: u8 = 128;
const WHITE: u8 = KART_COLORS + 10;
const BLACK: u8 = KART_COLORS + 14;
/// The side of a kart's picture. The sheet has 16 of them, six to a row, turning clockwise.
const KART_SIDE: i32 = 42;
/// How far the camera follows behind.
const CHASE: Fixed = fx(40.0);
const MAX_PROPS: usize = 96;
/// Frames from the grid to the green light, in a race that somebody plays.
const COUNTDOWN: i32 = 150;

/// Something that stands on the track: a kart, or a column of the scenery's sheet.
#[derive(Clone, Copy)]
enum Thing {
    Kart(usize),
    Prop(i32),
}

entry!(main);

fn main() {
    let screen = Screen::take();
    load_palettes();
    screen.layer(0, Level::load(track::ART, 256).plane.mode7());
    screen.layer(2, Level::load(alps::ART, 512).plane);
    screen.sky(2);
    screen.gradient(HORIZON, &[Color::hex(0x2868E0), Color::hex(0x78B8F8), FOG.color]);
    screen.bitmap(1, 1);
    let mut text = screen.text();
    let [scenery, sheet] =
        [scenery::MAP, karts::MAP].map(|pixels| Image::load(Memory::Tiles, 256, pixels).keyed());
    let mut props = [(Vec2::default(), 0); MAX_PROPS];
    let props = plant(&mut props);
    let minimap = minimap();

    let grid = || core::array::from_fn::<_, 6, _>(|number| Kart::new(number as i32));
    let (mut karts, mut clock, mut rank, mut playing) = (grid(), 0, 0, false);
    let mut camera = Camera { height: fx(28.0), horizon: HORIZON, ..Camera::default() };
    loop {
        let (pad, finished) = (Pad::one(), karts[0].lap() > LAPS);
        if pad.pressed(Buttons::START) || (pad.touched() && !playing) || (finished && !playing) {
            playing = pad.touched();
            (karts, clock, camera.heading) = (grid(), if playing { -COUNTDOWN } else { 0 }, Angle::ZERO);
        }
        if clock >= 0 {
            drive(&mut karts, props, (playing && !finished).then_some(pad));
        }
        if !finished {
            clock += 1;
            rank = karts.iter().filter(|kart| kart.progress() > karts[0].progress()).count();
        }

        camera.heading += (karts[0].heading - camera.heading).signed() / 8;
        camera.position = karts[0].position - Vec2::toward(camera.heading) * CHASE;
        let view = camera.view();
        screen.floor(0, &view);
        screen.fog(Sources::LAYER0, &view, &FOG);
        screen.scroll(2, Vec2::int(camera.heading.0 >> 7, 0));

        let mut canvas = screen.canvas();
        canvas.clear(0);
        let (hills, turned) = (scenery.part(Rect::new(0, 96, 256, 32)), camera.heading.0 >> 6 & 255);
        canvas.rectangle(Rect::new(-turned, HORIZON - 32, 2 * WIDTH, 32), Paint::Texture(&hills));
        draw_things(&mut canvas, &camera, &karts, props, [&scenery, &sheet]);
        let corner = Point::new(202, 168);
        minimap.run(&canvas, corner);
        for (number, kart) in karts.iter().enumerate().rev() {
            let dot = corner + (kart.position * fx(0.05)).round();
            canvas.fill(Rect::new(dot.x - 2, dot.y - 2, 5, 5), BLACK);
            canvas.fill(Rect::new(dot.x - 1, dot.y - 1, 3, 3), KART_COLORS + 16 * number as u8 + 3);
        }
        screen.present();
        show_status(&mut text, &karts[0], rank, clock, playing);
    }
}

fn load_palettes() {
    palette::load(0, scenery::PALETTE);
    (1..4).for_each(|haze| palette::shade(32 * haze, 32, 0, FOG.color, 56 * haze));
    for (first, livery) in (KART_COLORS.into()..).step_by(16).zip(LIVERIES.map(Color::hex)) {
        palette::load(first, karts::PALETTE);
        let dark = |share| livery.mix(Color::hex(0x100820), share);
        palette::load(first + 1, &[dark(150), dark(64), livery, livery.mix(Color::WHITE, 110)]);
    }
}

/// Flags at the start line, and trees on the grass along both sides of the road.
fn plant(props: &mut [(Vec2, i32)]) -> &[(Vec2, i32)] {
    let flags = [-42, 42].map(|side| (Vec2::int(COURSE[0].0 + side, COURSE[0].1), 3));
    let trees = (0..COURSE.len()).map(leg).flat_map(|(end, direction, length)| {
        (0..length / 44).map(move |step| {
            let side = (62 + step * 7 % 24) * (step % 2 * 2 - 1);
            (
                end - direction * Fixed::int(44 * step) + direction.right() * Fixed::int(side),
                (step + length) % 3,
            )
        })
    });
    let all = flags.into_iter().chain(trees.filter(|&(place, _)| is_grass(place)));
    let count = props.iter_mut().zip(all).map(|(slot, prop)| *slot = prop).count();
    &props[..count]
}

/// The course at a twentieth of its size.
fn minimap() -> BlitList {
    let mut list = BlitList::new(1024);
    for (rim, color) in [(2, BLACK), (1, WHITE)] {
        for (&(x0, y0), &(x1, y1)) in COURSE.iter().zip(COURSE.iter().cycle().skip(1)) {
            let [left, top, right, bottom] =
                [x0.min(x1), y0.min(y1), x0.max(x1), y0.max(y1)].map(|side| side / 20);
            list.fill(
                Rect::new(left - rim, top - rim, right - left + 2 * rim + 1, bottom - top + 2 * rim + 1),
                color,
            );
        }
    }
    list
}

fn drive(karts: &mut [Kart; 6], props: &[(Vec2, i32)], player: Option<Pad>) {
    let positions = karts.map(|kart| kart.position);
    for (number, kart) in karts.iter_mut().enumerate() {
        match player.filter(|_| number == 0) {
            Some(pad) => kart
                .drive(Fixed::int(pad.x()), pad.axis(Buttons::B | Buttons::DOWN, Buttons::A | Buttons::UP)),
            None => kart.drive(kart.autopilot(), 1),
        }
        (0..positions.len()).filter(|&other| other != number).for_each(|other| kart.avoid(positions[other]));
    }
    props.iter().for_each(|&(place, _)| karts[0].avoid(place));
}

fn draw_things(
    canvas: &mut Target,
    camera: &Camera,
    karts: &[Kart],
    props: &[(Vec2, i32)],
    [scenery, sheet]: [&Image; 2],
) {
    let view = camera.view();
    let rivals = karts.iter().enumerate().map(|(number, kart)| (kart.position, Thing::Kart(number)));
    let (mut seen, mut count) = ([(Fixed::ZERO, Vec2::default(), Thing::Prop(0)); 48], 0);
    for (place, thing) in rivals.chain(props.iter().map(|&(place, kind)| (place, Thing::Prop(kind)))) {
        let Vec2 { x: side, y: depth } = view.relative(place);
        if count < seen.len()
            && (fx(26.0)..fx(620.0)).contains(&depth)
            && side.abs() < depth * fx(0.8) + fx(16.0)
        {
            seen[count] = (depth, place, thing);
            count += 1;
        }
    }
    far_to_near(&mut seen[..count], |&(depth, ..)| depth);

    for &(depth, place, thing) in &seen[..count] {
        let Some(Projected { screen, scale, .. }) = view.project(place, Fixed::ZERO) else { continue };
        // The picture, its size on the screen for each of its pixels, and the row that touches the ground.
        let (image, zoom, foot) = match thing {
            Thing::Prop(kind) => {
                let haze = (FOG.weight(depth) as u8 / 4).min(3);
                (scenery.part(Rect::new(64 * kind, 0, 64, 80)).tinted(32 * haze), scale * fx(0.55), 79)
            }
            Thing::Kart(number) => {
                let Kart { heading, steering, .. } = karts[number];
                let bearing = Angle((screen.x.floor() - WIDTH / 2) * 54);
                let turned = heading - camera.heading - bearing + Angle((steering * 1500).round());
                let frame = (turned + Angle::TURN / 32).0 >> 12 & 15;
                let picture =
                    sheet.part(Rect::new(frame % 6 * KART_SIDE, frame / 6 * KART_SIDE, KART_SIDE, KART_SIDE));
                (picture.tinted(KART_COLORS + 16 * number as u8), CHASE / depth, 34)
            }
        };
        let corner = (screen - Vec2::int(image.width / 2, foot) * zoom).round();
        canvas.scale(
            Rect::new(corner.x, corner.y, (zoom * image.width).round(), (zoom * image.height).round()),
            &image,
        );
    }
}

fn show_status(text: &mut Text, player: &Kart, rank: usize, clock: i32, playing: bool) {
    let (place, time) = (["1st", "2nd", "3rd", "4th", "5th", "6th"][rank], clock.max(0));
    let _ = write!(text.ink(Ink::White).at(1, 1), "LAP {}/{LAPS}", player.lap().min(LAPS));
    let _ = write!(text.at(24, 1), "{}'{:02}\"{:02}", time / 3600 % 10, time / 60 % 60, time % 60 * 100 / 60);
    let _ = write!(text.at(1, 26), "{:3} km/h", (player.speed.abs() * 50).round());
    text.ink(Ink::Yellow).print(14, 1, place);
    text.center(
        4,
        match clock {
            _ if !playing => "Press Start to race",
            _ if player.lap() > LAPS => {
                if rank == 0 {
                    "You win! Start races again"
                } else {
                    "Finished! Start races again"
                }
            }
            ..0 => ["1", "2", "3"][(-clock * 3 / COUNTDOWN).min(2) as usize],
            0..60 => "GO! Hold A",
            _ => "",
        },
    );
}
