//! A Tiled file's contents, in the shape and with the names of its JSON format.

use serde::Deserialize;
use serde::de;
use serde_json::Value;

/// The bits of a cell's or an object's global tile number.
pub mod gid {
    pub const FLIP_X: u32 = 1 << 31;
    pub const FLIP_Y: u32 = 1 << 30;
    /// In a hexagonal map, a turn by 60°.
    pub const TRANSPOSE: u32 = 1 << 29;
    pub const TURN_120: u32 = 1 << 28;
    pub const NUMBER: u32 = TURN_120 - 1;
}

#[derive(Deserialize)]
pub struct Map {
    #[serde(default)]
    pub orientation: Orientation,
    #[serde(default)]
    pub renderorder: String,
    #[serde(default)]
    pub infinite: bool,
    pub width: u32,
    pub height: u32,
    pub tilewidth: u16,
    pub tileheight: u16,
    #[serde(default)]
    pub hexsidelength: u16,
    #[serde(default)]
    pub staggeraxis: String,
    #[serde(default)]
    pub staggerindex: String,
    #[serde(default)]
    pub skewx: i16,
    #[serde(default)]
    pub skewy: i16,
    pub backgroundcolor: Option<Color>,
    #[serde(default)]
    pub tilesets: Vec<Tileset>,
    #[serde(default)]
    pub layers: Vec<Layer>,
    #[serde(default)]
    pub properties: Value,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Orientation {
    #[default]
    Orthogonal,
    Isometric,
    Staggered,
    Hexagonal,
    Oblique,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tileset {
    pub firstgid: u32,
    pub source: Option<String>,
    pub name: String,
    pub tilewidth: u16,
    pub tileheight: u16,
    pub margin: u16,
    pub spacing: u16,
    pub image: Option<String>,
    pub transparentcolor: Option<Color>,
    pub tileoffset: Offset,
    pub objectalignment: String,
    pub tilerendersize: String,
    pub fillmode: String,
    pub tiles: Vec<Tile>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct Offset {
    pub x: f64,
    pub y: f64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tile {
    pub id: u32,
    pub image: Option<String>,
    pub x: u16,
    pub y: u16,
    pub width: Option<u16>,
    pub height: Option<u16>,
    pub animation: Vec<Frame>,
    #[serde(rename = "type", alias = "class")]
    pub class: String,
    /// Its collision shapes.
    pub objectgroup: Option<Box<Layer>>,
    pub properties: Value,
}

#[derive(Deserialize)]
pub struct Frame {
    pub tileid: u32,
    #[serde(default)]
    pub duration: u32,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Layer {
    #[serde(rename = "type")]
    pub kind: String,
    pub name: String,
    pub class: String,
    pub properties: Value,
    pub visible: Option<bool>,
    pub opacity: Option<f64>,
    pub tintcolor: Option<Color>,
    pub offsetx: f64,
    pub offsety: f64,
    pub parallaxx: Option<f64>,
    pub parallaxy: Option<f64>,
    pub mode: Option<String>,
    pub width: u32,
    pub height: u32,
    pub encoding: String,
    pub compression: String,
    pub data: Option<Data>,
    pub chunks: Vec<Chunk>,
    pub draworder: String,
    pub objects: Vec<Object>,
    pub image: Option<String>,
    pub transparentcolor: Option<Color>,
    pub repeatx: bool,
    pub repeaty: bool,
    pub layers: Vec<Layer>,
}

#[derive(Deserialize)]
pub struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub data: Data,
}

/// What is `None` comes from the object's template, if it has one.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Object {
    pub id: u32,
    pub name: Option<String>,
    /// Tiled 1.9 calls it `class`.
    #[serde(rename = "type", alias = "class")]
    pub class: Option<String>,
    pub gid: Option<u32>,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    pub opacity: Option<f64>,
    pub visible: Option<bool>,
    pub ellipse: bool,
    pub capsule: bool,
    pub point: bool,
    pub polygon: Option<Vec<Offset>>,
    pub polyline: Option<Vec<Offset>>,
    pub text: Option<Text>,
    pub template: Option<String>,
    pub properties: Value,
    /// The template's properties, which the object's own override.
    #[serde(skip)]
    pub inherited: Value,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Text {
    pub text: String,
}

#[derive(Deserialize)]
pub struct Template {
    pub tileset: Option<Tileset>,
    pub object: Object,
}

/// Red, green, blue and alpha.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub struct Color(pub [u8; 4]);

impl TryFrom<String> for Color {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.trim().trim_start_matches('#');
        match (digits.len(), u32::from_str_radix(digits, 16).map(u32::to_be_bytes)) {
            (6, Ok([_, red, green, blue])) => Ok(Self([red, green, blue, 255])),
            (8, Ok([alpha, red, green, blue])) => Ok(Self([red, green, blue, alpha])),
            _ => Err(format!("{text:?} is not a colour such as #ff00ff")),
        }
    }
}

/// The cells of a layer or chunk.
pub enum Data {
    Numbers(Vec<u32>),
    /// CSV or base64.
    Text(String),
}

// By hand, because an untagged enum would first copy each number into 32 bytes.
impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: de::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;

        impl<'de> de::Visitor<'de> for Visitor {
            type Value = Data;

            fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str("an array of tile numbers, or base64 text")
            }

            fn visit_str<E>(self, text: &str) -> Result<Data, E> {
                Ok(Data::Text(text.into()))
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, numbers: A) -> Result<Data, A::Error> {
                Vec::deserialize(de::value::SeqAccessDeserializer::new(numbers)).map(Data::Numbers)
            }
        }

        deserializer.deserialize_any(Visitor)
    }
}
