//! Installs `slope7` in each way that users do, takes the sources away, and uses it.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::shell::{Run, cargo, cargo_home, root, work_folder};
use crate::sysroot;
use crate::window::{Desktop, check_gallery};

/// Cargo names its own copies of a repository after it.
const CLONE_NAME: &str = "slope7-install-check";

/// Installs from a clone into a prefix.
type Install = fn(&Path, &Path) -> Result<()>;

/// Checks the last commit, in the ways that `arguments` name or else in all.
pub fn run(arguments: &[String]) -> Result<()> {
    let ways: [(_, Install); _] = [("git", from_git), ("packages", from_packages)];
    let is_known = |argument: &String| ways.iter().any(|(name, _)| name == argument);
    ensure!(arguments.iter().all(is_known), "usage: cargo xtask install [git | packages]");
    for (name, install) in ways {
        if !arguments.is_empty() && !arguments.iter().any(|argument| argument == name) {
            continue;
        }
        let (sources, prefix) = (tempfile::tempdir()?, tempfile::tempdir()?);
        let clone = sources.path().join(CLONE_NAME);
        Command::new("git")
            .args(["-c", "advice.detachedHead=false", "clone", "--quiet"])
            .args([root(), &clone])
            .run()?;
        install(&clone, prefix.path()).with_context(|| format!("cannot install from {name}"))?;
        sources.close()?;
        use_it(&prefix.path().join("bin/slope7"))
            .with_context(|| format!("installed from {name}, it fails"))?;
        println!("ok    installed from {name}");
    }
    Ok(())
}

/// `cargo install`, sharing the checkout's development profile and what was built with it.
fn cargo_install(prefix: &Path) -> Command {
    let mut command = cargo();
    command.args([
        "install",
        "--quiet",
        "--debug",
        "--config",
        "Cargo.toml",
        "--target-dir",
        "target",
        "--root",
    ]);
    command.arg(prefix);
    // The checkout optimises these for its tests. Here that would take longer than all that is run, and
    // would hide whether the interpreter fits its stack in a user's debug build.
    for package in ["slope7-assets", "slope7-debug", "slope7-hd", "slope7-reference"] {
        command.args(["--config", &format!("profile.dev.package.{package}.opt-level=0")]);
    }
    command
}

fn from_git(clone: &Path, prefix: &Path) -> Result<()> {
    cargo_install(prefix)
        .args(["--locked", "--git", &format!("file://{}", clone.display()), "slope7"])
        .run()?;
    let cargo_home = cargo_home();
    for copies in ["git/checkouts", "git/db"] {
        for entry in fs::read_dir(cargo_home.join(copies))? {
            let entry = entry?;
            if entry.file_name().to_string_lossy().starts_with(CLONE_NAME) {
                fs::remove_dir_all(entry.path())?;
            }
        }
    }
    Ok(())
}

fn from_packages(clone: &Path, prefix: &Path) -> Result<()> {
    let packaged = work_folder("install")?;
    fs::remove_dir_all(&packaged)?;
    let package = ["package", "--quiet", "--workspace", "--locked", "--no-verify", "--target-dir"];
    cargo().current_dir(clone).args(package).arg(&packaged).run()?;
    fs::remove_dir_all(clone)?;

    let unpacked = clone.with_file_name("unpacked");
    fs::create_dir(&unpacked)?;
    let mut install = cargo_install(prefix);
    for entry in fs::read_dir(packaged.join("package"))? {
        let file = entry?.path();
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let Some(stem) = name.strip_suffix(".crate") else { continue };
        Command::new("tar").arg("-xzf").arg(&file).current_dir(&unpacked).run()?;
        let folder = unpacked.join(stem);
        match stem.rsplit_once('-').context("a package's file name has no version")?.0 {
            "slope7" => install.arg("--path").arg(folder),
            name => {
                install.args(["--config", &format!("patch.crates-io.{name}.path='{}'", folder.display())])
            }
        };
    }
    install.run()
}

fn use_it(slope7: &Path) -> Result<()> {
    let desktop = Desktop::start(slope7)?;
    check_gallery(&desktop)?;
    desktop.slope7("test").read()?;
    let sysroot = sysroot::substitute()?.map(|sysroot| format!("--sysroot {}", sysroot.display()));
    for language in ["rust", "c", "asm"] {
        desktop.slope7(&format!("new {language} --lang {language}")).run()?;
        let mut build = desktop.slope7(&format!("build {language} --out {language}.elf"));
        build.envs(sysroot.iter().map(|flags| (sysroot::FLAGS_VARIABLE, flags))).run()?;
        desktop.slope7(&format!("render {language}.elf --frames 30 --out {language}.png")).read()?;
        let colours = desktop.command("identify", &format!("-format %k {language}.png")).read()?;
        ensure!(colours.trim().parse::<u32>()? > 2, "the new {language} project draws nothing");
    }
    Ok(())
}
