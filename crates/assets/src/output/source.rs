//! The same constants and data as Rust, C and assembly source.

use std::fmt::Write;

use slope7_regs::LayerCtrl;

use crate::{Converted, Layout};

/// What every language is given.
pub struct Items<'a> {
    name: &'a str,
    heading: String,
    /// Name, value and meaning.
    constants: Vec<(&'static str, usize, &'static str)>,
    /// For the palette, tile memory and VRAM.
    pub data: [(&'static str, Vec<u8>); 3],
    frames: Vec<u32>,
}

impl<'a> Items<'a> {
    pub fn new(art: &Converted, name: &'a str) -> Self {
        let mut constants = vec![
            ("WIDTH", art.width, "The picture's width in pixels."),
            ("HEIGHT", art.height, "The picture's height in pixels."),
            ("BPP", art.bpp.bits() as usize, "Bits a pixel."),
            ("BACKDROP", art.backdrop.unwrap_or(0).into(), "The colour that belongs behind the picture."),
            ("PALETTE_WORDS", art.palette.len() / 2, "Words to copy into the palette."),
            ("TILES_WORDS", art.tiles.len() / 4, "Words to copy into tile memory."),
            ("MAP_WORDS", art.map.len() / 4, "Words of map or bitmap to copy into VRAM."),
        ];
        let mut words = Vec::new();
        match &art.layout {
            Layout::Layer(ctrl) => constants.extend([
                ("CTRL", ctrl.bits() as usize, "The layer's CTRL: kind, depth and size."),
                (
                    "PLANE_WIDTH",
                    8 << ctrl.get(LayerCtrl::WIDTH),
                    "The plane's width: at 8 bpp, a bitmap's stride.",
                ),
                ("PLANE_HEIGHT", 8 << ctrl.get(LayerCtrl::HEIGHT), "The plane's height."),
            ]),
            Layout::Sprites { frame, frames } => {
                words.extend(frames.iter().map(|frame| frame.bits()));
                constants.extend([
                    ("FRAME_WIDTH", frame.width, "A frame's width in pixels."),
                    ("FRAME_HEIGHT", frame.height, "A frame's height in pixels."),
                    ("FRAME_COUNT", frames.len(), "How many frames there are."),
                ]);
            }
        }
        let data = [("palette", art.palette_bytes()), ("tiles", art.tiles.clone()), ("map", art.map.clone())];
        let heading = format!("Made by `slope7 convert`: {art}.").replace('×', "x");
        Self { name, heading, constants, data, frames: words }
    }

    pub fn rust(&self) -> String {
        let mut text = format!("// {}\n\n", self.heading);
        for (constant, value, meaning) in &self.constants {
            text += &format!("/// {meaning}\n#[allow(dead_code)]\npub const {constant}: u32 = {value};\n");
        }
        text += "\n#[allow(dead_code)]\n#[repr(C, align(4))]\nstruct Aligned<T: ?Sized>(T);\n\n";
        for (part, bytes) in &self.data {
            let value = match bytes.is_empty() {
                true => "[]".into(),
                false => format!("*include_bytes!(\"{}.{part}.bin\")", self.name),
            };
            let item = part.to_uppercase();
            text += &format!("/// The {part} data, aligned to a word.\n#[allow(dead_code)]\n");
            text += &format!("pub static {item}: &[u8] = &Aligned({value}).0;\n");
        }
        if !self.frames.is_empty() {
            text +=
                "/// Each frame's second word in the sprite table.\n#[allow(dead_code)]\n#[rustfmt::skip]\n";
            text += &format!(
                "pub static FRAMES: [u32; {}] = [\n{}];\n",
                self.frames.len(),
                rows(&self.frames, "   ", ",")
            );
        }
        text
    }

    pub fn c(&self) -> String {
        let (name, prefix) = (self.name, self.name.to_uppercase());
        let mut text = format!("/* {} */\n#pragma once\n\n", self.heading);
        for (constant, value, meaning) in &self.constants {
            text += &format!("#define {prefix}_{constant} {value} /* {meaning} */\n");
        }
        for (part, mut words) in self.words() {
            // C has no empty arrays.
            words.resize(words.len().max(1), 0);
            let rows = rows(&words, " ", ",");
            text +=
                &format!("\n__attribute__((unused)) static const unsigned {name}_{part}[] = {{\n{rows}}};\n");
        }
        text
    }

    pub fn assembly(&self) -> String {
        let (name, prefix) = (self.name, self.name.to_uppercase());
        let mut text = format!("/* {} */\n\n", self.heading);
        for (constant, value, meaning) in &self.constants {
            text += &format!(".equ {prefix}_{constant}, {value} /* {meaning} */\n");
        }
        for (part, words) in self.words() {
            let label = format!("{name}_{part}");
            let rows = rows(&words, "  .word", "");
            text +=
                &format!("\n.pushsection .rodata.{label}, \"a\"\n.balign 4\n{label}:\n{rows}.popsection\n");
        }
        text
    }

    fn words(&self) -> impl Iterator<Item = (&'static str, Vec<u32>)> {
        let words = |bytes: &[u8]| bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
        let frames = (!self.frames.is_empty()).then(|| ("frames", self.frames.clone()));
        self.data.iter().map(move |(part, bytes)| (*part, words(bytes))).chain(frames)
    }
}

/// `words` in hexadecimal, eight to a line, each line between `before` and `after`.
fn rows(words: &[u32], before: &str, after: &str) -> String {
    let mut text = String::new();
    for row in words.chunks(8) {
        text += before;
        row.iter().for_each(|word| _ = write!(text, " {word:#010x},"));
        text.pop();
        text += after;
        text.push('\n');
    }
    text
}
