//! Listing a map's layers, with what their groups add to them, and choosing those to draw.

use super::cells::{self, Patch};
use super::model::Layer;
use crate::color::{self, Rgba};
use crate::limits;

/// A layer or a group, with its cells decoded.
pub struct FlatLayer<'a> {
    pub layer: &'a Layer,
    pub patches: Vec<Patch>,
    pub style: Style,
}

/// A layer's settings, combined with those of its groups.
#[derive(Clone, Copy)]
pub struct Style {
    pub offset: [f64; 2],
    pub parallax: [f64; 2],
    pub tint: Rgba,
    /// Whether Tiled shows it.
    pub visible: bool,
    /// Whether the conversion does.
    pub drawn: bool,
}

impl Style {
    pub fn tint_at(&self, opacity: Option<f64>) -> Rgba {
        tinted(self.tint, [255, 255, 255, (opacity.unwrap_or(1.0) * 255.0).round() as u8])
    }

    fn with(self, layer: &Layer, is_named: bool) -> Self {
        let visible = layer.visible != Some(false);
        Self {
            offset: [self.offset[0] + layer.offsetx, self.offset[1] + layer.offsety],
            parallax: [
                self.parallax[0] * layer.parallaxx.unwrap_or(1.0),
                self.parallax[1] * layer.parallaxy.unwrap_or(1.0),
            ],
            tint: tinted(self.tint_at(layer.opacity), layer.tintcolor.map_or([255; 4], |color| color.0)),
            visible: self.visible && visible,
            drawn: is_named || self.drawn && visible,
        }
    }
}

pub fn tinted(pixel: Rgba, tint: Rgba) -> Rgba {
    std::array::from_fn(|channel| color::multiply(pixel[channel], tint[channel]))
}

/// Every one of `layers`, bottom first. With names in `wanted`, only those layers are drawn.
pub fn flatten<'a>(
    layers: &'a [Layer],
    wanted: &[String],
    notes: &mut Vec<String>,
) -> Result<Vec<FlatLayer<'a>>, String> {
    let top = Style {
        offset: [0.0; 2],
        parallax: [1.0; 2],
        tint: [255; 4],
        visible: true,
        drawn: wanted.is_empty(),
    };
    let mut waiting: Vec<(&Layer, Style)> = layers.iter().rev().map(|layer| (layer, top)).collect();
    let mut flat = Vec::new();
    let mut budget = limits::MAP_CELLS;
    while let Some((layer, group)) = waiting.pop() {
        let name = &layer.name;
        let style = group.with(layer, wanted.contains(name));
        let has_pictures =
            layer.kind != "objectgroup" || layer.objects.iter().any(|object| object.gid.is_some());
        if style.drawn {
            notes.extend(unsupported(layer).map(|what| format!("layer {name:?}: {what}")));
        } else if group.drawn && has_pictures {
            notes.push(format!("layer {name:?} is hidden, so it is not drawn"));
        }
        waiting.extend(layer.layers.iter().rev().map(|child| (child, style)));
        let patches =
            cells::decode(layer, &mut budget).map_err(|problem| format!("layer {name:?}: {problem}"))?;
        flat.push(FlatLayer { layer, patches, style });
    }

    let names: Vec<&String> = flat.iter().map(|flat| &flat.layer.name).collect();
    if let Some(name) = wanted.iter().find(|name| !names.contains(name)) {
        return Err(format!("it has no layer {name:?}; choose from {names:?}"));
    }
    let drawn = || flat.iter().filter(|flat| flat.style.drawn && flat.layer.kind != "group");
    if drawn().zip(drawn().skip(1)).any(|(below, above)| below.style.parallax != above.style.parallax) {
        notes.extend(drawn().filter(|flat| flat.style.parallax != [1.0; 2]).map(|flat| {
            let name = &flat.layer.name;
            format!(
                "layer {name:?}: its parallax is not drawn; convert it alone, with `--layer`, to scroll it"
            )
        }));
    }
    Ok(flat)
}

fn unsupported(layer: &Layer) -> impl Iterator<Item = String> {
    let is_known = matches!(layer.kind.as_str(), "tilelayer" | "objectgroup" | "imagelayer" | "group");
    let unknown = (!is_known).then(|| format!("its type, {:?}, is unknown, so it is left out", layer.kind));
    let mode = layer.mode.as_ref().filter(|&mode| mode != "normal");
    unknown.into_iter().chain(mode.map(|mode| format!("its blend mode, {mode:?}, is left out")))
}
