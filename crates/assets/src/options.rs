use std::path::PathBuf;
use std::str::FromStr;

use serde::{Deserialize, Deserializer};
use slope7_regs::Bpp;

use crate::Tag;

/// How to convert. The default picks what loses least.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Options {
    /// What to make.
    #[serde(rename = "as")]
    pub form: Option<Form>,
    /// Bits a pixel.
    pub bpp: Option<Depth>,
    /// The most sub-palettes to use.
    pub palettes: Option<std::num::NonZeroU8>,
    /// The size of one sprite in a sheet. It implies [`Form::Sprites`].
    pub frame: Option<FrameSize>,
    /// Scales the picture down until neither side is longer.
    pub max_size: Option<std::num::NonZeroU16>,
    /// The layers of a Tiled map or an Aseprite file to draw, by name; if empty, the visible ones.
    #[serde(alias = "layer", deserialize_with = "one_or_more")]
    pub layers: Vec<String>,
    /// The colour that stands for transparent.
    pub transparent: Option<Transparent>,
    /// The pixels around a sheet's frames.
    pub margin: u16,
    /// The pixels between a sheet's frames.
    pub spacing: u16,
    /// Animations to add to those that the file names.
    #[serde(alias = "tag", deserialize_with = "one_or_more")]
    pub tags: Vec<Tag>,
    /// Takes only the first frame of an animation.
    pub still: bool,
    /// The pictures whose palette is used, so that all art that names the same ones shares it.
    #[serde(deserialize_with = "one_or_more")]
    pub palette: Vec<PathBuf>,
    /// Packs an indexed picture's colours as tightly as any other's, instead of keeping its indices.
    pub renumber: bool,
}

/// A list, or a single item without the brackets.
fn one_or_more<'de, D: Deserializer<'de>, T: FromStr<Err: std::fmt::Display>>(
    from: D,
) -> Result<Vec<T>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected text in quotes, or a list of such texts")]
    enum Items {
        One(String),
        More(Vec<String>),
    }

    let items = match Items::deserialize(from)? {
        Items::One(item) => vec![item],
        Items::More(items) => items,
    };
    items.iter().map(|item| item.parse().map_err(serde::de::Error::custom)).collect()
}

/// What is transparent beside the pixels that the file makes so.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub enum Transparent {
    /// Nothing, not even entry 0 of an indexed sprite sheet.
    None,
    /// The pixels with this red, green and blue.
    Color([u8; 3]),
}

impl FromStr for Transparent {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let lower = text.trim().to_ascii_lowercase();
        let digits = lower.trim_start_matches(['#', '$']).trim_start_matches("0x");
        match u32::from_str_radix(digits, 16).map(u32::to_be_bytes) {
            Ok([_, red, green, blue]) if digits.len() == 6 && !digits.starts_with('+') => {
                Ok(Self::Color([red, green, blue]))
            }
            _ if digits == "none" => Ok(Self::None),
            _ => Err(format!("{text:?} is not a colour of six digits such as ff00ff, or none")),
        }
    }
}

impl TryFrom<String> for Transparent {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

/// What a picture is made into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub enum Form {
    /// Tiles and a map, for a layer.
    Tiles,
    /// A bitmap, for a layer or the blitter.
    Bitmap,
    /// The frames of a sprite sheet.
    Sprites,
}

impl FromStr for Form {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().to_ascii_lowercase().as_str() {
            "tiles" => Ok(Self::Tiles),
            "bitmap" => Ok(Self::Bitmap),
            "sprites" => Ok(Self::Sprites),
            _ => Err(format!("{text:?} is not tiles, bitmap or sprites")),
        }
    }
}

impl TryFrom<String> for Form {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

/// Bits a pixel, as a user writes them.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "u32")]
pub struct Depth(pub Bpp);

/// Every depth, shallowest first.
pub(crate) const DEPTHS: [Bpp; 4] = [Bpp::One, Bpp::Two, Bpp::Four, Bpp::Eight];
const DEPTH_RULE: &str = "a pixel has 1, 2, 4 or 8 bits";

impl TryFrom<u32> for Depth {
    type Error = &'static str;

    fn try_from(bits: u32) -> Result<Self, Self::Error> {
        DEPTHS.into_iter().find(|bpp| bpp.bits() == bits).map(Self).ok_or(DEPTH_RULE)
    }
}

impl FromStr for Depth {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse::<u32>().map_err(|_| DEPTH_RULE)?.try_into()
    }
}

/// The size of a sprite, written `16x32` or, if square, `16`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "TextOrNumber")]
pub struct FrameSize {
    /// In pixels.
    pub width: usize,
    /// In pixels.
    pub height: usize,
}

impl FrameSize {
    /// The longest side that a sprite can have.
    pub(crate) const MAX: usize = 64;
}

impl FromStr for FrameSize {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let side = |side: &str| side.trim().parse().ok().filter(|side| (1..=Self::MAX).contains(side));
        match (side(width), side(height)) {
            (Some(width), Some(height)) => Ok(Self { width, height }),
            _ => Err(format!("{text:?} is not a sprite size such as 16x32, with sides of 1 to 64")),
        }
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a size such as \"16x32\" or 16")]
enum TextOrNumber {
    Text(String),
    Number(i64),
}

impl TryFrom<TextOrNumber> for FrameSize {
    type Error = String;

    fn try_from(value: TextOrNumber) -> Result<Self, String> {
        match value {
            TextOrNumber::Text(text) => text.parse(),
            TextOrNumber::Number(side) => side.to_string().parse(),
        }
    }
}
