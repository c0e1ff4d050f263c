//! C, C++ and assembly.

use super::{Check, of_first_release, runs_read_only, start_first_release_project, survives_upgrade};
use crate::shell::{Run, root};
use crate::user::User;
use anyhow::{Result, ensure};
use std::fs;

pub const CHECKS: &[Check] = &[
    ("the library and C++ do what the host's do", like_the_host),
    ("a program pays only for what it calls", pays_for_what_it_calls),
    ("every source is built or named", builds_every_source),
    ("every file that the compiler read is safe", keeps_sources),
    ("old art is never built in", refuses_old_art),
    ("a project of the first release builds", first_release),
    ("a read-only project runs", |user| user.call("new game --lang c", 0).and_then(|_| runs_read_only(user))),
];

fn like_the_host(user: &User) -> Result<()> {
    for file in ["library.c", "classes.cpp", "sections.c"] {
        fs::copy(root().join("crates/sdk/tests").join(file), user.path(file))?;
    }
    for (file, host_compiler) in [("library.c", "cc"), ("classes.cpp", "c++")] {
        user.command(host_compiler, &format!("-w {file} -lm -o on-the-host"))?.run()?;
        let expected =
            user.command(user.path("on-the-host"), "")?.stdin(std::process::Stdio::null()).read()?;
        user.write(&format!("{}.txt", file.split('.').next().unwrap_or_default()), expected)?;
    }
    user.call("test library.c classes.cpp sections.c --frames 3000", 0)?;
    user.call("test library.c classes.cpp --frames 3000 --debug", 0).map(drop)
}

fn pays_for_what_it_calls(user: &User) -> Result<()> {
    // Its own `abs` and `rand` stand beside the library's `puts`.
    let own = "#include <stdio.h>\nint abs(int x) { return 40 + x; }\nint rand(void) { return 2; }\n";
    user.write("small.c", format!("{own}int main(void) {{ puts(\"hi\"); return abs(rand()); }}"))?;
    user.expect("render small.c --frames 1", 42, &["hi"])?;
    user.call("build small.c", 0)?;
    let sizes = user.command("riscv64-unknown-elf-size", "small.elf")?.read()?;
    let total: u32 = sizes.split_whitespace().nth(9).unwrap_or_default().parse()?;
    ensure!(total < 1000, "it takes {total} bytes");
    Ok(())
}

fn builds_every_source(user: &User) -> Result<()> {
    user.call("new game --lang c", 0)?;
    user.write(
        "game/src/main.c",
        "int a(void), b(void), c(void);\nint main(void) { return a() + b() + c(); }",
    )?;
    user.write(&format!("game/src/{}a.cc", "deep/".repeat(20)), "extern \"C\" int a() { return 1; }")?;
    user.write("game/src/B.C", "int b(void) { int class = 2; return class; }")?;
    user.write("lib/c.c", "int c(void) { return 4; }")?;
    user.write("game/slope7.toml", "version = 1\ncflags = ['../lib/c.c', '-std=c99', '-lm']")?;
    user.write("game/src/other.zig", "")?;
    user.write("game/stray.c", "")?;
    user.expect("render game --frames 1", 7, &["other.zig is not built", "stray.c is not built"])
}

fn keeps_sources(user: &User) -> Result<()> {
    user.call("new game --lang c", 0)?;
    user.write("game/slope7.toml", "version = 1\ncflags = ['-I../my common', '-DNAME=<empty.json>']")?;
    user.write("game/src/main.c", "#include NAME\nint main(void) {}")?;
    user.write("game/src/data.s", ".incbin \"blob.json\"\n")?;
    for file in ["empty.json", "blob.json"] {
        user.write(&format!("my common/{file}"), "")?;
    }
    user.command("ln", "-s")?.args(["my common", "link"]).run()?;
    user.call("render game --frames 1 --report link/new.json", 0)?;
    for file in ["empty.json", "blob.json"] {
        user.expect(&format!("render game --frames 1 --report link/{file}"), 2, &["is made from it"])?;
    }
    Ok(())
}

fn refuses_old_art(user: &User) -> Result<()> {
    user.call("new game --lang c", 0)?;
    user.write("game/slope7.toml", "version = 1")?;
    // Without its list, the converter does not know the old files for its own.
    fs::remove_file(user.file("build/art/.slope7-convert"))?;
    user.expect("build game", 2, &["floor.h: it is not made from art"])
}

fn first_release(user: &User) -> Result<()> {
    start_first_release_project(user, &[("main.c", "src/main.c")])?;
    for file in ["slope7.h", "slope7_regs.h", "slope7.ld", "slope7.o"] {
        user.write(&format!("game/sdk/{file}"), of_first_release(&format!("crates/sdk/c/{file}"))?)?;
    }
    survives_upgrade(user)
}
