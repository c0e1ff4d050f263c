//! Damaged files and files past the limits.

use serde_json::json;

use super::maps::{base64, layer, map, tileset, with, xml};
use super::*;

#[test]
fn wrong_pictures_are_refused_with_the_cause() {
    let folder = Folder::new();
    let good = noise(32, 32, 9).to_png(None);
    let bomb = pictures::raw_png((30_000, 30_000), png::ColorType::Rgba, 16, &[0], |_| {});
    let cases: [(&[u8], _); 4] = [
        (b"", "is empty"),
        (b"RIFF\0\0\0\0WEBP", "not a PNG, BMP, GIF, JPEG or Aseprite"),
        (&good[..200], "cut off"),
        (&bomb, "past the limit"),
    ];
    for (bytes, words) in cases {
        let message = refusal(&folder.put("bad.png", bytes));
        assert!(message.contains("bad.png") && message.contains(words), "{message}");
    }
    assert!(refusal(&folder.path("none.png")).contains("none.png"));
}

#[test]
fn wrong_maps_are_refused_with_the_cause() {
    let folder = Folder::new();
    let set = tileset(&folder, 8, 0, 0);
    let one = |fields| map(1, 1, set.clone(), json!([with(layer("a", 1, &[1]), fields)]));
    let chunk = |x: i32| json!({"x": x, "y": x, "width": 1, "height": 1, "data": [1]});
    let far_apart = json!([{"type": "tilelayer", "chunks": [chunk(i32::MIN), chunk(i32::MAX)]}]);
    let giant = json!([{"type": "objectgroup", "objects": [{"gid": 1, "width": 1e9, "height": 1e9}]}]);
    let cases = [
        (one(json!({"data": [5]})), "column 0, row 0: no tileset has tile 5"),
        (one(json!({"data": [1, 1]})), "more than 1×1"),
        (
            one(json!({"encoding": "base64", "compression": "zlib", "data": base64("zlib", &[0; 99_999])})),
            "more than 1×1",
        ),
        (one(json!({"encoding": "base64", "compression": "gzip", "data": "AAAA"})), "damaged"),
        (one(json!({"encoding": "base64", "compression": "lzma", "data": "AAAA"})), "\"lzma\" is unknown"),
        (one(json!({"width": 99_999, "height": 99_999})), "past the limit"),
        (with(one(json!({})), json!({"width": u32::MAX})), "past the limit"),
        (with(one(json!({})), json!({"tilewidth": 0})), "no size"),
        (with(one(json!({})), json!({"infinite": true, "layers": far_apart})), "past the limit"),
        (with(one(json!({})), json!({"layers": giant})), "past the limit"),
        (with(one(json!({})), json!({"tilesets": [{"firstgid": 1, "source": "gone.tsx"}]})), "gone.tsx"),
    ];
    for (map, words) in cases {
        for (name, text) in [("bad.tmj", map.to_string()), ("bad.tmx", xml("map", &map))] {
            let message = refusal(&folder.put(name, text));
            assert!(message.contains(name) && message.contains(words), "{message}");
        }
    }
    assert!(
        refusal(&folder.put("wide.tmj", format!("{{\"layers\": [{}", "[],".repeat(300_000))))
            .contains("past the limit")
    );
    assert!(refusal(&folder.put("deep.tmx", "<group>".repeat(100_000))).contains("nested"));
    assert!(refusal(&folder.put("set.tsx", xml("tileset", &set))).contains("holds a \"tileset\""));
}

#[test]
fn mutated_maps_never_panic() {
    let folder = Folder::new();
    let objects = json!({"type": "objectgroup", "objects": [{"gid": 2, "x": 3, "y": 9, "width": 8, "height": 8, "rotation": 30}]});
    let image = json!({"type": "imagelayer", "image": "tiles.png", "offsetx": 1, "repeatx": true});
    let layers =
        json!([image, with(layer("a", 2, &[1, 2, 3, 4]), json!({"offsety": 2, "opacity": 1})), objects]);
    let hexagons = json!({"orientation": "hexagonal", "hexsidelength": 4});
    let map = with(map(2, 2, tileset(&folder, 8, 1, 1), layers), hexagons);
    let mut random = fastrand::Rng::with_seed(5);
    let mut converted = 0;
    for round in 0..400 {
        let mut text = if round % 2 == 0 { map.to_string() } else { xml("map", &map) };
        for _ in 0..2 {
            let digits: Vec<usize> = text.match_indices(char::is_numeric).map(|(at, _)| at).collect();
            let at = random.choice(digits).unwrap();
            text.replace_range(
                at..=at,
                random
                    .choice(["0", "-1", "77", "65535", "4294967295", "1e300", "-1e300", "0.001", "<"])
                    .unwrap(),
            );
        }
        converted += usize::from(convert(&folder.put("a.tmx", text), &Options::default()).is_ok());
    }
    assert!((20..380).contains(&converted), "{converted}");
}
