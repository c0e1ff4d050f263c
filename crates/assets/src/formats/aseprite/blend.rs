//! Aseprite's blend modes, by the formulas of the W3C's Compositing and Blending.

use crate::color::{self, Rgba};

type Rgb = [f32; 3];

/// `above` laid over `below` in the blend mode that the file numbers `mode`.
pub fn blend(mode: u16, below: Rgba, above: Rgba) -> Rgba {
    if mode == 0 || below[3] == 0 {
        return color::over(below, above);
    }
    let unit = |value: u8| f32::from(value) / 255.0;
    let (lower, upper) = ([0, 1, 2].map(|at| unit(below[at])), [0, 1, 2].map(|at| unit(above[at])));
    let blended = match mode {
        // Hue, saturation, colour and luminosity.
        12 => with_luminosity(with_saturation(upper, saturation(lower)), luminosity(lower)),
        13 => with_luminosity(with_saturation(lower, saturation(upper)), luminosity(lower)),
        14 => with_luminosity(upper, luminosity(lower)),
        15 => with_luminosity(lower, luminosity(upper)),
        _ => [0, 1, 2].map(|at| channel(mode, lower[at], upper[at]).clamp(0.0, 1.0)),
    };
    // The mode acts only as far as there is something below. Aseprite weights that a little higher.
    let weight = unit(below[3]) * (1.0 + (1.0 - unit(below[3])) * unit(above[3]));
    let mix = |at: usize| ((upper[at] + (blended[at] - upper[at]) * weight) * 255.0 + 0.5) as u8;
    color::over(below, [mix(0), mix(1), mix(2), above[3]])
}

fn channel(mode: u16, below: f32, above: f32) -> f32 {
    let screen = |a: f32, b: f32| a + b - a * b;
    let hard_light = |a: f32, b: f32| if b <= 0.5 { 2.0 * a * b } else { screen(a, 2.0 * b - 1.0) };
    let divide = |a: f32, b: f32| if a == 0.0 { 0.0 } else { a / b };
    match mode {
        1 => below * above,
        2 => screen(below, above),
        3 => hard_light(above, below), // overlay
        4 => below.min(above),
        5 => below.max(above),
        6 => divide(below, 1.0 - above),       // colour dodge
        7 => 1.0 - divide(1.0 - below, above), // colour burn
        8 => hard_light(below, above),
        9 => soft_light(below, above),
        10 => (below - above).abs(),
        11 => below + above - 2.0 * below * above, // exclusion
        16 => below + above,
        17 => below - above,
        18 => divide(below, above),
        _ => above,
    }
}

fn soft_light(below: f32, above: f32) -> f32 {
    if above <= 0.5 {
        return below - (1.0 - 2.0 * above) * below * (1.0 - below);
    }
    let lighter = if below <= 0.25 { ((16.0 * below - 12.0) * below + 4.0) * below } else { below.sqrt() };
    below + (2.0 * above - 1.0) * (lighter - below)
}

fn extremes([red, green, blue]: Rgb) -> (f32, f32) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

fn luminosity([red, green, blue]: Rgb) -> f32 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

fn saturation(color: Rgb) -> f32 {
    let (least, most) = extremes(color);
    most - least
}

fn with_luminosity(color: Rgb, wanted: f32) -> Rgb {
    let shifted = color.map(|value| value + wanted - luminosity(color));
    let scale = match extremes(shifted) {
        (least, _) if least < 0.0 => wanted / (wanted - least),
        (_, most) if most > 1.0 => (1.0 - wanted) / (most - wanted),
        _ => 1.0,
    };
    shifted.map(|value| wanted + (value - wanted) * scale)
}

fn with_saturation(color: Rgb, wanted: f32) -> Rgb {
    let (least, most) = extremes(color);
    color.map(|value| if most > least { (value - least) * wanted / (most - least) } else { 0.0 })
}
