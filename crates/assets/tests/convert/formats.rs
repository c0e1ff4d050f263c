//! BMP, GIF, JPEG and animated PNG. Pillow wrote those in `files`, from the formulas here.

use slope7_assets::Layout;

use super::*;

macro_rules! file {
    ($name:literal) => {
        &include_bytes!(concat!("files/", $name))[..]
    };
}

const BITMAP: &str = r#"{"as": "bitmap"}"#;

fn entry(index: usize) -> Rgba {
    shade(2 * index + ((31 - 2 * index) << 5) + (8 << 10))
}

fn index(x: usize, y: usize) -> usize {
    1 + (x + 2 * y) % 15
}

#[track_caller]
fn assert_has_the_indices(art: &Converted) {
    assert_shows(art, &paint(13, 6, |x, y| entry(index(x, y))));
    assert!((0..78).all(|at| usize::from(art.map[at / 13 * 16 + at % 13]) == index(at % 13, at / 13)));
}

/// A BMP file of 13 by `height` pixels, with the 40-byte header and `table` after it.
fn bmp(height: i32, bits: u32, compression: u32, table: &[u8], pixels: &[u8]) -> Vec<u8> {
    let offset = 54 + table.len() as u32;
    let words = [0, 0, offset, 40, 13, height as u32, 1 | bits << 16, compression, 0, 0, 0, 0, 0];
    [b"BM", &words.map(u32::to_le_bytes).concat()[..], table, pixels].concat()
}

fn bmp_palette() -> Vec<u8> {
    (0..16).map(entry).flat_map(|[red, green, blue, _]| [blue, green, red, 0]).collect()
}

fn run_length_bmp() -> Vec<u8> {
    let row = |y| {
        let pair = |x| (index(x, y) << 4 | index(x + 1, y)) as u8;
        // Five literal pixels, padded to a word, then four runs of two, then the row's end.
        [0, 5, pair(0), pair(2), pair(4), 0, 2, pair(5), 2, pair(7), 2, pair(9), 2, pair(11), 0, 0]
    };
    bmp(6, 4, 2, &bmp_palette(), &(0..6).rev().flat_map(row).collect::<Vec<_>>())
}

#[test]
fn indexed_bmp_and_gif_keep_their_indices() {
    for bytes in [file!("indexed.bmp"), file!("indexed.gif"), &run_length_bmp()] {
        assert_has_the_indices(&convert_bytes(bytes, BITMAP));
    }
    let top_down =
        (0..6).flat_map(|y| (0..8).map(move |x| (index(2 * x, y) << 4 | index(2 * x + 1, y)) as u8));
    assert_has_the_indices(&convert_bytes(
        &bmp(-6, 4, 0, &bmp_palette(), &top_down.collect::<Vec<_>>()),
        BITMAP,
    ));
}

#[test]
fn bmp_in_full_colour() {
    assert_shows(&convert_bytes(file!("rgb.bmp"), "{}"), &paint(13, 6, |x, y| entry(index(x, y))));
    let masks = [0xF800u32, 0x07E0, 0x001F].map(u32::to_le_bytes).concat();
    let green = paint(13, 1, |_, _| shade(31 << 5));
    assert_shows(&convert_bytes(&bmp(1, 16, 3, &masks, &[0xE0, 0x07].repeat(14)), "{}"), &green);
    assert_shows(&convert_bytes(&bmp(1, 16, 0, &[], &[0xE0, 0x03].repeat(14)), "{}"), &green);
    // An alpha byte that is 0 everywhere is no alpha.
    assert_shows(&convert_bytes(&bmp(1, 32, 0, &[], &[0, 255, 0, 0].repeat(13)), "{}"), &green);
    let striped = convert_bytes(&bmp(1, 32, 0, &[], &[0, 255, 0, 255, 9, 9, 9, 0].repeat(7)), "{}");
    assert_shows(&striped, &paint(13, 1, |x, _| [shade(31 << 5), CLEAR][x % 2]));
}

#[test]
fn jpeg_is_upright_and_takes_a_colour_key() {
    let key = r#"{"transparent": "FF00FF"}"#;
    type IsGreen = fn(usize, usize) -> bool;
    let cases: [(_, _, IsGreen); 3] = [
        (file!("plain.jpg"), (32, 16), |x, y| x < 16 && y < 8),
        (file!("cmyk.jpg"), (32, 16), |x, y| x < 16 && y < 8),
        (file!("turned.jpg"), (16, 32), |x, y| x >= 8 && y < 16),
    ];
    for (bytes, size, is_green) in cases {
        let shown = convert_bytes(bytes, key).preview();
        assert_eq!((shown.width, shown.height), size);
        for (at, &[red, green, _, alpha]) in shown.pixels.iter().enumerate() {
            let expected = is_green(at % size.0, at / size.0);
            assert_eq!((alpha == 255, red < 16 && green.abs_diff(200) < 16), (expected, expected), "{at}");
        }
    }
}

#[test]
fn an_animation_gives_frames_and_durations() {
    let pixel =
        |x: usize, y: usize| if x == y / 8 * 2 || (x, y % 8) == (7, 7) { entry(y / 8 + 1) } else { CLEAR };
    for bytes in [file!("moving.gif"), file!("moving.png")] {
        for (json, is_sprites) in [("{}", true), (BITMAP, false), (r#"{"as": "tiles"}"#, false)] {
            let art = convert_bytes(bytes, json);
            assert_shows(&art, &paint(8, 24, pixel));
            assert_eq!(matches!(art.layout, Layout::Sprites { .. }), is_sprites);
            assert_eq!(art.animation.unwrap().durations, [50, 100, 250]);
        }
        assert_shows(&convert_bytes(bytes, r#"{"still": true}"#), &paint(8, 8, pixel));
    }
}

#[test]
fn a_tileset_may_have_any_format() {
    let map = br#"<map width="1" height="1" tilewidth="13" tileheight="6">
        <tileset firstgid="1" tilewidth="13" tileheight="6"><image source="../art/./set"/></tileset>
        <layer width="1" height="1"><data encoding="csv">1</data></layer></map>"#;
    for bytes in [file!("indexed.bmp"), file!("indexed.gif")] {
        assert_has_the_indices(&in_memory(&[("maps/a.tmx", map), ("art/set", bytes)], BITMAP).unwrap());
    }
}

#[test]
fn damaged_files_are_named_and_never_panic() {
    let (run_lengths, aseprite) = (run_length_bmp(), aseprite::sample());
    let files = [
        ("BMP", file!("indexed.bmp")),
        ("BMP", &run_lengths),
        ("GIF", file!("moving.gif")),
        ("PNG", file!("moving.png")),
        ("JPEG", file!("plain.jpg")),
        ("Aseprite", &aseprite),
    ];
    let mut random = fastrand::Rng::with_seed(4);
    for (format, bytes) in files {
        let message = in_memory(&[("cut.bin", &bytes[..bytes.len() * 2 / 3])], "{}").unwrap_err().to_string();
        assert!(
            message.starts_with(&format!("cut.bin: the {format} file is damaged or cut off")),
            "{message}"
        );
        for _ in 0..150 {
            let mut mutated = bytes.to_vec();
            // Small values, since a large picture is valid and slow.
            (0..2).for_each(|_| mutated[random.usize(..bytes.len())] = random.u8(..4));
            if let Err(error) = in_memory(&[("bad.bin", &mutated)], "{}") {
                assert!(error.to_string().starts_with("bad.bin: "), "{error}");
            }
        }
    }
}

#[test]
fn a_small_file_that_claims_a_huge_picture_is_refused() {
    let patched = |bytes: &[u8], at: usize| [&bytes[..at], &[0xF0; 4], &bytes[at + 4..]].concat();
    let size_in_jpeg = file!("plain.jpg").windows(2).position(|marker| marker == [0xFF, 0xC0]).unwrap() + 5;
    let files = [
        bmp(i32::MAX, 8, 1, &bmp_palette(), &[0, 1]),
        patched(file!("moving.gif"), 6),
        patched(file!("plain.jpg"), size_in_jpeg),
        patched(&aseprite::sample(), 8),
    ];
    for bytes in files {
        let message = in_memory(&[("huge", &bytes)], "{}").unwrap_err().to_string();
        assert!(message.contains("past the limit"), "{message}");
    }
}
