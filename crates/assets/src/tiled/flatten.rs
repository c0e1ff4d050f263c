//! Choosing the layers to draw, with what their groups add to them.

use super::cells::{self, Patch};
use super::model::Layer;
use super::stamp::multiply;
use crate::limits;

/// A layer that is not a group.
pub struct Leaf<'a> {
    pub layer: &'a Layer,
    pub patches: Vec<Patch>,
    pub look: Look,
}

/// What a layer inherits.
#[derive(Clone, Copy)]
pub struct Look {
    pub offset: [f64; 2],
    pub tint: [u8; 4],
    pub shown: bool,
    /// The user named it, or a group around it.
    chosen: bool,
}

impl Look {
    pub fn faded(self, opacity: Option<f64>) -> Self {
        Self {
            tint: multiply(self.tint, [255, 255, 255, (opacity.unwrap_or(1.0) * 255.0).round() as u8]),
            ..self
        }
    }
}

/// Every leaf of `layers`, bottom first. With names in `wanted`, only those layers are shown.
pub fn flatten<'a>(
    layers: &'a [Layer],
    wanted: &[String],
    notes: &mut Vec<String>,
) -> Result<Vec<Leaf<'a>>, String> {
    let top = Look { offset: [0.0; 2], tint: [255; 4], shown: wanted.is_empty(), chosen: wanted.is_empty() };
    let mut waiting: Vec<(&Layer, Look)> = layers.iter().rev().map(|layer| (layer, top)).collect();
    let (mut leaves, mut names) = (Vec::new(), Vec::new());
    let mut budget = limits::MAP_CELLS;
    while let Some((layer, group)) = waiting.pop() {
        let name = &layer.name;
        let named = wanted.contains(name);
        let look = Look {
            offset: [group.offset[0] + layer.offsetx, group.offset[1] + layer.offsety],
            tint: multiply(group.tint, layer.tintcolor.map_or([255; 4], |color| color.0)),
            shown: named || group.shown && layer.visible != Some(false),
            chosen: named || group.chosen,
        }
        .faded(layer.opacity);
        names.push(name.as_str());
        if look.shown {
            notes.extend(unsupported(layer).map(|what| format!("layer {name:?}: {what}")));
        } else if look.chosen && group.shown {
            notes.push(format!("layer {name:?} is hidden, so it is left out"));
        }
        if layer.kind == "group" {
            waiting.extend(layer.layers.iter().rev().map(|child| (child, look)));
        } else {
            let patches =
                cells::decode(layer, &mut budget).map_err(|problem| format!("layer {name:?}: {problem}"))?;
            leaves.push(Leaf { layer, patches, look });
        }
    }
    match wanted.iter().find(|name| !names.contains(&name.as_str())) {
        Some(name) => Err(format!("it has no layer {name:?}; choose from {names:?}")),
        None => Ok(leaves),
    }
}

fn unsupported(layer: &Layer) -> impl Iterator<Item = String> {
    let is_known = matches!(layer.kind.as_str(), "tilelayer" | "objectgroup" | "imagelayer" | "group");
    let has_parallax = [layer.parallaxx, layer.parallaxy].into_iter().flatten().any(|factor| factor != 1.0);
    let mode = layer.mode.as_ref().filter(|&mode| mode != "normal");
    [
        (!is_known).then(|| format!("its type, {:?}, is unknown, so it is left out", layer.kind)),
        has_parallax
            .then(|| "its parallax is left out; convert it alone, with `--layer`, to scroll it".into()),
        mode.map(|mode| format!("its blend mode, {mode:?}, is left out")),
    ]
    .into_iter()
    .flatten()
}
