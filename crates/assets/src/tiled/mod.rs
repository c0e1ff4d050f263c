//! Reading a Tiled map, in either format, and drawing it as one picture.

mod cells;
mod draw;
mod file;
mod flatten;
mod grid;
mod model;
mod stamp;
mod tilesets;
mod xml;

use std::path::Path;

use crate::{Error, Picture, Source, color, limits};
use draw::Painter;
use flatten::Leaf;
use grid::Bounds;
use model::Map;

/// Draws the layers named in `wanted`, or else the visible ones.
pub(crate) fn load(path: &Path, wanted: &[String]) -> Result<Source, Error> {
    let invalid = |problem: String| Error::invalid(path, problem);
    let mut map: Map = file::read(path, "map", &mut Default::default())?;
    let tilesets = tilesets::locate(path, std::mem::take(&mut map.tilesets))?;
    let mut notes = Vec::new();
    let leaves = flatten::flatten(&map.layers, wanted, &mut notes).map_err(invalid)?;
    let bounds = bounds(&map, &leaves).map_err(invalid)?;
    if (bounds.left, bounds.top) != (0, 0) {
        notes.push(format!("the picture starts at the map's pixel ({}, {})", bounds.left, bounds.top));
    }
    let shown = || leaves.iter().filter(|leaf| leaf.look.shown);
    let (pictures, tiles, unshown) = Default::default();
    let mut painter =
        Painter { path, map: &map, bounds, tilesets: &tilesets, pictures, tiles, notes: unshown };

    // A dry run, so that a map that would take long is refused at once.
    let mut work = 0.0;
    for leaf in shown() {
        painter.layer(leaf, &mut |stamp| {
            work += stamp.extent().map(|[first, end]| (end - first).max(8.0)).iter().product::<f64>();
            let limit = limits::DRAWN_PIXELS;
            let problem =
                || invalid(format!("its layers are past the limit of {limit} pixels in all; use fewer"));
            (work <= limit as f64).then_some(()).ok_or_else(problem)
        })?;
    }
    let mut picture =
        Picture::new((bounds.right - bounds.left) as usize, (bounds.bottom - bounds.top) as usize);
    for leaf in shown() {
        let mut cut_off = false;
        painter.layer(leaf, &mut |stamp| {
            cut_off |= stamp.draw(&mut picture, [bounds.left as f64, bounds.top as f64]);
            Ok(())
        })?;
        if cut_off && !leaf.layer.repeatx && !leaf.layer.repeaty {
            notes.push(format!("layer {:?}: what lies past the map's edge is cut off", leaf.layer.name));
        }
    }

    notes.extend(painter.notes);
    let mut files = painter.pictures.paths();
    files.extend(tilesets.iter().map(|located| located.file.clone()).chain([path.into()]));
    let background =
        map.backgroundcolor.map(|rgba| color::from_rgba(rgba.0)).filter(|&color| color != color::CLEAR);
    Ok(Source { picture, is_map: true, background, notes, files: files.into_iter().collect() })
}

/// The pixels of the whole map. They are the same whichever layers are drawn, so that layers
/// converted apart line up.
fn bounds(map: &Map, leaves: &[Leaf]) -> Result<Bounds, String> {
    let cells = |left, top, width: u32, height: u32| Bounds {
        left,
        top,
        right: left + i64::from(width),
        bottom: top + i64::from(height),
    };
    let patches = leaves.iter().flat_map(|leaf| &leaf.patches).filter(|_| map.infinite);
    let used =
        patches.map(|patch| cells(patch.left, patch.top, patch.width, patch.height)).reduce(Bounds::union);
    let cells = used.unwrap_or(cells(0, 0, map.width, map.height));
    let bounds = map.area(cells);
    if cells.right == cells.left
        || cells.bottom == cells.top
        || bounds.right <= bounds.left
        || bounds.bottom <= bounds.top
    {
        return Err("the map or its tiles have no size; set them in Tiled's map properties".into());
    }
    limits::check_size(bounds.right.abs_diff(bounds.left), bounds.bottom.abs_diff(bounds.top))?;
    Ok(bounds)
}
