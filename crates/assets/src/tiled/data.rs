//! Gathering what a map holds beside its picture: cells, tiles, objects and properties.

use foldhash::HashMap;
use serde_json::Value;

use super::draw::{alignment, rotated};
use super::flatten::FlatLayer;
use super::grid::Bounds;
use super::model::{self, Map, Orientation, gid};
use super::properties;
use super::tilesets::Tilesets;
use crate::limits;
use crate::map_data::{Layer, MapData, Object, Properties, Property, Shape, Tile};

/// Tiles up to this global number are listed under it, with the gaps between them.
const MAX_LISTED_GID: u32 = 1 << 14;

pub fn too_much_data() -> String {
    format!("its objects and properties are past the limit of {} MiB; use fewer", limits::DATA_BYTES >> 20)
}

/// `cells` and `pixels` are the map's bounds.
pub fn gather(
    map: &Map,
    layers: &[FlatLayer],
    tilesets: &Tilesets,
    (cells, pixels): (Bounds, Bounds),
    notes: &mut Vec<String>,
) -> Result<MapData, String> {
    let objects = || layers.iter().flat_map(|flat| &flat.layer.objects);
    let tile_layers = layers.iter().filter(|flat| flat.layer.kind == "tilelayer").count() as u64;
    if (cells.width() * cells.height()).saturating_mul(tile_layers) > limits::MAP_CELLS {
        return Err(format!("the map is past the limit of {} cells; split it", limits::MAP_CELLS));
    }
    let placed = layers.iter().flat_map(|flat| &flat.patches).flat_map(|patch| patch.gids.iter().copied());
    let described = tilesets.0.iter().flat_map(|loaded| {
        let ids = loaded
            .tileset
            .tiles
            .iter()
            .flat_map(|tile| tile.animation.iter().map(|frame| frame.tileid).chain([tile.id]));
        ids.map(|id| loaded.tileset.firstgid.saturating_add(id))
    });
    let numbers = placed
        .chain(objects().filter_map(|object| object.gid))
        .map(|tile| tile & gid::NUMBER)
        .chain(described);
    let listed = numbers.filter(|&number| number <= MAX_LISTED_GID).max().unwrap_or(0);

    let mut gatherer = Gatherer {
        map,
        tilesets,
        object_places: objects().map(|object| object.id).zip(0..).filter(|&(id, _)| id != 0).collect(),
        gids: (0..=listed).collect(),
        tile_places: HashMap::default(),
        listed,
        bytes: 0,
        rounded: 0,
    };
    let mut data = MapData {
        columns: cells.width() as usize,
        rows: cells.height() as usize,
        cell_size: (map.tilewidth.into(), map.tileheight.into()),
        is_orthogonal: map.orientation == Orientation::Orthogonal,
        properties: gatherer.properties(&[&map.properties])?,
        ..MapData::default()
    };
    for flat in layers {
        let layer = gatherer.layer(flat, (cells, pixels), &mut data);
        data.layers.push(layer.map_err(|problem| format!("layer {:?}: {problem}", flat.layer.name))?);
    }
    // An animation may add tiles to the list.
    while let Some(&tile) = gatherer.gids.get(data.tiles.len()) {
        data.tiles
            .push(gatherer.tile(tile).map_err(|problem| format!("tile {}: {problem}", tile & gid::NUMBER))?);
    }
    if gatherer.rounded > 0 {
        notes.push(format!(
            "in its data, {} objects and shapes are rounded to whole pixels",
            gatherer.rounded
        ));
    }
    crate::output::check_map_data(&data, notes)?;
    Ok(data)
}

struct Gatherer<'a> {
    map: &'a Map,
    tilesets: &'a Tilesets,
    /// By the objects' numbers.
    object_places: HashMap<u32, usize>,
    /// The list of tiles so far, with their flips.
    gids: Vec<u32>,
    /// The places of the tiles after `listed`.
    tile_places: HashMap<u32, u16>,
    listed: u32,
    /// About how much has been gathered. Many objects may each copy one tile's properties.
    bytes: usize,
    rounded: usize,
}

impl Gatherer<'_> {
    fn layer(
        &mut self,
        flat: &FlatLayer,
        (cells, pixels): (Bounds, Bounds),
        data: &mut MapData,
    ) -> Result<Layer, String> {
        let FlatLayer { layer, patches, style } = flat;
        let first_cell = (layer.kind == "tilelayer").then_some(data.cells.len());
        if let Some(first) = first_cell {
            data.cells.resize(first + data.columns * data.rows, 0);
            for (column, row, tile) in patches.iter().flat_map(|patch| patch.cells()) {
                if (cells.left..cells.right).contains(&column) && (cells.top..cells.bottom).contains(&row) {
                    let at = (row - cells.top) as usize * data.columns + (column - cells.left) as usize;
                    data.cells[first + at] = self.tile_place(tile)?;
                }
            }
        }
        let (map, first_object) = (self.map, data.objects.len());
        let origin = [style.offset[0] - pixels.left as f64, style.offset[1] - pixels.top as f64];
        for object in &layer.objects {
            let object = self.object(object, |x, y| [0, 1].map(|axis| map.point(x, y)[axis] + origin[axis]));
            data.objects.push(object?);
        }
        Ok(Layer {
            name: layer.name.clone(),
            class: layer.class.clone(),
            visible: style.visible,
            offset: style.offset.map(round),
            parallax: style.parallax,
            first_cell,
            objects: first_object..data.objects.len(),
            properties: self.properties(&[&layer.properties])?,
        })
    }

    /// `to_pixels` turns the object's coordinates into those of the data.
    fn object(
        &mut self,
        object: &model::Object,
        to_pixels: impl Fn(f64, f64) -> [f64; 2],
    ) -> Result<Object, String> {
        let tile = object.gid.filter(|tile| tile & gid::NUMBER != 0);
        let tileset = tile.and_then(|tile| self.tilesets.find(tile));
        let described = tileset.and_then(|(loaded, id)| loaded.tile(id));
        let rotation = object.rotation.unwrap_or(0.0);
        let anchor = to_pixels(object.x, object.y);
        let (mut position, mut size) = (anchor, [object.width, object.height].map(Option::unwrap_or_default));
        if let Some((loaded, _)) = tileset {
            let set = &loaded.tileset;
            if size[0] <= 0.0 || size[1] <= 0.0 {
                size = [set.tilewidth, set.tileheight].map(f64::from);
            }
            let [across, up] = alignment(set, self.map.orientation);
            let corner = rotated([-across * size[0], (up - 1.0) * size[1]], rotation);
            position = [0, 1].map(|axis| anchor[axis] + corner[axis]);
        }
        let points = object.polygon.iter().chain(&object.polyline).flatten();
        let points = points.map(|point| to_pixels(object.x + point.x, object.y + point.y));
        let points: Vec<[f64; 2]> = points.map(|[x, y]| [x - anchor[0], y - anchor[1]]).collect();
        let mut numbers = [position, size].into_iter().chain(points.iter().copied()).flatten();
        self.rounded += usize::from(numbers.any(|number| (number - f64::from(round(number))).abs() > 0.001));

        let shapes = [
            (tile.is_some(), Shape::Tile),
            (object.text.is_some(), Shape::Text),
            (object.polygon.is_some(), Shape::Polygon),
            (object.polyline.is_some(), Shape::Polyline),
            (object.ellipse, Shape::Ellipse),
            (object.capsule, Shape::Capsule),
            (object.point, Shape::Point),
        ];
        let class =
            object.class.as_ref().filter(|class| !class.is_empty()).or(described.map(|tile| &tile.class));
        let of_tile = described.map_or(&Value::Null, |tile| &tile.properties);
        let properties = self.properties(&[of_tile, &object.inherited, &object.properties]);
        let text = object.text.as_ref().map(|text| text.text.clone()).unwrap_or_default();
        let name = object.name.clone().unwrap_or_default();
        self.count(64 + 8 * points.len() + name.len() + text.len() + class.map_or(0, String::len))?;
        Ok(Object {
            id: object.id,
            name,
            class: class.cloned().unwrap_or_default(),
            shape: shapes.into_iter().find(|&(is_it, _)| is_it).map_or(Shape::Rectangle, |(_, shape)| shape),
            position: position.map(round),
            size: size.map(round),
            rotation,
            visible: object.visible != Some(false),
            tile: self.tile_place(tile.unwrap_or(0))?,
            points: points.into_iter().map(|point| point.map(round)).collect(),
            text,
            properties: properties.map_err(|problem| format!("object {}: {problem}", object.id))?,
        })
    }

    fn tile(&mut self, tile: u32) -> Result<Tile, String> {
        let flips = [gid::FLIP_X, gid::FLIP_Y, gid::TRANSPOSE].map(|flip| tile & flip != 0);
        let plain = Tile { gid: tile & gid::NUMBER, flips, ..Tile::default() };
        let Some((loaded, id)) = self.tilesets.find(tile).filter(|_| tile != 0) else { return Ok(plain) };
        let Some(described) = loaded.tile(id) else { return Ok(Tile { id, ..plain }) };
        self.count(8 * described.animation.len() + described.class.len())?;
        let frame = |frame: &model::Frame| {
            let number = loaded.tileset.firstgid.wrapping_add(frame.tileid) & gid::NUMBER;
            Ok((self.tile_place(tile & !gid::NUMBER | number)?, frame.duration))
        };
        let animation = described.animation.iter().map(frame).collect::<Result<_, String>>()?;
        let shapes = described.objectgroup.iter().flat_map(|group| &group.objects);
        let shapes = shapes.map(|shape| self.object(shape, |x, y| [x, y])).collect::<Result<_, _>>()?;
        let properties = self.properties(&[&described.properties])?;
        Ok(Tile { id, class: described.class.clone(), animation, shapes, properties, ..plain })
    }

    fn tile_place(&mut self, tile: u32) -> Result<u16, String> {
        if tile <= self.listed || tile & gid::NUMBER == 0 {
            return Ok((tile & gid::NUMBER) as u16);
        }
        if let Some(&place) = self.tile_places.get(&tile) {
            return Ok(place);
        }
        let place = u16::try_from(self.gids.len())
            .map_err(|_| "the map is past the limit of 65536 tiles, flipped ones included; use fewer")?;
        self.gids.push(tile);
        self.tile_places.insert(tile, place);
        Ok(place)
    }

    /// Those in each of `lists`, where a later one overrides an earlier one.
    fn properties(&mut self, lists: &[&Value]) -> Result<Properties, String> {
        let mut all = Properties::new();
        lists.iter().try_for_each(|list| properties::read(list, &self.object_places, &mut all))?;
        let bytes = |(name, value): (&String, &Property)| match value {
            Property::Text(text) => name.len() + text.len(),
            _ => name.len() + 4,
        };
        self.count(all.iter().map(bytes).sum()).map(|()| all)
    }

    fn count(&mut self, bytes: usize) -> Result<(), String> {
        self.bytes += bytes;
        if self.bytes > limits::DATA_BYTES { Err(too_much_data()) } else { Ok(()) }
    }
}

/// Halves go up, as they do where a tile is drawn.
fn round(number: f64) -> i32 {
    (number + 0.5).floor() as i32
}
