//! The result of a conversion.

use std::fmt;
use std::path::PathBuf;

use slope7_regs::{Bpp, LayerCtrl, SpriteAttributes as Sprite};

use crate::map_data::MapData;
use crate::palettes::Indexed;
use crate::{Animation, FrameSize};

/// Art in the machine's formats. Each kind of data is a whole number of words.
#[derive(Clone, Debug)]
pub struct Converted {
    /// The picture's width, which its plane may exceed.
    pub width: usize,
    /// The picture's height, which its plane may exceed.
    pub height: usize,
    /// Bits a pixel.
    pub bpp: Bpp,
    /// How the data is shown.
    pub layout: Layout,
    /// For the palette.
    pub palette: Vec<u16>,
    /// For tile memory: a map's tiles, or the sprites' frames.
    pub tiles: Vec<u8>,
    /// For VRAM: the map or the bitmap. Of a streamed level, as much of the top left as a plane holds.
    pub map: Vec<u8>,
    /// All of a [`Layout::Streamed`] level, which stays in ROM.
    pub level: Vec<u8>,
    /// The runs of `tiles` that change with time.
    pub tile_animations: Vec<TileAnimation>,
    /// The timing of the sprites' frames, or of a layer's frames, which lie one below the other.
    pub animation: Option<Animation>,
    /// A Tiled map's layers, tiles and objects.
    pub map_data: Option<MapData>,
    /// The colour that belongs behind the picture, if any.
    pub backdrop: Option<u16>,
    /// Whether the palettes could not hold every colour.
    pub lost_colors: bool,
    /// All that was changed or could not be shown, safe to print.
    pub notes: Vec<String>,
    /// Every file that was read.
    pub sources: Vec<PathBuf>,
}

/// How converted art is shown.
#[derive(Clone, Debug)]
pub enum Layout {
    /// On a layer with this `CTRL`.
    Layer(LayerCtrl),
    /// On a layer whose map is refilled as it scrolls, because the level is larger than a plane.
    ///
    /// The level data is 16-bit numbers: first a grid of block numbers, row by row, and then the
    /// blocks, each a square of map entries. Tile 0 is blank.
    Streamed {
        /// A block's side in tiles: 1 to 8.
        block_side: usize,
        /// The `CTRL` for the part that is in `map`.
        ctrl: LayerCtrl,
    },
    /// As sprites.
    Sprites {
        /// The size of a frame in the sheet.
        frame: FrameSize,
        /// Each frame's second word in the sprite table, if the tiles start tile memory.
        frames: Vec<Sprite>,
        /// Each frame's top left corner in the sheet.
        corners: Vec<(usize, usize)>,
    },
}

/// Neighbouring tiles that change together.
#[derive(Clone, Debug)]
pub struct TileAnimation {
    /// Where they start in [`Converted::tiles`], which holds their first frame, in bytes.
    pub offset: usize,
    /// Their bytes in each frame.
    pub frames: Vec<Vec<u8>>,
    /// Each frame's time in milliseconds.
    pub durations: Vec<u32>,
}

impl Converted {
    pub(crate) fn new((width, height): (usize, usize), indexed: Indexed, layout: Layout) -> Self {
        Self {
            width,
            height,
            bpp: indexed.bpp,
            layout,
            palette: indexed.entries,
            tiles: Vec::new(),
            map: Vec::new(),
            level: Vec::new(),
            tile_animations: Vec::new(),
            animation: None,
            map_data: None,
            backdrop: indexed.backdrop,
            lost_colors: indexed.lost_colors,
            notes: indexed.notes,
            sources: Vec::new(),
        }
    }

    /// The palette as the machine stores it.
    pub fn palette_bytes(&self) -> Vec<u8> {
        self.palette.iter().flat_map(|entry| entry.to_le_bytes()).collect()
    }

    /// What the SDK takes as the map: all of a streamed level, else the plane's.
    pub(crate) fn whole_map(&self) -> &[u8] {
        if self.level.is_empty() { &self.map } else { &self.level }
    }

    /// Every frame of each of the [`tile_animations`](Self::tile_animations).
    pub fn animated_tile_bytes(&self) -> Vec<u8> {
        self.tile_animations.iter().flat_map(|animation| animation.frames.concat()).collect()
    }
}

/// A one-line summary.
impl fmt::Display for Converted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bits = self.bpp.bits() as usize;
        let tiles = self.tiles.len() / (8 * bits);
        write!(f, "{}×{} at {bits} bpp, ", self.width, self.height)?;
        match &self.layout {
            Layout::Layer(ctrl) => {
                let [width, height] = [LayerCtrl::WIDTH, LayerCtrl::HEIGHT].map(|side| 1 << ctrl.get(side));
                match ctrl.contains(LayerCtrl::BITMAP) {
                    true => write!(f, "a {}×{} bitmap", 8 * width, 8 * height)?,
                    false => write!(f, "{tiles} tiles on a {width}×{height} map")?,
                }
                if let Some(animation) = &self.animation {
                    write!(f, " with {} frames in a column", animation.durations.len())?;
                }
            }
            Layout::Streamed { .. } => write!(f, "{tiles} tiles on a streamed level")?,
            Layout::Sprites { frame, frames, .. } => {
                write!(f, "{} frames of {}×{}", frames.len(), frame.width, frame.height)?
            }
        }
        write!(f, ", {} palette entries", self.palette.len())
    }
}
