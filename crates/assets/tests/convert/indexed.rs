//! Indexed pictures keep their indices. The checks read them back through the accelerator.

use serde_json::json;

use super::*;

/// No two of the first 1,000 are equal.
fn color(entry: usize) -> u16 {
    (entry * 31 + 7) as u16
}

fn colors(count: usize) -> Vec<u16> {
    (0..count).map(color).collect()
}

pub fn indexed_png(
    size: (usize, usize),
    palette: &[u16],
    transparent: Option<usize>,
    index: impl Fn(usize, usize) -> usize,
) -> Vec<u8> {
    let index = &index;
    let rows = (0..size.1).flat_map(|y| [0].into_iter().chain((0..size.0).map(move |x| index(x, y) as u8)));
    pictures::raw_png(
        (size.0 as u32, size.1 as u32),
        png::ColorType::Indexed,
        8,
        &rows.collect::<Vec<_>>(),
        |info| {
            info.palette =
                Some(palette.iter().flat_map(|&entry| shade(entry.into())[..3].to_vec()).collect());
            info.trns =
                transparent.map(|last| (0..=last).map(|entry| if entry == last { 0 } else { 255 }).collect());
        },
    )
}

/// The palette entry that the machine takes for each pixel, or 0 where it shows the backdrop.
fn entries(art: &Converted) -> Vec<usize> {
    let numbered = Converted { palette: (0..1024).collect(), backdrop: None, ..art.clone() };
    let shown = machine::shown(&numbered, (0, 0));
    let entry =
        |at: usize| shown[at / art.width * 256 + at % art.width].map(|channel| usize::from(channel >> 3));
    (0..art.width * art.height).map(entry).map(|[low, high, ..]| low | high << 5).collect()
}

#[track_caller]
fn assert_entries(art: &Converted, expected: impl Fn(usize, usize) -> usize) {
    let expected: Vec<usize> =
        (0..art.width * art.height).map(|at| expected(at % art.width, at / art.width)).collect();
    assert_eq!(entries(art), expected, "{art}: {:?}", art.notes);
}

const FORMS: [&str; 3] = ["{}", r#"{"as": "bitmap"}"#, r#"{"frame": "24x16"}"#];

#[test]
fn repeated_and_unused_entries_stay() {
    let palette: Vec<u16> = (0..40).map(|entry| color(entry % 7)).collect();
    for json in FORMS {
        for used in [4, 16, 23] {
            let art = convert_bytes(&indexed_png((48, 16), &palette, Some(0), |x, y| (x + y) % used), json);
            assert_entries(&art, |x, y| (x + y) % used);
            assert_eq!((&art.palette[1..], art.notes.len()), (&palette[1..], 0));
        }
    }
}

#[test]
fn rows_of_16_become_sub_palettes() {
    let index = |x: usize, y: usize| if y == 0 { 0 } else { [48, 0, 16][x / 24] + 1 + (x + y) % 15 };
    let file = indexed_png((72, 16), &colors(64), Some(0), index);
    for json in ["{}", r#"{"bpp": 4}"#, FORMS[2]] {
        let art = convert_bytes(&file, json);
        assert_entries(&art, index);
        assert_eq!((art.bpp.bits(), &art.palette[1..]), (4, &colors(64)[1..]));
    }
}

#[test]
fn an_opaque_entry_0_moves_alone() {
    let padded = [colors(10), vec![0; 246]].concat();
    // To the end, the end at a greater depth, the transparent entry, the padding, and an unused entry.
    let cases = [
        (colors(8), 8, None, 8),
        (colors(16), 9, None, 16),
        (colors(16), 9, Some(12), 12),
        (padded, 10, None, 11),
        (colors(256), 200, None, 255),
    ];
    for (palette, used, transparent, to) in cases {
        let index = |x: usize, y: usize| (x + 32 * y) % used;
        let art = convert_bytes(&indexed_png((32, 8), &palette, transparent, index), "{}");
        assert_entries(&art, |x, y| if index(x, y) == 0 { to } else { index(x, y) });
        assert_shows(&art, &paint(32, 8, |x, y| shade(color(index(x, y)).into())));
        assert_noted(&art, &format!("its pixels moved to entry {to}"));
        assert_eq!(art.notes.iter().any(|note| note.contains("replaced in entry 255")), to == 255);
    }
}

#[test]
fn with_no_entry_free_the_backdrop_shows_entry_0() {
    let art = convert_bytes(&indexed_png((16, 8), &colors(16), None, |x, _| x), r#"{"bpp": 4}"#);
    assert_entries(&art, |x, _| x);
    assert_eq!(art.backdrop, Some(color(0)));
}

#[test]
fn renumbering_is_named_with_its_reason() {
    let file = indexed_png((8, 8), &colors(200), Some(0), |x, _| [3, 20, 150][x % 3]);
    let picture = paint(8, 8, |x, _| shade(color([3, 20, 150][x % 3]).into()));
    for (json, words) in
        [(r#"{"bpp": 4}"#, "uses entry 150"), (r#"{"bpp": 4, "frame": 8}"#, "uses entries 3 and 150")]
    {
        let art = convert_bytes(&file, json);
        assert_shows(&art, &picture);
        assert_noted(&art, words);
    }
    let asked = convert_bytes(&file, r#"{"renumber": true}"#);
    assert_eq!((asked.palette, asked.notes.len()), (vec![0, color(3), color(20), color(150)], 0));
}

#[test]
fn sprites_have_entry_0_transparent_unless_told() {
    let file = indexed_png((24, 16), &colors(4), None, |x, _| x % 4);
    assert_entries(&convert_bytes(&file, FORMS[2]), |x, _| x % 4);
    assert_entries(&convert_bytes(&file, r#"{"frame": "24x16", "transparent": "none"}"#), |x, _| {
        [4, 1, 2, 3][x % 4]
    });
    let [red, green, blue, _] = shade(color(2).into());
    let keyed = format!(r##"{{"frame": "24x16", "transparent": "#{red:02x}{green:02x}{blue:02x}"}}"##);
    assert_entries(&convert_bytes(&file, &keyed), |x, _| [2, 1, 0, 3][x % 4]);
}

#[test]
fn a_scaled_picture_keeps_its_palette() {
    let file = indexed_png((32, 32), &[0, 9, 9, 5].map(color), Some(0), |x, _| x / 8);
    assert_entries(&convert_bytes(&file, r#"{"max-size": 16}"#), |x, _| x / 4);
}

#[test]
fn a_map_keeps_the_indices_of_its_tilesets() {
    let set = |first: u32, name| json!({"firstgid": first, "tilewidth": 8, "tileheight": 8, "image": name});
    let layers = json!([maps::layer("a", 3, &[1, 2, 3]), maps::layer("b", 3, &[2 | 1 << 31, 0, 0])]);
    let sets = json!({"tilesets": [set(1, "a"), set(2, "b"), set(3, "c")]});
    let map = maps::with(maps::map(3, 1, json!({}), layers), sets).to_string();
    let a = indexed_png((8, 8), &[0, 1, 1, 3].map(color), Some(0), |x, _| 1 + x % 3);
    let b = indexed_png((8, 8), &[0, 0, 0, 0, 0, 9].map(color), Some(0), |x, _| if x == 0 { 5 } else { 0 });
    let c = indexed_png((8, 8), &[0, 50].map(color), Some(0), |_, _| 1);
    let art = in_memory(&[("map.json", map.as_bytes()), ("a", &a), ("b", &b), ("c", &c)], "{}").unwrap();
    assert_entries(&art, |x, _| match x {
        0..7 => 1 + x % 3,
        7 | 8 => 5,
        9..16 => 0,
        _ => 6,
    });
    assert_eq!(art.palette[5..7], [color(9), color(50)]);
    assert_noted(&art, "c: 1 of its entries are renumbered");
}

#[test]
fn pictures_share_the_palette_of_another() {
    // Entries 3 and 19 have one colour, so a tile's other colours decide its row.
    let mut palette = colors(32);
    palette[19] = palette[3];
    let shared = indexed_png((1, 1), &palette, Some(0), |_, _| 1);
    let entry = |x: usize| [3, 9, 19, 30][x / 8 * 2 + x % 2];
    let picture = paint(16, 8, |x, _| shade(palette[entry(x)].into())).to_png(None);
    let art = in_memory(&[("a", &picture), ("p", &shared)], r#"{"palette": "p", "bpp": 4}"#).unwrap();
    assert_entries(&art, |x, _| entry(x));
    assert_eq!((&art.palette[1..], art.sources.len()), (&palette[1..], 2));

    let near = paint(8, 8, |_, _| shade(usize::from(color(9)) + 1024)).to_png(None);
    let art = in_memory(&[("a", &near), ("p", &shared)], r#"{"palette": "p"}"#).unwrap();
    assert_entries(&art, |_, _| 9);
    assert_noted(&art, "1 of its colours are not in the shared palette");

    let mixed = paint(8, 8, |x, _| shade(color([9, 30][x % 2]).into())).to_png(None);
    let error = in_memory(&[("a", &mixed), ("p", &shared)], r#"{"palette": "p", "bpp": 4}"#).unwrap_err();
    assert!(error.to_string().contains("cannot use the shared palette"), "{error}");
}

#[test]
fn full_colour_pictures_make_a_palette_together() {
    let pictures = [0, 2].map(|first| paint(8, 8, |x, _| shade(color(first + x % 3).into())));
    let [a, b] = pictures.each_ref().map(|picture| picture.to_png(None));
    for (files, picture) in [[("a", &a[..]), ("b", &b)], [("b", &b), ("a", &a)]].iter().zip(&pictures) {
        let art = in_memory(files, r#"{"palette": ["a", "b"]}"#).unwrap();
        assert_shows(&art, picture);
        assert_eq!(art.palette, [vec![0], colors(5)].concat());
    }
}
