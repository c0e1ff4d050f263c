//! The `mode7-` demos against the tutorial's formulas in floating point.

use slope7_machine::{Machine, Rom};
use slope7_sdk::regs::Buttons;
use slope7_sdk::regs::memory::{PALETTE, VRAM};

const SCALE: f64 = 16.0;

struct Demo(Machine);

impl Demo {
    /// The demo with its first picture complete.
    fn start(name: &str) -> Self {
        let mut demo = Self(Machine::new(&Rom::parse(slope7_roms::find(name).unwrap().elf).unwrap()));
        demo.run(2, Buttons::empty());
        demo
    }

    fn run(&mut self, frames: u32, buttons: Buttons) {
        self.0.set_pads(buttons.bits());
        (0..frames).for_each(|_| assert_eq!(self.0.run_frame(), None));
    }

    /// The five-bit channels of the texture at |u| and |v|, mod 16.
    fn texel(&self, u: f64, v: f64) -> [u8; 3] {
        let [u, v] = [u, v].map(|position| (position.abs() % 16.0) as u32);
        let entry = PALETTE.base + 2 * u32::from(self.0.peek(VRAM.base + 16 * v + u).unwrap());
        let color = u16::from_le_bytes([0, 1].map(|byte| self.0.peek(entry + byte).unwrap()));
        [0, 5, 10].map(|shift| (color >> shift & 31) as u8)
    }

    /// x, y, z and the five-bit channels of each pixel off the horizon.
    fn pixels(&self) -> impl Iterator<Item = (f64, f64, f64, [u8; 3])> {
        (0..).zip(self.0.picture().chunks(4)).filter(|(index, _)| index / 256 != 112).map(|(index, pixel)| {
            let (x, y) = (f64::from(index % 256), f64::from(index / 256));
            (x, y, y - 112.0, [pixel[0] >> 3, pixel[1] >> 3, pixel[2] >> 3])
        })
    }

    /// Pixels may differ from the formula only where 16.16 steps cannot tell which side of a texel's edge they are on.
    #[track_caller]
    fn assert_turned(&self, degrees: u32, (east, south): (f64, f64)) {
        let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
        let mut exact = 0;
        for (x, y, z, shown) in self.pixels() {
            let u = ((128.0 - x) * cos - y * sin) / z.abs() * SCALE + east;
            let v = ((128.0 - x) * sin + y * cos) / z.abs() * SCALE + south;
            // The angle is within 3.2/65536 of a radian, and its sine within 1.3/65536.
            let error = ((128.0 - x).abs() + y + 32.0) * (1.0 + 4.5 * SCALE / z.abs()) / 65536.0;
            let near = |position: f64| [position - error, position + error];
            assert!(
                near(u).iter().any(|&u| near(v).iter().any(|&v| self.texel(u, v) == shown)),
                "({x}, {y}) at {degrees}°"
            );
            exact += u32::from(self.texel(u, v) == shown);
        }
        // At a right angle many pixels lie exactly on an edge.
        let least = if degrees.is_multiple_of(90) { 0.9 } else { 0.99 };
        assert!(f64::from(exact) > least * 256.0 * 223.0, "{exact} pixels are exact at {degrees}°");
    }
}

#[test]
fn basic_equals_the_formula_at_every_pixel_off_the_horizon() {
    let mut demo = Demo::start("mode7-basic");
    for _ in 0..3 {
        for (x, y, z, shown) in demo.pixels() {
            assert_eq!(shown, demo.texel((128.0 - x) / z * SCALE, y / z * SCALE), "({x}, {y})");
        }
        demo.run(17, Buttons::empty());
    }
}

#[test]
fn fog_subtracts_in_proportion_to_one_over_z() {
    let demo = Demo::start("mode7-fog");
    for (x, y, z, shown) in demo.pixels() {
        let clear = demo.texel((128.0 - x) / z * SCALE, y / z * SCALE);
        assert_eq!(shown, clear.map(|channel| channel.saturating_sub((320.0 / z.abs()) as u8)), "({x}, {y})");
    }
}

#[test]
fn rotation_follows_the_formula_all_the_way_round() {
    let (mut demo, mut shown) = (Demo::start("mode7-rotation"), 0);
    for degrees in [0, 1, 37, 90, 133, 180, 222, 270, 311, 359, 361] {
        demo.run(degrees - shown, Buttons::empty());
        demo.assert_turned(degrees, (0.0, 0.0));
        shown = degrees;
    }
}

#[test]
fn rotation_is_steered_and_moved_by_the_pad() {
    let mut demo = Demo::start("mode7-rotation");
    // The pad is read at the next vblank, so the plane first turns one more degree by itself.
    demo.run(24, Buttons::LEFT);
    demo.run(20, Buttons::UP);
    demo.run(2, Buttons::empty());
    let (sin, cos) = 337f64.to_radians().sin_cos();
    demo.assert_turned(337, (-10.0 * sin, 10.0 * cos));
}
