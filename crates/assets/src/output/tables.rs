//! A map's data as tables of records, whose types follow from the map's own classes and properties.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::names::{self, UniqueNames};
use super::properties::{PropertySet, all_objects, fixed, owners};
use crate::map_data::{Layer, MapData, Object, Tile};

/// In the order of [`Shape`](crate::map_data::Shape).
const SHAPES: [&str; 8] = ["rectangle", "ellipse", "capsule", "point", "polygon", "polyline", "text", "tile"];

#[derive(Clone, Copy, PartialEq)]
pub enum Type {
    Int,
    Bool,
    /// 16.16.
    Fixed,
    Text,
    Enum(&'static str),
    Record(&'static str),
    /// A run of a table's records.
    List {
        record: &'static str,
        table: &'static str,
    },
}

#[derive(Clone)]
pub enum Value<'a> {
    /// Also a flag, or the bits of a fixed-point number.
    Number(i32),
    Text(Cow<'a, str>),
    /// Its place among its type's.
    Variant(usize),
    Record(Vec<Value<'a>>),
    List(Range<usize>),
}

pub struct Field {
    pub name: String,
    pub kind: Type,
    pub meaning: &'static str,
}

pub struct Record {
    pub name: &'static str,
    pub meaning: &'static str,
    pub fields: Vec<Field>,
}

pub struct Enum {
    pub name: &'static str,
    pub meaning: &'static str,
    pub variants: Vec<String>,
}

pub struct Table<'a> {
    pub name: &'static str,
    pub meaning: &'static str,
    pub record: &'static str,
    pub rows: Vec<Value<'a>>,
    /// It is one record and no array.
    pub is_single: bool,
}

/// Each type and table comes after those that it refers to.
pub struct Tables<'a> {
    pub enums: [Enum; 2],
    pub records: Vec<Record>,
    pub tables: Vec<Table<'a>>,
}

/// Turns each kind of thing into a row, and collects the lists that the rows point into.
struct Rows<'a> {
    /// Each class's variant.
    classes: BTreeMap<&'a str, usize>,
    properties: [PropertySet<'a>; 4],
    corners: Vec<Value<'a>>,
    frames: Vec<Value<'a>>,
    shapes: Vec<Value<'a>>,
}

fn append<'a>(table: &mut Vec<Value<'a>>, rows: impl IntoIterator<Item = Value<'a>>) -> Value<'a> {
    let first = table.len();
    table.extend(rows);
    Value::List(first..table.len())
}

fn numbers<const N: usize>(numbers: [i32; N]) -> Vec<Value<'static>> {
    numbers.map(Value::Number).into()
}

impl<'a> Rows<'a> {
    fn class(&self, class: &'a str) -> [Value<'a>; 2] {
        [Value::Variant(self.classes[class]), Value::Text(class.into())]
    }

    fn object(&mut self, object: &'a Object) -> Value<'a> {
        let ([x, y], [width, height]) = (object.position, object.size);
        let mut row = vec![Value::Number(object.id.cast_signed()), Value::Text((&object.name).into())];
        row.extend(self.class(&object.class));
        row.push(Value::Variant(object.shape as usize));
        row.extend(numbers([x, y, width, height, object.visible.into(), object.tile.into()]));
        row.extend([fixed(object.rotation % 360.0), Value::Text((&object.text).into())]);
        row.push(append(&mut self.corners, object.points.iter().map(|&point| Value::Record(numbers(point)))));
        row.extend(self.properties[0].value(&object.properties));
        Value::Record(row)
    }

    fn tile(&mut self, tile: &'a Tile) -> Value<'a> {
        let mut row = numbers([tile.gid, tile.id].map(u32::cast_signed));
        row.extend(self.class(&tile.class));
        row.extend(numbers(tile.flips.map(i32::from)));
        let frame = |&(tile, time): &(u16, u32)| Value::Record(numbers([tile.into(), time.cast_signed()]));
        row.push(append(&mut self.frames, tile.animation.iter().map(frame)));
        let shapes: Vec<Value> = tile.shapes.iter().map(|shape| self.object(shape)).collect();
        row.push(append(&mut self.shapes, shapes));
        row.extend(self.properties[1].value(&tile.properties));
        Value::Record(row)
    }

    fn layer(&self, layer: &'a Layer) -> Value<'a> {
        let first_cell = layer.first_cell.map_or(-1, |first| first as i32);
        let mut row = vec![Value::Text((&layer.name).into())];
        row.extend(self.class(&layer.class));
        row.extend(numbers([layer.visible.into(), layer.offset[0], layer.offset[1], first_cell]));
        row.extend(layer.parallax.map(fixed));
        row.push(Value::List(layer.objects.clone()));
        row.extend(self.properties[2].value(&layer.properties));
        Value::Record(row)
    }

    /// The fields are in the order in which the functions above give their values.
    fn records(&self) -> Vec<Record> {
        use Type::{Bool, Fixed, Int, Text};
        let list = |record, table| Type::List { record, table };
        let (class, class_name) = (("class_id", Type::Enum("class"), ""), ("class_name", Text, ""));
        let record = |name, meaning, fields: &[(&str, Type, &'static str)], properties: Option<usize>| {
            let properties = properties.and_then(|owner| self.properties[owner].field());
            let fields = fields.iter().copied().chain(properties);
            Record {
                name,
                meaning,
                fields: fields
                    .map(|(name, kind, meaning)| Field { name: name.into(), kind, meaning })
                    .collect(),
            }
        };
        let object = [
            ("id", Int, "Tiled's number for it."),
            ("name", Text, ""),
            class,
            class_name,
            ("shape", Type::Enum("shape"), ""),
            ("x", Int, "The top left corner in the picture, also for a tile."),
            ("y", Int, ""),
            ("width", Int, ""),
            ("height", Int, ""),
            ("visible", Bool, ""),
            ("tile", Int, "Its place in the tileset, or 0."),
            ("rotation", Fixed, "Degrees clockwise about (x, y)."),
            ("text", Text, ""),
            ("corners", list("corner", "corners"), "Of a polygon or a polyline, from (x, y)."),
        ];
        let tile = [
            ("gid", Int, "Tiled's global number, or 0 for an empty cell."),
            ("id", Int, "Its number in its own tileset."),
            class,
            class_name,
            ("flip_x", Bool, ""),
            ("flip_y", Bool, ""),
            ("flip_diagonal", Bool, ""),
            ("frames", list("tile_frame", "tile_frames"), "Its animation."),
            (
                "shapes",
                list("object", "tile_shapes"),
                "For collisions, from the top left of the unflipped tile.",
            ),
        ];
        let layer = [
            ("name", Text, ""),
            class,
            class_name,
            ("visible", Bool, ""),
            ("offset_x", Int, ""),
            ("offset_y", Int, ""),
            ("first_cell", Int, "Where its cells start, or -1 if it is no tile layer."),
            ("parallax_x", Fixed, ""),
            ("parallax_y", Fixed, ""),
            ("objects", list("object", "objects"), ""),
        ];
        let frame = [("tile", Int, "Its place in the tileset."), ("milliseconds", Int, "")];
        let own = [
            record("corner", "A corner of a polygon or a polyline.", &[("x", Int, ""), ("y", Int, "")], None),
            record("tile_frame", "A frame of an animated tile.", &frame, None),
            record(
                "object",
                "An object, with what it takes from its template and its tile.",
                &object,
                Some(0),
            ),
            record("tile", "What a cell holds.", &tile, Some(1)),
            record("layer", "A layer or a group.", &layer, Some(2)),
        ];
        self.properties.iter().filter_map(PropertySet::record).chain(own).collect()
    }
}

impl<'a> Tables<'a> {
    pub fn new(data: &'a MapData) -> Self {
        let classes =
            all_objects(data).map(|object| &object.class).chain(data.tiles.iter().map(|tile| &tile.class));
        let classes = classes.chain(data.layers.iter().map(|layer| &layer.class)).map(String::as_str);
        // The empty name sorts first, so 0 stands for no class.
        let classes: BTreeMap<&str, usize> = BTreeSet::from_iter(classes).into_iter().zip(0..).collect();
        let mut names = UniqueNames::default();
        let variant = |class: &&str| match names::snake_case(class) {
            _ if class.is_empty() => names.add("none".into()),
            name if name == "self" || name.starts_with(|letter: char| letter.is_ascii_digit()) => {
                names.add(format!("n{name}"))
            }
            name => names.add(name),
        };
        let enums = [
            Enum {
                name: "class",
                meaning: "The classes that the map uses.",
                variants: classes.keys().map(variant).collect(),
            },
            Enum {
                name: "shape",
                meaning: "The kinds of object.",
                variants: SHAPES.map(String::from).into(),
            },
        ];

        let properties = owners(data).map(|(record, all)| PropertySet::new(record, all.into_iter()));
        let mut rows =
            Rows { classes, properties, corners: Vec::new(), frames: Vec::new(), shapes: Vec::new() };
        let objects = data.objects.iter().map(|object| rows.object(object)).collect();
        let tiles = data.tiles.iter().map(|tile| rows.tile(tile)).collect();
        let layers = data.layers.iter().map(|layer| rows.layer(layer)).collect();
        let (records, own_properties) = (rows.records(), rows.properties[3].value(&data.properties));

        let table = |name, record, rows, meaning| Table { name, meaning, record, rows, is_single: false };
        let mut tables = vec![
            table("corners", "corner", rows.corners, "What the objects' corners point into."),
            table("tile_frames", "tile_frame", rows.frames, "What the tiles' frames point into."),
            table("tile_shapes", "object", rows.shapes, "What the tiles' shapes point into."),
            table("objects", "object", objects, "The objects of every layer."),
            table(
                "tileset",
                "tile",
                tiles,
                "The tiles by Tiled's global numbers, and then the flipped ones.",
            ),
            table("layers", "layer", layers, "Every layer, hidden ones too, bottom first."),
        ];
        let single = |row| Table {
            is_single: true,
            ..table("properties", "map_properties", vec![row], "The map's own.")
        };
        tables.extend(own_properties.map(single));
        Self { enums, records, tables }
    }

    pub fn fields(&self, record: &str) -> &[Field] {
        self.records.iter().find(|known| known.name == record).map_or(&[], |record| &record.fields)
    }

    pub fn variant(&self, name: &str, place: usize) -> &str {
        self.enums.iter().find(|known| known.name == name).map_or("", |known| &known.variants[place])
    }
}

impl Field {
    /// What the field's name and its type in the source do not say.
    pub fn comment(&self) -> Option<String> {
        let format = if self.kind == Type::Fixed { "Fixed-point, 16.16. " } else { "" };
        Some(format!("{format}{}", self.meaning).trim_end().to_owned()).filter(|comment| !comment.is_empty())
    }

    /// For languages in which a list is a pointer and a count: `corner_count` for `corners`.
    pub fn count_name(&self) -> String {
        format!("{}_count", self.name.trim_end_matches('s'))
    }
}
