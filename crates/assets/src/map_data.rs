//! What a Tiled map holds beside its picture. Places and sizes are in the picture's pixels.

use std::collections::BTreeMap;
use std::ops::Range;

/// A map's layers, tiles, objects and properties.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MapData {
    /// Cells in a row of each tile layer.
    pub columns: usize,
    /// Cells in a column of each tile layer.
    pub rows: usize,
    /// A cell's width and height.
    pub cell_size: (usize, usize),
    /// Whether the cells lie in plain rows and columns.
    pub is_orthogonal: bool,
    /// The map's own properties.
    pub properties: Properties,
    /// Every layer and group, hidden ones too, bottom first.
    pub layers: Vec<Layer>,
    /// The tile layers' cells in turn, row by row, as places in `tiles`.
    pub cells: Vec<u16>,
    /// First the empty tile, then the others by Tiled's global numbers, then the flipped ones.
    pub tiles: Vec<Tile>,
    /// The object layers' objects in turn.
    pub objects: Vec<Object>,
}

/// Custom properties by name. A member of a class property is `property.member`.
pub type Properties = BTreeMap<String, Property>;

/// The value of a custom property.
#[derive(Clone, Debug, PartialEq)]
pub enum Property {
    /// A `bool`.
    Bool(bool),
    /// An `int`.
    Int(i32),
    /// A `float`.
    Float(f64),
    /// A `string` or a `file`.
    Text(String),
    /// A `color`, as the machine has it.
    Color(u16),
    /// An `object`, as its place in [`MapData::objects`].
    Object(Option<usize>),
}

/// A layer or a group.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// As in Tiled.
    pub name: String,
    /// As in Tiled.
    pub class: String,
    /// Whether Tiled shows it and its groups.
    pub visible: bool,
    /// How far it and its groups are moved.
    pub offset: [i32; 2],
    /// How fast it scrolls beside the camera, with its groups' factors.
    pub parallax: [f64; 2],
    /// Where its cells start in [`MapData::cells`], if it is a tile layer.
    pub first_cell: Option<usize>,
    /// Its part of [`MapData::objects`].
    pub objects: Range<usize>,
    /// As in Tiled.
    pub properties: Properties,
}

/// A tile of a tileset, with the flips that a cell or an object gives it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tile {
    /// Tiled's global number, without the flips; 0 for the empty tile.
    pub gid: u32,
    /// Its number in its tileset.
    pub id: u32,
    /// Whether it is flipped in x, in y and in the diagonal.
    pub flips: [bool; 3],
    /// As in Tiled.
    pub class: String,
    /// Each frame's place in [`MapData::tiles`], and its milliseconds.
    pub animation: Vec<(u16, u32)>,
    /// Its collision shapes, from the top left corner of the unflipped tile.
    pub shapes: Vec<Object>,
    /// As in Tiled.
    pub properties: Properties,
}

/// An object, with all that it takes from its template and its tile.
#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    /// Tiled's number for it.
    pub id: u32,
    /// As in Tiled.
    pub name: String,
    /// As in Tiled.
    pub class: String,
    /// What kind of object it is.
    pub shape: Shape,
    /// Its top left corner, also for a tile; of a polygon, where its points count from.
    pub position: [i32; 2],
    /// Its width and height.
    pub size: [i32; 2],
    /// Degrees clockwise about `position`.
    pub rotation: f64,
    /// As in Tiled.
    pub visible: bool,
    /// Its place in [`MapData::tiles`].
    pub tile: u16,
    /// The corners of a polygon or a polyline.
    pub points: Vec<[i32; 2]>,
    /// What a text object says.
    pub text: String,
    /// As in Tiled.
    pub properties: Properties,
}

/// The kinds of object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names are Tiled's")]
pub enum Shape {
    Rectangle,
    Ellipse,
    Capsule,
    Point,
    Polygon,
    Polyline,
    Text,
    Tile,
}
