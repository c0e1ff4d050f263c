use std::str::FromStr;

use serde::Deserialize;
use slope7_regs::Bpp;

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
    /// The layers of a Tiled map to draw, by name; if empty, the visible ones.
    pub layers: Vec<String>,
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
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct FrameSize {
    pub(crate) width: usize,
    pub(crate) height: usize,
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

impl TryFrom<String> for FrameSize {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}
