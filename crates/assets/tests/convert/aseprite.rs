//! Aseprite files, put together here as its file specification says.

use slope7_assets::Sequence;

use super::*;

const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn chunk(kind: u16, parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [&(body.len() as u32 + 6).to_le_bytes()[..], &kind.to_le_bytes(), &body].concat()
}

fn text(text: &str) -> Vec<u8> {
    [&words(&[text.len() as u16]), text.as_bytes()].concat()
}

/// `kind` is 0 for pixels, 1 for a group and 2 for tiles.
fn layer(name: &str, [flags, kind, depth, blend]: [u16; 4]) -> Vec<u8> {
    chunk(0x2004, &[&words(&[flags, kind, depth, 0, 0, blend]), &[255, 0, 0, 0], &text(name), &[0; 4]])
}

fn cel(layer: u16, x: i16, opacity: u8, [kind, z_index]: [u16; 2], rest: &[&[u8]]) -> Vec<u8> {
    chunk(
        0x2005,
        &[&words(&[layer, x as u16, 0]), &[opacity], &words(&[kind, z_index]), &[0; 5], &rest.concat()],
    )
}

/// One row of `width` pixels.
fn row(layer: u16, x: i16, width: u16, pixels: &[u8]) -> Vec<u8> {
    cel(layer, x, 255, [2, 0], &[&words(&[width, 1]), &maps::compress("zlib", pixels)])
}

fn palette() -> Vec<u8> {
    let entries: Vec<u8> = (0..8).flat_map(|index| [&[0, 0], &shade(3 * index + 1)[..]].concat()).collect();
    chunk(0x2019, &[&words(&[8, 0, 0, 0, 7, 0, 0, 0, 0, 0]), &entries])
}

/// Four pixels by one. Frame n lasts 50·(n + 1) milliseconds.
fn file(bits: u16, frames: &[&[Vec<u8>]]) -> Vec<u8> {
    let mut file = words(&[0, 0, 0xA5E0, frames.len() as u16, 4, 1, bits, 1, 0, 100]);
    file.resize(128, 0);
    for (number, chunks) in (1..).zip(frames) {
        let count = chunks.len() as u16;
        file.extend(chunk(0xF1FA, &[&words(&[count, 50 * number, 0, count, 0]), &chunks.concat()]));
    }
    file
}

/// Indexed, with three frames, a hidden group, a linked cel and tags.
pub fn sample() -> Vec<u8> {
    let tag = |name, direction: u8, repeats| {
        [&words(&[0, 2])[..], &[direction], &words(&[repeats]), &[0; 10], &text(name)].concat()
    };
    let tags =
        chunk(0x2018, &[&words(&[3, 0, 0, 0, 0]), &tag("Run", 0, 0), &tag("back", 1, 1), &tag("sway", 2, 2)]);
    let layers =
        [layer("body", [VISIBLE, 0, 0, 0]), layer("notes", [0, 1, 0, 0]), layer("arrow", [VISIBLE, 0, 1, 0])];
    let first = [&[palette(), tags][..], &layers, &[row(0, 1, 2, &[5, 2]), row(2, 0, 4, &[7; 4])]].concat();
    file(8, &[&first, &[row(0, -1, 3, &[1, 0, 6])], &[cel(0, 1, 255, [1, 0], &[&words(&[0])])]])
}

fn indices(rows: &[[usize; 4]]) -> Picture {
    paint(4, rows.len(), |x, y| if rows[y][x] == 0 { CLEAR } else { shade(3 * rows[y][x] + 1) })
}

#[test]
fn frames_tags_and_durations_come_along() {
    let art = convert_bytes(&sample(), "{}");
    assert_shows(&art, &indices(&[[0, 5, 2, 0], [0, 6, 0, 0], [0, 5, 2, 0]]));
    assert_eq!(art.palette, [0, 4, 7, 10, 13, 16, 19, 22]);
    assert_noted(&art, "\"notes\" is hidden");
    let animation = art.animation.unwrap();
    let sequences: Vec<Sequence> = animation.tags.iter().map(|tag| animation.sequence(Some(tag))).collect();
    let [a, b, c] = [(0, 50), (1, 100), (2, 150)];
    let expected = [(vec![a, b, c], None), (vec![c, b, a], Some(3)), (vec![a, b, c, b], Some(5))];
    assert_eq!(sequences, expected.map(|(steps, length)| Sequence { steps, length }));
}

#[test]
fn layers_can_be_chosen() {
    assert_shows(&convert_bytes(&sample(), r#"{"layers": "notes", "still": true}"#), &indices(&[[7; 4]]));
    let unknown = in_memory(&[("a.ase", &sample())], r#"{"layers": ["sky"]}"#).unwrap_err();
    assert!(unknown.to_string().contains("\"body\", \"notes\""), "{unknown}");
}

#[test]
fn a_background_layer_shows_the_transparent_index() {
    let chunks = [palette(), layer("sky", [VISIBLE | BACKGROUND, 0, 0, 0]), row(0, 0, 4, &[0, 1, 0, 1])];
    assert_shows(&convert_bytes(&file(8, &[&chunks]), "{}"), &paint(4, 1, |x, _| shade([1, 4][x % 2])));
}

#[test]
fn opacity_blend_modes_and_z_index() {
    let raw = |layer, x, opacity, z: i16, pixel: Rgba| {
        cel(layer, x, opacity, [0, z as u16], &[&words(&[1, 1]), &pixel])
    };
    let mut chunks: Vec<_> =
        [0, 0, 1, 10, 0].into_iter().map(|blend| layer("a", [VISIBLE, 0, 0, blend])).collect();
    chunks.extend([
        row(0, 0, 4, &[128, 255, 0, 255].repeat(4)),
        raw(1, 0, 128, 0, [0, 0, 255, 255]),
        raw(2, 1, 255, 0, [128, 128, 128, 255]),
        raw(3, 2, 255, 0, [255; 4]),
        raw(4, 3, 255, -5, [255; 4]),
    ]);
    // Half blue, multiplied by grey, the difference from white, and covered.
    let expected = [[8, 15, 16], [8, 16, 0], [15, 0, 31], [16, 31, 0]];
    let picture = paint(4, 1, |x, _| shade(expected[x][0] | expected[x][1] << 5 | expected[x][2] << 10));
    assert_shows(&convert_bytes(&file(32, &[&chunks]), "{}"), &picture);
}

#[test]
fn tile_map_layers_are_drawn() {
    let tiles = maps::compress("zlib", &[0, 0, 3, 4]);
    let set = chunk(
        0x2023,
        &[
            &words(&[0, 0, 2, 0, 2, 0, 2, 1, 1]),
            &[0; 14],
            &text(""),
            &words(&[tiles.len() as u16, 0]),
            &tiles,
        ],
    );
    let masks = [0x1FFF_FFFFu32, 1 << 31, 1 << 30, 1 << 29].map(u32::to_le_bytes).concat();
    let cells = maps::compress("zlib", &[1u32, 1 | 1 << 31].map(u32::to_le_bytes).concat());
    let map = cel(0, 0, 255, [3, 0], &[&words(&[2, 1, 32]), &masks, &[0; 10], &cells]);
    let chunks = [palette(), set, layer("map", [VISIBLE, 2, 0, 0]), map];
    assert_shows(&convert_bytes(&file(8, &[&chunks]), "{}"), &indices(&[[3, 4, 4, 3]]));
}
