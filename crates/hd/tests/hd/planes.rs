//! Matrix layers against their geometry in floating point.

use slope7_machine::ppu::rgba;
use slope7_regs::memory::{RAM, REGISTERS, VRAM};
use slope7_regs::{Bpp, HdmaHeader, LayerCtrl, display, hdma, hdma_channel, layer};
use slope7_sdk::{Angle, Camera, Fixed, Vec2};

use crate::assembler::{A0, NOP, Program};
use crate::shot::{Rgba, Shot, color, demo, program};

fn fixed(value: f64) -> u32 {
    (value * 65536.0).round() as i32 as u32
}

/// A 64×64 plane of noise that repeats.
fn texel(u: f64, v: f64) -> u8 {
    let [u, v] = [u, v].map(|position| position.floor().rem_euclid(64.0) as u64);
    fastrand::Rng::with_seed(v * 64 + u).u8(1..)
}

fn noise_plane() -> Program {
    let texels = (0..64 * 64).map(|i| texel(f64::from(i % 64), f64::from(i / 64)));
    let words: Vec<_> =
        Vec::from_iter(texels).as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes)).collect();
    let ctrl = (LayerCtrl::BITMAP | LayerCtrl::MATRIX).with(LayerCtrl::BPP, Bpp::Eight as u32);
    let ctrl = ctrl.with(LayerCtrl::WIDTH, 3).with(LayerCtrl::HEIGHT, 3);
    let mut program = program();
    program.place(VRAM.base, &words).set(layer::at(0, layer::CTRL), ctrl.bits()).set(display::MAIN, 1);
    program
}

/// Has HDMA write `SCROLL_X` to `CENTER_Y` for each line.
fn with_table(record: impl Fn(i32) -> [u32; 8]) -> Vec<u8> {
    let table = [HdmaHeader::EACH_LINE.bits() | 224].into_iter().chain((0..224).flat_map(record));
    let channel = [
        (hdma_channel::TABLE, RAM.base),
        (hdma_channel::DST, REGISTERS.base + layer::at(0, layer::SCROLL_X)),
        (hdma_channel::LENGTH, 7),
    ];
    let mut program = noise_plane();
    channel.into_iter().for_each(|(register, value)| _ = program.set(hdma_channel::at(0, register), value));
    program.place(RAM.base, &Vec::from_iter(table)).set(hdma::ENABLE, 1).halt().elf()
}

/// An eye over the plane, looking level.
#[derive(Clone, Copy)]
struct Eye {
    position: (f64, f64),
    degrees: i32,
    height: f64,
    horizon: i32,
}

impl Eye {
    /// The registers that the SDK's camera gives a line.
    fn record(self, line: i32) -> [u32; 8] {
        let [x, y, height] =
            [self.position.0, self.position.1, self.height].map(|value| Fixed(fixed(value) as i32));
        let camera = Camera {
            position: Vec2::new(x, y),
            heading: Angle::degrees(self.degrees),
            height,
            horizon: self.horizon,
            field_of_view: Angle::degrees(90),
        };
        let [a, b, c, d] = camera.view().matrices()(line).record();
        let scroll = [self.position.0 - 127.5, self.position.1 - f64::from(self.horizon) + 0.5].map(fixed);
        [scroll[0], scroll[1], a, b, c, d, x.bits(), y.bits()]
    }

    /// Where the ray through a point of the screen meets the plane. Heading 0 looks towards negative v.
    fn sees(self, x: f64, y: f64) -> Option<Rgba> {
        let below_horizon = Some(y - f64::from(self.horizon)).filter(|&lines| lines > 12.0)?;
        let (side, depth) = ((x - 128.0) * self.height / below_horizon, 128.0 * self.height / below_horizon);
        // The SDK rounds an angle to a 65,536th of a turn.
        let (sin, cos) =
            (f64::from(Angle::degrees(self.degrees).0) / 65536.0 * std::f64::consts::TAU).sin_cos();
        Some(color(texel(
            self.position.0 + cos * side + sin * depth,
            self.position.1 + sin * side - cos * depth,
        )))
    }
}

#[test]
fn a_cameras_floor_is_in_true_perspective() {
    for (scale, degrees) in [(2, 0), (3, 37), (4, 200), (8, 301)] {
        let eye = Eye { position: (20.3, 41.7), degrees, height: 11.3, horizon: 60 };
        let shot = Shot::sharp(&with_table(|line| eye.record(line)), scale, 2);
        let share = shot.agreement(|x, y| eye.sees(x, y));
        assert!(share >= 0.99, "{share} at {scale}×");
    }
}

#[test]
fn the_halves_of_a_split_screen_do_not_mix() {
    let upper = Eye { position: (20.3, 41.7), degrees: 20, height: 11.3, horizon: 10 };
    // A second floor that starts far away, and one that is only turned.
    for lower in [Eye { position: (3.1, 9.2), horizon: 96, ..upper }, Eye { degrees: 45, ..upper }] {
        let eye_at = |y: f64| if y < 112.0 { upper } else { lower };
        let shot = Shot::sharp(&with_table(|line| eye_at(line.into()).record(line)), 4, 2);
        let share = shot.agreement(|x, y| eye_at(y).sees(x, y).filter(|_| (111.0..113.0).contains(&y)));
        assert!(share >= 0.98, "{share}");
    }
}

#[test]
fn each_side_of_a_write_in_mid_line_has_its_own_matrix() {
    let (mut program, a) = (noise_plane(), layer::at(0, layer::A));
    program.set(layer::at(0, layer::B), fixed(0.113)).set(layer::at(0, layer::D), fixed(0.371));
    // The loop takes one line: 2 × 17 + 2 × 11 + 432 × 3 + 12 cycles.
    let start = program.emit(&[NOP; 30]).here();
    program.set(a, fixed(0.317)).emit(&[NOP; 150]).set(a, fixed(0.129)).load(A0, RAM.base).load(A0, RAM.base);
    let shot = Shot::sharp(&program.emit(&[NOP; 282]).jump(start).elf(), 4, 2);

    // The stores are in cycles 174 and 641 of each line, so dots 44 to 160 see the first value.
    let share = shot.agreement(|x, y| {
        let a = if (44.0..161.0).contains(&x) { 0.317 } else { 0.129 };
        Some(color(texel(a * (x - 0.5) + 0.113 * (y - 0.5), 0.371 * (y - 0.5))))
    });
    assert!(share >= 0.99, "{share}");
}

/// The share of a `mode7-` demo that follows the tutorial's formula at this angle, with fog of this density.
fn tutorial_agreement(shot: &Shot, degrees: f64, density: i32) -> f64 {
    let ppu = shot.machine.ppu();
    let (texture, (sin, cos)) =
        (ppu.plane_sampler(ppu.display_registers(), 0), degrees.to_radians().sin_cos());
    shot.agreement(|x, y| {
        let darker = (density / (y as i32 - 112).abs().max(1)).min(31) as u16;
        let (x, y) = (128.0 - (x - 0.5), y - 0.5);
        let z = Some((y - 112.0).abs()).filter(|&z| z > 12.0)?;
        let [u, v] =
            [x * cos - y * sin, x * sin + y * cos].map(|turned| ((turned / z * 16.0).abs() + 1e-9) as u32);
        let color =
            texture(u % 16, v % 16).palette_entry().map_or(0, |entry| ppu.palette()[usize::from(entry)]);
        Some(rgba([0, 5, 10].map(|low| (color >> low & 31).saturating_sub(darker) << low).into_iter().sum()))
    })
}

#[test]
fn the_mode7_demos_follow_the_tutorials_formulas() {
    for scale in [3, 4] {
        let basic = tutorial_agreement(&Shot::sharp(demo("mode7-basic"), scale, 10), 0.0, 0);
        let fog = tutorial_agreement(&Shot::sharp(demo("mode7-fog"), scale, 10), 0.0, 320);
        // It turns by a degree a frame, after a few frames of setting up.
        let turning = Shot::sharp(demo("mode7-rotation"), scale, 40);
        let rotation =
            (36..=40).map(|degrees| tutorial_agreement(&turning, degrees.into(), 0)).fold(0.0, f64::max);
        assert!(basic.min(fog).min(rotation) >= 0.99, "{basic}, {fog} and {rotation} at {scale}×");
    }
}
