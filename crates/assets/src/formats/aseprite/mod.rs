//! Aseprite files: each frame's layers drawn into one picture, with the tags and durations.

mod blend;
mod parse;

use std::io::Read;

use foldhash::HashMap;

use super::{Decoded, Request};
use crate::color::{self, Rgba};
use crate::{Picture, limits};
use parse::{Cel, Content, File, Layer, LayerFlags};

pub fn decode(bytes: &[u8], request: &Request) -> Result<Decoded, String> {
    let file = parse::parse(bytes)?;
    request.check_size(file.width, file.height)?;
    let mut notes = Vec::new();
    let opacities = shown_layers(&file.layers, request.layers, &mut notes)?;
    let cels = file
        .frames
        .iter()
        .enumerate()
        .flat_map(|(number, frame)| frame.cels.iter().map(move |cel| ((number, cel.layer), cel)));
    let mut painter =
        Painter { file: &file, opacities, cels: cels.collect(), palette: Vec::new(), pixels: 0 };
    let mut frames = file.frames.iter();
    let mut decoded = Decoded::animation(request, || {
        frames.next().map(|frame| Ok((painter.frame(frame)?, frame.milliseconds))).transpose()
    })?;
    if decoded.durations.len() == file.frames.len() {
        decoded.tags = file.tags;
    }
    decoded.notes.extend(notes);
    Ok(decoded)
}

/// Each layer's opacity with that of its groups, or `None` if it is not drawn.
fn shown_layers(
    layers: &[Layer],
    wanted: &[String],
    notes: &mut Vec<String>,
) -> Result<Vec<Option<u8>>, String> {
    let names: Vec<&String> = layers.iter().map(|layer| &layer.name).collect();
    if let Some(name) = wanted.iter().find(|name| !names.contains(name)) {
        return Err(format!("it has no layer {name:?}; choose from {names:?}"));
    }
    let mut groups: Vec<(bool, u8)> = Vec::new();
    let opacity = |layer: &Layer| {
        let name = &layer.name;
        groups.truncate(layer.depth);
        let (group_is_shown, group_opacity) = groups.last().copied().unwrap_or((wanted.is_empty(), 255));
        let is_visible = layer.flags.contains(LayerFlags::VISIBLE);
        let is_reference = layer.flags.contains(LayerFlags::REFERENCE);
        let is_shown = wanted.contains(name) || group_is_shown && is_visible && !is_reference;
        if group_is_shown && !is_shown {
            let reason = if is_reference { "a reference" } else { "hidden" };
            notes.push(format!("layer {name:?} is {reason}, so it is not drawn"));
        }
        if is_shown && layer.is_group && (layer.blend_mode, layer.opacity) != (0, 255) {
            notes.push(format!(
                "group {name:?}: its blend mode is left out, and its opacity goes to each layer"
            ));
        }
        let opacity = color::multiply(group_opacity, layer.opacity);
        groups.push((is_shown, opacity));
        is_shown.then_some(opacity)
    };
    Ok(layers.iter().map(opacity).collect())
}

struct Painter<'a> {
    file: &'a File<'a>,
    opacities: Vec<Option<u8>>,
    /// By frame and layer, for links.
    cels: HashMap<(usize, usize), &'a Cel<'a>>,
    palette: Vec<Rgba>,
    /// How many pixels have been unpacked.
    pixels: u64,
}

impl Painter<'_> {
    fn frame(&mut self, frame: &parse::Frame) -> Result<Picture, String> {
        let file = self.file;
        if let Some(palette) = frame.palette.as_ref().filter(|_| file.pixel_bytes == 1) {
            self.palette.clone_from(palette);
        }
        if file.pixel_bytes == 1 && self.palette.is_empty() {
            return Err(damaged("it has no palette"));
        }
        let mut shown = Vec::new();
        for cel in &frame.cels {
            let opacity = self.opacities.get(cel.layer).ok_or_else(|| damaged("a cel has no layer"))?;
            shown.extend(opacity.map(|opacity| (cel, &file.layers[cel.layer], opacity)));
        }
        shown.sort_by_key(|(cel, ..)| (cel.layer as i64 + cel.z_index, cel.z_index));

        let has_background = shown.iter().any(|(_, layer, _)| layer.flags.contains(LayerFlags::BACKGROUND));
        let mut canvas = Picture::with_palette(file.width, file.height, self.palette(has_background));
        for (cel, layer, opacity) in shown {
            let cel = match cel.content {
                Content::Link(frame) => self.cels.get(&(frame, cel.layer)).copied().unwrap_or(cel),
                _ => cel,
            };
            let opacity = color::multiply(opacity, cel.opacity);
            canvas.draw(&self.cel(cel, layer)?, cel.corner, |below, [red, green, blue, alpha]| {
                blend::blend(layer.blend_mode, below, [red, green, blue, color::multiply(alpha, opacity)])
            });
        }
        Ok(canvas)
    }

    /// On a background layer, the transparent index is a colour like any other.
    fn palette(&self, is_background: bool) -> Vec<Rgba> {
        let (mut palette, transparent) = (self.palette.clone(), usize::from(self.file.transparent_index));
        if !is_background && !palette.is_empty() {
            palette.resize(palette.len().max(transparent + 1), [0, 0, 0, 255]);
            palette[transparent][3] = 0;
        }
        palette
    }

    fn cel(&mut self, cel: &Cel, layer: &Layer) -> Result<Picture, String> {
        let pixel_bytes = self.file.pixel_bytes;
        let (width, bytes) = match cel.content {
            Content::Link(_) => return Err(damaged("a linked cel leads nowhere")),
            Content::Pixels { width, height, compressed, data } => {
                let size = self.count_pixels(width, height)? * pixel_bytes;
                let raw = || data.get(..size).map(<[u8]>::to_vec).ok_or_else(|| damaged("a cel ends early"));
                (width, if compressed { inflate(data, size) } else { raw() }?)
            }
            Content::Tiles { columns, rows, masks, data } => {
                self.tile_map(layer, (columns, rows), masks, data)?
            }
        };
        Ok(match pixel_bytes {
            1 => Picture::from_indices(
                width,
                bytes,
                self.palette(layer.flags.contains(LayerFlags::BACKGROUND)),
            ),
            2 => {
                let pixels = bytes.as_chunks().0.iter().map(|&[grey, alpha]| [grey, grey, grey, alpha]);
                Picture::from_pixels(width, pixels.collect())
            }
            _ => Picture::from_pixels(width, bytes.as_chunks().0.to_vec()),
        })
    }

    /// The width and the bytes of a cel that is made of tiles.
    fn tile_map(
        &mut self,
        layer: &Layer,
        (columns, rows): (usize, usize),
        [number, flip_x, flip_y, transpose]: [u32; 4],
        data: &[u8],
    ) -> Result<(usize, Vec<u8>), String> {
        let pixel_bytes = self.file.pixel_bytes;
        let set = self.file.tilesets.iter().find(|set| set.id == layer.tileset);
        let set = set.ok_or_else(|| damaged("a layer has no tileset"))?;
        let tiles = set.data.ok_or("one of its tilesets is in another file; export it as PNG or GIF")?;
        let size = self.count_pixels(set.width, set.height.saturating_mul(set.count))?;
        let tiles = inflate(tiles, size * pixel_bytes)?;
        let width = columns * set.width;
        let size = self.count_pixels(width, rows * set.height)?;
        let cells = inflate(data, 4 * columns * rows)?;

        let mut bytes = Vec::with_capacity(size * pixel_bytes);
        for (x, y) in (0..size).map(|at| (at % width, at / width)) {
            let cell = u32::from_le_bytes(cells.as_chunks().0[y / set.height * columns + x / set.width]);
            let mirror =
                |at: usize, side, flip| if cell & flip != 0 { side - 1 - at % side } else { at % side };
            let (u, v) = (mirror(x, set.width, flip_x), mirror(y, set.height, flip_y));
            let (u, v) = if cell & transpose != 0 { (v, u) } else { (u, v) };
            // Tile 0 is the empty one.
            let tile = (cell & number) as usize;
            let is_there = tile < set.count && u < set.width && v < set.height;
            let pixel = if is_there { (tile * set.height + v) * set.width + u } else { 0 };
            bytes.extend(&tiles[pixel * pixel_bytes..][..pixel_bytes]);
        }
        Ok((width, bytes))
    }

    /// Gives `width * height`, unless that is past a limit.
    fn count_pixels(&mut self, width: usize, height: usize) -> Result<usize, String> {
        limits::check_size(width as u64, height as u64)?;
        self.pixels += (width * height) as u64;
        if self.pixels > limits::DRAWN_PIXELS {
            return Err(format!(
                "its layers are past the limit of {} pixels; use fewer",
                limits::DRAWN_PIXELS
            ));
        }
        Ok(width * height)
    }
}

fn inflate(data: &[u8], size: usize) -> Result<Vec<u8>, String> {
    let mut bytes = vec![0; size];
    flate2::bufread::ZlibDecoder::new(data).read_exact(&mut bytes).map_err(damaged)?;
    Ok(bytes)
}

fn damaged(cause: impl std::fmt::Display) -> String {
    super::damaged("Aseprite", cause)
}
