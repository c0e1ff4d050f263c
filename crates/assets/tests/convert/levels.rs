//! Maps and pictures that are larger than a plane, and animated tiles.

use serde_json::json;
use slope7_assets::Layout;

use super::maps::{both, expected, layer, map, texel, tileset, with};
use super::*;

fn random_gids(count: usize) -> Vec<u32> {
    let mut random = fastrand::Rng::with_seed(6);
    (0..count).map(|_| random.u32(..5)).collect()
}

#[test]
fn a_level_larger_than_a_plane_keeps_its_size() {
    let folder = Folder::new();
    for (size, columns, rows, block_side) in
        [(16, 300, 3, 2), (8, 2, 600, 1), (24, 180, 2, 3), (12, 350, 3, 1), (32, 130, 1, 4)]
    {
        let gids = random_gids(columns * rows);
        let art = both(
            &folder,
            &map(columns, rows, tileset(&folder, size, 0, 0), json!([layer("a", columns, &gids)])),
        );
        assert!(
            matches!(art.layout, Layout::Streamed { block_side: side, .. } if side == block_side),
            "{art}"
        );
        assert_shows(&art, &expected(size, columns, &gids));
        assert_eq!(art.notes, [""; 0]);
        assert!(art.tiles[..8 * art.bpp.bits() as usize].iter().all(|&byte| byte == 0));
    }
}

#[test]
fn a_long_picture_of_repeated_tiles_is_streamed_too() {
    let picture = expected(8, 700, &random_gids(1400));
    let art = convert_picture(&picture, "{}");
    assert_shows(&art, &picture);

    // A program that knows only planes gets the top left, and a warning from its compiler.
    let Layout::Streamed { ctrl, .. } = art.layout else { panic!("{art}") };
    let plane = Converted { layout: Layout::Layer(ctrl), width: 4096, level: Vec::new(), ..art.clone() };
    assert_shows(&plane, &paint(4096, 16, |x, y| picture.pixels[y * picture.width + x]));
    let warns = |(_, text): &&(String, Vec<u8>)| String::from_utf8_lossy(text).contains("deprecated");
    assert_eq!(
        art.files("a").iter().filter(warns).map(|(name, _)| name).collect::<Vec<_>>(),
        ["a.rs", "a.h"]
    );
}

#[test]
fn a_map_of_more_pixels_than_a_picture_may_have_is_exact() {
    let (folder, gids) = (Folder::new(), random_gids(300 * 300));
    let path = folder
        .put("a.tmj", map(300, 300, tileset(&folder, 32, 0, 0), json!([layer("a", 300, &gids)])).to_string());
    let art = convert(&path, &Options::default()).unwrap();
    assert_eq!((art.width, art.height, art.preview_size()), (9600, 9600, (8192, 8192)));
    // Equal cells have equal blocks, and different ones have not.
    let blocks = art.level.as_chunks::<2>().0.iter();
    let pairs: std::collections::BTreeSet<_> = gids.iter().zip(blocks).collect();
    assert_eq!((pairs.len(), art.level.len()), (5, 2 * (300 * 300 + 5 * 16)));
}

/// The picture after `milliseconds`.
fn at_time(art: &Converted, milliseconds: u32) -> Converted {
    let mut art = art.clone();
    for animation in &art.tile_animations {
        let each_millisecond = animation.frames.iter().zip(&animation.durations);
        let mut each_millisecond =
            each_millisecond.flat_map(|(frame, &time)| std::iter::repeat_n(frame, time as usize)).cycle();
        let frame = each_millisecond.nth(milliseconds as usize).unwrap();
        art.tiles[animation.offset..][..frame.len()].copy_from_slice(frame);
    }
    art
}

#[test]
fn animated_tiles_change_alone_also_under_and_over_others() {
    let folder = Folder::new();
    let frames =
        |frames: [(u32, u32); 2]| frames.map(|(tile, time)| json!({"tileid": tile, "duration": time}));
    let tiles = json!([{"id": 0, "animation": frames([(1, 100), (2, 200)])}, {"id": 3, "animation": frames([(3, 250), (1, 250)])}]);
    let layers = json!([layer("a", 4, &[1, 2, 1, 1 | 1 << 31]), layer("b", 4, &[0, 0, 4, 0])]);
    let map = map(4, 1, with(tileset(&folder, 16, 0, 0), json!({"tiles": tiles})), layers);
    let art = both(&folder, &map);
    assert_eq!(art.notes, [""; 0]);
    for time in (0..1600).step_by(50) {
        let (below, above) = (if time % 300 < 100 { 2 } else { 3 }, if time % 500 < 250 { 4 } else { 2 });
        let pixel = |x: usize, y| match x / 16 {
            1 => texel(2, x % 16, y),
            2 if texel(above, x % 16, y) != CLEAR => texel(above, x % 16, y),
            3 => texel(below, 15 - x % 16, y),
            _ => texel(below, x % 16, y),
        };
        assert_shows(&at_time(&art, time), &paint(64, 16, pixel));
    }
    let bitmap = convert(&folder.path("map.tmj"), &options(r#"{"as": "bitmap"}"#)).unwrap();
    assert_noted(&bitmap, "animated tiles show only their first frame");
}
