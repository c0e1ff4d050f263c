//! C, C++ and assembly.

use super::{Check, of_first_release, runs_read_only, start_first_release_project, survives_upgrade};
use crate::shell::{Run, root};
use crate::user::User;
use anyhow::{Context, Result, ensure};
use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

pub const CHECKS: &[Check] = &[
    ("the library and C++ do what the host's do", like_the_host),
    ("a program pays only for what it calls", pays_for_what_it_calls),
    ("every source is built or named", builds_every_source),
    ("every file that the compiler read is safe", keeps_sources),
    ("old art is never built in", refuses_old_art),
    ("mistakes show the user's own lines", mistakes),
    ("GDB unwinds out of the SDK, and sees locals", unwinds),
    ("the manual's Makefile builds a project", makefile),
    ("a project of the first release builds", first_release),
    ("a read-only project runs", |user| user.call("new game --lang c", 0).and_then(|_| runs_read_only(user))),
];

/// The other checks use the committed objects.
pub const FRESH_OBJECTS: Check = ("the library's source behaves as its committed object does", |user| {
    user.call("new game --lang c", 0)?;
    fs::copy(root().join("crates/sdk/tests/library.c"), user.file("src/main.c"))?;
    let committed = user.run("render game --frames 3000", 0)?.out;
    crate::objects::build(&user.file("sdk"))?;
    let fresh = user.run("render game --frames 3000", 0)?.out;
    ensure!(committed == fresh, "they differ; run `cargo xtask roms slope7.o`");
    Ok(())
});

fn like_the_host(user: &User) -> Result<()> {
    for file in ["library.c", "classes.cpp", "sections.c"] {
        fs::copy(root().join("crates/sdk/tests").join(file), user.path(file))?;
    }
    for (file, host_compiler) in [("library.c", "cc"), ("classes.cpp", "c++")] {
        user.command(host_compiler, &format!("-w {file} -lm -o on-the-host"))?.run()?;
        let expected = user.command(user.path("on-the-host"), "")?.stdin(Stdio::null()).read()?;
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

fn unwinds(user: &User) -> Result<()> {
    let program = r#"#include <stdio.h>
        #include "slope7.h"
        static void tick(uint32_t causes) {}
        static void inner(int n) { int local = 3 * n; printf("%d", local); s7_present(); }
        int main(void) { s7_set_handler(IRQ_VBLANK, tick); for (int i = 5;; i++) inner(i); }"#;
    user.write("stack.c", program)?;
    user.call("build stack.c --debug", 0)?;
    let mut server = user.command("slope7", "gdb stack.elf --port 0")?;
    let mut server = server.stdout(Stdio::null()).stderr(Stdio::piped()).spawn()?;
    let (mut greeting, mut messages) =
        (String::new(), BufReader::new(server.stderr.take().context("no pipe")?));
    messages.read_line(&mut greeting)?;
    let connect = greeting.split_once(": ").map_or("", |(_, command)| command.trim());
    let look = ["frame function inner", "print local", "delete"];
    let commands = [
        &[connect, "break s7_present", "continue", "stepi 20"][..],
        &look,
        &["break tick", "continue"],
        &look,
    ];
    let mut gdb = user.command("gdb-multiarch", "-q -batch stack.elf")?;
    let said = gdb.args(commands.concat().into_iter().flat_map(|command| ["-ex", command])).read();
    _ = server.kill();
    server.wait()?;
    let said = said?;
    ensure!(said.contains("$1 = 15") && said.contains("$2 = 15"), "GDB said:\n{said}");
    Ok(())
}

/// The manual's Makefile is for gcc, and gives two lines to change for each other compiler.
fn makefile(user: &User) -> Result<()> {
    let manual = fs::read_to_string(root().join("docs/projects.md"))?;
    let mut blocks = manual.split("```make\n").skip(1).filter_map(|rest| rest.split("```").next());
    let makefile = blocks.next().context("the manual has no Makefile")?;
    let changes = blocks.find(|block| block.starts_with(&format!("# {}", user.compiler))).unwrap_or_default();
    let (settings, rules) = makefile.split_once("\n\n").context("the Makefile has no rules")?;
    user.call("new game --lang c", 0)?;
    user.write("game/Makefile", format!("{settings}\n{changes}\n{rules}"))?;
    user.write(
        "game/src/main.c",
        "#include <stdio.h>\n#include \"floor.h\"\nint main(void) { printf(\"%g\", FLOOR_BPP ? 2.5 : 0); }",
    )?;
    user.command("make", "--silent -C game")?.read()?;
    user.expect("render game/game.elf --frames 2", 0, &["2.5"])
}

fn mistakes(user: &User) -> Result<()> {
    let start = "#include <assert.h>\n#include <stdlib.h>\n#include <string.h>\n#include \"slope7.h\"\n\
        extern char __heap_start[]; volatile int n = 200000; volatile char *volatile p; char world[900000];\n";
    let write = |body: &str| {
        let work = format!("__attribute__((noinline)) int work(void) {{ {body}; return n + 1; }}");
        user.write("bad.c", format!("{start}{work}\nint main(void) {{ p = world; work(); return 0; }}\n"))
    };
    for (body, code, words) in [
        ("assert(n == 1)", 101, "bad.c:6: assertion failed: n == 1"),
        ("s7_alloc(S7_MEMORY_VRAM, 300000)", 101, "VRAM is full"),
        ("memset(NULL, 1, n)", 125, "CPU fault"),
        ("s7_upload(PALETTE_BASE, (void *)0x30000000, 64)", 125, "DMA"),
        ("volatile char big[200000]; big[n - 1] = 1; (void)big", 0, "into the variables"),
        ("char big[n]; p = big", 0, "into the variables"),
        ("p = malloc(100000); char big[n / 3]; p = big", 0, "into the heap"),
        ("__heap_start[n / 2] = 1; char big[n / 3]; p = big", 0, "into the heap"),
        (
            "char frame[64]; p = frame; if (n == 198000) s7_exit(0); if (n--) work(); p = frame",
            0,
            "into the variables",
        ),
    ] {
        write(body)?;
        user.expect("render bad.c --frames 9", code, &[words, "bad.c:6 in work", "bad.c:7 in main"])
            .context(body)?;
        user.expect("test bad.c", 1, &["bad.c:6 in work", "bad.c:7 in main"]).context(body)?;
    }
    // A deep stack that fits, and a second one in a variable or on the heap.
    let switch = r#"__asm__ volatile("mv t0, sp; nop; nop; nop; nop; nop; nop; mv sp, %0; addi sp, sp, -64; sw t0, 0(sp); lw sp, 0(sp)" :: "r"(p + 4096) : "t0")"#;
    for body in
        ["char big[n / 2]; p = big; p[0] = 1".into(), switch.into(), format!("p = malloc(8192); {switch}")]
    {
        write(&body)?;
        user.call("render bad.c --frames 9", 0).context(body)?;
    }
    Ok(())
}
