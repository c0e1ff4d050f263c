//! Builds the committed binaries, `roms/NAME.elf` and the SDK's `slope7.o`, and checks them.

use crate::guest::{C_SDK, COMPILERS, GCC, artifacts, guest_cargo};
use crate::objects;
use crate::shell::{Run, build_slope7, cargo, root, work_folder};
use anyhow::{Context, Result, bail, ensure};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const MANIFEST: [&str; 2] = ["--manifest-path", "roms/guest/Cargo.toml"];
const PROJECT_FILE: &str = "slope7.toml";
const OBJECT: &str = "slope7.o";
/// Calls the helpers in the SDK's object, and checks the results.
const C_CHECK: &str = "crates/sdk/tests/helpers.c";

/// Rebuilds the named files, or all. With `--check` it writes none, and fails if one behaves differently.
pub fn run(arguments: &[String]) -> Result<()> {
    if arguments == ["--check"] {
        return check();
    }
    let wanted = |name: &str| arguments.is_empty() || arguments.iter().any(|argument| argument == name);
    let sources: Vec<_> = sources()?.into_iter().filter(|source| wanted(name(source))).collect();
    if let Some(unknown) = arguments
        .iter()
        .find(|&wanted| wanted != OBJECT && !sources.iter().any(|source| name(source) == wanted))
    {
        bail!("{unknown} is not {OBJECT}, and has no source in roms/demos or roms/checks");
    }
    if wanted(OBJECT) {
        objects::build(&root().join(C_SDK))?;
    }
    for (source, elf) in sources.iter().zip(build(&sources)?) {
        fs::write(committed(source), fs::read(elf)?)?;
    }
    Ok(())
}

/// The ROMs' main files and project folders, from the top of the checkout.
fn sources() -> Result<Vec<PathBuf>> {
    let mut sources = Vec::new();
    for folder in ["roms/demos", "roms/checks"].into_iter().filter(|folder| root().join(folder).exists()) {
        for entry in fs::read_dir(root().join(folder))? {
            let source = Path::new(folder).join(entry?.file_name());
            let is_known =
                |extension: &std::ffi::OsStr| ["rs", "c", "S"].iter().any(|known| extension == *known);
            if source.extension().is_some_and(is_known) || is_project(&source) {
                sources.push(source);
            }
        }
    }
    sources.sort();
    Ok(sources)
}

fn name(source: &Path) -> &str {
    source.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
}

fn is_rust(source: &Path) -> bool {
    source.extension().is_some_and(|extension| extension == "rs")
}

fn is_project(source: &Path) -> bool {
    root().join(source).join(PROJECT_FILE).is_file()
}

fn committed(source: &Path) -> PathBuf {
    root().join(format!("roms/{}.elf", name(source)))
}

fn committed_object() -> PathBuf {
    root().join(C_SDK).join(OBJECT)
}

/// Returns the ELF file of each source.
fn build(sources: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let bins: Vec<_> = sources
        .iter()
        .filter(|source| is_rust(source))
        .map(|source| format!("--bin={}", name(source)))
        .collect();
    if !bins.is_empty() {
        guest_cargo("build")?.args(MANIFEST).args(bins).run()?;
    }
    let elf = |source: &PathBuf| {
        if is_rust(source) {
            return Ok(artifacts()?.join(name(source)));
        }
        let elf = work_folder("roms")?.join(name(source));
        if is_project(source) {
            build_project(source, &elf)
        } else {
            GCC.build(source, &committed_object(), &elf)
        }?;
        Ok(elf)
    };
    sources.iter().map(elf).collect()
}

/// Builds a C project as a user does. It builds a copy that has the checkout's SDK, and flags that keep
/// the checkout's path out of the debug information.
fn build_project(source: &Path, elf: &Path) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let copy = folder.path().canonicalize()?;
    for (from, to) in [(source.join("src"), "src"), (source.join("art"), "art"), (C_SDK.into(), "sdk")] {
        copy_folder(&root().join(from), &copy.join(to))?;
    }
    let paths = [(copy.clone(), source), (copy.join("sdk"), C_SDK.as_ref())];
    let maps =
        paths.map(|(from, to)| format!("-ffile-prefix-map={}=/slope7/{}", from.display(), to.display()));
    let settings = fs::read_to_string(root().join(source).join(PROJECT_FILE))?;
    fs::write(
        copy.join(PROJECT_FILE),
        format!("cflags = {:?}\n{settings}", [&maps[0], &maps[1], "-Wextra", "-Werror"]),
    )?;
    Command::new(build_slope7()?).arg("build").arg(&copy).arg("--out").arg(elf).run()
}

fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() { copy_folder(&from, &to)? } else { fs::write(to, fs::read(from)?)? }
    }
    Ok(())
}

fn check() -> Result<()> {
    cargo().args(["fmt", "--check"]).args(MANIFEST).run()?;
    guest_cargo("clippy")?.args(MANIFEST).args(["--locked", "--", "-Dwarnings"]).run()?;
    guest_cargo("clippy")?.args(["--package", "slope7-sdk", "--features", "c", "--", "-Dwarnings"]).run()?;

    cargo().args(["fmt", "--check", objects::LIBC_MANIFEST]).run()?;
    guest_cargo("clippy")?.args([objects::LIBC_MANIFEST, "--locked", "--", "-Dwarnings"]).run()?;

    let slope7 = build_slope7()?;
    let sources = sources()?;
    for (source, fresh) in sources.iter().zip(build(&sources)?) {
        let (name, elf) = (name(source), committed(source));
        let same = fs::read(&elf).ok() == Some(fs::read(&fresh)?)
            || behaviour(&slope7, &elf)? == behaviour(&slope7, &fresh)?;
        ensure!(same, "roms/{name}.elf does not behave like its source; run `cargo xtask roms {name}`");
    }
    eprintln!("{} ROMs behave like their sources", sources.len());
    check_sdk_object(&slope7)?;
    check_converted_art(&slope7)
}

/// Builds programs in C, C++ and assembly on the converter's output, with each compiler.
fn check_converted_art(slope7: &Path) -> Result<()> {
    let (samples, folder) = (root().join("crates/assets/tests/level"), work_folder("converted")?);
    let sheet = slope7_assets::Options { frame: "7x5".parse().ok(), ..Default::default() };
    for (file, name, options) in [("level.tmx", "level", Default::default()), ("tiles.png", "sheet", sheet)] {
        slope7_assets::convert(&samples.join(file), &options)?.write(&folder, name)?;
    }
    for (sample, copy) in [("check.c", "check.c"), ("check.c", "check.cpp"), ("check.S", "check.S")] {
        let (source, elf) = (folder.join(copy), folder.join("check.elf"));
        fs::copy(samples.join(sample), &source)?;
        for compiler in COMPILERS {
            compiler.build(&source, &committed_object(), &elf)?;
            let result = behaviour(slope7, &elf)?;
            ensure!(
                result.code == Some(0),
                "{copy} fails with {}: {:?}\n{}",
                compiler.name,
                result.code,
                result.console
            );
        }
    }
    eprintln!("converted art works in C, C++ and assembly");
    Ok(())
}

fn check_sdk_object(slope7: &Path) -> Result<()> {
    let folder = work_folder("roms")?;
    let fresh = folder.join(OBJECT);
    objects::build(&folder)?;
    for compiler in COMPILERS {
        let elf = folder.join(format!("helpers-{}.elf", compiler.name));
        let try_with = |object: &Path| {
            compiler.build(C_CHECK.as_ref(), object, &elf).and_then(|()| behaviour(slope7, &elf))
        };
        let result = try_with(&fresh)?;
        ensure!(result.code == Some(0), "{C_CHECK} fails with {}:\n{}", compiler.name, result.console);
        let stale =
            || format!("{C_SDK}/{OBJECT} does not behave like its source; run `cargo xtask roms {OBJECT}`");
        ensure!(try_with(&committed_object()).with_context(stale)? == result, stale());
        eprintln!("{OBJECT} works with {}", compiler.name);
    }
    Ok(())
}

#[derive(PartialEq)]
struct Behaviour {
    code: Option<i32>,
    console: String,
    pictures: Vec<u8>,
}

/// Runs a ROM by itself for a while, then with each button held.
fn behaviour(slope7: &Path, elf: &Path) -> Result<Behaviour> {
    let (input, pictures) =
        (root().join("roms/every-button.txt"), work_folder("roms")?.join("behaviour.gif"));
    let mut render = Command::new(slope7);
    render.arg("render").arg(elf).args(["--frames", "180", "--input"]).arg(input).arg("--out").arg(&pictures);
    let output = render.output()?;
    ensure!(pictures.exists(), "{render:?} failed: {}", String::from_utf8_lossy(&output.stderr));
    let console = String::from_utf8_lossy(&output.stdout).into_owned();
    let result = Behaviour { code: output.status.code(), console, pictures: fs::read(&pictures)? };
    fs::remove_file(pictures)?;
    Ok(result)
}
