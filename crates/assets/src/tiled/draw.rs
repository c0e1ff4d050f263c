//! Laying a map's layers on the canvas, as Tiled draws them.

use std::path::Path;

use foldhash::HashMap;

use super::canvas::{Canvas, whole};
use super::flatten::FlatLayer;
use super::grid::Bounds;
use super::model::{Map, Object, Orientation, Tileset, gid};
use super::stamp::Stamp;
use super::tilesets::{Pictures, Region, Tilesets};
use crate::Error;
use crate::color::Rgba;

pub struct Painter<'a> {
    pub path: &'a Path,
    pub map: &'a Map,
    pub bounds: Bounds,
    pub tilesets: &'a Tilesets,
    pub pictures: Pictures<'a>,
    pub canvas: Canvas,
    pub notes: Vec<String>,
    /// The decal for each tile with its flips, tint, and the bits of its size, turn and sub-pixel place.
    pub decals: HashMap<(u32, Rgba, [u64; 5]), u32>,
}

/// How a tile is placed, beside its flips.
#[derive(Clone, Copy)]
struct Placing {
    /// Where its anchor lies within a pixel.
    fraction: [f64; 2],
    /// An object's size, which is 0 if the tile decides; `None` in a cell.
    object_size: Option<[f64; 2]>,
    degrees: f64,
    tint: Rgba,
}

impl Painter<'_> {
    pub fn layer(&mut self, flat: &FlatLayer) -> Result<(), Error> {
        let is_cut_off = match flat.layer.kind.as_str() {
            "tilelayer" => self.cells(flat)?,
            "objectgroup" => self.objects(flat)?,
            "imagelayer" => self.image(flat)?,
            _ => false,
        };
        if is_cut_off && !flat.layer.repeatx && !flat.layer.repeaty {
            self.notes.push(format!("layer {:?}: what lies past the map's edge is cut off", flat.layer.name));
        }
        Ok(())
    }

    fn cells(&mut self, FlatLayer { layer, patches, style }: &FlatLayer) -> Result<bool, Error> {
        let map = self.map;
        let mut cells: Vec<(i64, i64, u32)> = Vec::new();
        for patch in patches {
            cells.extend(patch.cells().filter(|&(.., tile)| tile & gid::NUMBER != 0));
        }
        cells.sort_by_cached_key(|&(column, row, _)| map.draw_order(column, row));
        let placing =
            Placing { fraction: fraction(style.offset), object_size: None, degrees: 0.0, tint: style.tint };
        let (offset, mut decals, mut is_cut_off) = (style.offset.map(whole), HashMap::default(), false);
        for (column, row, tile) in cells {
            let decal = match decals.get(&tile) {
                Some(&decal) => decal,
                None => {
                    let place = || format!("layer {:?}, column {column}, row {row}", layer.name);
                    *decals.entry(tile).or_insert(self.decal(tile, placing, place)?)
                }
            };
            let cell = map.cell(column, row);
            is_cut_off |= self.lay(decal, [cell.left + offset[0], cell.bottom + offset[1]])?;
        }
        Ok(is_cut_off)
    }

    fn objects(&mut self, FlatLayer { layer, style, .. }: &FlatLayer) -> Result<bool, Error> {
        let name = &layer.name;
        let has_tile = |object: &&Object| object.gid.is_some_and(|tile| tile & gid::NUMBER != 0);
        let (mut objects, hidden): (Vec<&Object>, Vec<&Object>) =
            layer.objects.iter().filter(has_tile).partition(|object| object.visible != Some(false));
        let count = hidden.len() + layer.objects.iter().filter(|object| object.text.is_some()).count();
        if count > 0 {
            self.notes.push(format!(
                "layer {name:?}: {count} of its objects are text or hidden, so they are not drawn"
            ));
        }
        if layer.draworder != "index" {
            objects.sort_by(|first, second| first.y.total_cmp(&second.y));
        }
        let mut is_cut_off = false;
        for object in objects {
            let anchor = self.map.point(object.x, object.y);
            let anchor = [0, 1].map(|axis| anchor[axis] + style.offset[axis]);
            let placing = Placing {
                fraction: fraction(anchor),
                object_size: Some([object.width, object.height].map(Option::unwrap_or_default)),
                degrees: object.rotation.unwrap_or(0.0),
                tint: style.tint_at(object.opacity),
            };
            let decal = self.decal(object.gid.unwrap_or(0), placing, || {
                format!("object {} of layer {name:?}", object.id)
            })?;
            is_cut_off |= self.lay(decal, anchor.map(whole))?;
        }
        Ok(is_cut_off)
    }

    fn image(&mut self, FlatLayer { layer, style, .. }: &FlatLayer) -> Result<bool, Error> {
        let Some(image) = layer.image.as_ref().filter(|image| !image.is_empty()) else {
            self.notes.push(format!("layer {:?} names no picture file, so it is left out", layer.name));
            return Ok(false);
        };
        let region = self.pictures.get(self.path, image, layer.transparentcolor)?;
        let size = natural_size(&region);
        let centre = [0, 1].map(|axis| fraction(style.offset)[axis] + size[axis] / 2.0);
        let stamp = Stamp {
            region,
            centre,
            size,
            transpose: false,
            flip: [false; 2],
            degrees: 0.0,
            tint: style.tint,
        };
        let decal = self
            .canvas
            .add_decal(&[stamp], Vec::new())
            .map_err(|problem| Error::invalid(self.path, problem))?;

        let Bounds { left, top, right, bottom } = self.bounds;
        let starts = |axis: usize, repeats: bool, first: i64, end: i64| {
            let (offset, step) = (whole(style.offset[axis]), size[axis] as i64);
            // From one pixel earlier, since a fraction may round the picture's place up.
            let range = if repeats {
                first - 1 - (first - 1 - offset).rem_euclid(step)..end
            } else {
                offset..offset + 1
            };
            range.step_by(step as usize)
        };
        let mut is_cut_off = false;
        for y in starts(1, layer.repeaty, top, bottom) {
            for x in starts(0, layer.repeatx, left, right) {
                is_cut_off |= self.lay(decal, [x, y])?;
            }
        }
        Ok(is_cut_off)
    }

    fn lay(&mut self, decal: u32, [x, y]: [i64; 2]) -> Result<bool, Error> {
        let place = [x - self.bounds.left, y - self.bounds.top];
        self.canvas.lay(decal, place).map_err(|problem| Error::invalid(self.path, problem))
    }

    /// The decal of every frame of `tile`, about its anchor. `place` says where the map uses it.
    fn decal(&mut self, tile: u32, placing: Placing, place: impl Fn() -> String) -> Result<u32, Error> {
        let ([x, y], [width, height]) = (placing.fraction, placing.object_size.unwrap_or([f64::NAN; 2]));
        let key = (tile, placing.tint, [x, y, width, height, placing.degrees].map(f64::to_bits));
        if let Some(&known) = self.decals.get(&key) {
            return Ok(known);
        }
        let path = self.path;
        let missing =
            |what: String| Error::invalid(path, format!("{}: {what}; replace it in Tiled", place()));
        let no_tile = || missing(format!("no tileset has tile {}", tile & gid::NUMBER));
        let (loaded, id) = self.tilesets.find(tile).ok_or_else(no_tile)?;
        let animation = loaded.tile(id).map_or(&[][..], |tile| &tile.animation);
        let mut stamps = Vec::new();
        for frame in animation {
            let no_frame =
                || missing(format!("its animation shows tile {}, which its tileset lacks", frame.tileid));
            let region = loaded.region(frame.tileid, &mut self.pictures)?.ok_or_else(no_frame)?;
            stamps.push(self.stamp(region, &loaded.tileset, tile, placing));
        }
        if stamps.is_empty() {
            let region = loaded.region(id, &mut self.pictures)?.ok_or_else(no_tile)?;
            stamps.push(self.stamp(region, &loaded.tileset, tile, placing));
        }
        let durations = animation.iter().filter(|_| animation.len() > 1).map(|frame| frame.duration.max(1));
        let decal = self
            .canvas
            .add_decal(&stamps, durations.collect())
            .map_err(|problem| Error::invalid(path, problem))?;
        self.decals.insert(key, decal);
        Ok(decal)
    }

    /// A cell's anchor is its bottom left corner, and an object's is where its tileset says.
    fn stamp(&self, region: Region, tileset: &Tileset, tile: u32, placing: Placing) -> Stamp {
        let natural = natural_size(&region);
        let size = match placing.object_size {
            Some(size) if size[0] > 0.0 && size[1] > 0.0 => size,
            None if tileset.tilerendersize == "grid" => {
                [self.map.tilewidth, self.map.tileheight].map(f64::from)
            }
            _ => natural,
        };
        let [across, up] = placing.object_size.map_or([0.0; 2], |_| alignment(tileset, self.map.orientation));
        let mut scale = [0, 1].map(|axis| size[axis] / natural[axis]);
        if tileset.fillmode == "preserve-aspect-fit" {
            scale = [scale[0].min(scale[1]); 2];
        }
        let is_hexagonal = self.map.orientation == Orientation::Hexagonal;
        let transpose = tile & gid::TRANSPOSE != 0 && !is_hexagonal;
        let turns = f64::from(tile & gid::TRANSPOSE != 0) + 2.0 * f64::from(tile & gid::TURN_120 != 0);
        let swapped = |[x, y]: [f64; 2]| if transpose { [y, x] } else { [x, y] };
        let [width, height] = swapped(size);
        let centre = [
            tileset.tileoffset.x * scale[0] - across * size[0] + width / 2.0,
            tileset.tileoffset.y * scale[1] + up * size[1] - height / 2.0,
        ];
        let centre = rotated(centre, placing.degrees);
        Stamp {
            region,
            centre: [0, 1].map(|axis| placing.fraction[axis] + centre[axis]),
            size: swapped([0, 1].map(|axis| natural[axis] * scale[axis])),
            transpose,
            flip: [tile & gid::FLIP_X != 0, tile & gid::FLIP_Y != 0],
            degrees: placing.degrees + if is_hexagonal { 60.0 * turns } else { 0.0 },
            tint: placing.tint,
        }
    }
}

fn natural_size(region: &Region) -> [f64; 2] {
    [region.width as f64, region.height as f64]
}

fn fraction(point: [f64; 2]) -> [f64; 2] {
    point.map(|coordinate| coordinate - coordinate.floor())
}

/// A point turned clockwise about (0, 0).
pub fn rotated([x, y]: [f64; 2], degrees: f64) -> [f64; 2] {
    let (sin, cos) = degrees.to_radians().sin_cos();
    [x * cos - y * sin, x * sin + y * cos]
}

/// How far a tile object's anchor lies from its left edge and from its bottom, as shares of its size.
pub fn alignment(tileset: &Tileset, orientation: Orientation) -> [f64; 2] {
    let name = match tileset.objectalignment.as_str() {
        "" | "unspecified" if orientation == Orientation::Isometric => "bottom",
        "" | "unspecified" => "bottomleft",
        name => name,
    };
    let share =
        |none: &str, all: &str| 0.5 + (f64::from(name.contains(all)) - f64::from(name.contains(none))) / 2.0;
    [share("left", "right"), share("bottom", "top")]
}
