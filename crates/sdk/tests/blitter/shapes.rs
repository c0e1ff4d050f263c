//! Each shape covers the pixels whose centres lie inside it, and shows the texels under them.

use crate::rig::{Rig, SIDE, TEXTURE, texel};
use slope7_sdk::prelude::*;

const ROUNDS: usize = 40;
type Corner = (f64, f64);

fn corner(point: Point) -> Corner {
    (point.x.into(), point.y.into())
}

fn sides(area: Rect) -> [f64; 4] {
    [area.x, area.y, area.width, area.height].map(f64::from)
}

/// Whether an odd number of edges cross this row at or left of the point.
fn inside(outline: &[Corner], x: f64, y: f64) -> bool {
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    let crosses = |&(a, b): &(&Corner, &Corner)| {
        (a.1 <= y) != (b.1 <= y) && a.0 + (y - a.1) * (b.0 - a.0) / (b.1 - a.1) <= x
    };
    edges.filter(crosses).count() % 2 == 1
}

/// Whether `pixel` is the texel at (u, v), give or take the rounding of fixed-point steps.
fn shows(pixel: u8, (u, v): Corner) -> bool {
    let near = |position: f64| [-0.04, 0.04].map(|error| (position + error).floor() as i32);
    near(u).iter().any(|&u| near(v).iter().any(|&v| texel(u, v) == pixel))
}

/// Checks a shape in each kind of paint. `source` gives the place in the texture for a place on the target.
#[track_caller]
fn check_paints(
    rig: &mut Rig,
    outline: &[Corner],
    source: impl Fn(f64, f64) -> Corner,
    draw: impl Fn(&mut Rig, Paint),
) {
    rig.check(|rig| draw(rig, Paint::Color(7)), |x, y, pixel| pixel == 7 * u8::from(inside(outline, x, y)));
    check_texture(rig, outline, |x, y| (x, y), |rig| draw(rig, Paint::Pattern(&TEXTURE)));
    check_texture(rig, outline, source, |rig| draw(rig, Paint::Texture(&TEXTURE)));
}

#[track_caller]
fn check_texture(
    rig: &mut Rig,
    outline: &[Corner],
    source: impl Fn(f64, f64) -> Corner,
    draw: impl FnOnce(&mut Rig),
) {
    rig.check(
        draw,
        |x, y, pixel| if inside(outline, x, y) { shows(pixel, source(x, y)) } else { pixel == 0 },
    );
}

fn each_area(seed: u64, check: impl Fn(&mut Rig, Rect, [f64; 4])) {
    let mut rig = Rig::new(seed);
    for _ in 0..ROUNDS {
        let area = rig.rect();
        check(&mut rig, area, sides(area));
    }
}

fn rectangle([x, y, width, height]: [f64; 4]) -> [Corner; 4] {
    [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
}

fn any_slope(rig: &mut Rig) -> f64 {
    f64::from(rig.rng.i32(-32..=32)) / 16.0
}

#[test]
fn rectangles_and_scaled_images() {
    each_area(1, |rig, area, sides @ [left, top, width, height]| {
        let outline = rectangle(sides);
        check_paints(rig, &outline, |x, y| (x - left, y - top), |rig, paint| rig.rectangle(area, paint));
        let source = |x, y| ((x - left) * 16.0 / width, (y - top) * 16.0 / height);
        check_texture(rig, &outline, source, |rig| rig.scale(area, &TEXTURE));
    });
}

#[test]
fn keyed_tinted_parts_and_clearing() {
    let part = TEXTURE.part(Rect::new(13, 14, 3, 2)).keyed().tinted(10);
    let mut rig = Rig::new(2);
    let picture = rig.picture(|rig| {
        rig.clear(3);
        rig.copy(Point::new(1, 0), &part);
    });
    assert_eq!([&picture[..5], &picture[SIDE as usize..][..5]], [[3, 248, 249, 250, 3], [3, 8, 9, 3, 3]]);
    assert_eq!(picture.last(), Some(&3));
}

#[test]
fn empty_and_inside_out_shapes_draw_nothing() {
    for area in
        [Rect::new(50, 50, 0, 9), Rect::new(50, 50, 9, 0), Rect::new(50, 50, -9, 9), Rect::new(50, 50, 9, -9)]
    {
        let draw = |rig: &mut Rig| {
            rig.fill(area, 1);
            rig.scale(area, &TEXTURE);
            rig.parallelogram(area, fx(0.5), Paint::Texture(&TEXTURE));
            rig.iso_wall(area, fx(0.5), Paint::Texture(&TEXTURE));
            rig.diamond(area, Paint::Color(1));
            rig.iso_floor(area, &TEXTURE);
            rig.triangle([area.min(), area.max(), area.min()], 1);
        };
        Rig::new(3).check(draw, |_, _, pixel| pixel == 0);
    }
}

#[test]
fn the_eight_orientations_stay_in_place() {
    use Orientation::*;
    let expected: [(_, &[&[u8]]); 8] = [
        (Normal, &[&[1, 2, 3], &[17, 18, 19]]),
        (FlipX, &[&[3, 2, 1], &[19, 18, 17]]),
        (FlipY, &[&[17, 18, 19], &[1, 2, 3]]),
        (Turn180, &[&[19, 18, 17], &[3, 2, 1]]),
        (Transpose, &[&[1, 17], &[2, 18], &[3, 19]]),
        (Turn90, &[&[17, 1], &[18, 2], &[19, 3]]),
        (Turn270, &[&[3, 19], &[2, 18], &[1, 17]]),
        (AntiTranspose, &[&[19, 3], &[18, 2], &[17, 1]]),
    ];
    let mut rig = Rig::new(4);
    for (orientation, rows) in expected {
        let at = |x: f64, y: f64| {
            rows.get((y as usize).checked_sub(9)?)?.get((x as usize).checked_sub(5)?).copied()
        };
        let draw =
            |rig: &mut Rig| rig.oriented(Point::new(5, 9), &TEXTURE.part(Rect::new(0, 0, 3, 2)), orientation);
        rig.check(draw, |x, y, pixel| pixel == at(x, y).unwrap_or(0));
    }
}

#[test]
fn a_trapezoid_in_every_orientation_keeps_its_pattern_in_place() {
    let mut rig = Rig::new(5);
    for orientation in Orientation::ALL {
        let (start, slope, end, end_slope) = (fx(3.0), fx(-0.5), fx(20.0), fx(1.25));
        let shape =
            Trapezoid { origin: Point::new(90, 101), rows: 30, start, slope, end, end_slope, orientation };
        let covered = rig.picture(|rig| rig.trapezoid(&shape, Paint::Color(1))).to_vec();
        let area: f64 =
            (0..30).map(f64::from).map(|row| (20.0 + 1.25 * row).floor() - (3.0 - 0.5 * row).floor()).sum();
        assert_eq!(covered.iter().map(|&pixel| f64::from(pixel)).sum::<f64>(), area);
        let expected =
            |x: f64, y: f64| covered[y as usize * SIDE as usize + x as usize] * texel(x as i32, y as i32);
        rig.check(
            |rig| rig.trapezoid(&shape, Paint::Pattern(&TEXTURE)),
            |x, y, pixel| pixel == expected(x, y),
        );
    }
}

#[test]
fn parallelograms_and_shears() {
    each_area(6, |rig, area, [left, top, width, height]| {
        let slope = any_slope(rig);
        let (foot, bottom) = (left + slope * height, top + height);
        let outline = [(left, top), (left + width, top), (foot + width, bottom), (foot, bottom)];
        let column = |x: f64, edge: f64| (x - edge).floor() + 0.5;
        let source = |x, y| (column(x, left + slope * (y - top)) * 16.0 / width, (y - top) * 16.0 / height);
        check_paints(rig, &outline, source, |rig, paint| rig.parallelogram(area, fx(slope), paint));

        let (tip, ground) = (left + slope * 16.0, top + 16.0);
        let outline = [(tip, top), (tip + 16.0, top), (left + 16.0, ground), (left, ground)];
        let source = |x, y| (column(x, left + slope * (ground - y)), y - top);
        check_texture(rig, &outline, source, |rig| rig.shear(area.min(), &TEXTURE, fx(slope)));
    });
}

#[test]
fn isometric_walls() {
    each_area(7, |rig, area, [left, top, width, height]| {
        let slope = any_slope(rig);
        let (right, far) = (left + width, top + slope * width);
        let outline = [(left, top), (right, far), (right, far + height), (left, top + height)];
        let row = |x: f64, y: f64| (y - top - slope * (x - left) - slope * 1e-9).floor() + 0.5;
        let source = |x, y| ((x - left) * 16.0 / width, row(x, y) * 16.0 / height);
        check_paints(rig, &outline, source, |rig, paint| rig.iso_wall(area, fx(slope), paint));
    });
}

#[test]
fn hexagons_diamonds_and_floor_tiles_take_two_blits() {
    each_area(8, |rig, area, [left, top, width, height]| {
        let (right, middle, bottom) = (left + width, top + height / 2.0, top + height);
        let outline = |inset: f64| {
            let (a, b) = (left + inset, right - inset);
            [(a, top), (b, top), (right, middle), (b, bottom), (a, bottom), (left, middle)]
        };
        let (inset, cut_out) = (rig.rng.i32(0..=area.width / 2), |x, y| (x - left, y - top));
        check_paints(rig, &outline(inset.into()), cut_out, |rig, paint| rig.hexagon(area, inset, paint));
        assert_eq!(rig.blits, 2);
        check_paints(rig, &outline(width / 2.0), cut_out, |rig, paint| rig.diamond(area, paint));
        let source = |x, y| {
            let (across, down) = ((x - left) / width - 0.5, (y - top) / height);
            (16.0 * (down + across), 16.0 * (down - across))
        };
        check_texture(rig, &outline(width / 2.0), source, |rig| rig.iso_floor(area, &TEXTURE));
    });
}

#[test]
fn flat_walls_and_wall_columns() {
    each_area(9, |rig, area, [left, top, _, height]| {
        let far = rig.rect();
        let near = Upright { x: area.x, top: area.y, bottom: area.max().y };
        let far = Upright { x: area.x + far.width, top: far.y, bottom: far.max().y };
        let outline = [(near.x, near.top), (far.x, far.top), (far.x, far.bottom), (near.x, near.bottom)];
        let outline = outline.map(|(x, y)| corner(Point::new(x, y)));
        rig.check(|rig| rig.wall(near, far, 7), |x, y, pixel| pixel == 7 * u8::from(inside(&outline, x, y)));
        assert_eq!(rig.blits, 1);
        rig.check(|rig| rig.wall(far, near, 7), |_, _, pixel| pixel == 0);

        let (top, height) = (top + any_slope(rig), height + 12.0 + any_slope(rig));
        let draw = |rig: &mut Rig| rig.wall_column(area.x, fx(top), fx(top + height), &TEXTURE, 5);
        check_texture(
            rig,
            &rectangle([left, top, 1.0, height]),
            |_, y| (5.5, (y - top) * 16.0 / height),
            draw,
        );
    });
}

#[test]
fn flat_and_textured_triangles() {
    let mut rig = Rig::new(10);
    for round in 0..5 * ROUNDS {
        let mut points = [rig.point(), rig.point(), rig.point()];
        if round % 8 == 0 {
            points[0].x -= 2000;
        }
        let outline @ [a, b, c] = points.map(corner);
        rig.check(|rig| rig.triangle(points, 7), |x, y, pixel| pixel == 7 * u8::from(inside(&outline, x, y)));
        assert!(rig.blits <= 2);

        let vertices =
            points.map(|at| Vertex { at, texel: Point::new(rig.rng.i32(0..64), rig.rng.i32(0..64)) });
        let area = |a: Corner, b: Corner, c: Corner| (b.0 - a.0) * (c.1 - a.1) - (c.0 - a.0) * (b.1 - a.1);
        let source = |x, y| {
            let shares =
                [area((x, y), b, c), area(a, (x, y), c), area(a, b, (x, y))].map(|part| part / area(a, b, c));
            let texels = vertices.iter().map(|vertex| corner(vertex.texel));
            texels
                .zip(shares)
                .fold((0.0, 0.0), |sum, (texel, share)| (sum.0 + texel.0 * share, sum.1 + texel.1 * share))
        };
        check_texture(&mut rig, &outline, source, |rig| rig.textured_triangle(vertices.each_ref(), &TEXTURE));
    }
}

#[test]
fn a_quad_shows_its_whole_image() {
    each_area(11, |rig, area, sides @ [left, top, width, height]| {
        let (min, max) = (area.min(), area.max());
        let turned = [Point::new(max.x, min.y), max, Point::new(min.x, max.y), min];
        let source = |x, y| ((y - top) * 16.0 / height, (left + width - x) * 16.0 / width);
        check_texture(rig, &rectangle(sides), source, |rig| rig.image_quad(turned, &TEXTURE));
    });
}
