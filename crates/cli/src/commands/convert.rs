use std::num::{NonZeroU8, NonZeroU16};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::ValueHint;
use slope7_assets::{
    Depth, Form, FrameSize, Options, Tag, Transparent, check_preview_path, convert, identifier,
};

use crate::output::say;

/// Turn a picture or a Tiled map into a palette, tiles and a map, a bitmap, or sprites
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  slope7 convert floor.png --out art --preview floor-shown.png
  slope7 convert track.tmx --out art --layer Road --bpp 4
  slope7 convert hero.png --out art --frame 16x32 --transparent ff00ff --tag run=2-7:80
  slope7 convert hero.aseprite --out art --palette colours.png

Writes NAME.rs, NAME.h, NAME.inc and the raw data. It replaces only its own unedited output.")]
pub struct Arguments {
    /// A PNG, BMP, GIF, JPEG or Aseprite picture, or a Tiled map
    #[arg(value_hint = ValueHint::FilePath)]
    file: PathBuf,
    /// The folder to write into
    #[arg(long, short, value_name = "DIR", value_hint = ValueHint::DirPath)]
    out: PathBuf,
    /// Write what the machine will show as a PNG file
    #[arg(long, value_name = "FILE")]
    preview: Option<PathBuf>,
    /// tiles, bitmap or sprites [default: tiles, a bitmap if that loses less, sprites for a small animation]
    #[arg(long = "as", value_name = "FORM")]
    form: Option<Form>,
    /// Bits a pixel: 1, 2, 4 or 8 [default: as the colours need]
    #[arg(long, value_name = "N")]
    bpp: Option<Depth>,
    /// Use at most this many sub-palettes
    #[arg(long, value_name = "N")]
    palettes: Option<NonZeroU8>,
    /// Cut the picture into sprites of this size, such as 16x32
    #[arg(long, value_name = "WxH")]
    frame: Option<FrameSize>,
    /// The pixels around a sheet's frames
    #[arg(long, value_name = "N", default_value_t = 0)]
    margin: u16,
    /// The pixels between a sheet's frames
    #[arg(long, value_name = "N", default_value_t = 0)]
    spacing: u16,
    /// Name an animation: NAME=FIRST-LAST[:MILLISECONDS][:once]; may be repeated
    #[arg(long = "tag", value_name = "TAG")]
    tags: Vec<Tag>,
    /// Take only the first frame of an animation
    #[arg(long)]
    still: bool,
    /// Make this colour transparent, or `none` to draw entry 0 of an indexed sheet
    #[arg(long, value_name = "RRGGBB")]
    transparent: Option<Transparent>,
    /// Use this picture's palette, to share it with other art; may be repeated
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    palette: Vec<PathBuf>,
    /// Pack an indexed picture's colours instead of keeping its indices
    #[arg(long, conflicts_with = "palette")]
    renumber: bool,
    /// Scale the picture down until neither side is longer
    #[arg(long, value_name = "PIXELS")]
    max_size: Option<NonZeroU16>,
    /// Draw only this layer or group of a map or an Aseprite file; may be repeated
    #[arg(long = "layer", value_name = "NAME")]
    layers: Vec<String>,
    /// The name of the files and of what they declare [default: from FILE]
    #[arg(long)]
    name: Option<String>,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let Self { file, out, preview, name, form, bpp, palettes, frame, margin, spacing, .. } = self;
        let Self { tags, still, transparent, palette, renumber, max_size, layers, .. } = self;
        #[rustfmt::skip]
        let options = Options {
            form, bpp, palettes, frame, margin, spacing, tags, still, transparent, palette, renumber, max_size, layers,
        };
        let name =
            identifier(&name.unwrap_or_else(|| file.file_stem().unwrap_or_default().display().to_string()));
        let art = convert(&file, &options)?;
        if let Some(preview) = &preview {
            let is_png = preview.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("png"));
            ensure!(is_png, "{}: a preview is a PNG file; end its name with .png", preview.display());
            check_preview_path(preview, &art.sources)?;
        }
        let written = art.write(&out, &name)?;
        preview.as_ref().map(|preview| art.write_preview(preview)).transpose()?;

        say(format_args!("{}: {art}", file.display()));
        art.notes.iter().for_each(|note| say(format_args!("note: {note}")));
        let (width, height) = art.preview_size();
        if preview.is_some() && (width, height) != (art.width, art.height) {
            say(format_args!(
                "note: the preview shows the top left {width}×{height}, the limit for a picture"
            ));
        }
        say(format_args!("wrote {} in {}", written.join(", "), out.display()));
        Ok(ExitCode::SUCCESS)
    }
}
