//! Turning a map's layers into stamps, as Tiled draws them.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use super::flatten::Leaf;
use super::grid::Bounds;
use super::model::{Map, Object, Orientation, Tileset};
use super::stamp::Stamp;
use super::tilesets::{Located, Pictures, Region};
use crate::Error;

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
/// In a hexagonal map, a turn by 60°.
const TRANSPOSE: u32 = 1 << 29;
const TURN_120: u32 = 1 << 28;
const NUMBER: u32 = TURN_120 - 1;

/// Takes each stamp, and may refuse to go on.
pub type Sink<'a> = &'a mut dyn FnMut(&Stamp) -> Result<(), Error>;

pub struct Painter<'a> {
    pub path: &'a Path,
    pub map: &'a Map,
    pub bounds: Bounds,
    pub tilesets: &'a [Located],
    pub pictures: Pictures,
    pub tiles: HashMap<u32, (Region, &'a Tileset)>,
    pub notes: BTreeSet<String>,
}

impl<'a> Painter<'a> {
    /// Gives `sink` the stamps of a layer, bottom first.
    pub fn layer(&mut self, leaf: &Leaf, sink: Sink) -> Result<(), Error> {
        match leaf.layer.kind.as_str() {
            "tilelayer" => self.cells(leaf, sink),
            "objectgroup" => self.objects(leaf, sink),
            "imagelayer" => self.image(leaf, sink),
            _ => Ok(()),
        }
    }

    fn cells(&mut self, leaf: &Leaf, sink: Sink) -> Result<(), Error> {
        let map = self.map;
        let mut cells: Vec<(i64, i64, u32)> = Vec::new();
        for patch in &leaf.patches {
            let used = (0..).zip(&patch.gids).filter(|&(_, gid)| gid & NUMBER != 0);
            let width = i64::from(patch.width);
            cells.extend(used.map(|(at, &gid)| (patch.left + at % width, patch.top + at / width, gid)));
        }
        cells.sort_unstable_by_key(|&(column, row, _)| map.draw_order(column, row));
        for (column, row, gid) in cells {
            let place = || format!("layer {:?}, column {column}, row {row}", leaf.layer.name);
            let (region, tileset) = self.tile(gid, place)?;
            let size = match tileset.tilerendersize.as_str() {
                "grid" => [map.tilewidth, map.tileheight].map(f64::from),
                _ => natural_size(&region),
            };
            let cell = map.cell(column, row);
            let corner = [cell.left as f64 + leaf.look.offset[0], cell.bottom as f64 + leaf.look.offset[1]];
            sink(&self.place(&region, tileset, gid, corner, size, leaf.look.tint))?;
        }
        Ok(())
    }

    fn objects(&mut self, leaf: &Leaf, sink: Sink) -> Result<(), Error> {
        let name = &leaf.layer.name;
        let is_drawn =
            |object: &&Object| object.gid.is_some_and(|gid| gid & NUMBER != 0) && object.template.is_none();
        let (mut objects, others): (Vec<&Object>, Vec<&Object>) =
            leaf.layer.objects.iter().partition(|object| is_drawn(object) && object.visible != Some(false));
        if !others.is_empty() {
            let count = others.len();
            self.notes.insert(format!(
                "layer {name:?}: {count} of its objects are left out (shapes, text, templates or hidden)"
            ));
        }
        if leaf.layer.draworder != "index" {
            objects.sort_by(|first, second| first.y.total_cmp(&second.y));
        }
        for object in objects {
            let gid = object.gid.unwrap_or(0);
            let (region, tileset) = self.tile(gid, || format!("an object of layer {name:?}"))?;
            let size = if object.width > 0.0 && object.height > 0.0 {
                [object.width, object.height]
            } else {
                natural_size(&region)
            };
            let [across, up] = alignment(&tileset.objectalignment, self.map.orientation);
            // Placed about its anchor, turned about that, and then moved there.
            let tint = leaf.look.faded(object.opacity).tint;
            let stamp = self.place(&region, tileset, gid, [-across * size[0], up * size[1]], size, tint);
            let ([x, y], (sin, cos)) = (stamp.centre, object.rotation.to_radians().sin_cos());
            let (anchor, offset) = (self.map.point(object.x, object.y), leaf.look.offset);
            let centre =
                [anchor[0] + offset[0] + x * cos - y * sin, anchor[1] + offset[1] + x * sin + y * cos];
            sink(&Stamp { centre, degrees: stamp.degrees + object.rotation, ..stamp })?;
        }
        Ok(())
    }

    fn image(&mut self, leaf: &Leaf, sink: Sink) -> Result<(), Error> {
        let Leaf { layer, look, .. } = leaf;
        let Some(image) = layer.image.as_ref().filter(|image| !image.is_empty()) else {
            self.notes.insert(format!("layer {:?} names no picture file, so it is left out", layer.name));
            return Ok(());
        };
        let region = self.pictures.get(self.path, image, layer.transparentcolor)?;
        let size = natural_size(&region);
        let Bounds { left, top, right, bottom } = self.bounds;
        let starts = |axis: usize, repeats: bool, first: i64, end: i64| {
            let (offset, step) = (look.offset[axis], size[axis]);
            let start =
                if repeats { first as f64 - (first as f64 - offset).rem_euclid(step) } else { offset };
            let count = if repeats { ((end as f64 - start) / step).ceil() as u32 } else { 1 };
            (0..count).map(move |index| start + f64::from(index) * step)
        };
        for y in starts(1, layer.repeaty, top, bottom) {
            for x in starts(0, layer.repeatx, left, right) {
                let centre = [x + size[0] / 2.0, y + size[1] / 2.0];
                let (region, tint) = (&region, look.tint);
                sink(&Stamp {
                    region,
                    centre,
                    size,
                    transpose: false,
                    flip: [false; 2],
                    degrees: 0.0,
                    tint,
                })?;
            }
        }
        Ok(())
    }

    /// A tile of `size` whose bottom left corner is at `corner`.
    fn place<'r>(
        &self,
        region: &'r Region,
        tileset: &Tileset,
        gid: u32,
        corner: [f64; 2],
        size: [f64; 2],
        tint: [u8; 4],
    ) -> Stamp<'r> {
        let natural = natural_size(region);
        let mut scale = [0, 1].map(|axis| size[axis] / natural[axis]);
        if tileset.fillmode == "preserve-aspect-fit" {
            scale = [scale[0].min(scale[1]); 2];
        }
        let is_hexagonal = self.map.orientation == Orientation::Hexagonal;
        let transpose = gid & TRANSPOSE != 0 && !is_hexagonal;
        let turns = f64::from(gid & TRANSPOSE != 0) + 2.0 * f64::from(gid & TURN_120 != 0);
        let swapped = |[x, y]: [f64; 2]| if transpose { [y, x] } else { [x, y] };
        let [width, height] = swapped(size);
        let offset = [tileset.tileoffset.x * scale[0], tileset.tileoffset.y * scale[1]];
        Stamp {
            region,
            centre: [corner[0] + offset[0] + width / 2.0, corner[1] + offset[1] - height / 2.0],
            size: swapped([0, 1].map(|axis| natural[axis] * scale[axis])),
            transpose,
            flip: [gid & FLIP_X != 0, gid & FLIP_Y != 0],
            degrees: if is_hexagonal { 60.0 * turns } else { 0.0 },
            tint,
        }
    }

    fn tile(&mut self, gid: u32, place: impl Fn() -> String) -> Result<(Region, &'a Tileset), Error> {
        let number = gid & NUMBER;
        if let Some(known) = self.tiles.get(&number) {
            return Ok(known.clone());
        }
        let missing = || {
            Error::invalid(
                self.path,
                format!("{}: no tileset has tile {number}; replace it in Tiled", place()),
            )
        };
        let earlier = self.tilesets.partition_point(|located| located.tileset.firstgid <= number);
        let located = self.tilesets[..earlier].last().ok_or_else(missing)?;
        let id = number - located.tileset.firstgid;
        let frame = located.first_frame(id);
        if frame.is_some() {
            self.notes.insert(format!(
                "tileset {:?}: animated tiles show only their first frame",
                located.tileset.name
            ));
        }
        let region = located.tile(frame.unwrap_or(id), &mut self.pictures)?.ok_or_else(missing)?;
        Ok(self.tiles.entry(number).or_insert((region, &located.tileset)).clone())
    }
}

fn natural_size(region: &Region) -> [f64; 2] {
    [region.width as f64, region.height as f64]
}

/// How far an object's anchor lies from its left edge and from its bottom, as shares of its size.
fn alignment(name: &str, orientation: Orientation) -> [f64; 2] {
    let name = match name {
        "" | "unspecified" if orientation == Orientation::Isometric => "bottom",
        "" | "unspecified" => "bottomleft",
        name => name,
    };
    let share =
        |none: &str, all: &str| 0.5 + (f64::from(name.contains(all)) - f64::from(name.contains(none))) / 2.0;
    [share("left", "right"), share("bottom", "top")]
}
