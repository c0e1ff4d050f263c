//! Reading a Tiled map, in either format: its picture and its data.

mod canvas;
mod cells;
pub mod data;
mod draw;
mod file;
mod flatten;
mod grid;
mod model;
mod properties;
mod stamp;
mod templates;
mod tilesets;
mod xml;

use std::collections::BTreeSet;
use std::path::Path;

use crate::formats::Decoded;
use crate::source::Source;
use crate::{Error, Files, Options, color};
use canvas::Canvas;
use draw::Painter;
use file::Budget;
use flatten::FlatLayer;
use grid::Bounds;
use model::Map;
use templates::Templates;
use tilesets::{Pictures, Tilesets};

pub(crate) fn load(files: &dyn Files, path: &Path, options: &Options) -> Result<Source, Error> {
    let invalid = |problem: String| Error::invalid(path, problem);
    let mut map: Map = file::read(files, path, "map", &mut Budget::default())?;
    let (mut budget, mut templates) = (Budget::default(), Templates::new(files, path));
    let mut tilesets = Tilesets::load(files, path, std::mem::take(&mut map.tilesets), &mut budget)?;
    templates.apply(&mut map.layers, &mut tilesets, &mut budget)?;

    let mut notes = Vec::new();
    let layers = flatten::flatten(&map.layers, &options.layers, &mut notes).map_err(invalid)?;
    let (cells, bounds) = bounds(&map, &layers).map_err(invalid)?;
    if (bounds.left, bounds.top) != (0, 0) {
        notes.push(format!(
            "the picture and the data start at the map's pixel ({}, {})",
            bounds.left, bounds.top
        ));
    }
    let canvas =
        Canvas::new([bounds.width(), bounds.height()], [map.tilewidth, map.tileheight]).map_err(invalid)?;
    let map_data = data::gather(&map, &layers, &tilesets, (cells, bounds), &mut notes).map_err(invalid)?;

    let (pictures, decals) = (Pictures::new(files, options.transparent), Default::default());
    let mut painter =
        Painter { path, map: &map, bounds, tilesets: &tilesets, pictures, canvas, notes, decals };
    layers.iter().filter(|flat| flat.style.drawn).try_for_each(|flat| painter.layer(flat))?;
    let Painter { mut pictures, canvas, mut notes, .. } = painter;
    let (blocks, grid) = canvas.finish(pictures.palette(), &mut notes).map_err(invalid)?;

    let (picture_files, picture_notes) = pictures.finish();
    notes.extend(picture_notes);
    let mut files = BTreeSet::from_iter(picture_files);
    files.extend(
        tilesets.0.iter().map(|loaded| loaded.file.clone()).chain(templates.paths()).chain([path.into()]),
    );
    Ok(Source {
        image: Decoded { notes, ..Decoded::still(blocks) },
        grid: Some(grid),
        map_data: Some(map_data),
        background: map
            .backgroundcolor
            .map(|rgba| color::from_rgba(rgba.0))
            .filter(|&color| color != color::CLEAR),
        shared_palette: None,
        files: files.into_iter().collect(),
    })
}

/// The cells and the pixels of the whole map. They are the same whichever layers are drawn, so that
/// layers converted apart line up.
fn bounds(map: &Map, layers: &[FlatLayer]) -> Result<(Bounds, Bounds), String> {
    let cells = |left, top, width: u32, height: u32| Bounds {
        left,
        top,
        right: left + i64::from(width),
        bottom: top + i64::from(height),
    };
    let patches = layers.iter().flat_map(|flat| &flat.patches).filter(|_| map.infinite);
    let used =
        patches.map(|patch| cells(patch.left, patch.top, patch.width, patch.height)).reduce(Bounds::union);
    let cells = used.unwrap_or(cells(0, 0, map.width, map.height));
    let pixels = map.area(cells);
    if cells.width() == 0 || cells.height() == 0 || pixels.right <= pixels.left || pixels.bottom <= pixels.top
    {
        return Err("the map or its tiles have no size; set them in Tiled's map properties".into());
    }
    if cells.width().saturating_mul(cells.height()) > crate::limits::MAP_CELLS {
        return Err(format!("the map is past the limit of {} cells; split it", crate::limits::MAP_CELLS));
    }
    Ok((cells, pixels))
}
