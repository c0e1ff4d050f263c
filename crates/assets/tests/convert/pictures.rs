use png::{BitDepth, ColorType};
use slope7_assets::Layout;
use slope7_regs::{Bpp, LayerCtrl};

use super::*;

/// A PNG file around rows that already have their filter bytes.
pub fn raw_png(
    size: (u32, u32),
    kind: ColorType,
    bits: u8,
    rows: &[u8],
    edit: impl FnOnce(&mut png::Info),
) -> Vec<u8> {
    let mut info = png::Info::with_size(size.0, size.1);
    (info.color_type, info.bit_depth) = (kind, BitDepth::from_u8(bits).unwrap());
    edit(&mut info);
    let mut file = Vec::new();
    let mut writer = png::Encoder::with_info(&mut file, info).unwrap().write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &maps::compress("zlib", rows)).unwrap();
    drop(writer);
    file
}

fn convert_file(file: &[u8]) -> Converted {
    convert(&Folder::new().put("PICTURE.PNG", file), &Options::default()).unwrap()
}

/// One row of samples, the leftmost in the highest bits.
fn row(samples: &[u8], bits: u8) -> Vec<u8> {
    let byte = |group: &[u8]| group.iter().fold(0u16, |byte, &sample| byte << bits | u16::from(sample)) as u8;
    [0].into_iter().chain(samples.chunks(8 / usize::from(bits)).map(byte)).collect()
}

fn is_bitmap(art: &Converted) -> bool {
    matches!(art.layout, Layout::Layer(ctrl) if ctrl.contains(LayerCtrl::BITMAP))
}

fn photograph(width: usize, height: usize) -> Picture {
    let mut random = fastrand::Rng::with_seed(1);
    paint(width, height, |x, y| {
        let [red, green, blue] = [x * 240 / width, y * 240 / height, (x + y) * 120 / (width + height)];
        [red as u8 + random.u8(..12), green as u8 + random.u8(..12), blue as u8, 255]
    })
}

/// The mean difference of a channel.
fn error(art: &Converted, expected: &Picture) -> f64 {
    let (shown, wanted) = (art.preview().pixels.into_flattened(), expected.pixels.as_flattened());
    assert_eq!(shown.len(), wanted.len());
    shown.iter().zip(wanted).map(|(&a, &b)| f64::from(a.abs_diff(b))).sum::<f64>()
        / (shown.len() / 4 * 3) as f64
}

#[test]
fn indexed_with_a_short_transparency_table_and_repeated_colours() {
    for bits in [1, 2, 4, 8] {
        let count = 1usize << bits;
        let color = |index: usize| shade(index % 11 * 1000 + 5);
        let samples: Vec<u8> = (0..256).map(|x| (x % count) as u8).collect();
        let file = raw_png((256, 1), ColorType::Indexed, bits, &row(&samples, bits), |info| {
            info.palette = Some((0..count).flat_map(|index| color(index)[..3].to_vec()).collect());
            info.trns = Some(vec![0].into());
        });
        let art = convert_file(&file);
        assert_shows(&art, &paint(256, 1, |x, _| if x % count == 0 { CLEAR } else { color(x % count) }));
        assert_eq!(art.bpp.bits(), u32::from(bits));
        assert_eq!(art.notes, [""; 0]);
    }
}

#[test]
fn an_indexed_picture_keeps_its_indices() {
    let file = raw_png((8, 1), ColorType::Indexed, 8, &[0, 3, 3, 1, 0, 0, 0, 0, 0], |info| {
        info.palette = Some(vec![9, 9, 9, 255, 0, 0, 0, 255, 0, 0, 0, 255].into());
        info.trns = Some(vec![0].into());
    });
    let art = convert(&Folder::new().put("a.png", file), &options(r#"{"as": "bitmap"}"#)).unwrap();
    assert_eq!(art.palette, [0, 0x001F, 0x03E0, 0x7C00]);
    assert_eq!(art.map[..4], [3, 3, 1, 0]);
}

#[test]
fn grey_at_every_depth() {
    for bits in [1, 2, 4, 8] {
        let top = ((1u16 << bits) - 1) as u8;
        let samples: Vec<u8> = (0..=255).map(|x| x & top).collect();
        let art = convert_file(&raw_png((256, 1), ColorType::Grayscale, bits, &row(&samples, bits), |_| {}));
        assert_shows(
            &art,
            &paint(256, 1, |x, _| shade(usize::from((samples[x] * (255 / top)) >> 3) * 0x421)),
        );
    }
}

#[test]
fn alpha_sixteen_bits_and_colour_keys() {
    let (white, red) = (shade(0x7FFF), shade(31));
    let cases: [(_, _, &[u8], &[u8], _); 7] = [
        (ColorType::GrayscaleAlpha, 8, &[0, 255, 255, 255, 0], &[], white),
        (ColorType::GrayscaleAlpha, 16, &[0, 255, 0, 255, 255, 255, 0, 0, 0], &[], white),
        (ColorType::Grayscale, 16, &[0, 255, 0, 255, 1], &[255, 1], white),
        (ColorType::Grayscale, 8, &[0, 255, 7], &[0, 7], white),
        (ColorType::Rgb, 8, &[0, 255, 0, 0, 1, 2, 3], &[0, 1, 0, 2, 0, 3], red),
        (ColorType::Rgb, 16, &[0, 255, 0, 0, 255, 0, 255, 1, 1, 2, 2, 3, 3], &[1, 1, 2, 2, 3, 3], red),
        (ColorType::Rgba, 16, &[0, 255, 0, 0, 255, 0, 0, 255, 255, 9, 9, 9, 9, 9, 9, 0, 0], &[], red),
    ];
    for (kind, bits, rows, key, first) in cases {
        let file = raw_png((2, 1), kind, bits, rows, |info| {
            info.trns = (!key.is_empty()).then(|| key.to_vec().into())
        });
        assert_shows(&convert_file(&file), &paint(2, 1, |x, _| [first, CLEAR][x]));
    }
}

#[test]
fn interlaced_with_an_odd_size() {
    let picture = noise(13, 11, 20);
    let passes =
        [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)];
    let mut rows = Vec::new();
    for (left, top, across, down) in passes {
        for y in (top..11).step_by(down) {
            rows.push(0);
            rows.extend((left..13).step_by(across).flat_map(|x| picture.pixels[y * 13 + x]));
        }
    }
    assert_shows(
        &convert_file(&raw_png((13, 11), ColorType::Rgba, 8, &rows, |info| info.interlaced = true)),
        &picture,
    );
}

#[test]
fn lost_precision_is_named() {
    let art = convert_picture(
        &paint(4, 1, |x, _| [[0, 0, 0, 255], [1, 0, 0, 255], [255; 4].map(|v| v - 7), [9; 4]][x]),
        "{}",
    );
    assert_shows(&art, &paint(4, 1, |x, _| [shade(0), shade(0), shade(0x7FFF), CLEAR][x]));
    assert_noted(&art, "3 colours became 2");
    assert_noted(&art, "partly transparent");
}

#[test]
fn repeats_and_flips_share_a_tile() {
    let tile = noise(8, 8, 3);
    let mirror = |at: usize| if at & 8 == 0 { at % 8 } else { 7 - at % 8 };
    let picture = paint(32, 16, |x, y| tile.pixels[mirror(y) * 8 + mirror(x)]);
    let art = convert_picture(&picture, "{}");
    assert_shows(&art, &picture);
    assert_eq!((art.bpp, art.tiles.len()), (Bpp::Two, 16));
    assert_eq!(art.map, [[0, 0, 0, 0x40].repeat(2), [0, 0x80, 0, 0xC0].repeat(2)].concat());
}

#[test]
fn every_form_is_exact_at_every_depth_that_holds_the_colours() {
    for (form, depths) in [("tiles", &[1, 2, 4, 8][..]), ("bitmap", &[1, 2, 4, 8]), ("sprites", &[4, 8])] {
        for bits in depths {
            // Only a layer can borrow the backdrop for one more colour.
            let picture = noise(61, 43, (1 << bits) - usize::from(form == "sprites"));
            let art = convert_picture(&picture, &format!(r#"{{"as": "{form}", "bpp": {bits}}}"#));
            assert_shows(&art, &picture);
            assert_eq!((art.bpp.bits(), art.lost_colors), (*bits, false));
        }
    }
}

#[test]
fn sub_palettes_avoid_loss() {
    for (bits, groups) in [(1, 8), (2, 8), (4, 8), (8, 4)] {
        let (mut random, size) = (fastrand::Rng::with_seed(3), (1usize << bits) - 1);
        // Each tile has a few of its group's colours, and all groups share black.
        let tiles: Vec<Vec<usize>> = (0..256)
            .map(|tile| {
                (0..size.div_ceil(3))
                    .map(|_| random.usize(..size))
                    .map(|at| (tile % groups * size + at) * usize::from(at > 0 || bits == 1))
                    .collect()
            })
            .collect();
        let picture = paint(128, 128, |x, y| shade(*random.choice(&tiles[y / 8 * 16 + x / 8]).unwrap() * 31));
        let art = convert_picture(&picture, &format!(r#"{{"bpp": {bits}}}"#));
        assert_shows(&art, &picture);
        assert_eq!(art.notes, [""; 0]);
    }
}

#[test]
fn a_photograph_is_reduced_and_says_so() {
    let picture = photograph(250, 190);
    for (json, allowed) in
        [("{}", 6.0), (r#"{"bpp": 4}"#, 7.5), (r#"{"bpp": 4, "palettes": 1}"#, 15.0), (r#"{"bpp": 1}"#, 25.0)]
    {
        let art = convert_picture(&picture, json);
        assert!(error(&art, &picture) < allowed, "{json}: {}", error(&art, &picture));
        assert_noted(&art, "reduced");
    }
}

#[test]
fn too_many_tiles_make_a_bitmap_where_that_is_exact() {
    for (width, height, colors, bpp) in [(500, 300, 200, Bpp::Eight), (1000, 500, 15, Bpp::Four)] {
        let picture = noise(width, height, colors);
        let art = convert_picture(&picture, "{}");
        assert_shows(&art, &picture);
        assert!(is_bitmap(&art) && art.bpp == bpp);
        assert_noted(&art, "different tiles");
    }
}

#[test]
fn too_many_tiles_are_merged_if_tiles_were_asked_for() {
    let picture = photograph(400, 300);
    let art = convert_picture(&picture, r#"{"as": "tiles"}"#);
    assert!(!is_bitmap(&art) && art.tiles.len() <= 1024 * 64);
    assert!(error(&art, &picture) < 7.0, "{}", error(&art, &picture));
    assert_noted(&art, "replaced by the most similar");
}

#[test]
fn what_exceeds_video_memory_is_scaled_and_says_so() {
    let art = convert_picture(&photograph(800, 600), "{}");
    assert!(error(&art, &photograph(512, 384)) < 7.0);
    assert_noted(&art, "scaled from 800×600 to 512×384");

    let stripes = |width, band: usize| paint(width, band, |x, _| shade(x / band % 2 * 31));
    assert_shows(&convert_picture(&stripes(256, 16), r#"{"max-size": 64}"#), &stripes(64, 4));
}

#[test]
fn sprite_frames_share_tiles_and_use_their_own_palettes() {
    let frame = noise(16, 24, 15);
    let picture = paint(64, 24, |x, y| {
        let pixel = frame.pixels[y * 16 + if x / 16 == 1 { 15 - x % 16 } else { x % 16 }];
        if x / 16 == 3 { [pixel[0], pixel[1], 255, 255] } else { pixel }
    });
    let art = convert_picture(&picture, r#"{"frame": "16x24"}"#);
    assert_shows(&art, &picture);
    let Layout::Sprites { frames, .. } = &art.layout else { panic!("{art}") };
    let plain = 1 << 31 | 1 << 13 | 2 << 15;
    assert_eq!(
        frames.iter().map(|frame| frame.bits()).collect::<Vec<_>>(),
        [plain, plain | 1 << 17, plain, plain | 1 << 22]
    );
    assert_eq!(art.tiles.len(), 16 * 32 / 2);
}

#[test]
fn a_blank_picture_converts() {
    for json in ["{}", r#"{"as": "bitmap"}"#, r#"{"as": "sprites"}"#] {
        assert_shows(&convert_picture(&Picture::new(1, 1), json), &Picture::new(1, 1));
    }
}
