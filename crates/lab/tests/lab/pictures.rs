//! The lab's pictures against the manual's formulas, worked out here.

use std::path::Path;

use slope7_lab::Lab;

use crate::{example, numbers, pixels};

const ONE: i32 = 1 << 16;
const SIDE: usize = 16;

/// No two pixels near each other are alike, and the machine has each colour exactly.
fn own_pixel(x: usize, y: usize) -> [u8; 4] {
    let channel = |five_bits: usize| (five_bits << 3 | five_bits >> 2) as u8;
    [channel(x % 8 * 4), channel(y % 8 * 4), channel(x / 8 * 8 + 4), 255]
}

fn png() -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, SIDE as u32, SIDE as u32);
    encoder.set_color(png::ColorType::Rgba);
    let data = Vec::from_iter((0..SIDE * SIDE).flat_map(|at| own_pixel(at % SIDE, at / SIDE)));
    encoder.write_header().unwrap().write_image_data(&data).unwrap();
    file
}

#[test]
fn a_dropped_picture_goes_through_the_matrix() {
    let mut lab = Lab::default();
    lab.use_picture(Path::new("own.png"), png()).unwrap();
    let [a, b, c, d, scroll_x, scroll_y, center_x, center_y] =
        std::array::from_fn(|index| f64::from(numbers(&lab)[1 + index]) / f64::from(ONE));
    for (at, shown) in pixels(&mut lab).into_iter().enumerate() {
        let (h, k) = ((at % 256) as f64 + scroll_x - center_x, (at / 256) as f64 + scroll_y - center_y);
        let [u, v] = [center_x + a * h + b * k, center_y + c * h + d * k];
        let [u, v] = [u, v].map(|it| it.floor().rem_euclid(SIDE as f64) as usize);
        assert_eq!(shown, own_pixel(u, v), "dot {at}");
    }
}

#[test]
fn a_file_that_is_no_picture_is_named_and_changes_nothing() {
    let mut lab = Lab::default();
    let before = pixels(&mut lab);
    let error = lab.use_picture(Path::new("notes.png"), b"no picture".into()).unwrap_err();
    assert!(error.to_string().contains("notes.png"), "{error}");
    assert!(pixels(&mut lab) == before);
}

#[test]
fn the_first_trapezoid_has_the_rows_of_the_formula() {
    let shown = pixels(&mut example("Trapezoid"));
    for (y, x) in (0..56).flat_map(|y| (0..64).map(move |x| (y, x))) {
        let (row, column) = (y as f64 - 12.0, x as f64 - 8.0);
        let columns = (16.0 - 0.5 * row).floor()..(32.0 + 0.25 * row).floor();
        let is_inside = (0.0..32.0).contains(&row) && columns.contains(&column);
        assert_eq!(shown[(4 * y + 2) * 256 + 4 * x + 2] != shown[0], is_inside, "({x}, {y})");
    }
}

#[test]
fn the_sky_is_above_the_horizon_and_fog_thickens_toward_it() {
    let [clear, foggy] = ["A camera", "Fog"].map(|name| pixels(&mut example(name)));
    let line = |picture: &[[u8; 4]], y: usize| picture[y * 256..][..256].to_vec();
    let is_plain = |line: Vec<[u8; 4]>| line.iter().all(|pixel| *pixel == line[0]);
    assert!(is_plain(line(&clear, 60)) && !is_plain(line(&clear, 66)));
    assert!(is_plain(line(&foggy, 66)), "the fog hides what is furthest");
    assert!(line(&foggy, 100) != line(&clear, 100));
    assert!(line(&foggy, 223) == line(&clear, 223), "and nothing of what is nearest");
}
