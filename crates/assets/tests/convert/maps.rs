use std::io::Write;

use base64::Engine;
use serde_json::{Value, json};

use super::*;

pub fn compress(method: &str, bytes: &[u8]) -> Vec<u8> {
    let (mut packed, level) = (Vec::new(), flate2::Compression::fast());
    match method {
        "zlib" => flate2::write::ZlibEncoder::new(&mut packed, level).write_all(bytes).unwrap(),
        "gzip" => flate2::write::GzEncoder::new(&mut packed, level).write_all(bytes).unwrap(),
        "zstd" => ruzstd::encoding::compress(bytes, &mut packed, ruzstd::encoding::CompressionLevel::Fastest),
        _ => packed.extend(bytes),
    }
    packed
}

pub fn base64(method: &str, gids: &[u32]) -> String {
    let bytes: Vec<u8> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    base64::prelude::BASE64_STANDARD.encode(compress(method, &bytes))
}

/// A pixel of tile `gid`, 1 to 4. No tile is symmetrical, and the fourth has a hole.
pub fn texel(gid: u32, x: usize, y: usize) -> Rgba {
    if gid == 0 || gid == 4 && x > 2 { CLEAR } else { shade(gid as usize * 4096 + x % 5 * 64 + y % 7) }
}

/// Writes `tiles.png`, two tiles by two, and describes it.
pub fn tileset(folder: &Folder, size: usize, margin: usize, spacing: usize) -> Value {
    let locate = |at: usize| {
        Some(((at.checked_sub(margin)?) / (size + spacing), (at - margin) % (size + spacing)))
            .filter(|&(tile, at)| tile < 2 && at < size)
    };
    let side = 2 * (margin + size) + spacing;
    let sheet = paint(side, side, |x, y| match (locate(x), locate(y)) {
        (Some((column, x)), Some((row, y))) => texel((row * 2 + column + 1) as u32, x, y),
        _ => shade(0x7C1F),
    });
    folder.put("tiles.png", sheet.to_png(None));
    json!({"firstgid": 1, "name": "set", "tilewidth": size, "tileheight": size, "margin": margin, "spacing": spacing, "image": "tiles.png"})
}

pub fn map(width: usize, height: usize, tileset: Value, layers: Value) -> Value {
    let size = tileset.get("tilewidth").cloned().unwrap_or(8.into());
    json!({"width": width, "height": height, "tilewidth": size, "tileheight": size, "tilesets": [tileset], "layers": layers})
}

pub fn layer(name: &str, width: usize, gids: &[u32]) -> Value {
    json!({"type": "tilelayer", "name": name, "width": width, "height": gids.len() / width, "data": gids})
}

pub fn with(mut object: Value, fields: Value) -> Value {
    object.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    object
}

/// What Tiled would save as XML for this JSON.
pub fn xml(tag: &str, object: &Value) -> String {
    let (mut attributes, mut children) = (String::new(), String::new());
    let cells = |data: &Value| {
        data.as_str().map_or(data.to_string().replace(['[', ']'], "\n"), |text| format!("\n  {text}\n"))
    };
    let coding = format!(
        "encoding={} compression={}",
        object.get("encoding").unwrap_or(&"csv".into()),
        object.get("compression").unwrap_or(&"".into())
    );
    let all =
        |tag, items: &Value| items.as_array().unwrap().iter().map(|item| xml(tag, item)).collect::<String>();
    for (key, value) in object.as_object().unwrap() {
        match key.as_str() {
            "type" | "encoding" | "compression" | "transparentcolor" => {}
            "data" if tag == "chunk" => children += &cells(value),
            "data" => children += &format!("<data {coding}>{}</data>", cells(value)),
            "chunks" => children += &format!("<data {coding}>\n{}</data>", all("chunk", value)),
            "image" => {
                let key = object
                    .get("transparentcolor")
                    .map_or(String::new(), |key| format!("trans={key}").replace('#', ""));
                children += &format!("<image source={value} {key}/>");
            }
            "animation" => children += &format!("<animation>{}</animation>", all("frame", value)),
            "tileoffset" => children += &xml(key, value),
            "tilesets" | "layers" | "objects" | "tiles" => children += &all(&key[..key.len() - 1], value),
            _ => {
                attributes += &format!(
                    " {key}=\"{}\"",
                    value
                        .as_bool()
                        .map_or(value.to_string().replace('"', ""), |flag| u8::from(flag).to_string())
                )
            }
        }
    }
    let tag = object["type"].as_str().filter(|&kind| kind != "tilelayer").unwrap_or(tag);
    format!("<{tag}{attributes}>{children}</{tag}>\n")
}

/// Converts `map` in both formats, which must agree.
fn both_with(folder: &Folder, map: &Value, json: &str) -> Converted {
    let text = format!("\u{FEFF}<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}", xml("map", map))
        .replace('\n', "\r\n");
    let from_xml = convert(&folder.put("MAP.TMX", text), &options(json)).unwrap();
    let from_json = convert(&folder.put("map.tmj", map.to_string()), &options(json)).unwrap();
    assert_shows(&from_xml, &from_json.preview());
    assert_eq!(from_xml.map_data, from_json.map_data);
    assert_eq!(from_xml.notes, from_json.notes);
    from_json
}

pub fn both(folder: &Folder, map: &Value) -> Converted {
    both_with(folder, map, "{}")
}

pub fn expected(size: usize, width: usize, gids: &[u32]) -> Picture {
    paint(width * size, gids.len() / width * size, |x, y| {
        texel(gids[y / size * width + x / size], x % size, y % size)
    })
}

const GIDS: [u32; 6] = [1, 2, 0, 4, 3, 1];

#[test]
fn every_encoding_tile_size_margin_and_spacing() {
    let folder = Folder::new();
    for (size, margin, spacing) in [(8, 0, 0), (16, 1, 2), (32, 3, 1), (12, 0, 1)] {
        let set = tileset(&folder, size, margin, spacing);
        let packed =
            |method| json!({"encoding": "base64", "compression": method, "data": base64(method, &GIDS)});
        for data in [json!({}), packed(""), packed("zlib"), packed("gzip"), packed("zstd")] {
            let art = both(&folder, &map(3, 2, set.clone(), json!([with(layer("a", 3, &GIDS), data)])));
            assert_shows(&art, &expected(size, 3, &GIDS));
            assert_eq!(art.notes, [""; 0]);
        }
    }
}

#[test]
fn cells_as_xml_elements() {
    let folder = Folder::new();
    tileset(&folder, 8, 0, 0);
    let text = r#"<!DOCTYPE map SYSTEM "map.dtd"><map width="2" height="1" tilewidth="8" tileheight="8">
        <properties><property name="x" value="&lt;"/></properties>
        <tileset firstgid="1" tilewidth="8" tileheight="8"><image source="tiles.png"/></tileset>
        <layer name="R&amp;D" width="2" height="1"><data> <tile/> <tile gid="3"/> </data></layer></map>"#;
    assert_shows(
        &convert(&folder.put("a.tmx", text), &Options::default()).unwrap(),
        &expected(8, 2, &[0, 3]),
    );
}

#[test]
fn external_tilesets_in_either_format_find_their_pictures() {
    let folder = Folder::new();
    let set = with(tileset(&folder, 8, 0, 0), json!({"image": "../tiles.png"}));
    folder.put("sets/a b.tsx", xml("tileset", &set));
    folder.put("sets/c.tsj", set.to_string());
    let sets = json!([{"firstgid": 1, "source": "sets/a b.tsx"}, {"firstgid": 5, "source": "sets/c.tsj"}]);
    let art = both(
        &folder,
        &with(map(2, 1, json!({}), json!([layer("a", 2, &[2, 7])])), json!({"tilesets": sets})),
    );
    assert_shows(&art, &expected(8, 2, &[2, 3]));
    assert_eq!(art.sources.len(), 4);
}

#[test]
fn all_eight_flips() {
    let folder = Folder::new();
    for size in [8, 16] {
        // Bit 28 means nothing outside hexagonal maps.
        let gids: Vec<u32> = (0..8).map(|flips| flips << 29 | 1 << 28 | 2).collect();
        let art = both(&folder, &map(8, 1, tileset(&folder, size, 0, 0), json!([layer("a", 8, &gids)])));
        let last = size - 1;
        let picture = paint(8 * size, size, |across, y| {
            let x = across % size;
            // As is, transposed, upside down, turned left, mirrored, turned right, half turned, anti-transposed.
            let places = [
                (x, y),
                (y, x),
                (x, last - y),
                (last - y, x),
                (last - x, y),
                (y, last - x),
                (last - x, last - y),
                (last - y, last - x),
            ];
            texel(2, places[across / size].0, places[across / size].1)
        });
        assert_shows(&art, &picture);
        assert_eq!(art.tiles.len() / (8 * art.bpp.bits() as usize), 2 * (size / 8).pow(2));
    }
}

#[test]
fn layers_stack_and_can_be_chosen() {
    let folder = Folder::new();
    let group = json!({"type": "group", "name": "g", "offsetx": 8, "layers": [layer("top", 2, &[4, 0])]});
    let layers = json!([
        layer("ground", 2, &[1, 2]),
        group,
        with(layer("plan", 2, &[3, 3]), json!({"visible": false}))
    ]);
    let map = map(2, 1, tileset(&folder, 8, 0, 0), layers);
    let art = both(&folder, &map);
    assert_shows(
        &art,
        &paint(16, 8, |x, y| {
            texel(
                if x < 8 {
                    1
                } else if x < 11 {
                    4
                } else {
                    2
                },
                x % 8,
                y,
            )
        }),
    );
    assert_noted(&art, "\"plan\" is hidden");
    assert_shows(&both_with(&folder, &map, r#"{"layers": ["g"]}"#), &expected(8, 2, &[0, 4]));
    assert_shows(&both_with(&folder, &map, r#"{"layers": ["plan"]}"#), &expected(8, 2, &[3, 3]));
    let unknown = convert(&folder.path("map.tmj"), &options(r#"{"layers": ["sky"]}"#)).unwrap_err();
    assert!(unknown.to_string().contains("\"ground\", \"g\""));
}

#[test]
fn opacity_tint_colour_key_and_background() {
    let folder = Folder::new();
    folder
        .put("white.png", paint(8, 8, |x, _| if x < 4 { shade(0x7FFF) } else { shade(0x7C1F) }).to_png(None));
    let set = json!({"firstgid": 1, "tilewidth": 8, "tileheight": 8, "image": "white.png", "transparentcolor": "#ff00ff"});
    let tinted = |fields| with(layer("a", 1, &[1]), fields);
    let layers = json!([
        tinted(json!({"tintcolor": "#ff0000"})),
        tinted(json!({"tintcolor": "#ff0000ff", "opacity": 0.25}))
    ]);
    let art = both(&folder, &with(map(1, 1, set, layers), json!({"backgroundcolor": "#00ff00"})));
    assert_shows(&art, &paint(8, 8, |x, _| shade(if x < 4 { 23 | 8 << 10 } else { 31 << 5 })));
}

#[test]
fn infinite_maps_span_their_chunks() {
    let folder = Folder::new();
    let chunk = |x: i32, y: i32, data: Value| json!({"x": x, "y": y, "width": 2, "height": 1, "data": data});
    let plain = json!({"type": "tilelayer", "name": "a", "chunks": [chunk(-2, -1, json!([1, 2])), chunk(900, 0, json!([0, 0]))]});
    let packed = with(
        plain.clone(),
        json!({"encoding": "base64", "compression": "zlib", "chunks": [chunk(0, 0, base64("zlib", &[3, 4]).into())]}),
    );
    let art = both(
        &folder,
        &with(map(30, 20, tileset(&folder, 8, 0, 0), json!([plain, packed])), json!({"infinite": true})),
    );
    assert_shows(&art, &expected(8, 4, &[1, 2, 0, 0, 0, 0, 3, 4]));
    assert_noted(&art, "(-16, -8)");
}

#[test]
fn other_orientations_place_their_cells() {
    let folder = Folder::new();
    let cases = [
        (json!({"orientation": "isometric"}), (16, 16), (0, 4)),
        (json!({"orientation": "staggered", "staggeraxis": "y", "staggerindex": "odd"}), (20, 12), (4, 4)),
        (
            json!({"orientation": "hexagonal", "staggeraxis": "x", "staggerindex": "even", "hexsidelength": 4}),
            (14, 20),
            (0, 12),
        ),
        (json!({"orientation": "oblique", "skewx": 3}), (19, 16), (3, 8)),
    ];
    for (fields, (width, height), (left, top)) in cases {
        let art = both(
            &folder,
            &with(map(2, 2, tileset(&folder, 8, 0, 0), json!([layer("a", 2, &[0, 0, 1, 0])])), fields),
        );
        let inside = |at: usize, first: usize| at.checked_sub(first).filter(|&at| at < 8);
        assert_shows(
            &art,
            &paint(width, height, |x, y| {
                inside(x, left).zip(inside(y, top)).map_or(CLEAR, |(x, y)| texel(1, x, y))
            }),
        );
    }
}

#[test]
fn tile_objects_image_layers_and_collections_are_drawn() {
    let folder = Folder::new();
    folder.put("one.png", expected(8, 1, &[1]).to_png(None));
    let set = json!({"firstgid": 1, "tiles": [{"id": 9, "image": "one.png"}]});
    let objects = json!([{"gid": 10, "x": 16, "y": 0, "width": 8, "height": 8, "rotation": 90}]);
    let layers = json!([{"type": "imagelayer", "image": "one.png", "offsetx": 8}, layer("a", 3, &[10, 0, 0]), {"type": "objectgroup", "objects": objects}]);
    let picture = paint(24, 8, |x, y| if x < 16 { texel(1, x % 8, y) } else { texel(1, y, 23 - x) });
    assert_shows(&both(&folder, &map(3, 1, set, layers)), &picture);
}

#[test]
fn what_cannot_be_shown_is_named() {
    let folder = Folder::new();
    let extras = json!({"tiles": [{"id": 0, "animation": [{"tileid": 1}]}], "tileoffset": {"x": 0, "y": -1}});
    let layers = json!([
        with(layer("far", 1, &[1]), json!({"parallaxx": 0.5, "mode": "multiply"})),
        {"type": "objectgroup", "name": "spawns", "objects": [{"x": 1.5, "y": 2}, {"gid": 1, "visible": false}]},
    ]);
    let art = both(&folder, &map(1, 1, with(tileset(&folder, 8, 0, 0), extras), layers));
    assert_shows(&art, &paint(8, 8, |x, y| if y < 7 { texel(2, x, y + 1) } else { CLEAR }));
    for words in ["parallax", "\"multiply\"", "\"spawns\": 1 of its objects", "whole pixels", "cut off"] {
        assert_noted(&art, words);
    }
}

#[test]
fn columns_come_from_the_picture() {
    let folder = Folder::new();
    for stale in [1, 3] {
        let set = with(tileset(&folder, 8, 1, 2), json!({"columns": stale}));
        assert_shows(&both(&folder, &map(3, 2, set, json!([layer("a", 3, &GIDS)]))), &expected(8, 3, &GIDS));
    }
}

/// The sizes are those that Tiled 1.10.1 and later give.
#[test]
fn hexagons_of_odd_size_keep_their_pitch() {
    let folder = Folder::new();
    for (axis, cell, side, size) in
        [("y", (16, 17), 9, (104, 82)), ("x", (17, 16), 9, (82, 104)), ("y", (15, 16), 9, (91, 75))]
    {
        let fields = json!({"orientation": "hexagonal", "staggeraxis": axis, "hexsidelength": side,
            "tilewidth": cell.0, "tileheight": cell.1});
        let art = both(
            &folder,
            &with(map(6, 6, tileset(&folder, 8, 0, 0), json!([layer("a", 6, &[1; 36])])), fields),
        );
        assert_eq!((art.width, art.height), size);
    }
}
