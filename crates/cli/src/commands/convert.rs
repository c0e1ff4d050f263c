use std::num::{NonZeroU8, NonZeroU16};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::ValueHint;
use slope7_assets::{Depth, Form, FrameSize, Options, check_preview_path, convert, identifier};

use crate::output::say;

/// Turn a PNG picture or a Tiled map into a palette, tiles and a map, a bitmap, or sprites
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  slope7 convert floor.png --out art --preview floor-shown.png
  slope7 convert track.tmx --out art --layer Road --bpp 4
  slope7 convert hero.png --out art --frame 16x32

Writes NAME.rs, NAME.h, NAME.inc and the raw data. It replaces only its own unedited output.")]
pub struct Arguments {
    /// A .png, .tmx or .tmj file
    #[arg(value_hint = ValueHint::FilePath)]
    file: PathBuf,
    /// The folder to write into
    #[arg(long, short, value_name = "DIR", value_hint = ValueHint::DirPath)]
    out: PathBuf,
    /// Write what the machine will show as a PNG file
    #[arg(long, value_name = "FILE")]
    preview: Option<PathBuf>,
    /// tiles, bitmap or sprites [default: tiles, or a bitmap if that loses less]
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
    /// Scale the picture down until neither side is longer
    #[arg(long, value_name = "PIXELS")]
    max_size: Option<NonZeroU16>,
    /// Draw only this layer or group of a map; may be repeated
    #[arg(long = "layer", value_name = "NAME")]
    layers: Vec<String>,
    /// The name of the files and of what they declare [default: from FILE]
    #[arg(long)]
    name: Option<String>,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let Self { file, out, preview, form, bpp, palettes, frame, max_size, layers, name } = self;
        let name =
            identifier(&name.unwrap_or_else(|| file.file_stem().unwrap_or_default().display().to_string()));
        let art = convert(&file, &Options { form, bpp, palettes, frame, max_size, layers })?;
        if let Some(preview) = &preview {
            let is_png = preview.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("png"));
            ensure!(is_png, "{}: a preview is a PNG file; end its name with .png", preview.display());
            check_preview_path(preview, &art.sources)?;
        }
        let written = art.write(&out, &name)?;
        preview.map(|preview| art.write_preview(&preview)).transpose()?;

        say(format_args!("{}: {art}", file.display()));
        art.notes.iter().for_each(|note| say(format_args!("note: {note}")));
        say(format_args!("wrote {} in {}", written.join(", "), out.display()));
        Ok(ExitCode::SUCCESS)
    }
}
