//! Choosing the form, and if need be the size, in which a picture loses least.

use slope7_regs::Bpp;

use crate::formats::Decoded;
use crate::layers::{self, MAX_MAP_PIXELS, MAX_SIDE, Size, fits, max_bitmap_pixels};
use crate::options::DEPTHS;
use crate::palettes::{Indices, Rules, capacity, shared};
use crate::source::{BlockGrid, Source};
use crate::sprites::{self, SheetLayout};
use crate::tiles::{MAX_TILES, MAX_TILES_TO_MERGE, Tiles};
use crate::{Animation, Converted, Form, FrameSize, Layout, Options, Picture, color, transparency};

const TILE: FrameSize = FrameSize { width: 8, height: 8 };

pub fn convert(source: Source, options: &Options) -> Result<Converted, String> {
    let Source { mut image, mut grid, map_data, background, shared_palette, files } = source;
    let form = choose_form(&image, options)?;
    image.notes.extend(precision_notes(&image.picture));
    let has_gaps = options.margin > 0 || options.spacing > 0;
    let max_side = options.max_size.map_or(usize::MAX, |side| side.get().into());
    let needs_picture = |grid: &mut BlockGrid| {
        matches!(form, Some(Form::Bitmap | Form::Sprites))
            || has_gaps
            || grid.width.max(grid.height) > max_side
    };
    if let Some(grid) = grid.take_if(needs_picture) {
        image.picture = grid.to_picture(&image.picture)?;
        image.notes.extend(
            grid.is_animated().then(|| still_tiles_note("only an unscaled tile map can change them")),
        );
    }

    let mut sprite_key = None;
    if form != Some(Form::Sprites) && has_gaps {
        let layout =
            SheetLayout::new(&image.picture, image.durations.len(), options.frame.unwrap_or(TILE), options)?;
        image.picture = layout.packed(&image.picture);
        image.notes.extend(layout.note());
    } else if form == Some(Form::Sprites) && options.transparent.is_none() {
        sprite_key = transparency::clear_entry_0(&mut image.picture, &mut image.notes);
    }
    if let Some(palette) = shared_palette {
        shared::apply(&mut image.picture, palette, &mut image.notes)?;
    }

    let palette = image.picture.palette_colors();
    let fitter = Fitter { options, form, is_map: map_data.is_some(), palette: &palette, sprite_key };
    let frame = (image.picture.width, image.frame_height());
    if grid.is_none() && frame.0.max(frame.1) > max_side {
        let (width, height) = scaled_into(frame, (max_side, max_side));
        image.picture = fitter.shrink(&image.picture, (width, height * image.durations.len()));
    }
    let mut converted = match (form, &grid) {
        (Some(Form::Sprites), _) => fitter.sprites(&image)?,
        (_, Some(grid)) => fitter.map(&image.picture, grid)?,
        _ => fitter.frames(&mut image)?,
    };

    converted.animation = animation(&converted, &image, options)?;
    let notes = image.notes.iter().chain(&converted.notes);
    let notes = notes.map(|note| slope7_files::printable(note).into_owned()).collect();
    Ok(Converted {
        notes,
        sources: files,
        map_data,
        backdrop: converted.backdrop.or(background),
        ..converted
    })
}

/// `None` leaves the choice between tiles and a bitmap open.
fn choose_form(image: &Decoded, options: &Options) -> Result<Option<Form>, String> {
    let is_small = image.picture.width.max(image.frame_height()) <= FrameSize::MAX;
    let has_gaps = options.margin > 0 || options.spacing > 0;
    match (options.form, options.frame) {
        (Some(Form::Tiles | Form::Bitmap), Some(_)) if !has_gaps => {
            Err("only sprites have frames; leave `frame` out".into())
        }
        (None, Some(_)) => Ok(Some(Form::Sprites)),
        (None, None) if has_gaps => {
            Err("a margin or spacing needs the size of a frame; give `frame` too".into())
        }
        (None, None) if image.durations.len() > 1 && is_small => Ok(Some(Form::Sprites)),
        (form, _) => Ok(form),
    }
}

/// The timing of the frames that `converted` has, if it has any.
fn animation(converted: &Converted, image: &Decoded, options: &Options) -> Result<Option<Animation>, String> {
    let pictures = image.durations.len();
    let count = match &converted.layout {
        Layout::Sprites { frames, .. } => frames.len(),
        _ if pictures > 1 => pictures,
        _ if options.tags.is_empty() => return Ok(None),
        _ => return Err("a tag needs frames; give `frame` too".into()),
    };
    if let Some(tag) = options.tags.iter().find(|tag| tag.last >= count) {
        return Err(format!(
            "the tag {:?} ends at frame {}, but its frames are 0 to {}",
            tag.name,
            tag.last,
            count - 1
        ));
    }
    let per_picture = count / pictures;
    let durations = image.durations.iter().flat_map(|&time| std::iter::repeat_n(time, per_picture)).collect();
    let mut tags = image.tags.clone();
    tags.retain(|own| options.tags.iter().all(|tag| tag.name != own.name));
    for tag in &mut tags {
        (tag.first, tag.last) = (tag.first * per_picture, tag.last * per_picture);
    }
    tags.extend(options.tags.iter().cloned());
    let animation =
        Animation { durations, tags, frames_per_picture: if pictures > 1 { per_picture } else { 1 } };
    animation.check_size().map(|()| Some(animation))
}

struct Fitter<'a> {
    options: &'a Options,
    form: Option<Form>,
    /// A map's coordinates matter to its program, so it is scaled only as a last resort.
    is_map: bool,
    palette: &'a [u16],
    sprite_key: Option<u16>,
}

impl Fitter<'_> {
    fn sprites(&self, image: &Decoded) -> Result<Converted, String> {
        let depths = match self.options.bpp.map(|depth| depth.0) {
            None => &[Bpp::Four, Bpp::Eight][..],
            Some(Bpp::Four) => &[Bpp::Four],
            Some(Bpp::Eight) => &[Bpp::Eight],
            Some(_) => return Err("sprites have 4 or 8 bits a pixel; choose one of those".into()),
        };
        sprites::convert(&image.picture, image.durations.len(), self.options, self.rules(depths, 16, false))
    }

    /// A layer with all of an animation's frames if they fit as they are, else with the first.
    fn frames(&self, image: &mut Decoded) -> Result<Converted, String> {
        if image.durations.len() > 1 {
            let picture = &image.picture;
            if self.form != Some(Form::Bitmap)
                && fits(size(picture), MAX_MAP_PIXELS)
                && let Some(converted) =
                    Tiles::of_picture(picture).exact(self.tile_rules(picture.is_opaque()))?
            {
                return Ok(converted);
            }
            if self.form != Some(Form::Tiles) && self.bitmap_depth(picture).is_some() {
                return self.bitmap(picture);
            }
            image.keep_first_frame("all of them do not fit in video memory");
        }
        let picture = &image.picture;
        if self.form == Some(Form::Bitmap) {
            return self.bitmap(picture);
        }
        let (tiles, rules) = (Tiles::of_picture(picture), self.tile_rules(picture.is_opaque()));
        tiles.exact(rules)?.map_or_else(|| self.too_many_tiles(tiles, rules, Some(picture)), Ok)
    }

    fn map(&self, blocks: &Picture, grid: &BlockGrid) -> Result<Converted, String> {
        let rules = self.tile_rules(grid.is_opaque);
        if grid.is_animated()
            && let Some(converted) = Tiles::of_blocks(blocks, grid, true).exact(rules)?
        {
            return Ok(converted);
        }
        let tiles = Tiles::of_blocks(blocks, grid, false);
        let mut converted = match tiles.exact(rules)? {
            Some(converted) => converted,
            None => {
                let needs_picture = !tiles.is_streamed() || tiles.count() > MAX_TILES_TO_MERGE;
                let picture = needs_picture.then(|| grid.to_picture(blocks).ok()).flatten();
                self.too_many_tiles(tiles, rules, picture.as_ref())?
            }
        };
        converted
            .notes
            .extend(grid.is_animated().then(|| still_tiles_note("it has too many tiles with them")));
        Ok(converted)
    }

    /// Similar tiles or a bitmap, whichever loses less. With no `picture` there is no bitmap.
    fn too_many_tiles(
        &self,
        tiles: Tiles,
        rules: Rules,
        picture: Option<&Picture>,
    ) -> Result<Converted, String> {
        let (count, only_tiles) = (tiles.count(), self.form == Some(Form::Tiles));
        let prefers_tiles = picture.is_none_or(|picture| {
            let is_mostly_repeats = count <= 2 * MAX_TILES && count * 64 * 2 <= picture.pixels.len();
            only_tiles || (self.is_map || is_mostly_repeats) && self.bitmap_depth(picture).is_none()
        });
        if prefers_tiles && count <= MAX_TILES_TO_MERGE {
            return tiles.merged(rules);
        }
        let count =
            if count > MAX_TILES_TO_MERGE { format!("over {MAX_TILES_TO_MERGE}") } else { count.to_string() };
        let excess = format!("it has {count} different tiles and a map can use {MAX_TILES}");
        let picture = picture.ok_or_else(|| format!("{excess}; use fewer"))?;
        if only_tiles {
            let half = self.shrink(picture, (picture.width.div_ceil(2), picture.height.div_ceil(2)));
            let mut converted = self.frames(&mut Decoded::still(half))?;
            converted
                .notes
                .insert(0, format!("halved from {}×{}, because {excess}", picture.width, picture.height));
            return Ok(converted);
        }
        let mut converted = self.bitmap(picture)?;
        converted.notes.insert(0, format!("made a bitmap: {excess}"));
        Ok(converted)
    }

    /// The depth at which `picture` fits VRAM whole. Unless told, the deepest: the blitter needs 8 bpp.
    fn bitmap_depth(&self, picture: &Picture) -> Option<Bpp> {
        let has_room = |bpp: &Bpp| fits(size(picture), max_bitmap_pixels(*bpp));
        if let Some(depth) = self.options.bpp {
            return Some(depth.0).filter(has_room);
        }
        let keeps_colors =
            |bpp| color::distinct(picture.colors()).len() <= capacity(bpp) + usize::from(picture.is_opaque());
        DEPTHS.into_iter().rfind(has_room).filter(|&bpp| bpp == Bpp::Eight || keeps_colors(bpp))
    }

    fn bitmap(&self, picture: &Picture) -> Result<Converted, String> {
        if let Some(bpp) = self.bitmap_depth(picture) {
            return layers::bitmap(picture, self.rules(&[bpp], 1, picture.is_opaque()));
        }
        let pixels = max_bitmap_pixels(self.options.bpp.map_or(Bpp::Eight, |depth| depth.0));
        let planes = (3..=MAX_SIDE.ilog2()).map(|power| (1 << power, (pixels >> power).min(MAX_SIDE)));
        let (from_width, from_height) = size(picture);
        let scale = |&(width, height): &Size| {
            (width as u64 * from_height as u64).min(height as u64 * from_width as u64)
        };
        let (width, height) = scaled_into(size(picture), planes.max_by_key(scale).expect("there are planes"));
        let mut converted = self.bitmap(&self.shrink(picture, (width, height)))?;
        let note = format!(
            "scaled from {from_width}×{from_height} to {width}×{height}, because as a bitmap it does not fit in video memory"
        );
        converted.notes.insert(0, note);
        Ok(converted)
    }

    /// A smaller copy. If the picture keeps its palette, the mixed colours become the nearest of that.
    fn shrink(&self, picture: &Picture, (width, height): Size) -> Picture {
        let mut shrunk = picture.shrunk(width, height);
        if !picture.palette.is_empty() && self.indices() != Indices::Renumber {
            let middle = |at: usize, from: usize, to: usize| {
                ((2 * at + 1) as u64 * from as u64 / (2 * to) as u64) as usize
            };
            let index = |at: usize| {
                let (x, y) =
                    (middle(at % width, picture.width, width), middle(at / width, picture.height, height));
                picture.indices[y * picture.width + x]
            };
            shrunk.indices = (0..width * height).map(index).collect();
            // It fails only if the palette, and so the picture, has no colour at all.
            _ = shared::apply(&mut shrunk, picture.palette.clone(), &mut Vec::new());
        }
        shrunk
    }

    fn tile_rules(&self, is_opaque: bool) -> Rules<'_> {
        let asked = self.options.bpp.as_ref().map(|depth| std::slice::from_ref(&depth.0));
        self.rules(asked.unwrap_or(&DEPTHS), 8, is_opaque)
    }

    fn rules<'a>(&'a self, depths: &'a [Bpp], max_palettes: usize, may_use_backdrop: bool) -> Rules<'a> {
        Rules {
            depths,
            max_palettes: self
                .options
                .palettes
                .map_or(max_palettes, |count| max_palettes.min(count.get().into())),
            original: self.palette,
            indices: self.indices(),
            may_use_backdrop,
            sprite_key: self.sprite_key,
        }
    }

    fn indices(&self) -> Indices {
        match self.options {
            Options { palette, .. } if !palette.is_empty() => Indices::Share,
            Options { renumber: true, .. } => Indices::Renumber,
            _ => Indices::Keep,
        }
    }
}

fn size(picture: &Picture) -> Size {
    (picture.width, picture.height)
}

/// The largest size within `room` that has the shape of the first.
fn scaled_into((width, height): Size, room: Size) -> Size {
    let scale =
        |side: usize, to: usize, from: usize| (side as f64 * to as f64 / from as f64).round() as usize;
    (scale(width, room.1, height).clamp(1, room.0), scale(height, room.0, width).clamp(1, room.1))
}

fn still_tiles_note(reason: &str) -> String {
    format!("animated tiles show only their first frame, because {reason}")
}

/// What is lost because a colour has 15 bits and a pixel is either opaque or transparent.
fn precision_notes(picture: &Picture) -> impl Iterator<Item = String> + use<> {
    let mut seen = vec![0u64; 1 << 18];
    let mut is_translucent = false;
    for &[red, green, blue, alpha] in &picture.pixels {
        is_translucent |= alpha != 0 && alpha != 255;
        let color = u32::from_le_bytes([red, green, blue, 0]) as usize;
        seen[color / 64] |= u64::from(alpha >= 128) << (color % 64);
    }
    let before = seen.iter().map(|word| word.count_ones() as usize).sum::<usize>();
    let after = color::distinct(picture.colors()).len();
    let merged = (after < before)
        .then(|| format!("{before} colours became {after} at the machine's 5 bits a channel"));
    let rounded =
        is_translucent.then(|| "partly transparent pixels became opaque or, below half, transparent".into());
    merged.into_iter().chain(rounded)
}
