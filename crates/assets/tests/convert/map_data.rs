//! What a map gives beside its picture, for the files in `tests/level`.

use std::process::Command;

use serde_json::json;
use slope7_assets::map_data::{Property, Shape};

use super::maps::{layer, map, tileset};
use super::*;

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/level").join(name)
}

fn level(name: &str) -> Converted {
    convert(&sample(name), &Options::default()).unwrap()
}

#[test]
fn both_formats_give_the_cells_of_every_layer() {
    let data = level("level.tmx").map_data.unwrap();
    assert_eq!(Some(&data), level("level.tmj").map_data.as_ref());
    // The tilesets end at 8, so the flipped tile is listed as 9.
    assert_eq!(data.cells, [0, 5, 6, 9, 0, 1, 5, 0, 0, 0, 0, 0]);
    let walls = &data.layers[2];
    assert_eq!(
        (walls.first_cell, walls.visible, walls.offset, walls.parallax),
        (Some(6), false, [8, 0], [0.5, 1.0])
    );
}

#[test]
fn an_object_takes_from_its_tile_and_its_template_and_is_drawn() {
    let art = level("level.tmx");
    let object = &art.map_data.as_ref().unwrap().objects[1];
    assert_eq!((object.shape, object.tile, object.position, object.size), (Shape::Tile, 8, [8, 8], [8, 8]));
    let properties =
        [("coins", Property::Int(5)), ("glow", Property::Color(31 << 5)), ("weight", Property::Float(1.5))];
    assert_eq!(object.properties, properties.map(|(name, value)| (name.to_owned(), value)).into());
    assert_eq!(art.preview().pixels[8 * 24 + 8], shade(0x7FFF));
    assert!(art.sources.contains(&sample("crate.tx")));
}

#[test]
fn the_rust_module_builds_with_no_warning_and_holds_the_data() {
    let folder = Folder::new();
    level("level.tmx").write(&folder.path(""), "level").unwrap();
    let (source, program) =
        (folder.put("check.rs", std::fs::read(sample("check.rs")).unwrap()), folder.path("check.exe"));
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--edition=2024", "-Dwarnings", "-o"]).args([&program, &source]);
    for mut command in [rustc, Command::new(&program)] {
        let output = command.output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
}

fn with_objects(objects: serde_json::Value) -> Result<Converted, Error> {
    let folder = Folder::new();
    let layers = json!([layer("a", 1, &[1]), {"type": "objectgroup", "name": "b", "objects": objects}]);
    let map = map(1, 1, tileset(&folder, 8, 0, 0), layers);
    convert(&folder.put("a.tmj", map.to_string()), &Options::default())
}

fn one_property(name: &str, kind: &str, value: serde_json::Value) -> serde_json::Value {
    json!({"id": 7, "properties": [{"name": name, "type": kind, "value": value}]})
}

#[test]
fn properties_of_mixed_types_and_clashing_names_are_all_kept() {
    let art = with_objects(json!([
        one_property("key", "int", json!(3)),
        one_property("key", "string", json!("gold")),
        one_property("far", "float", json!(1e6)),
        one_property("Max HP", "int", json!(1)),
        one_property("max_hp", "bool", json!(true)),
    ]))
    .unwrap();
    assert_noted(&art, "\"key\" is text in some places");
    assert_noted(&art, "\"far\" is cut to ±32768");
    let header =
        String::from_utf8(art.files("a").into_iter().find(|(name, _)| name == "a.h").unwrap().1).unwrap();
    for part in ["int max_hp;", "S7_ART_BOOL max_hp_2;", "const char *key;", "{0, 0, \"3\", 0}"] {
        assert!(header.contains(part), "{part}");
    }
}

#[test]
fn bad_data_is_refused_with_the_cause() {
    let wide: Vec<_> = (0..3000).map(|number| one_property(&number.to_string(), "int", json!(1))).collect();
    for (objects, words) in [
        (
            json!([one_property("hp", "int", json!("lots"))]),
            "layer \"b\": object 7: the property \"hp\" is \"lots\"",
        ),
        (json!([{"template": "gone.tx"}]), "gone.tx"),
        (json!(wide), "past the limit"),
    ] {
        let message = with_objects(objects).unwrap_err().to_string();
        assert!(message.contains("a.tmj") && message.contains(words), "{message}");
    }
}
