//! What the Rust, C and assembly sources all declare, in no language yet.

use std::fmt::Write;

use slope7_regs::LayerCtrl;

use super::info;
use super::names::{self, UniqueNames};
use super::tables::Tables;
use crate::map_data::MapData;
use crate::{Animation, Converted, Layout};

pub struct Module<'a> {
    pub name: &'a str,
    pub heading: String,
    pub constants: Vec<Constant>,
    pub arrays: Vec<Array>,
    pub map: Option<(&'a MapData, Tables<'a>)>,
    constant_names: UniqueNames,
}

pub struct Constant {
    pub name: String,
    pub value: usize,
    pub meaning: &'static str,
    /// It is a place in a table, which Rust wants as a `usize`.
    pub is_index: bool,
}

pub struct Array {
    pub name: &'static str,
    pub meaning: &'static str,
    pub bytes: Vec<u8>,
    /// 2 or 4.
    pub item_bytes: usize,
    /// It has a `.bin` file, and Rust has it as bytes.
    pub has_file: bool,
    /// What the compiler tells a program that uses it.
    pub warning: Option<&'static str>,
}

const ONLY_A_PART: &str = "This art is larger than a plane, so the map holds only its top left. Show it with the Level of the SDK, or set max-size.";

impl<'a> Module<'a> {
    pub fn new(art: &'a Converted, name: &'a str) -> Self {
        let heading = format!("Made by `slope7 convert`: {art}.").replace('×', "x");
        let (constants, arrays, constant_names) = Default::default();
        let mut module = Self { name, heading, constants, arrays, map: None, constant_names };
        module.picture(art);
        if let Some(animation) = &art.animation {
            module.animation(art, animation);
        }
        if let Some(data) = &art.map_data {
            module.map_data(data);
        }
        module.words("info", "What the SDK needs to know, in a layout of its own.", info::words(art));
        module
    }

    fn constant(&mut self, name: &str, value: usize, meaning: &'static str) -> &mut Constant {
        let name = self.constant_names.add(name.to_uppercase());
        self.constants.push_mut(Constant { name, value, meaning, is_index: false })
    }

    fn file(&mut self, name: &'static str, meaning: &'static str, bytes: Vec<u8>) -> &mut Array {
        self.arrays.push_mut(Array { name, meaning, bytes, item_bytes: 4, has_file: true, warning: None })
    }

    fn words(&mut self, name: &'static str, meaning: &'static str, words: impl IntoIterator<Item = u32>) {
        self.file(name, meaning, words.into_iter().flat_map(u32::to_le_bytes).collect()).has_file = false;
    }

    fn picture(&mut self, art: &Converted) {
        self.constant("WIDTH", art.width, "The picture's width in pixels.");
        self.constant("HEIGHT", art.height, "The picture's height in pixels.");
        self.constant("BPP", art.bpp.bits() as usize, "Bits a pixel.");
        self.constant(
            "BACKDROP",
            art.backdrop.unwrap_or(0).into(),
            "The colour that belongs behind the picture.",
        );
        self.constant("PALETTE_WORDS", art.palette.len() / 2, "Words to copy into the palette.");
        self.constant("TILES_WORDS", art.tiles.len() / 4, "Words to copy into tile memory.");
        self.file("palette", "The colours.", art.palette_bytes());
        self.file("tiles", "The tiles or the frames, for tile memory.", art.tiles.clone());
        self.constant("MAP_WORDS", art.map.len() / 4, "Words of map or bitmap to copy into VRAM.");
        let map = self.file("map", "The map or the bitmap, for VRAM.", art.map.clone());
        if let Layout::Streamed { block_side, .. } = art.layout {
            (map.meaning, map.warning) = (ONLY_A_PART, Some(ONLY_A_PART));
            self.constant("BLOCK_SIDE", block_side, "A block's side in tiles.");
            self.file(
                "level",
                "The whole level: a grid of block numbers, and then the blocks.",
                art.level.clone(),
            );
        }
        self.file("animated", "Every frame of the animated tiles.", art.animated_tile_bytes());
        if let Layout::Layer(ctrl) | Layout::Streamed { ctrl, .. } = art.layout {
            self.constant("CTRL", ctrl.bits() as usize, "The layer's CTRL: kind, depth and size.");
            self.constant(
                "PLANE_WIDTH",
                8 << ctrl.get(LayerCtrl::WIDTH),
                "The plane's width: at 8 bpp, a bitmap's stride.",
            );
            self.constant("PLANE_HEIGHT", 8 << ctrl.get(LayerCtrl::HEIGHT), "The plane's height.");
        }
    }

    fn animation(&mut self, art: &Converted, animation: &Animation) {
        let count = animation.durations.len();
        let mut size = (art.width, art.height / count);
        if let Layout::Sprites { frame, frames, .. } = &art.layout {
            size = (frame.width, frame.height);
            self.constant(
                "FRAME_LEFT",
                frame.offset().0,
                "The transparent columns left of a frame in its sprite.",
            );
            self.constant("FRAME_TOP", frame.offset().1, "The transparent rows above a frame in its sprite.");
            self.words(
                "frames",
                "Each frame's second word in the sprite table.",
                frames.iter().map(|frame| frame.bits()),
            );
        }
        self.constant("FRAME_WIDTH", size.0, "A frame's width in pixels.");
        self.constant("FRAME_HEIGHT", size.1, "A frame's height in pixels.");
        self.constant("FRAME_COUNT", count, "How many frames there are.");
        self.words("durations", "Each frame's time in milliseconds.", animation.durations.iter().copied());
        self.constant("ALL_FRAMES", 0, "The animation of every frame in turn.");
        for (number, tag) in (1..).zip(&animation.tags) {
            let name = self
                .constant(&format!("TAG_{}", names::snake_case(&tag.name)), number, "An animation.")
                .name
                .clone();
            self.constant(&format!("{name}_FIRST"), tag.first, "Its first frame.");
            self.constant(&format!("{name}_LAST"), tag.last, "Its last frame.");
        }
    }

    fn map_data(&mut self, data: &'a MapData) {
        self.constant("COLUMNS", data.columns, "Cells in a row of a layer.");
        self.constant("ROWS", data.rows, "Cells in a column of a layer.");
        self.constant("CELL_WIDTH", data.cell_size.0, "A cell's width in pixels.");
        self.constant("CELL_HEIGHT", data.cell_size.1, "A cell's height in pixels.");
        self.constant("LAYER_COUNT", data.layers.len(), "How many layers there are.").is_index = true;
        self.constant("OBJECT_COUNT", data.objects.len(), "How many objects there are.").is_index = true;
        self.constant("TILESET_COUNT", data.tiles.len(), "How many tiles the cells can name.").is_index =
            true;
        for (place, layer) in data.layers.iter().enumerate() {
            self.constant(&format!("LAYER_{}", names::snake_case(&layer.name)), place, "A layer's place.")
                .is_index = true;
        }
        let mut uses = foldhash::HashMap::<&str, usize>::default();
        data.objects.iter().for_each(|object| *uses.entry(&object.name).or_default() += 1);
        for (place, object) in data.objects.iter().enumerate() {
            if !object.name.is_empty() && uses[object.name.as_str()] == 1 {
                let name = format!("OBJECT_{}", names::snake_case(&object.name));
                self.constant(&name, place, "An object's place.").is_index = true;
            }
        }
        let cells = data.cells.iter().flat_map(|cell| cell.to_le_bytes()).collect();
        self.file(
            "cells",
            "The tile layers' cells in turn, of 16 bits each: places in the tileset.",
            cells,
        )
        .item_bytes = 2;
        self.map = Some((data, Tables::new(data)));
    }

    /// The arrays that `ART` points to, in its order.
    pub fn art_parts(&self) -> [&'static str; 5] {
        let is_streamed = self.arrays.iter().any(|array| array.name == "level");
        ["info", "palette", "tiles", if is_streamed { "level" } else { "map" }, "animated"]
    }

    /// Lines for the C preprocessor that stop a build in which the constants would replace the SDK's.
    pub fn name_check(&self) -> String {
        let (name, prefix) = (self.name, self.name.to_uppercase());
        if !names::clashes_with_sdk(name) {
            return String::new();
        }
        format!(
            "#if __has_include(\"slope7_regs.h\")\n#error \"art cannot be called {name}, since the SDK has its own \
            {prefix}_ names; call it {name}_art, in slope7.toml, with --name or by renaming the file\"\n#endif\n\n"
        )
    }
}

impl Array {
    /// The items in lines, each between `before` and `after`.
    pub fn lines(&self, before: &str, after: &str) -> String {
        let mut text = String::new();
        for line in self.bytes.chunks(if self.item_bytes == 4 { 32 } else { 64 }) {
            text += before;
            if self.item_bytes == 4 {
                line.as_chunks()
                    .0
                    .iter()
                    .for_each(|&word| _ = write!(text, " {:#010x},", u32::from_le_bytes(word)));
            } else {
                line.as_chunks()
                    .0
                    .iter()
                    .for_each(|&half| _ = write!(text, " {},", u16::from_le_bytes(half)));
            }
            text.pop();
            text += after;
            text.push('\n');
        }
        text
    }
}

/// `text` in quotes for C or assembly. Nothing in it can end the string or form a trigraph.
pub fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for byte in text.bytes() {
        match byte {
            b' '..=b'~' if !b"\"\\?".contains(&byte) => quoted.push(byte.into()),
            _ => _ = write!(quoted, "\\{byte:03o}"),
        }
    }
    quoted + "\""
}
