//! Choosing the form, and if need be the size, in which a picture loses least.

use slope7_regs::Bpp;

use crate::layers::{self, Cut, MAX_MAP_PIXELS, MAX_SIDE, MAX_TILES, fits, max_bitmap_pixels};
use crate::options::DEPTHS;
use crate::palettes::{Rules, capacity};
use crate::{Converted, Form, Options, Picture, Source, color, sprites};

pub fn convert(source: Source, options: &Options) -> Result<Converted, String> {
    let Source { picture, is_map, background, mut notes, files } = source;
    let (width, height) = (picture.width, picture.height);
    notes.extend(precision_notes(&picture));
    let picture = match options.max_size.map(|side| usize::from(side.get())) {
        Some(side) if width.max(height) > side => shrunk_into(&picture, side, side),
        _ => picture,
    };
    let asked_size = (picture.width, picture.height);

    let mut converted = match options.form.or(options.frame.map(|_| Form::Sprites)) {
        Some(Form::Sprites) => as_sprites(&picture, options)?,
        Some(_) if options.frame.is_some() => {
            return Err("only sprites have frames; leave `frame` out".into());
        }
        Some(Form::Bitmap) => as_bitmap(&picture, options),
        Some(Form::Tiles) => as_layer(&picture, options, Prefer::OnlyTiles),
        None => as_layer(&picture, options, if is_map { Prefer::Size } else { Prefer::Looks }),
    };
    if (converted.width, converted.height) != asked_size {
        let (to_width, to_height) = (converted.width, converted.height);
        notes.push(format!(
            "scaled from {width}×{height} to {to_width}×{to_height}, because it does not fit in video memory"
        ));
    }
    notes.append(&mut converted.notes);
    let notes = notes.iter().map(|note| slope7_files::printable(note).into_owned()).collect();
    Ok(Converted { notes, sources: files, backdrop: converted.backdrop.or(background), ..converted })
}

/// What to give up last when there are more tiles than fit.
#[derive(Clone, Copy, PartialEq)]
enum Prefer {
    OnlyTiles,
    Size,
    Looks,
}

fn as_layer(picture: &Picture, options: &Options, prefer: Prefer) -> Converted {
    if !fits(picture, MAX_MAP_PIXELS) {
        let is_photograph = color::distinct(picture.colors()).len() > 4 * capacity(Bpp::Eight);
        if prefer == Prefer::Looks && is_photograph {
            return as_bitmap(picture, options);
        }
        // Halving keeps repeated tiles repeated.
        let half = picture.shrunk(picture.width.div_ceil(2), picture.height.div_ceil(2));
        return as_layer(&half, options, prefer);
    }

    let asked = options.bpp.map(|depth| [depth.0]);
    let depths = asked.as_ref().map_or(&DEPTHS[..], |asked| asked);
    // At 8 bpp the palette wraps after four sub-palettes.
    let rules = rules(picture, options, depths, if depths.contains(&Bpp::Eight) { 4 } else { 8 });
    let cut = Cut::new(picture);
    if let Some(converted) = cut.exact(picture, rules) {
        return converted;
    }
    let nearly_fits = cut.count() <= 2 * MAX_TILES && cut.count() * 64 * 2 <= picture.pixels.len();
    let keep_size = prefer == Prefer::Size || nearly_fits;
    if prefer == Prefer::OnlyTiles || keep_size && bitmap_depth(picture, options).is_none() {
        return cut.merged(picture, rules);
    }
    let mut converted = as_bitmap(picture, options);
    converted.notes.insert(
        0,
        format!("made a bitmap: it has {} different tiles and a map can use {MAX_TILES}", cut.count()),
    );
    converted
}

/// The depth at which `picture` fits VRAM whole. Unless told, the deepest: the blitter needs 8 bpp.
fn bitmap_depth(picture: &Picture, options: &Options) -> Option<Bpp> {
    let has_room = |bpp: &Bpp| fits(picture, max_bitmap_pixels(*bpp));
    if let Some(depth) = options.bpp {
        return Some(depth.0).filter(has_room);
    }
    let keeps_colors =
        |bpp| color::distinct(picture.colors()).len() <= capacity(bpp) + usize::from(is_opaque(picture));
    DEPTHS.into_iter().rfind(has_room).filter(|&bpp| bpp == Bpp::Eight || keeps_colors(bpp))
}

fn as_bitmap(picture: &Picture, options: &Options) -> Converted {
    if let Some(bpp) = bitmap_depth(picture, options) {
        return layers::bitmap(picture, rules(picture, options, &[bpp], 1));
    }
    let pixels = max_bitmap_pixels(options.bpp.map_or(Bpp::Eight, |depth| depth.0));
    let planes = (3..=MAX_SIDE.ilog2()).map(|power| (1 << power, (pixels >> power).min(MAX_SIDE)));
    let scale = |&(width, height): &(usize, usize)| (width * picture.height).min(height * picture.width);
    let (width, height) = planes.max_by_key(scale).expect("there are planes to choose from");
    as_bitmap(&shrunk_into(picture, width, height), options)
}

fn as_sprites(picture: &Picture, options: &Options) -> Result<Converted, String> {
    let rules = |depths, count| Rules { may_use_backdrop: false, ..rules(picture, options, depths, count) };
    let (shallow, deep) = (rules(&[Bpp::Four], 16), rules(&[Bpp::Eight], 1));
    let convert = |rules| sprites::convert(picture, options.frame, rules);
    match options.bpp.map(|depth| depth.0) {
        Some(Bpp::Four) => convert(shallow),
        Some(Bpp::Eight) => convert(deep),
        Some(_) => Err("sprites have 4 or 8 bits a pixel; choose one of those".into()),
        // 4 bpp lets twice as many sprites share a line.
        None => convert(shallow).map(|art| if art.lost_colors { convert(deep).unwrap_or(art) } else { art }),
    }
}

fn rules<'a>(picture: &'a Picture, options: &Options, depths: &'a [Bpp], most_palettes: usize) -> Rules<'a> {
    let count = options.palettes.map_or(most_palettes, |count| most_palettes.min(count.get().into()));
    Rules { depths, count, may_use_backdrop: is_opaque(picture), original: &picture.palette }
}

fn is_opaque(picture: &Picture) -> bool {
    picture.colors().all(|color| color != color::CLEAR)
}

/// The largest copy of `picture` that keeps its shape within `width` by `height`.
fn shrunk_into(picture: &Picture, width: usize, height: usize) -> Picture {
    let width_at_height = (picture.width * height + picture.height / 2) / picture.height;
    let height_at_width = (picture.height * width + picture.width / 2) / picture.width;
    picture.shrunk(width_at_height.clamp(1, width), height_at_width.clamp(1, height))
}

/// What is lost because a colour has 15 bits and a pixel is either opaque or transparent.
fn precision_notes(picture: &Picture) -> impl Iterator<Item = String> + use<> {
    let mut seen = vec![0u64; 1 << 18];
    let mut translucent = 0usize;
    for &[red, green, blue, alpha] in &picture.pixels {
        translucent += usize::from(alpha != 0 && alpha != 255);
        let color = u32::from_le_bytes([red, green, blue, 0]) as usize;
        seen[color / 64] |= u64::from(alpha >= 128) << (color % 64);
    }
    let before = seen.iter().map(|word| word.count_ones() as usize).sum::<usize>();
    let after = color::distinct(picture.colors()).len();
    let merged = (after < before)
        .then(|| format!("{before} colours became {after} at the machine's 5 bits a channel"));
    let rounded = (translucent > 0).then(|| {
        format!("{translucent} partly transparent pixels became opaque or, below half, transparent")
    });
    merged.into_iter().chain(rounded)
}
