//! The parts of an Aseprite file, as its file specification lays them out.

use crate::color::Rgba;
use crate::formats::reader::Reader;
use crate::{Direction, Tag};

const HEADER_BYTES: usize = 128;
const FRAME_MAGIC: u16 = 0xF1FA;

const OLD_PALETTE: u16 = 0x0004;
const OLD_6_BIT_PALETTE: u16 = 0x0011;
const LAYER: u16 = 0x2004;
const CEL: u16 = 0x2005;
const TAGS: u16 = 0x2018;
const PALETTE: u16 = 0x2019;
const TILESET: u16 = 0x2023;

#[derive(Default)]
pub struct File<'a> {
    pub width: usize,
    pub height: usize,
    /// 1 for indexed, 2 for grey and 4 for RGBA.
    pub pixel_bytes: usize,
    pub transparent_index: u8,
    pub layers: Vec<Layer>,
    pub frames: Vec<Frame<'a>>,
    pub tags: Vec<Tag>,
    pub tilesets: Vec<Tileset<'a>>,
}

bitflags::bitflags! {
    #[derive(Clone, Copy)]
    pub struct LayerFlags: u16 {
        const VISIBLE = 1;
        const BACKGROUND = 8;
        const REFERENCE = 64;
    }

    #[derive(Clone, Copy)]
    struct FileFlags: u32 {
        const LAYER_OPACITY = 1;
        const GROUP_OPACITY = 2;
    }
}

pub struct Layer {
    pub name: String,
    pub flags: LayerFlags,
    pub is_group: bool,
    /// How many groups it lies in.
    pub depth: usize,
    pub blend_mode: u16,
    pub opacity: u8,
    pub tileset: u32,
}

pub struct Frame<'a> {
    pub milliseconds: u32,
    pub cels: Vec<Cel<'a>>,
    /// The palette from this frame on, if it changes.
    pub palette: Option<Vec<Rgba>>,
}

/// One layer's part of one frame.
pub struct Cel<'a> {
    pub layer: usize,
    pub corner: (i64, i64),
    pub opacity: u8,
    /// How many layers further up it is drawn.
    pub z_index: i64,
    pub content: Content<'a>,
}

pub enum Content<'a> {
    Pixels {
        width: usize,
        height: usize,
        compressed: bool,
        data: &'a [u8],
    },
    /// The same layer's cel in this frame.
    Link(usize),
    /// `masks` are for the tile's number, and its flips in x, in y and in the diagonal.
    Tiles {
        columns: usize,
        rows: usize,
        masks: [u32; 4],
        data: &'a [u8],
    },
}

pub struct Tileset<'a> {
    pub id: u32,
    pub count: usize,
    pub width: usize,
    pub height: usize,
    /// The tiles one below the other, compressed; `None` if they are in another file.
    pub data: Option<&'a [u8]>,
}

pub fn parse(bytes: &[u8]) -> Result<File<'_>, String> {
    let mut reader = Reader::new(bytes, "Aseprite");
    let mut header = reader.section(HEADER_BYTES)?;
    let frame_count = header.skip(6)?.u16()?;
    let (width, height, bits) = (header.u16()?.into(), header.u16()?.into(), header.u16()?);
    if !matches!(bits, 8 | 16 | 32) {
        return Err(reader.damaged(format!("it has {bits} bits a pixel")));
    }
    let flags = FileFlags::from_bits_truncate(header.u32()?);
    let default_duration = header.u16()?;
    let transparent_index = header.skip(8)?.u8()?;
    let mut file =
        File { width, height, pixel_bytes: usize::from(bits / 8), transparent_index, ..File::default() };

    let (mut palette, mut has_new_palette) = (Vec::new(), false);
    for _ in 0..frame_count {
        let size = reader.u32()? as usize;
        let mut frame = reader.section(size.saturating_sub(4))?;
        if frame.u16()? != FRAME_MAGIC {
            return Err(frame.damaged("a frame does not start where it should"));
        }
        let (old_count, duration, count) = (frame.u16()?, frame.u16()?, frame.skip(2)?.u32()?);
        let (mut cels, before) = (Vec::new(), palette.clone());
        for _ in 0..if count == 0 { old_count.into() } else { count } {
            let size = frame.u32()? as usize;
            let chunk = &mut frame.section(size.saturating_sub(4))?;
            match chunk.u16()? {
                LAYER => file.layers.push(layer(chunk, flags)?),
                CEL => cels.push(cel(chunk)?),
                TAGS => file.tags.extend(tags(chunk, frame_count)?),
                TILESET => file.tilesets.push(tileset(chunk)?),
                PALETTE => {
                    has_new_palette = true;
                    new_palette(chunk, &mut palette)?;
                }
                OLD_PALETTE if !has_new_palette => old_palette(chunk, 255, &mut palette)?,
                OLD_6_BIT_PALETTE if !has_new_palette => old_palette(chunk, 63, &mut palette)?,
                _ => {}
            }
        }
        let milliseconds = if duration == 0 { default_duration } else { duration }.max(1).into();
        file.frames.push(Frame { milliseconds, cels, palette: (palette != before).then(|| palette.clone()) });
    }
    Ok(file)
}

fn text(chunk: &mut Reader) -> Result<String, String> {
    let length = chunk.u16()?.into();
    Ok(String::from_utf8_lossy(chunk.bytes(length)?).into_owned())
}

fn layer(chunk: &mut Reader, file_flags: FileFlags) -> Result<Layer, String> {
    const GROUP: u16 = 1;
    const TILE_MAP: u16 = 2;
    let (flags, kind, depth) =
        (LayerFlags::from_bits_truncate(chunk.u16()?), chunk.u16()?, chunk.u16()?.into());
    let (blend_mode, opacity, name) = (chunk.skip(4)?.u16()?, chunk.u8()?, text(chunk.skip(3)?)?);
    let is_group = kind == GROUP;
    let has_opacity =
        file_flags.contains(if is_group { FileFlags::GROUP_OPACITY } else { FileFlags::LAYER_OPACITY });
    let opacity = if has_opacity { opacity } else { 255 };
    let blend_mode = if is_group && !has_opacity { 0 } else { blend_mode };
    let tileset = if kind == TILE_MAP { chunk.u32()? } else { 0 };
    Ok(Layer { name, flags, is_group, depth, blend_mode, opacity, tileset })
}

fn cel<'a>(chunk: &mut Reader<'a>) -> Result<Cel<'a>, String> {
    const RAW: u16 = 0;
    const LINKED: u16 = 1;
    const COMPRESSED: u16 = 2;
    const TILE_MAP: u16 = 3;
    let (layer, corner) = (chunk.u16()?.into(), (chunk.i16()?.into(), chunk.i16()?.into()));
    let (opacity, kind, z_index) = (chunk.u8()?, chunk.u16()?, chunk.i16()?.into());
    chunk.skip(5)?;
    let content = match kind {
        RAW | COMPRESSED => {
            let (width, height) = (chunk.u16()?.into(), chunk.u16()?.into());
            Content::Pixels { width, height, compressed: kind == COMPRESSED, data: chunk.rest }
        }
        LINKED => Content::Link(chunk.u16()?.into()),
        TILE_MAP => {
            let (columns, rows) = (chunk.u16()?.into(), chunk.u16()?.into());
            let masks = [chunk.skip(2)?.u32()?, chunk.u32()?, chunk.u32()?, chunk.u32()?];
            Content::Tiles { columns, rows, masks, data: chunk.skip(10)?.rest }
        }
        _ => return Err(format!("it has a kind of cel that is not read ({kind}); export it as PNG or GIF")),
    };
    Ok(Cel { layer, corner, opacity, z_index, content })
}

fn tags(chunk: &mut Reader, frame_count: u16) -> Result<Vec<Tag>, String> {
    let count = chunk.u16()?;
    chunk.skip(8)?;
    let tag = |_| {
        // A tag may run past the last frame.
        let (first, last) = (chunk.u16()?, chunk.u16()?.min(frame_count - 1));
        let (first, last) = (first.min(last).into(), last.into());
        let direction = match chunk.u8()? {
            1 => Direction::Reverse,
            2 => Direction::PingPong,
            3 => Direction::PingPongReverse,
            _ => Direction::Forward,
        };
        let repeats = chunk.u16()?;
        Ok(Tag { name: text(chunk.skip(10)?)?, first, last, direction, repeats, milliseconds: None })
    };
    (0..count).map(tag).collect()
}

fn tileset<'a>(chunk: &mut Reader<'a>) -> Result<Tileset<'a>, String> {
    const LINKS_TO_FILE: u32 = 1;
    const HAS_TILES: u32 = 2;
    let (id, flags, count) = (chunk.u32()?, chunk.u32()?, chunk.u32()? as usize);
    let (width, height) = (chunk.u16()?.into(), chunk.u16()?.into());
    text(chunk.skip(16)?)?;
    chunk.skip(if flags & LINKS_TO_FILE != 0 { 8 } else { 0 })?;
    let data = if flags & HAS_TILES != 0 { Some(chunk.skip(4)?.rest) } else { None };
    Ok(Tileset { id, count, width, height, data })
}

fn new_palette(chunk: &mut Reader, palette: &mut Vec<Rgba>) -> Result<(), String> {
    const HAS_NAME: u16 = 1;
    let (size, first, last) = (chunk.u32()?, chunk.u32()?, chunk.u32()?);
    palette.resize(size.min(256) as usize, [0, 0, 0, 255]);
    chunk.skip(8)?;
    for entry in palette.iter_mut().take(last.min(255) as usize + 1).skip(first as usize) {
        let flags = chunk.u16()?;
        *entry = chunk.array()?;
        if flags & HAS_NAME != 0 {
            text(chunk)?;
        }
    }
    Ok(())
}

fn old_palette(chunk: &mut Reader, brightest: u32, palette: &mut Vec<Rgba>) -> Result<(), String> {
    let mut next = 0;
    for _ in 0..chunk.u16()? {
        next += usize::from(chunk.u8()?);
        // A count of 0 stands for 256.
        for _ in 0..=chunk.u8()?.wrapping_sub(1) {
            let [red, green, blue] = chunk.array()?.map(|value| (u32::from(value) * 255 / brightest) as u8);
            if next < 256 {
                palette.resize(palette.len().max(next + 1), [0, 0, 0, 255]);
                palette[next] = [red, green, blue, 255];
            }
            next += 1;
        }
    }
    Ok(())
}
