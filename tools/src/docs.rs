//! Builds and runs the manual's examples, and takes its pictures from the emulator.

use crate::guest::{C_SDK, GCC, artifacts, guest_cargo};
use crate::shell::{Run, build_slope7, root, work_folder};
use anyhow::{Context, Result, ensure};
use slope7_assets::Picture;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const PAGES: [&str; 4] = ["sdk", "games", "mode7", "blitter"];
/// The gallery's demos, each with the frame to show.
#[rustfmt::skip]
const GALLERY: [(&str, u32); 16] = [
    ("welcome", 24), ("racer", 330), ("platformer", 30), ("walls", 40),
    ("sway", 700), ("raster", 30), ("voxels", 60), ("isometric", 40),
    ("hexagons", 10), ("triangles", 30), ("orientations", 100), ("mode7-basic", 10),
    ("mode7-fog", 10), ("mode7-rotation", 30), ("hello-c", 60), ("hello-asm", 60),
];
const GALLERY_COLUMNS: usize = 4;
const GAP: usize = 4;

/// A fenced block of code, and the picture that follows it, if one does.
struct Example {
    name: String,
    extension: &'static str,
    code: String,
    picture: Option<String>,
}

/// Writes the pictures, or with `--check` fails if one is stale.
pub fn run(arguments: &[String]) -> Result<()> {
    let check = arguments == ["--check"];
    ensure!(check || arguments.is_empty(), "usage: cargo xtask docs [--check]");
    check_quotations()?;
    let (slope7, examples) = (build_slope7()?, examples()?);
    for (example, elf) in examples.iter().zip(build(&examples)?) {
        let shot = render(&slope7, &elf, 10).with_context(|| format!("the example {}", example.name))?;
        if let Some(name) = &example.picture {
            keep(name, &doubled(&shot), check)?;
        }
    }
    eprintln!("{} examples build and run", examples.len());

    let mut sheet = Picture::new(
        GALLERY_COLUMNS * (256 + GAP) - GAP,
        GALLERY.len().div_ceil(GALLERY_COLUMNS) * (224 + GAP) - GAP,
    );
    for (index, (name, frame)) in GALLERY.into_iter().enumerate() {
        let shot = render(&slope7, name.as_ref(), frame)?;
        keep(&format!("demo-{name}.png"), &shot, check)?;
        let (left, top) = (index % GALLERY_COLUMNS * (256 + GAP), index / GALLERY_COLUMNS * (224 + GAP));
        for (row, pixels) in sheet.pixels.chunks_mut(sheet.width).skip(top).zip(shot.pixels.chunks(256)) {
            row[left..][..256].copy_from_slice(pixels);
        }
    }
    keep("gallery.png", &sheet, check)?;
    if !check {
        let animation = "render racer --from 270 --frames 510 --every 3 --out docs/images/racer.gif";
        Command::new(slope7).current_dir(root()).args(animation.split(' ')).run()?;
    }
    Ok(())
}

/// The platformer's page quotes its project, whose files the blocks' languages name.
fn check_quotations() -> Result<()> {
    let page = fs::read_to_string(root().join("docs/platformer.md"))?;
    for block in page.split("```").skip(1).step_by(2) {
        let (file, quotation) = match block.split_once('\n') {
            Some(("toml", text)) => ("slope7.toml", text),
            Some(("input", text)) => ("tests/to-the-shrine.input", text),
            other => ("src/main.c", other.context("an empty block")?.1),
        };
        let text = fs::read_to_string(root().join("roms/demos/platformer").join(file))?;
        ensure!(text.contains(quotation), "docs/platformer.md quotes what {file} does not say:\n{quotation}");
    }
    Ok(())
}

fn examples() -> Result<Vec<Example>> {
    let mut examples = Vec::new();
    for page in PAGES {
        let text = fs::read_to_string(root().join(format!("docs/{page}.md")))?;
        let parts: Vec<_> = text.split("```").skip(1).collect();
        for (number, [block, after]) in (1..).zip(parts.as_chunks().0) {
            let (language, code) = block.split_once('\n').context("an empty block")?;
            let known =
                [("rust", "rs"), ("c", "c"), ("asm", "S")].into_iter().find(|known| known.0 == language);
            let (_, extension) = known.with_context(|| format!("docs/{page}.md has code in {language:?}"))?;
            let link = after.trim_start().strip_prefix("![").and_then(|link| link.split_once("](images/"));
            let picture = link.and_then(|(_, rest)| Some(rest.split_once(')')?.0.to_owned()));
            examples.push(Example {
                name: format!("{page}-{number}"),
                extension,
                code: code.into(),
                picture,
            });
        }
    }
    Ok(examples)
}

/// Returns the ELF file of each example.
fn build(examples: &[Example]) -> Result<Vec<PathBuf>> {
    let folder = work_folder("docs")?;
    let surroundings = fs::read_to_string(root().join("tools/docs/example.rs"))?;
    let mut manifest = "[workspace]\n[package]\nname = 'examples'\nedition = '2024'\n[dependencies]\n\
        art.path = '../../../roms/guest'\nembedded-graphics = '0.8'\n\
        slope7-sdk = { path = '../../../crates/sdk', features = ['embedded-graphics'] }\n"
        .to_owned();
    let mut elves = Vec::new();
    for Example { name, extension, code, .. } in examples {
        let source = folder.join(format!("{name}.{extension}"));
        let is_fragment = *extension == "rs" && !code.starts_with("#![no_std]");
        fs::write(&source, if is_fragment { surroundings.replace("FRAGMENT;", code) } else { code.clone() })?;
        if *extension == "rs" {
            manifest += &format!("[[bin]]\nname = '{name}'\npath = '{name}.rs'\n");
        } else {
            GCC.build(&source, &root().join(C_SDK).join("slope7.o"), &artifacts()?.join(name))?;
        }
        elves.push(artifacts()?.join(name));
    }
    fs::write(folder.join("Cargo.toml"), manifest)?;
    fs::copy(root().join("roms/guest/Cargo.lock"), folder.join("Cargo.lock"))?;
    guest_cargo("build")?.arg("--manifest-path").arg(folder.join("Cargo.toml")).run()?;
    Ok(elves)
}

/// It fails if the ROM faults, panics or raises a warning.
fn render(slope7: &Path, rom: &Path, frames: u32) -> Result<Picture> {
    let shot = work_folder("docs")?.join("shot.png");
    let output = Command::new(slope7)
        .arg("render")
        .arg(rom)
        .arg(format!("--frames={frames}"))
        .arg("--out")
        .arg(&shot)
        .output()?;
    let words = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    ensure!(output.status.success() && !words.contains("warning"), "{}: {words}", rom.display());
    Ok(Picture::load(&shot)?)
}

/// At twice the size, without the empty rows at the bottom.
fn doubled(shot: &Picture) -> Picture {
    let last_drawn = shot.pixels.iter().rposition(|pixel| Some(pixel) != shot.pixels.last()).unwrap_or(0);
    let mut picture = Picture::new(2 * shot.width, 2 * shot.height.min(last_drawn / shot.width + 9));
    for (index, pixel) in picture.pixels.iter_mut().enumerate() {
        *pixel = shot.pixels[index / (4 * shot.width) * shot.width + index / 2 % shot.width];
    }
    picture
}

fn keep(name: &str, picture: &Picture, check: bool) -> Result<()> {
    let path = root().join("docs/images").join(name);
    if !Picture::load(&path).is_ok_and(|kept| kept.pixels == picture.pixels) {
        ensure!(!check, "docs/images/{name} is stale; run `cargo xtask docs`");
        let mut file =
            png::Encoder::new(fs::File::create(path)?, picture.width as u32, picture.height as u32);
        file.set_color(png::ColorType::Rgba);
        // Pixel art packs best unfiltered.
        file.set_compression(png::Compression::High);
        file.set_filter(png::Filter::NoFilter);
        file.write_header()?.write_image_data(picture.pixels.as_flattened())?;
    }
    Ok(())
}
