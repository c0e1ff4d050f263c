//! Rust.

use super::{
    Check, FIRST_RELEASE, of_first_release, runs_read_only, start_first_release_project, survives_upgrade,
};
use crate::shell::{Run, root};
use crate::user::User;
use anyhow::Result;
use std::fs;
use std::process::Command;

pub const CHECKS: &[Check] = &[
    ("the heap works, and so does an allocator of one's own", heap),
    ("the host's settings stay away, and other crates link", settings_and_crates),
    ("a project of the first release builds", first_release),
    ("a read-only project runs", |user| user.call("new game", 0).and_then(|_| runs_read_only(user))),
];

pub const START: &str =
    "#![no_std]\n#![no_main]\nextern crate alloc;\nuse slope7_sdk::prelude::*;\nentry!(main);\n";

fn heap(user: &User) -> Result<()> {
    let main = r#"fn main() {
        let squares: alloc::collections::BTreeMap<u32, u32> = (1..4).map(|n| (n, n * n)).collect();
        println!("{}", alloc::format!("{squares:?}"));
        for size in [600_000, 800_000, 2_000_000] {
            println!("{} fit", core::hint::black_box(alloc::vec::Vec::<u8>::with_capacity(size)).capacity());
        }
    }"#;
    user.write("heap.rs", format!("{START}{main}"))?;
    user.expect(
        "render heap.rs --frames 9",
        101,
        &["{1: 1, 2: 4, 3: 9}", "800000 fit", "2000000 bytes failed", "at heap.rs:10"],
    )?;
    let own = "struct Full;\n#[global_allocator]\nstatic FULL: Full = Full;\nunsafe impl core::alloc::GlobalAlloc for Full {
        unsafe fn alloc(&self, _: core::alloc::Layout) -> *mut u8 { core::hint::black_box(core::ptr::null_mut()) }
        unsafe fn dealloc(&self, _: *mut u8, _: core::alloc::Layout) {}
    }";
    user.write("heap.rs", format!("{START}{main}{own}"))?;
    user.expect("render heap.rs --frames 9", 101, &["24 bytes failed"])
}

fn settings_and_crates(user: &User) -> Result<()> {
    let host = "build.rustflags = ['-Ctarget-cpu=native']\nprofile.release = { strip = true, debug = false }\n\
        target.'cfg(target_pointer_width = \"32\")'.linker = 'no-such-linker'\n";
    user.write(".cargo/config.toml", host)?;
    user.call("new game", 0)?;
    user.write("game/.cargo/config.toml", "target.riscv32im-unknown-none-elf.rustflags = ['--cfg', 'miri']")?;
    user.cargo("add --quiet critical-section")?.run()?;
    user.write("common/data.json", "")?;
    let main = "fn main() { println!(\"{} {}\", critical_section::with(|_| 7), cfg!(miri));
        core::hint::black_box(include_bytes!(concat!(\"../../common/\", \"data.json\")));
        unsafe { core::arch::asm!(\"unimp\") } }";
    user.write("game/src/main.rs", format!("{START}{main}"))?;
    user.expect("render game --frames 2", 125, &["7 true", "main.rs:8"])?;
    user.expect("render game --frames 2 --report common/data.json", 2, &["is made from it"])?;
    user.command("slope7", "build game")?.env("RUSTFLAGS", "-C link-arg=-fuse-ld=mold").run()
}

fn first_release(user: &User) -> Result<()> {
    let templates = [
        ("rust/main.rs", "src/main.rs"),
        ("rust/config.toml", ".cargo/config.toml"),
        ("rust/Cargo.toml.in", "Cargo.toml"),
    ];
    start_first_release_project(user, &templates)?;
    user.write(
        "game/Cargo.toml",
        fs::read_to_string(user.file("Cargo.toml"))?.replace("{name}", "game").replace("{sdk}", "sdk"),
    )?;
    let listed = ["crates/regs/src", "crates/sdk/src", "crates/sdk/build.rs", "crates/sdk/c/slope7.ld"];
    let files = Command::new("git")
        .current_dir(root())
        .args(["ls-tree", "-r", "--name-only", FIRST_RELEASE])
        .args(listed)
        .read()?;
    for file in files.lines().filter(|file| !file.contains("c_api") && !file.ends_with("files.rs")) {
        user.write(&file.replace("crates/", "game/sdk/slope7-"), of_first_release(file)?)?;
    }
    // That release made these four files from text of its own.
    let package = |name| {
        format!(
            "[package]\nname = \"slope7-{name}\"\nversion = \"0.1.0\"\nedition = \"2024\"\nlicense = \"MIT OR Apache-2.0\"\n\n"
        )
    };
    user.write("game/sdk/slope7-regs/Cargo.toml", package("regs") + "[dependencies]\nbitflags = \"2\"\n")?;
    user.write(
        "game/sdk/slope7-sdk/Cargo.toml",
        package("sdk")
            + "[features]\nc = []\n\n[dependencies]\nslope7-regs = { path = \"../slope7-regs\" }\n",
    )?;
    user.write("game/sdk/slope7-sdk/src/c_api.rs", "//! The C interface is left out of this copy.\n")?;
    user.write("game/sdk/slope7-sdk/src/files.rs", "//! A copy of the SDK does not hand itself on.\n")?;
    survives_upgrade(user)
}
