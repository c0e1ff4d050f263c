//! Checks what users' programs can use in each language, and how they are built, with each compiler.

mod c;
mod rust;

use crate::shell::{Run, build_slope7, root};
use crate::user::User;
use anyhow::{Context, Result};
use std::path::Path;
use std::process::Command;

/// The commit of release 0.1.0, whose projects must go on building.
const FIRST_RELEASE: &str = "fefb2af";

type Check = (&'static str, fn(&User) -> Result<()>);

/// Runs the checks whose names contain one of `arguments`, or all.
pub fn run(arguments: &[String]) -> Result<()> {
    let slope7 = build_slope7()?;
    let groups = [
        ("gcc", c::CHECKS),
        ("gcc+sdk", &c::CHECKS[..1]),
        ("zig", c::CHECKS),
        ("clang", c::CHECKS),
        ("clang", &[c::FRESH_OBJECTS]),
        ("rustc", rust::CHECKS),
    ];
    let mut count = 0;
    for (compiler, checks) in groups {
        for (name, check) in checks {
            let name = format!("{compiler}: {name}");
            if arguments.is_empty() || arguments.iter().any(|wanted| name.contains(wanted)) {
                check(&User::new(&slope7, compiler)?).with_context(|| name.clone())?;
                eprintln!("ok    {name}");
                count += 1;
            }
        }
    }
    anyhow::ensure!(count > 0, "no check has such a name");
    Ok(())
}

/// A file of the checkout as it was in the first release.
fn of_first_release(path: &str) -> Result<Vec<u8>> {
    let output = Command::new("git")
        .current_dir(root())
        .args(["show", &format!("{FIRST_RELEASE}:{path}")])
        .output()?;
    anyhow::ensure!(output.status.success(), "git has no {path} of {FIRST_RELEASE}; fetch the whole history");
    Ok(output.stdout)
}

/// Writes the files of the project `game` that the first release made in every language, and its `templates`.
fn start_first_release_project(user: &User, templates: &[(&str, &str)]) -> Result<()> {
    for (template, file) in
        [("slope7.toml", "slope7.toml"), ("floor.png", "art/floor.png")].iter().chain(templates)
    {
        user.write(
            &format!("game/{file}"),
            of_first_release(&format!("crates/project/templates/{template}"))?,
        )?;
    }
    Ok(())
}

/// Checks that the project `game` shows the same picture before and after an upgrade.
fn survives_upgrade(user: &User) -> Result<()> {
    let before = user.shot("game --frames 20")?.pixels;
    anyhow::ensure!(before.iter().any(|pixel| *pixel != before[0]), "it shows nothing");
    user.call("upgrade game", 0)?;
    anyhow::ensure!(before == user.shot("game --frames 20")?.pixels, "the upgrade changed its picture");
    Ok(())
}

/// Checks that the project `game` runs while nothing in it may be written, and that nothing is.
fn runs_read_only(user: &User) -> Result<()> {
    let listing = |folder: &Path| Command::new("ls").args(["-lRA", "--full-time"]).arg(folder).read();
    std::fs::remove_dir_all(user.file("build"))?;
    user.command("chmod", "-R a-w game")?.run()?;
    let before = listing(&user.file(""))?;
    let result = user.shot("game --frames 2");
    anyhow::ensure!(before == listing(&user.file(""))?, "it was written to");
    user.command("chmod", "-R u+w game")?.run()?;
    result.map(drop)
}
